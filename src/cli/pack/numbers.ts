// Numbers as tables spell them, and the words that stand among them.

import { COLON, DOT, isDigit, MINUS, PLUS, SLASH, SPACE, TAB } from "../../reflect/ascii.ts";
import { exactInteger } from "../../reflect/numbers.ts";
import type { Table } from "./rows.ts";

const COMMA = 0x2c;
export const ZERO = 0x30;
/** Setting this bit makes an ASCII letter small. */
const SMALL = 0x20;
const [SMALL_A, SMALL_E, SMALL_F, SMALL_I, SMALL_N, SMALL_T, SMALL_Z] = Buffer.from("aefintz");

/** The powers of ten that a double holds exactly. */
const POWERS = Float64Array.from({ length: 23 }, (_, power) => Number(`1e${power}`));
/** A number that was summed up digit by digit is within this part of the true one. */
const SUMMING_ERROR = 1e-14;
const SMALLEST_NORMAL = 1.2e-38;

/** Past spaces, tabs and no-break spaces. */
export function trimmedStart(bytes: Uint8Array, start: number, end: number): number {
  let at = start;
  while (at < end) {
    if (bytes[at] === SPACE || bytes[at] === TAB) at++;
    else if (bytes[at] === 0xc2 && bytes[at + 1] === 0xa0) at += 2;
    else break;
  }
  return at;
}

export function trimmedEnd(bytes: Uint8Array, start: number, end: number): number {
  let at = end;
  while (at > start) {
    if (bytes[at - 1] === SPACE || bytes[at - 1] === TAB) at--;
    else if (bytes[at - 1] === 0xa0 && bytes[at - 2] === 0xc2) at -= 2;
    else break;
  }
  return at;
}

/** An `integer` and a `whole` number fit int64, but the second has a point or an exponent. A `huge` integer does not. */
export type NumberSort = "integer" | "whole" | "fraction" | "huge" | "notFinite";

/** Float32 keeps seven digits of an integer, and any six. */
export const SHORT_BYTES = 7;
export const NOT_SHORT = -1;

/** A number of at most `SHORT_BYTES`, with no plus, leading zero, group or exponent, as one integer. */
export function shortNumber(digits: number, markAndDecimals: number, minuses: number): number {
  return (digits << 4) | (markAndDecimals << 1) | minuses;
}

export function shortSort(short: number): NumberSort {
  const markAndDecimals = (short >> 1) & 7;
  if (markAndDecimals === 0) return "integer";
  return Number.isInteger((short >> 4) / POWERS[markAndDecimals - 1]) ? "whole" : "fraction";
}

/** Reads numbers from their bytes. Its fields describe the last one. */
export class NumberReader {
  /** Exact enough to round to the right float32. */
  value = 0.5;
  /** The halves of an `integer` or a `whole` number. */
  low = 0;
  high = 0;
  /** Whether it came as a `shortNumber`. The fields below describe only one that is not. */
  isShort = false;
  /** As `007` has. */
  hasLeadingZero = false;
  hasPlus = false;
  /** As `1,234` is. */
  isGrouped = false;
  hasMark = false;
  hasExponent = false;
  /** The digits as one number, and how many of them follow the point. */
  #digits = 0.5;
  #scale = 0;
  /** Where the digits end. */
  #digitsEnd = 0;
  readonly #mark: number;
  readonly #groupMark: number;

