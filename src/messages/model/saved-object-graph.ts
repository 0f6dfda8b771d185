import { defineMessage } from "../../wire/define.ts";
import { ALWAYS, BOOL, type Codec, EMPTY_INT32, ENUM, INT32, INT32_LIST, INT64, LEN, MAP, type Message, member, push, REPEATED, STRING, STRING_KEY, VARINT } from "../../wire/index.ts";
import { Any } from "../../wkt/any.ts";
import { VariableAggregation, VariableSynchronization } from "../graph/variable.ts";
import { VersionDef } from "../graph/versions.ts";
import { TensorShapeProto } from "../tensor/tensor-shape.ts";
import { DataType } from "../tensor/types.ts";
import { StructuredValue } from "./struct.ts";
import { TrackableObjectGraph_TrackableObject_ObjectReference, TrackableObjectGraph_TrackableObject_SlotVariableReference } from "./trackable-object-graph.ts";

/** The Python objects of a TensorFlow 2 model, in enough detail to build them again. */
export interface SavedObjectGraph extends Message {
  /** The root comes first. A node's id is its position here. */
  nodes: SavedObject[];
  /** By the function's name in the graph's library. */
  concreteFunctions: Map<string, SavedConcreteFunction>;
}

export const SavedObjectGraph: Codec<SavedObjectGraph> = /* @__PURE__ */ defineMessage<SavedObjectGraph>({
  typeName: "tensorflow.SavedObjectGraph",
  fields: () => ({
    nodes: [1, SavedObject, REPEATED],
    concreteFunctions: [2, SavedConcreteFunction, { mapKey: "string" }],
  }),
  read(r, m = { nodes: [], concreteFunctions: new Map() }) {
    for (const outer = r.enter(); r.more(outer); ) switch (r.tag()) {
      case (1 << 3) | LEN: m.nodes = push(SavedObject.read(r), m.nodes); break;
      case (2 << 3) | LEN: MAP.read(r, STRING_KEY, SavedConcreteFunction, m.concreteFunctions); break;
      default: r.unknown(m);
    }
    return m;
  },
  write(w, m) {
    w.repeated(1, SavedObject, m.nodes);
    MAP.write(w, 2, STRING_KEY, SavedConcreteFunction, m.concreteFunctions);
    w.unknown(m.$unknown);
  },
});

/** One object of a model, and its edges to others. */
export interface SavedObject extends Message {
  children: TrackableObjectGraph_TrackableObject_ObjectReference[];
  slotVariables: TrackableObjectGraph_TrackableObject_SlotVariableReference[];
  kind:
    | { case: "userObject"; value: SavedUserObject }
    | { case: "asset"; value: SavedAsset }
    | { case: "function"; value: SavedFunction }
    | { case: "variable"; value: SavedVariable }
    | { case: "bareConcreteFunction"; value: SavedBareConcreteFunction }
    | { case: "constant"; value: SavedConstant }
    | { case: "resource"; value: SavedResource }
    | { case: "capturedTensor"; value: CapturedTensor }
    | undefined;
  /** How each named piece of its state goes into a checkpoint and comes back. */
  saveableObjects: Map<string, SaveableObject>;
  /** The key of its class, if that was registered as serializable. */
  registeredName: string;
  /** What that class chose to save. */
  serializedUserProto: Any | undefined;
  /** The objects that must be loaded before this one. */
  dependencies: TrackableObjectGraph_TrackableObject_ObjectReference[];
  /** Names the custom code that checkpoints it. */
  registeredSaver: string;
}

