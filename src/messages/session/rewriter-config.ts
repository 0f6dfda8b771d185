import { defineMessage } from "../../wire/define.ts";
import { BOOL, type Codec, ENUM, INT32, INT64, LEN, MAP, type Message, push, REPEATED, STRING, STRING_KEY, VARINT } from "../../wire/index.ts";
import { AttrValue } from "../graph/attr-value.ts";
import { VerifierConfig } from "./verifier-config.ts";

/** Whether one pass of the graph optimizer runs. */
export const RewriterConfig_Toggle = {
  /** On for most passes. */
  DEFAULT: 0,
  ON: 1,
  OFF: 2,
  /** Also makes changes that are safe only for usual graphs. */
  AGGRESSIVE: 3,
  /** Runs the pass's MLIR version in its place. */
  EXPERIMENTAL_MLIR: 4,
  EXPERIMENTAL_BOTH: 5,
} as const;
export type RewriterConfig_Toggle = number;

/** How to reorder the axes of images on a CPU. N is the batch, C the channel, H the height and W the width. */
export const RewriterConfig_CpuLayout = {
  NO_CONVERSION_ON_CPU: 0,
  NCHW_TO_NHWC: 1,
  NHWC_TO_NCHW: 2,
} as const;
export type RewriterConfig_CpuLayout = number;

/** How many times the whole list of passes runs. */
export const RewriterConfig_NumIterationsType = {
  DEFAULT_NUM_ITERS: 0,
  ONE: 1,
  TWO: 2,
} as const;
export type RewriterConfig_NumIterationsType = number;

/** How the optimizer may trade time for memory. */
export const RewriterConfig_MemOptType = {
  DEFAULT_MEM_OPT: 0,
  NO_MEM_OPT: 1,
  /** Only at nodes that are marked for it. */
  MANUAL: 2,
  /** Any of the three ways below. */
  HEURISTICS: 3,
  /** Parks tensors in the host's memory. */
  SWAPPING_HEURISTICS: 4,
  /** Works a tensor out again in place of keeping it. */
  RECOMPUTATION_HEURISTICS: 5,
  /** Orders the work so that fewer tensors live at once. */
  SCHEDULING_HEURISTICS: 6,
} as const;
export type RewriterConfig_MemOptType = number;

/** Settings of the pass that copies a graph onto several devices. */
export interface AutoParallelOptions extends Message {
  enable: boolean;
  numReplicas: number;
}

export const AutoParallelOptions: Codec<AutoParallelOptions> = /* @__PURE__ */ defineMessage<AutoParallelOptions>({
  typeName: "tensorflow.AutoParallelOptions",
  fields: () => ({
    enable: [1, "bool"],
    numReplicas: [2, "int32"],
  }),
  read(r, m = { enable: false, numReplicas: 0 }) {
    for (const outer = r.enter(); r.more(outer); ) switch (r.tag()) {
      case (1 << 3) | VARINT: m.enable = BOOL.read(r); break;
      case (2 << 3) | VARINT: m.numReplicas = INT32.read(r); break;
      default: r.unknown(m);
    }
    return m;
  },
  write(w, m) {
    BOOL.write(w, 1, m.enable);
    INT32.write(w, 2, m.numReplicas);
    w.unknown(m.$unknown);
  },
});

/** Settings of the pass that puts the inputs of like ops in one block of memory, so that one op can do for all. */
export interface ScopedAllocatorOptions extends Message {
  /** The ops to treat so. */
  enableOp: string[];
}

export const ScopedAllocatorOptions: Codec<ScopedAllocatorOptions> = /* @__PURE__ */ defineMessage<ScopedAllocatorOptions>({
  typeName: "tensorflow.ScopedAllocatorOptions",
  fields: () => ({
    enableOp: [1, "string", REPEATED],
  }),
  read(r, m = { enableOp: [] }) {
    for (const outer = r.enter(); r.more(outer); ) switch (r.tag()) {
      case (1 << 3) | LEN: m.enableOp = push(STRING.read(r), m.enableOp); break;
      default: r.unknown(m);
    }
    return m;
  },
  write(w, m) {
    w.repeated(1, STRING, m.enableOp);
    w.unknown(m.$unknown);
  },
});

