import { defineMessage } from "../../wire/define.ts";
import { ALWAYS, BOOL, BOOL_LIST, BYTES, type Codec, EMPTY_FLOAT32, EMPTY_INT64, ENUM, ENUM_LIST, FLOAT, FLOAT_LIST, I32, INT64, INT64_LIST, LEN, MAP, type Message, member, push, REPEATED, STRING, STRING_KEY, VARINT } from "../../wire/index.ts";
import { TensorProto } from "../tensor/tensor.ts";
import { TensorShapeProto } from "../tensor/tensor-shape.ts";
import { DataType } from "../tensor/types.ts";

/** One setting of a node or a function, fixed when the graph is built. */
export interface AttrValue extends Message {
  /** `s` is a string, `i` an integer, `f` a float and `b` a bool. `placeholder` names an attribute of the enclosing function. */
  value:
    | { case: "list"; value: AttrValue_ListValue }
    | { case: "s"; value: Uint8Array }
    | { case: "i"; value: bigint }
    | { case: "f"; value: number }
    | { case: "b"; value: boolean }
    | { case: "type"; value: DataType }
    | { case: "shape"; value: TensorShapeProto }
    | { case: "tensor"; value: TensorProto }
    | { case: "placeholder"; value: string }
    | { case: "func"; value: NameAttrList }
    | undefined;
}

export const AttrValue: Codec<AttrValue> = /* @__PURE__ */ defineMessage<AttrValue>({
  typeName: "tensorflow.AttrValue",
  fields: () => ({
    list: [1, AttrValue_ListValue, { oneof: "value" }],
    s: [2, "bytes", { oneof: "value" }],
    i: [3, "int64", { oneof: "value" }],
    f: [4, "float", { oneof: "value" }],
    b: [5, "bool", { oneof: "value" }],
    type: [6, DataType, { oneof: "value" }],
    shape: [7, TensorShapeProto, { oneof: "value" }],
    tensor: [8, TensorProto, { oneof: "value" }],
    placeholder: [9, "string", { oneof: "value" }],
    func: [10, NameAttrList, { oneof: "value" }],
  }),
  read(r, m = { value: undefined }) {
    for (const outer = r.enter(); r.more(outer); ) switch (r.tag()) {
      case (1 << 3) | LEN: m.value = { case: "list", value: AttrValue_ListValue.read(r, member(m.value, "list")) }; break;
      case (2 << 3) | LEN: m.value = { case: "s", value: BYTES.read(r) }; break;
      case (3 << 3) | VARINT: m.value = { case: "i", value: INT64.read(r) }; break;
      case (4 << 3) | I32: m.value = { case: "f", value: FLOAT.read(r) }; break;
      case (5 << 3) | VARINT: m.value = { case: "b", value: BOOL.read(r) }; break;
      case (6 << 3) | VARINT: m.value = { case: "type", value: ENUM.read(r) }; break;
      case (7 << 3) | LEN: m.value = { case: "shape", value: TensorShapeProto.read(r, member(m.value, "shape")) }; break;
      case (8 << 3) | LEN: m.value = { case: "tensor", value: TensorProto.read(r, member(m.value, "tensor")) }; break;
      case (9 << 3) | LEN: m.value = { case: "placeholder", value: STRING.read(r) }; break;
      case (10 << 3) | LEN: m.value = { case: "func", value: NameAttrList.read(r, member(m.value, "func")) }; break;
      default: r.unknown(m);
    }
    return m;
  },
  write(w, m) {
    switch (m.value?.case) {
      case "list": w.message(1, AttrValue_ListValue, m.value.value, ALWAYS); break;
      case "s": BYTES.write(w, 2, m.value.value, ALWAYS); break;
      case "i": INT64.write(w, 3, m.value.value, ALWAYS); break;
      case "f": FLOAT.write(w, 4, m.value.value, ALWAYS); break;
      case "b": BOOL.write(w, 5, m.value.value, ALWAYS); break;
      case "type": ENUM.write(w, 6, m.value.value, ALWAYS); break;
      case "shape": w.message(7, TensorShapeProto, m.value.value, ALWAYS); break;
      case "tensor": w.message(8, TensorProto, m.value.value, ALWAYS); break;
      case "placeholder": STRING.write(w, 9, m.value.value, ALWAYS); break;
      case "func": w.message(10, NameAttrList, m.value.value, ALWAYS); break;
      default: w.unset(m.value);
    }
    w.unknown(m.$unknown);
  },
});

