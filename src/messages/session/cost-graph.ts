import { defineMessage } from "../../wire/define.ts";
import { BOOL, type Codec, EMPTY_INT32, ENUM, FLOAT, I32, INT32, INT32_LIST, INT64, LEN, type Message, push, REPEATED, STRING, VARINT } from "../../wire/index.ts";
import { TensorShapeProto } from "../tensor/tensor-shape.ts";
import { DataType } from "../tensor/types.ts";

/** A graph with the time and the memory that each node costs. */
export interface CostGraphDef extends Message {
  node: CostGraphDef_Node[];
  cost: CostGraphDef_AggregatedCost[];
}

export const CostGraphDef: Codec<CostGraphDef> = /* @__PURE__ */ defineMessage<CostGraphDef>({
  typeName: "tensorflow.CostGraphDef",
  fields: () => ({
    node: [1, CostGraphDef_Node, REPEATED],
    cost: [2, CostGraphDef_AggregatedCost, REPEATED],
  }),
  read(r, m = { node: [], cost: [] }) {
    for (const outer = r.enter(); r.more(outer); ) switch (r.tag()) {
      case (1 << 3) | LEN: m.node = push(CostGraphDef_Node.read(r), m.node); break;
      case (2 << 3) | LEN: m.cost = push(CostGraphDef_AggregatedCost.read(r), m.cost); break;
      default: r.unknown(m);
    }
    return m;
  },
  write(w, m) {
    w.repeated(1, CostGraphDef_Node, m.node);
    w.repeated(2, CostGraphDef_AggregatedCost, m.cost);
    w.unknown(m.$unknown);
  },
});

/** The costs of one node, in bytes and microseconds. The sizes that start with `host` or `device` are no longer filled. */
export interface CostGraphDef_Node extends Message {
  name: string;
  device: string;
  /** Other nodes refer to it by this. */
  id: number;
  inputInfo: CostGraphDef_Node_InputInfo[];
  outputInfo: CostGraphDef_Node_OutputInfo[];
  temporaryMemorySize: bigint;
  /** Its outputs are results of the step, so their memory stays taken. */
  isFinal: boolean;
  /** The ids of the nodes that must run before it. */
  controlInput: Int32Array;
  /** Its whole time. */
  computeCost: bigint;
  hostTempMemorySize: bigint;
  deviceTempMemorySize: bigint;
  persistentMemorySize: bigint;
  /** An estimate of the time for its arithmetic. */
  computeTime: bigint;
  /** An estimate of the time for its reads and writes. */
  memoryTime: bigint;
  devicePersistentMemorySize: bigint;
  /** The estimates are rough. */
  inaccurate: boolean;
}

export const CostGraphDef_Node: Codec<CostGraphDef_Node> = /* @__PURE__ */ defineMessage<CostGraphDef_Node>({
  typeName: "tensorflow.CostGraphDef.Node",
  fields: () => ({
    name: [1, "string"],
    device: [2, "string"],
    id: [3, "int32"],
    inputInfo: [4, CostGraphDef_Node_InputInfo, REPEATED],
    outputInfo: [5, CostGraphDef_Node_OutputInfo, REPEATED],
    temporaryMemorySize: [6, "int64"],
    isFinal: [7, "bool"],
    controlInput: [8, "int32", REPEATED],
    computeCost: [9, "int64"],
    hostTempMemorySize: [10, "int64"],
    deviceTempMemorySize: [11, "int64"],
    persistentMemorySize: [12, "int64"],
    computeTime: [14, "int64"],
    memoryTime: [15, "int64"],
    devicePersistentMemorySize: [16, "int64"],
    inaccurate: [17, "bool"],
  }),
  read(r, m = {
    name: "", device: "", id: 0, inputInfo: [], outputInfo: [], temporaryMemorySize: 0n, isFinal: false, controlInput: EMPTY_INT32,
    computeCost: 0n, hostTempMemorySize: 0n, deviceTempMemorySize: 0n, persistentMemorySize: 0n, computeTime: 0n, memoryTime: 0n,
    devicePersistentMemorySize: 0n, inaccurate: false,
  }) {
    for (const outer = r.enter(); r.more(outer); ) switch (r.tag()) {
      case (1 << 3) | LEN: m.name = STRING.read(r); break;
      case (2 << 3) | LEN: m.device = STRING.read(r); break;
      case (3 << 3) | VARINT: m.id = INT32.read(r); break;
      case (4 << 3) | LEN: m.inputInfo = push(CostGraphDef_Node_InputInfo.read(r), m.inputInfo); break;
      case (5 << 3) | LEN: m.outputInfo = push(CostGraphDef_Node_OutputInfo.read(r), m.outputInfo); break;
      case (6 << 3) | VARINT: m.temporaryMemorySize = INT64.read(r); break;
      case (7 << 3) | VARINT: m.isFinal = BOOL.read(r); break;
      case (8 << 3) | LEN: case (8 << 3) | VARINT: m.controlInput = INT32_LIST.read(r, m.controlInput); break;
      case (9 << 3) | VARINT: m.computeCost = INT64.read(r); break;
      case (10 << 3) | VARINT: m.hostTempMemorySize = INT64.read(r); break;
      case (11 << 3) | VARINT: m.deviceTempMemorySize = INT64.read(r); break;
      case (12 << 3) | VARINT: m.persistentMemorySize = INT64.read(r); break;
      case (14 << 3) | VARINT: m.computeTime = INT64.read(r); break;
      case (15 << 3) | VARINT: m.memoryTime = INT64.read(r); break;
      case (16 << 3) | VARINT: m.devicePersistentMemorySize = INT64.read(r); break;
      case (17 << 3) | VARINT: m.inaccurate = BOOL.read(r); break;
      default: r.unknown(m);
    }
    return m;
  },
  write(w, m) {
    STRING.write(w, 1, m.name);
    STRING.write(w, 2, m.device);
    INT32.write(w, 3, m.id);
    w.repeated(4, CostGraphDef_Node_InputInfo, m.inputInfo);
    w.repeated(5, CostGraphDef_Node_OutputInfo, m.outputInfo);
    INT64.write(w, 6, m.temporaryMemorySize);
    BOOL.write(w, 7, m.isFinal);
    INT32_LIST.write(w, 8, m.controlInput);
    INT64.write(w, 9, m.computeCost);
    INT64.write(w, 10, m.hostTempMemorySize);
    INT64.write(w, 11, m.deviceTempMemorySize);
    INT64.write(w, 12, m.persistentMemorySize);
    INT64.write(w, 14, m.computeTime);
    INT64.write(w, 15, m.memoryTime);
    INT64.write(w, 16, m.devicePersistentMemorySize);
    BOOL.write(w, 17, m.inaccurate);
    w.unknown(m.$unknown);
  },
});

