// `JSON.parse` would round a long integer, take 1.0 for 1, hide a key that comes twice, and refuse Python's NaN.

import { entryFor } from "../../files/collections.ts";
import { FileError } from "../../files/file-error.ts";
import {
  BACKSLASH,
  COLON,
  DOT,
  DOUBLE_QUOTE,
  isDigit,
  isWordByte,
  MINUS,
  NEWLINE,
  OPEN_BRACE,
  OPEN_BRACKET,
  PLUS,
  RETURN,
  SPACE,
  TAB,
} from "../../reflect/ascii.ts";
import { fromBase64 } from "../../reflect/json/base64.ts";
import { DEFAULT_MAX_DEPTH } from "../../wire/constants.ts";
import { show, tooDeep } from "../../wire/errors.ts";
import type { DepthOptions } from "../../wire/types.ts";
import type { Column, Columns } from "./columns.ts";
import type { Part } from "./like.ts";
import { type Lines, lineEnd, nextLine, type TextFile } from "./lines.ts";
import { badRow, type Kind, MOST_COLUMNS, type RowSink, type Table, tooManyColumns } from "./rows.ts";

const [COMMA, CLOSE_BRACE, CLOSE_BRACKET, ZERO, SMALL_E, CAPITAL_E] = Buffer.from(",}]0eE");
const NOT_FINITE = ["NaN", "Infinity", "-Infinity"];

/** A key at one place in the objects. Its name is the keys that lead to it, joined with dots. */
class Key {
  readonly name: string;
  /** As it was first written, with its quotes, and a character for each byte. */
  readonly written: string;
  children: Map<string, Key> | undefined;
  /** Lines tend to list their keys in one order, so these are tried first. */
  firstChild: Key | undefined;
  next: Key | undefined;
  /** The number of the last object that had it. */
  object = 0;
  column: Column | undefined;

  constructor(name: string, written: string) {
    this.name = name;
    this.written = written;
  }
}

/** Reads the lines of one pass. A line ending is no space here, so every loop stops at it. */
class RowParser {
  readonly #lines: Lines;
  readonly #sink: RowSink;
  readonly #columns: Columns;
  readonly #maxDepth: number;
  readonly #roots = { features: new Key("", ""), featureLists: new Key("", "") };
  /** The names in this row that hold a dot, and so may come about in two ways. */
  readonly #dotted = new Set<string>();
  #objects = 0;
  #keys = 0;
  #bytes: Buffer;
  #at = 0;
  #name: string | undefined;
  /** The last value. */
  #value: Buffer;
  #start = 0;
  #end = 0;

  constructor(lines: Lines, sink: RowSink, columns: Columns, { maxDepth = DEFAULT_MAX_DEPTH }: DepthOptions) {
    this.#lines = lines;
    this.#sink = sink;
    this.#columns = columns;
    this.#maxDepth = maxDepth;
    this.#bytes = this.#value = lines.bytes;
  }

