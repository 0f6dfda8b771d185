import { defineMessage } from "../../wire/define.ts";
import { ALWAYS, BOOL, type Codec, ENUM, INT32, INT64, LEN, type Message, push, REPEATED, STRING, VARINT } from "../../wire/index.ts";
import { AutotuneAlgorithm } from "./model.ts";

/** How a dataset is split among workers. */
export const AutoShardPolicy = {
  /** By file where that can be done, and by element where not. */
  AUTO: 0,
  /** Each worker reads some of the files. */
  FILE: 1,
  /** Each worker reads everything, and keeps its share of the elements. */
  DATA: 2,
  /** At the place that the pipeline marks with `SHARD_HINT`. */
  HINT: 3,
  /** Every worker gets all of it. */
  OFF: -1,
} as const;
export type AutoShardPolicy = number;

/** What happens on saving a pipeline that depends on state which cannot be saved with it. */
export const ExternalStatePolicy = {
  POLICY_WARN: 0,
  POLICY_IGNORE: 1,
  POLICY_FAIL: 2,
} as const;
export type ExternalStatePolicy = number;

/** Whether a pipeline adjusts its own parallelism and buffers, and within what limits. */
export interface AutotuneOptions extends Message {
  enabled: boolean | undefined;
  /** In cores. */
  cpuBudget: number | undefined;
  /** In bytes. */
  ramBudget: bigint | undefined;
  autotuneAlgorithm: AutotuneAlgorithm | undefined;
  initialParallelism: bigint | undefined;
}

export const AutotuneOptions: Codec<AutotuneOptions> = /* @__PURE__ */ defineMessage<AutotuneOptions>({
  typeName: "tensorflow.data.AutotuneOptions",
  fields: () => ({
    enabled: [1, "bool", { optional: true }],
    cpuBudget: [2, "int32", { optional: true }],
    ramBudget: [3, "int64", { optional: true }],
    autotuneAlgorithm: [4, AutotuneAlgorithm, { optional: true }],
    initialParallelism: [5, "int64", { optional: true }],
  }),
  read(r, m = { enabled: undefined, cpuBudget: undefined, ramBudget: undefined, autotuneAlgorithm: undefined, initialParallelism: undefined }) {
    for (const outer = r.enter(); r.more(outer); ) switch (r.tag()) {
      case (1 << 3) | VARINT: m.enabled = BOOL.read(r); break;
      case (2 << 3) | VARINT: m.cpuBudget = INT32.read(r); break;
      case (3 << 3) | VARINT: m.ramBudget = INT64.read(r); break;
      case (4 << 3) | VARINT: m.autotuneAlgorithm = ENUM.read(r); break;
      case (5 << 3) | VARINT: m.initialParallelism = INT64.read(r); break;
      default: r.unknown(m);
    }
    return m;
  },
  write(w, m) {
    if (m.enabled !== undefined) BOOL.write(w, 1, m.enabled, ALWAYS);
    if (m.cpuBudget !== undefined) INT32.write(w, 2, m.cpuBudget, ALWAYS);
    if (m.ramBudget !== undefined) INT64.write(w, 3, m.ramBudget, ALWAYS);
    if (m.autotuneAlgorithm !== undefined) ENUM.write(w, 4, m.autotuneAlgorithm, ALWAYS);
    if (m.initialParallelism !== undefined) INT64.write(w, 5, m.initialParallelism, ALWAYS);
    w.unknown(m.$unknown);
  },
});

/** How much work may go into counting a dataset's elements. */
export const CardinalityOptions_ComputeLevel = {
  CARDINALITY_COMPUTE_UNSPECIFIED: 0,
  /** Only what is known without opening a file. */
  CARDINALITY_COMPUTE_LOW: 1,
  /** Some reading is allowed, such as of an index. */
  CARDINALITY_COMPUTE_MODERATE: 2,
} as const;
export type CardinalityOptions_ComputeLevel = number;

/** The settings for asking a dataset how many elements it has. */
export interface CardinalityOptions extends Message {
  computeLevel: CardinalityOptions_ComputeLevel;
}

export const CardinalityOptions: Codec<CardinalityOptions> = /* @__PURE__ */ defineMessage<CardinalityOptions>({
  typeName: "tensorflow.data.CardinalityOptions",
  fields: () => ({
    computeLevel: [1, CardinalityOptions_ComputeLevel],
  }),
  read(r, m = { computeLevel: 0 }) {
    for (const outer = r.enter(); r.more(outer); ) switch (r.tag()) {
      case (1 << 3) | VARINT: m.computeLevel = ENUM.read(r); break;
      default: r.unknown(m);
    }
    return m;
  },
  write(w, m) {
    ENUM.write(w, 1, m.computeLevel);
    w.unknown(m.$unknown);
  },
});

