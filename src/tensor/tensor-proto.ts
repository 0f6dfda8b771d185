import { ResourceHandleProto } from "../messages/tensor/resource-handle.ts";
import { TensorProto, VariantTensorDataProto } from "../messages/tensor/tensor.ts";
import { checkExpansion, LIMIT_OPTIONS, type SizeOptions } from "../options/limits.ts";
import { parseOptions } from "../options/options.ts";
import { bytesOf } from "../wire/bytes.ts";
import { EMPTY_BYTES } from "../wire/empty.ts";
import type { DepthOptions } from "../wire/types.ts";
import { checkDecoded, unlessIndex } from "./arguments.ts";
import { badTensor, checkTensor, numericTensor, splitStrings, storedDType, storedValues } from "./content.ts";
import type { DTypeInfo, NumericData, NumericDataClass, OwnedTensor, TensorInput } from "./dtypes.ts";
import { elementCount, shapeOf, shapeToProto } from "./shape.ts";

function objectFrom({ dtype }: DTypeInfo, bytes: Uint8Array, options?: DepthOptions): unknown {
  if (dtype === "string") return bytes;
  return (dtype === "variant" ? VariantTensorDataProto : ResourceHandleProto).decode(bytes, {
    maxDepth: options?.maxDepth,
  });
}

function expandObjects(info: DTypeInfo, values: unknown[], count: number): unknown[] {
  const last = values.at(-1) ?? objectFrom(info, EMPTY_BYTES);
  return Array.from({ length: count }, (_, index) => values[index] ?? last);
}

function expandNumbers(info: DTypeInfo, values: NumericData, length: number): NumericData {
  const { lanes } = info;
  const given = Math.min(values.length, length);
  if (given % lanes !== 0) throw badTensor(`expected pairs of numbers for ${info.dtype}, found ${given} numbers`);
  const data = new (info.Data as NumericDataClass)(length);
  data.set((given < values.length ? values.slice(0, given) : values) as never);
  // The last element repeats. Each copy doubles the repeats made so far.
  const last = given - lanes;
  for (let filled = given; given > 0 && filled < length; filled += filled - last) data.copyWithin(filled, last, filled);
  return storedValues(info, data);
}

/**
 * The values of a `TensorProto`, as `tf.io.parse_tensor` reads them: too few are filled out with the last.
 * Numbers are copied, and strings view the proto's. Throws `DecodeError`.
 */
export function tensorFromProto(proto: TensorProto, options?: SizeOptions & DepthOptions): OwnedTensor {
  checkDecoded(proto, "TensorProto");
  const limits = parseOptions(unlessIndex(options), LIMIT_OPTIONS);
  const info = storedDType(proto.dtype);
  const shape = shapeOf(proto.tensorShape);
  const length = elementCount(shape) * info.lanes;
  const { dtype, Data } = info;
  if (proto.tensorContent.length > 0 && length > 0) {
    if (Data) return numericTensor(info, shape, proto.tensorContent, false);
    const data = splitStrings(proto.tensorContent, length).map((bytes) => objectFrom(info, bytes, limits));
    return { dtype, shape, data } as OwnedTensor;
  }
  const values = proto[info.field];
  if (values.length < length) checkExpansion(length, Data?.BYTES_PER_ELEMENT, limits, "TensorProto");
  const data = Data
    ? expandNumbers(info, values as NumericData, length)
    : expandObjects(info, values as unknown[], length);
  return { dtype, shape, data } as OwnedTensor;
}

/** The `TensorProto` that `tf.io.serialize_tensor` would write. It views the tensor's data. Throws `EncodeError`. */
export function tensorToProto(tensor: TensorInput): TensorProto {
  const { dataType, field, Data } = checkTensor(tensor);
  const proto = TensorProto.create();
  proto.dtype = dataType;
  proto.tensorShape = shapeToProto(tensor.shape);
  if (Data) proto.tensorContent = bytesOf(tensor.data as NumericData);
  else proto[field] = tensor.data.slice() as never;
  return proto;
}
