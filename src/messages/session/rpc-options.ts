import { defineMessage } from "../../wire/define.ts";
import { BOOL, type Codec, INT32, LEN, type Message, STRING, VARINT } from "../../wire/index.ts";

/** How the processes of a cluster call one another. */
export interface RPCOptions extends Message {
  /** Goes through gRPC even to a master in the same process. */
  useRpcForInprocessMaster: boolean;
  /** `deflate`, `gzip` or empty. */
  compressionAlgorithm: string;
  /** From 0, for none, to 3. */
  compressionLevel: number;
  /** Keeps answers, so that a call which is sent again is not run again. */
  cacheRpcResponse: boolean;
  /** Gives each channel a connection of its own. */
  disableSessionConnectionSharing: boolean;
  numChannelsPerTarget: number;
}

export const RPCOptions: Codec<RPCOptions> = /* @__PURE__ */ defineMessage<RPCOptions>({
  typeName: "tensorflow.RPCOptions",
  fields: () => ({
    useRpcForInprocessMaster: [1, "bool"],
    compressionAlgorithm: [2, "string"],
    compressionLevel: [3, "int32"],
    cacheRpcResponse: [4, "bool"],
    disableSessionConnectionSharing: [5, "bool"],
    numChannelsPerTarget: [6, "int32"],
  }),
  read(r, m = {
    useRpcForInprocessMaster: false, compressionAlgorithm: "", compressionLevel: 0, cacheRpcResponse: false,
    disableSessionConnectionSharing: false, numChannelsPerTarget: 0,
  }) {
    for (const outer = r.enter(); r.more(outer); ) switch (r.tag()) {
      case (1 << 3) | VARINT: m.useRpcForInprocessMaster = BOOL.read(r); break;
      case (2 << 3) | LEN: m.compressionAlgorithm = STRING.read(r); break;
      case (3 << 3) | VARINT: m.compressionLevel = INT32.read(r); break;
      case (4 << 3) | VARINT: m.cacheRpcResponse = BOOL.read(r); break;
      case (5 << 3) | VARINT: m.disableSessionConnectionSharing = BOOL.read(r); break;
      case (6 << 3) | VARINT: m.numChannelsPerTarget = INT32.read(r); break;
      default: r.unknown(m);
    }
    return m;
  },
  write(w, m) {
    BOOL.write(w, 1, m.useRpcForInprocessMaster);
    STRING.write(w, 2, m.compressionAlgorithm);
    INT32.write(w, 3, m.compressionLevel);
    BOOL.write(w, 4, m.cacheRpcResponse);
    BOOL.write(w, 5, m.disableSessionConnectionSharing);
    INT32.write(w, 6, m.numChannelsPerTarget);
    w.unknown(m.$unknown);
  },
});
