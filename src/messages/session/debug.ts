import { defineMessage } from "../../wire/define.ts";
import { BOOL, type Codec, INT32, INT64, LEN, type Message, push, REPEATED, STRING, VARINT } from "../../wire/index.ts";

/** A tensor for TensorFlow's debugger to record. */
export interface DebugTensorWatch extends Message {
  /** `*` stands for every node. */
  nodeName: string;
  /** Which output of the node. -1 stands for all. */
  outputSlot: number;
  /** The ops to run on it, such as `DebugIdentity`. */
  debugOps: string[];
  /** Where their results go: `file://` or `grpc://` addresses. */
  debugUrls: string[];
  /** Carry on if such an op does not suit the tensor. */
  tolerateDebugOpCreationFailures: boolean;
}

export const DebugTensorWatch: Codec<DebugTensorWatch> = /* @__PURE__ */ defineMessage<DebugTensorWatch>({
  typeName: "tensorflow.DebugTensorWatch",
  fields: () => ({
    nodeName: [1, "string"],
    outputSlot: [2, "int32"],
    debugOps: [3, "string", REPEATED],
    debugUrls: [4, "string", REPEATED],
    tolerateDebugOpCreationFailures: [5, "bool"],
  }),
  read(r, m = { nodeName: "", outputSlot: 0, debugOps: [], debugUrls: [], tolerateDebugOpCreationFailures: false }) {
    for (const outer = r.enter(); r.more(outer); ) switch (r.tag()) {
      case (1 << 3) | LEN: m.nodeName = STRING.read(r); break;
      case (2 << 3) | VARINT: m.outputSlot = INT32.read(r); break;
      case (3 << 3) | LEN: m.debugOps = push(STRING.read(r), m.debugOps); break;
      case (4 << 3) | LEN: m.debugUrls = push(STRING.read(r), m.debugUrls); break;
      case (5 << 3) | VARINT: m.tolerateDebugOpCreationFailures = BOOL.read(r); break;
      default: r.unknown(m);
    }
    return m;
  },
  write(w, m) {
    STRING.write(w, 1, m.nodeName);
    INT32.write(w, 2, m.outputSlot);
    w.repeated(3, STRING, m.debugOps);
    w.repeated(4, STRING, m.debugUrls);
    BOOL.write(w, 5, m.tolerateDebugOpCreationFailures);
    w.unknown(m.$unknown);
  },
});

/** What the debugger records in one step. */
export interface DebugOptions extends Message {
  debugTensorWatchOpts: DebugTensorWatch[];
  /** The caller's own count of steps, which labels the records. */
  globalStep: bigint;
  /** Counts the bytes written to disk from 0 again. */
  resetDiskByteUsage: boolean;
}

export const DebugOptions: Codec<DebugOptions> = /* @__PURE__ */ defineMessage<DebugOptions>({
  typeName: "tensorflow.DebugOptions",
  fields: () => ({
    debugTensorWatchOpts: [4, DebugTensorWatch, REPEATED],
    globalStep: [10, "int64"],
    resetDiskByteUsage: [11, "bool"],
  }),
  read(r, m = { debugTensorWatchOpts: [], globalStep: 0n, resetDiskByteUsage: false }) {
    for (const outer = r.enter(); r.more(outer); ) switch (r.tag()) {
      case (4 << 3) | LEN: m.debugTensorWatchOpts = push(DebugTensorWatch.read(r), m.debugTensorWatchOpts); break;
      case (10 << 3) | VARINT: m.globalStep = INT64.read(r); break;
      case (11 << 3) | VARINT: m.resetDiskByteUsage = BOOL.read(r); break;
      default: r.unknown(m);
    }
    return m;
  },
  write(w, m) {
    w.repeated(4, DebugTensorWatch, m.debugTensorWatchOpts);
    INT64.write(w, 10, m.globalStep);
    BOOL.write(w, 11, m.resetDiskByteUsage);
    w.unknown(m.$unknown);
  },
});