export const SavedObject: Codec<SavedObject> = /* @__PURE__ */ defineMessage<SavedObject>({
  typeName: "tensorflow.SavedObject",
  fields: () => ({
    children: [1, TrackableObjectGraph_TrackableObject_ObjectReference, REPEATED],
    slotVariables: [3, TrackableObjectGraph_TrackableObject_SlotVariableReference, REPEATED],
    userObject: [4, SavedUserObject, { oneof: "kind" }],
    asset: [5, SavedAsset, { oneof: "kind" }],
    function: [6, SavedFunction, { oneof: "kind" }],
    variable: [7, SavedVariable, { oneof: "kind" }],
    bareConcreteFunction: [8, SavedBareConcreteFunction, { oneof: "kind" }],
    constant: [9, SavedConstant, { oneof: "kind" }],
    resource: [10, SavedResource, { oneof: "kind" }],
    saveableObjects: [11, SaveableObject, { mapKey: "string" }],
    capturedTensor: [12, CapturedTensor, { oneof: "kind" }],
    registeredName: [13, "string"],
    serializedUserProto: [14, Any],
    dependencies: [15, TrackableObjectGraph_TrackableObject_ObjectReference, REPEATED],
    registeredSaver: [16, "string"],
  }),
  reservedNames: ["attributes"],
  read(r, m = {
    children: [], slotVariables: [], kind: undefined, saveableObjects: new Map(), registeredName: "", serializedUserProto: undefined,
    dependencies: [], registeredSaver: "",
  }) {
    for (const outer = r.enter(); r.more(outer); ) switch (r.tag()) {
      case (1 << 3) | LEN: m.children = push(TrackableObjectGraph_TrackableObject_ObjectReference.read(r), m.children); break;
      case (3 << 3) | LEN: m.slotVariables = push(TrackableObjectGraph_TrackableObject_SlotVariableReference.read(r), m.slotVariables); break;
      case (4 << 3) | LEN: m.kind = { case: "userObject", value: SavedUserObject.read(r, member(m.kind, "userObject")) }; break;
      case (5 << 3) | LEN: m.kind = { case: "asset", value: SavedAsset.read(r, member(m.kind, "asset")) }; break;
      case (6 << 3) | LEN: m.kind = { case: "function", value: SavedFunction.read(r, member(m.kind, "function")) }; break;
      case (7 << 3) | LEN: m.kind = { case: "variable", value: SavedVariable.read(r, member(m.kind, "variable")) }; break;
      case (8 << 3) | LEN: m.kind = { case: "bareConcreteFunction", value: SavedBareConcreteFunction.read(r, member(m.kind, "bareConcreteFunction")) }; break;
      case (9 << 3) | LEN: m.kind = { case: "constant", value: SavedConstant.read(r, member(m.kind, "constant")) }; break;
      case (10 << 3) | LEN: m.kind = { case: "resource", value: SavedResource.read(r, member(m.kind, "resource")) }; break;
      case (11 << 3) | LEN: MAP.read(r, STRING_KEY, SaveableObject, m.saveableObjects); break;
      case (12 << 3) | LEN: m.kind = { case: "capturedTensor", value: CapturedTensor.read(r, member(m.kind, "capturedTensor")) }; break;
      case (13 << 3) | LEN: m.registeredName = STRING.read(r); break;
      case (14 << 3) | LEN: m.serializedUserProto = Any.read(r, m.serializedUserProto); break;
      case (15 << 3) | LEN: m.dependencies = push(TrackableObjectGraph_TrackableObject_ObjectReference.read(r), m.dependencies); break;
      case (16 << 3) | LEN: m.registeredSaver = STRING.read(r); break;
      default: r.unknown(m);
    }
    return m;
  },
  write(w, m) {
    w.repeated(1, TrackableObjectGraph_TrackableObject_ObjectReference, m.children);
    w.repeated(3, TrackableObjectGraph_TrackableObject_SlotVariableReference, m.slotVariables);
    switch (m.kind?.case) {
      case "userObject": w.message(4, SavedUserObject, m.kind.value, ALWAYS); break;
      case "asset": w.message(5, SavedAsset, m.kind.value, ALWAYS); break;
      case "function": w.message(6, SavedFunction, m.kind.value, ALWAYS); break;
      case "variable": w.message(7, SavedVariable, m.kind.value, ALWAYS); break;
      case "bareConcreteFunction": w.message(8, SavedBareConcreteFunction, m.kind.value, ALWAYS); break;
      case "constant": w.message(9, SavedConstant, m.kind.value, ALWAYS); break;
      case "resource": w.message(10, SavedResource, m.kind.value, ALWAYS); break;
      case "capturedTensor": break;
      default: w.unset(m.kind);
    }
    MAP.write(w, 11, STRING_KEY, SaveableObject, m.saveableObjects);
    if (m.kind?.case === "capturedTensor") w.message(12, CapturedTensor, m.kind.value, ALWAYS);
    STRING.write(w, 13, m.registeredName);
    w.message(14, Any, m.serializedUserProto);
    w.repeated(15, TrackableObjectGraph_TrackableObject_ObjectReference, m.dependencies);
    STRING.write(w, 16, m.registeredSaver);
    w.unknown(m.$unknown);
  },
});

