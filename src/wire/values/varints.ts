import { VARINT } from "../constants.ts";
import { isBool, isInt32, isInt64, isUint32, isUint64, scalar } from "../descriptors.ts";
import type { Reader } from "../reader.ts";
import { cellInt64, cellUint64, cellWords } from "../scratch.ts";
import type { DescribedScalar } from "../types.ts";
import { refuseField, type Writer } from "../writer.ts";

function readInt32(r: Reader): number {
  const { pos } = r;
  return pos < r.end && r.input[pos] < 128 ? r.input[r.pos++] : r.varint();
}

function readBits64(r: Reader, cell: BigInt64Array | BigUint64Array): bigint {
  const low = r.varint();
  // Most values are small. This way to their `bigint` gains 15% in Bun on memmapped directories.
  if (r.high === 0 && low >= 0) return BigInt(low);
  cellWords[0] = low;
  cellWords[1] = r.high;
  return cell[0];
}

function writeVarint(w: Writer, number: number, low: number, high: number, always: boolean | undefined): void {
  if (low === 0 && high === 0 && !always) return;
  w.tag(number, VARINT);
  w.varint(low, high);
}

function writeInt32(w: Writer, number: number, value: number, always?: boolean): void {
  if (!isInt32(value)) refuseField(number, "int32", value);
  // A negative value is widened to 64 bits.
  writeVarint(w, number, value, value >> 31, always);
}

function writeBits64(w: Writer, number: number, value: bigint, always: boolean | undefined): void {
  cellInt64[0] = value;
  writeVarint(w, number, cellWords[0], cellWords[1], always);
}

/** Reads and writes an `int32`. */
export const INT32: DescribedScalar<number> = /* @__PURE__ */ scalar("int32", {
  wireType: VARINT,
  read: readInt32,
  write: writeInt32,
});

/** Reads and writes an enum. It is open: a number that the enum does not list is kept. */
export const ENUM: DescribedScalar<number> = /* @__PURE__ */ scalar("enum", {
  wireType: VARINT,
  read: readInt32,
  write: writeInt32,
});

/** Reads and writes a `uint32`. */
export const UINT32: DescribedScalar<number> = /* @__PURE__ */ scalar("uint32", {
  wireType: VARINT,
  read: (r) => readInt32(r) >>> 0,
  write(w, number, value, always) {
    if (!isUint32(value)) refuseField(number, "uint32", value);
    writeVarint(w, number, value | 0, 0, always);
  },
});

/** Reads and writes an `sint32`, whose lowest bit is the sign. */
export const SINT32: DescribedScalar<number> = /* @__PURE__ */ scalar("sint32", {
  wireType: VARINT,
  read(r) {
    const zigzag = readInt32(r);
    return (zigzag >>> 1) ^ -(zigzag & 1);
  },
  write(w, number, value, always) {
    if (!isInt32(value)) refuseField(number, "sint32", value);
    writeVarint(w, number, (value << 1) ^ (value >> 31), 0, always);
  },
});

/** Reads and writes a `bool`. */
export const BOOL: DescribedScalar<boolean> = /* @__PURE__ */ scalar("bool", {
  wireType: VARINT,
  read: (r) => r.varint() !== 0 || r.high !== 0,
  write(w, number, value, always) {
    if (!isBool(value)) refuseField(number, "bool", value);
    writeVarint(w, number, value ? 1 : 0, 0, always);
  },
});

/** Reads and writes an `int64`. */
export const INT64: DescribedScalar<bigint> = /* @__PURE__ */ scalar("int64", {
  wireType: VARINT,
  read: (r) => readBits64(r, cellInt64),
  write(w, number, value, always) {
    if (!isInt64(value)) refuseField(number, "int64 as a bigint", value);
    writeBits64(w, number, value, always);
  },
});

/** Reads and writes a `uint64`. */
export const UINT64: DescribedScalar<bigint> = /* @__PURE__ */ scalar("uint64", {
  wireType: VARINT,
  read: (r) => readBits64(r, cellUint64),
  write(w, number, value, always) {
    if (!isUint64(value)) refuseField(number, "uint64 as a bigint", value);
    writeBits64(w, number, value, always);
  },
});

/** Reads and writes an `sint64`, whose lowest bit is the sign. */
export const SINT64: DescribedScalar<bigint> = /* @__PURE__ */ scalar("sint64", {
  wireType: VARINT,
  read(r) {
    const zigzag = UINT64.read(r);
    return (zigzag >> 1n) ^ -(zigzag & 1n);
  },
  write(w, number, value, always) {
    if (!isInt64(value)) refuseField(number, "sint64 as a bigint", value);
    writeBits64(w, number, (value << 1n) ^ (value >> 63n), always);
  },
});
