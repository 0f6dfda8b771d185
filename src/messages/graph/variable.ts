import { type Codec, defineMessage, EMPTY_INT64, LEN, type Message, VARINT } from "../../wire/index.ts";

/** When the copies of a variable on several devices are brought into line. */
export const VariableSynchronization = {
  /** Left to the distribution strategy. */
  VARIABLE_SYNCHRONIZATION_AUTO: 0,
  /** There is only one copy. */
  VARIABLE_SYNCHRONIZATION_NONE: 1,
  VARIABLE_SYNCHRONIZATION_ON_WRITE: 2,
  VARIABLE_SYNCHRONIZATION_ON_READ: 3,
} as const;
export type VariableSynchronization = number;

/** How the values from several replicas become one. */
export const VariableAggregation = {
  /** They do not: an update from several replicas is an error. */
  VARIABLE_AGGREGATION_NONE: 0,
  VARIABLE_AGGREGATION_SUM: 1,
  VARIABLE_AGGREGATION_MEAN: 2,
  VARIABLE_AGGREGATION_ONLY_FIRST_REPLICA: 3,
} as const;
export type VariableAggregation = number;

/** The parts of a graph that together make one variable. */
export interface VariableDef extends Message {
  variableName: string;
  /** The op that gives it its first value. */
  initializerName: string;
  /** The tensor through which it is read. */
  snapshotName: string;
  /** Set if it is one part of a larger variable. */
  saveSliceInfoDef: SaveSliceInfoDef | undefined;
  /** It is reached through a handle, not through a `_REF` tensor. */
  isResource: boolean;
  initialValueName: string;
  trainable: boolean;
  synchronization: VariableSynchronization;
  aggregation: VariableAggregation;
}

export const VariableDef: Codec<VariableDef> = /* @__PURE__ */ defineMessage<VariableDef>({
  typeName: "tensorflow.VariableDef",
  fields: () => [
    [1, "variableName", "string"],
    [2, "initializerName", "string"],
    [3, "snapshotName", "string"],
    [4, "saveSliceInfoDef", SaveSliceInfoDef],
    [5, "isResource", "bool"],
    [6, "initialValueName", "string"],
    [7, "trainable", "bool"],
    [8, "synchronization", VariableSynchronization],
    [9, "aggregation", VariableAggregation],
  ],
  read(r, m = {
    variableName: "", initializerName: "", snapshotName: "", saveSliceInfoDef: undefined, isResource: false, initialValueName: "",
    trainable: false, synchronization: 0, aggregation: 0,
  }) {
    for (const outer = r.enter(); r.more(outer); ) switch (r.tag()) {
      case (1 << 3) | LEN: m.variableName = r.string(); break;
      case (2 << 3) | LEN: m.initializerName = r.string(); break;
      case (3 << 3) | LEN: m.snapshotName = r.string(); break;
      case (4 << 3) | LEN: m.saveSliceInfoDef = SaveSliceInfoDef.read(r, m.saveSliceInfoDef); break;
      case (5 << 3) | VARINT: m.isResource = r.bool(); break;
      case (6 << 3) | LEN: m.initialValueName = r.string(); break;
      case (7 << 3) | VARINT: m.trainable = r.bool(); break;
      case (8 << 3) | VARINT: m.synchronization = r.enum(); break;
      case (9 << 3) | VARINT: m.aggregation = r.enum(); break;
      default: r.unknown(m);
    }
    return m;
  },
  write(w, m) {
    w.string(1, m.variableName);
    w.string(2, m.initializerName);
    w.string(3, m.snapshotName);
    w.message(4, SaveSliceInfoDef, m.saveSliceInfoDef);
    w.bool(5, m.isResource);
    w.string(6, m.initialValueName);
    w.bool(7, m.trainable);
    w.enum(8, m.synchronization);
    w.enum(9, m.aggregation);
    w.unknown(m.$unknown);
  },
});

/** Where one part of a partitioned variable lies in the whole. */
export interface SaveSliceInfoDef extends Message {
  fullName: string;
  fullShape: BigInt64Array;
  /** Where the part starts on each axis. */
  varOffset: BigInt64Array;
  /** The part's size on each axis. */
  varShape: BigInt64Array;
}

export const SaveSliceInfoDef: Codec<SaveSliceInfoDef> = /* @__PURE__ */ defineMessage<SaveSliceInfoDef>({
  typeName: "tensorflow.SaveSliceInfoDef",
  fields: () => [
    [1, "fullName", "string"],
    [2, "fullShape", "int64", { repeated: true }],
    [3, "varOffset", "int64", { repeated: true }],
    [4, "varShape", "int64", { repeated: true }],
  ],
  read(r, m = { fullName: "", fullShape: EMPTY_INT64, varOffset: EMPTY_INT64, varShape: EMPTY_INT64 }) {
    for (const outer = r.enter(); r.more(outer); ) switch (r.tag()) {
      case (1 << 3) | LEN: m.fullName = r.string(); break;
      case (2 << 3) | LEN: case (2 << 3) | VARINT: m.fullShape = r.packed("int64", m.fullShape); break;
      case (3 << 3) | LEN: case (3 << 3) | VARINT: m.varOffset = r.packed("int64", m.varOffset); break;
      case (4 << 3) | LEN: case (4 << 3) | VARINT: m.varShape = r.packed("int64", m.varShape); break;
      default: r.unknown(m);
    }
    return m;
  },
  write(w, m) {
    w.string(1, m.fullName);
    w.packed(2, "int64", m.fullShape);
    w.packed(3, "int64", m.varOffset);
    w.packed(4, "int64", m.varShape);
    w.unknown(m.$unknown);
  },
});
