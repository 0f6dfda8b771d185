import { SIZE_OPTIONS, type SizeOptions } from "../../options/limits.ts";
import { parseOptions } from "../../options/options.ts";
import { DecodeError, refuseValue, show } from "../../wire/errors.ts";
import { isPlainObject } from "../../wire/kinds.ts";
import { checkRecords, unlessIndex } from "../arguments.ts";
import type { Owned } from "../dtypes.ts";
import { readAnyLayout } from "./any-layout.ts";
import { Column } from "./column.ts";
import { ColumnIndex } from "./column-index.ts";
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

/** Runs `read` with the columns ready for a batch. */
export function inBatch<T>(columns: readonly Column[], rows: number, options: SizeOptions, read: () => T): T {
  try {
    for (const column of columns) column.begin(rows, options);
    return read();
  } finally {
    for (const column of columns) column.release();
  }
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

function readRows(records: readonly Uint8Array[], columns: readonly Column[], index: ColumnIndex): void {
  const usual = columns.length > 0 ? new UsualLayoutReader(index, columns[0]) : undefined;
  for (let row = 0; row < records.length; row++) {
    const record = records[row];
    const filled = usual?.read(record, row) ?? UNUSUAL;
    if (filled === columns.length) continue;
    if (filled === UNUSUAL) {
      for (const column of columns) column.rewind(row);
      readAnyLayout(record, row, index);
    }
    for (const column of columns) if (column.row !== row) fillMissing(column, row);
  }
}

/** Makes the function that reads features from records that `checkRecords` has passed. */
export function featureReader(
  specs: Readonly<Record<string, ColumnSpec>>,
  path: string,
  options: SizeOptions,
): (records: readonly Uint8Array[]) => object {
  const columns = columnsOf(specs, path, layoutOf);
  const index = new ColumnIndex(columns);
  return (records) =>
    inBatch(columns, records.length, options, () => {
      readRows(records, columns, index);
      return Object.fromEntries(columns.map((column) => [column.name, finish(column, records.length, options)]));
    });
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
  const read = featureReader(spec, "spec", parseOptions(unlessIndex(options), SIZE_OPTIONS));
  return (records) => {
    checkRecords(records, "Example");
    return read(records) as Columns<Spec>;
  };
}
