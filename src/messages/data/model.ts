import { defineMessage } from "../../wire/define.ts";
import { BOOL, type Codec, DOUBLE, EMPTY_INT64, EMPTY_UINT64, ENUM, I64, INT64, INT64_LIST, LEN, MAP, type Message, push, REPEATED, STRING, UINT64_LIST, VARINT } from "../../wire/index.ts";

/** How a stage of a pipeline turns input elements into output. The `ASYNC_` kinds work ahead into a buffer. */
export const NodeClass = {
  UNKNOWN: 0,
  /** It draws from several inputs in turn. */
  INTERLEAVE_MANY: 1,
  ASYNC_INTERLEAVE_MANY: 2,
  /** Each output takes a fixed number of inputs, as in `batch`. */
  KNOWN_RATIO: 3,
  ASYNC_KNOWN_RATIO: 4,
  /** That number has to be measured, as in `filter`. */
  UNKNOWN_RATIO: 5,
  ASYNC_UNKNOWN_RATIO: 6,
} as const;
export type NodeClass = number;

/** How tf.data searches for the best parallelism and buffer sizes. */
export const AutotuneAlgorithm = {
  DEFAULT: 0,
  /** Raises whichever setting helps most, one step at a time. */
  HILL_CLIMB: 1,
  GRADIENT_DESCENT: 2,
  /** Raises the settings as far as their limits and the budgets allow. */
  MAX_PARALLELISM: 3,
  /** Speeds up the slowest stage until the pipeline keeps pace with its consumer. */
  STAGE_BASED: 4,
} as const;
export type AutotuneAlgorithm = number;

/** What the autotuner has measured of a running input pipeline. */
export interface ModelProto extends Message {
  /** The stages, by id. */
  nodes: Map<bigint, ModelProto_Node>;
  /** The id of the last stage. */
  output: bigint;
  /** The id that the next new stage gets. */
  idCounter: bigint;
  optimizationParams: ModelProto_OptimizationParams | undefined;
  /** The consumer's recent pauses between elements, in microseconds. */
  gapTimes: BigUint64Array;
  datasetName: string;
}

export const ModelProto: Codec<ModelProto> = /* @__PURE__ */ defineMessage<ModelProto>({
  typeName: "tensorflow.data.model.ModelProto",
  fields: () => ({
    nodes: [1, ModelProto_Node, { mapKey: "int64" }],
    output: [2, "int64"],
    idCounter: [3, "int64"],
    optimizationParams: [5, ModelProto_OptimizationParams],
    gapTimes: [6, "uint64", REPEATED],
    datasetName: [7, "string"],
  }),
  read(r, m = { nodes: new Map(), output: 0n, idCounter: 0n, optimizationParams: undefined, gapTimes: EMPTY_UINT64, datasetName: "" }) {
    for (const outer = r.enter(); r.more(outer); ) switch (r.tag()) {
      case (1 << 3) | LEN: MAP.read(r, INT64, ModelProto_Node, m.nodes); break;
      case (2 << 3) | VARINT: m.output = INT64.read(r); break;
      case (3 << 3) | VARINT: m.idCounter = INT64.read(r); break;
      case (5 << 3) | LEN: m.optimizationParams = ModelProto_OptimizationParams.read(r, m.optimizationParams); break;
      case (6 << 3) | LEN: case (6 << 3) | VARINT: m.gapTimes = UINT64_LIST.read(r, m.gapTimes); break;
      case (7 << 3) | LEN: m.datasetName = STRING.read(r); break;
      default: r.unknown(m);
    }
    return m;
  },
  write(w, m) {
    MAP.write(w, 1, INT64, ModelProto_Node, m.nodes);
    INT64.write(w, 2, m.output);
    INT64.write(w, 3, m.idCounter);
    w.message(5, ModelProto_OptimizationParams, m.optimizationParams);
    UINT64_LIST.write(w, 6, m.gapTimes);
    STRING.write(w, 7, m.datasetName);
    w.unknown(m.$unknown);
  },
});

