// What the readers of CSV and JSON Lines hand on. Values stay bytes of the input, so no string is made of them.

import { FileError } from "../../files/file-error.ts";
import { countText } from "../../inspect/wording.ts";
import { show } from "../../wire/errors.ts";
import type { Column } from "./columns.ts";

/** Each takes about a kilobyte, and this many fit in a heap of 256 MB. */
export const MOST_COLUMNS = 160_000;

/** How a value was written. A CSV `cell` has no type of its own, and `nested` is JSON that no feature holds. */
export type Kind = "cell" | "string" | "number" | "boolean" | "bytes" | "nested";

/** A place in the input, counted from 1. A column is a cell of CSV, and a byte of JSON. */
export interface Spot {
  line: number;
  column?: number;
  name?: string | undefined;
}

/** Takes the rows of a table, in either pass. The bytes of a value are valid only during the call. */
export interface RowSink {
  /** The reader keeps these at the value that it hands on. */
  line: number;
  column: number;
  /** The value's `shortNumber`, or `NOT_SHORT`. */
  short: number;
  /** Whether the reader should pause, so that what has been made can be written. */
  readonly isFull: boolean;
  openRow(): void;
  /** Ends the context of a SequenceExample. */
  openFeatureLists(): void;
  closeRow(): void;
  /** A feature of one value. */
  single(column: Column, kind: Kind, bytes: Buffer, start: number, end: number): void;
  /** A feature of any number of values, or one step of a feature list. */
  openList(column: Column): void;
  item(column: Column, kind: Kind, bytes: Buffer, start: number, end: number): void;
  closeList(column: Column): void;
  openSteps(column: Column): void;
  closeSteps(): void;
}

/** An input that can be read several times. */
export interface Table {
  /** In words, such as `JSON Lines`. */
  format: string;
  /** The mark before a number's fraction. */
  decimal: "." | ",";
  /** The names in its header. JSON Lines has none. */
  names?: string[];
  /** What was assumed about the input. Whole once the rows have been read. */
  notes(): string[];
  /** It yields whenever the sink is full or more input is needed. */
  read(sink: RowSink): AsyncIterable<void>;
}

export function spotText({ line, column, name }: Spot): string {
  return `line ${line}${column ? `, column ${column}` : ""}${name === undefined ? "" : ` (${show(name)})`}`;
}

/** Each hint names a flag and what it does. */
export function badRow(spot: Spot, reason: string, ...hints: string[]): FileError {
  return new FileError("BAD_FORMAT", `${spotText(spot)}: ${reason}${hints.length > 0 ? ` (${hints.join("; ")})` : ""}`);
}

export function tooManyColumns(): FileError {
  const hint = "--dtype OBJECT=string keeps an object whose keys are data as text";
  return new FileError("TOO_LARGE", `expected at most ${countText(MOST_COLUMNS)} columns, found more (${hint})`);
}

export function changedInput(): FileError {
  return new FileError("CHANGED", "expected the input as it was when first read, found that it has changed");
}
