import type { TensorShapeProto } from "../../messages/tensor/tensor-shape.ts";
import type { DataType } from "../../messages/tensor/types.ts";
import { storedDType } from "../../tensor/content.ts";
import type { DTypeInfo, Tensor } from "../../tensor/dtypes.ts";
import { shapeOf } from "../../tensor/shape.ts";
import { show } from "../../wire/errors.ts";
import { FileError, type FilePlace, placed } from "../file-error.ts";
import type { ReadOptions } from "../io/source.ts";

/** What a checkpoint says of a tensor, or of one slice. */
export interface Layout {
  info: DTypeInfo;
  shape: number[];
}

/** One tensor of a checkpoint, in either format, not yet read. */
export interface Variable extends Layout {
  read(options: ReadOptions): Promise<Tensor>;
}

export type Variables = Map<string, Variable>;

/** Makes a `FileError` say which tensor it is about. */
export function aboutTensor(name: string, error: unknown): unknown {
  if (!(error instanceof FileError)) return error;
  return new FileError(error.code, `tensor ${show(name)}: ${error.reason}`, error, error.cause);
}

export function layoutOf(name: string, type: DataType, shape: TensorShapeProto | undefined, place: FilePlace): Layout {
  try {
    return { info: storedDType(type), shape: shapeOf(shape) };
  } catch (error) {
    throw aboutTensor(name, placed(error, place));
  }
}

export function shardPath(prefix: string, shard: number, count: number): string {
  return `${prefix}.data-${String(shard).padStart(5, "0")}-of-${String(count).padStart(5, "0")}`;
}
