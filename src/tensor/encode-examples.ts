import { bytesOf } from "../wire/bytes.ts";
import { EMPTY_BYTES, EMPTY_INT32 } from "../wire/empty.ts";
import { refuseValue, show } from "../wire/errors.ts";
import { classOf, isList, isPlainObject } from "../wire/kinds.ts";
import type { OwnedBytes } from "../wire/types.ts";
import { checkTensor } from "./content.ts";
import type { TensorInput } from "./dtypes.ts";
import { ExampleWriter, FeatureKey } from "./example-writer.ts";
import {
  BYTES_LIST,
  type FeatureData,
  type FeatureDType,
  type FeatureInput,
  FLOAT_LIST,
  featureData,
  featureFrom,
  KIND_DTYPES,
} from "./feature-values.ts";
import { elementCount, isShape } from "./shape.ts";

/** One feature of many records: a tensor whose first axis is the records, or lists of several lengths. */
export type ColumnInput =
  | TensorInput
  | { dtype: "string"; shape: readonly number[]; data: readonly string[] }
  | {
      values: Exclude<FeatureInput, number | bigint | boolean | string>;
      rowSplits: ArrayLike<number> | ArrayLike<bigint>;
    };

/** A column that has been checked. */
interface Column {
  key: FeatureKey;
  rows: number;
  /** The values in each record, unless there are `splits`. */
  count: number;
  splits: ArrayLike<number> | undefined;
  strings: Uint8Array[];
  /** Numbers are read as their bits, so that no `bigint` is made and no NaN changes. */
  words: Int32Array;
  bytes: Uint8Array;
  /** Whether each integer has two words. */
  isWide: boolean;
  /** The values take at least this many bytes in the records. */
  leastSize: number;
}

type Values = Pick<Column, "key" | "strings" | "words" | "bytes" | "isWide" | "leastSize">;

function valuesOf(name: string, given: ArrayLike<unknown>, chosen: FeatureDType | undefined, path: string): Values {
  if (!name.isWellFormed()) refuseValue(path, "a name that UTF-8 can hold", name);
  let dtype: FeatureDType | undefined = "int64";
  let data = given as FeatureData | Int32Array;
  if (classOf(given) !== "Int32Array") {
    const feature = featureFrom(given as FeatureInput, chosen, () => path);
    dtype = feature.kind && KIND_DTYPES[feature.kind.case];
    data = featureData(feature);
  }
  const key = new FeatureKey(name, dtype);
  if (Array.isArray(data)) {
    const leastSize = data.reduce((sum, { length }) => sum + length, 0);
    return { key, strings: data, words: EMPTY_INT32, bytes: EMPTY_BYTES, isWide: false, leastSize };
  }
  const words = new Int32Array(data.buffer, data.byteOffset, data.byteLength / 4);
  const leastSize = dtype === "float32" ? data.byteLength : data.length;
  return { key, strings: [], words, bytes: bytesOf(data), isWide: words.length > data.length, leastSize };
}

function raggedColumn(name: string, { values, rowSplits }: Record<string, unknown>, path: string): Column {
  if (!isList(values)) refuseValue(`${path}.values`, "an array", values);
  if (!isList(rowSplits)) refuseValue(`${path}.rowSplits`, "an array", rowSplits);
  const splits = Array.from(rowSplits, (split) => (typeof split === "bigint" ? Number(split) : (split as number)));
  const rows = splits.length - 1;
  if (splits[0] !== 0) refuseValue(`${path}.rowSplits[0]`, "0", splits[0]);
  const bad = splits.findIndex((split, at) => !Number.isInteger(split) || split < splits[at - 1]);
  if (bad > 0) refuseValue(`${path}.rowSplits[${bad}]`, `a whole number from ${splits[bad - 1]} on`, rowSplits[bad]);
  if (splits[rows] !== values.length) {
    refuseValue(`${path}.rowSplits[${rows}]`, `the number of values, ${values.length}`, splits[rows]);
  }
  // A lone Uint8Array would otherwise be one string.
  const chosen = classOf(values) === "Uint8Array" ? "int64" : undefined;
  return { ...valuesOf(name, values, chosen, `${path}.values`), rows, count: 0, splits };
}

