import { defineMessage } from "../../wire/define.ts";
import { ALWAYS, BOOL, BYTES, type Codec, EMPTY_FLOAT32, EMPTY_INT64, ENUM, FLOAT_LIST, I32, INT64_LIST, LEN, MAP, type Message, member, push, REPEATED, STRING, STRING_KEY, VARINT } from "../../wire/index.ts";
import { Any } from "../../wkt/any.ts";
import { GraphDef } from "../graph/graph.ts";
import { OpList } from "../graph/op-def.ts";
import { TensorProto } from "../tensor/tensor.ts";
import { TensorShapeProto } from "../tensor/tensor-shape.ts";
import { DataType } from "../tensor/types.ts";
import { SavedObjectGraph } from "./saved-object-graph.ts";
import { SaverDef } from "./saver.ts";
import { TypeSpecProto } from "./struct.ts";

/** A graph with all that it takes to restore and call it: what a `.meta` file holds. */
export interface MetaGraphDef extends Message {
  metaInfoDef: MetaGraphDef_MetaInfoDef | undefined;
  graphDef: GraphDef | undefined;
  saverDef: SaverDef | undefined;
  /** Named groups, such as `trainable_variables`. */
  collectionDef: Map<string, CollectionDef>;
  /** The ways to call the model, such as `serving_default`. */
  signatureDef: Map<string, SignatureDef>;
  assetFileDef: AssetFileDef[];
  /** Only TensorFlow 2 writes it. */
  objectGraphDef: SavedObjectGraph | undefined;
}

export const MetaGraphDef: Codec<MetaGraphDef> = /* @__PURE__ */ defineMessage<MetaGraphDef>({
  typeName: "tensorflow.MetaGraphDef",
  fields: () => ({
    metaInfoDef: [1, MetaGraphDef_MetaInfoDef],
    graphDef: [2, GraphDef],
    saverDef: [3, SaverDef],
    collectionDef: [4, CollectionDef, { mapKey: "string" }],
    signatureDef: [5, SignatureDef, { mapKey: "string" }],
    assetFileDef: [6, AssetFileDef, REPEATED],
    objectGraphDef: [7, SavedObjectGraph],
  }),
  read(r, m = {
    metaInfoDef: undefined, graphDef: undefined, saverDef: undefined, collectionDef: new Map(), signatureDef: new Map(), assetFileDef: [],
    objectGraphDef: undefined,
  }) {
    for (const outer = r.enter(); r.more(outer); ) switch (r.tag()) {
      case (1 << 3) | LEN: m.metaInfoDef = MetaGraphDef_MetaInfoDef.read(r, m.metaInfoDef); break;
      case (2 << 3) | LEN: m.graphDef = GraphDef.read(r, m.graphDef); break;
      case (3 << 3) | LEN: m.saverDef = SaverDef.read(r, m.saverDef); break;
      case (4 << 3) | LEN: MAP.read(r, STRING_KEY, CollectionDef, m.collectionDef); break;
      case (5 << 3) | LEN: MAP.read(r, STRING_KEY, SignatureDef, m.signatureDef); break;
      case (6 << 3) | LEN: m.assetFileDef = push(AssetFileDef.read(r), m.assetFileDef); break;
      case (7 << 3) | LEN: m.objectGraphDef = SavedObjectGraph.read(r, m.objectGraphDef); break;
      default: r.unknown(m);
    }
    return m;
  },
  write(w, m) {
    w.message(1, MetaGraphDef_MetaInfoDef, m.metaInfoDef);
    w.message(2, GraphDef, m.graphDef);
    w.message(3, SaverDef, m.saverDef);
    MAP.write(w, 4, STRING_KEY, CollectionDef, m.collectionDef);
    MAP.write(w, 5, STRING_KEY, SignatureDef, m.signatureDef);
    w.repeated(6, AssetFileDef, m.assetFileDef);
    w.message(7, SavedObjectGraph, m.objectGraphDef);
    w.unknown(m.$unknown);
  },
});

/** What wrote a meta graph, and what it is for. */
export interface MetaGraphDef_MetaInfoDef extends Message {
  /** A label of the author's choosing. */
  metaGraphVersion: string;
  /** The signatures of the ops that the graph uses, without their documentation. */
  strippedOpList: OpList | undefined;
  /** Whatever else the author attached. */
  anyInfo: Any | undefined;
  /** The labels by which a loader picks this meta graph, such as `serve`. */
  tags: string[];
  tensorflowVersion: string;
  tensorflowGitVersion: string;
  /** Nodes leave out the attributes that have their default values. */
  strippedDefaultAttrs: boolean;
  /** From a function's name in the library to the one that the author gave it. */
  functionAliases: Map<string, string>;
}