/** An attribute with several values of one kind. Only the list for that kind is filled. */
export interface AttrValue_ListValue extends Message {
  /** Strings. */
  s: Uint8Array[];
  /** Integers. */
  i: BigInt64Array;
  /** Floats. */
  f: Float32Array;
  /** Bools. */
  b: boolean[];
  type: DataType[];
  shape: TensorShapeProto[];
  tensor: TensorProto[];
  func: NameAttrList[];
}

export const AttrValue_ListValue: Codec<AttrValue_ListValue> = /* @__PURE__ */ defineMessage<AttrValue_ListValue>({
  typeName: "tensorflow.AttrValue.ListValue",
  fields: () => ({
    s: [2, "bytes", REPEATED],
    i: [3, "int64", REPEATED],
    f: [4, "float", REPEATED],
    b: [5, "bool", REPEATED],
    type: [6, DataType, REPEATED],
    shape: [7, TensorShapeProto, REPEATED],
    tensor: [8, TensorProto, REPEATED],
    func: [9, NameAttrList, REPEATED],
  }),
  read(r, m = { s: [], i: EMPTY_INT64, f: EMPTY_FLOAT32, b: [], type: [], shape: [], tensor: [], func: [] }) {
    for (const outer = r.enter(); r.more(outer); ) switch (r.tag()) {
      case (2 << 3) | LEN: m.s = push(BYTES.read(r), m.s); break;
      case (3 << 3) | LEN: case (3 << 3) | VARINT: m.i = INT64_LIST.read(r, m.i); break;
      case (4 << 3) | LEN: case (4 << 3) | I32: m.f = FLOAT_LIST.read(r, m.f); break;
      case (5 << 3) | LEN: case (5 << 3) | VARINT: m.b = BOOL_LIST.read(r, m.b); break;
      case (6 << 3) | LEN: case (6 << 3) | VARINT: m.type = ENUM_LIST.read(r, m.type); break;
      case (7 << 3) | LEN: m.shape = push(TensorShapeProto.read(r), m.shape); break;
      case (8 << 3) | LEN: m.tensor = push(TensorProto.read(r), m.tensor); break;
      case (9 << 3) | LEN: m.func = push(NameAttrList.read(r), m.func); break;
      default: r.unknown(m);
    }
    return m;
  },
  write(w, m) {
    w.repeated(2, BYTES, m.s);
    INT64_LIST.write(w, 3, m.i);
    FLOAT_LIST.write(w, 4, m.f);
    BOOL_LIST.write(w, 5, m.b);
    ENUM_LIST.write(w, 6, m.type);
    w.repeated(7, TensorShapeProto, m.shape);
    w.repeated(8, TensorProto, m.tensor);
    w.repeated(9, NameAttrList, m.func);
    w.unknown(m.$unknown);
  },
});

/** Refers to a function or an op, with the attributes to call it with. */
export interface NameAttrList extends Message {
  name: string;
  attr: Map<string, AttrValue>;
}

export const NameAttrList: Codec<NameAttrList> = /* @__PURE__ */ defineMessage<NameAttrList>({
  typeName: "tensorflow.NameAttrList",
  fields: () => ({
    name: [1, "string"],
    attr: [2, AttrValue, { mapKey: "string" }],
  }),
  read(r, m = { name: "", attr: new Map() }) {
    for (const outer = r.enter(); r.more(outer); ) switch (r.tag()) {
      case (1 << 3) | LEN: m.name = STRING.read(r); break;
      case (2 << 3) | LEN: MAP.read(r, STRING_KEY, AttrValue, m.attr); break;
      default: r.unknown(m);
    }
    return m;
  },
  write(w, m) {
    STRING.write(w, 1, m.name);
    MAP.write(w, 2, STRING_KEY, AttrValue, m.attr);
    w.unknown(m.$unknown);
  },
});
