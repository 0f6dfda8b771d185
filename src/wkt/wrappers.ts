import { type Codec, defineMessage, type Message, VARINT } from "../wire/index.ts";
import { bareField } from "./bare-field.ts";

/** A bool whose absence can be told from `false`. */
export interface BoolValue extends Message {
  value: boolean;
}

export const BoolValue: Codec<BoolValue> = /* @__PURE__ */ defineMessage<BoolValue>({
  typeName: "google.protobuf.BoolValue",
  fields: () => [
    [1, "value", "bool"],
  ],
  json: /* @__PURE__ */ bareField("value"),
  read(r, m = { value: false }) {
    for (const outer = r.enter(); r.more(outer); ) switch (r.tag()) {
      case (1 << 3) | VARINT: m.value = r.bool(); break;
      default: r.unknown(m);
    }
    return m;
  },
  write(w, m) {
    w.bool(1, m.value);
    w.unknown(m.$unknown);
  },
});
