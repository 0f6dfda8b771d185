import { defineMessage } from "../../wire/define.ts";
import { BOOL, type Codec, DOUBLE, EMPTY_FLOAT32, EMPTY_INT32, ENUM, FLOAT, FLOAT_LIST, I32, I64, INT32, INT32_LIST, INT64, LEN, MAP, type Message, push, REPEATED, STRING, STRING_KEY, VARINT } from "../../wire/index.ts";
import { GraphDef } from "../graph/graph.ts";
import { ClusterDef } from "./cluster.ts";
import { CoordinationServiceConfig } from "./coordination-config.ts";
import { CostGraphDef } from "./cost-graph.ts";
import { DebugOptions } from "./debug.ts";
import { RewriterConfig } from "./rewriter-config.ts";
import { RPCOptions } from "./rpc-options.ts";
import { StepStats } from "./step-stats.ts";

/** Which of the older optimizations run even when their own flags are off. */
export const OptimizerOptions_Level = {
  /** Constant folding, and the merging of equal nodes. */
  L1: 0,
  /** None. */
  L0: -1,
} as const;
export type OptimizerOptions_Level = number;

/** How eagerly parts of a graph are compiled with XLA. */
export const OptimizerOptions_GlobalJitLevel = {
  DEFAULT: 0,
  OFF: -1,
  ON_1: 1,
  ON_2: 2,
} as const;
export type OptimizerOptions_GlobalJitLevel = number;

/** Whether graphs reach XLA by way of MLIR. */
export const ConfigProto_Experimental_MlirBridgeRollout = {
  /** TensorFlow chooses. */
  MLIR_BRIDGE_ROLLOUT_UNSPECIFIED: 0,
  MLIR_BRIDGE_ROLLOUT_ENABLED: 1,
  MLIR_BRIDGE_ROLLOUT_DISABLED: 2,
} as const;
export type ConfigProto_Experimental_MlirBridgeRollout = number;

/** What a step records in `RunMetadata.stepStats`. */
export const RunOptions_TraceLevel = {
  NO_TRACE: 0,
  /** The times that the host sees. */
  SOFTWARE_TRACE: 1,
  /** The times that the devices report. */
  HARDWARE_TRACE: 2,
  FULL_TRACE: 3,
} as const;
export type RunOptions_TraceLevel = number;

/** Which GPUs a process uses, and how it takes their memory. */
export interface GPUOptions extends Message {
  /** The share of each GPU's memory to take. 0 means nearly all. */
  perProcessGpuMemoryFraction: number;
  /** `BFC`, or empty for the default. */
  allocatorType: string;
  /** How much freed memory may pile up before the driver is told. */
  deferredDeletionBytes: bigint;
  /** Takes memory as it is needed, in place of all at the start. */
  allowGrowth: boolean;
  /** The numbers of the GPUs to use, such as `2,0`. */
  visibleDeviceList: string;
  /** The pause between looks at work that is under way. */
  pollingActiveDelayUsecs: number;
  /** No longer used. */
  pollingInactiveDelayMsecs: number;
  /** Puts every host tensor in pinned memory, which copies to a GPU faster. */
  forceGpuCompatible: boolean;
  experimental: GPUOptions_Experimental | undefined;
}

export const GPUOptions: Codec<GPUOptions> = /* @__PURE__ */ defineMessage<GPUOptions>({
  typeName: "tensorflow.GPUOptions",
  fields: () => ({
    perProcessGpuMemoryFraction: [1, "double"],
    allocatorType: [2, "string"],
    deferredDeletionBytes: [3, "int64"],
    allowGrowth: [4, "bool"],
    visibleDeviceList: [5, "string"],
    pollingActiveDelayUsecs: [6, "int32"],
    pollingInactiveDelayMsecs: [7, "int32"],
    forceGpuCompatible: [8, "bool"],
    experimental: [9, GPUOptions_Experimental],
  }),
  read(r, m = {
    perProcessGpuMemoryFraction: 0, allocatorType: "", deferredDeletionBytes: 0n, allowGrowth: false, visibleDeviceList: "",
    pollingActiveDelayUsecs: 0, pollingInactiveDelayMsecs: 0, forceGpuCompatible: false, experimental: undefined,
  }) {
    for (const outer = r.enter(); r.more(outer); ) switch (r.tag()) {
      case (1 << 3) | I64: m.perProcessGpuMemoryFraction = DOUBLE.read(r); break;
      case (2 << 3) | LEN: m.allocatorType = STRING.read(r); break;
      case (3 << 3) | VARINT: m.deferredDeletionBytes = INT64.read(r); break;
      case (4 << 3) | VARINT: m.allowGrowth = BOOL.read(r); break;
      case (5 << 3) | LEN: m.visibleDeviceList = STRING.read(r); break;
      case (6 << 3) | VARINT: m.pollingActiveDelayUsecs = INT32.read(r); break;
      case (7 << 3) | VARINT: m.pollingInactiveDelayMsecs = INT32.read(r); break;
      case (8 << 3) | VARINT: m.forceGpuCompatible = BOOL.read(r); break;
      case (9 << 3) | LEN: m.experimental = GPUOptions_Experimental.read(r, m.experimental); break;
      default: r.unknown(m);
    }
    return m;
  },
  write(w, m) {
    DOUBLE.write(w, 1, m.perProcessGpuMemoryFraction);
    STRING.write(w, 2, m.allocatorType);
    INT64.write(w, 3, m.deferredDeletionBytes);
    BOOL.write(w, 4, m.allowGrowth);
    STRING.write(w, 5, m.visibleDeviceList);
    INT32.write(w, 6, m.pollingActiveDelayUsecs);
    INT32.write(w, 7, m.pollingInactiveDelayMsecs);
    BOOL.write(w, 8, m.forceGpuCompatible);
    w.message(9, GPUOptions_Experimental, m.experimental);
    w.unknown(m.$unknown);
  },
});