/** How a pipeline feeds several workers or devices. */
export interface DistributeOptions extends Message {
  autoShardPolicy: AutoShardPolicy;
  numDevices: number | undefined;
}

export const DistributeOptions: Codec<DistributeOptions> = /* @__PURE__ */ defineMessage<DistributeOptions>({
  typeName: "tensorflow.data.DistributeOptions",
  fields: () => ({
    autoShardPolicy: [1, AutoShardPolicy],
    numDevices: [2, "int32", { optional: true }],
  }),
  read(r, m = { autoShardPolicy: 0, numDevices: undefined }) {
    for (const outer = r.enter(); r.more(outer); ) switch (r.tag()) {
      case (1 << 3) | VARINT: m.autoShardPolicy = ENUM.read(r); break;
      case (2 << 3) | VARINT: m.numDevices = INT32.read(r); break;
      default: r.unknown(m);
    }
    return m;
  },
  write(w, m) {
    ENUM.write(w, 1, m.autoShardPolicy);
    if (m.numDevices !== undefined) INT32.write(w, 2, m.numDevices, ALWAYS);
    w.unknown(m.$unknown);
  },
});

/** Switches for the rewrites of a pipeline. A fusion makes one stage out of two neighbours. */
export interface OptimizationOptions extends Message {
  /** If false, only the rewrites that are switched on here take place. */
  applyDefaultOptimizations: boolean | undefined;
  filterFusion: boolean | undefined;
  mapAndBatchFusion: boolean | undefined;
  mapAndFilterFusion: boolean | undefined;
  mapFusion: boolean | undefined;
  mapParallelization: boolean | undefined;
  /** Drops stages that change nothing, such as `skip(0)`. */
  noopElimination: boolean | undefined;
  /** Copies elements into a batch on several threads. */
  parallelBatch: boolean | undefined;
  shuffleAndRepeatFusion: boolean | undefined;
  filterParallelization: boolean | undefined;
  /** Ends the pipeline with a `prefetch` if its last stage does not work ahead. */
  injectPrefetch: boolean | undefined;
  /** Turns a parallel `interleave` into a sequential one whose inputs work ahead. */
  seqInterleavePrefetch: boolean | undefined;
}

export const OptimizationOptions: Codec<OptimizationOptions> = /* @__PURE__ */ defineMessage<OptimizationOptions>({
  typeName: "tensorflow.data.OptimizationOptions",
  fields: () => ({
    applyDefaultOptimizations: [1, "bool", { optional: true }],
    filterFusion: [6, "bool", { optional: true }],
    mapAndBatchFusion: [9, "bool", { optional: true }],
    mapAndFilterFusion: [10, "bool", { optional: true }],
    mapFusion: [11, "bool", { optional: true }],
    mapParallelization: [12, "bool", { optional: true }],
    noopElimination: [14, "bool", { optional: true }],
    parallelBatch: [15, "bool", { optional: true }],
    shuffleAndRepeatFusion: [17, "bool", { optional: true }],
    filterParallelization: [18, "bool", { optional: true }],
    injectPrefetch: [19, "bool", { optional: true }],
    seqInterleavePrefetch: [21, "bool", { optional: true }],
  }),
  read(r, m = {
    applyDefaultOptimizations: undefined, filterFusion: undefined, mapAndBatchFusion: undefined, mapAndFilterFusion: undefined,
    mapFusion: undefined, mapParallelization: undefined, noopElimination: undefined, parallelBatch: undefined,
    shuffleAndRepeatFusion: undefined, filterParallelization: undefined, injectPrefetch: undefined, seqInterleavePrefetch: undefined,
  }) {
    for (const outer = r.enter(); r.more(outer); ) switch (r.tag()) {
      case (1 << 3) | VARINT: m.applyDefaultOptimizations = BOOL.read(r); break;
      case (6 << 3) | VARINT: m.filterFusion = BOOL.read(r); break;
      case (9 << 3) | VARINT: m.mapAndBatchFusion = BOOL.read(r); break;
      case (10 << 3) | VARINT: m.mapAndFilterFusion = BOOL.read(r); break;
      case (11 << 3) | VARINT: m.mapFusion = BOOL.read(r); break;
      case (12 << 3) | VARINT: m.mapParallelization = BOOL.read(r); break;
      case (14 << 3) | VARINT: m.noopElimination = BOOL.read(r); break;
      case (15 << 3) | VARINT: m.parallelBatch = BOOL.read(r); break;
      case (17 << 3) | VARINT: m.shuffleAndRepeatFusion = BOOL.read(r); break;
      case (18 << 3) | VARINT: m.filterParallelization = BOOL.read(r); break;
      case (19 << 3) | VARINT: m.injectPrefetch = BOOL.read(r); break;
      case (21 << 3) | VARINT: m.seqInterleavePrefetch = BOOL.read(r); break;
      default: r.unknown(m);
    }
    return m;
  },
  write(w, m) {
    if (m.applyDefaultOptimizations !== undefined) BOOL.write(w, 1, m.applyDefaultOptimizations, ALWAYS);
    if (m.filterFusion !== undefined) BOOL.write(w, 6, m.filterFusion, ALWAYS);
    if (m.mapAndBatchFusion !== undefined) BOOL.write(w, 9, m.mapAndBatchFusion, ALWAYS);
    if (m.mapAndFilterFusion !== undefined) BOOL.write(w, 10, m.mapAndFilterFusion, ALWAYS);
    if (m.mapFusion !== undefined) BOOL.write(w, 11, m.mapFusion, ALWAYS);
    if (m.mapParallelization !== undefined) BOOL.write(w, 12, m.mapParallelization, ALWAYS);
    if (m.noopElimination !== undefined) BOOL.write(w, 14, m.noopElimination, ALWAYS);
    if (m.parallelBatch !== undefined) BOOL.write(w, 15, m.parallelBatch, ALWAYS);
    if (m.shuffleAndRepeatFusion !== undefined) BOOL.write(w, 17, m.shuffleAndRepeatFusion, ALWAYS);
    if (m.filterParallelization !== undefined) BOOL.write(w, 18, m.filterParallelization, ALWAYS);
    if (m.injectPrefetch !== undefined) BOOL.write(w, 19, m.injectPrefetch, ALWAYS);
    if (m.seqInterleavePrefetch !== undefined) BOOL.write(w, 21, m.seqInterleavePrefetch, ALWAYS);
    w.unknown(m.$unknown);
  },
});

