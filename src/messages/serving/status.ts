import { defineMessage } from "../../wire/define.ts";
import { type Codec, ENUM, LEN, type Message, STRING, VARINT } from "../../wire/index.ts";
import { Code } from "../errors/error-codes.ts";

/** Whether a version of a model loaded, and if not, why. TensorFlow has a `StatusProto` of its own, with other fields. */
export interface ServingStatusProto extends Message {
  errorCode: Code;
  errorMessage: string;
}

export const ServingStatusProto: Codec<ServingStatusProto> = /* @__PURE__ */ defineMessage<ServingStatusProto>({
  typeName: "tensorflow.serving.StatusProto",
  fields: () => ({
    errorCode: [1, Code, { jsonName: "error_code" }],
    errorMessage: [2, "string", { jsonName: "error_message" }],
  }),
  read(r, m = { errorCode: 0, errorMessage: "" }) {
    for (const outer = r.enter(); r.more(outer); ) switch (r.tag()) {
      case (1 << 3) | VARINT: m.errorCode = ENUM.read(r); break;
      case (2 << 3) | LEN: m.errorMessage = STRING.read(r); break;
      default: r.unknown(m);
    }
    return m;
  },
  write(w, m) {
    ENUM.write(w, 1, m.errorCode);
    STRING.write(w, 2, m.errorMessage);
    w.unknown(m.$unknown);
  },
});
