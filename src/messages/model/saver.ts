import { defineMessage } from "../../wire/define.ts";
import { BOOL, type Codec, ENUM, FLOAT, I32, INT32, LEN, type Message, STRING, VARINT } from "../../wire/index.ts";

/** How a checkpoint is laid out on disk. */
export const SaverDef_CheckpointFormatVersion = {
  /** From before the formats were numbered. */
  LEGACY: 0,
  /** A table of `SavedTensorSlices`. */
  V1: 1,
  /** A tensor bundle: an `.index` file and its `.data` shards. */
  V2: 2,
} as const;
export type SaverDef_CheckpointFormatVersion = number;

/** The nodes with which a graph writes and reads its checkpoints, and how many of those to keep. */
export interface SaverDef extends Message {
  /** Feed the checkpoint's path here. */
  filenameTensorName: string;
  /** Fetch this to write a checkpoint. */
  saveTensorName: string;
  /** Run this to read one. */
  restoreOpName: string;
  /** 0 keeps them all. */
  maxToKeep: number;
  /** Each device writes a file of its own. */
  sharded: boolean;
  /** One checkpoint in each such period is spared from `maxToKeep`. */
  keepCheckpointEveryNHours: number;
  version: SaverDef_CheckpointFormatVersion;
}

export const SaverDef: Codec<SaverDef> = /* @__PURE__ */ defineMessage<SaverDef>({
  typeName: "tensorflow.SaverDef",
  fields: () => ({
    filenameTensorName: [1, "string"],
    saveTensorName: [2, "string"],
    restoreOpName: [3, "string"],
    maxToKeep: [4, "int32"],
    sharded: [5, "bool"],
    keepCheckpointEveryNHours: [6, "float"],
    version: [7, SaverDef_CheckpointFormatVersion],
  }),
  read(r, m = {
    filenameTensorName: "", saveTensorName: "", restoreOpName: "", maxToKeep: 0, sharded: false, keepCheckpointEveryNHours: 0, version: 0,
  }) {
    for (const outer = r.enter(); r.more(outer); ) switch (r.tag()) {
      case (1 << 3) | LEN: m.filenameTensorName = STRING.read(r); break;
      case (2 << 3) | LEN: m.saveTensorName = STRING.read(r); break;
      case (3 << 3) | LEN: m.restoreOpName = STRING.read(r); break;
      case (4 << 3) | VARINT: m.maxToKeep = INT32.read(r); break;
      case (5 << 3) | VARINT: m.sharded = BOOL.read(r); break;
      case (6 << 3) | I32: m.keepCheckpointEveryNHours = FLOAT.read(r); break;
      case (7 << 3) | VARINT: m.version = ENUM.read(r); break;
      default: r.unknown(m);
    }
    return m;
  },
  write(w, m) {
    STRING.write(w, 1, m.filenameTensorName);
    STRING.write(w, 2, m.saveTensorName);
    STRING.write(w, 3, m.restoreOpName);
    INT32.write(w, 4, m.maxToKeep);
    BOOL.write(w, 5, m.sharded);
    FLOAT.write(w, 6, m.keepCheckpointEveryNHours);
    ENUM.write(w, 7, m.version);
    w.unknown(m.$unknown);
  },
});
