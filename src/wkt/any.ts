import { defineMessage } from "../wire/define.ts";
import { BYTES, type Codec, EMPTY_BYTES, LEN, type Message, STRING } from "../wire/index.ts";

/** An encoded message of any type. JSON and text format open it when their `types` option finds the type. */
export interface Any extends Message {
  /** Ends in the type's full name, as in `type.googleapis.com/tensorflow.Example`. */
  typeUrl: string;
  value: Uint8Array;
}

export const Any: Codec<Any> = /* @__PURE__ */ defineMessage<Any>({
  typeName: "google.protobuf.Any",
  fields: () => ({
    typeUrl: [1, "string"],
    value: [2, "bytes"],
  }),
  read(r, m = { typeUrl: "", value: EMPTY_BYTES }) {
    for (const outer = r.enter(); r.more(outer); ) switch (r.tag()) {
      case (1 << 3) | LEN: m.typeUrl = STRING.read(r); break;
      case (2 << 3) | LEN: m.value = BYTES.read(r); break;
      default: r.unknown(m);
    }
    return m;
  },
  write(w, m) {
    STRING.write(w, 1, m.typeUrl);
    BYTES.write(w, 2, m.value);
    w.unknown(m.$unknown);
  },
});
