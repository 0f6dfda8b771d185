import { LEN } from "../constants.ts";
import { EMPTY_BYTES } from "../empty.ts";
import { isBytes } from "../kinds.ts";
import type { ScalarDescriptor } from "../types.ts";
import { refuseField } from "../writer.ts";

/** Reads and writes `bytes`. Reading returns a view of the input, not a copy. */
export const BYTES: ScalarDescriptor<Uint8Array> = {
  name: "bytes",
  wireType: LEN,
  empty: EMPTY_BYTES,
  emptyList: undefined,
  fits: isBytes,
  // Not `slice`, which gives a view of a Buffer.
  normalize: (value) => (value !== EMPTY_BYTES && isBytes(value) ? new Uint8Array(value) : value),
  read: (r) => r.view(r.length()),
  write(w, number, value, always) {
    if (value === EMPTY_BYTES && !always) return;
    if (!isBytes(value)) refuseField(number, "bytes", value);
    if (value.length === 0 && !always) return;
    w.tag(number, LEN);
    w.varint(value.length, 0);
    w.raw(value);
  },
};
