import { VARINT } from "../constants.ts";
import type { Reader } from "../reader.ts";
import { cellInt64, cellUint64, cellWords } from "../scratch.ts";
import type { Scalar } from "../types.ts";
import type { Writer } from "../writer.ts";

function readInt32(r: Reader): number {
  const { pos } = r;
  return pos < r.end && r.input[pos] < 128 ? r.input[r.pos++] : r.varint();
}

function writeVarint(w: Writer, number: number, low: number, high: number, always: boolean | undefined): void {
  if ((low | high) === 0 && !always) return;
  w.tag(number, VARINT);
  w.varint(low, high);
}

/** Puts a 64-bit integer in the scratch cell. Returns whether it fits. */
export function store64(w: Writer, cell: BigInt64Array | BigUint64Array, given: unknown): boolean {
  const value = w.isCreating && Number.isSafeInteger(given) ? BigInt(given as number) : given;
  if (typeof value !== "bigint") return false;
  cell[0] = value;
  return cell[0] === value;
}

export const INT32: Scalar<number> = {
  wireType: VARINT,
  empty: 0,
  read: readInt32,
  write(w, number, value, always) {
    if (typeof value !== "number" || value !== (value | 0)) w.refuse(number, "int32", value, always);
    else writeVarint(w, number, value, value >> 31, always);
  },
};

/** Enums are open: a number that the enum does not list is kept. */
export const ENUM: Scalar<number> = INT32;

export const UINT32: Scalar<number> = {
  wireType: VARINT,
  empty: 0,
  read: (r) => readInt32(r) >>> 0,
  write(w, number, value, always) {
    if (typeof value !== "number" || value !== value >>> 0) w.refuse(number, "uint32", value, always);
    else writeVarint(w, number, value | 0, 0, always);
  },
};

export const SINT32: Scalar<number> = {
  wireType: VARINT,
  empty: 0,
  read(r) {
    const zigzag = readInt32(r);
    return (zigzag >>> 1) ^ -(zigzag & 1);
  },
  write(w, number, value, always) {
    if (typeof value !== "number" || value !== (value | 0)) w.refuse(number, "sint32", value, always);
    else writeVarint(w, number, (value << 1) ^ (value >> 31), 0, always);
  },
};

export const BOOL: Scalar<boolean> = {
  wireType: VARINT,
  empty: false,
  read: (r) => (r.varint() | cellWords[1]) !== 0,
  write(w, number, value, always) {
    if (typeof value !== "boolean") w.refuse(number, "bool", value, always);
    else writeVarint(w, number, +value, 0, always);
  },
};

export const INT64: Scalar<bigint> = {
  wireType: VARINT,
  empty: 0n,
  read(r) {
    r.varint();
    return cellInt64[0];
  },
  write(w, number, value, always) {
    if (!store64(w, cellInt64, value)) w.refuse(number, "int64 as a bigint", value, always);
    else writeVarint(w, number, cellWords[0], cellWords[1], always);
  },
};

export const UINT64: Scalar<bigint> = {
  wireType: VARINT,
  empty: 0n,
  read(r) {
    r.varint();
    return cellUint64[0];
  },
  write(w, number, value, always) {
    if (!store64(w, cellUint64, value)) w.refuse(number, "uint64 as a bigint", value, always);
    else writeVarint(w, number, cellWords[0], cellWords[1], always);
  },
};

export const SINT64: Scalar<bigint> = {
  wireType: VARINT,
  empty: 0n,
  read(r) {
    const zigzag = UINT64.read(r);
    return (zigzag >> 1n) ^ -(zigzag & 1n);
  },
  write(w, number, value, always) {
    if (!store64(w, cellInt64, value)) w.refuse(number, "sint64 as a bigint", value, always);
    else UINT64.write(w, number, (cellInt64[0] << 1n) ^ (cellInt64[0] >> 63n), always);
  },
};
