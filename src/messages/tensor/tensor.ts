import {
  type Codec, defineMessage, EMPTY_BYTES, EMPTY_FLOAT32, EMPTY_FLOAT64, EMPTY_INT32, EMPTY_INT64, EMPTY_UINT32, EMPTY_UINT64,
  I32, I64, LEN, type Message, push, VARINT,
} from "../../wire/index.ts";
import { ResourceHandleProto } from "./resource-handle.ts";
import { TensorShapeProto } from "./tensor-shape.ts";
import { DataType } from "./types.ts";

/** An array of any rank. Its values are in `tensorContent` or in the list for its type, whose last value fills any shortfall. */
export interface TensorProto extends Message {
  dtype: DataType;
  tensorShape: TensorShapeProto | undefined;
  /** The revision of this layout. TensorFlow writes 0. */
  versionNumber: number;
  /** Every element as it lies in memory, the last axis varying fastest. */
  tensorContent: Uint8Array;
  floatVal: Float32Array;
  doubleVal: Float64Array;
  /** Serves int32, every narrower integer type and the quantized types. */
  intVal: Int32Array;
  stringVal: Uint8Array[];
  /** For complex64: real and imaginary parts in turn. */
  scomplexVal: Float32Array;
  int64Val: BigInt64Array;
  boolVal: boolean[];
  /** For complex128: real and imaginary parts in turn. */
  dcomplexVal: Float64Array;
  /** The bit patterns of float16 or bfloat16 values, one in each number. */
  halfVal: Int32Array;
  resourceHandleVal: ResourceHandleProto[];
  variantVal: VariantTensorDataProto[];
  uint32Val: Uint32Array;
  uint64Val: BigUint64Array;
  /** The bit patterns of any of the 8-bit float types. */
  float8Val: Uint8Array;
}

