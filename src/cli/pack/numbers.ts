// Numbers as tables spell them.

import { exactInteger, shortestFloat } from "../../reflect/numbers.ts";
import type { Table, Value } from "./rows.ts";

const DECIMAL = /^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i;
const NOT_FINITE = /^[+-]?(nan|inf|infinity)$/i;
/** With separators, a unit or a sign that only people read, as in `1,234.50`, `12%` and `($5)`. */
const FORMATTED = /^[-+−(]?[$€£¥]?\s?-?(\d{1,3}([,.'’\s]\d{3})+|\d+)([.,]\d+)?(e[+-]?\d+)?\s?[%$€£¥]?[)-]?$/i;
const SMALLEST_NORMAL = 1.2e-38;

export function looksNumeric(text: string): boolean {
  // East Asian text has digits of its own width.
  const plain = text.trim().normalize("NFKC");
  return DECIMAL.test(plain) || FORMATTED.test(plain);
}

/** The mark in a number such as `1,5`. It is not sure in `1,500`, which may be fifteen hundred. */
export function markIn(text: string): { mark: Table["decimal"]; isSure: boolean } | undefined {
  const mark = /^-?\d+([.,])\d+$/.exec(text.trim())?.[1] as Table["decimal"] | undefined;
  return mark && { mark, isSure: !/^-?[1-9]\d{0,2}[.,]\d{3}$/.test(text.trim()) };
}

export function isNotFinite(text: string): boolean {
  return NOT_FINITE.test(text);
}

/** A value as a number with a decimal point, if it is a plain one. */
export function numberIn({ is, text }: Value, decimal: Table["decimal"]): string | undefined {
  if (is === "number") return text;
  if (is === "bytes" || (decimal === "," && text.includes("."))) return undefined;
  const plain = (decimal === "," ? text.replace(",", ".") : text).trim();
  return DECIMAL.test(plain) || NOT_FINITE.test(plain) ? plain : undefined;
}

export function booleanIn({ is, text }: Value): boolean | undefined {
  return is !== "bytes" && /^\s*(true|false)\s*$/i.test(text) ? /t/i.test(text) : undefined;
}

/** As a number, `007` or `+4930123` would lose a part of what it says. */
export function isId(number: string): boolean {
  return /^(0\d|\+\d+$)/.test(number);
}

/** The exact value of a whole number that fits, be it written as `7`, `7.0` or `7e0`. */
export function int64Of(number: string): bigint | undefined {
  if (/^[+-]?\d{1,18}$/.test(number)) return BigInt(number);
  const value = exactInteger(number.replace(/^(?:\+|(-))?0*(?=\d)/, "$1"));
  return value !== undefined && BigInt.asIntN(64, value) === value ? value : undefined;
}

export function doubleOf(number: string): number {
  const value = Number(number);
  return Number.isNaN(value) ? Number(number.replace(/inf.*/i, "Infinity")) : value;
}

/** Whether float32 gives this number back, as it does 0.1 and does not 0.123456789. */
export function survivesFloat32(number: string, value: number): boolean {
  if (value === 0) return !/^[^e]*[1-9]/i.test(number);
  if (!Number.isFinite(value)) return isNotFinite(number);
  const float = Math.fround(value);
  if (float === value) return true;
  // Any six digits survive, and most cells have no more.
  if (number.length <= 6 && Number.isFinite(float) && Math.abs(float) > SMALLEST_NORMAL) return true;
  return shortestFloat(value) === value;
}