/** The settings for reading from a tf.data service. */
export interface ServiceOptions extends Message {
  /** Elements arrive in page-locked memory, from which a GPU copies faster. */
  pinned: boolean | undefined;
}

export const ServiceOptions: Codec<ServiceOptions> = /* @__PURE__ */ defineMessage<ServiceOptions>({
  typeName: "tensorflow.data.ServiceOptions",
  fields: () => ({
    pinned: [1, "bool", { optional: true }],
  }),
  read(r, m = { pinned: undefined }) {
    for (const outer = r.enter(); r.more(outer); ) switch (r.tag()) {
      case (1 << 3) | VARINT: m.pinned = BOOL.read(r); break;
      default: r.unknown(m);
    }
    return m;
  },
  write(w, m) {
    if (m.pinned !== undefined) BOOL.write(w, 1, m.pinned, ALWAYS);
    w.unknown(m.$unknown);
  },
});

/** How many threads a pipeline may use. */
export interface ThreadingOptions extends Message {
  /** The most that one op may use. */
  maxIntraOpParallelism: number | undefined;
  /** Gives the pipeline a pool of its own, with this many. */
  privateThreadpoolSize: number | undefined;
}

export const ThreadingOptions: Codec<ThreadingOptions> = /* @__PURE__ */ defineMessage<ThreadingOptions>({
  typeName: "tensorflow.data.ThreadingOptions",
  fields: () => ({
    maxIntraOpParallelism: [1, "int32", { optional: true }],
    privateThreadpoolSize: [2, "int32", { optional: true }],
  }),
  read(r, m = { maxIntraOpParallelism: undefined, privateThreadpoolSize: undefined }) {
    for (const outer = r.enter(); r.more(outer); ) switch (r.tag()) {
      case (1 << 3) | VARINT: m.maxIntraOpParallelism = INT32.read(r); break;
      case (2 << 3) | VARINT: m.privateThreadpoolSize = INT32.read(r); break;
      default: r.unknown(m);
    }
    return m;
  },
  write(w, m) {
    if (m.maxIntraOpParallelism !== undefined) INT32.write(w, 1, m.maxIntraOpParallelism, ALWAYS);
    if (m.privateThreadpoolSize !== undefined) INT32.write(w, 2, m.privateThreadpoolSize, ALWAYS);
    w.unknown(m.$unknown);
  },
});

