import { defineMessage } from "../../wire/define.ts";
import { type Codec, EMPTY_INT64, INT32, INT64, INT64_LIST, LEN, MAP, type Message, push, REPEATED, STRING, UINT32, VARINT } from "../../wire/index.ts";
import { AllocationDescription } from "./allocation-description.ts";
import { TensorDescription } from "./tensor-description.ts";

/** One taking or freeing of memory. */
export interface AllocationRecord extends Message {
  /** Microseconds since 1970. */
  allocMicros: bigint;
  /** Negative for memory that was freed. */
  allocBytes: bigint;
}

export const AllocationRecord: Codec<AllocationRecord> = /* @__PURE__ */ defineMessage<AllocationRecord>({
  typeName: "tensorflow.AllocationRecord",
  fields: () => ({
    allocMicros: [1, "int64"],
    allocBytes: [2, "int64"],
  }),
  read(r, m = { allocMicros: 0n, allocBytes: 0n }) {
    for (const outer = r.enter(); r.more(outer); ) switch (r.tag()) {
      case (1 << 3) | VARINT: m.allocMicros = INT64.read(r); break;
      case (2 << 3) | VARINT: m.allocBytes = INT64.read(r); break;
      default: r.unknown(m);
    }
    return m;
  },
  write(w, m) {
    INT64.write(w, 1, m.allocMicros);
    INT64.write(w, 2, m.allocBytes);
    w.unknown(m.$unknown);
  },
});

/** What one node took from one allocator. */
export interface AllocatorMemoryUsed extends Message {
  allocatorName: string;
  totalBytes: bigint;
  /** The most that it held at once. */
  peakBytes: bigint;
  /** What it still held when it ended. */
  liveBytes: bigint;
  /** What all nodes together held of this allocator then. */
  allocatorBytesInUse: bigint;
  allocationRecords: AllocationRecord[];
}

export const AllocatorMemoryUsed: Codec<AllocatorMemoryUsed> = /* @__PURE__ */ defineMessage<AllocatorMemoryUsed>({
  typeName: "tensorflow.AllocatorMemoryUsed",
  fields: () => ({
    allocatorName: [1, "string"],
    totalBytes: [2, "int64"],
    peakBytes: [3, "int64"],
    liveBytes: [4, "int64"],
    allocatorBytesInUse: [5, "int64"],
    allocationRecords: [6, AllocationRecord, REPEATED],
  }),
  read(r, m = { allocatorName: "", totalBytes: 0n, peakBytes: 0n, liveBytes: 0n, allocatorBytesInUse: 0n, allocationRecords: [] }) {
    for (const outer = r.enter(); r.more(outer); ) switch (r.tag()) {
      case (1 << 3) | LEN: m.allocatorName = STRING.read(r); break;
      case (2 << 3) | VARINT: m.totalBytes = INT64.read(r); break;
      case (3 << 3) | VARINT: m.peakBytes = INT64.read(r); break;
      case (4 << 3) | VARINT: m.liveBytes = INT64.read(r); break;
      case (5 << 3) | VARINT: m.allocatorBytesInUse = INT64.read(r); break;
      case (6 << 3) | LEN: m.allocationRecords = push(AllocationRecord.read(r), m.allocationRecords); break;
      default: r.unknown(m);
    }
    return m;
  },
  write(w, m) {
    STRING.write(w, 1, m.allocatorName);
    INT64.write(w, 2, m.totalBytes);
    INT64.write(w, 3, m.peakBytes);
    INT64.write(w, 4, m.liveBytes);
    INT64.write(w, 5, m.allocatorBytesInUse);
    w.repeated(6, AllocationRecord, m.allocationRecords);
    w.unknown(m.$unknown);
  },
});

/** One result of a node that ran. */
export interface NodeOutput extends Message {
  /** Which of the node's outputs it is, from 0. */
  slot: number;
  tensorDescription: TensorDescription | undefined;
}

export const NodeOutput: Codec<NodeOutput> = /* @__PURE__ */ defineMessage<NodeOutput>({
  typeName: "tensorflow.NodeOutput",
  fields: () => ({
    slot: [1, "int32"],
    tensorDescription: [3, TensorDescription],
  }),
  read(r, m = { slot: 0, tensorDescription: undefined }) {
    for (const outer = r.enter(); r.more(outer); ) switch (r.tag()) {
      case (1 << 3) | VARINT: m.slot = INT32.read(r); break;
      case (3 << 3) | LEN: m.tensorDescription = TensorDescription.read(r, m.tensorDescription); break;
      default: r.unknown(m);
    }
    return m;
  },
  write(w, m) {
    INT32.write(w, 1, m.slot);
    w.message(3, TensorDescription, m.tensorDescription);
    w.unknown(m.$unknown);
  },
});

