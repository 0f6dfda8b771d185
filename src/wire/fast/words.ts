// Lists of numbers are read and written as 32-bit words, so that one loop serves every type and makes no `bigint`.
// A short list has no buffer to see as words: asking for one makes V8 give it one, which takes 500 ns. It goes through here.
import { putVarint } from "../bytes.ts";
import { SCRATCH_WORDS } from "../constants.ts";
import type { Encoding, ListFormat, NumberList } from "../types.ts";

export const scratch: Int32Array = /* @__PURE__ */ new Int32Array(SCRATCH_WORDS);

/**
 * Copies the first values of a list. It gives up at a NaN, which can lose its bits on the way through a number.
 * V8 keeps a loop fast for up to four classes of array, so there are two.
 */
export function copyValues({ hasBigInts }: ListFormat, from: NumberList, to: NumberList, count: number): boolean {
  if (hasBigInts) {
    for (let i = 0; i < count; i++) to[i] = from[i];
    return true;
  }
  for (let i = 0; i < count; i++) {
    if (Number.isNaN(from[i])) return false;
    to[i] = from[i];
  }
  return true;
}

// The four ways in which those words stand on the wire.

export const FIXED_WIDTH: Encoding = {
  isFixed: true,
  put({ data }, pos, low, high) {
    data.setInt32(pos, low, true);
    if (high === undefined) return pos + 4;
    data.setInt32(pos + 4, high, true);
    return pos + 8;
  },
};

export const PLAIN_VARINT: Encoding = {
  isFixed: false,
  put: (w, pos, low, high = 0) => putVarint(w.bytes, pos, low, high),
};

/** A negative `int32` is widened to 64 bits. */
export const SIGNED_VARINT: Encoding = {
  isFixed: false,
  put: (w, pos, low) => putVarint(w.bytes, pos, low, low >> 31),
};

/** The lowest bit is the sign. */
export const ZIGZAG: Encoding = {
  isFixed: false,
  put(w, pos, low, high = low >> 31) {
    const sign = high >> 31;
    return putVarint(w.bytes, pos, (low << 1) ^ sign, ((high << 1) | (low >>> 31)) ^ sign);
  },
  restore(words, first, end, stride) {
    for (let at = first; at < end; at += stride) {
      const low = words[at];
      const high = stride === 2 ? words[at + 1] : 0;
      words[at] = ((low >>> 1) | (high << 31)) ^ -(low & 1);
      if (stride === 2) words[at + 1] = (high >>> 1) ^ -(low & 1);
    }
  },
};
