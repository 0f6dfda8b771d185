import type { SizeOptions } from "../../options/limits.ts";
import { DecodeError, mismatch, refuseValue } from "../../wire/errors.ts";
import { isBytes, isPlainObject } from "../../wire/kinds.ts";
import type { Tensor } from "../dtypes.ts";
import { featurePath, readAnyLayout } from "./any-layout.ts";
import { Column, type FeatureSpec, type RaggedColumn } from "./column.ts";
import { ColumnIndex } from "./column-index.ts";
import { UNUSUAL } from "./usual-fields.ts";
import { UsualLayoutReader } from "./usual-layout.ts";

/** The columns that a spec gives: a tensor for a feature with a shape, and a ragged column for one without. */
export type Columns<Spec extends Record<string, FeatureSpec>> = {
  -readonly [Name in keyof Spec]: Spec[Name] extends { shape: readonly number[] }
    ? Tensor<Spec[Name]["dtype"]>
    : "shape" extends keyof Spec[Name]
      ? Tensor<Spec[Name]["dtype"]> | RaggedColumn<Spec[Name]["dtype"]>
      : RaggedColumn<Spec[Name]["dtype"]>;
};

function fillMissing(column: Column, row: number): void {
  if (column.count >= 0) {
    if (!column.fallback) {
      const reason = "expected this feature or a default for it, found neither";
      throw new DecodeError("BAD_VALUE", reason, featurePath(row, column));
    }
    column.append(column.fallback);
  }
  column.endRow(row);
}

function readRows(records: readonly Uint8Array[], columns: readonly Column[], index: ColumnIndex): void {
  const usual = columns.length > 0 ? new UsualLayoutReader(index, columns[0]) : undefined;
  for (let row = 0; row < records.length; row++) {
    const record = records[row];
    if (!isBytes(record)) throw new DecodeError("BAD_INPUT", mismatch("a Uint8Array", record), featurePath(row));
    const filled = usual?.read(record, row) ?? UNUSUAL;
    if (filled === columns.length) continue;
    if (filled === UNUSUAL) {
      for (const column of columns) column.rewind(row);
      readAnyLayout(record, row, index);
    }
    for (const column of columns) if (column.row !== row) fillMissing(column, row);
  }
}

/**
 * Makes a function from serialized Examples to columns, like `tf.io.parse_example`. It builds no messages and does
 * not look inside features that the spec leaves out. Strings view the records. It throws `DecodeError`, naming the
 * record and the feature.
 */
export function exampleParser<const Spec extends Record<string, FeatureSpec>>(
  spec: Spec,
  options?: SizeOptions,
): (records: readonly Uint8Array[]) => Columns<Spec> {
  if (!isPlainObject(spec)) refuseValue("spec", "an object of features", spec);
  const columns = Object.entries(spec).map(([name, feature]) => new Column(name, feature));
  const index = new ColumnIndex(columns);

  return (records) => {
    if (!Array.isArray(records)) {
      throw new DecodeError("BAD_INPUT", mismatch("an array of serialized Examples", records));
    }
    try {
      for (const column of columns) column.begin(records.length, options);
      readRows(records, columns, index);
      const finished = columns.map((column) => [column.name, column.finish(records.length, options)]);
      return Object.fromEntries(finished) as Columns<Spec>;
    } finally {
      for (const column of columns) column.release();
    }
  };
}