  constructor(decimal: Table["decimal"]) {
    [this.#mark, this.#groupMark] = decimal === "." ? [DOT, COMMA] : [COMMA, DOT];
  }

  /** Undefined for bytes that are no number. `short` spares reading them, if their reader has found one. */
  read(bytes: Buffer, start: number, end: number, short: number): NumberSort | undefined {
    this.isShort = short !== NOT_SHORT;
    if (short === NOT_SHORT) return this.#readAny(bytes, start, end);
    const markAndDecimals = (short >> 1) & 7;
    const size = markAndDecimals === 0 ? short >> 4 : (short >> 4) / POWERS[markAndDecimals - 1];
    const value = short & 1 ? -size : size;
    this.value = value;
    this.low = value | 0;
    this.high = this.low >> 31;
    return shortSort(short);
  }

  #readAny(bytes: Buffer, from: number, to: number): NumberSort | undefined {
    const start = isDigit(bytes[from]) ? from : trimmedStart(bytes, from, to);
    const end = isDigit(bytes[to - 1]) ? to : trimmedEnd(bytes, start, to);
    const sign = bytes[start];
    const first = sign === MINUS || sign === PLUS ? start + 1 : start;
    let at = first;
    let digits = 0;
    for (; at < end && isDigit(bytes[at]); at++) digits = 10 * digits + (bytes[at] - ZERO);
    this.hasPlus = sign === PLUS;
    this.hasLeadingZero = bytes[start] === ZERO && at > start + 1;
    this.isGrouped =
      at < end && bytes[at] === this.#groupMark && at > first && at <= first + 3 && bytes[first] !== ZERO;
    while (this.isGrouped && at < end && bytes[at] === this.#groupMark) {
      const group = ++at;
      for (; at < end && isDigit(bytes[at]); at++) digits = 10 * digits + (bytes[at] - ZERO);
      if (at !== group + 3) return undefined;
    }
    let scale = 0;
    let hasDigits = at > first;
    this.hasMark = at < end && bytes[at] === this.#mark;
    if (this.hasMark) {
      for (at++; at < end && isDigit(bytes[at]); at++, scale++) digits = 10 * digits + (bytes[at] - ZERO);
      hasDigits ||= scale > 0;
    }
    if (!hasDigits) return this.#readNotFinite(bytes, start, first, end);
    this.#digitsEnd = at;
    this.hasExponent = at < end;
    if (at < end) {
      scale -= exponentOf(bytes, at, end);
      if (Number.isNaN(scale)) return undefined;
    }
    this.#digits = digits;
    this.#scale = scale;
    if (digits > Number.MAX_SAFE_INTEGER || scale < 0 || scale >= POWERS.length)
      return this.#readLong(bytes, start, end);
    const size = digits / POWERS[scale];
    const value = sign === MINUS ? -size : size;
    this.value = value;
    if (!Number.isInteger(value)) return "fraction";
    this.low = value | 0;
    this.high = Math.floor(value / 2 ** 32) | 0;
    return this.hasMark || this.hasExponent ? "whole" : "integer";
  }

  /** Whether float32 gives the last number back to its last digit, as it does 0.1 and does not 0.123456789. */
  survivesFloat32(bytes: Buffer): boolean {
    const size = Math.abs(this.value);
    const float = Math.fround(size);
    if (float === 0 || !Number.isFinite(float)) return this.#digits === 0;
    // Any six digits survive, and most cells have no more.
    if (this.#digits < 1e6 && float > SMALLEST_NORMAL) return true;
    let scale = this.#scale;
    for (let at = this.#digitsEnd - 1; bytes[at] === ZERO || !isDigit(bytes[at]); at--) if (bytes[at] === ZERO) scale--;
    const lastDigit = scale >= 0 && scale < POWERS.length ? 1 / POWERS[scale] : 10 ** -scale;
    return Math.abs(float - size) <= lastDigit / 2 + size * SUMMING_ERROR;
  }

  #readNotFinite(bytes: Buffer, start: number, first: number, end: number): NumberSort | undefined {
    const letter = bytes[first] | SMALL;
    if ((letter !== SMALL_N && letter !== SMALL_I) || (end - first !== 3 && end - first !== 8)) return undefined;
    if (!/^(nan|inf|infinity)$/i.test(bytes.toString("latin1", first, end))) return undefined;
    this.value = letter === SMALL_N ? Number.NaN : bytes[start] === MINUS ? -Infinity : Infinity;
    return "notFinite";
  }

  /** For a number whose digits or power of ten a double does not hold. */
  #readLong(bytes: Buffer, start: number, end: number): NumberSort {
    // Most are doubles that were printed in full. Only one near an integer or between two floats needs its text.
    const size = this.#digits / (POWERS[this.#scale] ?? Number.NaN);
    const [least, most] = [size * (1 - SUMMING_ERROR), size * (1 + SUMMING_ERROR)];
    if (Math.fround(least) === Math.fround(most) && Math.ceil(least) > most) {
      this.value = bytes[start] === MINUS ? -size : size;
      return "fraction";
    }
    const written = bytes.toString("latin1", start, end);
    const isPlain = !this.hasMark && !this.hasExponent;
    const text = this.#mark === DOT ? written.replaceAll(",", "") : written.replaceAll(".", "").replace(",", ".");
    this.value = Number(text);
    const exact = isPlain && text.length <= 20 ? BigInt(text) : exactInteger(asJsonNumber(text));
    if (exact === undefined || BigInt.asIntN(64, exact) !== exact) return isPlain ? "huge" : "fraction";
    this.low = Number(BigInt.asIntN(32, exact));
    this.high = Number(exact >> 32n);
    return isPlain ? "integer" : "whole";
  }
}

