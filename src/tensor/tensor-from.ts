import { encodeUtf8 } from "../wire/bytes.ts";
import { EncodeError, refuseValue } from "../wire/errors.ts";
import { classOf, isBytes } from "../wire/kinds.ts";
import { DOUBLE, FLOAT, STRING } from "../wire/scalars.ts";
import { NARROW_RANGES } from "./content.ts";
import { type DType, type DTypeInfo, findDType, type OwnedTensor } from "./dtypes.ts";
import { spoilsInFloat32 } from "./feature-values.ts";
import { isNarrowFloat, narrowFloatBits } from "./narrow-floats.ts";
import { elementCount, MAX_RANK } from "./shape.ts";

/** One value, or arrays of them nested to any depth. */
export type Nested<Value> = Value | readonly Nested<Value>[];

type Item = number | bigint | boolean | string | (ArrayBufferView & ArrayLike<number | bigint>);
type Row = ArrayLike<unknown>;

/** Gives a value as `data` holds it, or undefined if the dtype cannot hold it. */
type Convert = (value: unknown) => unknown;

const DTYPES_BY_TYPE: Record<string, DType> = { number: "float32", bigint: "int64", boolean: "bool" };

/** A `Uint8Array` is one string of bytes, unless a dtype of numbers was chosen. */
function isRow(value: unknown, chosen: DType | undefined): value is Row {
  if (Array.isArray(value)) return true;
  return ArrayBuffer.isView(value) && "length" in value && !(isBytes(value) && (chosen ?? "string") === "string");
}

/** The shape along the first items, and the dtype that the very first implies. */
function outline(nested: unknown, chosen: DType | undefined): { shape: number[]; implied: DType } {
  const shape: number[] = [];
  let value = nested;
  for (; isRow(value, chosen); value = value[0]) {
    if (shape.push(value.length) > MAX_RANK) {
      throw new EncodeError("TOO_DEEP", `expected at most ${MAX_RANK} dimensions, found more`, "values");
    }
    const name = classOf(value)?.replace(/^Big|Clamped|Array$/g, "");
    if (name) return { shape, implied: name.toLowerCase() as DType };
    if (value.length === 0) return { shape, implied: "float32" };
  }
  return { shape, implied: DTYPES_BY_TYPE[typeof value] ?? "string" };
}

function integerConverter({ dtype, Data }: DTypeInfo): Convert {
  const bits = 8 * (Data?.BYTES_PER_ELEMENT ?? 0);
  const limit = 2 ** (dtype.includes("uint") ? bits : bits - 1);
  const [least, greatest] = NARROW_RANGES[dtype] ?? [dtype.includes("uint") ? 0 : -limit, BigInt(limit) - 1n];
  return (value) => {
    if (typeof value !== "bigint" && typeof value !== "boolean" && !Number.isSafeInteger(value)) return undefined;
    const whole = bits === 64 ? BigInt(value as number) : Number(value);
    return whole >= least && whole <= greatest ? whole : undefined;
  };
}

function converter(info: DTypeInfo): Convert {
  const { dtype, Data } = info;
  if (dtype === "string") {
    return (value) =>
      STRING.fits(value) ? encodeUtf8(value as string) : isBytes(value) ? new Uint8Array(value) : undefined;
  }
  if (isNarrowFloat(dtype)) return (value) => (typeof value === "number" ? narrowFloatBits(dtype, value) : undefined);
  if (!/float|complex/.test(dtype)) return integerConverter(info);
  return (value) => ((Data === Float32Array ? FLOAT : DOUBLE).fits(value) ? value : undefined);
}

/** Calls `visit` with each innermost array, after checking that all arrays of a level are equally long. */
function eachRow(
  value: unknown,
  shape: readonly number[],
  chosen: DType | undefined,
  visit: (row: Row, place: readonly number[]) => void,
  place: number[] = [],
): void {
  const size = shape[place.length];
  if (!isRow(value, chosen)) refuseValue(pathOf(place), `an array of ${size}`, value);
  if (value.length !== size) refuseValue(pathOf(place), `${size} items, as in the first array`, value.length);
  if (place.length === shape.length - 1) visit(value, place);
  else for (let at = 0; at < size; at++) eachRow(value[at], shape, chosen, visit, [...place, at]);
}

function pathOf(place: readonly number[]): string {
  return `values${place.map((at) => `[${at}]`).join("")}`;
}

/**
 * Makes a tensor of one value or of nested arrays, which it copies. Without a dtype, a `number` is float32, a `bigint`
 * int64, a boolean bool, and a typed array its own type. Text and a `Uint8Array` are strings. A complex number is a
 * pair. Throws `EncodeError` for arrays of uneven length, and for a value that the dtype cannot hold.
 */
export function tensorFrom<D extends DType>(values: Nested<Item>, dtype: D): OwnedTensor<D>;
export function tensorFrom(values: Nested<number | Float32Array>): OwnedTensor<"float32">;
export function tensorFrom(values: Nested<bigint | BigInt64Array>): OwnedTensor<"int64">;
export function tensorFrom(values: Nested<boolean>): OwnedTensor<"bool">;
export function tensorFrom(values: Nested<string | Uint8Array>): OwnedTensor<"string">;
export function tensorFrom(values: Nested<Item>, dtype?: DType): OwnedTensor;
export function tensorFrom(values: Nested<Item>, chosen?: DType): OwnedTensor {
  const { shape, implied } = outline(values, chosen);
  const dtype = chosen ?? implied;
  const info = typeof dtype === "string" ? findDType(dtype) : undefined;
  if (!info || !(info.Data || dtype === "string"))
    refuseValue("dtype", 'a dtype of numbers or strings, such as "float32"', dtype);
  const isPairs = info.lanes === 2 && shape.at(-1) !== 0;
  if (isPairs && shape.at(-1) !== 2)
    refuseValue("values", `[real, imaginary] pairs for ${dtype}`, shape.at(-1) ?? values);
  const forEachRow = (visit: (row: Row, place: readonly number[]) => void): void =>
    shape.length > 0 ? eachRow(values, shape, chosen, visit) : visit([values], []);

  // Uneven arrays are refused before the shape that their first items claim is allocated.
  forEachRow(() => {});
  const data = new (info.Data ?? Array)(elementCount(shape)) as unknown[];
  const convert = converter(info);
  let next = 0;
  forEachRow((row, place) => {
    const guardsIds = !chosen && dtype === "float32" && Array.isArray(row);
    for (let at = 0; at < row.length; at++) {
      const isSpoilt = guardsIds && spoilsInFloat32(row[at]);
      const value = isSpoilt ? undefined : convert(row[at]);
      if (value === undefined) {
        const expected = isSpoilt ? "a number that float32 holds exactly (pass a bigint, or choose a dtype)" : dtype;
        refuseValue(pathOf(shape.length > 0 ? [...place, at] : []), expected, row[at]);
      }
      data[next++] = value;
    }
  });
  return { dtype, shape: isPairs ? shape.slice(0, -1) : shape, data } as OwnedTensor;
}
