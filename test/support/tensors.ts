import { hex, utf8 } from "./bytes.ts";

export const float32 = (...values) => ({ dtype: "float32", shape: [values.length], data: Float32Array.from(values) });

const INT64_EDGES = [-(2n ** 63n), -1n, 2n ** 53n + 1n, 2n ** 63n - 1n];
const FLOAT_EDGES = [1.5, -0, Number.NaN, Number.NEGATIVE_INFINITY];
const FLOAT8_BITS = Uint8Array.of(0x00, 0x01, 0x3c, 0xfe);

const DATA = {
  float32: Float32Array.from(FLOAT_EDGES),
  float64: Float64Array.from(FLOAT_EDGES),
  float16: Uint16Array.of(0x3c00, 0x8000, 0x0001, 0xfc00),
  bfloat16: Uint16Array.of(0x3f80, 0x8000, 0x0080, 0xff80),
  float8_e5m2: FLOAT8_BITS,
  float8_e4m3fn: FLOAT8_BITS,
  float8_e4m3fnuz: FLOAT8_BITS,
  float8_e4m3b11fnuz: FLOAT8_BITS,
  float8_e5m2fnuz: FLOAT8_BITS,
  complex64: Float32Array.of(1, 2, 3, 4, 5, 6, 7, -0.5),
  complex128: Float64Array.of(1, 2, 3, 4, 5, 6, 7, 0.1),
  int4: Int8Array.of(-8, -1, 0, 7),
  int8: Int8Array.of(-128, -1, 0, 127),
  int16: Int16Array.of(-32768, -1, 0, 32767),
  int32: Int32Array.of(-(2 ** 31), -1, 0, 2 ** 31 - 1),
  int64: BigInt64Array.from(INT64_EDGES),
  uint4: Uint8Array.of(0, 1, 8, 15),
  uint8: Uint8Array.of(0, 1, 128, 255),
  uint16: Uint16Array.of(0, 1, 32768, 65535),
  uint32: Uint32Array.of(0, 1, 2 ** 31, 2 ** 32 - 1),
  uint64: BigUint64Array.from(INT64_EDGES),
  qint8: Int8Array.of(-128, -1, 0, 127),
  qint16: Int16Array.of(-32768, -1, 0, 32767),
  qint32: Int32Array.of(-(2 ** 31), -1, 0, 2 ** 31 - 1),
  quint8: Uint8Array.of(0, 1, 128, 255),
  quint16: Uint16Array.of(0, 1, 32768, 65535),
  bool: Uint8Array.of(1, 0, 0, 1),
  string: [utf8(""), utf8("h\u00e9"), hex("ff00"), utf8("x".repeat(200))],
};

/** For each dtype of TensorFlow 2.19, a tensor of its edge values. Only `variant` and `resource` are missing. */
export const EVERY_DTYPE = Object.fromEntries(
  Object.entries(DATA).map(([dtype, data]) => [dtype, { dtype, shape: [2, 2], data }]),
);

/** The dtypes that came after TensorFlow 2.19, which cannot judge them. */
export const NEWER_DTYPES = {
  int2: { dtype: "int2", shape: [2, 2], data: Int8Array.of(-2, -1, 0, 1) },
  uint2: { dtype: "uint2", shape: [2, 2], data: Uint8Array.of(0, 1, 2, 3) },
  float4_e2m1fn: { dtype: "float4_e2m1fn", shape: [2, 2], data: Uint8Array.of(0, 1, 7, 15) },
};

/** A tensor's little-endian data, strings joined. */
export function tensorBytes({ data }) {
  return Array.isArray(data) ? Buffer.concat(data) : Buffer.from(data.buffer, data.byteOffset, data.byteLength);
}

/** A Const node, as `GraphDef.create` takes it. */
export function constNode(name, tensor) {
  const attr = {
    dtype: { value: { case: "type", value: tensor.dtype } },
    value: { value: { case: "tensor", value: tensor } },
  };
  return { name, op: "Const", attr };
}

/** A red picture, three pixels wide and two high. */
export const PNG = hex(
  "89504e470d0a1a0a0000000d49484452000000030000000208020000001216f14d" +
    "0000001049444154789c63f8cfc000410c70160041d205fb87f0b9480000000049454e44ae426082",
);
