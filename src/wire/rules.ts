// Which values each scalar type has. Serializers, `create`, JSON and text format all take that from here.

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
import type { Enum, FieldType, ScalarRules, ScalarType } from "./types.ts";

const INT32 = { empty: 0, emptyList: EMPTY_INT32, fits: isInt32, normalize: withoutMinusZero };
const UINT32 = { empty: 0, emptyList: EMPTY_UINT32, fits: isUint32, normalize: withoutMinusZero };
const INT64 = { empty: 0n, emptyList: EMPTY_INT64, fits: isInt64, normalize: asBigInt };
const UINT64 = { empty: 0n, emptyList: EMPTY_UINT64, fits: isUint64, normalize: asBigInt };

/** Types that differ only in their bytes, such as `int32` and `sint32`, share their rules. */
const RULES: Record<ScalarType, Omit<ScalarRules, "name">> = {
  int32: INT32,
  sint32: INT32,
  sfixed32: INT32,
  uint32: UINT32,
  fixed32: UINT32,
  int64: INT64,
  sint64: INT64,
  sfixed64: INT64,
  uint64: UINT64,
  fixed64: UINT64,
  float: { empty: 0, emptyList: EMPTY_FLOAT32, fits: isFloat, normalize: rounded },
  double: { empty: 0, emptyList: EMPTY_FLOAT64, fits: isDouble, normalize: unchanged },
  enum: { empty: 0, emptyList: undefined, fits: isInt32, normalize: withoutMinusZero },
  bool: { empty: false, emptyList: undefined, fits: isBool, normalize: unchanged },
  string: { empty: "", emptyList: undefined, fits: isString, normalize: unchanged },
  bytes: { empty: EMPTY_BYTES, emptyList: undefined, fits: isBytes, normalize: copied },
};

const named: Partial<Record<ScalarType, ScalarRules>> = {};

export function isScalarName(name: unknown): name is ScalarType {
  return typeof name === "string" && Object.hasOwn(RULES, name);
}

/** The rules of a field table's type, given that it is no message. */
export function rulesOf(type: FieldType): ScalarRules {
  const name = typeof type === "string" ? type : "enum";
  named[name] ??= { name, ...RULES[name] };
  return named[name];
}

export const LISTED_NUMBER = "a number that the enum lists";

/** An enum's rules, narrowed to the numbers listed, as in proto2. Their name is what an error says was expected. */
export function closedRules(values: Enum): ScalarRules<number> {
  const listed = new Set<unknown>(Object.values(values));
  const fits = (value: unknown): value is number => listed.has(value);
  return { ...(rulesOf(values) as ScalarRules<number>), name: LISTED_NUMBER as ScalarType, fits };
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