/** An object that mainly holds others, such as a module, a layer or a list. */
export interface SavedUserObject extends Message {
  /** Picks the loader, as `_generic_user_object` does. */
  identifier: string;
  version: VersionDef | undefined;
  /** Deprecated: Keras once kept its JSON configuration here. */
  metadata: string;
}

export const SavedUserObject: Codec<SavedUserObject> = /* @__PURE__ */ defineMessage<SavedUserObject>({
  typeName: "tensorflow.SavedUserObject",
  fields: () => ({
    identifier: [1, "string"],
    version: [2, VersionDef],
    metadata: [3, "string"],
  }),
  read(r, m = { identifier: "", version: undefined, metadata: "" }) {
    for (const outer = r.enter(); r.more(outer); ) switch (r.tag()) {
      case (1 << 3) | LEN: m.identifier = STRING.read(r); break;
      case (2 << 3) | LEN: m.version = VersionDef.read(r, m.version); break;
      case (3 << 3) | LEN: m.metadata = STRING.read(r); break;
      default: r.unknown(m);
    }
    return m;
  },
  write(w, m) {
    STRING.write(w, 1, m.identifier);
    w.message(2, VersionDef, m.version);
    STRING.write(w, 3, m.metadata);
    w.unknown(m.$unknown);
  },
});

/** A file that travels with the model, such as a vocabulary. */
export interface SavedAsset extends Message {
  /** A position in `MetaGraphDef.assetFileDef`. */
  assetFileDefIndex: number;
}

export const SavedAsset: Codec<SavedAsset> = /* @__PURE__ */ defineMessage<SavedAsset>({
  typeName: "tensorflow.SavedAsset",
  fields: () => ({
    assetFileDefIndex: [1, "int32"],
  }),
  read(r, m = { assetFileDefIndex: 0 }) {
    for (const outer = r.enter(); r.more(outer); ) switch (r.tag()) {
      case (1 << 3) | VARINT: m.assetFileDefIndex = INT32.read(r); break;
      default: r.unknown(m);
    }
    return m;
  },
  write(w, m) {
    INT32.write(w, 1, m.assetFileDefIndex);
    w.unknown(m.$unknown);
  },
});

/** A `tf.function`, with one trace for each kind of arguments that it has seen. */
export interface SavedFunction extends Message {
  /** Keys of `SavedObjectGraph.concreteFunctions`. */
  concreteFunctions: string[];
  functionSpec: FunctionSpec | undefined;
}

export const SavedFunction: Codec<SavedFunction> = /* @__PURE__ */ defineMessage<SavedFunction>({
  typeName: "tensorflow.SavedFunction",
  fields: () => ({
    concreteFunctions: [1, "string", REPEATED],
    functionSpec: [2, FunctionSpec],
  }),
  read(r, m = { concreteFunctions: [], functionSpec: undefined }) {
    for (const outer = r.enter(); r.more(outer); ) switch (r.tag()) {
      case (1 << 3) | LEN: m.concreteFunctions = push(STRING.read(r), m.concreteFunctions); break;
      case (2 << 3) | LEN: m.functionSpec = FunctionSpec.read(r, m.functionSpec); break;
      default: r.unknown(m);
    }
    return m;
  },
  write(w, m) {
    w.repeated(1, STRING, m.concreteFunctions);
    w.message(2, FunctionSpec, m.functionSpec);
    w.unknown(m.$unknown);
  },
});