/** One stage of a pipeline, with its counters. */
export interface ModelProto_Node extends Message {
  id: bigint;
  name: string;
  /** The autotuner takes this stage and its inputs into account. */
  autotune: boolean;
  bufferedBytes: bigint;
  bufferedElements: bigint;
  bytesConsumed: bigint;
  bytesProduced: bigint;
  /** How many it has given out. */
  numElements: bigint;
  /** The total, in nanoseconds. */
  processingTime: bigint;
  /** Its counters are passed on to monitoring. */
  recordMetrics: boolean;
  parameters: ModelProto_Node_Parameter[];
  /** Divided by `inputProcessingTimeCount`, the mean time that an input takes for an element. */
  inputProcessingTimeSum: number;
  inputProcessingTimeCount: bigint;
  /** The ids of the stages that feed it. */
  inputs: BigInt64Array;
  nodeClass: NodeClass;
  /** Input elements for each output, where that is fixed. */
  ratio: number;
  /** Relates its parallelism to the number of elements that it buffers. */
  memoryRatio: number;
}

export const ModelProto_Node: Codec<ModelProto_Node> = /* @__PURE__ */ defineMessage<ModelProto_Node>({
  typeName: "tensorflow.data.model.ModelProto.Node",
  fields: () => ({
    id: [1, "int64"],
    name: [2, "string"],
    autotune: [3, "bool"],
    bufferedBytes: [4, "int64"],
    bufferedElements: [5, "int64"],
    bytesConsumed: [6, "int64"],
    bytesProduced: [7, "int64"],
    numElements: [8, "int64"],
    processingTime: [9, "int64"],
    recordMetrics: [10, "bool"],
    parameters: [11, ModelProto_Node_Parameter, REPEATED],
    inputProcessingTimeSum: [12, "double"],
    inputProcessingTimeCount: [13, "int64"],
    inputs: [14, "int64", REPEATED],
    nodeClass: [15, NodeClass],
    ratio: [16, "double"],
    memoryRatio: [17, "double"],
  }),
  read(r, m = {
    id: 0n, name: "", autotune: false, bufferedBytes: 0n, bufferedElements: 0n, bytesConsumed: 0n, bytesProduced: 0n, numElements: 0n,
    processingTime: 0n, recordMetrics: false, parameters: [], inputProcessingTimeSum: 0, inputProcessingTimeCount: 0n, inputs: EMPTY_INT64,
    nodeClass: 0, ratio: 0, memoryRatio: 0,
  }) {
    for (const outer = r.enter(); r.more(outer); ) switch (r.tag()) {
      case (1 << 3) | VARINT: m.id = INT64.read(r); break;
      case (2 << 3) | LEN: m.name = STRING.read(r); break;
      case (3 << 3) | VARINT: m.autotune = BOOL.read(r); break;
      case (4 << 3) | VARINT: m.bufferedBytes = INT64.read(r); break;
      case (5 << 3) | VARINT: m.bufferedElements = INT64.read(r); break;
      case (6 << 3) | VARINT: m.bytesConsumed = INT64.read(r); break;
      case (7 << 3) | VARINT: m.bytesProduced = INT64.read(r); break;
      case (8 << 3) | VARINT: m.numElements = INT64.read(r); break;
      case (9 << 3) | VARINT: m.processingTime = INT64.read(r); break;
      case (10 << 3) | VARINT: m.recordMetrics = BOOL.read(r); break;
      case (11 << 3) | LEN: m.parameters = push(ModelProto_Node_Parameter.read(r), m.parameters); break;
      case (12 << 3) | I64: m.inputProcessingTimeSum = DOUBLE.read(r); break;
      case (13 << 3) | VARINT: m.inputProcessingTimeCount = INT64.read(r); break;
      case (14 << 3) | LEN: case (14 << 3) | VARINT: m.inputs = INT64_LIST.read(r, m.inputs); break;
      case (15 << 3) | VARINT: m.nodeClass = ENUM.read(r); break;
      case (16 << 3) | I64: m.ratio = DOUBLE.read(r); break;
      case (17 << 3) | I64: m.memoryRatio = DOUBLE.read(r); break;
      default: r.unknown(m);
    }
    return m;
  },
  write(w, m) {
    INT64.write(w, 1, m.id);
    STRING.write(w, 2, m.name);
    BOOL.write(w, 3, m.autotune);
    INT64.write(w, 4, m.bufferedBytes);
    INT64.write(w, 5, m.bufferedElements);
    INT64.write(w, 6, m.bytesConsumed);
    INT64.write(w, 7, m.bytesProduced);
    INT64.write(w, 8, m.numElements);
    INT64.write(w, 9, m.processingTime);
    BOOL.write(w, 10, m.recordMetrics);
    w.repeated(11, ModelProto_Node_Parameter, m.parameters);
    DOUBLE.write(w, 12, m.inputProcessingTimeSum);
    INT64.write(w, 13, m.inputProcessingTimeCount);
    INT64_LIST.write(w, 14, m.inputs);
    ENUM.write(w, 15, m.nodeClass);
    DOUBLE.write(w, 16, m.ratio);
    DOUBLE.write(w, 17, m.memoryRatio);
    w.unknown(m.$unknown);
  },
});