export const MetaGraphDef_MetaInfoDef: Codec<MetaGraphDef_MetaInfoDef> = /* @__PURE__ */ defineMessage<MetaGraphDef_MetaInfoDef>({
  typeName: "tensorflow.MetaGraphDef.MetaInfoDef",
  fields: () => ({
    metaGraphVersion: [1, "string"],
    strippedOpList: [2, OpList],
    anyInfo: [3, Any],
    tags: [4, "string", REPEATED],
    tensorflowVersion: [5, "string"],
    tensorflowGitVersion: [6, "string"],
    strippedDefaultAttrs: [7, "bool"],
    functionAliases: [8, "string", { mapKey: "string" }],
  }),
  read(r, m = {
    metaGraphVersion: "", strippedOpList: undefined, anyInfo: undefined, tags: [], tensorflowVersion: "", tensorflowGitVersion: "",
    strippedDefaultAttrs: false, functionAliases: new Map(),
  }) {
    for (const outer = r.enter(); r.more(outer); ) switch (r.tag()) {
      case (1 << 3) | LEN: m.metaGraphVersion = STRING.read(r); break;
      case (2 << 3) | LEN: m.strippedOpList = OpList.read(r, m.strippedOpList); break;
      case (3 << 3) | LEN: m.anyInfo = Any.read(r, m.anyInfo); break;
      case (4 << 3) | LEN: m.tags = push(STRING.read(r), m.tags); break;
      case (5 << 3) | LEN: m.tensorflowVersion = STRING.read(r); break;
      case (6 << 3) | LEN: m.tensorflowGitVersion = STRING.read(r); break;
      case (7 << 3) | VARINT: m.strippedDefaultAttrs = BOOL.read(r); break;
      case (8 << 3) | LEN: MAP.read(r, STRING_KEY, STRING, m.functionAliases); break;
      default: r.unknown(m);
    }
    return m;
  },
  write(w, m) {
    STRING.write(w, 1, m.metaGraphVersion);
    w.message(2, OpList, m.strippedOpList);
    w.message(3, Any, m.anyInfo);
    w.repeated(4, STRING, m.tags);
    STRING.write(w, 5, m.tensorflowVersion);
    STRING.write(w, 6, m.tensorflowGitVersion);
    BOOL.write(w, 7, m.strippedDefaultAttrs);
    MAP.write(w, 8, STRING_KEY, STRING, m.functionAliases);
    w.unknown(m.$unknown);
  },
});

/** A group of like things that a graph keeps under one name. */
export interface CollectionDef extends Message {
  kind:
    | { case: "nodeList"; value: CollectionDef_NodeList }
    | { case: "bytesList"; value: CollectionDef_BytesList }
    | { case: "int64List"; value: CollectionDef_Int64List }
    | { case: "floatList"; value: CollectionDef_FloatList }
    | { case: "anyList"; value: CollectionDef_AnyList }
    | undefined;
}

export const CollectionDef: Codec<CollectionDef> = /* @__PURE__ */ defineMessage<CollectionDef>({
  typeName: "tensorflow.CollectionDef",
  fields: () => ({
    nodeList: [1, CollectionDef_NodeList, { oneof: "kind" }],
    bytesList: [2, CollectionDef_BytesList, { oneof: "kind" }],
    int64List: [3, CollectionDef_Int64List, { oneof: "kind" }],
    floatList: [4, CollectionDef_FloatList, { oneof: "kind" }],
    anyList: [5, CollectionDef_AnyList, { oneof: "kind" }],
  }),
  read(r, m = { kind: undefined }) {
    for (const outer = r.enter(); r.more(outer); ) switch (r.tag()) {
      case (1 << 3) | LEN: m.kind = { case: "nodeList", value: CollectionDef_NodeList.read(r, member(m.kind, "nodeList")) }; break;
      case (2 << 3) | LEN: m.kind = { case: "bytesList", value: CollectionDef_BytesList.read(r, member(m.kind, "bytesList")) }; break;
      case (3 << 3) | LEN: m.kind = { case: "int64List", value: CollectionDef_Int64List.read(r, member(m.kind, "int64List")) }; break;
      case (4 << 3) | LEN: m.kind = { case: "floatList", value: CollectionDef_FloatList.read(r, member(m.kind, "floatList")) }; break;
      case (5 << 3) | LEN: m.kind = { case: "anyList", value: CollectionDef_AnyList.read(r, member(m.kind, "anyList")) }; break;
      default: r.unknown(m);
    }
    return m;
  },
  write(w, m) {
    switch (m.kind?.case) {
      case "nodeList": w.message(1, CollectionDef_NodeList, m.kind.value, ALWAYS); break;
      case "bytesList": w.message(2, CollectionDef_BytesList, m.kind.value, ALWAYS); break;
      case "int64List": w.message(3, CollectionDef_Int64List, m.kind.value, ALWAYS); break;
      case "floatList": w.message(4, CollectionDef_FloatList, m.kind.value, ALWAYS); break;
      case "anyList": w.message(5, CollectionDef_AnyList, m.kind.value, ALWAYS); break;
      default: w.unset(m.kind);
    }
    w.unknown(m.$unknown);
  },
});