/** The bytes that a node used besides its outputs. TensorFlow no longer fills the fields that start with `device`. */
export interface MemoryStats extends Message {
  /** Freed when the node ends. */
  tempMemorySize: bigint;
  deviceTempMemorySize: bigint;
  /** Kept from one step to the next. */
  persistentMemorySize: bigint;
  devicePersistentMemorySize: bigint;
  /** The `allocationId` of each block that is kept. */
  persistentTensorAllocIds: BigInt64Array;
  devicePersistentTensorAllocIds: BigInt64Array;
}

export const MemoryStats: Codec<MemoryStats> = /* @__PURE__ */ defineMessage<MemoryStats>({
  typeName: "tensorflow.MemoryStats",
  fields: () => ({
    tempMemorySize: [1, "int64"],
    deviceTempMemorySize: [2, "int64"],
    persistentMemorySize: [3, "int64"],
    devicePersistentMemorySize: [4, "int64"],
    persistentTensorAllocIds: [5, "int64", REPEATED],
    devicePersistentTensorAllocIds: [6, "int64", REPEATED],
  }),
  read(r, m = {
    tempMemorySize: 0n, deviceTempMemorySize: 0n, persistentMemorySize: 0n, devicePersistentMemorySize: 0n,
    persistentTensorAllocIds: EMPTY_INT64, devicePersistentTensorAllocIds: EMPTY_INT64,
  }) {
    for (const outer = r.enter(); r.more(outer); ) switch (r.tag()) {
      case (1 << 3) | VARINT: m.tempMemorySize = INT64.read(r); break;
      case (2 << 3) | VARINT: m.deviceTempMemorySize = INT64.read(r); break;
      case (3 << 3) | VARINT: m.persistentMemorySize = INT64.read(r); break;
      case (4 << 3) | VARINT: m.devicePersistentMemorySize = INT64.read(r); break;
      case (5 << 3) | LEN: case (5 << 3) | VARINT: m.persistentTensorAllocIds = INT64_LIST.read(r, m.persistentTensorAllocIds); break;
      case (6 << 3) | LEN: case (6 << 3) | VARINT: m.devicePersistentTensorAllocIds = INT64_LIST.read(r, m.devicePersistentTensorAllocIds); break;
      default: r.unknown(m);
    }
    return m;
  },
  write(w, m) {
    INT64.write(w, 1, m.tempMemorySize);
    INT64.write(w, 2, m.deviceTempMemorySize);
    INT64.write(w, 3, m.persistentMemorySize);
    INT64.write(w, 4, m.devicePersistentMemorySize);
    INT64_LIST.write(w, 5, m.persistentTensorAllocIds);
    INT64_LIST.write(w, 6, m.devicePersistentTensorAllocIds);
    w.unknown(m.$unknown);
  },
});

/** The times and the memory of one run of one node. Each time is given in microseconds and in nanoseconds. */
export interface NodeExecStats extends Message {
  nodeName: string;
  /** When work on the node began, since 1970. The `Rel` times count from here. */
  allStartMicros: bigint;
  /** When its kernel began. */
  opStartRelMicros: bigint;
  opEndRelMicros: bigint;
  /** When its outputs had been handed on. */
  allEndRelMicros: bigint;
  memory: AllocatorMemoryUsed[];
  output: NodeOutput[];
  /** A line for a viewer, such as `c = MatMul(a, b)`. */
  timelineLabel: string;
  /** When it became ready to run, since 1970. */
  scheduledMicros: bigint;
  threadId: number;
  referencedTensor: AllocationDescription[];
  memoryStats: MemoryStats | undefined;
  allStartNanos: bigint;
  opStartRelNanos: bigint;
  opEndRelNanos: bigint;
  allEndRelNanos: bigint;
  scheduledNanos: bigint;
}

