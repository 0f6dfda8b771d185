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
  type Tensor,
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

/** Of a 4-bit integer's byte, only the low half counts. */
export function wrapNibbles({ dtype }: DTypeInfo, data: NumericData): NumericData {
  if (dtype === "int4") return (data as Int8Array).map((value) => (value << 28) >> 28);
  return dtype === "uint4" ? (data as Uint8Array).map((value) => value & 15) : data;
}

/** Reads little-endian values of a fixed width. With `share`, the result views `bytes` if they are aligned. */
export function numericTensor(info: DTypeInfo, shape: number[], bytes: Uint8Array, share: boolean): Tensor {
  const Data = info.Data as NumericDataClass;
  const length = elementCount(shape) * info.lanes;
  const size = length * Data.BYTES_PER_ELEMENT;
  if (bytes.length !== size) {
    throw badTensor(`expected ${size} bytes for ${info.dtype} [${shape}], found ${bytes.length}`);
  }
  if (info.dtype === "bool" && bytes.some((byte) => byte > 1)) {
    throw badTensor("expected bools of 0 or 1, found another byte");
  }
  const aligned = share && bytes.byteOffset % Data.BYTES_PER_ELEMENT === 0 ? bytes : new Uint8Array(bytes);
  const data = wrapNibbles(info, new Data(aligned.buffer, aligned.byteOffset, length));
  return { dtype: info.dtype, shape, data } as Tensor;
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

/** For the dtypes whose arrays can hold more than the dtype can. */
const MISFITS: Partial<Record<DType, (value: unknown) => boolean>> = {
  string: (value) => !isBytes(value),
  bool: (value) => (value as number) > 1,
  uint4: (value) => (value as number) > 15,
  int4: (value) => (value as number) > 7 || (value as number) < -8,
};

/** Checks a tensor that is about to be written. */
export function checkTensor(tensor: Tensor, path = "Tensor"): DTypeInfo {
  if (!isPlainObject(tensor)) refuseValue(path, "a tensor", tensor);
  const { dtype, shape, data } = tensor;
  const info =
    (typeof dtype === "string" && findDType(dtype)) || refuseValue(`${path}.dtype`, 'a dtype such as "float32"', dtype);
  if (!isShape(shape)) refuseValue(`${path}.shape`, "an array of at most 254 sizes", shape);
  if (info.Data ? classOf(data) !== info.Data.name : !Array.isArray(data)) {
    refuseValue(`${path}.data`, info.Data?.name ?? "an array", data);
  }
  const length = elementCount(shape) * info.lanes;
  if (data.length !== length) refuseValue(`${path}.data`, `${length} values for the shape [${shape}]`, data.length);
  const isBad = MISFITS[dtype];
  const index = isBad ? (data as unknown[]).findIndex(isBad) : -1;
  if (index >= 0) refuseValue(`${path}.data[${index}]`, dtype === "string" ? "a Uint8Array" : dtype, data[index]);
  return info;
}
