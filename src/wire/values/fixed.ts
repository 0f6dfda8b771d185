import { I32, I64 } from "../constants.ts";
import { isDouble, isFloat, isInt32, isInt64, isUint32, isUint64, scalar } from "../descriptors.ts";
import type { Reader } from "../reader.ts";
import { cellDouble, cellFloat, cellInt64, cellUint64, cellWords } from "../scratch.ts";
import type { DescribedScalar } from "../types.ts";
import { refuseField, type Writer } from "../writer.ts";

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

/** Reads and writes a `float`. */
export const FLOAT: DescribedScalar<number> = /* @__PURE__ */ scalar("float", {
  wireType: I32,
  read(r) {
    cellWords[0] = readWord(r);
    return cellFloat[0];
  },
  write(w, number, value, always) {
    if (!isFloat(value)) refuseField(number, "float", value);
    cellFloat[0] = value;
    writeWord(w, number, cellWords[0], always);
  },
});

/** Reads and writes a `double`. */
export const DOUBLE: DescribedScalar<number> = /* @__PURE__ */ scalar("double", {
  wireType: I64,
  read(r) {
    readCell(r);
    return cellDouble[0];
  },
  write(w, number, value, always) {
    if (!isDouble(value)) refuseField(number, "double", value);
    cellDouble[0] = value;
    writeCell(w, number, always);
  },
});

/** Reads and writes a `fixed32`. */
export const FIXED32: DescribedScalar<number> = /* @__PURE__ */ scalar("fixed32", {
  wireType: I32,
  read: (r) => readWord(r) >>> 0,
  write(w, number, value, always) {
    if (!isUint32(value)) refuseField(number, "fixed32", value);
    writeWord(w, number, value, always);
  },
});

/** Reads and writes an `sfixed32`. */
export const SFIXED32: DescribedScalar<number> = /* @__PURE__ */ scalar("sfixed32", {
  wireType: I32,
  read: readWord,
  write(w, number, value, always) {
    if (!isInt32(value)) refuseField(number, "sfixed32", value);
    writeWord(w, number, value, always);
  },
});

/** Reads and writes a `fixed64`. */
export const FIXED64: DescribedScalar<bigint> = /* @__PURE__ */ scalar("fixed64", {
  wireType: I64,
  read(r) {
    readCell(r);
    return cellUint64[0];
  },
  write(w, number, value, always) {
    if (!isUint64(value)) refuseField(number, "fixed64 as a bigint", value);
    cellUint64[0] = value;
    writeCell(w, number, always);
  },
});

/** Reads and writes an `sfixed64`. */
export const SFIXED64: DescribedScalar<bigint> = /* @__PURE__ */ scalar("sfixed64", {
  wireType: I64,
  read(r) {
    readCell(r);
    return cellInt64[0];
  },
  write(w, number, value, always) {
    if (!isInt64(value)) refuseField(number, "sfixed64 as a bigint", value);
    cellInt64[0] = value;
    writeCell(w, number, always);
  },
});
