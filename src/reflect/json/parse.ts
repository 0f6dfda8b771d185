import { show, tooDeep } from "../../wire/errors.ts";
import { exactInteger, JSON_NUMBER } from "../numbers.ts";
import type { ParseTrail } from "../parse-error.ts";
import { END, type Scanner } from "../scanner.ts";

/** Where each key of each object stands in the text. */
export type KeyOffsets = Map<object, Map<string, number>>;

/**
 * Parses JSON, showing what `JSON.parse` hides: a key that comes twice is an error, and a whole number too large
 * for a double becomes a `bigint`.
 */
export function parseJson(scanner: Scanner, trail: ParseTrail, maxDepth: number, offsets: KeyOffsets): unknown {
  function string(): string {
    if (scanner.peek() !== 34) scanner.unexpected("a string in double quotes");
    const quoted = scanner.text(scanner.mark, scanner.quoted() + 1);
    try {
      return JSON.parse(quoted);
    } catch {
      return trail.fail("SYNTAX", "expected a JSON string, found a bad escape or a control character in it");
    }
  }

  function literal(): unknown {
    const start = scanner.mark;
    const sign = scanner.eat("-") ? "-" : "";
    const word = sign + scanner.word("a JSON value");
    const isOneWord = scanner.pos - start === word.length;
    scanner.mark = start;
    if (word === "true" || word === "false" || word === "null") return JSON.parse(word);
    if (!isOneWord || !JSON_NUMBER.test(word)) trail.fail("SYNTAX", `expected a JSON value, found ${show(word)}`);
    const number = Number(word);
    if (!Number.isFinite(number)) trail.refuse("a number that a double can hold", word);
    return Math.abs(number) > Number.MAX_SAFE_INTEGER ? (exactInteger(word) ?? number) : number;
  }

  function items(close: string, readItem: () => void): void {
    if (scanner.eat(close)) return;
    do readItem();
    while (scanner.eat(","));
    if (!scanner.eat(close)) scanner.unexpected(`"," or "${close}"`);
  }

  function value(depth: number): unknown {
    // A message inside a list is two levels of JSON.
    if (depth > 2 * maxDepth + 2) trail.fail("TOO_DEEP", tooDeep(maxDepth));
    if (scanner.eat("[")) {
      const list: unknown[] = [];
      items("]", () => list.push(value(depth + 1)));
      return list;
    }
    if (!scanner.eat("{")) return scanner.peek() === 34 ? string() : literal();
    const object: Record<string, unknown> = Object.create(null);
    const keys = new Map<string, number>();
    offsets.set(object, keys);
    items("}", () => {
      const key = string();
      if (keys.has(key)) trail.fail("DUPLICATE", `expected the key ${show(key)} once, found it again`);
      keys.set(key, scanner.mark);
      scanner.expect(":");
      object[key] = value(depth + 1);
    });
    return object;
  }

  const json = trail.nested(() => value(0));
  if (scanner.peek() !== END) scanner.unexpected("the end of the input");
  return json;
}
