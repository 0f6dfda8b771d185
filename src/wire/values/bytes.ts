import { LEN } from "../constants.ts";
import { scalar } from "../descriptors.ts";
import { EMPTY_BYTES } from "../empty.ts";
import { isBytes } from "../kinds.ts";
import type { DescribedScalar } from "../types.ts";
import { refuseField, type Writer } from "../writer.ts";

export function writeBytes(w: Writer, number: number, bytes: Uint8Array): void {
  w.tag(number, LEN);
  w.varint(bytes.length, 0);
  w.raw(bytes);
}

/** Reads and writes `bytes`. Reading returns a view of the input, not a copy. */
export const BYTES: DescribedScalar<Uint8Array> = /* @__PURE__ */ scalar("bytes", {
  wireType: LEN,
  read(r) {
    const start = r.take(r.length());
    return r.input.subarray(start, r.pos);
  },
  write(w, number, value, always) {
    if (value === EMPTY_BYTES && !always) return;
    if (!isBytes(value)) refuseField(number, "bytes", value);
    if (value.length > 0 || always) writeBytes(w, number, value);
  },
});
