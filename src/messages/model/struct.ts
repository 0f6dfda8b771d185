import { defineMessage } from "../../wire/define.ts";
import { ALWAYS, BOOL, type Codec, DOUBLE, ENUM, I64, INT32, LEN, MAP, type Message, member, push, REPEATED, SINT64, STRING, STRING_KEY, VARINT } from "../../wire/index.ts";
import { TensorProto } from "../tensor/tensor.ts";
import { TensorShapeProto } from "../tensor/tensor-shape.ts";
import { DataType } from "../tensor/types.ts";

/** A Python value, nested to any depth, such as the arguments or the result of a saved function. */
export interface StructuredValue extends Message {
  kind:
    | { case: "noneValue"; value: NoneValue }
    | { case: "float64Value"; value: number }
    | { case: "int64Value"; value: bigint }
    | { case: "stringValue"; value: string }
    | { case: "boolValue"; value: boolean }
    | { case: "tensorShapeValue"; value: TensorShapeProto }
    | { case: "tensorDtypeValue"; value: DataType }
    | { case: "tensorSpecValue"; value: TensorSpecProto }
    | { case: "typeSpecValue"; value: TypeSpecProto }
    | { case: "boundedTensorSpecValue"; value: BoundedTensorSpecProto }
    | { case: "listValue"; value: ListValue }
    | { case: "tupleValue"; value: TupleValue }
    | { case: "dictValue"; value: DictValue }
    | { case: "namedTupleValue"; value: NamedTupleValue }
    | { case: "tensorValue"; value: TensorProto }
    | { case: "numpyValue"; value: TensorProto }
    | undefined;
}

