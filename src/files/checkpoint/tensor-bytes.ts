// How a checkpoint's data file holds one tensor, and what its checksum covers.

import { VariantTensorDataProto } from "../../messages/tensor/tensor.ts";
import { badTensor, numericTensor, splitStrings } from "../../tensor/content.ts";
import type { NumericData, Tensor, TensorInput } from "../../tensor/dtypes.ts";
import { elementCount } from "../../tensor/shape.ts";
import { bytesOf, concatBytes, sameBytes } from "../../wire/bytes.ts";
import { EncodeError } from "../../wire/errors.ts";
import { Reader } from "../../wire/reader.ts";
import { BYTES, FIXED32 } from "../../wire/scalars.ts";
import type { DepthOptions } from "../../wire/types.ts";
import { checksumMismatch, crc32c, mask, maskedCrc } from "../checksums.ts";
import { FileError } from "../file-error.ts";
import { dataViewOf, uint32Bytes, uint64Bytes } from "../io/buffers.ts";
import { varints } from "./table.ts";
import type { TypedShape } from "./variables.ts";

export interface TensorBytes {
  parts: Uint8Array[];
  checksum: number;
}

/** The lengths are stored as varints, but enter both checksums as u32s. */
function lengthWords(strings: readonly Uint8Array[]): Uint8Array {
  return bytesOf(Uint32Array.from(strings, ({ length }) => length));
}

function storeStrings(strings: readonly Uint8Array[]): TensorBytes {
  const words = lengthWords(strings);
  const rest = concatBytes([uint32Bytes(maskedCrc([words])), ...strings]);
  return { parts: [varints(strings.map(({ length }) => length)), rest], checksum: maskedCrc([words, rest]) };
}

/** Each element is followed by the checksum so far, which takes its length as a u64. */
function storeVariants(protos: readonly Uint8Array[]): TensorBytes {
  const parts: Uint8Array[] = [];
  let crc = 0;
  function extend(bytes: Uint8Array): Uint8Array {
    crc = crc32c(dataViewOf(bytes), 0, bytes.length, crc);
    return bytes;
  }
  for (const proto of protos) {
    extend(uint64Bytes(proto.length));
    parts.push(varints([proto.length]), extend(proto), extend(uint32Bytes(mask(crc))));
  }
  return { parts, checksum: mask(crc) };
}

/** The parts are copies, which a later change to the tensor does not reach. */
export function storeTensor(tensor: TensorInput, path: string): TensorBytes {
  if (tensor.dtype === "string") return storeStrings(tensor.data);
  if (tensor.dtype === "variant") return storeVariants(tensor.data.map((each) => VariantTensorDataProto.encode(each)));
  if (tensor.dtype === "resource") {
    throw new EncodeError("BAD_VALUE", "expected a dtype that has values, found resource", path);
  }
  const parts = [bytesOf(tensor.data as NumericData).slice()];
  return { parts, checksum: maskedCrc(parts) };
}

function swapBytes(bytes: Uint8Array, width: number): Uint8Array {
  return bytes.map((_, at) => bytes[at ^ (width - 1)]);
}

function splitVariants(bytes: Uint8Array, count: number): Uint8Array[] {
  const reader = new Reader(bytes);
  const protos: Uint8Array[] = [];
  for (; reader.pos < bytes.length; FIXED32.read(reader)) protos.push(BYTES.read(reader));
  if (protos.length !== count) throw badTensor(`expected ${count} variants, found ${protos.length}`);
  return protos;
}

/** Checks the checksum and reads the values. The result may keep `bytes`. */
export function loadTensor(
  { info, shape }: TypedShape,
  bytes: Uint8Array,
  checksum: number,
  isBigEndian: boolean,
  options: DepthOptions,
): Tensor {
  function verify(computed: number): void {
    if (computed !== checksum) throw new FileError("BAD_CHECKSUM", checksumMismatch("its data", checksum, computed));
  }
  if (info.Data) {
    verify(maskedCrc([bytes]));
    return numericTensor(info, shape, isBigEndian ? swapBytes(bytes, info.Data.BYTES_PER_ELEMENT) : bytes, true);
  }
  if (info.dtype === "string") {
    const data = splitStrings(bytes, elementCount(shape), 4);
    const words = lengthWords(data);
    const rest = bytes.subarray(bytes.length - data.reduce((size, { length }) => size + length, 4));
    verify(maskedCrc([isBigEndian ? swapBytes(words, 4) : words, rest]));
    return { dtype: "string", shape, data };
  }
  if (info.dtype !== "variant") throw badTensor(`expected a dtype that has values, found ${info.dtype}`);
  const protos = splitVariants(bytes, elementCount(shape));
  const stored = storeVariants(protos);
  verify(stored.checksum);
  if (!sameBytes(concatBytes(stored.parts), bytes)) {
    throw new FileError("BAD_CHECKSUM", "expected each variant's checksum after it, found another");
  }
  return { dtype: "variant", shape, data: protos.map((proto) => VariantTensorDataProto.decode(proto, options)) };
}
