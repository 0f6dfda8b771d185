import { LEN } from "../constants.ts";
import { isBytes } from "../kinds.ts";
import { EMPTY_BYTES } from "../lists.ts";
import type { Scalar } from "../types.ts";

/** Reading returns a view of the input, not a copy. */
export const BYTES: Scalar<Uint8Array> = {
  wireType: LEN,
  empty: EMPTY_BYTES,
  read: (r) => r.view(r.length()),
  write(w, number, value, always) {
    if (!isBytes(value)) w.refuse(number, "bytes", value, always);
    else if (value.length > 0 || always) {
      w.tag(number, LEN);
      w.varint(value.length, 0);
      w.raw(value);
    }
  },
};