function asJsonNumber(text: string): string {
  return text
    .replace(/^(?:\+|(-))?0*/, "$1")
    .replace(/^-?(?![\d-])/, "$&0")
    .replace(/\.(?!\d)/, "");
}

/** NaN unless the bytes are like `e-7`. */
function exponentOf(bytes: Uint8Array, start: number, end: number): number {
  const sign = bytes[start + 1];
  const first = start + (sign === MINUS || sign === PLUS ? 2 : 1);
  if ((bytes[start] | SMALL) !== SMALL_E || first >= end) return Number.NaN;
  let exponent = 0;
  for (let at = first; at < end; at++) exponent = isDigit(bytes[at]) ? 10 * exponent + bytes[at] - ZERO : Number.NaN;
  return sign === MINUS ? -exponent : exponent;
}

/** With separators, a unit or a sign that only people read, as in `1 234,50`, `12%` and `($5)`. */
const FORMATTED =
  /^[-+−(]?[$€£¥]?\s?-?(\d{1,3}([,.'’\s]\d{3})+|\d+|(?=[.,]\d))([.,]\d+|\.)?(e[+-]?\d+)?\s?[%$€£¥]?[)-]?$/i;
const GAP = /^(#?n\/?a|<na>|n\.[ad]\.|null|none|nil|\\N|[-–—?.]|--|\.\.\.?|#[a-z/\d]+[!?])$/i;
/** No formatted number or marker is longer. */
const LONGEST_WORD_BYTES = 64;

export function looksNumeric(text: string): boolean {
  // East Asian text has digits of its own width.
  return text.length <= LONGEST_WORD_BYTES && FORMATTED.test(text.trim().normalize("NFKC"));
}

function isLetter(byte: number): boolean {
  return (byte | SMALL) >= SMALL_A && (byte | SMALL) <= SMALL_Z;
}

/** Tells most words, dates and codes without making a string of them. */
function isSurelyText(bytes: Uint8Array, start: number, end: number): boolean {
  if (end - start > LONGEST_WORD_BYTES) return true;
  const first = bytes[start];
  if (isLetter(first)) {
    const letter = first | SMALL;
    return end - start > "false".length || (letter !== SMALL_T && letter !== SMALL_F && letter !== SMALL_N);
  }
  // These start the signs, the currencies and the wide digits.
  if (first > 127) return first !== 0xc2 && first !== 0xe2 && first !== 0xef;
  for (let at = start + 1; isDigit(first) && at < end; at++) {
    const byte = bytes[at];
    if (byte === COLON || byte === SLASH || (isLetter(byte) && (byte | SMALL) !== SMALL_E)) return true;
    if (byte === MINUS && at + 1 < end && isDigit(bytes[at - 1])) return true;
  }
  return false;
}

/** A `gap` is a marker for a missing value, and a `blank` has only spaces. */
export type WordSort = "text" | "true" | "false" | "gap" | "blank" | "formatted";

/** What a value is that is no number. */
export function wordSort(bytes: Buffer, from: number, to: number): WordSort {
  const start = trimmedStart(bytes, from, to);
  const end = trimmedEnd(bytes, start, to);
  if (start === end) return "blank";
  if (isSurelyText(bytes, start, end)) return "text";
  const word = bytes.toString("utf8", start, end).toLowerCase();
  if (word === "true") return "true";
  if (word === "false") return "false";
  return GAP.test(word) ? "gap" : looksNumeric(word) ? "formatted" : "text";
}

/** The mark that a number shows to stand before fractions. It is not sure in `1,500`, which may be fifteen hundred. */
export function markIn(text: string): { mark: Table["decimal"]; isSure: boolean } | undefined {
  const [, whole, mark, fraction] = /^[-+]?(\d+|\d{1,3}(?:[.,]\d{3})+)([.,])(\d+(?:e[-+]?\d+)?)$/i.exec(text) ?? [];
  if (!mark || whole.includes(mark)) return undefined;
  return { mark: mark as Table["decimal"], isSure: !(/^[1-9]\d{0,2}$/.test(whole) && /^\d{3}$/.test(fraction)) };
}
