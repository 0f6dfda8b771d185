import { defineMessage } from "../../wire/define.ts";
import { type Codec, LEN, type Message } from "../../wire/index.ts";
import { TypeSpecProto } from "./struct.ts";

/** Says how the tensors boxed in a variant go back together into one value. */
export interface CompositeTensorVariantMetadata extends Message {
  typeSpecProto: TypeSpecProto | undefined;
}

export const CompositeTensorVariantMetadata: Codec<CompositeTensorVariantMetadata> = /* @__PURE__ */ defineMessage<CompositeTensorVariantMetadata>({
  typeName: "tensorflow.CompositeTensorVariantMetadata",
  fields: () => ({
    typeSpecProto: [1, TypeSpecProto],
  }),
  read(r, m = { typeSpecProto: undefined }) {
    for (const outer = r.enter(); r.more(outer); ) switch (r.tag()) {
      case (1 << 3) | LEN: m.typeSpecProto = TypeSpecProto.read(r, m.typeSpecProto); break;
      default: r.unknown(m);
    }
    return m;
  },
  write(w, m) {
    w.message(1, TypeSpecProto, m.typeSpecProto);
    w.unknown(m.$unknown);
  },
});