  /** Reads lines until the window ends or the sink is full. */
  readLines(): void {
    const lines = this.#lines;
    this.#bytes = lines.bytes;
    while (lines.pos < lines.bytes.length && !this.#sink.isFull) {
      this.#at = lines.pos;
      if (!this.#isAtEnd()) this.#row();
      lines.checkRowSize(this.#at - lines.pos);
      lines.pos = nextLine(lines.bytes, this.#at);
      lines.line++;
    }
  }

  #row(): void {
    const sink = this.#sink;
    if (this.#peek() === OPEN_BRACKET) {
      this.#refuse("an object on each line", "an array (jq -c '.[]' turns one into lines)");
    }
    sink.line = this.#lines.line;
    if (this.#dotted.size > 0) this.#dotted.clear();
    sink.openRow();
    if (this.#isSequence()) {
      this.#opens("context");
      this.#members(this.#roots.features, "features", 0);
      this.#expect(COMMA);
      this.#eatKey("featureLists");
      sink.openFeatureLists();
      this.#members(this.#roots.featureLists, "featureLists", 0);
      if (!this.#eat(CLOSE_BRACE)) this.#refuse('only "context" and "featureLists"');
    } else {
      this.#members(this.#roots.features, "features", 0);
    }
    if (!this.#isAtEnd()) this.#refuse("the end of the line");
    sink.closeRow();
  }

  /** Whether the line is as `cat` prints a SequenceExample. */
  #isSequence(): boolean {
    const start = this.#at;
    let isSequence = this.#opens("context") && this.#peek() === OPEN_BRACE;
    if (isSequence) this.#skip(1);
    isSequence &&= this.#eat(COMMA) && this.#eatKey("featureLists") && this.#peek() === OPEN_BRACE;
    this.#at = start;
    return isSequence;
  }

  #members(parent: Key, part: Part, depth: number): void {
    const object = ++this.#objects;
    this.#checkDepth(depth);
    this.#expect(OPEN_BRACE);
    if (this.#eat(CLOSE_BRACE)) return;
    let previous: Key | undefined;
    do {
      const key = this.#key(parent, previous ? previous.next : parent.firstChild, depth);
      if (previous) previous.next = key;
      else parent.firstChild = key;
      previous = key;
      if (key.object === object) this.#refuse(`the key ${show(key.name)} once`, "it again");
      key.object = object;
      this.#expect(COLON);
      this.#name = key.name;
      this.#member(key, part, depth);
      this.#name = undefined;
    } while (this.#eat(COMMA));
    if (!this.#eat(CLOSE_BRACE)) this.#refuse('"," or "}"');
  }

  #key(parent: Key, likely: Key | undefined, depth: number): Key {
    this.#peek();
    const bytes = this.#bytes;
    const start = this.#at;
    if (likely) {
      const { written } = likely;
      let same = 0;
      while (same < written.length && written.charCodeAt(same) === bytes[start + same]) same++;
      if (same === written.length) {
        this.#at += same;
        return likely;
      }
    }
    this.#string();
    const text = this.#value.toString("utf8", this.#start, this.#end);
    const name = depth > 0 ? `${parent.name}.${text}` : text;
    parent.children ??= new Map();
    return entryFor(parent.children, text, () => {
      if (++this.#keys > MOST_COLUMNS) throw tooManyColumns();
      return new Key(name, bytes.toString("latin1", start, this.#at));
    });
  }

  #member(key: Key, part: Part, depth: number): void {
    const { name } = key;
    const next = this.#peek();
    if (next !== DOUBLE_QUOTE && !isDigit(next) && this.#eatWord("null")) return;
    const isObject = next === OPEN_BRACE && !this.#isBytes();
    if (isObject && this.#columns.choices.dtypes.get(name) !== "string") {
      this.#members(key, part, depth + 1);
      return;
    }
    if (name.includes(".") && this.#dotted.size === this.#dotted.add(`${part} ${name}`).size) {
      this.#refuse(
        `the name ${show(name)} once`,
        "it both as a key and in a nested object (--dtype OBJECT=string keeps the object as text)",
      );
    }
    key.column ??= this.#columns.named(name, part);
    const { column } = key;
    if (part === "featureLists") {
      this.#sink.openSteps(column);
      this.#items(() => this.#list(column));
      this.#sink.closeSteps();
    } else if (next === OPEN_BRACKET) {
      this.#list(column);
    } else {
      const kind = this.#readValue();
      if (column.isMissing(this.#value, this.#start, this.#end)) return;
      this.#sink.single(column, kind, this.#value, this.#start, this.#end);
    }
  }

  /** A list, or a value that stands for a list of one. Where text is asked for, a list that is not flat is one text. */
  #list(column: Column): void {
    const sink = this.#sink;
    const item = (): void => {
      const kind = this.#readValue();
      if (!column.isMissing(this.#value, this.#start, this.#end))
        sink.item(column, kind, this.#value, this.#start, this.#end);
    };
    sink.openList(column);
    const mayBeText = column.chosenBy === "--dtype" && column.dtype === "string";
    if (this.#peek() !== OPEN_BRACKET || (mayBeText && !this.#isFlat())) item();
    else this.#items(item);
    sink.closeList(column);
  }

  #isFlat(): boolean {
    const start = this.#at;
    let isFlat = true;
    this.#items(() => {
      if (this.#readValue() === "nested") isFlat = false;
    });
    this.#at = start;
    return isFlat;
  }

  #items(read: () => void): void {
    this.#expect(OPEN_BRACKET);
    if (this.#eat(CLOSE_BRACKET)) return;
    do read();
    while (this.#eat(COMMA));
    if (!this.#eat(CLOSE_BRACKET)) this.#refuse('"," or "]"');
  }

  /** Reads any value into `#value`, `#start` and `#end`. */
  #readValue(depth = 0): Kind {
    const next = this.#peek();
    const start = this.#at;
    this.#sink.column = start - this.#lines.pos + 1;
    if (next === DOUBLE_QUOTE) return this.#string();
    let kind: Kind = "number";
    if (next === OPEN_BRACE && this.#isBytes()) return this.#base64();
    if (next === OPEN_BRACE || next === OPEN_BRACKET) {
      this.#skip(depth + 1);
      this.#sink.column = start - this.#lines.pos + 1;
      kind = "nested";
    } else if (!this.#eatNumber() && !NOT_FINITE.some((word) => this.#eatWord(word))) {
      kind = this.#eatWord("true") || this.#eatWord("false") ? "boolean" : "nested";
      if (kind === "nested" && !this.#eatWord("null")) this.#refuse("a number, a string, true or false");
    }
    this.#setValue(this.#bytes, start, this.#at);
    return kind;
  }

  /** Checks an object or a list, and moves past it. */
  #skip(depth: number): void {
    this.#checkDepth(depth);
    if (!this.#eat(OPEN_BRACE)) {
      this.#items(() => this.#readValue(depth));
      return;
    }
    if (this.#eat(CLOSE_BRACE)) return;
    do {
      this.#string();
      this.#expect(COLON);
      this.#readValue(depth);
    } while (this.#eat(COMMA));
    if (!this.#eat(CLOSE_BRACE)) this.#refuse('"," or "}"');
  }

  #checkDepth(depth: number): void {
    if (depth <= this.#maxDepth) return;
    throw new FileError("TOO_LARGE", `line ${this.#lines.line}: ${tooDeep(this.#maxDepth)}`, { option: "maxDepth" });
  }

  /** Whether an object is as `cat` prints bytes. */
  #isBytes(): boolean {
    const start = this.#at;
    const isBytes = this.#opens("base64") && this.#peek() === DOUBLE_QUOTE && this.#string() && this.#eat(CLOSE_BRACE);
    this.#at = start;
    return isBytes;
  }

  #base64(): Kind {
    this.#opens("base64");
    this.#string();
    const text = this.#value.toString("utf8", this.#start, this.#end);
    const { buffer, byteOffset, length } = fromBase64(text) ?? this.#refuse("base64", show(text));
    this.#setValue(Buffer.from(buffer, byteOffset, length), 0, length);
    this.#expect(CLOSE_BRACE);
    return "bytes";
  }

  #string(): Kind {
    if (this.#peek() !== DOUBLE_QUOTE) this.#refuse("a string in double quotes");
    const bytes = this.#bytes;
    const start = this.#at + 1;
    let isPlain = true;
    let end = start;
    for (let byte = bytes[end]; byte !== DOUBLE_QUOTE; byte = bytes[++end]) {
      if (byte >= SPACE && byte !== BACKSLASH) continue;
      if (byte === NEWLINE || byte === RETURN) this.#refuse("a closing quote", "the end of the line");
      isPlain = false;
      if (byte === BACKSLASH && bytes[end + 1] >= SPACE) end++;
    }
    if (isPlain) this.#setValue(bytes, start, end);
    else this.#unescape(bytes.toString("utf8", start - 1, end + 1));
    this.#at = end + 1;
    return "string";
  }

  #unescape(json: string): void {
    let text: string;
    try {
      text = JSON.parse(json);
    } catch {
      this.#refuse("a JSON string", "a bad escape or a control character in it");
    }
    if (!text.isWellFormed()) this.#refuse("text that UTF-8 can hold", "half of a surrogate pair");
    const bytes = Buffer.from(text);
    this.#setValue(bytes, 0, bytes.length);
  }

  #setValue(bytes: Buffer, start: number, end: number): void {
    this.#value = bytes;
    this.#start = start;
    this.#end = end;
  }

  #eatNumber(): boolean {
    const bytes = this.#bytes;
    let at = bytes[this.#at] === MINUS ? this.#at + 1 : this.#at;
    if (!isDigit(bytes[at])) return false;
    if (bytes[at++] !== ZERO) while (isDigit(bytes[at])) at++;
    if (bytes[at] === DOT && isDigit(bytes[at + 1])) for (at++; isDigit(bytes[at]); ) at++;
    if (bytes[at] === SMALL_E || bytes[at] === CAPITAL_E) {
      const first = at + (bytes[at + 1] === MINUS || bytes[at + 1] === PLUS ? 2 : 1);
      if (isDigit(bytes[first])) for (at = first; isDigit(bytes[at]); ) at++;
    }
    if (isWordByte(bytes[at]) || bytes[at] === DOT) return false;
    this.#at = at;
    return true;
  }

  /** Files that were joined keep their byte order marks, so those count as space. */
  #peek(): number {
    const bytes = this.#bytes;
    for (;;) {
      const byte = bytes[this.#at];
      if (byte === SPACE || byte === TAB) this.#at++;
      else if (byte === 0xef && bytes[this.#at + 1] === 0xbb && bytes[this.#at + 2] === 0xbf) this.#at += 3;
      else return byte;
    }
  }

  #isAtEnd(): boolean {
    const next = this.#peek();
    return next === NEWLINE || next === RETURN;
  }

  #eat(mark: number): boolean {
    if (this.#peek() !== mark) return false;
    this.#at++;
    return true;
  }

  #expect(mark: number): void {
    if (!this.#eat(mark)) this.#refuse(`"${String.fromCharCode(mark)}"`);
  }

  #eatWord(word: string): boolean {
    const bytes = this.#bytes;
    for (let at = 0; at < word.length; at++) if (bytes[this.#at + at] !== word.charCodeAt(at)) return false;
    if (isWordByte(bytes[this.#at + word.length])) return false;
    this.#at += word.length;
    return true;
  }

  /** After false, the caller goes back to where it was. */
  #eatKey(key: string): boolean {
    return this.#eat(DOUBLE_QUOTE) && this.#eatWord(key) && this.#eat(DOUBLE_QUOTE) && this.#eat(COLON);
  }

  #opens(key: string): boolean {
    return this.#eat(OPEN_BRACE) && this.#eatKey(key);
  }

  #describeNext(): string {
    const [bytes, at] = [this.#bytes, this.#at];
    const next = bytes.toString("utf8", at, Math.min(at + 20, lineEnd(bytes, at)));
    if (next === "") return "the end of the line (JSON Lines has one whole object on each)";
    if (/^(#|\/[/*])/.test(next)) return "a comment, which JSON does not have";
    const before = bytes.subarray(this.#lines.pos, at).findLast((byte) => byte > SPACE);
    return /^[\]}]/.test(next) && before === COMMA ? "a trailing comma" : show(next);
  }

  #refuse(expected: string, found = this.#describeNext()): never {
    const spot = { line: this.#lines.line, column: this.#at - this.#lines.pos + 1, name: this.#name };
    throw badRow(spot, `expected ${expected}, found ${found}`);
  }
}

/** One object on each line. A key whose value is null counts as absent, and a nested object is flattened. */
export function jsonTable(file: TextFile, columns: Columns, limits: DepthOptions): Table {
  return {
    format: "JSON Lines",
    decimal: ".",
    notes: () => [],
    async *read(sink) {
      const lines = file.open();
      const parser = new RowParser(lines, sink, columns, limits);
      try {
        while (await lines.hasLine()) yield parser.readLines();
      } finally {
        await lines.close();
      }
    },
  };
}
