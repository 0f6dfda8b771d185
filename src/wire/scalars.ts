import { I32, I64, LEN, VARINT } from "./constants.ts";
import { classOf } from "./errors.ts";
import { EMPTY_BYTES } from "./lists.ts";
import type { Codec, Field, FieldType, NumberList, ScalarType } from "./types.ts";

export interface NumberListClass {
  new (length: number): NumberList;
  new (values: ArrayLike<never>): NumberList;
  new (buffer: ArrayBufferLike, byteOffset: number, length: number): NumberList;
  readonly BYTES_PER_ELEMENT: number;
}

export function isCodec(type: FieldType): type is Codec {
  return typeof (type as Codec).read === "function";
}

/** The scalar that carries a field that holds no message. */
export function scalarOf(type: FieldType): ScalarType {
  return typeof type === "string" ? type : "enum";
}

export function is64Bit(type: ScalarType): boolean {
  return type.endsWith("64");
}

function isUnsigned(type: ScalarType): boolean {
  return type[0] === "u" || type[0] === "f";
}

/** The typed array that holds a list of this scalar, if one does. */
export function listClassOf(type: ScalarType): NumberListClass | undefined {
  if (type === "float") return Float32Array;
  if (type === "double") return Float64Array;
  if (is64Bit(type)) return isUnsigned(type) ? BigUint64Array : BigInt64Array;
  return type.endsWith("32") ? (isUnsigned(type) ? Uint32Array : Int32Array) : undefined;
}

/** Whether a packed list of this scalar is the bytes of its typed array. */
export function isFixedWidth(type: ScalarType): boolean {
  return type[0] === "f" || type[1] === "f" || type === "double";
}

export function wireTypeOf(type: ScalarType): number {
  if (type === "string" || type === "bytes") return LEN;
  if (!isFixedWidth(type)) return VARINT;
  return type === "double" || is64Bit(type) ? I64 : I32;
}

export function defaultOf(type: ScalarType): unknown {
  if (type === "string") return "";
  if (type === "bytes") return EMPTY_BYTES;
  if (type === "bool") return false;
  return is64Bit(type) ? 0n : 0;
}

/** Whether the scalar can hold the value as it is. A `float` may round it, but not to infinity. */
export function fits(type: ScalarType, value: unknown): boolean {
  if (type === "string") return typeof value === "string" && value.isWellFormed();
  if (type === "bytes") return classOf(value) === "Uint8Array";
  if (type === "bool") return typeof value === "boolean";
  if (is64Bit(type)) {
    return typeof value === "bigint" && value === (isUnsigned(type) ? BigInt.asUintN : BigInt.asIntN)(64, value);
  }
  if (typeof value !== "number") return false;
  if (type === "float") return Number.isFinite(Math.fround(value)) === Number.isFinite(value);
  return type === "double" || value === (isUnsigned(type) ? value >>> 0 : value | 0);
}

/** A codec's name without its package, which starts every path in an error. */
export function shortName(codec: Codec): string {
  return codec.typeName.replace(/^([a-z]\w*\.)+/, "");
}

export function fieldByNumber(codec: Codec, number: number): Field | undefined {
  return codec.fields.find((field) => field.number === number);
}
