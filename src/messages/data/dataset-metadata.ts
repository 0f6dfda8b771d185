import { defineMessage } from "../../wire/define.ts";
import { BYTES, type Codec, EMPTY_BYTES, LEN, type Message } from "../../wire/index.ts";

/** The label of one stage of a pipeline, which its node keeps in the `metadata` attribute. */
export interface DatasetMetadata extends Message {
  name: Uint8Array;
}

export const DatasetMetadata: Codec<DatasetMetadata> = /* @__PURE__ */ defineMessage<DatasetMetadata>({
  typeName: "tensorflow.data.Metadata",
  fields: () => ({
    name: [1, "bytes"],
  }),
  read(r, m = { name: EMPTY_BYTES }) {
    for (const outer = r.enter(); r.more(outer); ) switch (r.tag()) {
      case (1 << 3) | LEN: m.name = BYTES.read(r); break;
      default: r.unknown(m);
    }
    return m;
  },
  write(w, m) {
    BYTES.write(w, 1, m.name);
    w.unknown(m.$unknown);
  },
});
