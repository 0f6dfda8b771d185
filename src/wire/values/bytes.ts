import { LEN } from "../constants.ts";
import { classOf } from "../kinds.ts";
import { EMPTY_BYTES } from "../lists.ts";
import { readLength, take, viewOf } from "../reader.ts";
import type { Scalar } from "../types.ts";
import { refuse, writeHeader, writeRaw } from "../writer.ts";

/** Reading returns a view of the input, not a copy. */
export const BYTES: Scalar<Uint8Array> = {
  wireType: LEN,
  empty: EMPTY_BYTES,
  read(r) {
    const length = readLength(r);
    return viewOf(r, take(r, length), length);
  },
  write(w, number, value, always) {
    if (classOf(value) !== "Uint8Array") return refuse(w, number, "bytes", value, always);
    if (value.length === 0 && !always) return;
    writeHeader(w, number, value.length);
    writeRaw(w, value);
  },
};
