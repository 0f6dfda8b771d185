// How each value of a report reads to a person. A field's name says what kind of value it has.

import { shortKey } from "../files/checkpoint/names.ts";
import { isPlainObject } from "../wire/kinds.ts";
import type { StatisticsFacts } from "./records/statistics.ts";
import type { Range, Shape } from "./report.ts";
import { countText, plural, roughText, shapeText, shorten, sizeText } from "./wording.ts";

/** A report, or a row of one of its tables. */
export type Row = Readonly<Record<string, unknown>>;

type Format = (value: never, row: Row) => string;

const SHOWN_STRINGS = 3;
const SHOWN_CHARS = 20;

/** TensorFlow calls a variable this if it was given no name. Its key then says more. */
export const DEFAULT_VARIABLE_NAME = "Variable";

/** The title or another line has said these. */
const UNSHOWN = ["format", "faultCount", "code", "option", "otherPath", "sampled", "partOf"];

/** These are numbers in a column, even where JSON needs a string for them. */
const MEASURES = ["min", "max", "last", "greatestDifference"];

function rangeText<T>({ min, max }: Range<T>, text: (value: T) => string): string {
  return [...new Set([text(min), text(max)])].join(" to ");
}

/** A 64-bit integer comes as a string of digits, and is shown whole. */
function measureText(value: number | string): string {
  if (typeof value === "number") return roughText(value);
  return /\d/.test(value) ? countText(BigInt(value)) : value;
}

/** Five digits could put the mean of large integers, such as times, outside their range. */
function meanText(mean: number, { min }: Row): string {
  if (typeof min !== "string" || Math.abs(mean) < 10_000) return roughText(mean);
  return Number.isSafeInteger(Math.round(mean)) ? countText(Math.round(mean)) : mean.toExponential(4);
}

/** Never rounded to 100% or 0%, which would hide the few records that differ. */
function shareText(share: number): string {
  return share === 1 ? "100%" : share < 0.001 ? "<0.1%" : `${Math.min(99.9, Math.round(1000 * share) / 10)}%`;
}

function dateText(seconds: number | string): string {
  return (
    new Date(1000 * Number(seconds))
      .toJSON()
      ?.replace("T", " ")
      .replace(/\.\d+Z/, " UTC") ?? String(seconds)
  );
}

function commonestText(top: NonNullable<StatisticsFacts["commonest"]>): string {
  const texts = top.map(
    ({ value, count, atLeast = 0 }) =>
      `${JSON.stringify(shorten(value, SHOWN_CHARS))} ${count ? countText(count) : `${countText(atLeast)}+`}`,
  );
  return texts.slice(0, SHOWN_STRINGS).join(", ");
}

/** `{ records: 3 }` as `3 records`. */
function countsText(counts: Record<string, number>): string {
  return Object.entries(counts)
    .map(([nouns, count]) => plural(count, nouns.slice(0, -1)))
    .join(", ");
}

const FORMATS: Readonly<Record<string, Format>> = {
  size: sizeText,
  dataSize: sizeText,
  recordSize: (range: Range) => rangeText(range, sizeText),
  shape: (shape: Shape) => shapeText(shape ?? undefined),
  newShape: shapeText,
  graphVersion: String,
  value: String,
  share: shareText,
  min: measureText,
  max: measureText,
  last: measureText,
  greatestDifference: measureText,
  mean: meanText,
  commonest: commonestText,
  time: (seconds: number) => `${roughText(1000 * seconds)} ms`,
  written: (range: Range<number | string>) => rangeText(range, dateText),
  checksumsMatch: countsText,
  readable: countsText,
  keys: ([key]: string[], { ownName }) => (ownName === DEFAULT_VARIABLE_NAME ? shortKey(key) : ""),
  kind: (kind: string, row) => ("is" in row ? "" : kind),
};

/** The text of one field of a row or of a report. It is empty for one that is not shown. */
export function cellText(row: Row, name: string): string {
  const value = row[name];
  if (value === undefined || UNSHOWN.includes(name)) return "";
  if (Object.hasOwn(FORMATS, name)) return FORMATS[name](value as never, row);
  if (typeof value === "number") return countText(value);
  if (Array.isArray(value)) return value.join(", ");
  return isPlainObject(value)
    ? rangeText(value as Row & Range<number | string>, (end) => countText(BigInt(end)))
    : String(value);
}

/** Whether a field belongs in a column of numbers. */
export function isNumeric(row: Row, name: string): boolean {
  return name !== "value" && (typeof row[name] === "number" || MEASURES.includes(name));
}

/** The fields of all rows, each after the one that it follows in some row. */
export function columnsOf(rows: readonly Row[]): string[] {
  const columns: string[] = [];
  for (const row of rows) {
    let at = 0;
    for (const name of Object.keys(row)) {
      if (!columns.includes(name)) columns.splice(at, 0, name);
      at = columns.indexOf(name) + 1;
    }
  }
  return columns;
}
