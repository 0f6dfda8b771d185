import { I32, I64 } from "../constants.ts";
import type { Reader } from "../reader.ts";
import { cellBytes, cellDouble, cellFloat, cellInt64, cellUint64, cellWords } from "../scratch.ts";
import type { Scalar } from "../types.ts";
import type { Writer } from "../writer.ts";
import { store64 } from "./varints.ts";

/** A `float` may round a number, but not to infinity. */
export function overflowsFloat(value: number): boolean {
  return Number.isFinite(value) !== Number.isFinite(Math.fround(value));
}

/** Reads 4 or 8 bytes into the scratch cell. A `DataView` would cost 70 ns for each decode. */
export function readCell(r: Reader, size: number): void {
  const { input } = r;
  for (let pos = r.take(size), at = 0; pos < r.pos; pos += 4) {
    cellWords[at++] = input[pos] | (input[pos + 1] << 8) | (input[pos + 2] << 16) | (input[pos + 3] << 24);
  }
}

/** The default is all bits zero, so -0 is written. */
function writeCell(w: Writer, number: number, size: number, always: boolean | undefined): void {
  if (cellWords[0] === 0 && cellWords[size >> 3] === 0 && !always) return;
  w.tag(number, size > 4 ? I64 : I32);
  for (let i = 0; i < size; i++) w.bytes[w.length++] = cellBytes[i];
}

export const FLOAT: Scalar<number> = {
  wireType: I32,
  empty: 0,
  read(r) {
    readCell(r, 4);
    return cellFloat[0];
  },
  write(w, number, value, always) {
    if (typeof value !== "number" || overflowsFloat(value)) w.refuse(number, "float", value, always);
    else {
      cellFloat[0] = value;
      writeCell(w, number, 4, always);
    }
  },
};

export const DOUBLE: Scalar<number> = {
  wireType: I64,
  empty: 0,
  read(r) {
    readCell(r, 8);
    return cellDouble[0];
  },
  write(w, number, value, always) {
    if (typeof value !== "number") w.refuse(number, "double", value, always);
    else {
      cellDouble[0] = value;
      writeCell(w, number, 8, always);
    }
  },
};

export const FIXED64: Scalar<bigint> = {
  wireType: I64,
  empty: 0n,
  read(r) {
    readCell(r, 8);
    return cellUint64[0];
  },
  write(w, number, value, always) {
    if (!store64(w, cellUint64, value)) w.refuse(number, "fixed64 as a bigint", value, always);
    else writeCell(w, number, 8, always);
  },
};

export const SFIXED64: Scalar<bigint> = {
  wireType: I64,
  empty: 0n,
  read: (r) => BigInt.asIntN(64, FIXED64.read(r)),
  write(w, number, value, always) {
    if (!store64(w, cellInt64, value)) w.refuse(number, "sfixed64 as a bigint", value, always);
    else writeCell(w, number, 8, always);
  },
};

export const SFIXED32: Scalar<number> = {
  wireType: I32,
  empty: 0,
  read(r) {
    readCell(r, 4);
    return cellWords[0];
  },
  write(w, number, value, always) {
    if (typeof value !== "number" || value !== (value | 0)) w.refuse(number, "sfixed32", value, always);
    else {
      cellWords[0] = value;
      writeCell(w, number, 4, always);
    }
  },
};

export const FIXED32: Scalar<number> = {
  wireType: I32,
  empty: 0,
  read: (r) => SFIXED32.read(r) >>> 0,
  write(w, number, value, always) {
    if (typeof value !== "number" || value !== value >>> 0) w.refuse(number, "fixed32", value, always);
    else SFIXED32.write(w, number, value | 0, always);
  },
};
