import type { ResourceHandleProto } from "../messages/tensor/resource-handle.ts";
import type { TensorProto, VariantTensorDataProto } from "../messages/tensor/tensor.ts";
import { DataType } from "../messages/tensor/types.ts";
import type { OwnedBytes } from "../wire/types.ts";

/** What holds the values of each dtype. */
export interface TensorData {
  float32: Float32Array;
  float64: Float64Array;
  /** Bit patterns, as for every float of 16 bits or fewer. `toFloat32` widens them. */
  float16: Uint16Array;
  bfloat16: Uint16Array;
  float8_e5m2: Uint8Array;
  float8_e4m3fn: Uint8Array;
  float8_e4m3fnuz: Uint8Array;
  float8_e4m3b11fnuz: Uint8Array;
  float8_e5m2fnuz: Uint8Array;
  /** A byte for each value, as for every dtype of under 8 bits. */
  float4_e2m1fn: Uint8Array;
  /** Two numbers an element, the real part first. */
  complex64: Float32Array;
  complex128: Float64Array;
  int2: Int8Array;
  int4: Int8Array;
  int8: Int8Array;
  int16: Int16Array;
  int32: Int32Array;
  int64: BigInt64Array;
  uint2: Uint8Array;
  uint4: Uint8Array;
  uint8: Uint8Array;
  uint16: Uint16Array;
  uint32: Uint32Array;
  uint64: BigUint64Array;
  qint8: Int8Array;
  qint16: Int16Array;
  qint32: Int32Array;
  quint8: Uint8Array;
  quint16: Uint16Array;
  /** 0 or 1. */
  bool: Uint8Array;
  string: Uint8Array[];
  variant: VariantTensorDataProto[];
  resource: ResourceHandleProto[];
}

/** A dtype, by TensorFlow's Python name. */
export type DType = keyof TensorData;

/** An array of any rank. `data` is flat and row-major. */
export type Tensor<D extends DType = DType> = { [K in D]: { dtype: K; shape: number[]; data: TensorData[K] } }[D];

/** A typed array, or a list of them, over an `ArrayBuffer`. Going by `slice` suits TypeScript before 5.7 too. */
export type Owned<Data> = Data extends Uint8Array[]
  ? OwnedBytes[]
  : Data extends ArrayBufferView & { slice(): infer Copy }
    ? Copy
    : Data;

/** A `Tensor` as tfwire returns it. Its type lets `data` go to `Response`, `Blob` and other web APIs. */
export type OwnedTensor<D extends DType = DType> = {
  [K in D]: { dtype: K; shape: number[]; data: Owned<TensorData[K]> };
}[D];

/** A `Tensor` as tfwire takes it. The pixels of an `ImageData` pass as `uint8`. */
export type TensorInput = Tensor | { dtype: "uint8"; shape: number[]; data: Uint8ClampedArray };

/** What is known of tensors before they are seen. */
export interface TensorSpec {
  dtype: DType;
  /** -1 for a dimension of unknown size; undefined if even the rank is unknown. */
  shape?: number[] | undefined;
}

export type NumericData = Exclude<TensorData[DType], unknown[]>;

export interface NumericDataClass {
  new (length: number): NumericData;
  new (buffer: ArrayBufferLike, byteOffset: number, length: number): NumericData;
  readonly BYTES_PER_ELEMENT: number;
}

export interface DTypeInfo {
  dtype: DType;
  dataType: DataType;
  /** The typed field of a `TensorProto`. */
  field: keyof TensorProto & `${string}Val`;
  /** Undefined where `data` is a plain array. */
  Data: NumericDataClass | undefined;
  /** Entries of `data` for each element. */
  lanes: number;
}

let infos: Map<DType | DataType, DTypeInfo> | undefined;

function listInfos(): DTypeInfo[] {
  const rows: [DType, DataType, DTypeInfo["field"], NumericDataClass?][] = [
    ["float32", DataType.DT_FLOAT, "floatVal", Float32Array],
    ["float64", DataType.DT_DOUBLE, "doubleVal", Float64Array],
    ["float16", DataType.DT_HALF, "halfVal", Uint16Array],
    ["bfloat16", DataType.DT_BFLOAT16, "halfVal", Uint16Array],
    ["float8_e5m2", DataType.DT_FLOAT8_E5M2, "float8Val", Uint8Array],
    ["float8_e4m3fn", DataType.DT_FLOAT8_E4M3FN, "float8Val", Uint8Array],
    ["float8_e4m3fnuz", DataType.DT_FLOAT8_E4M3FNUZ, "float8Val", Uint8Array],
    ["float8_e4m3b11fnuz", DataType.DT_FLOAT8_E4M3B11FNUZ, "float8Val", Uint8Array],
    ["float8_e5m2fnuz", DataType.DT_FLOAT8_E5M2FNUZ, "float8Val", Uint8Array],
    ["float4_e2m1fn", DataType.DT_FLOAT4_E2M1FN, "float8Val", Uint8Array],
    ["complex64", DataType.DT_COMPLEX64, "scomplexVal", Float32Array],
    ["complex128", DataType.DT_COMPLEX128, "dcomplexVal", Float64Array],
    ["int2", DataType.DT_INT2, "intVal", Int8Array],
    ["int4", DataType.DT_INT4, "intVal", Int8Array],
    ["int8", DataType.DT_INT8, "intVal", Int8Array],
    ["int16", DataType.DT_INT16, "intVal", Int16Array],
    ["int32", DataType.DT_INT32, "intVal", Int32Array],
    ["int64", DataType.DT_INT64, "int64Val", BigInt64Array],
    ["uint2", DataType.DT_UINT2, "intVal", Uint8Array],
    ["uint4", DataType.DT_UINT4, "intVal", Uint8Array],
    ["uint8", DataType.DT_UINT8, "intVal", Uint8Array],
    ["uint16", DataType.DT_UINT16, "intVal", Uint16Array],
    ["uint32", DataType.DT_UINT32, "uint32Val", Uint32Array],
    ["uint64", DataType.DT_UINT64, "uint64Val", BigUint64Array],
    ["qint8", DataType.DT_QINT8, "intVal", Int8Array],
    ["qint16", DataType.DT_QINT16, "intVal", Int16Array],
    ["qint32", DataType.DT_QINT32, "intVal", Int32Array],
    ["quint8", DataType.DT_QUINT8, "intVal", Uint8Array],
    ["quint16", DataType.DT_QUINT16, "intVal", Uint16Array],
    ["bool", DataType.DT_BOOL, "boolVal", Uint8Array],
    ["string", DataType.DT_STRING, "stringVal"],
    ["variant", DataType.DT_VARIANT, "variantVal"],
    ["resource", DataType.DT_RESOURCE, "resourceHandleVal"],
  ];
  return rows.map(([dtype, dataType, field, Data]) => ({
    dtype,
    dataType,
    field,
    Data,
    lanes: dtype.startsWith("complex") ? 2 : 1,
  }));
}

/** Looks a dtype up by its name or its `DataType`. */
export function findDType(key: DType | DataType): DTypeInfo | undefined {
  infos ??= new Map(listInfos().flatMap((info) => [info.dtype, info.dataType].map((name) => [name, info] as const)));
  return infos.get(key);
}

/** TensorFlow 1 marks a reference to a variable by adding this to the `DataType`. */
const REFERENCE_OFFSET = 100;

/** The dtype that a `DataType` stands for or refers to, if it is one that this release knows. */
export function dtypeOf(dataType: DataType): DType | undefined {
  return findDType(dataType > REFERENCE_OFFSET ? dataType - REFERENCE_OFFSET : dataType)?.dtype;
}
