// The four ways in which numbers stand on the wire, for the loops that see them as 32-bit words.

import { putVarint } from "../bytes.ts";
import type { Encoding, ListFormat, NumberList, NumberListClass } from "../types.ts";
import { scratch } from "./scratch.ts";
import { writeUnpacked } from "./write-numbers.ts";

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

export function listFormat(empty: NumberList, encoding: Encoding): ListFormat {
  const List = empty.constructor as NumberListClass;
  const values = new List(scratch.buffer);
  const format: ListFormat = {
    List,
    empty,
    words: List.BYTES_PER_ELEMENT / 4,
    hasBigInts: typeof values[0] === "bigint",
    scratch: values,
    encoding,
    writeUnpacked: (w, tag, list) => writeUnpacked(w, tag, format, list),
  };
  return format;
}
