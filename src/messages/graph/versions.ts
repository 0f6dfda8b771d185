import { defineMessage } from "../../wire/define.ts";
import { type Codec, EMPTY_INT32, INT32, INT32_LIST, LEN, type Message, REPEATED, VARINT } from "../../wire/index.ts";

/** Says which releases can read a piece of saved data. The numbers count revisions of its format. */
export interface VersionDef extends Message {
  /** The writer's revision. */
  producer: number;
  /** The oldest revision that can read it. */
  minConsumer: number;
  /** Revisions that must refuse it although they are new enough. */
  badConsumers: Int32Array;
}

export const VersionDef: Codec<VersionDef> = /* @__PURE__ */ defineMessage<VersionDef>({
  typeName: "tensorflow.VersionDef",
  fields: () => ({
    producer: [1, "int32"],
    minConsumer: [2, "int32"],
    badConsumers: [3, "int32", REPEATED],
  }),
  read(r, m = { producer: 0, minConsumer: 0, badConsumers: EMPTY_INT32 }) {
    for (const outer = r.enter(); r.more(outer); ) switch (r.tag()) {
      case (1 << 3) | VARINT: m.producer = INT32.read(r); break;
      case (2 << 3) | VARINT: m.minConsumer = INT32.read(r); break;
      case (3 << 3) | LEN: case (3 << 3) | VARINT: m.badConsumers = INT32_LIST.read(r, m.badConsumers); break;
      default: r.unknown(m);
    }
    return m;
  },
  write(w, m) {
    INT32.write(w, 1, m.producer);
    INT32.write(w, 2, m.minConsumer);
    INT32_LIST.write(w, 3, m.badConsumers);
    w.unknown(m.$unknown);
  },
});