/** A setting of a stage, such as its parallelism, and the range in which it may move. */
export interface ModelProto_Node_Parameter extends Message {
  name: string;
  /** What the autotuner is trying. */
  value: number;
  /** What the running stage uses. */
  stateValue: number;
  min: number;
  max: number;
  tunable: boolean;
}

export const ModelProto_Node_Parameter: Codec<ModelProto_Node_Parameter> = /* @__PURE__ */ defineMessage<ModelProto_Node_Parameter>({
  typeName: "tensorflow.data.model.ModelProto.Node.Parameter",
  fields: () => ({
    name: [1, "string"],
    value: [2, "double"],
    stateValue: [3, "double"],
    min: [4, "double"],
    max: [5, "double"],
    tunable: [6, "bool"],
  }),
  read(r, m = { name: "", value: 0, stateValue: 0, min: 0, max: 0, tunable: false }) {
    for (const outer = r.enter(); r.more(outer); ) switch (r.tag()) {
      case (1 << 3) | LEN: m.name = STRING.read(r); break;
      case (2 << 3) | I64: m.value = DOUBLE.read(r); break;
      case (3 << 3) | I64: m.stateValue = DOUBLE.read(r); break;
      case (4 << 3) | I64: m.min = DOUBLE.read(r); break;
      case (5 << 3) | I64: m.max = DOUBLE.read(r); break;
      case (6 << 3) | VARINT: m.tunable = BOOL.read(r); break;
      default: r.unknown(m);
    }
    return m;
  },
  write(w, m) {
    STRING.write(w, 1, m.name);
    DOUBLE.write(w, 2, m.value);
    DOUBLE.write(w, 3, m.stateValue);
    DOUBLE.write(w, 4, m.min);
    DOUBLE.write(w, 5, m.max);
    BOOL.write(w, 6, m.tunable);
    w.unknown(m.$unknown);
  },
});

/** The method and the limits of one round of tuning. */
export interface ModelProto_OptimizationParams extends Message {
  algorithm: AutotuneAlgorithm;
  /** In cores. */
  cpuBudget: bigint;
  /** In bytes. */
  ramBudget: bigint;
  /** How long the consumer takes from one request for an element to the next. */
  modelInputTime: number;
}

export const ModelProto_OptimizationParams: Codec<ModelProto_OptimizationParams> = /* @__PURE__ */ defineMessage<ModelProto_OptimizationParams>({
  typeName: "tensorflow.data.model.ModelProto.OptimizationParams",
  fields: () => ({
    algorithm: [1, AutotuneAlgorithm],
    cpuBudget: [2, "int64"],
    ramBudget: [3, "int64"],
    modelInputTime: [4, "double"],
  }),
  read(r, m = { algorithm: 0, cpuBudget: 0n, ramBudget: 0n, modelInputTime: 0 }) {
    for (const outer = r.enter(); r.more(outer); ) switch (r.tag()) {
      case (1 << 3) | VARINT: m.algorithm = ENUM.read(r); break;
      case (2 << 3) | VARINT: m.cpuBudget = INT64.read(r); break;
      case (3 << 3) | VARINT: m.ramBudget = INT64.read(r); break;
      case (4 << 3) | I64: m.modelInputTime = DOUBLE.read(r); break;
      default: r.unknown(m);
    }
    return m;
  },
  write(w, m) {
    ENUM.write(w, 1, m.algorithm);
    INT64.write(w, 2, m.cpuBudget);
    INT64.write(w, 3, m.ramBudget);
    DOUBLE.write(w, 4, m.modelInputTime);
    w.unknown(m.$unknown);
  },
});