export const StructuredValue: Codec<StructuredValue> = /* @__PURE__ */ defineMessage<StructuredValue>({
  typeName: "tensorflow.StructuredValue",
  fields: () => ({
    noneValue: [1, NoneValue, { oneof: "kind" }],
    float64Value: [11, "double", { oneof: "kind" }],
    int64Value: [12, "sint64", { oneof: "kind" }],
    stringValue: [13, "string", { oneof: "kind" }],
    boolValue: [14, "bool", { oneof: "kind" }],
    tensorShapeValue: [31, TensorShapeProto, { oneof: "kind" }],
    tensorDtypeValue: [32, DataType, { oneof: "kind" }],
    tensorSpecValue: [33, TensorSpecProto, { oneof: "kind" }],
    typeSpecValue: [34, TypeSpecProto, { oneof: "kind" }],
    boundedTensorSpecValue: [35, BoundedTensorSpecProto, { oneof: "kind" }],
    listValue: [51, ListValue, { oneof: "kind" }],
    tupleValue: [52, TupleValue, { oneof: "kind" }],
    dictValue: [53, DictValue, { oneof: "kind" }],
    namedTupleValue: [54, NamedTupleValue, { oneof: "kind" }],
    tensorValue: [55, TensorProto, { oneof: "kind" }],
    numpyValue: [56, TensorProto, { oneof: "kind" }],
  }),
  read(r, m = { kind: undefined }) {
    for (const outer = r.enter(); r.more(outer); ) switch (r.tag()) {
      case (1 << 3) | LEN: m.kind = { case: "noneValue", value: NoneValue.read(r, member(m.kind, "noneValue")) }; break;
      case (11 << 3) | I64: m.kind = { case: "float64Value", value: DOUBLE.read(r) }; break;
      case (12 << 3) | VARINT: m.kind = { case: "int64Value", value: SINT64.read(r) }; break;
      case (13 << 3) | LEN: m.kind = { case: "stringValue", value: STRING.read(r) }; break;
      case (14 << 3) | VARINT: m.kind = { case: "boolValue", value: BOOL.read(r) }; break;
      case (31 << 3) | LEN: m.kind = { case: "tensorShapeValue", value: TensorShapeProto.read(r, member(m.kind, "tensorShapeValue")) }; break;
      case (32 << 3) | VARINT: m.kind = { case: "tensorDtypeValue", value: ENUM.read(r) }; break;
      case (33 << 3) | LEN: m.kind = { case: "tensorSpecValue", value: TensorSpecProto.read(r, member(m.kind, "tensorSpecValue")) }; break;
      case (34 << 3) | LEN: m.kind = { case: "typeSpecValue", value: TypeSpecProto.read(r, member(m.kind, "typeSpecValue")) }; break;
      case (35 << 3) | LEN: m.kind = { case: "boundedTensorSpecValue", value: BoundedTensorSpecProto.read(r, member(m.kind, "boundedTensorSpecValue")) }; break;
      case (51 << 3) | LEN: m.kind = { case: "listValue", value: ListValue.read(r, member(m.kind, "listValue")) }; break;
      case (52 << 3) | LEN: m.kind = { case: "tupleValue", value: TupleValue.read(r, member(m.kind, "tupleValue")) }; break;
      case (53 << 3) | LEN: m.kind = { case: "dictValue", value: DictValue.read(r, member(m.kind, "dictValue")) }; break;
      case (54 << 3) | LEN: m.kind = { case: "namedTupleValue", value: NamedTupleValue.read(r, member(m.kind, "namedTupleValue")) }; break;
      case (55 << 3) | LEN: m.kind = { case: "tensorValue", value: TensorProto.read(r, member(m.kind, "tensorValue")) }; break;
      case (56 << 3) | LEN: m.kind = { case: "numpyValue", value: TensorProto.read(r, member(m.kind, "numpyValue")) }; break;
      default: r.unknown(m);
    }
    return m;
  },
  write(w, m) {
    switch (m.kind?.case) {
      case "noneValue": w.message(1, NoneValue, m.kind.value, ALWAYS); break;
      case "float64Value": DOUBLE.write(w, 11, m.kind.value, ALWAYS); break;
      case "int64Value": SINT64.write(w, 12, m.kind.value, ALWAYS); break;
      case "stringValue": STRING.write(w, 13, m.kind.value, ALWAYS); break;
      case "boolValue": BOOL.write(w, 14, m.kind.value, ALWAYS); break;
      case "tensorShapeValue": w.message(31, TensorShapeProto, m.kind.value, ALWAYS); break;
      case "tensorDtypeValue": ENUM.write(w, 32, m.kind.value, ALWAYS); break;
      case "tensorSpecValue": w.message(33, TensorSpecProto, m.kind.value, ALWAYS); break;
      case "typeSpecValue": w.message(34, TypeSpecProto, m.kind.value, ALWAYS); break;
      case "boundedTensorSpecValue": w.message(35, BoundedTensorSpecProto, m.kind.value, ALWAYS); break;
      case "listValue": w.message(51, ListValue, m.kind.value, ALWAYS); break;
      case "tupleValue": w.message(52, TupleValue, m.kind.value, ALWAYS); break;
      case "dictValue": w.message(53, DictValue, m.kind.value, ALWAYS); break;
      case "namedTupleValue": w.message(54, NamedTupleValue, m.kind.value, ALWAYS); break;
      case "tensorValue": w.message(55, TensorProto, m.kind.value, ALWAYS); break;
      case "numpyValue": w.message(56, TensorProto, m.kind.value, ALWAYS); break;
      default: w.unset(m.kind);
    }
    w.unknown(m.$unknown);
  },
});

/** Python's `None`. */
export interface NoneValue extends Message {}

export const NoneValue: Codec<NoneValue> = /* @__PURE__ */ defineMessage<NoneValue>({
  typeName: "tensorflow.NoneValue",
  fields: () => ({}),
  read(r, m = {}) {
    for (const outer = r.enter(); r.more(outer); ) { r.tag(); r.unknown(m); }
    return m;
  },
  write(w, m) {
    w.unknown(m.$unknown);
  },
});

/** A Python `list`. */
export interface ListValue extends Message {
  values: StructuredValue[];
}

export const ListValue: Codec<ListValue> = /* @__PURE__ */ defineMessage<ListValue>({
  typeName: "tensorflow.ListValue",
  fields: () => ({
    values: [1, StructuredValue, REPEATED],
  }),
  read(r, m = { values: [] }) {
    for (const outer = r.enter(); r.more(outer); ) switch (r.tag()) {
      case (1 << 3) | LEN: m.values = push(StructuredValue.read(r), m.values); break;
      default: r.unknown(m);
    }
    return m;
  },
  write(w, m) {
    w.repeated(1, StructuredValue, m.values);
    w.unknown(m.$unknown);
  },
});

/** A Python `tuple`. */
export interface TupleValue extends Message {
  values: StructuredValue[];
}

