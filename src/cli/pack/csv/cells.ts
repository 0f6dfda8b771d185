// RFC 4180, with any delimiter and any line ending.

import { DOUBLE_QUOTE, NEWLINE, RETURN, SPACE } from "../../../reflect/ascii.ts";
import { show } from "../../../wire/errors.ts";
import { nextLine } from "../lines.ts";
import { trimmedStart } from "../numbers.ts";

export interface Dialect {
  delimiter: string;
  /** A space follows each delimiter, and is no part of the next cell. */
  isSpaced: boolean;
  /** Without, a quote is a character like any other. */
  hasQuotes: boolean;
}

export const NO_QUOTES_HINT = "--no-quotes reads a quote as a plain character";

const MOST_CELLS = 1_000_000;

/** Errors and guesses need no more of a cell. */
const TEXT_BYTES = 400;

/** Cuts one row at a time into cells, which stay where they are. */
export class Row {
  bytes: Buffer = Buffer.alloc(0);
  count = 0;
  /** The start and the end of each cell, inside its quotes. */
  bounds: Int32Array = new Int32Array(64);
  /** The lines that it spans. */
  lines = 0;
  /** The first cell that is in quotes, and the first that is not and yet holds one; or -1. */
  quotedCell = -1;
  bareQuoteCell = -1;
  /** What is wrong with it. Only a row that is used is refused, since a title or a footer may hold anything. */
  fault: { column: number; reason: string; hints: string[] } | undefined;
  /** The cells that hold doubled quotes. */
  readonly #escaped: number[] = [];
  readonly #delimiter: Buffer;
  readonly #isSpaced: boolean;
  readonly #hasQuotes: boolean;
  /** Not 0 for each byte at which a cell without quotes may end. */
  readonly #stops = new Uint8Array(256);

  constructor({ delimiter, isSpaced, hasQuotes }: Dialect) {
    this.#delimiter = Buffer.from(delimiter);
    this.#isSpaced = isSpaced;
    this.#hasQuotes = hasQuotes;
    for (const byte of [this.#delimiter[0], NEWLINE, RETURN, DOUBLE_QUOTE]) this.#stops[byte] = 1;
  }

  /** Reads the row at `pos` in whole lines. Returns where the next starts, or -1 if a quote is open at their end. */
  read(bytes: Buffer, pos: number): number {
    this.bytes = bytes;
    this.count = 0;
    this.lines = 1;
    this.quotedCell = this.bareQuoteCell = -1;
    this.fault = undefined;
    if (this.#escaped.length > 0) this.#escaped.length = 0;
    const step = this.#delimiter.length;
    for (let at = pos; ; at += step) {
      while (this.#isSpaced && bytes[at] === SPACE) at++;
      if (bytes[at] === DOUBLE_QUOTE && this.#hasQuotes) {
        at = this.#readQuoted(bytes, at + 1);
        if (at < 0) return at;
      } else {
        const start = at;
        at = this.#cellEnd(bytes, at);
        this.#add(start, at);
      }
      if (bytes[at] === NEWLINE || bytes[at] === RETURN) return nextLine(bytes, at);
    }
  }

  /** Makes each doubled quote one, in place. After that the row cannot be read again. */
  unescape(): void {
    const { bytes, bounds } = this;
    for (const cell of this.#escaped) {
      let to = bounds[2 * cell];
      for (let from = to; from < bounds[2 * cell + 1]; from += bytes[to++] === DOUBLE_QUOTE ? 2 : 1)
        bytes[to] = bytes[from];
      bounds[2 * cell + 1] = to;
    }
    if (this.#escaped.length > 0) this.#escaped.length = 0;
  }

  isFilled(cell: number): boolean {
    const end = this.bounds[2 * cell + 1];
    return trimmedStart(this.bytes, this.bounds[2 * cell], end) < end;
  }

  /** The cells up to the last that is filled. */
  extent(): number {
    let extent = this.count;
    while (extent > 0 && !this.isFilled(extent - 1)) extent--;
    return extent;
  }

  /** The start of a cell, without spaces around it. */
  text(cell: number, mostBytes = TEXT_BYTES): string {
    const start = this.bounds[2 * cell];
    const text = this.bytes.toString("utf8", start, Math.min(this.bounds[2 * cell + 1], start + mostBytes)).trim();
    return text.includes('""') && this.#escaped.includes(cell) ? text.replaceAll('""', '"') : text;
  }

  texts(mostBytes?: number): string[] {
    return Array.from({ length: this.count }, (_, cell) => this.text(cell, mostBytes));
  }

  #add(start: number, end: number): void {
    if (2 * this.count === this.bounds.length) {
      if (this.count >= MOST_CELLS) {
        this.fault ??= { column: MOST_CELLS, reason: "expected at most a million cells, found more", hints: [] };
        return;
      }
      const { bounds } = this;
      this.bounds = new Int32Array(Math.min(2 * bounds.length, 2 * MOST_CELLS));
      this.bounds.set(bounds);
    }
    this.bounds[2 * this.count] = start;
    this.bounds[2 * this.count++ + 1] = end;
  }

  #cellEnd(bytes: Buffer, from: number): number {
    const stops = this.#stops;
    const delimiter = this.#delimiter;
    for (let at = from; ; at++) {
      while (stops[bytes[at]] === 0) at++;
      if (bytes[at] === DOUBLE_QUOTE) {
        if (this.bareQuoteCell < 0) this.bareQuoteCell = this.count;
      } else if (
        delimiter.length === 1 ||
        bytes[at] < SPACE ||
        delimiter.equals(bytes.subarray(at, at + delimiter.length))
      ) {
        return at;
      }
    }
  }

  /** Returns where the cell ends, or -1. */
  #readQuoted(bytes: Buffer, start: number): number {
    let hasEscapes = false;
    let close = start;
    for (; close < bytes.length; close++) {
      const byte = bytes[close];
      if (byte === DOUBLE_QUOTE) {
        if (bytes[close + 1] !== DOUBLE_QUOTE) break;
        hasEscapes = true;
        close++;
      } else if (byte === NEWLINE || (byte === RETURN && bytes[close + 1] !== NEWLINE)) {
        this.lines++;
      }
    }
    if (close === bytes.length) return -1;
    if (hasEscapes && this.count < MOST_CELLS) this.#escaped.push(this.count);
    if (this.quotedCell < 0) this.quotedCell = this.count;
    const end = this.#cellEnd(bytes, close + 1);
    this.#add(start, close);
    if (trimmedStart(bytes, close + 1, end) < end && !this.fault) {
      const rest = bytes.toString("utf8", close + 1, Math.min(end, close + TEXT_BYTES));
      const reason = `expected the cell to end at its closing quote, found ${show(rest)}`;
      this.fault = { column: this.count, reason, hints: ['write "" for a quote', NO_QUOTES_HINT] };
    }
    return end;
  }
}
