import { defineMessage } from "../../wire/define.ts";
import { type Codec, INT64, LEN, type Message, push, REPEATED, VARINT } from "../../wire/index.ts";
import { MetaGraphDef } from "./meta-graph.ts";

/** An exported model without its weights: what `saved_model.pb` holds. */
export interface SavedModel extends Message {
  /** TensorFlow writes 1. */
  savedModelSchemaVersion: bigint;
  /** One for each set of tags. */
  metaGraphs: MetaGraphDef[];
}

export const SavedModel: Codec<SavedModel> = /* @__PURE__ */ defineMessage<SavedModel>({
  typeName: "tensorflow.SavedModel",
  fields: () => ({
    savedModelSchemaVersion: [1, "int64"],
    metaGraphs: [2, MetaGraphDef, REPEATED],
  }),
  read(r, m = { savedModelSchemaVersion: 0n, metaGraphs: [] }) {
    for (const outer = r.enter(); r.more(outer); ) switch (r.tag()) {
      case (1 << 3) | VARINT: m.savedModelSchemaVersion = INT64.read(r); break;
      case (2 << 3) | LEN: m.metaGraphs = push(MetaGraphDef.read(r), m.metaGraphs); break;
      default: r.unknown(m);
    }
    return m;
  },
  write(w, m) {
    INT64.write(w, 1, m.savedModelSchemaVersion);
    w.repeated(2, MetaGraphDef, m.metaGraphs);
    w.unknown(m.$unknown);
  },
});