/** GPU settings that TensorFlow may change or drop in any release. */
export interface GPUOptions_Experimental extends Message {
  /** One for each visible GPU. */
  virtualDevices: GPUOptions_Experimental_VirtualDevices[];
  /** Lets a GPU's memory spill into the host's. */
  useUnifiedMemory: boolean;
  numDevToDevCopyStreams: number;
  /** The order in which GPUs pass data round, such as `0,1,3,2`. */
  collectiveRingOrder: string;
  /** Notes when memory was freed, so that it can be reused sooner. */
  timestampedAllocator: boolean;
  /** How many kernels may start between two checks on progress. */
  kernelTrackerMaxInterval: number;
  /** How much they may allocate between two checks. */
  kernelTrackerMaxBytes: number;
  /** How many checks may be open before new kernels wait. */
  kernelTrackerMaxPending: number;
  /** How much waste the allocator accepts before it splits a free block. */
  internalFragmentationFraction: number;
  useCudaMallocAsync: boolean;
  /** Fails at once when memory runs out, in place of waiting for some to be freed. */
  disallowRetryOnAllocationFailure: boolean;
  /** The limit of pinned host memory. */
  gpuHostMemLimitInMb: number;
  /** Takes all of that at the start. */
  gpuHostMemDisallowGrowth: boolean;
  /** Splits each GPU evenly, in place of `virtualDevices`. */
  numVirtualDevicesPerGpu: number;
  /** Memory to leave to the driver. */
  gpuSystemMemorySizeInMb: number;
  populatePjrtGpuClientCreationInfo: boolean;
  /** This host's number in a job of several. */
  nodeId: number;
  streamMergeOptions: GPUOptions_Experimental_StreamMergeOptions | undefined;
}

export const GPUOptions_Experimental: Codec<GPUOptions_Experimental> = /* @__PURE__ */ defineMessage<GPUOptions_Experimental>({
  typeName: "tensorflow.GPUOptions.Experimental",
  fields: () => ({
    virtualDevices: [1, GPUOptions_Experimental_VirtualDevices, REPEATED],
    useUnifiedMemory: [2, "bool"],
    numDevToDevCopyStreams: [3, "int32"],
    collectiveRingOrder: [4, "string"],
    timestampedAllocator: [5, "bool"],
    kernelTrackerMaxInterval: [7, "int32"],
    kernelTrackerMaxBytes: [8, "int32"],
    kernelTrackerMaxPending: [9, "int32"],
    internalFragmentationFraction: [10, "double"],
    useCudaMallocAsync: [11, "bool"],
    disallowRetryOnAllocationFailure: [12, "bool"],
    gpuHostMemLimitInMb: [13, "float"],
    gpuHostMemDisallowGrowth: [14, "bool"],
    numVirtualDevicesPerGpu: [15, "int32"],
    gpuSystemMemorySizeInMb: [16, "int32"],
    populatePjrtGpuClientCreationInfo: [17, "bool"],
    nodeId: [18, "int32"],
    streamMergeOptions: [19, GPUOptions_Experimental_StreamMergeOptions],
  }),
  read(r, m = {
    virtualDevices: [], useUnifiedMemory: false, numDevToDevCopyStreams: 0, collectiveRingOrder: "", timestampedAllocator: false,
    kernelTrackerMaxInterval: 0, kernelTrackerMaxBytes: 0, kernelTrackerMaxPending: 0, internalFragmentationFraction: 0, useCudaMallocAsync: false,
    disallowRetryOnAllocationFailure: false, gpuHostMemLimitInMb: 0, gpuHostMemDisallowGrowth: false, numVirtualDevicesPerGpu: 0,
    gpuSystemMemorySizeInMb: 0, populatePjrtGpuClientCreationInfo: false, nodeId: 0, streamMergeOptions: undefined,
  }) {
    for (const outer = r.enter(); r.more(outer); ) switch (r.tag()) {
      case (1 << 3) | LEN: m.virtualDevices = push(GPUOptions_Experimental_VirtualDevices.read(r), m.virtualDevices); break;
      case (2 << 3) | VARINT: m.useUnifiedMemory = BOOL.read(r); break;
      case (3 << 3) | VARINT: m.numDevToDevCopyStreams = INT32.read(r); break;
      case (4 << 3) | LEN: m.collectiveRingOrder = STRING.read(r); break;
      case (5 << 3) | VARINT: m.timestampedAllocator = BOOL.read(r); break;
      case (7 << 3) | VARINT: m.kernelTrackerMaxInterval = INT32.read(r); break;
      case (8 << 3) | VARINT: m.kernelTrackerMaxBytes = INT32.read(r); break;
      case (9 << 3) | VARINT: m.kernelTrackerMaxPending = INT32.read(r); break;
      case (10 << 3) | I64: m.internalFragmentationFraction = DOUBLE.read(r); break;
      case (11 << 3) | VARINT: m.useCudaMallocAsync = BOOL.read(r); break;
      case (12 << 3) | VARINT: m.disallowRetryOnAllocationFailure = BOOL.read(r); break;
      case (13 << 3) | I32: m.gpuHostMemLimitInMb = FLOAT.read(r); break;
      case (14 << 3) | VARINT: m.gpuHostMemDisallowGrowth = BOOL.read(r); break;
      case (15 << 3) | VARINT: m.numVirtualDevicesPerGpu = INT32.read(r); break;
      case (16 << 3) | VARINT: m.gpuSystemMemorySizeInMb = INT32.read(r); break;
      case (17 << 3) | VARINT: m.populatePjrtGpuClientCreationInfo = BOOL.read(r); break;
      case (18 << 3) | VARINT: m.nodeId = INT32.read(r); break;
      case (19 << 3) | LEN: m.streamMergeOptions = GPUOptions_Experimental_StreamMergeOptions.read(r, m.streamMergeOptions); break;
      default: r.unknown(m);
    }
    return m;
  },
  write(w, m) {
    w.repeated(1, GPUOptions_Experimental_VirtualDevices, m.virtualDevices);
    BOOL.write(w, 2, m.useUnifiedMemory);
    INT32.write(w, 3, m.numDevToDevCopyStreams);
    STRING.write(w, 4, m.collectiveRingOrder);
    BOOL.write(w, 5, m.timestampedAllocator);
    INT32.write(w, 7, m.kernelTrackerMaxInterval);
    INT32.write(w, 8, m.kernelTrackerMaxBytes);
    INT32.write(w, 9, m.kernelTrackerMaxPending);
    DOUBLE.write(w, 10, m.internalFragmentationFraction);
    BOOL.write(w, 11, m.useCudaMallocAsync);
    BOOL.write(w, 12, m.disallowRetryOnAllocationFailure);
    FLOAT.write(w, 13, m.gpuHostMemLimitInMb);
    BOOL.write(w, 14, m.gpuHostMemDisallowGrowth);
    INT32.write(w, 15, m.numVirtualDevicesPerGpu);
    INT32.write(w, 16, m.gpuSystemMemorySizeInMb);
    BOOL.write(w, 17, m.populatePjrtGpuClientCreationInfo);
    INT32.write(w, 18, m.nodeId);
    w.message(19, GPUOptions_Experimental_StreamMergeOptions, m.streamMergeOptions);
    w.unknown(m.$unknown);
  },
});