/** A tensor of one function's body that another function closes over. */
export interface CapturedTensor extends Message {
  name: string;
  /** The function in which the tensor is made. */
  concreteFunction: string;
}

export const CapturedTensor: Codec<CapturedTensor> = /* @__PURE__ */ defineMessage<CapturedTensor>({
  typeName: "tensorflow.CapturedTensor",
  fields: () => ({
    name: [1, "string"],
    concreteFunction: [2, "string"],
  }),
  read(r, m = { name: "", concreteFunction: "" }) {
    for (const outer = r.enter(); r.more(outer); ) switch (r.tag()) {
      case (1 << 3) | LEN: m.name = STRING.read(r); break;
      case (2 << 3) | LEN: m.concreteFunction = STRING.read(r); break;
      default: r.unknown(m);
    }
    return m;
  },
  write(w, m) {
    STRING.write(w, 1, m.name);
    STRING.write(w, 2, m.concreteFunction);
    w.unknown(m.$unknown);
  },
});

/** How Python values map onto the flat inputs and outputs of one trace. */
export interface SavedConcreteFunction extends Message {
  /** The ids of the objects that it closes over, which are passed after its arguments. */
  boundInputs: Int32Array;
  /** A pair: the positional arguments, then the keyword arguments. */
  canonicalizedInputSignature: StructuredValue | undefined;
  outputSignature: StructuredValue | undefined;
}

export const SavedConcreteFunction: Codec<SavedConcreteFunction> = /* @__PURE__ */ defineMessage<SavedConcreteFunction>({
  typeName: "tensorflow.SavedConcreteFunction",
  fields: () => ({
    boundInputs: [2, "int32", REPEATED],
    canonicalizedInputSignature: [3, StructuredValue],
    outputSignature: [4, StructuredValue],
  }),
  read(r, m = { boundInputs: EMPTY_INT32, canonicalizedInputSignature: undefined, outputSignature: undefined }) {
    for (const outer = r.enter(); r.more(outer); ) switch (r.tag()) {
      case (2 << 3) | LEN: case (2 << 3) | VARINT: m.boundInputs = INT32_LIST.read(r, m.boundInputs); break;
      case (3 << 3) | LEN: m.canonicalizedInputSignature = StructuredValue.read(r, m.canonicalizedInputSignature); break;
      case (4 << 3) | LEN: m.outputSignature = StructuredValue.read(r, m.outputSignature); break;
      default: r.unknown(m);
    }
    return m;
  },
  write(w, m) {
    INT32_LIST.write(w, 2, m.boundInputs);
    w.message(3, StructuredValue, m.canonicalizedInputSignature);
    w.message(4, StructuredValue, m.outputSignature);
    w.unknown(m.$unknown);
  },
});

/** A single trace saved without its `tf.function`, as a serving signature is. */
export interface SavedBareConcreteFunction extends Message {
  /** A key of `SavedObjectGraph.concreteFunctions`. */
  concreteFunctionName: string;
  /** A name for each tensor that it takes. */
  argumentKeywords: string[];
  /** How many of the first arguments may be passed without their names. */
  allowedPositionalArguments: bigint;
  functionSpec: FunctionSpec | undefined;
}

