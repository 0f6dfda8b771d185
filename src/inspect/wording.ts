// The words in titles and notes.

import type { InspectProgress } from "./context.ts";

const UNITS = ["B", "kB", "MB", "GB", "TB", "PB"];

export function countText(count: number | bigint): string {
  return count.toLocaleString("en-US");
}

export function plural(count: number, noun: string): string {
  return `${countText(count)} ${noun}${count === 1 ? "" : "s"}`;
}

export function sizeText(bytes: number): string {
  let [size, unit] = [bytes, 0];
  for (; size >= 999.5 && unit < UNITS.length - 1; unit++) size /= 1000;
  return `${Number(size.toPrecision(3))} ${UNITS[unit]}`;
}

export function shapeText(shape: readonly number[] | undefined): string {
  return shape ? `[${shape.map((size) => (size < 0 ? "?" : size)).join(", ")}]` : "any";
}

export function withArticle(noun: string): string {
  return `${/^[aeiou]|^X[A-Z]/i.test(noun) ? "an" : "a"} ${noun}`;
}

/** Keeps both ends of a long text, since names in one list tend to differ at either. */
export function shorten(text: string, length: number): string {
  if (text.length <= length) return text;
  const kept = Math.floor((length - 1) / 2);
  return `${text.slice(0, kept)}…${text.slice(-kept)}`.toWellFormed();
}

/** Five significant digits, which is as many as a reader takes in. */
export function roughText(value: number): string {
  return String(Number(value.toPrecision(5)));
}

/** `queueRunners` as `queue runners`. */
export function words(name: string): string {
  return name.replace(/[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`);
}

/** How far some work has come, such as `train.tfrecord: 2 MB of 8 MB`. */
export function progressText({ file, unit, done = 0, total }: InspectProgress): string {
  if (!unit) return file;
  const text = unit === "byte" ? sizeText : countText;
  return `${file}: ${unit === "byte" ? "" : `${unit} `}${text(done)}${total ? ` of ${text(total)}` : ""}`;
}
