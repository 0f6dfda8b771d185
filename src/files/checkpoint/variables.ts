import type { TensorShapeProto } from "../../messages/tensor/tensor-shape.ts";
import type { DataType } from "../../messages/tensor/types.ts";
import { storedDType } from "../../tensor/content.ts";
import { type DType, type DTypeInfo, dtypeOf, type Tensor } from "../../tensor/dtypes.ts";
import { shapeOf } from "../../tensor/shape.ts";
import { type FilePlace, inFile, placed } from "../file-error.ts";
import type { ReadOptions } from "../io/source.ts";
import { aboutTensor } from "./about-tensor.ts";
import type { Fetched, Piece, Row } from "./pieces.ts";

/** What a checkpoint says of a tensor, or of one slice. */
export interface Layout {
  info: DTypeInfo;
  shape: number[];
}

/** How a V2 checkpoint holds a tensor. */
export interface Stored extends Row {
  /** Its bytes are little-endian numbers, so they can be checked and copied without decoding them. */
  isPlain: boolean;
  pieces(options: ReadOptions): Promise<Piece[]>;
  /** Throws an error met in reading them, or `CHANGED` if the checkpoint has been replaced. */
  blame(error: unknown, options: ReadOptions): Promise<never>;
}

/** One tensor of a checkpoint, in either format, not yet read. */
export interface Variable {
  dtype: DType;
  shape: number[];
  stored?: Stored;
  /** `fetched` has its pieces, if they have been read already. */
  read(options: ReadOptions, fetched?: Fetched): Promise<Tensor>;
}

export type Variables = Map<string, Variable>;

/** A tensor of a dtype that is newer than this release is listed like the others, and only reading it fails. */
export function variableOf(
  { name, type, shape: proto }: { name: string; type: DataType; shape?: TensorShapeProto | undefined },
  place: FilePlace,
  read: (layout: Layout, options: ReadOptions, fetched?: Fetched) => Promise<Tensor>,
): Variable {
  try {
    const shape = shapeOf(proto);
    return {
      dtype: dtypeOf(type) ?? (`unknown(${type})` as DType),
      shape,
      read: async (options, fetched) => read({ info: inFile(place, () => storedDType(type)), shape }, options, fetched),
    };
  } catch (error) {
    throw aboutTensor(name, placed(error, place));
  }
}

export function shardPath(prefix: string, shard: number, count: number): string {
  return `${prefix}.data-${String(shard).padStart(5, "0")}-of-${String(count).padStart(5, "0")}`;
}