/** Where an input comes from. */
export interface CostGraphDef_Node_InputInfo extends Message {
  /** The id of the node that makes it. */
  precedingNode: number;
  /** Which of that node's outputs it is. */
  precedingPort: number;
}

export const CostGraphDef_Node_InputInfo: Codec<CostGraphDef_Node_InputInfo> = /* @__PURE__ */ defineMessage<CostGraphDef_Node_InputInfo>({
  typeName: "tensorflow.CostGraphDef.Node.InputInfo",
  fields: () => ({
    precedingNode: [1, "int32"],
    precedingPort: [2, "int32"],
  }),
  read(r, m = { precedingNode: 0, precedingPort: 0 }) {
    for (const outer = r.enter(); r.more(outer); ) switch (r.tag()) {
      case (1 << 3) | VARINT: m.precedingNode = INT32.read(r); break;
      case (2 << 3) | VARINT: m.precedingPort = INT32.read(r); break;
      default: r.unknown(m);
    }
    return m;
  },
  write(w, m) {
    INT32.write(w, 1, m.precedingNode);
    INT32.write(w, 2, m.precedingPort);
    w.unknown(m.$unknown);
  },
});

/** The memory that an output takes. */
export interface CostGraphDef_Node_OutputInfo extends Message {
  /** In bytes. */
  size: bigint;
  /** The input whose memory it reuses, or -1. */
  aliasInputPort: bigint;
  shape: TensorShapeProto | undefined;
  dtype: DataType;
}

export const CostGraphDef_Node_OutputInfo: Codec<CostGraphDef_Node_OutputInfo> = /* @__PURE__ */ defineMessage<CostGraphDef_Node_OutputInfo>({
  typeName: "tensorflow.CostGraphDef.Node.OutputInfo",
  fields: () => ({
    size: [1, "int64"],
    aliasInputPort: [2, "int64"],
    shape: [3, TensorShapeProto],
    dtype: [4, DataType],
  }),
  read(r, m = { size: 0n, aliasInputPort: 0n, shape: undefined, dtype: 0 }) {
    for (const outer = r.enter(); r.more(outer); ) switch (r.tag()) {
      case (1 << 3) | VARINT: m.size = INT64.read(r); break;
      case (2 << 3) | VARINT: m.aliasInputPort = INT64.read(r); break;
      case (3 << 3) | LEN: m.shape = TensorShapeProto.read(r, m.shape); break;
      case (4 << 3) | VARINT: m.dtype = ENUM.read(r); break;
      default: r.unknown(m);
    }
    return m;
  },
  write(w, m) {
    INT64.write(w, 1, m.size);
    INT64.write(w, 2, m.aliasInputPort);
    w.message(3, TensorShapeProto, m.shape);
    ENUM.write(w, 4, m.dtype);
    w.unknown(m.$unknown);
  },
});

/** A total over the whole graph. */
export interface CostGraphDef_AggregatedCost extends Message {
  cost: number;
  /** What is counted, such as `memory`. */
  dimension: string;
}

export const CostGraphDef_AggregatedCost: Codec<CostGraphDef_AggregatedCost> = /* @__PURE__ */ defineMessage<CostGraphDef_AggregatedCost>({
  typeName: "tensorflow.CostGraphDef.AggregatedCost",
  fields: () => ({
    cost: [1, "float"],
    dimension: [2, "string"],
  }),
  read(r, m = { cost: 0, dimension: "" }) {
    for (const outer = r.enter(); r.more(outer); ) switch (r.tag()) {
      case (1 << 3) | I32: m.cost = FLOAT.read(r); break;
      case (2 << 3) | LEN: m.dimension = STRING.read(r); break;
      default: r.unknown(m);
    }
    return m;
  },
  write(w, m) {
    FLOAT.write(w, 1, m.cost);
    STRING.write(w, 2, m.dimension);
    w.unknown(m.$unknown);
  },
});