function storedAs(dtype: unknown, path: string): FeatureDType {
  if (dtype === "string") return dtype;
  if (dtype === "float32" || dtype === "float64") return "float32";
  if (typeof dtype === "string" && /^(u?int\d+|bool)$/.test(dtype)) return "int64";
  return refuseValue(`${path}.dtype`, "float32, float64, string, bool or a dtype of integers", dtype);
}

function denseColumn(name: string, tensor: Record<string, unknown>, path: string): Column {
  const { shape, data } = tensor;
  const dtype = storedAs(tensor.dtype, path);
  if (!isShape(shape) || shape.length === 0) {
    refuseValue(
      `${path}.shape`,
      "a shape that starts with the number of records",
      isList(shape) ? `[${shape}]` : shape,
    );
  }
  if (dtype !== "string") checkTensor(tensor as TensorInput, path);
  else if (!Array.isArray(data)) refuseValue(`${path}.data`, "an array of strings", data);
  const values = data as ArrayLike<unknown>;
  const wanted = elementCount(shape);
  if (values.length !== wanted) refuseValue(`${path}.data`, `${wanted} values for the shape [${shape}]`, values.length);
  const count = elementCount(shape.slice(1));
  return { ...valuesOf(name, values, dtype, `${path}.data`), rows: shape[0], count, splits: undefined };
}

function checkedColumns(given: Readonly<Record<string, ColumnInput>>): Column[] {
  if (!isPlainObject(given)) refuseValue("columns", "an object of columns", given);
  const columns: Column[] = [];
  const names = Object.keys(given);
  for (const name of names) {
    const [input, path]: [unknown, string] = [given[name], `columns[${show(name)}]`];
    if (!isPlainObject(input)) refuseValue(path, "a tensor, such as tensorFrom gives, or { values, rowSplits }", input);
    const column = ("rowSplits" in input ? raggedColumn : denseColumn)(name, input, path);
    const { rows } = columns[0] ?? column;
    if (column.rows !== rows) refuseValue(path, `${rows} records as in ${show(names[0])}`, column.rows);
    columns.push(column);
  }
  return columns.length > 0 ? columns : refuseValue("columns", "at least one column", names.length);
}

function writeList(writer: ExampleWriter, column: Column, start: number, end: number): void {
  const { key, words, strings } = column;
  writer.openEntry(key);
  writer.openList(key);
  if (key.list === FLOAT_LIST) writer.addBytes(column.bytes, 4 * start, 4 * end);
  else if (key.list === BYTES_LIST)
    for (let at = start; at < end; at++) writer.addString(strings[at], 0, strings[at].length);
  else if (column.isWide) for (let at = start; at < end; at++) writer.addInt64(words[2 * at], words[2 * at + 1]);
  else for (let at = start; at < end; at++) writer.addInt64(words[at], words[at] >> 31);
  writer.closeList(key);
  writer.closeEntry();
}

function writeRow(writer: ExampleWriter, columns: readonly Column[], row: number): void {
  writer.openFeatures();
  for (const column of columns) {
    const { key, words, splits, count } = column;
    const at = splits ? splits[row] : row * count;
    const end = splits ? splits[row + 1] : at + count;
    if (end - at !== 1) writeList(writer, column, at, end);
    else if (key.list === FLOAT_LIST) writer.float(key, words[at]);
    else if (key.list === BYTES_LIST) writer.string(key, column.strings[at], 0, column.strings[at].length);
    else if (column.isWide) writer.int64(key, words[2 * at], words[2 * at + 1]);
    else writer.int64(key, words[at], words[at] >> 31);
  }
  writer.close();
}

/**
 * Makes a serialized Example of each row of some columns. It is the inverse of `exampleParser`, and builds no messages.
 * The records are views of one new buffer. It throws `EncodeError`, naming the column.
 */
export function encodeExamples(columns: Readonly<Record<string, ColumnInput>>): OwnedBytes[] {
  const checked = checkedColumns(columns);
  const [{ rows }] = checked;
  const writer = new ExampleWriter();
  const { output } = writer;
  output.reserve(checked.reduce((sum, { key, leastSize }) => sum + rows * key.headerSize + leastSize, 0));
  const starts = [0];
  for (let row = 0; row < rows; row++) {
    writeRow(writer, checked, row);
    starts.push(output.length);
  }
  return starts.slice(1).map((end, row) => new Uint8Array(output.buffer, starts[row], end - starts[row]));
}