export const TensorProto: Codec<TensorProto> = /* @__PURE__ */ defineMessage<TensorProto>({
  typeName: "tensorflow.TensorProto",
  fields: () => [
    [1, "dtype", DataType],
    [2, "tensorShape", TensorShapeProto],
    [3, "versionNumber", "int32"],
    [4, "tensorContent", "bytes"],
    [5, "floatVal", "float", { repeated: true }],
    [6, "doubleVal", "double", { repeated: true }],
    [7, "intVal", "int32", { repeated: true }],
    [8, "stringVal", "bytes", { repeated: true }],
    [9, "scomplexVal", "float", { repeated: true }],
    [10, "int64Val", "int64", { repeated: true }],
    [11, "boolVal", "bool", { repeated: true }],
    [12, "dcomplexVal", "double", { repeated: true }],
    [13, "halfVal", "int32", { repeated: true }],
    [14, "resourceHandleVal", ResourceHandleProto, { repeated: true }],
    [15, "variantVal", VariantTensorDataProto, { repeated: true }],
    [16, "uint32Val", "uint32", { repeated: true }],
    [17, "uint64Val", "uint64", { repeated: true }],
    [18, "float8Val", "bytes"],
  ],
  read(r, m = {
    dtype: 0, tensorShape: undefined, versionNumber: 0, tensorContent: EMPTY_BYTES, floatVal: EMPTY_FLOAT32, doubleVal: EMPTY_FLOAT64,
    intVal: EMPTY_INT32, stringVal: [], scomplexVal: EMPTY_FLOAT32, int64Val: EMPTY_INT64, boolVal: [], dcomplexVal: EMPTY_FLOAT64,
    halfVal: EMPTY_INT32, resourceHandleVal: [], variantVal: [], uint32Val: EMPTY_UINT32, uint64Val: EMPTY_UINT64, float8Val: EMPTY_BYTES,
  }) {
    for (const outer = r.enter(); r.more(outer); ) switch (r.tag()) {
      case (1 << 3) | VARINT: m.dtype = r.enum(); break;
      case (2 << 3) | LEN: m.tensorShape = TensorShapeProto.read(r, m.tensorShape); break;
      case (3 << 3) | VARINT: m.versionNumber = r.int32(); break;
      case (4 << 3) | LEN: m.tensorContent = r.bytes(); break;
      case (5 << 3) | LEN: case (5 << 3) | I32: m.floatVal = r.packed("float", m.floatVal); break;
      case (6 << 3) | LEN: case (6 << 3) | I64: m.doubleVal = r.packed("double", m.doubleVal); break;
      case (7 << 3) | LEN: case (7 << 3) | VARINT: m.intVal = r.packed("int32", m.intVal); break;
      case (8 << 3) | LEN: m.stringVal = push(m.stringVal, r.bytes()); break;
      case (9 << 3) | LEN: case (9 << 3) | I32: m.scomplexVal = r.packed("float", m.scomplexVal); break;
      case (10 << 3) | LEN: case (10 << 3) | VARINT: m.int64Val = r.packed("int64", m.int64Val); break;
      case (11 << 3) | LEN: case (11 << 3) | VARINT: m.boolVal = r.packed("bool", m.boolVal); break;
      case (12 << 3) | LEN: case (12 << 3) | I64: m.dcomplexVal = r.packed("double", m.dcomplexVal); break;
      case (13 << 3) | LEN: case (13 << 3) | VARINT: m.halfVal = r.packed("int32", m.halfVal); break;
      case (14 << 3) | LEN: m.resourceHandleVal = push(m.resourceHandleVal, ResourceHandleProto.read(r)); break;
      case (15 << 3) | LEN: m.variantVal = push(m.variantVal, VariantTensorDataProto.read(r)); break;
      case (16 << 3) | LEN: case (16 << 3) | VARINT: m.uint32Val = r.packed("uint32", m.uint32Val); break;
      case (17 << 3) | LEN: case (17 << 3) | VARINT: m.uint64Val = r.packed("uint64", m.uint64Val); break;
      case (18 << 3) | LEN: m.float8Val = r.bytes(); break;
      default: r.unknown(m);
    }
    return m;
  },
  write(w, m) {
    w.enum(1, m.dtype);
    w.message(2, TensorShapeProto, m.tensorShape);
    w.int32(3, m.versionNumber);
    w.bytes(4, m.tensorContent);
    w.packed(5, "float", m.floatVal);
    w.packed(6, "double", m.doubleVal);
    w.packed(7, "int32", m.intVal);
    w.repeated(8, "bytes", m.stringVal);
    w.packed(9, "float", m.scomplexVal);
    w.packed(10, "int64", m.int64Val);
    w.packed(11, "bool", m.boolVal);
    w.packed(12, "double", m.dcomplexVal);
    w.packed(13, "int32", m.halfVal);
    w.repeated(14, ResourceHandleProto, m.resourceHandleVal);
    w.repeated(15, VariantTensorDataProto, m.variantVal);
    w.packed(16, "uint32", m.uint32Val);
    w.packed(17, "uint64", m.uint64Val);
    w.bytes(18, m.float8Val);
    w.unknown(m.$unknown);
  },
});

/** One element of a `DT_VARIANT` tensor. */
export interface VariantTensorDataProto extends Message {
  /** Picks the decoder that rebuilds the object. */
  typeName: string;
  /** The state that is not tensors, in a format of that type's own. */
  metadata: Uint8Array;
  tensors: TensorProto[];
}

export const VariantTensorDataProto: Codec<VariantTensorDataProto> = /* @__PURE__ */ defineMessage<VariantTensorDataProto>({
  typeName: "tensorflow.VariantTensorDataProto",
  fields: () => [
    [1, "typeName", "string"],
    [2, "metadata", "bytes"],
    [3, "tensors", TensorProto, { repeated: true }],
  ],
  read(r, m = { typeName: "", metadata: EMPTY_BYTES, tensors: [] }) {
    for (const outer = r.enter(); r.more(outer); ) switch (r.tag()) {
      case (1 << 3) | LEN: m.typeName = r.string(); break;
      case (2 << 3) | LEN: m.metadata = r.bytes(); break;
      case (3 << 3) | LEN: m.tensors = push(m.tensors, TensorProto.read(r)); break;
      default: r.unknown(m);
    }
    return m;
  },
  write(w, m) {
    w.string(1, m.typeName);
    w.bytes(2, m.metadata);
    w.repeated(3, TensorProto, m.tensors);
    w.unknown(m.$unknown);
  },
});