/** A collection of ops or tensors, by name. */
export interface CollectionDef_NodeList extends Message {
  value: string[];
}

export const CollectionDef_NodeList: Codec<CollectionDef_NodeList> = /* @__PURE__ */ defineMessage<CollectionDef_NodeList>({
  typeName: "tensorflow.CollectionDef.NodeList",
  fields: () => ({
    value: [1, "string", REPEATED],
  }),
  read(r, m = { value: [] }) {
    for (const outer = r.enter(); r.more(outer); ) switch (r.tag()) {
      case (1 << 3) | LEN: m.value = push(STRING.read(r), m.value); break;
      default: r.unknown(m);
    }
    return m;
  },
  write(w, m) {
    w.repeated(1, STRING, m.value);
    w.unknown(m.$unknown);
  },
});

/** A collection of strings, or of encoded messages such as `VariableDef` and `QueueRunnerDef`. */
export interface CollectionDef_BytesList extends Message {
  value: Uint8Array[];
}

export const CollectionDef_BytesList: Codec<CollectionDef_BytesList> = /* @__PURE__ */ defineMessage<CollectionDef_BytesList>({
  typeName: "tensorflow.CollectionDef.BytesList",
  fields: () => ({
    value: [1, "bytes", REPEATED],
  }),
  read(r, m = { value: [] }) {
    for (const outer = r.enter(); r.more(outer); ) switch (r.tag()) {
      case (1 << 3) | LEN: m.value = push(BYTES.read(r), m.value); break;
      default: r.unknown(m);
    }
    return m;
  },
  write(w, m) {
    w.repeated(1, BYTES, m.value);
    w.unknown(m.$unknown);
  },
});

/** A collection of integers. */
export interface CollectionDef_Int64List extends Message {
  value: BigInt64Array;
}

export const CollectionDef_Int64List: Codec<CollectionDef_Int64List> = /* @__PURE__ */ defineMessage<CollectionDef_Int64List>({
  typeName: "tensorflow.CollectionDef.Int64List",
  fields: () => ({
    value: [1, "int64", REPEATED],
  }),
  read(r, m = { value: EMPTY_INT64 }) {
    for (const outer = r.enter(); r.more(outer); ) switch (r.tag()) {
      case (1 << 3) | LEN: case (1 << 3) | VARINT: m.value = INT64_LIST.read(r, m.value); break;
      default: r.unknown(m);
    }
    return m;
  },
  write(w, m) {
    INT64_LIST.write(w, 1, m.value);
    w.unknown(m.$unknown);
  },
});

/** A collection of float32 numbers. */
export interface CollectionDef_FloatList extends Message {
  value: Float32Array;
}

export const CollectionDef_FloatList: Codec<CollectionDef_FloatList> = /* @__PURE__ */ defineMessage<CollectionDef_FloatList>({
  typeName: "tensorflow.CollectionDef.FloatList",
  fields: () => ({
    value: [1, "float", REPEATED],
  }),
  read(r, m = { value: EMPTY_FLOAT32 }) {
    for (const outer = r.enter(); r.more(outer); ) switch (r.tag()) {
      case (1 << 3) | LEN: case (1 << 3) | I32: m.value = FLOAT_LIST.read(r, m.value); break;
      default: r.unknown(m);
    }
    return m;
  },
  write(w, m) {
    FLOAT_LIST.write(w, 1, m.value);
    w.unknown(m.$unknown);
  },
});

