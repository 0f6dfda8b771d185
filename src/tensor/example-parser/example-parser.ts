import { SIZE_OPTIONS, type SizeOptions } from "../../options/limits.ts";
import { parseOptions } from "../../options/options.ts";
import { DecodeError, refuseValue, show } from "../../wire/errors.ts";
import { isPlainObject } from "../../wire/kinds.ts";
import { checkRecords, unlessIndex } from "../arguments.ts";
import type { Owned } from "../dtypes.ts";
import { readAnyLayout } from "./any-layout.ts";
import { Column, type ColumnIndex, indexOf } from "./column.ts";
import { finish } from "./finish.ts";
import { type ColumnOf, type ColumnSpec, type FeatureSpec, type Layout, layoutOf } from "./spec.ts";
import { UNUSUAL } from "./usual-fields.ts";
import { UsualLayoutReader } from "./usual-layout.ts";

/** The columns that a spec gives: a tensor for a feature with a shape, and a ragged column for one without. */
export type Columns<Spec extends Record<string, FeatureSpec>> = {
  -readonly [Name in keyof Spec]: ColumnOf<Spec[Name], Owned<Int32Array>>;
};

/** A column for each feature of a spec. */
export function columnsOf<Spec>(
  specs: Readonly<Record<string, Spec>>,
  path: string,
  check: (spec: Spec, path: string) => Layout,
): Column[] {
  if (!isPlainObject(specs)) refuseValue(path, "an object of features", specs);
  return Object.entries(specs).map(([name, spec]) => new Column(name, check(spec, `${path}[${show(name)}]`)));
}

function fillMissing(column: Column, row: number): void {
  if (column.count >= 0) {
    if (!column.fallback) {
      const reason = "expected this feature or a default for it, found neither";
      throw new DecodeError("BAD_VALUE", reason, column.pathAt(row));
    }
    column.append(column.fallback);
  }
  column.endRow(row);
}

/** Reads the features of one batch after another. The records of a batch may come in several parts. */
export class BatchParser {
  /** The records of the current batch so far. */
  rows = 0;
  readonly #columns: readonly Column[];
  readonly #index: ColumnIndex;
  readonly #options: SizeOptions;
  #usual: UsualLayoutReader | undefined;
  /** The records that the columns have room for, or -1 between batches. */
  #room = -1;

  constructor(specs: Readonly<Record<string, ColumnSpec>>, path: string, options: SizeOptions) {
    this.#columns = columnsOf(specs, path, layoutOf);
    this.#index = indexOf(this.#columns);
    this.#options = options;
  }

  /** Whether the columns hold views of the records until `finish`. */
  get viewsRecords(): boolean {
    return this.#columns.some(({ layout }) => layout.dtype === "string");
  }

  /** Makes room for `count` more records, in a batch of at most `most`. */
  reserve(count: number, most: number): void {
    if (this.rows + count <= this.#room) return;
    const isNew = this.#room < 0;
    this.#room = Math.min(most, 2 * this.rows + count);
    for (const column of this.#columns) {
      if (isNew) column.begin(this.#room, this.#options);
      else column.grow(this.#room, this.#options);
    }
    if (isNew && this.#columns.length > 0) this.#usual = new UsualLayoutReader(this.#index, this.#columns[0]);
  }

  /** Reads a record where it lies. After an error, the batch must be discarded. */
  add(buffer: ArrayBufferLike, start: number, length: number): void {
    const columns = this.#columns;
    const row = this.rows++;
    const filled = this.#usual?.read(buffer, start, length, row) ?? UNUSUAL;
    if (filled === columns.length) return;
    if (filled === UNUSUAL) {
      for (const column of columns) column.rewind(row);
      readAnyLayout(new Uint8Array(buffer, start, length), row, this.#index);
    }
    for (const column of columns) if (column.row !== row) fillMissing(column, row);
  }

  /** Ends the batch, and gives its columns. */
  finish(): object {
    const entries = this.#columns.map((column) => [column.name, finish(column, this.rows, this.#options)]);
    this.discard();
    return Object.fromEntries(entries);
  }

  discard(): void {
    for (const column of this.#columns) column.release();
    this.#usual = undefined;
    this.#room = -1;
    this.rows = 0;
  }

  /** The columns of a whole batch, which `checkRecords` has passed. */
  parse(records: readonly Uint8Array[]): object {
    try {
      this.reserve(records.length, records.length);
      for (const { buffer, byteOffset, length } of records) this.add(buffer, byteOffset, length);
      return this.finish();
    } catch (error) {
      this.discard();
      throw error;
    }
  }
}

/**
 * Makes a function from serialized Examples to columns, like `tf.io.parse_example`. It builds no messages and does
 * not look inside features that the spec leaves out. Strings view the records. It throws `DecodeError`, naming the
 * record and the feature.
 */
export function exampleParser<const Spec extends Record<string, ColumnSpec>>(
  spec: Spec,
  options?: SizeOptions,
): (records: readonly Uint8Array[]) => Columns<Spec> {
  const parser = new BatchParser(spec, "spec", parseOptions(unlessIndex(options), SIZE_OPTIONS));
  return (records) => {
    checkRecords(records, "Example");
    return parser.parse(records) as Columns<Spec>;
  };
}
