// Lists of numbers are read and written as 32-bit words, so that one loop serves every type and makes no `bigint`.
// A short list has no buffer to see as words: asking for one makes V8 give it one, which takes 500 ns. It goes through here.

import type { ListFormat, NumberList, NumberListClass } from "../types.ts";
import { SCRATCH_WORDS } from "./thresholds.ts";

const buffer = /* @__PURE__ */ new ArrayBuffer(4 * SCRATCH_WORDS);
export const scratch: Int32Array = /* @__PURE__ */ new Int32Array(buffer);

/** @__NO_SIDE_EFFECTS__ */
export function listFormat(empty: NumberList, encoding: ListFormat["encoding"]): ListFormat {
  const List = empty.constructor as NumberListClass;
  const values = new List(buffer);
  const words = List.BYTES_PER_ELEMENT / 4;
  return { List, empty, encoding, words, hasBigInts: typeof values[0] === "bigint", scratch: values };
}

/** Returns false at a NaN, which can lose its bits on the way through a number. */
function copyNumbers(from: Float64Array, to: Float64Array, count: number): boolean {
  for (let i = 0; i < count; i++) {
    const value = from[i];
    if (Number.isNaN(value)) return false;
    to[i] = value;
  }
  return true;
}

function copyBigInts(from: BigInt64Array, to: BigInt64Array, count: number): boolean {
  for (let i = 0; i < count; i++) to[i] = from[i];
  return true;
}

/** Copies the first values of a list, and tells whether it could. V8 keeps a loop fast for up to four classes. */
export function copyValues(format: ListFormat, from: NumberList, to: NumberList, count: number): boolean {
  if (format.hasBigInts) return copyBigInts(from as BigInt64Array, to as BigInt64Array, count);
  return copyNumbers(from as Float64Array, to as Float64Array, count);
}
