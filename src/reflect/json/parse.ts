import { mismatch, show, tooDeep } from "../../wire/errors.ts";
import { DOUBLE_QUOTE } from "../ascii.ts";
import { exactInteger, JSON_NUMBER } from "../numbers.ts";
import type { TextPosition } from "../parse-error.ts";
import type { ParseTrail } from "../parse-trail.ts";
import { END, Scanner, type TextInput } from "../scanner.ts";

/** The keys and indexes that lead to a JSON value. */
export type JsonPath = (string | number)[];

/**
 * Parses JSON, showing what `JSON.parse` hides: a key that comes twice is an error, and a whole number too large
 * for a double becomes a `bigint`.
 */
export class JsonParser {
  readonly #scanner: Scanner;
  readonly #trail: ParseTrail;
  readonly #maxDepth: number;

  constructor(input: TextInput, trail: ParseTrail, maxDepth: number) {
    this.#scanner = new Scanner(input, trail, false);
    this.#trail = trail;
    this.#maxDepth = maxDepth;
  }

  parse(): unknown {
    const json = this.#trail.nested(() => this.#value(0));
    if (this.#scanner.peek() !== END) this.#scanner.unexpected("the end of the input");
    return json;
  }

  /** Finds a value in text that has been parsed. Reading it again on failure saves keeping every offset. */
  positionOf(path: JsonPath): TextPosition {
    const scanner = this.#scanner;
    scanner.rewind();
    let found = scanner.mark;
    for (const step of path) found = (typeof step === "number" ? this.#seekItem(step) : this.#seekKey(step)) ?? found;
    scanner.mark = found;
    return scanner.position();
  }

  #seekItem(index: number): number | undefined {
    const scanner = this.#scanner;
    if (!scanner.eat("[")) return undefined;
    for (let skipped = 0; skipped < index && !scanner.eat("]"); skipped++) {
      this.#value(0);
      if (!scanner.eat(",")) return undefined;
    }
    scanner.peek();
    return scanner.mark;
  }

  #seekKey(key: string): number | undefined {
    const scanner = this.#scanner;
    if (!scanner.eat("{") || scanner.eat("}")) return undefined;
    do {
      const isMatch = this.#string() === key;
      const start = scanner.mark;
      scanner.expect(":");
      if (isMatch) return start;
      this.#value(0);
    } while (scanner.eat(","));
    return undefined;
  }

  #value(depth: number): unknown {
    const scanner = this.#scanner;
    // A message inside a list is two levels of JSON.
    if (depth > 2 * this.#maxDepth + 2) this.#trail.fail("TOO_DEEP", tooDeep(this.#maxDepth));
    if (scanner.eat("[")) {
      const list: unknown[] = [];
      this.#items("]", () => list.push(this.#value(depth + 1)));
      return list;
    }
    if (scanner.eat("{")) return this.#object(depth);
    return scanner.peek() === DOUBLE_QUOTE ? this.#string() : this.#literal();
  }

  #object(depth: number): object {
    const object: Record<string, unknown> = {};
    this.#items("}", () => {
      const key = this.#string();
      if (Object.hasOwn(object, key)) this.#trail.duplicate(`the key ${show(key)}`);
      this.#scanner.expect(":");
      const value = this.#value(depth + 1);
      // Assigning to a name that objects inherit, such as `__proto__`, would not make a property.
      if (key in object) Object.defineProperty(object, key, { value, enumerable: true });
      else object[key] = value;
    });
    return object;
  }

  #items(close: string, readItem: () => void): void {
    const scanner = this.#scanner;
    if (scanner.eat(close)) return;
    do {
      if (scanner.eat(close)) this.#trail.fail("SYNTAX", `expected a value, found "${close}" after a trailing comma`);
      readItem();
    } while (scanner.eat(","));
    if (!scanner.eat(close)) scanner.unexpected(`"," or "${close}"`);
  }

  #string(): string {
    const scanner = this.#scanner;
    if (scanner.peek() !== DOUBLE_QUOTE) scanner.unexpected("a string in double quotes");
    const quoted = scanner.text(scanner.mark, scanner.quoted() + 1);
    try {
      return JSON.parse(quoted);
    } catch {
      return this.#trail.fail("SYNTAX", "expected a JSON string, found a bad escape or a control character in it");
    }
  }

  #literal(): unknown {
    const scanner = this.#scanner;
    const start = scanner.mark;
    const sign = scanner.eat("-") ? "-" : "";
    const word = sign + scanner.word("a JSON value");
    const isOneWord = scanner.pos - start === word.length;
    scanner.mark = start;
    if (word === "true" || word === "false" || word === "null") return JSON.parse(word);
    if (/^(NaN|-?Infinity)$/.test(word)) this.#trail.fail("SYNTAX", `expected "${word}" in quotes, found it without`);
    if (!isOneWord || !JSON_NUMBER.test(word)) {
      this.#trail.fail("SYNTAX", mismatch("a JSON value", scanner.text(start, scanner.pos)));
    }
    const number = Number(word);
    if (!Number.isFinite(number)) this.#trail.refuse("a number that a double can hold", word);
    return Math.abs(number) > Number.MAX_SAFE_INTEGER ? (exactInteger(word) ?? number) : number;
  }
}