/** The passes with which Grappler, TensorFlow's graph optimizer, rewrites a graph before it runs. */
export interface RewriterConfig extends Message {
  /** Reorders the axes of images to suit a GPU. */
  layoutOptimizer: RewriterConfig_Toggle;
  /** Keeps nodes that no result depends on. */
  disableModelPruning: boolean;
  constantFolding: RewriterConfig_Toggle;
  memoryOptimization: RewriterConfig_MemOptType;
  autoParallel: AutoParallelOptions | undefined;
  /** The scope of the nodes whose inputs may be worked out again. By default, `gradients/`. */
  memoryOptimizerTargetNodeNameScope: string;
  arithmeticOptimization: RewriterConfig_Toggle;
  /** Drops needless control inputs. */
  dependencyOptimization: RewriterConfig_Toggle;
  loopOptimization: RewriterConfig_Toggle;
  functionOptimization: RewriterConfig_Toggle;
  /** Takes out asserts and prints. */
  debugStripper: RewriterConfig_Toggle;
  metaOptimizerIterations: RewriterConfig_NumIterationsType;
  shapeOptimization: RewriterConfig_Toggle;
  /** Replaces groups of ops with fused ones. */
  remapping: RewriterConfig_Toggle;
  scopedAllocatorOptimization: RewriterConfig_Toggle;
  scopedAllocatorOpts: ScopedAllocatorOptions | undefined;
  /** Smaller graphs are left alone. 0 lets TensorFlow choose, and a negative number leaves none alone. */
  minGraphNodes: number;
  /** Moves small ops to the CPU. */
  pinToHostOptimization: RewriterConfig_Toggle;
  /** Turns all of Grappler off. */
  disableMetaOptimizer: boolean;
  /** For one graph. There is no limit unless it is positive. */
  metaOptimizerTimeoutMs: bigint;
  /** A pass that fails stops the run, in place of being skipped. */
  failOnOptimizerErrors: boolean;
  /** Picks the version of a function that suits its device. */
  implementationSelector: RewriterConfig_Toggle;
  /** Uses float16 on a GPU where that is safe. */
  autoMixedPrecision: RewriterConfig_Toggle;
  commonSubgraphElimination: RewriterConfig_Toggle;
  /** The former name of `autoMixedPrecisionOnednnBfloat16`. */
  autoMixedPrecisionMkl: RewriterConfig_Toggle;
  experimentalDisableCompressedTensorOptimization: boolean;
  experimentalDisableFoldingQuantizationEmulation: boolean;
  usePluginOptimizers: RewriterConfig_Toggle;
  /** Imitates the float16 pass on a CPU. */
  autoMixedPrecisionCpu: RewriterConfig_Toggle;
  experimentalConditionalCodeMotion: RewriterConfig_Toggle;
  /** Uses bfloat16 on a CPU where that is safe. */
  autoMixedPrecisionOnednnBfloat16: RewriterConfig_Toggle;
  disableTfgOptimizer: boolean;
  cpuLayoutConversion: RewriterConfig_CpuLayout;
  /** If it lists any passes, just these run, in this order. */
  optimizers: string[];
  customOptimizers: RewriterConfig_CustomGraphOptimizer[];
  /** The checks after each pass. */
  interOptimizerVerifierConfig: VerifierConfig | undefined;
  /** The checks after the last. */
  postOptimizationVerifierConfig: VerifierConfig | undefined;
}

