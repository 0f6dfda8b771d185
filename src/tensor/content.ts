import { DataType } from "../messages/tensor/types.ts";
import { enumName } from "../reflect/enums.ts";
import { DecodeError, refuseValue } from "../wire/errors.ts";
import { classOf, isBytes, isPlainObject } from "../wire/kinds.ts";
import { Reader } from "../wire/reader.ts";
import {
  type DType,
  type DTypeInfo,
  findDType,
  type NumericData,
  type NumericDataClass,
  type OwnedTensor,
  type TensorInput,
} from "./dtypes.ts";
import { elementCount, isShape } from "./shape.ts";

export function badTensor(reason: string): DecodeError {
  return new DecodeError("BAD_VALUE", reason, "TensorProto");
}

/** The dtype of stored values. */
export function storedDType(dataType: DataType): DTypeInfo {
  const info = findDType(dataType);
  if (!info) throw badTensor(`expected a dtype that has values, found ${enumName(DataType, dataType) ?? dataType}`);
  return info;
}

/** The least and greatest entry of `data`, for the dtypes that do not fill their byte. */
export const NARROW_RANGES: Partial<Record<DType, readonly [least: number, greatest: number]>> = {
  bool: [0, 1],
  float4_e2m1fn: [0, 15],
  int2: [-2, 1],
  int4: [-8, 7],
  uint2: [0, 3],
  uint4: [0, 15],
};

/** The values of a stored array. Of a narrow integer's byte, only the low bits count. */
export function storedValues({ dtype }: DTypeInfo, data: NumericData): NumericData {
  const range = NARROW_RANGES[dtype];
  if (!range) return data;
  const [least, greatest] = range;
  const bytes = data as Uint8Array;
  if (dtype.includes("int")) return bytes.map((value) => ((value - least) & (greatest - least)) + least);
  if (bytes.every((value) => value <= greatest)) return data;
  throw badTensor(`expected ${dtype === "bool" ? "bools of 0 or 1" : "floats of 4 bits"}, found another byte`);
}

/** Reads little-endian values of a fixed width. With `share`, the result views `bytes` if they are aligned. */
export function numericTensor(info: DTypeInfo, shape: number[], bytes: Uint8Array, share: boolean): OwnedTensor {
  const Data = info.Data as NumericDataClass;
  const length = elementCount(shape) * info.lanes;
  const size = length * Data.BYTES_PER_ELEMENT;
  if (bytes.length !== size) {
    throw badTensor(`expected ${size} bytes for ${info.dtype} [${shape}], found ${bytes.length}`);
  }
  const aligned = share && bytes.byteOffset % Data.BYTES_PER_ELEMENT === 0 ? bytes : new Uint8Array(bytes);
  const data = storedValues(info, new Data(aligned.buffer, aligned.byteOffset, length));
  return { dtype: info.dtype, shape, data } as OwnedTensor;
}

/** Reads `count` lengths, then `gap` bytes that are left to the caller, then the strings, as views of `bytes`. */
export function splitStrings(bytes: Uint8Array, count: number, gap = 0): Uint8Array[] {
  if (count > bytes.length) throw badTensor(`expected ${count} strings, found ${bytes.length} bytes`);
  const reader = new Reader(bytes);
  const lengths = Array.from({ length: count }, () => reader.length());
  let pos = reader.pos + gap;
  const size = lengths.reduce((sum, length) => sum + length, pos);
  if (size !== bytes.length) throw badTensor(`expected ${size} bytes for ${count} strings, found ${bytes.length}`);
  return lengths.map((length) => {
    pos += length;
    return reader.input.subarray(pos - length, pos);
  });
}

/** The index of the first entry that the array can hold and the dtype cannot, or -1. */
function findMisfit({ dtype, data }: TensorInput): number {
  if (dtype === "string") return data.findIndex((value) => !isBytes(value));
  const range = NARROW_RANGES[dtype];
  return range ? (data as Int8Array).findIndex((value) => value < range[0] || value > range[1]) : -1;
}

/** Checks a tensor that is about to be written. */
export function checkTensor(tensor: TensorInput, path = "Tensor"): DTypeInfo {
  if (!isPlainObject(tensor)) refuseValue(path, "a tensor", tensor);
  const { dtype, shape, data } = tensor;
  const info =
    (typeof dtype === "string" && findDType(dtype)) || refuseValue(`${path}.dtype`, 'a dtype such as "float32"', dtype);
  if (!isShape(shape)) refuseValue(`${path}.shape`, "an array of at most 254 sizes", shape);
  const isPixels = dtype === "uint8" && classOf(data) === "Uint8ClampedArray";
  if (info.Data ? classOf(data) !== info.Data.name && !isPixels : !Array.isArray(data)) {
    refuseValue(`${path}.data`, info.Data?.name ?? "an array", data);
  }
  const length = elementCount(shape) * info.lanes;
  if (data.length !== length) refuseValue(`${path}.data`, `${length} values for the shape [${shape}]`, data.length);
  const index = findMisfit(tensor);
  if (index >= 0) refuseValue(`${path}.data[${index}]`, dtype === "string" ? "a Uint8Array" : dtype, data[index]);
  return info;
}
