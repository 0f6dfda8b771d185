// Named tensors, as every format of weights gives them.

import { aboutConstant, constantProtos } from "../graph/constants.ts";
import type { GraphDef } from "../messages/graph/graph.ts";
import { type Limits, limitsOf } from "../options/limits.ts";
import { type DType, dtypeOf, findDType, type Tensor } from "../tensor/dtypes.ts";
import { elementCount, isShape, partialShapeOf } from "../tensor/shape.ts";
import { tensorFromProto } from "../tensor/tensor-proto.ts";
import { show } from "../wire/errors.ts";
import { FileError, inFile } from "./file-error.ts";

/** What is known of a tensor before it is read. */
export interface TensorLayout {
  /** One that tfwire lacks shows as `unknown(77)` or `unknown(F4)`. */
  dtype: DType;
  shape: number[];
}

/** A tensor that is read when it is asked for. */
export interface TensorEntry extends TensorLayout {
  read(): Promise<Tensor>;
  /** Its little-endian bytes, where the format can give them without decoding, a little at a time. */
  stored?: { size: number; chunks(): AsyncIterable<Uint8Array> } | undefined;
}

/** Each weight once, by its name. Checkpoints, safetensors, memmapped packages and frozen graphs all give this. */
export type TensorSet = ReadonlyMap<string, TensorEntry>;

/** The bytes of one element, if the dtype has a fixed width. */
export function widthOf(dtype: DType): number | undefined {
  const info = findDType(dtype);
  return info?.Data && info.lanes * info.Data.BYTES_PER_ELEMENT;
}

/** The bytes of all elements, if the dtype has a fixed width. */
export function sizeOf({ dtype, shape }: { dtype: DType; shape: readonly number[] }): number | undefined {
  const width = widthOf(dtype);
  return width && width * elementCount(shape);
}

/** Makes a `FileError` say which tensor it is about. */
export function aboutTensor(name: string, error: unknown): unknown {
  if (!(error instanceof FileError)) return error;
  return new FileError(error.code, `tensor ${show(name)}: ${error.reason}`, error, error.cause);
}

/** The constants of a graph. One whose shape makes no sense is listed without values, and fails when it is read. */
export function constantTensors(graph: GraphDef, limits: Limits): Map<string, TensorEntry> {
  const tensors = new Map<string, TensorEntry>();
  for (const [name, proto] of constantProtos(graph)) {
    const shape = partialShapeOf(proto.tensorShape) ?? [0];
    tensors.set(name, {
      dtype: dtypeOf(proto.dtype) ?? (`unknown(${proto.dtype})` as DType),
      shape: isShape(shape) ? shape : [0],
      read: async () => inFile({}, () => aboutConstant(name, () => tensorFromProto(proto, limitsOf(limits)))),
    });
  }
  return tensors;
}
