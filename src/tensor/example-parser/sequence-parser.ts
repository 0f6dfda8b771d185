import { Feature } from "../../messages/example/feature.ts";
import { SIZE_OPTIONS, type SizeOptions } from "../../options/limits.ts";
import { checkKeys, parseOptions } from "../../options/options.ts";
import { DecodeError, refuseValue } from "../../wire/errors.ts";
import { Reader } from "../../wire/reader.ts";
import { checkRecords } from "../arguments.ts";
import type { Owned } from "../dtypes.ts";
import { isShape } from "../shape.ts";
import { contentOf, dataFor, eachField, findEntries, placed, wrongCount } from "./any-layout.ts";
import { type Column, type ColumnIndex, indexOf } from "./column.ts";
import { BatchParser, type Columns, columnsOf } from "./example-parser.ts";
import { finish } from "./finish.ts";
import { type ColumnOf, type ColumnSpec, type Layout, layoutOf, SPEC_KEYS } from "./spec.ts";
import { FEATURE_LISTS } from "./usual-fields.ts";
import { readUsualFeature } from "./usual-values.ts";

/** What to make of one feature list. `shape` is that of each step, and `default` is the value to pad with. */
export type FeatureListSpec = ColumnSpec & {
  /** With a shape, a record that lacks the list is an error, unless this gives it no steps. */
  allowMissing?: boolean;
};

/** What `sequenceExampleParser` makes of a batch. */
export interface SequenceColumns<
  Context extends Record<string, ColumnSpec>,
  Lists extends Record<string, FeatureListSpec>,
> {
  context: Columns<Context>;
  /** With a shape, a tensor of records by steps. Without, the splits of records into steps and of steps into values. */
  featureLists: { -readonly [Name in keyof Lists]: ColumnOf<Lists[Name], [Owned<Int32Array>, Owned<Int32Array>]> };
  /** The steps in each record, without padding. */
  lengths: { -readonly [Name in keyof Lists]: Owned<Int32Array> };
}

/** The steps of one list in the current batch. */
interface Steps {
  column: Column;
  /** Where the values of each step start, and where the last end. */
  splits: number[];
  /** Where the steps of each record start, and where the last end. */
  recordSplits: Int32Array;
}

/** A list is a column whose rows are the steps. */
function listLayout(spec: FeatureListSpec, path: string): Layout {
  checkKeys(spec, path, [...SPEC_KEYS, "allowMissing"]);
  const { allowMissing, shape, ...rest } = spec;
  if (allowMissing !== undefined && typeof allowMissing !== "boolean") {
    refuseValue(`${path}.allowMissing`, "true or false", allowMissing);
  }
  if (allowMissing === false && !shape) refuseValue(path, "a shape beside allowMissing: false", shape);
  if (shape !== undefined && !isShape(shape)) refuseValue(path, "the shape of one step, with no -1", `${shape}`);
  return layoutOf({ ...rest, shape: shape && [-1, ...shape] }, path);
}

function readStep(column: Column, view: DataView, step: Uint8Array): void {
  const { size, layout } = column;
  if (!readUsualFeature(column, view, step.byteOffset, step.byteOffset + step.length)) {
    column.truncate(size);
    column.append(dataFor(column, Feature.decode(step)) ?? []);
  }
  const count = column.size - size;
  if (layout.shape && count !== layout.rowSize) throw wrongCount(layout.rowSize, layout.shape.slice(1), count);
}

/** Reads one FeatureList, or one part of it. */
function readList({ column, splits, recordSplits }: Steps, list: Uint8Array, record: Uint8Array, row: number): void {
  const view = new DataView(list.buffer);
  const r = new Reader(list);
  let current = list;
  try {
    eachField(r, (number) => {
      if (number !== 1) return false;
      current = contentOf(r);
      readStep(column, view, current);
      splits.push(column.size);
      current = list;
      return true;
    });
  } catch (error) {
    const step = splits.length - 1 - recordSplits[row];
    throw placed(error, `${column.pathAt(row)}[${step}]`, current.byteOffset - record.byteOffset);
  }
}

function readLists(
  records: readonly Uint8Array[],
  lists: readonly Steps[],
  index: ColumnIndex,
  required: ReadonlySet<Column>,
): void {
  records.forEach((record, row) => {
    const found = findEntries(record, row, FEATURE_LISTS, index);
    for (const steps of lists) {
      const { column } = steps;
      if (!found.has(column) && required.has(column)) {
        const reason = "expected this feature list or allowMissing in its spec, found neither";
        throw new DecodeError("BAD_VALUE", reason, column.pathAt(row));
      }
      for (const part of found.get(column) ?? []) readList(steps, part, record, row);
      column.endRow(row);
      steps.recordSplits[row + 1] = steps.splits.length - 1;
    }
  });
}

function finishList({ column, splits, recordSplits }: Steps, options: SizeOptions): object {
  const finished = finish(column, recordSplits.length - 1, options);
  return "values" in finished
    ? { values: finished.values, rowSplits: [recordSplits, Int32Array.from(splits)] }
    : finished;
}

function lengthsOf({ recordSplits }: Steps): Int32Array {
  return recordSplits.subarray(1).map((end, row) => end - recordSplits[row]);
}

/**
 * Makes a function from serialized SequenceExamples to columns, like `tf.io.parse_sequence_example`. The context is
 * read as by `exampleParser`. It throws `DecodeError`, naming the record, the list and the step.
 */
export function sequenceExampleParser<
  const Context extends Record<string, ColumnSpec> = Record<never, never>,
  const Lists extends Record<string, FeatureListSpec> = Record<never, never>,
>(
  spec: { context?: Context; featureLists?: Lists },
  options?: SizeOptions,
): (records: readonly Uint8Array[]) => SequenceColumns<Context, Lists> {
  checkKeys(spec, "spec", ["context", "featureLists"]);
  const limits = parseOptions(options, SIZE_OPTIONS);
  const contextParser = new BatchParser(spec.context ?? {}, "spec.context", limits);
  const listSpecs: Record<string, FeatureListSpec> = spec.featureLists ?? {};
  const columns = columnsOf(listSpecs, "spec.featureLists", listLayout);
  const required = new Set(columns.filter(({ name, layout }) => layout.shape && !listSpecs[name].allowMissing));
  const index = indexOf(columns);

  return (records) => {
    checkRecords(records, "SequenceExample");
    const context = contextParser.parse(records);
    const lists = columns.map((column) => ({ column, splits: [0], recordSplits: new Int32Array(records.length + 1) }));
    const byName = (make: (steps: Steps) => object): object =>
      Object.fromEntries(lists.map((steps) => [steps.column.name, make(steps)]));
    try {
      for (const column of columns) column.begin(records.length, limits);
      readLists(records, lists, index, required);
      const featureLists = byName((steps) => finishList(steps, limits));
      return { context, featureLists, lengths: byName(lengthsOf) } as SequenceColumns<Context, Lists>;
    } finally {
      for (const column of columns) column.release();
    }
  };
}
