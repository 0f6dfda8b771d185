import { defineMessage } from "../../wire/define.ts";
import { BYTES, type Codec, ENUM, LEN, MAP, type Message, STRING, STRING_KEY, VARINT } from "../../wire/index.ts";
import { Code } from "./error-codes.ts";

/** The outcome of an operation, in a form that can be stored or sent. */
export interface StatusProto extends Message {
  code: Code;
  message: string;
  /** Further details, each under the URL of its type. */
  payload: Map<string, Uint8Array>;
}

export const StatusProto: Codec<StatusProto> = /* @__PURE__ */ defineMessage<StatusProto>({
  typeName: "tensorflow.StatusProto",
  fields: () => ({
    code: [1, Code],
    message: [2, "string"],
    payload: [3, "bytes", { mapKey: "string" }],
  }),
  read(r, m = { code: 0, message: "", payload: new Map() }) {
    for (const outer = r.enter(); r.more(outer); ) switch (r.tag()) {
      case (1 << 3) | VARINT: m.code = ENUM.read(r); break;
      case (2 << 3) | LEN: m.message = STRING.read(r); break;
      case (3 << 3) | LEN: MAP.read(r, STRING_KEY, BYTES, m.payload); break;
      default: r.unknown(m);
    }
    return m;
  },
  write(w, m) {
    ENUM.write(w, 1, m.code);
    STRING.write(w, 2, m.message);
    MAP.write(w, 3, STRING_KEY, BYTES, m.payload);
    w.unknown(m.$unknown);
  },
});
