import { ALWAYS, type Codec, defineMessage, EMPTY_FLOAT32, EMPTY_INT64, I32, LEN, type Message, member, push, VARINT } from "../../wire/index.ts";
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
  fields: () => [
    [1, "list", AttrValue_ListValue, { oneof: "value" }],
    [2, "s", "bytes", { oneof: "value" }],
    [3, "i", "int64", { oneof: "value" }],
    [4, "f", "float", { oneof: "value" }],
    [5, "b", "bool", { oneof: "value" }],
    [6, "type", DataType, { oneof: "value" }],
    [7, "shape", TensorShapeProto, { oneof: "value" }],
    [8, "tensor", TensorProto, { oneof: "value" }],
    [9, "placeholder", "string", { oneof: "value" }],
    [10, "func", NameAttrList, { oneof: "value" }],
  ],
  read(r, m = { value: undefined }) {
    for (const outer = r.enter(); r.more(outer); ) switch (r.tag()) {
      case (1 << 3) | LEN: m.value = { case: "list", value: AttrValue_ListValue.read(r, member(m.value, "list")) }; break;
      case (2 << 3) | LEN: m.value = { case: "s", value: r.bytes() }; break;
      case (3 << 3) | VARINT: m.value = { case: "i", value: r.int64() }; break;
      case (4 << 3) | I32: m.value = { case: "f", value: r.float() }; break;
      case (5 << 3) | VARINT: m.value = { case: "b", value: r.bool() }; break;
      case (6 << 3) | VARINT: m.value = { case: "type", value: r.enum() }; break;
      case (7 << 3) | LEN: m.value = { case: "shape", value: TensorShapeProto.read(r, member(m.value, "shape")) }; break;
      case (8 << 3) | LEN: m.value = { case: "tensor", value: TensorProto.read(r, member(m.value, "tensor")) }; break;
      case (9 << 3) | LEN: m.value = { case: "placeholder", value: r.string() }; break;
      case (10 << 3) | LEN: m.value = { case: "func", value: NameAttrList.read(r, member(m.value, "func")) }; break;
      default: r.unknown(m);
    }
    return m;
  },
  write(w, m) {
    switch (m.value?.case) {
      case "list": w.message(1, AttrValue_ListValue, m.value.value, ALWAYS); break;
      case "s": w.bytes(2, m.value.value, ALWAYS); break;
      case "i": w.int64(3, m.value.value, ALWAYS); break;
      case "f": w.float(4, m.value.value, ALWAYS); break;
      case "b": w.bool(5, m.value.value, ALWAYS); break;
      case "type": w.enum(6, m.value.value, ALWAYS); break;
      case "shape": w.message(7, TensorShapeProto, m.value.value, ALWAYS); break;
      case "tensor": w.message(8, TensorProto, m.value.value, ALWAYS); break;
      case "placeholder": w.string(9, m.value.value, ALWAYS); break;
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
  fields: () => [
    [2, "s", "bytes", { repeated: true }],
    [3, "i", "int64", { repeated: true }],
    [4, "f", "float", { repeated: true }],
    [5, "b", "bool", { repeated: true }],
    [6, "type", DataType, { repeated: true }],
    [7, "shape", TensorShapeProto, { repeated: true }],
    [8, "tensor", TensorProto, { repeated: true }],
    [9, "func", NameAttrList, { repeated: true }],
  ],
  read(r, m = { s: [], i: EMPTY_INT64, f: EMPTY_FLOAT32, b: [], type: [], shape: [], tensor: [], func: [] }) {
    for (const outer = r.enter(); r.more(outer); ) switch (r.tag()) {
      case (2 << 3) | LEN: m.s = push(m.s, r.bytes()); break;
      case (3 << 3) | LEN: case (3 << 3) | VARINT: m.i = r.packed("int64", m.i); break;
      case (4 << 3) | LEN: case (4 << 3) | I32: m.f = r.packed("float", m.f); break;
      case (5 << 3) | LEN: case (5 << 3) | VARINT: m.b = r.packed("bool", m.b); break;
      case (6 << 3) | LEN: case (6 << 3) | VARINT: m.type = r.packed("enum", m.type); break;
      case (7 << 3) | LEN: m.shape = push(m.shape, TensorShapeProto.read(r)); break;
      case (8 << 3) | LEN: m.tensor = push(m.tensor, TensorProto.read(r)); break;
      case (9 << 3) | LEN: m.func = push(m.func, NameAttrList.read(r)); break;
      default: r.unknown(m);
    }
    return m;
  },
  write(w, m) {
    w.repeated(2, "bytes", m.s);
    w.packed(3, "int64", m.i);
    w.packed(4, "float", m.f);
    w.packed(5, "bool", m.b);
    w.packed(6, "enum", m.type);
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
  fields: () => [
    [1, "name", "string"],
    [2, "attr", AttrValue, { mapKey: "string" }],
  ],
  read(r, m = { name: "", attr: new Map() }) {
    for (const outer = r.enter(); r.more(outer); ) switch (r.tag()) {
      case (1 << 3) | LEN: m.name = r.string(); break;
      case (2 << 3) | LEN: r.entry("string", AttrValue, m.attr); break;
      default: r.unknown(m);
    }
    return m;
  },
  write(w, m) {
    w.string(1, m.name);
    w.map(2, "string", AttrValue, m.attr);
    w.unknown(m.$unknown);
  },
});
