import { defineMessage } from "../../wire/define.ts";
import { ALWAYS, type Codec, ENUM, INT64, LEN, type Message, push, REPEATED, STRING, VARINT } from "../../wire/index.ts";

/** The constructors from which a `FullTypeDef` is built. */
export const FullTypeId = {
  TFT_UNSET: 0,
  /** A type parameter, named by the string attribute. */
  TFT_VAR: 1,
  /** Matches every type. */
  TFT_ANY: 2,
  /** A tuple of its arguments. */
  TFT_PRODUCT: 3,
  /** Labels its argument with the string attribute. */
  TFT_NAMED: 4,
  /** Repeats a pattern once for each type in a list. */
  TFT_FOR_EACH: 20,
  /** A function from its first argument to its second. */
  TFT_CALLABLE: 100,
  TFT_BOOL: 200,
  TFT_UINT8: 201,
  TFT_UINT16: 202,
  TFT_UINT32: 203,
  TFT_UINT64: 204,
  TFT_INT8: 205,
  TFT_INT16: 206,
  TFT_INT32: 207,
  TFT_INT64: 208,
  TFT_HALF: 209,
  TFT_FLOAT: 210,
  TFT_DOUBLE: 211,
  TFT_COMPLEX64: 212,
  TFT_COMPLEX128: 213,
  TFT_STRING: 214,
  TFT_BFLOAT16: 215,
  /** A dense tensor whose elements are of the argument's type. */
  TFT_TENSOR: 1000,
  /** A list of any length, such as a tensor list. */
  TFT_ARRAY: 1001,
  /** The argument, or nothing. */
  TFT_OPTIONAL: 1002,
  /** A value that is known before the graph runs. */
  TFT_LITERAL: 1003,
  /** A value of one type, carried as another. */
  TFT_ENCODED: 1004,
  /** A tensor that holds a shape, and so stays in the host's memory. */
  TFT_SHAPE_TENSOR: 1005,
  TFT_DATASET: 10102,
  /** A tensor whose rows differ in length. */
  TFT_RAGGED: 10103,
  TFT_ITERATOR: 10104,
  TFT_MUTEX_LOCK: 10202,
  /** A variant about which nothing more is known. */
  TFT_LEGACY_VARIANT: 10203,
} as const;
export type FullTypeId = number;

/** A type as a tree, which can say what a `DataType` cannot, such as what a dataset yields. */
export interface FullTypeDef extends Message {
  typeId: FullTypeId;
  /** The types to which the constructor is applied. */
  args: FullTypeDef[];
  /** A string or an integer that the constructor needs, such as a parameter's name. */
  attr:
    | { case: "s"; value: string }
    | { case: "i"; value: bigint }
    | undefined;
}

export const FullTypeDef: Codec<FullTypeDef> = /* @__PURE__ */ defineMessage<FullTypeDef>({
  typeName: "tensorflow.FullTypeDef",
  fields: () => ({
    typeId: [1, FullTypeId],
    args: [2, FullTypeDef, REPEATED],
    s: [3, "string", { oneof: "attr" }],
    i: [4, "int64", { oneof: "attr" }],
  }),
  read(r, m = { typeId: 0, args: [], attr: undefined }) {
    for (const outer = r.enter(); r.more(outer); ) switch (r.tag()) {
      case (1 << 3) | VARINT: m.typeId = ENUM.read(r); break;
      case (2 << 3) | LEN: m.args = push(FullTypeDef.read(r), m.args); break;
      case (3 << 3) | LEN: m.attr = { case: "s", value: STRING.read(r) }; break;
      case (4 << 3) | VARINT: m.attr = { case: "i", value: INT64.read(r) }; break;
      default: r.unknown(m);
    }
    return m;
  },
  write(w, m) {
    ENUM.write(w, 1, m.typeId);
    w.repeated(2, FullTypeDef, m.args);
    switch (m.attr?.case) {
      case "s": STRING.write(w, 3, m.attr.value, ALWAYS); break;
      case "i": INT64.write(w, 4, m.attr.value, ALWAYS); break;
      default: w.unset(m.attr);
    }
    w.unknown(m.$unknown);
  },
});
