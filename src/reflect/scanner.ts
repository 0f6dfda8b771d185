import { decodeUtf8, encodeUtf8 } from "../wire/bytes.ts";
import { MAX_RECENT_BYTES } from "../wire/constants.ts";
import { mismatch, show } from "../wire/errors.ts";
import { recentString } from "../wire/fast/strings.ts";
import { classOf } from "../wire/kinds.ts";
import { toBytes } from "../wire/reader.ts";
import { BACKSLASH, DOT, HASH, isDigit, isWordByte, MINUS, NEWLINE, PLUS, RETURN, SLASH, SPACE, TAB } from "./ascii.ts";
import { ParseError, type TextPosition } from "./parse-error.ts";
import type { ParseTrail } from "./parse-trail.ts";

export type TextInput = string | Uint8Array | ArrayBufferLike;

export const END = -1;

function inputBytes(input: TextInput): Uint8Array {
  if (typeof input === "string" && input.isWellFormed()) return encodeUtf8(input);
  if (typeof input !== "string" && /Uint8Array|ArrayBuffer/.test(classOf(input) ?? "")) return toBytes(input);
  throw new ParseError("SYNTAX", mismatch("well-formed text or its UTF-8 bytes", input));
}

function decodePart(scanner: Scanner, start: number, length: number): string {
  return scanner.utf8(scanner.bytes.subarray(start, start + length));
}

/** Cuts UTF-8 into the pieces that text format and JSON share. It works on bytes, as text format's strings are bytes. */
export class Scanner {
  readonly bytes: Uint8Array;
  pos = 0;
  /** Where the piece that a fault would be about starts. */
  mark = 0;
  readonly #first: number;
  readonly #trail: ParseTrail;
  readonly #hasComments: boolean;

  constructor(input: TextInput, trail: ParseTrail, hasComments: boolean) {
    const bytes = inputBytes(input);
    this.bytes = bytes;
    this.#first = bytes[0] === 0xef && bytes[1] === 0xbb && bytes[2] === 0xbf ? 3 : 0;
    this.pos = this.#first;
    this.#trail = trail;
    this.#hasComments = hasComments;
    trail.position = () => this.position();
  }

  /** Goes back to the first piece. */
  rewind(): void {
    this.pos = this.#first;
    this.peek();
  }

  /** Skips space and comments, and returns the next byte without taking it. */
  peek(): number {
    const { bytes } = this;
    let pos = this.pos;
    for (; pos < bytes.length; pos++) {
      const byte = bytes[pos];
      if (byte === HASH && this.#hasComments) {
        while (pos + 1 < bytes.length && bytes[pos + 1] !== NEWLINE && bytes[pos + 1] !== RETURN) pos++;
      } else if (byte !== SPACE && (byte < TAB || byte > RETURN)) {
        break;
      }
    }
    this.pos = pos;
    this.mark = pos;
    return pos < bytes.length ? bytes[pos] : END;
  }

  /** Takes the punctuation mark if it comes next. */
  eat(char: string): boolean {
    if (this.peek() !== char.charCodeAt(0)) return false;
    this.pos++;
    return true;
  }

  expect(char: string): void {
    if (!this.eat(char)) this.unexpected(`"${char}"`);
  }

  /** Takes a name or a number, whole, so that `10x` is one bad word and not two good ones. */
  word(expected: string): string {
    const first = this.peek();
    const { bytes, pos: start } = this;
    const isNumber = isDigit(first) || first === DOT;
    let pos = start;
    for (; pos < bytes.length; pos++) {
      const byte = bytes[pos];
      if (isWordByte(byte)) continue;
      const isExponentSign = (byte === PLUS || byte === MINUS) && "eE".includes(String.fromCharCode(bytes[pos - 1]));
      if (!isNumber || !(byte === DOT || isExponentSign)) break;
    }
    if (pos === start) this.unexpected(expected);
    this.pos = pos;
    return this.text(start, pos);
  }

  /** Takes a quoted string with its escapes still in it, and returns where its content ends. It starts at `mark + 1`. */
  quoted(): number {
    const { bytes } = this;
    const quote = bytes[this.pos];
    let pos = this.pos + 1;
    for (; bytes[pos] !== quote; pos += bytes[pos] === BACKSLASH ? 2 : 1) {
      if (pos >= bytes.length || bytes[pos] === NEWLINE) {
        const ended = pos < bytes.length ? "line" : "input";
        this.#trail.fail("SYNTAX", `expected a closing quote, found the end of the ${ended}`);
      }
    }
    this.pos = pos + 1;
    return pos;
  }

  text(start: number, end: number): string {
    const length = end - start;
    if (length > MAX_RECENT_BYTES) return decodePart(this, start, length);
    return recentString(this, this.bytes, start, length, decodePart);
  }

  utf8(bytes: Uint8Array): string {
    return decodeUtf8(bytes) ?? this.#trail.fail("BAD_VALUE", "expected UTF-8 in a string, found other bytes");
  }

  unexpected(expected: string): never {
    this.#trail.fail("SYNTAX", `expected ${expected}, found ${this.#describeNext()}`);
  }

  #describeNext(): string {
    const byte = this.peek();
    if (byte === END) return "the end of the input";
    if (byte < TAB || byte > 0xf4) {
      return `the byte 0x${byte.toString(16).padStart(2, "0")}: the input is binary, or text that is not UTF-8`;
    }
    if (byte === SLASH || byte === HASH) {
      return this.#hasComments ? 'a comment that does not start with "#"' : "a comment, which JSON does not have";
    }
    return show(new TextDecoder().decode(this.bytes.subarray(this.pos, this.pos + 20)).split(/[\r\n]/)[0]);
  }

  /** The line and column of `mark`. */
  position(): TextPosition {
    const { bytes } = this;
    let line = 1;
    let column = 1;
    for (let pos = this.#first; pos < this.mark; pos++) {
      if (bytes[pos] === NEWLINE || (bytes[pos] === RETURN && bytes[pos + 1] !== NEWLINE)) {
        line++;
        column = 1;
      } else if ((bytes[pos] & 0xc0) !== 0x80) {
        column++;
      }
    }
    return { line, column };
  }
}
