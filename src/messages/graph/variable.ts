import { defineMessage } from "../../wire/define.ts";
import { BOOL, type Codec, EMPTY_INT64, ENUM, INT64_LIST, LEN, type Message, REPEATED, STRING, VARINT } from "../../wire/index.ts";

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
  fields: () => ({
    variableName: [1, "string"],
    initializerName: [2, "string"],
    snapshotName: [3, "string"],
    saveSliceInfoDef: [4, SaveSliceInfoDef],
    isResource: [5, "bool"],
    initialValueName: [6, "string"],
    trainable: [7, "bool"],
    synchronization: [8, VariableSynchronization],
    aggregation: [9, VariableAggregation],
  }),
  read(r, m = {
    variableName: "", initializerName: "", snapshotName: "", saveSliceInfoDef: undefined, isResource: false, initialValueName: "",
    trainable: false, synchronization: 0, aggregation: 0,
  }) {
    for (const outer = r.enter(); r.more(outer); ) switch (r.tag()) {
      case (1 << 3) | LEN: m.variableName = STRING.read(r); break;
      case (2 << 3) | LEN: m.initializerName = STRING.read(r); break;
      case (3 << 3) | LEN: m.snapshotName = STRING.read(r); break;
      case (4 << 3) | LEN: m.saveSliceInfoDef = SaveSliceInfoDef.read(r, m.saveSliceInfoDef); break;
      case (5 << 3) | VARINT: m.isResource = BOOL.read(r); break;
      case (6 << 3) | LEN: m.initialValueName = STRING.read(r); break;
      case (7 << 3) | VARINT: m.trainable = BOOL.read(r); break;
      case (8 << 3) | VARINT: m.synchronization = ENUM.read(r); break;
      case (9 << 3) | VARINT: m.aggregation = ENUM.read(r); break;
      default: r.unknown(m);
    }
    return m;
  },
  write(w, m) {
    STRING.write(w, 1, m.variableName);
    STRING.write(w, 2, m.initializerName);
    STRING.write(w, 3, m.snapshotName);
    w.message(4, SaveSliceInfoDef, m.saveSliceInfoDef);
    BOOL.write(w, 5, m.isResource);
    STRING.write(w, 6, m.initialValueName);
    BOOL.write(w, 7, m.trainable);
    ENUM.write(w, 8, m.synchronization);
    ENUM.write(w, 9, m.aggregation);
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
  fields: () => ({
    fullName: [1, "string"],
    fullShape: [2, "int64", REPEATED],
    varOffset: [3, "int64", REPEATED],
    varShape: [4, "int64", REPEATED],
  }),
  read(r, m = { fullName: "", fullShape: EMPTY_INT64, varOffset: EMPTY_INT64, varShape: EMPTY_INT64 }) {
    for (const outer = r.enter(); r.more(outer); ) switch (r.tag()) {
      case (1 << 3) | LEN: m.fullName = STRING.read(r); break;
      case (2 << 3) | LEN: case (2 << 3) | VARINT: m.fullShape = INT64_LIST.read(r, m.fullShape); break;
      case (3 << 3) | LEN: case (3 << 3) | VARINT: m.varOffset = INT64_LIST.read(r, m.varOffset); break;
      case (4 << 3) | LEN: case (4 << 3) | VARINT: m.varShape = INT64_LIST.read(r, m.varShape); break;
      default: r.unknown(m);
    }
    return m;
  },
  write(w, m) {
    STRING.write(w, 1, m.fullName);
    INT64_LIST.write(w, 2, m.fullShape);
    INT64_LIST.write(w, 3, m.varOffset);
    INT64_LIST.write(w, 4, m.varShape);
    w.unknown(m.$unknown);
  },
});