/** Splits one GPU into several devices. Each list has a value for each device, or is empty. */
export interface GPUOptions_Experimental_VirtualDevices extends Message {
  memoryLimitMb: Float32Array;
  /** Lower numbers go first. */
  priority: Int32Array;
  /** Decides the order in which the devices are numbered. */
  deviceOrdinal: Int32Array;
}

export const GPUOptions_Experimental_VirtualDevices: Codec<GPUOptions_Experimental_VirtualDevices> = /* @__PURE__ */ defineMessage<GPUOptions_Experimental_VirtualDevices>({
  typeName: "tensorflow.GPUOptions.Experimental.VirtualDevices",
  fields: () => ({
    memoryLimitMb: [1, "float", REPEATED],
    priority: [2, "int32", REPEATED],
    deviceOrdinal: [3, "int32", REPEATED],
  }),
  read(r, m = { memoryLimitMb: EMPTY_FLOAT32, priority: EMPTY_INT32, deviceOrdinal: EMPTY_INT32 }) {
    for (const outer = r.enter(); r.more(outer); ) switch (r.tag()) {
      case (1 << 3) | LEN: case (1 << 3) | I32: m.memoryLimitMb = FLOAT_LIST.read(r, m.memoryLimitMb); break;
      case (2 << 3) | LEN: case (2 << 3) | VARINT: m.priority = INT32_LIST.read(r, m.priority); break;
      case (3 << 3) | LEN: case (3 << 3) | VARINT: m.deviceOrdinal = INT32_LIST.read(r, m.deviceOrdinal); break;
      default: r.unknown(m);
    }
    return m;
  },
  write(w, m) {
    FLOAT_LIST.write(w, 1, m.memoryLimitMb);
    INT32_LIST.write(w, 2, m.priority);
    INT32_LIST.write(w, 3, m.deviceOrdinal);
    w.unknown(m.$unknown);
  },
});

/** Which copies share the GPU's stream for computing, in place of having their own. */
export interface GPUOptions_Experimental_StreamMergeOptions extends Message {
  mergeHostToDeviceStream: boolean;
  mergeDeviceToHostStream: boolean;
  mergeDeviceToDeviceStream: boolean;
}

export const GPUOptions_Experimental_StreamMergeOptions: Codec<GPUOptions_Experimental_StreamMergeOptions> = /* @__PURE__ */ defineMessage<GPUOptions_Experimental_StreamMergeOptions>({
  typeName: "tensorflow.GPUOptions.Experimental.StreamMergeOptions",
  fields: () => ({
    mergeHostToDeviceStream: [1, "bool"],
    mergeDeviceToHostStream: [2, "bool"],
    mergeDeviceToDeviceStream: [3, "bool"],
  }),
  read(r, m = { mergeHostToDeviceStream: false, mergeDeviceToHostStream: false, mergeDeviceToDeviceStream: false }) {
    for (const outer = r.enter(); r.more(outer); ) switch (r.tag()) {
      case (1 << 3) | VARINT: m.mergeHostToDeviceStream = BOOL.read(r); break;
      case (2 << 3) | VARINT: m.mergeDeviceToHostStream = BOOL.read(r); break;
      case (3 << 3) | VARINT: m.mergeDeviceToDeviceStream = BOOL.read(r); break;
      default: r.unknown(m);
    }
    return m;
  },
  write(w, m) {
    BOOL.write(w, 1, m.mergeHostToDeviceStream);
    BOOL.write(w, 2, m.mergeDeviceToHostStream);
    BOOL.write(w, 3, m.mergeDeviceToDeviceStream);
    w.unknown(m.$unknown);
  },
});

/** The optimizations that are older than Grappler, and the use of XLA. */
export interface OptimizerOptions extends Message {
  doCommonSubexpressionElimination: boolean;
  doConstantFolding: boolean;
  optLevel: OptimizerOptions_Level;
  doFunctionInlining: boolean;
  globalJitLevel: OptimizerOptions_GlobalJitLevel;
  /** Larger results are not folded into constants. 0 means 10 MiB. */
  maxFoldedConstantInBytes: bigint;
  /** `globalJitLevel` holds for CPUs too. */
  cpuGlobalJit: boolean;
}

export const OptimizerOptions: Codec<OptimizerOptions> = /* @__PURE__ */ defineMessage<OptimizerOptions>({
  typeName: "tensorflow.OptimizerOptions",
  fields: () => ({
    doCommonSubexpressionElimination: [1, "bool"],
    doConstantFolding: [2, "bool"],
    optLevel: [3, OptimizerOptions_Level],
    doFunctionInlining: [4, "bool"],
    globalJitLevel: [5, OptimizerOptions_GlobalJitLevel],
    maxFoldedConstantInBytes: [6, "int64"],
    cpuGlobalJit: [7, "bool"],
  }),
  read(r, m = {
    doCommonSubexpressionElimination: false, doConstantFolding: false, optLevel: 0, doFunctionInlining: false, globalJitLevel: 0,
    maxFoldedConstantInBytes: 0n, cpuGlobalJit: false,
  }) {
    for (const outer = r.enter(); r.more(outer); ) switch (r.tag()) {
      case (1 << 3) | VARINT: m.doCommonSubexpressionElimination = BOOL.read(r); break;
      case (2 << 3) | VARINT: m.doConstantFolding = BOOL.read(r); break;
      case (3 << 3) | VARINT: m.optLevel = ENUM.read(r); break;
      case (4 << 3) | VARINT: m.doFunctionInlining = BOOL.read(r); break;
      case (5 << 3) | VARINT: m.globalJitLevel = ENUM.read(r); break;
      case (6 << 3) | VARINT: m.maxFoldedConstantInBytes = INT64.read(r); break;
      case (7 << 3) | VARINT: m.cpuGlobalJit = BOOL.read(r); break;
      default: r.unknown(m);
    }
    return m;
  },
  write(w, m) {
    BOOL.write(w, 1, m.doCommonSubexpressionElimination);
    BOOL.write(w, 2, m.doConstantFolding);
    ENUM.write(w, 3, m.optLevel);
    BOOL.write(w, 4, m.doFunctionInlining);
    ENUM.write(w, 5, m.globalJitLevel);
    INT64.write(w, 6, m.maxFoldedConstantInBytes);
    BOOL.write(w, 7, m.cpuGlobalJit);
    w.unknown(m.$unknown);
  },
});