export const RewriterConfig: Codec<RewriterConfig> = /* @__PURE__ */ defineMessage<RewriterConfig>({
  typeName: "tensorflow.RewriterConfig",
  fields: () => ({
    layoutOptimizer: [1, RewriterConfig_Toggle],
    disableModelPruning: [2, "bool"],
    constantFolding: [3, RewriterConfig_Toggle],
    memoryOptimization: [4, RewriterConfig_MemOptType],
    autoParallel: [5, AutoParallelOptions],
    memoryOptimizerTargetNodeNameScope: [6, "string"],
    arithmeticOptimization: [7, RewriterConfig_Toggle],
    dependencyOptimization: [8, RewriterConfig_Toggle],
    loopOptimization: [9, RewriterConfig_Toggle],
    functionOptimization: [10, RewriterConfig_Toggle],
    debugStripper: [11, RewriterConfig_Toggle],
    metaOptimizerIterations: [12, RewriterConfig_NumIterationsType],
    shapeOptimization: [13, RewriterConfig_Toggle],
    remapping: [14, RewriterConfig_Toggle],
    scopedAllocatorOptimization: [15, RewriterConfig_Toggle],
    scopedAllocatorOpts: [16, ScopedAllocatorOptions],
    minGraphNodes: [17, "int32"],
    pinToHostOptimization: [18, RewriterConfig_Toggle],
    disableMetaOptimizer: [19, "bool"],
    metaOptimizerTimeoutMs: [20, "int64"],
    failOnOptimizerErrors: [21, "bool"],
    implementationSelector: [22, RewriterConfig_Toggle],
    autoMixedPrecision: [23, RewriterConfig_Toggle],
    commonSubgraphElimination: [24, RewriterConfig_Toggle],
    autoMixedPrecisionMkl: [25, RewriterConfig_Toggle],
    experimentalDisableCompressedTensorOptimization: [26, "bool"],
    experimentalDisableFoldingQuantizationEmulation: [27, "bool"],
    usePluginOptimizers: [28, RewriterConfig_Toggle],
    autoMixedPrecisionCpu: [29, RewriterConfig_Toggle],
    experimentalConditionalCodeMotion: [30, RewriterConfig_Toggle],
    autoMixedPrecisionOnednnBfloat16: [31, RewriterConfig_Toggle],
    disableTfgOptimizer: [32, "bool"],
    cpuLayoutConversion: [50, RewriterConfig_CpuLayout],
    optimizers: [100, "string", REPEATED],
    customOptimizers: [200, RewriterConfig_CustomGraphOptimizer, REPEATED],
    interOptimizerVerifierConfig: [300, VerifierConfig],
    postOptimizationVerifierConfig: [301, VerifierConfig],
  }),
  read(r, m = {
    layoutOptimizer: 0, disableModelPruning: false, constantFolding: 0, memoryOptimization: 0, autoParallel: undefined,
    memoryOptimizerTargetNodeNameScope: "", arithmeticOptimization: 0, dependencyOptimization: 0, loopOptimization: 0, functionOptimization: 0,
    debugStripper: 0, metaOptimizerIterations: 0, shapeOptimization: 0, remapping: 0, scopedAllocatorOptimization: 0,
    scopedAllocatorOpts: undefined, minGraphNodes: 0, pinToHostOptimization: 0, disableMetaOptimizer: false, metaOptimizerTimeoutMs: 0n,
    failOnOptimizerErrors: false, implementationSelector: 0, autoMixedPrecision: 0, commonSubgraphElimination: 0, autoMixedPrecisionMkl: 0,
    experimentalDisableCompressedTensorOptimization: false, experimentalDisableFoldingQuantizationEmulation: false, usePluginOptimizers: 0,
    autoMixedPrecisionCpu: 0, experimentalConditionalCodeMotion: 0, autoMixedPrecisionOnednnBfloat16: 0, disableTfgOptimizer: false,
    cpuLayoutConversion: 0, optimizers: [], customOptimizers: [], interOptimizerVerifierConfig: undefined, postOptimizationVerifierConfig: undefined,
  }) {
    for (const outer = r.enter(); r.more(outer); ) switch (r.tag()) {
      case (1 << 3) | VARINT: m.layoutOptimizer = ENUM.read(r); break;
      case (2 << 3) | VARINT: m.disableModelPruning = BOOL.read(r); break;
      case (3 << 3) | VARINT: m.constantFolding = ENUM.read(r); break;
      case (4 << 3) | VARINT: m.memoryOptimization = ENUM.read(r); break;
      case (5 << 3) | LEN: m.autoParallel = AutoParallelOptions.read(r, m.autoParallel); break;
      case (6 << 3) | LEN: m.memoryOptimizerTargetNodeNameScope = STRING.read(r); break;
      case (7 << 3) | VARINT: m.arithmeticOptimization = ENUM.read(r); break;
      case (8 << 3) | VARINT: m.dependencyOptimization = ENUM.read(r); break;
      case (9 << 3) | VARINT: m.loopOptimization = ENUM.read(r); break;
      case (10 << 3) | VARINT: m.functionOptimization = ENUM.read(r); break;
      case (11 << 3) | VARINT: m.debugStripper = ENUM.read(r); break;
      case (12 << 3) | VARINT: m.metaOptimizerIterations = ENUM.read(r); break;
      case (13 << 3) | VARINT: m.shapeOptimization = ENUM.read(r); break;
      case (14 << 3) | VARINT: m.remapping = ENUM.read(r); break;
      case (15 << 3) | VARINT: m.scopedAllocatorOptimization = ENUM.read(r); break;
      case (16 << 3) | LEN: m.scopedAllocatorOpts = ScopedAllocatorOptions.read(r, m.scopedAllocatorOpts); break;
      case (17 << 3) | VARINT: m.minGraphNodes = INT32.read(r); break;
      case (18 << 3) | VARINT: m.pinToHostOptimization = ENUM.read(r); break;
      case (19 << 3) | VARINT: m.disableMetaOptimizer = BOOL.read(r); break;
      case (20 << 3) | VARINT: m.metaOptimizerTimeoutMs = INT64.read(r); break;
      case (21 << 3) | VARINT: m.failOnOptimizerErrors = BOOL.read(r); break;
      case (22 << 3) | VARINT: m.implementationSelector = ENUM.read(r); break;
      case (23 << 3) | VARINT: m.autoMixedPrecision = ENUM.read(r); break;
      case (24 << 3) | VARINT: m.commonSubgraphElimination = ENUM.read(r); break;
      case (25 << 3) | VARINT: m.autoMixedPrecisionMkl = ENUM.read(r); break;
      case (26 << 3) | VARINT: m.experimentalDisableCompressedTensorOptimization = BOOL.read(r); break;
      case (27 << 3) | VARINT: m.experimentalDisableFoldingQuantizationEmulation = BOOL.read(r); break;
      case (28 << 3) | VARINT: m.usePluginOptimizers = ENUM.read(r); break;
      case (29 << 3) | VARINT: m.autoMixedPrecisionCpu = ENUM.read(r); break;
      case (30 << 3) | VARINT: m.experimentalConditionalCodeMotion = ENUM.read(r); break;
      case (31 << 3) | VARINT: m.autoMixedPrecisionOnednnBfloat16 = ENUM.read(r); break;
      case (32 << 3) | VARINT: m.disableTfgOptimizer = BOOL.read(r); break;
      case (50 << 3) | VARINT: m.cpuLayoutConversion = ENUM.read(r); break;
      case (100 << 3) | LEN: m.optimizers = push(STRING.read(r), m.optimizers); break;
      case (200 << 3) | LEN: m.customOptimizers = push(RewriterConfig_CustomGraphOptimizer.read(r), m.customOptimizers); break;
      case (300 << 3) | LEN: m.interOptimizerVerifierConfig = VerifierConfig.read(r, m.interOptimizerVerifierConfig); break;
      case (301 << 3) | LEN: m.postOptimizationVerifierConfig = VerifierConfig.read(r, m.postOptimizationVerifierConfig); break;
      default: r.unknown(m);
    }
    return m;
  },
  write(w, m) {
    ENUM.write(w, 1, m.layoutOptimizer);
    BOOL.write(w, 2, m.disableModelPruning);
    ENUM.write(w, 3, m.constantFolding);
    ENUM.write(w, 4, m.memoryOptimization);
    w.message(5, AutoParallelOptions, m.autoParallel);
    STRING.write(w, 6, m.memoryOptimizerTargetNodeNameScope);
    ENUM.write(w, 7, m.arithmeticOptimization);
    ENUM.write(w, 8, m.dependencyOptimization);
    ENUM.write(w, 9, m.loopOptimization);
    ENUM.write(w, 10, m.functionOptimization);
    ENUM.write(w, 11, m.debugStripper);
    ENUM.write(w, 12, m.metaOptimizerIterations);
    ENUM.write(w, 13, m.shapeOptimization);
    ENUM.write(w, 14, m.remapping);
    ENUM.write(w, 15, m.scopedAllocatorOptimization);
    w.message(16, ScopedAllocatorOptions, m.scopedAllocatorOpts);
    INT32.write(w, 17, m.minGraphNodes);
    ENUM.write(w, 18, m.pinToHostOptimization);
    BOOL.write(w, 19, m.disableMetaOptimizer);
    INT64.write(w, 20, m.metaOptimizerTimeoutMs);
    BOOL.write(w, 21, m.failOnOptimizerErrors);
    ENUM.write(w, 22, m.implementationSelector);
    ENUM.write(w, 23, m.autoMixedPrecision);
    ENUM.write(w, 24, m.commonSubgraphElimination);
    ENUM.write(w, 25, m.autoMixedPrecisionMkl);
    BOOL.write(w, 26, m.experimentalDisableCompressedTensorOptimization);
    BOOL.write(w, 27, m.experimentalDisableFoldingQuantizationEmulation);
    ENUM.write(w, 28, m.usePluginOptimizers);
    ENUM.write(w, 29, m.autoMixedPrecisionCpu);
    ENUM.write(w, 30, m.experimentalConditionalCodeMotion);
    ENUM.write(w, 31, m.autoMixedPrecisionOnednnBfloat16);
    BOOL.write(w, 32, m.disableTfgOptimizer);
    ENUM.write(w, 50, m.cpuLayoutConversion);
    w.repeated(100, STRING, m.optimizers);
    w.repeated(200, RewriterConfig_CustomGraphOptimizer, m.customOptimizers);
    w.message(300, VerifierConfig, m.interOptimizerVerifierConfig);
    w.message(301, VerifierConfig, m.postOptimizationVerifierConfig);
    w.unknown(m.$unknown);
  },
});

/** A pass that a library has added, with its settings. */
export interface RewriterConfig_CustomGraphOptimizer extends Message {
  name: string;
  parameterMap: Map<string, AttrValue>;
}

export const RewriterConfig_CustomGraphOptimizer: Codec<RewriterConfig_CustomGraphOptimizer> = /* @__PURE__ */ defineMessage<RewriterConfig_CustomGraphOptimizer>({
  typeName: "tensorflow.RewriterConfig.CustomGraphOptimizer",
  fields: () => ({
    name: [1, "string"],
    parameterMap: [2, AttrValue, { mapKey: "string" }],
  }),
  read(r, m = { name: "", parameterMap: new Map() }) {
    for (const outer = r.enter(); r.more(outer); ) switch (r.tag()) {
      case (1 << 3) | LEN: m.name = STRING.read(r); break;
      case (2 << 3) | LEN: MAP.read(r, STRING_KEY, AttrValue, m.parameterMap); break;
      default: r.unknown(m);
    }
    return m;
  },
  write(w, m) {
    STRING.write(w, 1, m.name);
    MAP.write(w, 2, STRING_KEY, AttrValue, m.parameterMap);
    w.unknown(m.$unknown);
  },
});
