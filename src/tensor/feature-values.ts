import type { Feature } from "../messages/example/feature.ts";
import { encodeUtf8 } from "../wire/bytes.ts";
import { refuseValue } from "../wire/errors.ts";
import { classOf, isBytes } from "../wire/kinds.ts";
import { FLOAT, INT64, STRING } from "../wire/scalars.ts";
import type { TensorData } from "./dtypes.ts";

/** The three dtypes that an Example can hold. */
export type FeatureDType = "float32" | "int64" | "string";
/** A feature's values, as `exampleValues` gives them. */
export type FeatureData = TensorData[FeatureDType];

type FeatureItem = number | bigint | boolean | string | Uint8Array;
/** One value or several. A `Uint8Array` is one string of bytes; any other typed array is a list of numbers. */
export type FeatureInput = FeatureItem | readonly FeatureItem[] | (ArrayBufferView & ArrayLike<number | bigint>);

export const KIND_DTYPES = { bytesList: "string", floatList: "float32", int64List: "int64" } as const;

/** The field numbers in `Feature`. */
export const BYTES_LIST = 1;
export const FLOAT_LIST = 2;
export const INT64_LIST = 3;

export const LIST_NUMBERS = { string: BYTES_LIST, float32: FLOAT_LIST, int64: INT64_LIST } as const;
export const LIST_DTYPES = [undefined, "string", "float32", "int64"] as const;

export function isFeatureDType(dtype: unknown): dtype is FeatureDType {
  return dtype === "float32" || dtype === "int64" || dtype === "string";
}

/** Such a number is likelier an id or a time than a measurement, and rounding would spoil it unseen. */
export function spoilsInFloat32(value: unknown): boolean {
  return Number.isSafeInteger(value) && Math.fround(value as number) !== value;
}

/** Goes by type and never by value, so that 1 and 1.5 in one column get the same dtype. */
function inferDType(items: ArrayLike<unknown>): FeatureDType | undefined {
  if (ArrayBuffer.isView(items)) return classOf(items)?.startsWith("Float") ? "float32" : "int64";
  if (items.length === 0) return undefined;
  if (typeof items[0] === "number") return "float32";
  return typeof items[0] === "bigint" || typeof items[0] === "boolean" ? "int64" : "string";
}

/** Makes a Feature of the given dtype, or of the one that the values' type implies. `path` names it in errors. */
export function featureFrom(input: FeatureInput, chosen: FeatureDType | undefined, path: () => string): Feature {
  function bytes(item: unknown): Uint8Array {
    if (STRING.fits(item)) return encodeUtf8(item as string);
    if (isBytes(item)) return item;
    return refuseValue(path(), chosen ? "a string or a Uint8Array" : "a flat list of all strings or all numbers", item);
  }

  function int64(item: unknown): bigint {
    const value = typeof item === "boolean" || Number.isSafeInteger(item) ? BigInt(item as number) : item;
    return INT64.fits(value) ? (value as bigint) : refuseValue(path(), "int64", item);
  }

  function float(item: unknown): number {
    if (!FLOAT.fits(item)) refuseValue(path(), "float32", item);
    if (!chosen && Array.isArray(items) && spoilsInFloat32(item)) {
      refuseValue(
        path(),
        "a number that float32 holds exactly (pass a bigint, or choose with the option dtypes)",
        item,
      );
    }
    return item as number;
  }

  if (chosen !== undefined && !isFeatureDType(chosen))
    refuseValue(path(), "the dtype float32, int64 or string", chosen);
  const isOneString = isBytes(input) && (chosen ?? "string") === "string";
  const isList = Array.isArray(input) || (ArrayBuffer.isView(input) && "length" in input && !isOneString);
  const items = (isList ? input : [input]) as ArrayLike<unknown>;
  switch (chosen ?? inferDType(items)) {
    case "string":
      return { kind: { case: "bytesList", value: { value: Array.from(items, bytes) } } };
    case "int64": {
      const value = classOf(items) === "BigInt64Array" ? (items as BigInt64Array) : BigInt64Array.from(items, int64);
      return { kind: { case: "int64List", value: { value } } };
    }
    case "float32": {
      const value = classOf(items) === "Float32Array" ? (items as Float32Array) : Float32Array.from(items, float);
      return { kind: { case: "floatList", value: { value } } };
    }
    default:
      return { kind: undefined };
  }
}

export function featureData({ kind }: Feature): FeatureData {
  return kind?.value.value ?? [];
}

/** Values that share no memory with the given ones. */
export function copyOf(data: FeatureData): FeatureData {
  return Array.isArray(data) ? data.map((item) => new Uint8Array(item)) : data.slice();
}
