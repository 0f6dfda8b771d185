import { VARINT } from "../constants.ts";
import { type Reader, readVarint } from "../reader.ts";
import { cellInt64, cellUint64, cellWords } from "../scratch.ts";
import type { Scalar } from "../types.ts";
import { putVarint, refuse, type Writer, writeTag } from "../writer.ts";

const smallInt64s: bigint[] = /* @__PURE__ */ new Array(128);

function readInt32(r: Reader): number {
  const { pos } = r;
  return pos < r.end && r.input[pos] < 128 ? r.input[r.pos++] : readVarint(r);
}

function writeVarint(w: Writer, number: number, low: number, high: number, always: boolean | undefined): void {
  if ((low | high) === 0 && !always) return;
  writeTag(w, number, VARINT);
  w.length = putVarint(w.bytes, w.length, low, high);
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
    if (typeof value !== "number" || value !== (value | 0)) refuse(w, number, "int32", value, always);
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
    if (typeof value !== "number" || value !== value >>> 0) refuse(w, number, "uint32", value, always);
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
    if (typeof value !== "number" || value !== (value | 0)) refuse(w, number, "sint32", value, always);
    else writeVarint(w, number, (value << 1) ^ (value >> 31), 0, always);
  },
};

export const BOOL: Scalar<boolean> = {
  wireType: VARINT,
  empty: false,
  read: (r) => (readVarint(r) | cellWords[1]) !== 0,
  write(w, number, value, always) {
    if (typeof value !== "boolean") refuse(w, number, "bool", value, always);
    else writeVarint(w, number, +value, 0, always);
  },
};

export const INT64: Scalar<bigint> = {
  wireType: VARINT,
  empty: 0n,
  read(r) {
    const low = readVarint(r);
    if (((low & -128) | cellWords[1]) !== 0) return cellInt64[0];
    smallInt64s[low] ??= cellInt64[0];
    return smallInt64s[low];
  },
  write(w, number, value, always) {
    if (!store64(w, cellInt64, value)) refuse(w, number, "int64 as a bigint", value, always);
    else writeVarint(w, number, cellWords[0], cellWords[1], always);
  },
};

export const UINT64: Scalar<bigint> = {
  wireType: VARINT,
  empty: 0n,
  read(r) {
    readVarint(r);
    return cellUint64[0];
  },
  write(w, number, value, always) {
    if (!store64(w, cellUint64, value)) refuse(w, number, "uint64 as a bigint", value, always);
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
    if (!store64(w, cellInt64, value)) refuse(w, number, "sint64 as a bigint", value, always);
    else UINT64.write(w, number, (cellInt64[0] << 1n) ^ (cellInt64[0] >> 63n), always);
  },
};
