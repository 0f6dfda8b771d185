// RFC 4180, with any delimiter and any line ending.

import { countText } from "../../../inspect/wording.ts";
import { DOUBLE_QUOTE, MINUS, NEWLINE, RETURN, SPACE } from "../../../reflect/ascii.ts";
import { show } from "../../../wire/errors.ts";
import { nextLine } from "../lines.ts";
import { NOT_SHORT, SHORT_BYTES, shortNumber, trimmedStart, ZERO } from "../numbers.ts";
import { MOST_COLUMNS } from "../rows.ts";

export interface Dialect {
  delimiter: string;
  /** A space follows each delimiter, and is no part of the next cell. */
  isSpaced: boolean;
  /** Without, a quote is a character like any other. */
  hasQuotes: boolean;
  /** The mark before a fraction, once it is known. */
  decimal?: "." | ",";
}

export const NO_QUOTES_HINT = "--no-quotes reads a quote as a plain character";

/** Errors and guesses need no more of a cell. */
const TEXT_BYTES = 400;

/** Cuts one row at a time into cells, which stay where they are. */
export class Row {
  bytes: Buffer = Buffer.alloc(0);
  count = 0;
  /** The start and the end of each cell, inside its quotes. */
  bounds: Int32Array = new Int32Array(64);
  /** For each cell, its `shortNumber` if one was found. */
  shorts: Int32Array = new Int32Array(32);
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
  readonly #mark: number;
  readonly #isPlain: boolean;

  constructor({ delimiter, isSpaced, hasQuotes, decimal = "." }: Dialect) {
    this.#delimiter = Buffer.from(delimiter);
    this.#isSpaced = isSpaced;
    this.#hasQuotes = hasQuotes;
    for (const byte of [this.#delimiter[0], NEWLINE, RETURN, DOUBLE_QUOTE]) this.#stops[byte] = 1;
    this.#isPlain = this.#delimiter.length === 1 && !isSpaced && !/[\d-]/.test(delimiter) && delimiter !== decimal;
    this.#mark = decimal.charCodeAt(0);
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
      const { count } = this;
      const start = at;
      if (this.#isPlain) at = this.#readPlain(bytes, at);
      if (this.count === count) at = this.#readCell(bytes, start);
      if (at < 0) return at;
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

  /**
   * Reads cells up to the end of the row or the first with a quote, and gives the end of the last. It takes in short
   * numbers on its way, since a second loop over each cell would make `pack` 15% slower on a table of numbers.
   */
  #readPlain(bytes: Buffer, pos: number): number {
    const { bounds, shorts } = this;
    const stops = this.#stops;
    const delimiter = this.#delimiter[0];
    const mark = this.#mark;
    let { count } = this;
    let end = pos;
    for (let start = pos; count < shorts.length; start = end + 1) {
      const first = bytes[start] === MINUS ? start + 1 : start;
      let at = first;
      let digits = 0;
      let byte = bytes[at];
      for (; (byte - ZERO) >>> 0 < 10; byte = bytes[++at]) digits = (Math.imul(10, digits) + byte - ZERO) | 0;
      const point = at;
      if (byte === mark) {
        for (byte = bytes[++at]; (byte - ZERO) >>> 0 < 10; byte = bytes[++at])
          digits = (Math.imul(10, digits) + byte - ZERO) | 0;
      }
      const isShort = point > first && at - first <= SHORT_BYTES && (point === first + 1 || bytes[first] !== ZERO);
      const short = isShort && stops[byte] !== 0 ? shortNumber(digits, at - point, first - start) : NOT_SHORT;
      while (stops[byte] === 0) byte = bytes[++at];
      if (byte === DOUBLE_QUOTE) break;
      bounds[2 * count] = start;
      bounds[2 * count + 1] = end = at;
      shorts[count++] = short;
      if (byte !== delimiter) break;
    }
    this.count = count;
    return end;
  }

  /** Reads any one cell, and gives its end, or -1. */
  #readCell(bytes: Buffer, from: number): number {
    let start = from;
    while (this.#isSpaced && bytes[start] === SPACE) start++;
    if (bytes[start] === DOUBLE_QUOTE && this.#hasQuotes) return this.#readQuoted(bytes, start + 1);
    const end = this.#cellEnd(bytes, start);
    this.#add(start, end);
    return end;
  }

  #add(start: number, end: number): void {
    if (2 * this.count === this.bounds.length) {
      if (this.count >= MOST_COLUMNS) {
        this.fault ??= {
          column: MOST_COLUMNS,
          reason: `expected at most ${countText(MOST_COLUMNS)} cells, found more`,
          hints: [],
        };
        return;
      }
      const { bounds } = this;
      this.bounds = new Int32Array(Math.min(2 * bounds.length, 2 * MOST_COLUMNS));
      this.bounds.set(bounds);
      this.shorts = new Int32Array(this.bounds.length / 2).fill(NOT_SHORT);
    }
    this.shorts[this.count] = NOT_SHORT;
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
    if (hasEscapes && this.count < MOST_COLUMNS) this.#escaped.push(this.count);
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
