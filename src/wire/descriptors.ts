// The rules of each scalar type. The code for its bytes is in `values/`, so that a bundle has only what it uses.
import { I32, I64, LEN, VARINT } from "./constants.ts";
import {
  EMPTY_BYTES,
  EMPTY_FLOAT32,
  EMPTY_FLOAT64,
  EMPTY_INT32,
  EMPTY_INT64,
  EMPTY_UINT32,
  EMPTY_UINT64,
} from "./empty.ts";
import { isBytes } from "./kinds.ts";
import type { DescribedScalar, FieldType, Scalar, ScalarDescriptor, ScalarType } from "./types.ts";

// biome-ignore format: one row for each type
const DESCRIPTORS: Record<ScalarType, ScalarDescriptor> = {
  bool: { name: "bool", wireType: VARINT, empty: false, emptyList: undefined, fits: isBool, normalize: unchanged },
  enum: { name: "enum", wireType: VARINT, empty: 0, emptyList: undefined, fits: isInt32, normalize: withoutMinusZero },
  int32: { name: "int32", wireType: VARINT, empty: 0, emptyList: EMPTY_INT32, fits: isInt32, normalize: withoutMinusZero },
  sint32: { name: "sint32", wireType: VARINT, empty: 0, emptyList: EMPTY_INT32, fits: isInt32, normalize: withoutMinusZero },
  sfixed32: { name: "sfixed32", wireType: I32, empty: 0, emptyList: EMPTY_INT32, fits: isInt32, normalize: withoutMinusZero },
  uint32: { name: "uint32", wireType: VARINT, empty: 0, emptyList: EMPTY_UINT32, fits: isUint32, normalize: withoutMinusZero },
  fixed32: { name: "fixed32", wireType: I32, empty: 0, emptyList: EMPTY_UINT32, fits: isUint32, normalize: withoutMinusZero },
  int64: { name: "int64", wireType: VARINT, empty: 0n, emptyList: EMPTY_INT64, fits: isInt64, normalize: asBigInt },
  sint64: { name: "sint64", wireType: VARINT, empty: 0n, emptyList: EMPTY_INT64, fits: isInt64, normalize: asBigInt },
  sfixed64: { name: "sfixed64", wireType: I64, empty: 0n, emptyList: EMPTY_INT64, fits: isInt64, normalize: asBigInt },
  uint64: { name: "uint64", wireType: VARINT, empty: 0n, emptyList: EMPTY_UINT64, fits: isUint64, normalize: asBigInt },
  fixed64: { name: "fixed64", wireType: I64, empty: 0n, emptyList: EMPTY_UINT64, fits: isUint64, normalize: asBigInt },
  float: { name: "float", wireType: I32, empty: 0, emptyList: EMPTY_FLOAT32, fits: isFloat, normalize: rounded },
  double: { name: "double", wireType: I64, empty: 0, emptyList: EMPTY_FLOAT64, fits: isDouble, normalize: unchanged },
  string: { name: "string", wireType: LEN, empty: "", emptyList: undefined, fits: isString, normalize: unchanged },
  bytes: { name: "bytes", wireType: LEN, empty: EMPTY_BYTES, emptyList: undefined, fits: isBytes, normalize: copied },
};

/** The descriptor of a field table's type, given that it is no message. */
export function scalarOf(type: FieldType): ScalarDescriptor {
  return DESCRIPTORS[typeof type === "string" ? type : "enum"];
}

/** Joins a type's descriptor and the code for its bytes. */
export function scalar<T>(name: ScalarType, code: Pick<Scalar<T>, "read" | "write">): DescribedScalar<T> {
  return { ...(DESCRIPTORS[name] as ScalarDescriptor<T>), ...code };
}

export function isInt32(value: unknown): value is number {
  return typeof value === "number" && value === (value | 0);
}

export function isUint32(value: unknown): value is number {
  return typeof value === "number" && value === value >>> 0;
}

export function isInt64(value: unknown): value is bigint {
  return typeof value === "bigint" && value === BigInt.asIntN(64, value);
}

export function isUint64(value: unknown): value is bigint {
  return typeof value === "bigint" && value === BigInt.asUintN(64, value);
}

/** A `float` may round a number, but not to infinity. */
export function isFloat(value: unknown): value is number {
  return typeof value === "number" && Number.isFinite(value) === Number.isFinite(Math.fround(value));
}

export function isDouble(value: unknown): value is number {
  return typeof value === "number";
}

export function isBool(value: unknown): value is boolean {
  return typeof value === "boolean";
}

/** Half a surrogate pair has no UTF-8. */
export function isString(value: unknown): value is string {
  return typeof value === "string" && value.isWellFormed();
}

function unchanged(value: unknown): unknown {
  return value;
}

function withoutMinusZero(value: unknown): unknown {
  return value === 0 ? 0 : value;
}

/** A number past 2^53 may have been rounded already, so it stays a number and is refused. */
function asBigInt(value: unknown): unknown {
  return Number.isSafeInteger(value) ? BigInt(value as number) : value;
}

function rounded(value: unknown): unknown {
  return isFloat(value) ? Math.fround(value) : value;
}

/** Not `slice`, which gives a view of a Buffer. */
function copied(value: unknown): unknown {
  return value !== EMPTY_BYTES && isBytes(value) ? new Uint8Array(value) : value;
}
