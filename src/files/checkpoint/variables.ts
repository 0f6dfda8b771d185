import type { TensorShapeProto } from "../../messages/tensor/tensor-shape.ts";
import type { DataType } from "../../messages/tensor/types.ts";
import { storedDType } from "../../tensor/content.ts";
import { type DType, type DTypeInfo, dtypeOf, type Tensor } from "../../tensor/dtypes.ts";
import { shapeOf } from "../../tensor/shape.ts";
import { show } from "../../wire/errors.ts";
import { FileError, type FilePlace, inFile, placed } from "../file-error.ts";
import type { ReadOptions } from "../io/source.ts";

/** What a checkpoint says of a tensor, or of one slice. */
export interface Layout {
  info: DTypeInfo;
  shape: number[];
}

/** One tensor of a checkpoint, in either format, not yet read. */
export interface Variable {
  dtype: DType;
  shape: number[];
  read(options: ReadOptions): Promise<Tensor>;
}

export type Variables = Map<string, Variable>;

/** Makes a `FileError` say which tensor it is about. */
export function aboutTensor(name: string, error: unknown): unknown {
  if (!(error instanceof FileError)) return error;
  return new FileError(error.code, `tensor ${show(name)}: ${error.reason}`, error, error.cause);
}

/** A tensor of a dtype that is newer than this release is listed like the others, and only reading it fails. */
export function variableOf(
  { name, type, shape: proto }: { name: string; type: DataType; shape?: TensorShapeProto | undefined },
  place: FilePlace,
  read: (layout: Layout, options: ReadOptions) => Promise<Tensor>,
): Variable {
  try {
    const shape = shapeOf(proto);
    return {
      dtype: dtypeOf(type) ?? (`unknown(${type})` as DType),
      shape,
      read: async (options) => read({ info: inFile(place, () => storedDType(type)), shape }, options),
    };
  } catch (error) {
    throw aboutTensor(name, placed(error, place));
  }
}

export function shardPath(prefix: string, shard: number, count: number): string {
  return `${prefix}.data-${String(shard).padStart(5, "0")}-of-${String(count).padStart(5, "0")}`;
}
