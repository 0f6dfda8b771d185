import { checkKeys } from "../../options/options.ts";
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
import { converted } from "./convert.ts";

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