/** How a session prepares a graph to be run. */
export interface GraphOptions extends Message {
  /** Holds back the receiving of a tensor until it is nearly needed. */
  enableRecvScheduling: boolean;
  optimizerOptions: OptimizerOptions | undefined;
  /** How many steps are measured for `RunMetadata.costGraph`. 0 gives none. */
  buildCostModel: bigint;
  /** Notes the shapes of its outputs on each node. */
  inferShapes: boolean;
  /** Gives devices only to the nodes that a step needs. */
  placePrunedGraph: boolean;
  /** Sends floats between processes as bfloat16. */
  enableBfloat16Sendrecv: boolean;
  /** Traces one step in this many. */
  timelineStep: number;
  /** How many steps pass before the measuring starts. */
  buildCostModelAfter: bigint;
  rewriteOptions: RewriterConfig | undefined;
}

export const GraphOptions: Codec<GraphOptions> = /* @__PURE__ */ defineMessage<GraphOptions>({
  typeName: "tensorflow.GraphOptions",
  fields: () => ({
    enableRecvScheduling: [2, "bool"],
    optimizerOptions: [3, OptimizerOptions],
    buildCostModel: [4, "int64"],
    inferShapes: [5, "bool"],
    placePrunedGraph: [6, "bool"],
    enableBfloat16Sendrecv: [7, "bool"],
    timelineStep: [8, "int32"],
    buildCostModelAfter: [9, "int64"],
    rewriteOptions: [10, RewriterConfig],
  }),
  reservedNames: ["skip_common_subexpression_elimination"],
  read(r, m = {
    enableRecvScheduling: false, optimizerOptions: undefined, buildCostModel: 0n, inferShapes: false, placePrunedGraph: false,
    enableBfloat16Sendrecv: false, timelineStep: 0, buildCostModelAfter: 0n, rewriteOptions: undefined,
  }) {
    for (const outer = r.enter(); r.more(outer); ) switch (r.tag()) {
      case (2 << 3) | VARINT: m.enableRecvScheduling = BOOL.read(r); break;
      case (3 << 3) | LEN: m.optimizerOptions = OptimizerOptions.read(r, m.optimizerOptions); break;
      case (4 << 3) | VARINT: m.buildCostModel = INT64.read(r); break;
      case (5 << 3) | VARINT: m.inferShapes = BOOL.read(r); break;
      case (6 << 3) | VARINT: m.placePrunedGraph = BOOL.read(r); break;
      case (7 << 3) | VARINT: m.enableBfloat16Sendrecv = BOOL.read(r); break;
      case (8 << 3) | VARINT: m.timelineStep = INT32.read(r); break;
      case (9 << 3) | VARINT: m.buildCostModelAfter = INT64.read(r); break;
      case (10 << 3) | LEN: m.rewriteOptions = RewriterConfig.read(r, m.rewriteOptions); break;
      default: r.unknown(m);
    }
    return m;
  },
  write(w, m) {
    BOOL.write(w, 2, m.enableRecvScheduling);
    w.message(3, OptimizerOptions, m.optimizerOptions);
    INT64.write(w, 4, m.buildCostModel);
    BOOL.write(w, 5, m.inferShapes);
    BOOL.write(w, 6, m.placePrunedGraph);
    BOOL.write(w, 7, m.enableBfloat16Sendrecv);
    INT32.write(w, 8, m.timelineStep);
    INT64.write(w, 9, m.buildCostModelAfter);
    w.message(10, RewriterConfig, m.rewriteOptions);
    w.unknown(m.$unknown);
  },
});

/** A pool of threads on which a session runs ops. */
export interface ThreadPoolOptionProto extends Message {
  /** 0 lets TensorFlow choose. */
  numThreads: number;
  /** Sessions that give the same name share the pool. */
  globalName: string;
}

export const ThreadPoolOptionProto: Codec<ThreadPoolOptionProto> = /* @__PURE__ */ defineMessage<ThreadPoolOptionProto>({
  typeName: "tensorflow.ThreadPoolOptionProto",
  fields: () => ({
    numThreads: [1, "int32"],
    globalName: [2, "string"],
  }),
  read(r, m = { numThreads: 0, globalName: "" }) {
    for (const outer = r.enter(); r.more(outer); ) switch (r.tag()) {
      case (1 << 3) | VARINT: m.numThreads = INT32.read(r); break;
      case (2 << 3) | LEN: m.globalName = STRING.read(r); break;
      default: r.unknown(m);
    }
    return m;
  },
  write(w, m) {
    INT32.write(w, 1, m.numThreads);
    STRING.write(w, 2, m.globalName);
    w.unknown(m.$unknown);
  },
});

/** A session's label in monitoring, most often the name and the version of its model. */
export interface SessionMetadata extends Message {
  name: string;
  version: bigint;
}

export const SessionMetadata: Codec<SessionMetadata> = /* @__PURE__ */ defineMessage<SessionMetadata>({
  typeName: "tensorflow.SessionMetadata",
  fields: () => ({
    name: [1, "string"],
    version: [2, "int64"],
  }),
  read(r, m = { name: "", version: 0n }) {
    for (const outer = r.enter(); r.more(outer); ) switch (r.tag()) {
      case (1 << 3) | LEN: m.name = STRING.read(r); break;
      case (2 << 3) | VARINT: m.version = INT64.read(r); break;
      default: r.unknown(m);
    }
    return m;
  },
  write(w, m) {
    STRING.write(w, 1, m.name);
    INT64.write(w, 2, m.version);
    w.unknown(m.$unknown);
  },
});

