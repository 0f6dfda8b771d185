import { defineMessage } from "../../wire/define.ts";
import { type Codec, LEN, type Message, STRING } from "../../wire/index.ts";
import { TensorProto } from "./tensor.ts";

/** A value that is fed to a graph or fetched from it. */
export interface NamedTensorProto extends Message {
  /** Such as `logits:0`. */
  name: string;
  tensor: TensorProto | undefined;
}

export const NamedTensorProto: Codec<NamedTensorProto> = /* @__PURE__ */ defineMessage<NamedTensorProto>({
  typeName: "tensorflow.NamedTensorProto",
  fields: () => ({
    name: [1, "string"],
    tensor: [2, TensorProto],
  }),
  read(r, m = { name: "", tensor: undefined }) {
    for (const outer = r.enter(); r.more(outer); ) switch (r.tag()) {
      case (1 << 3) | LEN: m.name = STRING.read(r); break;
      case (2 << 3) | LEN: m.tensor = TensorProto.read(r, m.tensor); break;
      default: r.unknown(m);
    }
    return m;
  },
  write(w, m) {
    STRING.write(w, 1, m.name);
    w.message(2, TensorProto, m.tensor);
    w.unknown(m.$unknown);
  },
});