/** A collection of messages that carry the names of their types. */
export interface CollectionDef_AnyList extends Message {
  value: Any[];
}

export const CollectionDef_AnyList: Codec<CollectionDef_AnyList> = /* @__PURE__ */ defineMessage<CollectionDef_AnyList>({
  typeName: "tensorflow.CollectionDef.AnyList",
  fields: () => ({
    value: [1, Any, REPEATED],
  }),
  read(r, m = { value: [] }) {
    for (const outer = r.enter(); r.more(outer); ) switch (r.tag()) {
      case (1 << 3) | LEN: m.value = push(Any.read(r), m.value); break;
      default: r.unknown(m);
    }
    return m;
  },
  write(w, m) {
    w.repeated(1, Any, m.value);
    w.unknown(m.$unknown);
  },
});

/** Where in the graph an input or an output is, and what it looks like. */
export interface TensorInfo extends Message {
  /** A dense tensor has just a `name`, such as `x:0`. The other kinds are made of several tensors. */
  encoding:
    | { case: "name"; value: string }
    | { case: "cooSparse"; value: TensorInfo_CooSparse }
    | { case: "compositeTensor"; value: TensorInfo_CompositeTensor }
    | undefined;
  dtype: DataType;
  tensorShape: TensorShapeProto | undefined;
}

export const TensorInfo: Codec<TensorInfo> = /* @__PURE__ */ defineMessage<TensorInfo>({
  typeName: "tensorflow.TensorInfo",
  fields: () => ({
    name: [1, "string", { oneof: "encoding" }],
    dtype: [2, DataType],
    tensorShape: [3, TensorShapeProto],
    cooSparse: [4, TensorInfo_CooSparse, { oneof: "encoding" }],
    compositeTensor: [5, TensorInfo_CompositeTensor, { oneof: "encoding" }],
  }),
  read(r, m = { encoding: undefined, dtype: 0, tensorShape: undefined }) {
    for (const outer = r.enter(); r.more(outer); ) switch (r.tag()) {
      case (1 << 3) | LEN: m.encoding = { case: "name", value: STRING.read(r) }; break;
      case (2 << 3) | VARINT: m.dtype = ENUM.read(r); break;
      case (3 << 3) | LEN: m.tensorShape = TensorShapeProto.read(r, m.tensorShape); break;
      case (4 << 3) | LEN: m.encoding = { case: "cooSparse", value: TensorInfo_CooSparse.read(r, member(m.encoding, "cooSparse")) }; break;
      case (5 << 3) | LEN: m.encoding = { case: "compositeTensor", value: TensorInfo_CompositeTensor.read(r, member(m.encoding, "compositeTensor")) }; break;
      default: r.unknown(m);
    }
    return m;
  },
  write(w, m) {
    if (m.encoding?.case === "name") STRING.write(w, 1, m.encoding.value, ALWAYS);
    ENUM.write(w, 2, m.dtype);
    w.message(3, TensorShapeProto, m.tensorShape);
    switch (m.encoding?.case) {
      case "name": break;
      case "cooSparse": w.message(4, TensorInfo_CooSparse, m.encoding.value, ALWAYS); break;
      case "compositeTensor": w.message(5, TensorInfo_CompositeTensor, m.encoding.value, ALWAYS); break;
      default: w.unset(m.encoding);
    }
    w.unknown(m.$unknown);
  },
});

/** The three dense tensors that make a sparse one: its values, their coordinates, and the size of the whole. */
export interface TensorInfo_CooSparse extends Message {
  valuesTensorName: string;
  indicesTensorName: string;
  denseShapeTensorName: string;
}

export const TensorInfo_CooSparse: Codec<TensorInfo_CooSparse> = /* @__PURE__ */ defineMessage<TensorInfo_CooSparse>({
  typeName: "tensorflow.TensorInfo.CooSparse",
  fields: () => ({
    valuesTensorName: [1, "string"],
    indicesTensorName: [2, "string"],
    denseShapeTensorName: [3, "string"],
  }),
  read(r, m = { valuesTensorName: "", indicesTensorName: "", denseShapeTensorName: "" }) {
    for (const outer = r.enter(); r.more(outer); ) switch (r.tag()) {
      case (1 << 3) | LEN: m.valuesTensorName = STRING.read(r); break;
      case (2 << 3) | LEN: m.indicesTensorName = STRING.read(r); break;
      case (3 << 3) | LEN: m.denseShapeTensorName = STRING.read(r); break;
      default: r.unknown(m);
    }
    return m;
  },
  write(w, m) {
    STRING.write(w, 1, m.valuesTensorName);
    STRING.write(w, 2, m.indicesTensorName);
    STRING.write(w, 3, m.denseShapeTensorName);
    w.unknown(m.$unknown);
  },
});

