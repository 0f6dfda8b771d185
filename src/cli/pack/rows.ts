// What the readers of CSV and JSON Lines hand on.

import { FileError } from "../../files/file-error.ts";
import { show } from "../../wire/errors.ts";

/** A value as it was written. A CSV `cell` has no type of its own, and numbers stay text so that no digit is lost. */
export type Value =
  { is: "cell" | "string" | "number" | "boolean"; text: string } | { is: "bytes"; text: string; bytes: Uint8Array };

/** A place in the input, counted from 1. A column is a cell of CSV, and a character of JSON. */
export interface Spot {
  line: number;
  column?: number;
  name?: string;
}

export interface Field extends Spot {
  name: string;
  values: Value[];
}

export interface Row {
  fields: Field[];
  /** Only a SequenceExample has these: for each name, a field at every step. */
  lists?: Map<string, Field[]>;
}

/** An input that can be read several times. */
export interface Table {
  /** In words, such as `JSON Lines`. */
  format: string;
  /** The mark before a number's fraction. */
  decimal: "." | ",";
  /** The columns that a header names, which may all be empty. */
  names: string[];
  /** What was assumed about the input. */
  notes: string[];
  /** Whole once the rows have been read. */
  warnings(): string[];
  /** In batches, since a wait for each row would take longer than reading it. */
  rows(): AsyncIterable<Row[]>;
}

export function badRow({ line, column, name }: Spot, reason: string): FileError {
  const place = `line ${line}${column ? `, column ${column}` : ""}${name === undefined ? "" : ` (${show(name)})`}`;
  return new FileError("BAD_FORMAT", `${place}: ${reason}`);
}
