import { defineMessage } from "../../wire/define.ts";
import { type Codec, DOUBLE, DOUBLE_LIST, EMPTY_FLOAT64, I64, LEN, type Message, push, REPEATED, STRING } from "../../wire/index.ts";

/** Lists the checkpoints in a folder. The file named `checkpoint` holds it, in protobuf's text format. */
export interface CheckpointState extends Message {
  /** The newest one. */
  modelCheckpointPath: string;
  /** Those still kept, oldest first. */
  allModelCheckpointPaths: string[];
  /** When each was written, in seconds since 1970. */
  allModelCheckpointTimestamps: Float64Array;
  /** When one was last set aside to be kept for good, in seconds since 1970. */
  lastPreservedTimestamp: number;
}

export const CheckpointState: Codec<CheckpointState> = /* @__PURE__ */ defineMessage<CheckpointState>({
  typeName: "tensorflow.CheckpointState",
  fields: () => ({
    modelCheckpointPath: [1, "string"],
    allModelCheckpointPaths: [2, "string", REPEATED],
    allModelCheckpointTimestamps: [3, "double", REPEATED],
    lastPreservedTimestamp: [4, "double"],
  }),
  read(r, m = { modelCheckpointPath: "", allModelCheckpointPaths: [], allModelCheckpointTimestamps: EMPTY_FLOAT64, lastPreservedTimestamp: 0 }) {
    for (const outer = r.enter(); r.more(outer); ) switch (r.tag()) {
      case (1 << 3) | LEN: m.modelCheckpointPath = STRING.read(r); break;
      case (2 << 3) | LEN: m.allModelCheckpointPaths = push(STRING.read(r), m.allModelCheckpointPaths); break;
      case (3 << 3) | LEN: case (3 << 3) | I64: m.allModelCheckpointTimestamps = DOUBLE_LIST.read(r, m.allModelCheckpointTimestamps); break;
      case (4 << 3) | I64: m.lastPreservedTimestamp = DOUBLE.read(r); break;
      default: r.unknown(m);
    }
    return m;
  },
  write(w, m) {
    STRING.write(w, 1, m.modelCheckpointPath);
    w.repeated(2, STRING, m.allModelCheckpointPaths);
    DOUBLE_LIST.write(w, 3, m.allModelCheckpointTimestamps);
    DOUBLE.write(w, 4, m.lastPreservedTimestamp);
    w.unknown(m.$unknown);
  },
});