/** The settings of a session: its devices, its threads and its optimizations. */
export interface ConfigProto extends Message {
  /** The most devices to use of each kind, such as `GPU`. */
  deviceCount: Map<string, number>;
  /** The threads among which one op may split its work. 0 lets TensorFlow choose. */
  intraOpParallelismThreads: number;
  /** How many steps pass before nodes are given devices anew. */
  placementPeriod: number;
  /** If there are any, only devices that match one are used, such as `/job:ps`. */
  deviceFilters: string[];
  /** How many ops may run at once. 0 lets TensorFlow choose, and a negative number uses the caller's thread. */
  interOpParallelismThreads: number;
  gpuOptions: GPUOptions | undefined;
  /** An op that cannot run on the device it names moves to the CPU. */
  allowSoftPlacement: boolean;
  logDevicePlacement: boolean;
  /** The session gets threads of its own, in place of the process's. */
  usePerSessionThreads: boolean;
  graphOptions: GraphOptions | undefined;
  /** The limit for any call that blocks. 0 means none. */
  operationTimeoutInMs: bigint;
  /** The pools from which `RunOptions.interOpThreadPool` picks. */
  sessionInterOpThreadPool: ThreadPoolOptionProto[];
  rpcOptions: RPCOptions | undefined;
  clusterDef: ClusterDef | undefined;
  /** Variables and other resources are hidden from other sessions. */
  isolateSessionState: boolean;
  experimental: ConfigProto_Experimental | undefined;
  /** Each worker knows the devices of all the others. */
  shareClusterDevicesInSession: boolean;
  /** As `gpuOptions`, for devices that a plugin adds. */
  pluggableDeviceOptions: GPUOptions | undefined;
}

export const ConfigProto: Codec<ConfigProto> = /* @__PURE__ */ defineMessage<ConfigProto>({
  typeName: "tensorflow.ConfigProto",
  fields: () => ({
    deviceCount: [1, "int32", { mapKey: "string" }],
    intraOpParallelismThreads: [2, "int32"],
    placementPeriod: [3, "int32"],
    deviceFilters: [4, "string", REPEATED],
    interOpParallelismThreads: [5, "int32"],
    gpuOptions: [6, GPUOptions],
    allowSoftPlacement: [7, "bool"],
    logDevicePlacement: [8, "bool"],
    usePerSessionThreads: [9, "bool"],
    graphOptions: [10, GraphOptions],
    operationTimeoutInMs: [11, "int64"],
    sessionInterOpThreadPool: [12, ThreadPoolOptionProto, REPEATED],
    rpcOptions: [13, RPCOptions],
    clusterDef: [14, ClusterDef],
    isolateSessionState: [15, "bool"],
    experimental: [16, ConfigProto_Experimental],
    shareClusterDevicesInSession: [17, "bool"],
    pluggableDeviceOptions: [18, GPUOptions],
  }),
  read(r, m = {
    deviceCount: new Map(), intraOpParallelismThreads: 0, placementPeriod: 0, deviceFilters: [], interOpParallelismThreads: 0, gpuOptions: undefined,
    allowSoftPlacement: false, logDevicePlacement: false, usePerSessionThreads: false, graphOptions: undefined, operationTimeoutInMs: 0n,
    sessionInterOpThreadPool: [], rpcOptions: undefined, clusterDef: undefined, isolateSessionState: false, experimental: undefined,
    shareClusterDevicesInSession: false, pluggableDeviceOptions: undefined,
  }) {
    for (const outer = r.enter(); r.more(outer); ) switch (r.tag()) {
      case (1 << 3) | LEN: MAP.read(r, STRING_KEY, INT32, m.deviceCount); break;
      case (2 << 3) | VARINT: m.intraOpParallelismThreads = INT32.read(r); break;
      case (3 << 3) | VARINT: m.placementPeriod = INT32.read(r); break;
      case (4 << 3) | LEN: m.deviceFilters = push(STRING.read(r), m.deviceFilters); break;
      case (5 << 3) | VARINT: m.interOpParallelismThreads = INT32.read(r); break;
      case (6 << 3) | LEN: m.gpuOptions = GPUOptions.read(r, m.gpuOptions); break;
      case (7 << 3) | VARINT: m.allowSoftPlacement = BOOL.read(r); break;
      case (8 << 3) | VARINT: m.logDevicePlacement = BOOL.read(r); break;
      case (9 << 3) | VARINT: m.usePerSessionThreads = BOOL.read(r); break;
      case (10 << 3) | LEN: m.graphOptions = GraphOptions.read(r, m.graphOptions); break;
      case (11 << 3) | VARINT: m.operationTimeoutInMs = INT64.read(r); break;
      case (12 << 3) | LEN: m.sessionInterOpThreadPool = push(ThreadPoolOptionProto.read(r), m.sessionInterOpThreadPool); break;
      case (13 << 3) | LEN: m.rpcOptions = RPCOptions.read(r, m.rpcOptions); break;
      case (14 << 3) | LEN: m.clusterDef = ClusterDef.read(r, m.clusterDef); break;
      case (15 << 3) | VARINT: m.isolateSessionState = BOOL.read(r); break;
      case (16 << 3) | LEN: m.experimental = ConfigProto_Experimental.read(r, m.experimental); break;
      case (17 << 3) | VARINT: m.shareClusterDevicesInSession = BOOL.read(r); break;
      case (18 << 3) | LEN: m.pluggableDeviceOptions = GPUOptions.read(r, m.pluggableDeviceOptions); break;
      default: r.unknown(m);
    }
    return m;
  },
  write(w, m) {
    MAP.write(w, 1, STRING_KEY, INT32, m.deviceCount);
    INT32.write(w, 2, m.intraOpParallelismThreads);
    INT32.write(w, 3, m.placementPeriod);
    w.repeated(4, STRING, m.deviceFilters);
    INT32.write(w, 5, m.interOpParallelismThreads);
    w.message(6, GPUOptions, m.gpuOptions);
    BOOL.write(w, 7, m.allowSoftPlacement);
    BOOL.write(w, 8, m.logDevicePlacement);
    BOOL.write(w, 9, m.usePerSessionThreads);
    w.message(10, GraphOptions, m.graphOptions);
    INT64.write(w, 11, m.operationTimeoutInMs);
    w.repeated(12, ThreadPoolOptionProto, m.sessionInterOpThreadPool);
    w.message(13, RPCOptions, m.rpcOptions);
    w.message(14, ClusterDef, m.clusterDef);
    BOOL.write(w, 15, m.isolateSessionState);
    w.message(16, ConfigProto_Experimental, m.experimental);
    BOOL.write(w, 17, m.shareClusterDevicesInSession);
    w.message(18, GPUOptions, m.pluggableDeviceOptions);
    w.unknown(m.$unknown);
  },
});