export const SavedBareConcreteFunction: Codec<SavedBareConcreteFunction> = /* @__PURE__ */ defineMessage<SavedBareConcreteFunction>({
  typeName: "tensorflow.SavedBareConcreteFunction",
  fields: () => ({
    concreteFunctionName: [1, "string"],
    argumentKeywords: [2, "string", REPEATED],
    allowedPositionalArguments: [3, "int64"],
    functionSpec: [4, FunctionSpec],
  }),
  read(r, m = { concreteFunctionName: "", argumentKeywords: [], allowedPositionalArguments: 0n, functionSpec: undefined }) {
    for (const outer = r.enter(); r.more(outer); ) switch (r.tag()) {
      case (1 << 3) | LEN: m.concreteFunctionName = STRING.read(r); break;
      case (2 << 3) | LEN: m.argumentKeywords = push(STRING.read(r), m.argumentKeywords); break;
      case (3 << 3) | VARINT: m.allowedPositionalArguments = INT64.read(r); break;
      case (4 << 3) | LEN: m.functionSpec = FunctionSpec.read(r, m.functionSpec); break;
      default: r.unknown(m);
    }
    return m;
  },
  write(w, m) {
    STRING.write(w, 1, m.concreteFunctionName);
    w.repeated(2, STRING, m.argumentKeywords);
    INT64.write(w, 3, m.allowedPositionalArguments);
    w.message(4, FunctionSpec, m.functionSpec);
    w.unknown(m.$unknown);
  },
});

/** A fixed tensor that the model's functions close over. */
export interface SavedConstant extends Message {
  /** The `Const` node of the graph that holds the value. */
  operation: string;
}

export const SavedConstant: Codec<SavedConstant> = /* @__PURE__ */ defineMessage<SavedConstant>({
  typeName: "tensorflow.SavedConstant",
  fields: () => ({
    operation: [1, "string"],
  }),
  read(r, m = { operation: "" }) {
    for (const outer = r.enter(); r.more(outer); ) switch (r.tag()) {
      case (1 << 3) | LEN: m.operation = STRING.read(r); break;
      default: r.unknown(m);
    }
    return m;
  },
  write(w, m) {
    STRING.write(w, 1, m.operation);
    w.unknown(m.$unknown);
  },
});

/** Everything about a variable but its value, which is in the checkpoint. */
export interface SavedVariable extends Message {
  dtype: DataType;
  shape: TensorShapeProto | undefined;
  trainable: boolean;
  synchronization: VariableSynchronization;
  aggregation: VariableAggregation;
  name: string;
  device: string;
  /** For a variable spread over devices, the copy on each. */
  experimentalDistributedVariableComponents: SavedVariable[];
}

export const SavedVariable: Codec<SavedVariable> = /* @__PURE__ */ defineMessage<SavedVariable>({
  typeName: "tensorflow.SavedVariable",
  fields: () => ({
    dtype: [1, DataType],
    shape: [2, TensorShapeProto],
    trainable: [3, "bool"],
    synchronization: [4, VariableSynchronization],
    aggregation: [5, VariableAggregation],
    name: [6, "string"],
    device: [7, "string"],
    experimentalDistributedVariableComponents: [8, SavedVariable, REPEATED],
  }),
  read(r, m = {
    dtype: 0, shape: undefined, trainable: false, synchronization: 0, aggregation: 0, name: "", device: "",
    experimentalDistributedVariableComponents: [],
  }) {
    for (const outer = r.enter(); r.more(outer); ) switch (r.tag()) {
      case (1 << 3) | VARINT: m.dtype = ENUM.read(r); break;
      case (2 << 3) | LEN: m.shape = TensorShapeProto.read(r, m.shape); break;
      case (3 << 3) | VARINT: m.trainable = BOOL.read(r); break;
      case (4 << 3) | VARINT: m.synchronization = ENUM.read(r); break;
      case (5 << 3) | VARINT: m.aggregation = ENUM.read(r); break;
      case (6 << 3) | LEN: m.name = STRING.read(r); break;
      case (7 << 3) | LEN: m.device = STRING.read(r); break;
      case (8 << 3) | LEN: m.experimentalDistributedVariableComponents = push(SavedVariable.read(r), m.experimentalDistributedVariableComponents); break;
      default: r.unknown(m);
    }
    return m;
  },
  write(w, m) {
    ENUM.write(w, 1, m.dtype);
    w.message(2, TensorShapeProto, m.shape);
    BOOL.write(w, 3, m.trainable);
    ENUM.write(w, 4, m.synchronization);
    ENUM.write(w, 5, m.aggregation);
    STRING.write(w, 6, m.name);
    STRING.write(w, 7, m.device);
    w.repeated(8, SavedVariable, m.experimentalDistributedVariableComponents);
    w.unknown(m.$unknown);
  },
});