export const TupleValue: Codec<TupleValue> = /* @__PURE__ */ defineMessage<TupleValue>({
  typeName: "tensorflow.TupleValue",
  fields: () => ({
    values: [1, StructuredValue, REPEATED],
  }),
  read(r, m = { values: [] }) {
    for (const outer = r.enter(); r.more(outer); ) switch (r.tag()) {
      case (1 << 3) | LEN: m.values = push(StructuredValue.read(r), m.values); break;
      default: r.unknown(m);
    }
    return m;
  },
  write(w, m) {
    w.repeated(1, StructuredValue, m.values);
    w.unknown(m.$unknown);
  },
});

/** A Python `dict` whose keys are all strings. */
export interface DictValue extends Message {
  fields: Map<string, StructuredValue>;
}

export const DictValue: Codec<DictValue> = /* @__PURE__ */ defineMessage<DictValue>({
  typeName: "tensorflow.DictValue",
  fields: () => ({
    fields: [1, StructuredValue, { mapKey: "string" }],
  }),
  read(r, m = { fields: new Map() }) {
    for (const outer = r.enter(); r.more(outer); ) switch (r.tag()) {
      case (1 << 3) | LEN: MAP.read(r, STRING_KEY, StructuredValue, m.fields); break;
      default: r.unknown(m);
    }
    return m;
  },
  write(w, m) {
    MAP.write(w, 1, STRING_KEY, StructuredValue, m.fields);
    w.unknown(m.$unknown);
  },
});

/** One member of a named tuple. */
export interface PairValue extends Message {
  key: string;
  value: StructuredValue | undefined;
}

export const PairValue: Codec<PairValue> = /* @__PURE__ */ defineMessage<PairValue>({
  typeName: "tensorflow.PairValue",
  fields: () => ({
    key: [1, "string"],
    value: [2, StructuredValue],
  }),
  read(r, m = { key: "", value: undefined }) {
    for (const outer = r.enter(); r.more(outer); ) switch (r.tag()) {
      case (1 << 3) | LEN: m.key = STRING.read(r); break;
      case (2 << 3) | LEN: m.value = StructuredValue.read(r, m.value); break;
      default: r.unknown(m);
    }
    return m;
  },
  write(w, m) {
    STRING.write(w, 1, m.key);
    w.message(2, StructuredValue, m.value);
    w.unknown(m.$unknown);
  },
});

/** An instance of a Python `namedtuple` class. */
export interface NamedTupleValue extends Message {
  /** The name of the class. */
  name: string;
  values: PairValue[];
}

export const NamedTupleValue: Codec<NamedTupleValue> = /* @__PURE__ */ defineMessage<NamedTupleValue>({
  typeName: "tensorflow.NamedTupleValue",
  fields: () => ({
    name: [1, "string"],
    values: [2, PairValue, REPEATED],
  }),
  read(r, m = { name: "", values: [] }) {
    for (const outer = r.enter(); r.more(outer); ) switch (r.tag()) {
      case (1 << 3) | LEN: m.name = STRING.read(r); break;
      case (2 << 3) | LEN: m.values = push(PairValue.read(r), m.values); break;
      default: r.unknown(m);
    }
    return m;
  },
  write(w, m) {
    STRING.write(w, 1, m.name);
    w.repeated(2, PairValue, m.values);
    w.unknown(m.$unknown);
  },
});

/** What a tensor must look like, without its values. */
export interface TensorSpecProto extends Message {
  name: string;
  shape: TensorShapeProto | undefined;
  dtype: DataType;
}

export const TensorSpecProto: Codec<TensorSpecProto> = /* @__PURE__ */ defineMessage<TensorSpecProto>({
  typeName: "tensorflow.TensorSpecProto",
  fields: () => ({
    name: [1, "string"],
    shape: [2, TensorShapeProto],
    dtype: [3, DataType],
  }),
  read(r, m = { name: "", shape: undefined, dtype: 0 }) {
    for (const outer = r.enter(); r.more(outer); ) switch (r.tag()) {
      case (1 << 3) | LEN: m.name = STRING.read(r); break;
      case (2 << 3) | LEN: m.shape = TensorShapeProto.read(r, m.shape); break;
      case (3 << 3) | VARINT: m.dtype = ENUM.read(r); break;
      default: r.unknown(m);
    }
    return m;
  },
  write(w, m) {
    STRING.write(w, 1, m.name);
    w.message(2, TensorShapeProto, m.shape);
    ENUM.write(w, 3, m.dtype);
    w.unknown(m.$unknown);
  },
});