/** Session settings that TensorFlow may change or drop in any release. */
export interface ConfigProto_Experimental extends Message {
  /** The task that sets up collective ops, which run on several devices together. */
  collectiveGroupLeader: string;
  /** Empty for the default. */
  executorType: string;
  /** The largest piece in which a buffer is sent, in bytes. */
  recvBufMaxChunk: number;
  /** Makes a CPU device for each NUMA node. */
  useNumaAffinity: boolean;
  collectiveDeterministicSequentialExecution: boolean;
  collectiveNccl: boolean;
  shareSessionStateInClusterspecPropagation: boolean;
  /** Idle threads sleep at once. */
  disableThreadSpinning: boolean;
  /** Replaced by the field of this name in `ConfigProto`. */
  shareClusterDevicesInSession: boolean;
  sessionMetadata: SessionMetadata | undefined;
  /** Promises that the graph will not grow, which saves memory. */
  optimizeForStaticGraph: boolean;
  /** Replaced by `mlirBridgeRollout`. */
  enableMlirBridge: boolean;
  /** Saves memory by not keeping what `RunOptions.outputPartitionGraphs` needs. */
  disableOutputPartitionGraphs: boolean;
  xlaFusionAutotunerThresh: bigint;
  enableMlirGraphOptimization: boolean;
  mlirBridgeRollout: ConfigProto_Experimental_MlirBridgeRollout;
  /** Runs on TFRT, another runtime. */
  useTfrt: boolean;
  /** Keeps `If` and `While` as single ops. */
  disableFunctionalOpsLowering: boolean;
  xlaPreferSingleGraphCluster: boolean;
  coordinationConfig: CoordinationServiceConfig | undefined;
  disableOptimizeForStaticGraph: boolean;
  disableEagerExecutorStreamingEnqueue: boolean;
  enableMultiHost: boolean;
  backendServerPort: number;
  targetTpu: boolean;
  targetGpu: boolean;
  streamMergeThreshold: number;
  tfrtUseIfrt: boolean;
}

export const ConfigProto_Experimental: Codec<ConfigProto_Experimental> = /* @__PURE__ */ defineMessage<ConfigProto_Experimental>({
  typeName: "tensorflow.ConfigProto.Experimental",
  fields: () => ({
    collectiveGroupLeader: [1, "string"],
    executorType: [3, "string"],
    recvBufMaxChunk: [4, "int32"],
    useNumaAffinity: [5, "bool"],
    collectiveDeterministicSequentialExecution: [6, "bool"],
    collectiveNccl: [7, "bool"],
    shareSessionStateInClusterspecPropagation: [8, "bool"],
    disableThreadSpinning: [9, "bool"],
    shareClusterDevicesInSession: [10, "bool"],
    sessionMetadata: [11, SessionMetadata],
    optimizeForStaticGraph: [12, "bool"],
    enableMlirBridge: [13, "bool"],
    disableOutputPartitionGraphs: [14, "bool"],
    xlaFusionAutotunerThresh: [15, "int64"],
    enableMlirGraphOptimization: [16, "bool"],
    mlirBridgeRollout: [17, ConfigProto_Experimental_MlirBridgeRollout],
    useTfrt: [18, "bool"],
    disableFunctionalOpsLowering: [21, "bool"],
    xlaPreferSingleGraphCluster: [22, "bool"],
    coordinationConfig: [23, CoordinationServiceConfig],
    disableOptimizeForStaticGraph: [24, "bool"],
    disableEagerExecutorStreamingEnqueue: [26, "bool"],
    enableMultiHost: [27, "bool"],
    backendServerPort: [28, "int32"],
    targetTpu: [29, "bool"],
    targetGpu: [30, "bool"],
    streamMergeThreshold: [31, "int32"],
    tfrtUseIfrt: [32, "bool"],
  }),
  read(r, m = {
    collectiveGroupLeader: "", executorType: "", recvBufMaxChunk: 0, useNumaAffinity: false, collectiveDeterministicSequentialExecution: false,
    collectiveNccl: false, shareSessionStateInClusterspecPropagation: false, disableThreadSpinning: false, shareClusterDevicesInSession: false,
    sessionMetadata: undefined, optimizeForStaticGraph: false, enableMlirBridge: false, disableOutputPartitionGraphs: false,
    xlaFusionAutotunerThresh: 0n, enableMlirGraphOptimization: false, mlirBridgeRollout: 0, useTfrt: false, disableFunctionalOpsLowering: false,
    xlaPreferSingleGraphCluster: false, coordinationConfig: undefined, disableOptimizeForStaticGraph: false,
    disableEagerExecutorStreamingEnqueue: false, enableMultiHost: false, backendServerPort: 0, targetTpu: false, targetGpu: false,
    streamMergeThreshold: 0, tfrtUseIfrt: false,
  }) {
    for (const outer = r.enter(); r.more(outer); ) switch (r.tag()) {
      case (1 << 3) | LEN: m.collectiveGroupLeader = STRING.read(r); break;
      case (3 << 3) | LEN: m.executorType = STRING.read(r); break;
      case (4 << 3) | VARINT: m.recvBufMaxChunk = INT32.read(r); break;
      case (5 << 3) | VARINT: m.useNumaAffinity = BOOL.read(r); break;
      case (6 << 3) | VARINT: m.collectiveDeterministicSequentialExecution = BOOL.read(r); break;
      case (7 << 3) | VARINT: m.collectiveNccl = BOOL.read(r); break;
      case (8 << 3) | VARINT: m.shareSessionStateInClusterspecPropagation = BOOL.read(r); break;
      case (9 << 3) | VARINT: m.disableThreadSpinning = BOOL.read(r); break;
      case (10 << 3) | VARINT: m.shareClusterDevicesInSession = BOOL.read(r); break;
      case (11 << 3) | LEN: m.sessionMetadata = SessionMetadata.read(r, m.sessionMetadata); break;
      case (12 << 3) | VARINT: m.optimizeForStaticGraph = BOOL.read(r); break;
      case (13 << 3) | VARINT: m.enableMlirBridge = BOOL.read(r); break;
      case (14 << 3) | VARINT: m.disableOutputPartitionGraphs = BOOL.read(r); break;
      case (15 << 3) | VARINT: m.xlaFusionAutotunerThresh = INT64.read(r); break;
      case (16 << 3) | VARINT: m.enableMlirGraphOptimization = BOOL.read(r); break;
      case (17 << 3) | VARINT: m.mlirBridgeRollout = ENUM.read(r); break;
      case (18 << 3) | VARINT: m.useTfrt = BOOL.read(r); break;
      case (21 << 3) | VARINT: m.disableFunctionalOpsLowering = BOOL.read(r); break;
      case (22 << 3) | VARINT: m.xlaPreferSingleGraphCluster = BOOL.read(r); break;
      case (23 << 3) | LEN: m.coordinationConfig = CoordinationServiceConfig.read(r, m.coordinationConfig); break;
      case (24 << 3) | VARINT: m.disableOptimizeForStaticGraph = BOOL.read(r); break;
      case (26 << 3) | VARINT: m.disableEagerExecutorStreamingEnqueue = BOOL.read(r); break;
      case (27 << 3) | VARINT: m.enableMultiHost = BOOL.read(r); break;
      case (28 << 3) | VARINT: m.backendServerPort = INT32.read(r); break;
      case (29 << 3) | VARINT: m.targetTpu = BOOL.read(r); break;
      case (30 << 3) | VARINT: m.targetGpu = BOOL.read(r); break;
      case (31 << 3) | VARINT: m.streamMergeThreshold = INT32.read(r); break;
      case (32 << 3) | VARINT: m.tfrtUseIfrt = BOOL.read(r); break;
      default: r.unknown(m);
    }
    return m;
  },
  write(w, m) {
    STRING.write(w, 1, m.collectiveGroupLeader);
    STRING.write(w, 3, m.executorType);
    INT32.write(w, 4, m.recvBufMaxChunk);
    BOOL.write(w, 5, m.useNumaAffinity);
    BOOL.write(w, 6, m.collectiveDeterministicSequentialExecution);
    BOOL.write(w, 7, m.collectiveNccl);
    BOOL.write(w, 8, m.shareSessionStateInClusterspecPropagation);
    BOOL.write(w, 9, m.disableThreadSpinning);
    BOOL.write(w, 10, m.shareClusterDevicesInSession);
    w.message(11, SessionMetadata, m.sessionMetadata);
    BOOL.write(w, 12, m.optimizeForStaticGraph);
    BOOL.write(w, 13, m.enableMlirBridge);
    BOOL.write(w, 14, m.disableOutputPartitionGraphs);
    INT64.write(w, 15, m.xlaFusionAutotunerThresh);
    BOOL.write(w, 16, m.enableMlirGraphOptimization);
    ENUM.write(w, 17, m.mlirBridgeRollout);
    BOOL.write(w, 18, m.useTfrt);
    BOOL.write(w, 21, m.disableFunctionalOpsLowering);
    BOOL.write(w, 22, m.xlaPreferSingleGraphCluster);
    w.message(23, CoordinationServiceConfig, m.coordinationConfig);
    BOOL.write(w, 24, m.disableOptimizeForStaticGraph);
    BOOL.write(w, 26, m.disableEagerExecutorStreamingEnqueue);
    BOOL.write(w, 27, m.enableMultiHost);
    INT32.write(w, 28, m.backendServerPort);
    BOOL.write(w, 29, m.targetTpu);
    BOOL.write(w, 30, m.targetGpu);
    INT32.write(w, 31, m.streamMergeThreshold);
    BOOL.write(w, 32, m.tfrtUseIfrt);
    w.unknown(m.$unknown);
  },
});

