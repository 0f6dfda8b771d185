// `JSON.parse` would round a long integer, take 1.0 for 1, hide a key that comes twice, and refuse Python's NaN.

import { fromBase64 } from "../../reflect/json/base64.ts";
import { show } from "../../wire/errors.ts";
import type { Line, Lines } from "./lines.ts";
import { badRow, type Field, type Row, type Table, type Value } from "./rows.ts";

const LITERAL = /(?:-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][+-]?\d+)?|NaN|-?Infinity|true|false)(?![\w.])/y;
const BYTES_START = /\{\s*"base64"\s*:/y;
/** How `cat` prints a SequenceExample. */
const SEQUENCE = /^\s*\{\s*"context"\s*:\s*\{.*\}\s*,\s*"featureLists"\s*:\s*\{/s;

class RowParser {
  readonly #text: string;
  readonly #line: number;
  #at = 0;
  #name: string | undefined;

  constructor({ text, number }: Line) {
    this.#text = text;
    this.#line = number;
  }

  row(): Row {
    if (this.#peek() === "[") this.#refuse("an object on each line", "an array (jq -c '.[]' turns one into lines)");
    const row = SEQUENCE.test(this.#text) ? this.#sequence() : { fields: this.#fields() };
    if (this.#peek() !== "") this.#refuse("the end of the line");
    return row;
  }

  #sequence(): Row {
    const lists = new Map<string, Field[]>();
    let fields: Field[] = [];
    this.#members((part) => {
      if (part === "context") fields = this.#fields();
      else if (part === "featureLists") this.#members((name) => lists.set(name, this.#steps(name)));
      else this.#refuse('only "context" and "featureLists"', show(part));
    });
    return { fields, lists };
  }

  #steps(name: string): Field[] {
    const steps: Field[] = [];
    this.#items("[", "]", () => steps.push(this.#field(name)));
    return steps;
  }

  #fields(): Field[] {
    const fields: Field[] = [];
    this.#members((name) => this.#eat("null") || fields.push(this.#field(name)));
    return fields;
  }

  #field(name: string): Field {
    const isList = this.#peek() === "[";
    const field: Field = { line: this.#line, column: this.#at + 1, name, values: [] };
    if (isList) this.#items("[", "]", () => field.values.push(this.#value()));
    else field.values.push(this.#value());
    return field;
  }

  #value(): Value {
    const next = this.#peek();
    if (next === '"') return { is: "string", text: this.#string() };
    if (this.#match(BYTES_START)) return this.#bytes();
    if (next === "[" || next === "{") {
      this.#refuse("a value or a flat list", `a nested ${next === "[" ? "list" : "object"}, which no Example holds`);
    }
    const text = this.#match(LITERAL) ?? this.#refuse("a number, a string, true or false");
    return { is: text === "true" || text === "false" ? "boolean" : "number", text };
  }

  #bytes(): Value {
    const text = this.#string();
    const bytes = fromBase64(text) ?? this.#refuse("base64", show(text));
    this.#expect("}");
    return { is: "bytes", text, bytes };
  }

  #string(): string {
    if (this.#peek() !== '"') this.#refuse("a string in double quotes");
    const text = this.#text;
    let end = this.#at + 1;
    while (end < text.length && text[end] !== '"') end += text[end] === "\\" ? 2 : 1;
    if (end >= text.length) this.#refuse("a closing quote", "the end of the line");
    let string: string;
    try {
      string = JSON.parse(text.slice(this.#at, end + 1));
    } catch {
      this.#refuse("a JSON string", "a bad escape or a control character in it");
    }
    if (!string.isWellFormed()) this.#refuse("text that UTF-8 can hold", "half of a surrogate pair");
    this.#at = end + 1;
    return string;
  }

  #members(read: (key: string) => void): void {
    const keys = new Set<string>();
    this.#items("{", "}", () => {
      const key = this.#string();
      if (keys.has(key)) this.#refuse(`the key ${show(key)} once`, "it again");
      keys.add(key);
      this.#expect(":");
      this.#name = key;
      read(key);
      this.#name = undefined;
    });
  }

  #items(open: string, close: string, read: () => void): void {
    this.#expect(open);
    if (this.#eat(close)) return;
    do read();
    while (this.#eat(","));
    if (!this.#eat(close)) this.#refuse(`"," or "${close}"`);
  }

  /** Files that were joined keep their byte order marks, so those count as space. */
  #peek(): string {
    const text = this.#text;
    while (text[this.#at] === " " || text[this.#at] === "\t" || text[this.#at] === "\ufeff") this.#at++;
    return text.charAt(this.#at);
  }

  #eat(word: string): boolean {
    this.#peek();
    if (!this.#text.startsWith(word, this.#at)) return false;
    this.#at += word.length;
    return true;
  }

  #expect(mark: string): void {
    if (!this.#eat(mark)) this.#refuse(`"${mark}"`);
  }

  #match(pattern: RegExp): string | undefined {
    pattern.lastIndex = this.#at;
    const text = pattern.exec(this.#text)?.[0];
    this.#at += text?.length ?? 0;
    return text;
  }

  #describeNext(): string {
    const next = this.#text.slice(this.#at, this.#at + 20);
    if (next === "") return "the end of the line (JSON Lines has one whole object on each)";
    if (/^(#|\/[/*])/.test(next)) return "a comment, which JSON does not have";
    return /^[\]}]/.test(next) && this.#text.slice(0, this.#at).trimEnd().endsWith(",")
      ? "a trailing comma"
      : show(next);
  }

  #refuse(expected: string, found = this.#describeNext()): never {
    const spot = { line: this.#line, column: this.#at + 1, name: this.#name };
    throw badRow(spot, `expected ${expected}, found ${found}`);
  }
}

/** One object on each line. A key whose value is null counts as absent. */
export function jsonTable(lines: Lines): Table {
  return {
    format: "JSON Lines",
    decimal: ".",
    names: [],
    notes: [],
    warnings: () => [],
    async *rows() {
      for await (const batch of lines()) {
        yield batch.filter(({ text }) => text.trim() !== "").map((line) => new RowParser(line).row());
      }
    },
  };
}
