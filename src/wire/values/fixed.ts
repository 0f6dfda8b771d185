import { I32, I64 } from "../constants.ts";
import { EMPTY_FLOAT32, EMPTY_FLOAT64, EMPTY_INT32, EMPTY_INT64, EMPTY_UINT32, EMPTY_UINT64 } from "../empty.ts";
import type { Reader } from "../reader.ts";
import { cellDouble, cellFloat, cellInt64, cellUint64, cellWords } from "../scratch.ts";
import type { ScalarDescriptor } from "../types.ts";
import { refuseField, type Writer } from "../writer.ts";
import { asBigInt, isInt32, isInt64, isUint32, isUint64, unchanged, withoutMinusZero } from "./ranges.ts";

/** The four bytes at `pos`. A `DataView` of the input would cost 70 ns for each decode. */
export function wordAt(input: Uint8Array, pos: number): number {
  return input[pos] | (input[pos + 1] << 8) | (input[pos + 2] << 16) | (input[pos + 3] << 24);
}

function readWord(r: Reader): number {
  return wordAt(r.input, r.take(4));
}

function readCell(r: Reader): void {
  const pos = r.take(8);
  cellWords[0] = wordAt(r.input, pos);
  cellWords[1] = wordAt(r.input, pos + 4);
}

// The default is all bits zero, so -0 is written.

function writeWord(w: Writer, number: number, word: number, always: boolean | undefined): void {
  if (word === 0 && !always) return;
  w.tag(number, I32);
  w.data.setInt32(w.length, word, true);
  w.length += 4;
}

function writeCell(w: Writer, number: number, always: boolean | undefined): void {
  if (cellWords[0] === 0 && cellWords[1] === 0 && !always) return;
  w.tag(number, I64);
  w.data.setInt32(w.length, cellWords[0], true);
  w.data.setInt32(w.length + 4, cellWords[1], true);
  w.length += 8;
}

/** A `float` may round a number, but not to infinity. */
function isFloat(value: unknown): value is number {
  return typeof value === "number" && Number.isFinite(value) === Number.isFinite(Math.fround(value));
}

/** Reads and writes a `float`. */
export const FLOAT: ScalarDescriptor<number> = {
  name: "float",
  wireType: I32,
  empty: 0,
  emptyList: EMPTY_FLOAT32,
  fits: isFloat,
  normalize: (value) => (isFloat(value) ? Math.fround(value) : value),
  read(r) {
    cellWords[0] = readWord(r);
    return cellFloat[0];
  },
  write(w, number, value, always) {
    if (!isFloat(value)) refuseField(number, "float", value);
    cellFloat[0] = value;
    writeWord(w, number, cellWords[0], always);
  },
};

/** Reads and writes a `double`. */
export const DOUBLE: ScalarDescriptor<number> = {
  name: "double",
  wireType: I64,
  empty: 0,
  emptyList: EMPTY_FLOAT64,
  fits: (value) => typeof value === "number",
  normalize: unchanged,
  read(r) {
    readCell(r);
    return cellDouble[0];
  },
  write(w, number, value, always) {
    if (!DOUBLE.fits(value)) refuseField(number, "double", value);
    cellDouble[0] = value;
    writeCell(w, number, always);
  },
};

/** Reads and writes a `fixed32`. */
export const FIXED32: ScalarDescriptor<number> = {
  name: "fixed32",
  wireType: I32,
  empty: 0,
  emptyList: EMPTY_UINT32,
  fits: isUint32,
  normalize: withoutMinusZero,
  read: (r) => readWord(r) >>> 0,
  write(w, number, value, always) {
    if (!isUint32(value)) refuseField(number, "fixed32", value);
    writeWord(w, number, value, always);
  },
};

/** Reads and writes an `sfixed32`. */
export const SFIXED32: ScalarDescriptor<number> = {
  name: "sfixed32",
  wireType: I32,
  empty: 0,
  emptyList: EMPTY_INT32,
  fits: isInt32,
  normalize: withoutMinusZero,
  read: readWord,
  write(w, number, value, always) {
    if (!isInt32(value)) refuseField(number, "sfixed32", value);
    writeWord(w, number, value, always);
  },
};

/** Reads and writes a `fixed64`. */
export const FIXED64: ScalarDescriptor<bigint> = {
  name: "fixed64",
  wireType: I64,
  empty: 0n,
  emptyList: EMPTY_UINT64,
  fits: isUint64,
  normalize: asBigInt,
  read(r) {
    readCell(r);
    return cellUint64[0];
  },
  write(w, number, value, always) {
    if (!isUint64(value)) refuseField(number, "fixed64 as a bigint", value);
    cellUint64[0] = value;
    writeCell(w, number, always);
  },
};

/** Reads and writes an `sfixed64`. */
export const SFIXED64: ScalarDescriptor<bigint> = {
  name: "sfixed64",
  wireType: I64,
  empty: 0n,
  emptyList: EMPTY_INT64,
  fits: isInt64,
  normalize: asBigInt,
  read(r) {
    readCell(r);
    return cellInt64[0];
  },
  write(w, number, value, always) {
    if (!isInt64(value)) refuseField(number, "sfixed64 as a bigint", value);
    cellInt64[0] = value;
    writeCell(w, number, always);
  },
};
