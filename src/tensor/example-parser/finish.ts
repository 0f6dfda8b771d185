// Turns a full column into what the caller gets.

import type { SizeOptions } from "../../options/limits.ts";
import { EMPTY_BYTES } from "../../wire/empty.ts";
import { DecodeError, mismatch } from "../../wire/errors.ts";
import type { FeatureData } from "../feature-values.ts";
import type { Column } from "./column.ts";
import { type ColumnData, converted } from "./spec.ts";

type Finished = { dtype: string; shape: number[]; data: ColumnData } | { values: ColumnData; rowSplits: Int32Array };

function convertedFor(column: Column, values: FeatureData): ColumnData {
  const { count, rowSplits, layout } = column;
  return converted(values, layout.as, (index, expected, found) => {
    const path = column.pathAt(count < 0 ? rowSplits.findIndex((end) => end > index) - 1 : Math.floor(index / count));
    if (layout.as === "text") throw new DecodeError("BAD_UTF8", `expected ${expected}, found other bytes`, path);
    throw new DecodeError("BAD_VALUE", mismatch(expected, found), path);
  });
}

function padded(column: Column, values: ColumnData, longest: number): ColumnData {
  const { rowSplits, fallback } = column;
  const rows = rowSplits.length - 1;
  const data = new (values.constructor as ArrayConstructor)(rows * longest);
  if (fallback) data.fill(convertedFor(column, fallback)[0]);
  else if (Array.isArray(values)) data.fill(column.layout.as === "text" ? "" : EMPTY_BYTES);
  for (let row = 0; row < rows; row++) {
    for (let at = rowSplits[row]; at < rowSplits[row + 1]; at++) data[row * longest + at - rowSplits[row]] = values[at];
  }
  return data;
}

/** A tensor for a column with a shape, and the values with their splits for one without. */
export function finish(column: Column, rows: number, options: SizeOptions | undefined): Finished {
  // The last batch of a file may have fewer records than there was room for.
  if (column.rowSplits.length > rows + 1) column.rowSplits = column.rowSplits.slice(0, rows + 1);
  const { rowSplits, layout } = column;
  const { shape, rowSize } = layout;
  const values = convertedFor(column, column.values());
  if (!shape) return { values, rowSplits };
  const dtype = layout.as === "int32" ? "int32" : layout.dtype;
  if (column.count >= 0) return { dtype, shape: [rows, ...shape], data: values };
  let longest = 0;
  for (let row = 0; row < rows; row++) longest = Math.max(longest, rowSplits[row + 1] - rowSplits[row]);
  const needsPadding = rows * longest > values.length;
  if (needsPadding) column.checkSize(rows * longest, options);
  const data = needsPadding ? padded(column, values, longest) : values;
  return { dtype, shape: [rows, longest / rowSize, ...shape.slice(1)], data };
}