export const NodeExecStats: Codec<NodeExecStats> = /* @__PURE__ */ defineMessage<NodeExecStats>({
  typeName: "tensorflow.NodeExecStats",
  fields: () => ({
    nodeName: [1, "string"],
    allStartMicros: [2, "int64"],
    opStartRelMicros: [3, "int64"],
    opEndRelMicros: [4, "int64"],
    allEndRelMicros: [5, "int64"],
    memory: [6, AllocatorMemoryUsed, REPEATED],
    output: [7, NodeOutput, REPEATED],
    timelineLabel: [8, "string"],
    scheduledMicros: [9, "int64"],
    threadId: [10, "uint32"],
    referencedTensor: [11, AllocationDescription, REPEATED],
    memoryStats: [12, MemoryStats],
    allStartNanos: [13, "int64"],
    opStartRelNanos: [14, "int64"],
    opEndRelNanos: [15, "int64"],
    allEndRelNanos: [16, "int64"],
    scheduledNanos: [17, "int64"],
  }),
  read(r, m = {
    nodeName: "", allStartMicros: 0n, opStartRelMicros: 0n, opEndRelMicros: 0n, allEndRelMicros: 0n, memory: [], output: [], timelineLabel: "",
    scheduledMicros: 0n, threadId: 0, referencedTensor: [], memoryStats: undefined, allStartNanos: 0n, opStartRelNanos: 0n, opEndRelNanos: 0n,
    allEndRelNanos: 0n, scheduledNanos: 0n,
  }) {
    for (const outer = r.enter(); r.more(outer); ) switch (r.tag()) {
      case (1 << 3) | LEN: m.nodeName = STRING.read(r); break;
      case (2 << 3) | VARINT: m.allStartMicros = INT64.read(r); break;
      case (3 << 3) | VARINT: m.opStartRelMicros = INT64.read(r); break;
      case (4 << 3) | VARINT: m.opEndRelMicros = INT64.read(r); break;
      case (5 << 3) | VARINT: m.allEndRelMicros = INT64.read(r); break;
      case (6 << 3) | LEN: m.memory = push(AllocatorMemoryUsed.read(r), m.memory); break;
      case (7 << 3) | LEN: m.output = push(NodeOutput.read(r), m.output); break;
      case (8 << 3) | LEN: m.timelineLabel = STRING.read(r); break;
      case (9 << 3) | VARINT: m.scheduledMicros = INT64.read(r); break;
      case (10 << 3) | VARINT: m.threadId = UINT32.read(r); break;
      case (11 << 3) | LEN: m.referencedTensor = push(AllocationDescription.read(r), m.referencedTensor); break;
      case (12 << 3) | LEN: m.memoryStats = MemoryStats.read(r, m.memoryStats); break;
      case (13 << 3) | VARINT: m.allStartNanos = INT64.read(r); break;
      case (14 << 3) | VARINT: m.opStartRelNanos = INT64.read(r); break;
      case (15 << 3) | VARINT: m.opEndRelNanos = INT64.read(r); break;
      case (16 << 3) | VARINT: m.allEndRelNanos = INT64.read(r); break;
      case (17 << 3) | VARINT: m.scheduledNanos = INT64.read(r); break;
      default: r.unknown(m);
    }
    return m;
  },
  write(w, m) {
    STRING.write(w, 1, m.nodeName);
    INT64.write(w, 2, m.allStartMicros);
    INT64.write(w, 3, m.opStartRelMicros);
    INT64.write(w, 4, m.opEndRelMicros);
    INT64.write(w, 5, m.allEndRelMicros);
    w.repeated(6, AllocatorMemoryUsed, m.memory);
    w.repeated(7, NodeOutput, m.output);
    STRING.write(w, 8, m.timelineLabel);
    INT64.write(w, 9, m.scheduledMicros);
    UINT32.write(w, 10, m.threadId);
    w.repeated(11, AllocationDescription, m.referencedTensor);
    w.message(12, MemoryStats, m.memoryStats);
    INT64.write(w, 13, m.allStartNanos);
    INT64.write(w, 14, m.opStartRelNanos);
    INT64.write(w, 15, m.opEndRelNanos);
    INT64.write(w, 16, m.allEndRelNanos);
    INT64.write(w, 17, m.scheduledNanos);
    w.unknown(m.$unknown);
  },
});

/** The nodes that one device ran in a step. */
export interface DeviceStepStats extends Message {
  device: string;
  nodeStats: NodeExecStats[];
  /** By a node's `threadId`. */
  threadNames: Map<number, string>;
}

export const DeviceStepStats: Codec<DeviceStepStats> = /* @__PURE__ */ defineMessage<DeviceStepStats>({
  typeName: "tensorflow.DeviceStepStats",
  fields: () => ({
    device: [1, "string"],
    nodeStats: [2, NodeExecStats, REPEATED],
    threadNames: [3, "string", { mapKey: "uint32" }],
  }),
  read(r, m = { device: "", nodeStats: [], threadNames: new Map() }) {
    for (const outer = r.enter(); r.more(outer); ) switch (r.tag()) {
      case (1 << 3) | LEN: m.device = STRING.read(r); break;
      case (2 << 3) | LEN: m.nodeStats = push(NodeExecStats.read(r), m.nodeStats); break;
      case (3 << 3) | LEN: MAP.read(r, UINT32, STRING, m.threadNames); break;
      default: r.unknown(m);
    }
    return m;
  },
  write(w, m) {
    STRING.write(w, 1, m.device);
    w.repeated(2, NodeExecStats, m.nodeStats);
    MAP.write(w, 3, UINT32, STRING, m.threadNames);
    w.unknown(m.$unknown);
  },
});

/** The trace of one step, which is one call of `Session.run`. */
export interface StepStats extends Message {
  devStats: DeviceStepStats[];
}

export const StepStats: Codec<StepStats> = /* @__PURE__ */ defineMessage<StepStats>({
  typeName: "tensorflow.StepStats",
  fields: () => ({
    devStats: [1, DeviceStepStats, REPEATED],
  }),
  read(r, m = { devStats: [] }) {
    for (const outer = r.enter(); r.more(outer); ) switch (r.tag()) {
      case (1 << 3) | LEN: m.devStats = push(DeviceStepStats.read(r), m.devStats); break;
      default: r.unknown(m);
    }
    return m;
  },
  write(w, m) {
    w.repeated(1, DeviceStepStats, m.devStats);
    w.unknown(m.$unknown);
  },
});