/** The settings of one step, which is one call of `Session.run`. */
export interface RunOptions extends Message {
  traceLevel: RunOptions_TraceLevel;
  timeoutInMs: bigint;
  /** An index into `ConfigProto.sessionInterOpThreadPool`. -1 uses the caller's thread. */
  interOpThreadPool: number;
  /** Asks for `RunMetadata.partitionGraphs`. */
  outputPartitionGraphs: boolean;
  debugOptions: DebugOptions | undefined;
  /** If memory runs out, the error lists the tensors that hold it. */
  reportTensorAllocationsUponOom: boolean;
  experimental: RunOptions_Experimental | undefined;
}

export const RunOptions: Codec<RunOptions> = /* @__PURE__ */ defineMessage<RunOptions>({
  typeName: "tensorflow.RunOptions",
  fields: () => ({
    traceLevel: [1, RunOptions_TraceLevel],
    timeoutInMs: [2, "int64"],
    interOpThreadPool: [3, "int32"],
    outputPartitionGraphs: [5, "bool"],
    debugOptions: [6, DebugOptions],
    reportTensorAllocationsUponOom: [7, "bool"],
    experimental: [8, RunOptions_Experimental],
  }),
  read(r, m = {
    traceLevel: 0, timeoutInMs: 0n, interOpThreadPool: 0, outputPartitionGraphs: false, debugOptions: undefined,
    reportTensorAllocationsUponOom: false, experimental: undefined,
  }) {
    for (const outer = r.enter(); r.more(outer); ) switch (r.tag()) {
      case (1 << 3) | VARINT: m.traceLevel = ENUM.read(r); break;
      case (2 << 3) | VARINT: m.timeoutInMs = INT64.read(r); break;
      case (3 << 3) | VARINT: m.interOpThreadPool = INT32.read(r); break;
      case (5 << 3) | VARINT: m.outputPartitionGraphs = BOOL.read(r); break;
      case (6 << 3) | LEN: m.debugOptions = DebugOptions.read(r, m.debugOptions); break;
      case (7 << 3) | VARINT: m.reportTensorAllocationsUponOom = BOOL.read(r); break;
      case (8 << 3) | LEN: m.experimental = RunOptions_Experimental.read(r, m.experimental); break;
      default: r.unknown(m);
    }
    return m;
  },
  write(w, m) {
    ENUM.write(w, 1, m.traceLevel);
    INT64.write(w, 2, m.timeoutInMs);
    INT32.write(w, 3, m.interOpThreadPool);
    BOOL.write(w, 5, m.outputPartitionGraphs);
    w.message(6, DebugOptions, m.debugOptions);
    BOOL.write(w, 7, m.reportTensorAllocationsUponOom);
    w.message(8, RunOptions_Experimental, m.experimental);
    w.unknown(m.$unknown);
  },
});

/** Step settings that TensorFlow may change or drop in any release. */
export interface RunOptions_Experimental extends Message {
  /** Steps on several hosts that share a key other than 0 run their collective ops together. */
  collectiveGraphKey: bigint;
  /** Shares the threads fairly among the steps that run at once. */
  useRunHandlerPool: boolean;
  runHandlerPoolOptions: RunOptions_Experimental_RunHandlerPoolOptions | undefined;
}

