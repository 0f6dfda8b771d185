import { checkKeys } from "../../options/options.ts";
import { decodeUtf8 } from "../../wire/bytes.ts";
import { refuseValue } from "../../wire/errors.ts";
import type { Owned, OwnedTensor, TensorData } from "../dtypes.ts";
import {
  copyOf,
  type FeatureData,
  type FeatureDType,
  type FeatureInput,
  featureData,
  featureFrom,
  isFeatureDType,
} from "../feature-values.ts";
import { elementCount, isShape } from "../shape.ts";

/** What `exampleParser` is to make of one feature. */
export interface FeatureSpec {
  /** What the records store. */
  dtype: FeatureDType;
  /**
   * Each record's shape. With -1 first, records may hold any number of rows and are padded to the longest.
   * With no shape, they may hold any number of values.
   */
  shape?: readonly number[];
  /** For a record that lacks the feature, as many values as the shape holds. With -1 first, the value to pad with. */
  default?: FeatureInput;
}

/** A `FeatureSpec` that may ask for its `int64` values as `int32`, or for its strings as text. */
export type ColumnSpec = FeatureSpec &
  ({ as?: undefined } | { dtype: "int64"; as: "int32" } | { dtype: "string"; as: "text" });

/** Lists of several lengths, joined. Record `i` has the values from `rowSplits[i]` up to `rowSplits[i + 1]`. */
export interface RaggedColumn<D extends FeatureDType = FeatureDType> {
  values: TensorData[D];
  rowSplits: Int32Array;
}

/** The values of the column that a spec gives. */
export type ValuesOf<Spec extends FeatureSpec> = Spec extends { as: "text" }
  ? string[]
  : Owned<TensorData[Spec extends { as: "int32" } ? "int32" : Spec["dtype"]]>;

type DenseOf<Spec extends FeatureSpec> = Spec extends { as: "text" }
  ? { dtype: "string"; shape: number[]; data: string[] }
  : OwnedTensor<Spec extends { as: "int32" } ? "int32" : Spec["dtype"]>;

/** A tensor for a spec with a shape, and values with their `Splits` for one without. */
export type ColumnOf<Spec extends FeatureSpec, Splits> = Spec extends { shape: readonly number[] }
  ? DenseOf<Spec>
  : ("shape" extends keyof Spec ? DenseOf<Spec> : never) | { values: ValuesOf<Spec>; rowSplits: Splits };

/** A spec that has been checked. */
export interface Layout {
  /** The spec's place, for errors. */
  path: string;
  dtype: FeatureDType;
  as: "int32" | "text" | undefined;
  shape: readonly number[] | undefined;
  /** The values in each record, or -1 if that varies. */
  count: number;
  /** A record's values must be a multiple of this. */
  rowSize: number;
  default: FeatureData | undefined;
}

const CONVERSIONS = { float32: undefined, int64: "int32", string: "text" } as const;

export const SPEC_KEYS = ["dtype", "shape", "default", "as"];

export type ColumnData = FeatureData | Int32Array | string[];

type Refuse = (index: number, expected: string, found: unknown) => never;

function narrowed(values: BigInt64Array, refuse: Refuse): Int32Array {
  const words = new Int32Array(values.buffer, values.byteOffset, 2 * values.length);
  const narrow = new Int32Array(values.length);
  for (let i = 0; i < narrow.length; i++) {
    narrow[i] = words[2 * i];
    // The high word of a value that fits only repeats the sign.
    if (words[2 * i + 1] !== narrow[i] >> 31) refuse(i, "int32", values[i]);
  }
  return narrow;
}

/** The values in the form that a spec's `as` asks for. `refuse` gets the first that would not stay the same. */
export function converted(values: FeatureData, as: "int32" | "text" | undefined, refuse: Refuse): ColumnData {
  if (as === "int32") return narrowed(values as BigInt64Array, refuse);
  if (as === undefined) return values;
  return (values as Uint8Array[]).map((bytes, i) => decodeUtf8(bytes) ?? refuse(i, "UTF-8 text", bytes));
}

function checkDType(spec: ColumnSpec, path: string): void {
  const dtype: unknown = spec?.dtype;
  if (!isFeatureDType(dtype)) {
    const stored = Object.entries(CONVERSIONS).find(([, as]) => as && as === dtype)?.[0];
    const hint = stored ? ` (pass { dtype: "${stored}", as: "${dtype}" })` : "";
    refuseValue(path, `the dtype float32, int64 or string${hint}`, dtype);
  }
  if (spec.as !== undefined && spec.as !== CONVERSIONS[dtype]) {
    refuseValue(`${path}.as`, '"int32" beside the dtype int64, or "text" beside string', spec.as);
  }
}

/** Checks a spec, and copies what its caller could change later. */
export function layoutOf(spec: ColumnSpec, path: string): Layout {
  checkDType(spec, path);
  checkKeys(spec, path, SPEC_KEYS);
  const { dtype, as, shape } = spec;
  const isPadded = Array.isArray(shape) && shape[0] === -1;
  if (shape !== undefined && !isShape(isPadded ? shape.slice(1) : shape)) {
    refuseValue(path, "a shape with -1 first or nowhere", `${shape}`);
  }
  const count = shape && !isPadded ? elementCount(shape) : -1;
  const rowSize = isPadded ? elementCount(shape.slice(1)) : 1;
  if (rowSize === 0) refuseValue(path, "rows that hold values", `${shape}`);
  const layout = { path, dtype, as, shape: shape?.slice(), count, rowSize, default: undefined };
  if (spec.default === undefined) return layout;
  if (!shape) refuseValue(path, "a shape beside the default", shape);
  const values = featureData(featureFrom(spec.default, dtype, () => path));
  const wanted = isPadded ? 1 : count;
  if (values.length !== wanted) refuseValue(path, `a default of ${wanted} values`, values.length);
  converted(values, as, (_, expected, found) => refuseValue(path, `a default of ${expected}`, found));
  return { ...layout, default: copyOf(values) };
}