/** Whether XLA compiles a function. */
export const FunctionSpec_JitCompile = {
  /** Left to the runtime. */
  DEFAULT: 0,
  ON: 1,
  OFF: 2,
} as const;
export type FunctionSpec_JitCompile = number;

/** The Python signature of a `tf.function`. */
export interface FunctionSpec extends Message {
  /** What `inspect.getfullargspec` gives for it. */
  fullargspec: StructuredValue | undefined;
  /** Its first parameter is `self`. */
  isMethod: boolean;
  /** The specs to which its arguments were pinned, if they were. */
  inputSignature: StructuredValue | undefined;
  jitCompile: FunctionSpec_JitCompile;
}

export const FunctionSpec: Codec<FunctionSpec> = /* @__PURE__ */ defineMessage<FunctionSpec>({
  typeName: "tensorflow.FunctionSpec",
  fields: () => ({
    fullargspec: [1, StructuredValue],
    isMethod: [2, "bool"],
    inputSignature: [5, StructuredValue],
    jitCompile: [6, FunctionSpec_JitCompile],
  }),
  read(r, m = { fullargspec: undefined, isMethod: false, inputSignature: undefined, jitCompile: 0 }) {
    for (const outer = r.enter(); r.more(outer); ) switch (r.tag()) {
      case (1 << 3) | LEN: m.fullargspec = StructuredValue.read(r, m.fullargspec); break;
      case (2 << 3) | VARINT: m.isMethod = BOOL.read(r); break;
      case (5 << 3) | LEN: m.inputSignature = StructuredValue.read(r, m.inputSignature); break;
      case (6 << 3) | VARINT: m.jitCompile = ENUM.read(r); break;
      default: r.unknown(m);
    }
    return m;
  },
  write(w, m) {
    w.message(1, StructuredValue, m.fullargspec);
    BOOL.write(w, 2, m.isMethod);
    w.message(5, StructuredValue, m.inputSignature);
    ENUM.write(w, 6, m.jitCompile);
    w.unknown(m.$unknown);
  },
});

/** State other than a variable, such as a lookup table. Its children are the functions that set it up. */
export interface SavedResource extends Message {
  device: string;
}

export const SavedResource: Codec<SavedResource> = /* @__PURE__ */ defineMessage<SavedResource>({
  typeName: "tensorflow.SavedResource",
  fields: () => ({
    device: [1, "string"],
  }),
  read(r, m = { device: "" }) {
    for (const outer = r.enter(); r.more(outer); ) switch (r.tag()) {
      case (1 << 3) | LEN: m.device = STRING.read(r); break;
      default: r.unknown(m);
    }
    return m;
  },
  write(w, m) {
    STRING.write(w, 1, m.device);
    w.unknown(m.$unknown);
  },
});

/** The two functions that checkpoint a piece of state, each as a position in `SavedObjectGraph.nodes`. */
export interface SaveableObject extends Message {
  saveFunction: number;
  restoreFunction: number;
}

export const SaveableObject: Codec<SaveableObject> = /* @__PURE__ */ defineMessage<SaveableObject>({
  typeName: "tensorflow.SaveableObject",
  fields: () => ({
    saveFunction: [2, "int32"],
    restoreFunction: [3, "int32"],
  }),
  read(r, m = { saveFunction: 0, restoreFunction: 0 }) {
    for (const outer = r.enter(); r.more(outer); ) switch (r.tag()) {
      case (2 << 3) | VARINT: m.saveFunction = INT32.read(r); break;
      case (3 << 3) | VARINT: m.restoreFunction = INT32.read(r); break;
      default: r.unknown(m);
    }
    return m;
  },
  write(w, m) {
    INT32.write(w, 2, m.saveFunction);
    INT32.write(w, 3, m.restoreFunction);
    w.unknown(m.$unknown);
  },
});
