import { defineMessage } from "../wire/define.ts";
import type { Codec, Message } from "../wire/index.ts";

/** A message with no fields. */
export interface Empty extends Message {}

export const Empty: Codec<Empty> = /* @__PURE__ */ defineMessage<Empty>({
  typeName: "google.protobuf.Empty",
  fields: () => ({}),
  read(r, m = {}) {
    for (const outer = r.enter(); r.more(outer); ) { r.tag(); r.unknown(m); }
    return m;
  },
  write(w, m) {
    w.unknown(m.$unknown);
  },
});
