// What the name of a scalar in a field table implies.
import { isBytes } from "../wire/kinds.ts";
import { EMPTY_BYTES } from "../wire/lists.ts";
import type { FieldType, NumberListClass, ScalarType } from "../wire/types.ts";
import { overflowsFloat } from "../wire/values/fixed.ts";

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

export function defaultOf(type: ScalarType): unknown {
  if (type === "string") return "";
  if (type === "bytes") return EMPTY_BYTES;
  if (type === "bool") return false;
  return is64Bit(type) ? 0n : 0;
}

/** Whether the scalar can hold the value as it is. */
export function fits(type: ScalarType, value: unknown): boolean {
  if (type === "string") return typeof value === "string" && value.isWellFormed();
  if (type === "bytes") return isBytes(value);
  if (type === "bool") return typeof value === "boolean";
  if (is64Bit(type)) {
    return typeof value === "bigint" && value === (isUnsigned(type) ? BigInt.asUintN : BigInt.asIntN)(64, value);
  }
  if (typeof value !== "number") return false;
  if (type === "float") return !overflowsFloat(value);
  return type === "double" || value === (isUnsigned(type) ? value >>> 0 : value | 0);
}
