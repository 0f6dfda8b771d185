// What several scalar types have in common: the values that they hold, and how `create` brings a value into form.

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

export function unchanged(value: unknown): unknown {
  return value;
}

export function withoutMinusZero(value: unknown): unknown {
  return value === 0 ? 0 : value;
}

/** A number past 2^53 may have been rounded already, so it stays a number and is refused. */
export function asBigInt(value: unknown): unknown {
  return Number.isSafeInteger(value) ? BigInt(value as number) : value;
}