/** What a tensor must look like, and the closed range in which its values must lie. */
export interface BoundedTensorSpecProto extends Message {
  name: string;
  shape: TensorShapeProto | undefined;
  dtype: DataType;
  minimum: TensorProto | undefined;
  maximum: TensorProto | undefined;
}

export const BoundedTensorSpecProto: Codec<BoundedTensorSpecProto> = /* @__PURE__ */ defineMessage<BoundedTensorSpecProto>({
  typeName: "tensorflow.BoundedTensorSpecProto",
  fields: () => ({
    name: [1, "string"],
    shape: [2, TensorShapeProto],
    dtype: [3, DataType],
    minimum: [4, TensorProto],
    maximum: [5, TensorProto],
  }),
  read(r, m = { name: "", shape: undefined, dtype: 0, minimum: undefined, maximum: undefined }) {
    for (const outer = r.enter(); r.more(outer); ) switch (r.tag()) {
      case (1 << 3) | LEN: m.name = STRING.read(r); break;
      case (2 << 3) | LEN: m.shape = TensorShapeProto.read(r, m.shape); break;
      case (3 << 3) | VARINT: m.dtype = ENUM.read(r); break;
      case (4 << 3) | LEN: m.minimum = TensorProto.read(r, m.minimum); break;
      case (5 << 3) | LEN: m.maximum = TensorProto.read(r, m.maximum); break;
      default: r.unknown(m);
    }
    return m;
  },
  write(w, m) {
    STRING.write(w, 1, m.name);
    w.message(2, TensorShapeProto, m.shape);
    ENUM.write(w, 3, m.dtype);
    w.message(4, TensorProto, m.minimum);
    w.message(5, TensorProto, m.maximum);
    w.unknown(m.$unknown);
  },
});

/** Which Python class a `TypeSpecProto` rebuilds. */
export const TypeSpecProto_TypeSpecClass = {
  UNKNOWN: 0,
  SPARSE_TENSOR_SPEC: 1,
  INDEXED_SLICES_SPEC: 2,
  RAGGED_TENSOR_SPEC: 3,
  TENSOR_ARRAY_SPEC: 4,
  DATA_DATASET_SPEC: 5,
  DATA_ITERATOR_SPEC: 6,
  OPTIONAL_SPEC: 7,
  PER_REPLICA_SPEC: 8,
  VARIABLE_SPEC: 9,
  ROW_PARTITION_SPEC: 10,
  /** A class that is looked up by `typeSpecClassName`. */
  REGISTERED_TYPE_SPEC: 12,
  /** The spec of a user's `ExtensionType`. */
  EXTENSION_TYPE_SPEC: 13,
} as const;
export type TypeSpecProto_TypeSpecClass = number;

/** The type of a value that is made of tensors, such as a sparse tensor or a dataset. */
export interface TypeSpecProto extends Message {
  typeSpecClass: TypeSpecProto_TypeSpecClass;
  /** What the class needs to make the spec again. */
  typeState: StructuredValue | undefined;
  typeSpecClassName: string;
  /** How many plain tensors make up one value. */
  numFlatComponents: number;
}

export const TypeSpecProto: Codec<TypeSpecProto> = /* @__PURE__ */ defineMessage<TypeSpecProto>({
  typeName: "tensorflow.TypeSpecProto",
  fields: () => ({
    typeSpecClass: [1, TypeSpecProto_TypeSpecClass],
    typeState: [2, StructuredValue],
    typeSpecClassName: [3, "string"],
    numFlatComponents: [4, "int32"],
  }),
  read(r, m = { typeSpecClass: 0, typeState: undefined, typeSpecClassName: "", numFlatComponents: 0 }) {
    for (const outer = r.enter(); r.more(outer); ) switch (r.tag()) {
      case (1 << 3) | VARINT: m.typeSpecClass = ENUM.read(r); break;
      case (2 << 3) | LEN: m.typeState = StructuredValue.read(r, m.typeState); break;
      case (3 << 3) | LEN: m.typeSpecClassName = STRING.read(r); break;
      case (4 << 3) | VARINT: m.numFlatComponents = INT32.read(r); break;
      default: r.unknown(m);
    }
    return m;
  },
  write(w, m) {
    ENUM.write(w, 1, m.typeSpecClass);
    w.message(2, StructuredValue, m.typeState);
    STRING.write(w, 3, m.typeSpecClassName);
    INT32.write(w, 4, m.numFlatComponents);
    w.unknown(m.$unknown);
  },
});
