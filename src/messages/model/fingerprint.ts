import { defineMessage } from "../../wire/define.ts";
import { type Codec, LEN, type Message, STRING, UINT64, VARINT } from "../../wire/index.ts";
import { VersionDef } from "../graph/versions.ts";

/** Hashes that tell one exported model from another: what `fingerprint.pb` holds. */
export interface FingerprintDef extends Message {
  /** Covers all of `saved_model.pb`. */
  savedModelChecksum: bigint;
  /** Covers the graph, less the details that change from one export to the next. */
  graphDefProgramHash: bigint;
  signatureDefHash: bigint;
  savedObjectGraphHash: bigint;
  checkpointHash: bigint;
  /** The revision of the way in which the hashes are taken. */
  version: VersionDef | undefined;
  /** Drawn at random for each export. */
  uuid: string;
}

export const FingerprintDef: Codec<FingerprintDef> = /* @__PURE__ */ defineMessage<FingerprintDef>({
  typeName: "tensorflow.FingerprintDef",
  fields: () => ({
    savedModelChecksum: [1, "uint64"],
    graphDefProgramHash: [2, "uint64"],
    signatureDefHash: [3, "uint64"],
    savedObjectGraphHash: [4, "uint64"],
    checkpointHash: [5, "uint64"],
    version: [6, VersionDef],
    uuid: [7, "string"],
  }),
  read(r, m = {
    savedModelChecksum: 0n, graphDefProgramHash: 0n, signatureDefHash: 0n, savedObjectGraphHash: 0n, checkpointHash: 0n,
    version: undefined, uuid: "",
  }) {
    for (const outer = r.enter(); r.more(outer); ) switch (r.tag()) {
      case (1 << 3) | VARINT: m.savedModelChecksum = UINT64.read(r); break;
      case (2 << 3) | VARINT: m.graphDefProgramHash = UINT64.read(r); break;
      case (3 << 3) | VARINT: m.signatureDefHash = UINT64.read(r); break;
      case (4 << 3) | VARINT: m.savedObjectGraphHash = UINT64.read(r); break;
      case (5 << 3) | VARINT: m.checkpointHash = UINT64.read(r); break;
      case (6 << 3) | LEN: m.version = VersionDef.read(r, m.version); break;
      case (7 << 3) | LEN: m.uuid = STRING.read(r); break;
      default: r.unknown(m);
    }
    return m;
  },
  write(w, m) {
    UINT64.write(w, 1, m.savedModelChecksum);
    UINT64.write(w, 2, m.graphDefProgramHash);
    UINT64.write(w, 3, m.signatureDefHash);
    UINT64.write(w, 4, m.savedObjectGraphHash);
    UINT64.write(w, 5, m.checkpointHash);
    w.message(6, VersionDef, m.version);
    STRING.write(w, 7, m.uuid);
    w.unknown(m.$unknown);
  },
});
