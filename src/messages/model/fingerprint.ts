import { type Codec, defineMessage, LEN, type Message, VARINT } from "../../wire/index.ts";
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
  fields: () => [
    [1, "savedModelChecksum", "uint64"],
    [2, "graphDefProgramHash", "uint64"],
    [3, "signatureDefHash", "uint64"],
    [4, "savedObjectGraphHash", "uint64"],
    [5, "checkpointHash", "uint64"],
    [6, "version", VersionDef],
    [7, "uuid", "string"],
  ],
  read(r, m = {
    savedModelChecksum: 0n, graphDefProgramHash: 0n, signatureDefHash: 0n, savedObjectGraphHash: 0n, checkpointHash: 0n,
    version: undefined, uuid: "",
  }) {
    for (const outer = r.enter(); r.more(outer); ) switch (r.tag()) {
      case (1 << 3) | VARINT: m.savedModelChecksum = r.uint64(); break;
      case (2 << 3) | VARINT: m.graphDefProgramHash = r.uint64(); break;
      case (3 << 3) | VARINT: m.signatureDefHash = r.uint64(); break;
      case (4 << 3) | VARINT: m.savedObjectGraphHash = r.uint64(); break;
      case (5 << 3) | VARINT: m.checkpointHash = r.uint64(); break;
      case (6 << 3) | LEN: m.version = VersionDef.read(r, m.version); break;
      case (7 << 3) | LEN: m.uuid = r.string(); break;
      default: r.unknown(m);
    }
    return m;
  },
  write(w, m) {
    w.uint64(1, m.savedModelChecksum);
    w.uint64(2, m.graphDefProgramHash);
    w.uint64(3, m.signatureDefHash);
    w.uint64(4, m.savedObjectGraphHash);
    w.uint64(5, m.checkpointHash);
    w.message(6, VersionDef, m.version);
    w.string(7, m.uuid);
    w.unknown(m.$unknown);
  },
});