/** All the settings of an input pipeline, as in `tf.data.Options`. One that is absent is left to TensorFlow. */
export interface DatasetOptions extends Message {
  /** Parallel stages keep their elements in order. */
  deterministic: boolean | undefined;
  distributeOptions: DistributeOptions | undefined;
  optimizationOptions: OptimizationOptions | undefined;
  /** The last `prefetch` holds back a little, to leave the CPU free at the start of a step. */
  slack: boolean | undefined;
  threadingOptions: ThreadingOptions | undefined;
  externalStatePolicy: ExternalStatePolicy | undefined;
  autotuneOptions: AutotuneOptions | undefined;
  /** An iterator's checkpoint keeps its position, and not the contents of its buffers. */
  symbolicCheckpoint: boolean | undefined;
  /** Background threads start with the iterator, ahead of the first request. */
  warmStart: boolean | undefined;
  datasetName: string | undefined;
  /** The libraries that built the pipeline. */
  frameworkType: string[];
  serviceOptions: ServiceOptions | undefined;
}

export const DatasetOptions: Codec<DatasetOptions> = /* @__PURE__ */ defineMessage<DatasetOptions>({
  typeName: "tensorflow.data.Options",
  fields: () => ({
    deterministic: [1, "bool", { optional: true }],
    distributeOptions: [2, DistributeOptions],
    optimizationOptions: [3, OptimizationOptions],
    slack: [4, "bool", { optional: true }],
    threadingOptions: [5, ThreadingOptions],
    externalStatePolicy: [6, ExternalStatePolicy, { optional: true }],
    autotuneOptions: [7, AutotuneOptions],
    symbolicCheckpoint: [8, "bool", { optional: true }],
    warmStart: [9, "bool", { optional: true }],
    datasetName: [10, "string", { optional: true }],
    frameworkType: [11, "string", REPEATED],
    serviceOptions: [12, ServiceOptions],
  }),
  read(r, m = {
    deterministic: undefined, distributeOptions: undefined, optimizationOptions: undefined, slack: undefined, threadingOptions: undefined,
    externalStatePolicy: undefined, autotuneOptions: undefined, symbolicCheckpoint: undefined, warmStart: undefined,
    datasetName: undefined, frameworkType: [], serviceOptions: undefined,
  }) {
    for (const outer = r.enter(); r.more(outer); ) switch (r.tag()) {
      case (1 << 3) | VARINT: m.deterministic = BOOL.read(r); break;
      case (2 << 3) | LEN: m.distributeOptions = DistributeOptions.read(r, m.distributeOptions); break;
      case (3 << 3) | LEN: m.optimizationOptions = OptimizationOptions.read(r, m.optimizationOptions); break;
      case (4 << 3) | VARINT: m.slack = BOOL.read(r); break;
      case (5 << 3) | LEN: m.threadingOptions = ThreadingOptions.read(r, m.threadingOptions); break;
      case (6 << 3) | VARINT: m.externalStatePolicy = ENUM.read(r); break;
      case (7 << 3) | LEN: m.autotuneOptions = AutotuneOptions.read(r, m.autotuneOptions); break;
      case (8 << 3) | VARINT: m.symbolicCheckpoint = BOOL.read(r); break;
      case (9 << 3) | VARINT: m.warmStart = BOOL.read(r); break;
      case (10 << 3) | LEN: m.datasetName = STRING.read(r); break;
      case (11 << 3) | LEN: m.frameworkType = push(STRING.read(r), m.frameworkType); break;
      case (12 << 3) | LEN: m.serviceOptions = ServiceOptions.read(r, m.serviceOptions); break;
      default: r.unknown(m);
    }
    return m;
  },
  write(w, m) {
    if (m.deterministic !== undefined) BOOL.write(w, 1, m.deterministic, ALWAYS);
    w.message(2, DistributeOptions, m.distributeOptions);
    w.message(3, OptimizationOptions, m.optimizationOptions);
    if (m.slack !== undefined) BOOL.write(w, 4, m.slack, ALWAYS);
    w.message(5, ThreadingOptions, m.threadingOptions);
    if (m.externalStatePolicy !== undefined) ENUM.write(w, 6, m.externalStatePolicy, ALWAYS);
    w.message(7, AutotuneOptions, m.autotuneOptions);
    if (m.symbolicCheckpoint !== undefined) BOOL.write(w, 8, m.symbolicCheckpoint, ALWAYS);
    if (m.warmStart !== undefined) BOOL.write(w, 9, m.warmStart, ALWAYS);
    if (m.datasetName !== undefined) STRING.write(w, 10, m.datasetName, ALWAYS);
    w.repeated(11, STRING, m.frameworkType);
    w.message(12, ServiceOptions, m.serviceOptions);
    w.unknown(m.$unknown);
  },
});