export const RunOptions_Experimental: Codec<RunOptions_Experimental> = /* @__PURE__ */ defineMessage<RunOptions_Experimental>({
  typeName: "tensorflow.RunOptions.Experimental",
  fields: () => ({
    collectiveGraphKey: [1, "int64"],
    useRunHandlerPool: [2, "bool"],
    runHandlerPoolOptions: [3, RunOptions_Experimental_RunHandlerPoolOptions],
  }),
  read(r, m = { collectiveGraphKey: 0n, useRunHandlerPool: false, runHandlerPoolOptions: undefined }) {
    for (const outer = r.enter(); r.more(outer); ) switch (r.tag()) {
      case (1 << 3) | VARINT: m.collectiveGraphKey = INT64.read(r); break;
      case (2 << 3) | VARINT: m.useRunHandlerPool = BOOL.read(r); break;
      case (3 << 3) | LEN: m.runHandlerPoolOptions = RunOptions_Experimental_RunHandlerPoolOptions.read(r, m.runHandlerPoolOptions); break;
      default: r.unknown(m);
    }
    return m;
  },
  write(w, m) {
    INT64.write(w, 1, m.collectiveGraphKey);
    BOOL.write(w, 2, m.useRunHandlerPool);
    w.message(3, RunOptions_Experimental_RunHandlerPoolOptions, m.runHandlerPoolOptions);
    w.unknown(m.$unknown);
  },
});

/** A step's place among those that share the threads. */
export interface RunOptions_Experimental_RunHandlerPoolOptions extends Message {
  /** Higher numbers go first. */
  priority: bigint;
}

export const RunOptions_Experimental_RunHandlerPoolOptions: Codec<RunOptions_Experimental_RunHandlerPoolOptions> = /* @__PURE__ */ defineMessage<RunOptions_Experimental_RunHandlerPoolOptions>({
  typeName: "tensorflow.RunOptions.Experimental.RunHandlerPoolOptions",
  fields: () => ({
    priority: [1, "int64"],
  }),
  read(r, m = { priority: 0n }) {
    for (const outer = r.enter(); r.more(outer); ) switch (r.tag()) {
      case (1 << 3) | VARINT: m.priority = INT64.read(r); break;
      default: r.unknown(m);
    }
    return m;
  },
  write(w, m) {
    INT64.write(w, 1, m.priority);
    w.unknown(m.$unknown);
  },
});

/** What a step reports besides its results. A log holds it in `TaggedRunMetadata.runMetadata`. */
export interface RunMetadata extends Message {
  stepStats: StepStats | undefined;
  costGraph: CostGraphDef | undefined;
  /** The graph that each device ran. */
  partitionGraphs: GraphDef[];
  functionGraphs: RunMetadata_FunctionGraphs[];
  sessionMetadata: SessionMetadata | undefined;
}

export const RunMetadata: Codec<RunMetadata> = /* @__PURE__ */ defineMessage<RunMetadata>({
  typeName: "tensorflow.RunMetadata",
  fields: () => ({
    stepStats: [1, StepStats],
    costGraph: [2, CostGraphDef],
    partitionGraphs: [3, GraphDef, REPEATED],
    functionGraphs: [4, RunMetadata_FunctionGraphs, REPEATED],
    sessionMetadata: [5, SessionMetadata],
  }),
  read(r, m = { stepStats: undefined, costGraph: undefined, partitionGraphs: [], functionGraphs: [], sessionMetadata: undefined }) {
    for (const outer = r.enter(); r.more(outer); ) switch (r.tag()) {
      case (1 << 3) | LEN: m.stepStats = StepStats.read(r, m.stepStats); break;
      case (2 << 3) | LEN: m.costGraph = CostGraphDef.read(r, m.costGraph); break;
      case (3 << 3) | LEN: m.partitionGraphs = push(GraphDef.read(r), m.partitionGraphs); break;
      case (4 << 3) | LEN: m.functionGraphs = push(RunMetadata_FunctionGraphs.read(r), m.functionGraphs); break;
      case (5 << 3) | LEN: m.sessionMetadata = SessionMetadata.read(r, m.sessionMetadata); break;
      default: r.unknown(m);
    }
    return m;
  },
  write(w, m) {
    w.message(1, StepStats, m.stepStats);
    w.message(2, CostGraphDef, m.costGraph);
    w.repeated(3, GraphDef, m.partitionGraphs);
    w.repeated(4, RunMetadata_FunctionGraphs, m.functionGraphs);
    w.message(5, SessionMetadata, m.sessionMetadata);
    w.unknown(m.$unknown);
  },
});

/** The graph of one `tf.function`, at each stage on its way to the devices. */
export interface RunMetadata_FunctionGraphs extends Message {
  partitionGraphs: GraphDef[];
  preOptimizationGraph: GraphDef | undefined;
  postOptimizationGraph: GraphDef | undefined;
}

export const RunMetadata_FunctionGraphs: Codec<RunMetadata_FunctionGraphs> = /* @__PURE__ */ defineMessage<RunMetadata_FunctionGraphs>({
  typeName: "tensorflow.RunMetadata.FunctionGraphs",
  fields: () => ({
    partitionGraphs: [1, GraphDef, REPEATED],
    preOptimizationGraph: [2, GraphDef],
    postOptimizationGraph: [3, GraphDef],
  }),
  read(r, m = { partitionGraphs: [], preOptimizationGraph: undefined, postOptimizationGraph: undefined }) {
    for (const outer = r.enter(); r.more(outer); ) switch (r.tag()) {
      case (1 << 3) | LEN: m.partitionGraphs = push(GraphDef.read(r), m.partitionGraphs); break;
      case (2 << 3) | LEN: m.preOptimizationGraph = GraphDef.read(r, m.preOptimizationGraph); break;
      case (3 << 3) | LEN: m.postOptimizationGraph = GraphDef.read(r, m.postOptimizationGraph); break;
      default: r.unknown(m);
    }
    return m;
  },
  write(w, m) {
    w.repeated(1, GraphDef, m.partitionGraphs);
    w.message(2, GraphDef, m.preOptimizationGraph);
    w.message(3, GraphDef, m.postOptimizationGraph);
    w.unknown(m.$unknown);
  },
});
