import { defineMessage } from "../../wire/define.ts";
import { BOOL_LIST, BYTES, type Codec, DOUBLE_LIST, EMPTY_BYTES, EMPTY_FLOAT32, EMPTY_FLOAT64, EMPTY_INT32, EMPTY_INT64, EMPTY_UINT32, EMPTY_UINT64, ENUM, FLOAT_LIST, I32, I64, INT32, INT32_LIST, INT64_LIST, LEN, type Message, push, REPEATED, STRING, UINT32_LIST, UINT64_LIST, VARINT } from "../../wire/index.ts";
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
  fields: () => ({
    dtype: [1, DataType],
    tensorShape: [2, TensorShapeProto],
    versionNumber: [3, "int32"],
    tensorContent: [4, "bytes"],
    floatVal: [5, "float", REPEATED],
    doubleVal: [6, "double", REPEATED],
    intVal: [7, "int32", REPEATED],
    stringVal: [8, "bytes", REPEATED],
    scomplexVal: [9, "float", REPEATED],
    int64Val: [10, "int64", REPEATED],
    boolVal: [11, "bool", REPEATED],
    dcomplexVal: [12, "double", REPEATED],
    halfVal: [13, "int32", REPEATED],
    resourceHandleVal: [14, ResourceHandleProto, REPEATED],
    variantVal: [15, VariantTensorDataProto, REPEATED],
    uint32Val: [16, "uint32", REPEATED],
    uint64Val: [17, "uint64", REPEATED],
    float8Val: [18, "bytes"],
  }),
  read(r, m = {
    dtype: 0, tensorShape: undefined, versionNumber: 0, tensorContent: EMPTY_BYTES, floatVal: EMPTY_FLOAT32, doubleVal: EMPTY_FLOAT64,
    intVal: EMPTY_INT32, stringVal: [], scomplexVal: EMPTY_FLOAT32, int64Val: EMPTY_INT64, boolVal: [], dcomplexVal: EMPTY_FLOAT64,
    halfVal: EMPTY_INT32, resourceHandleVal: [], variantVal: [], uint32Val: EMPTY_UINT32, uint64Val: EMPTY_UINT64, float8Val: EMPTY_BYTES,
  }) {
    for (const outer = r.enter(); r.more(outer); ) switch (r.tag()) {
      case (1 << 3) | VARINT: m.dtype = ENUM.read(r); break;
      case (2 << 3) | LEN: m.tensorShape = TensorShapeProto.read(r, m.tensorShape); break;
      case (3 << 3) | VARINT: m.versionNumber = INT32.read(r); break;
      case (4 << 3) | LEN: m.tensorContent = BYTES.read(r); break;
      case (5 << 3) | LEN: case (5 << 3) | I32: m.floatVal = FLOAT_LIST.read(r, m.floatVal); break;
      case (6 << 3) | LEN: case (6 << 3) | I64: m.doubleVal = DOUBLE_LIST.read(r, m.doubleVal); break;
      case (7 << 3) | LEN: case (7 << 3) | VARINT: m.intVal = INT32_LIST.read(r, m.intVal); break;
      case (8 << 3) | LEN: m.stringVal = push(BYTES.read(r), m.stringVal); break;
      case (9 << 3) | LEN: case (9 << 3) | I32: m.scomplexVal = FLOAT_LIST.read(r, m.scomplexVal); break;
      case (10 << 3) | LEN: case (10 << 3) | VARINT: m.int64Val = INT64_LIST.read(r, m.int64Val); break;
      case (11 << 3) | LEN: case (11 << 3) | VARINT: m.boolVal = BOOL_LIST.read(r, m.boolVal); break;
      case (12 << 3) | LEN: case (12 << 3) | I64: m.dcomplexVal = DOUBLE_LIST.read(r, m.dcomplexVal); break;
      case (13 << 3) | LEN: case (13 << 3) | VARINT: m.halfVal = INT32_LIST.read(r, m.halfVal); break;
      case (14 << 3) | LEN: m.resourceHandleVal = push(ResourceHandleProto.read(r), m.resourceHandleVal); break;
      case (15 << 3) | LEN: m.variantVal = push(VariantTensorDataProto.read(r), m.variantVal); break;
      case (16 << 3) | LEN: case (16 << 3) | VARINT: m.uint32Val = UINT32_LIST.read(r, m.uint32Val); break;
      case (17 << 3) | LEN: case (17 << 3) | VARINT: m.uint64Val = UINT64_LIST.read(r, m.uint64Val); break;
      case (18 << 3) | LEN: m.float8Val = BYTES.read(r); break;
      default: r.unknown(m);
    }
    return m;
  },
  write(w, m) {
    ENUM.write(w, 1, m.dtype);
    w.message(2, TensorShapeProto, m.tensorShape);
    INT32.write(w, 3, m.versionNumber);
    BYTES.write(w, 4, m.tensorContent);
    FLOAT_LIST.write(w, 5, m.floatVal);
    DOUBLE_LIST.write(w, 6, m.doubleVal);
    INT32_LIST.write(w, 7, m.intVal);
    w.repeated(8, BYTES, m.stringVal);
    FLOAT_LIST.write(w, 9, m.scomplexVal);
    INT64_LIST.write(w, 10, m.int64Val);
    BOOL_LIST.write(w, 11, m.boolVal);
    DOUBLE_LIST.write(w, 12, m.dcomplexVal);
    INT32_LIST.write(w, 13, m.halfVal);
    w.repeated(14, ResourceHandleProto, m.resourceHandleVal);
    w.repeated(15, VariantTensorDataProto, m.variantVal);
    UINT32_LIST.write(w, 16, m.uint32Val);
    UINT64_LIST.write(w, 17, m.uint64Val);
    BYTES.write(w, 18, m.float8Val);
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
  fields: () => ({
    typeName: [1, "string"],
    metadata: [2, "bytes"],
    tensors: [3, TensorProto, REPEATED],
  }),
  read(r, m = { typeName: "", metadata: EMPTY_BYTES, tensors: [] }) {
    for (const outer = r.enter(); r.more(outer); ) switch (r.tag()) {
      case (1 << 3) | LEN: m.typeName = STRING.read(r); break;
      case (2 << 3) | LEN: m.metadata = BYTES.read(r); break;
      case (3 << 3) | LEN: m.tensors = push(TensorProto.read(r), m.tensors); break;
      default: r.unknown(m);
    }
    return m;
  },
  write(w, m) {
    STRING.write(w, 1, m.typeName);
    BYTES.write(w, 2, m.metadata);
    w.repeated(3, TensorProto, m.tensors);
    w.unknown(m.$unknown);
  },
});