/** A value made of several tensors, such as a ragged one, and the type that puts them together. */
export interface TensorInfo_CompositeTensor extends Message {
  typeSpec: TypeSpecProto | undefined;
  components: TensorInfo[];
}

export const TensorInfo_CompositeTensor: Codec<TensorInfo_CompositeTensor> = /* @__PURE__ */ defineMessage<TensorInfo_CompositeTensor>({
  typeName: "tensorflow.TensorInfo.CompositeTensor",
  fields: () => ({
    typeSpec: [1, TypeSpecProto],
    components: [2, TensorInfo, REPEATED],
  }),
  read(r, m = { typeSpec: undefined, components: [] }) {
    for (const outer = r.enter(); r.more(outer); ) switch (r.tag()) {
      case (1 << 3) | LEN: m.typeSpec = TypeSpecProto.read(r, m.typeSpec); break;
      case (2 << 3) | LEN: m.components = push(TensorInfo.read(r), m.components); break;
      default: r.unknown(m);
    }
    return m;
  },
  write(w, m) {
    w.message(1, TypeSpecProto, m.typeSpec);
    w.repeated(2, TensorInfo, m.components);
    w.unknown(m.$unknown);
  },
});

/** One way to call a model: what to feed and what to fetch, under the names that callers use. */
export interface SignatureDef extends Message {
  inputs: Map<string, TensorInfo>;
  outputs: Map<string, TensorInfo>;
  /** The kind of call, such as `tensorflow/serving/predict`. */
  methodName: string;
  /** Values for the inputs that a caller may leave out. */
  defaults: Map<string, TensorProto>;
}

export const SignatureDef: Codec<SignatureDef> = /* @__PURE__ */ defineMessage<SignatureDef>({
  typeName: "tensorflow.SignatureDef",
  fields: () => ({
    inputs: [1, TensorInfo, { mapKey: "string" }],
    outputs: [2, TensorInfo, { mapKey: "string" }],
    methodName: [3, "string"],
    defaults: [4, TensorProto, { mapKey: "string" }],
  }),
  read(r, m = { inputs: new Map(), outputs: new Map(), methodName: "", defaults: new Map() }) {
    for (const outer = r.enter(); r.more(outer); ) switch (r.tag()) {
      case (1 << 3) | LEN: MAP.read(r, STRING_KEY, TensorInfo, m.inputs); break;
      case (2 << 3) | LEN: MAP.read(r, STRING_KEY, TensorInfo, m.outputs); break;
      case (3 << 3) | LEN: m.methodName = STRING.read(r); break;
      case (4 << 3) | LEN: MAP.read(r, STRING_KEY, TensorProto, m.defaults); break;
      default: r.unknown(m);
    }
    return m;
  },
  write(w, m) {
    MAP.write(w, 1, STRING_KEY, TensorInfo, m.inputs);
    MAP.write(w, 2, STRING_KEY, TensorInfo, m.outputs);
    STRING.write(w, 3, m.methodName);
    MAP.write(w, 4, STRING_KEY, TensorProto, m.defaults);
    w.unknown(m.$unknown);
  },
});

/** A file that travels with the model, and the tensor that is fed its path. */
export interface AssetFileDef extends Message {
  tensorInfo: TensorInfo | undefined;
  /** Relative to the model's `assets` folder. */
  filename: string;
}

export const AssetFileDef: Codec<AssetFileDef> = /* @__PURE__ */ defineMessage<AssetFileDef>({
  typeName: "tensorflow.AssetFileDef",
  fields: () => ({
    tensorInfo: [1, TensorInfo],
    filename: [2, "string"],
  }),
  read(r, m = { tensorInfo: undefined, filename: "" }) {
    for (const outer = r.enter(); r.more(outer); ) switch (r.tag()) {
      case (1 << 3) | LEN: m.tensorInfo = TensorInfo.read(r, m.tensorInfo); break;
      case (2 << 3) | LEN: m.filename = STRING.read(r); break;
      default: r.unknown(m);
    }
    return m;
  },
  write(w, m) {
    w.message(1, TensorInfo, m.tensorInfo);
    STRING.write(w, 2, m.filename);
    w.unknown(m.$unknown);
  },
});
