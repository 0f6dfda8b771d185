// A checkpoint's tensors before they are read, and where format V2 keeps their bytes.

import type { BundleEntryProto } from "../../messages/files/tensor-bundle.ts";
import type { TensorShapeProto } from "../../messages/tensor/tensor-shape.ts";
import type { DataType } from "../../messages/tensor/types.ts";
import { storedDType } from "../../tensor/content.ts";
import { type DType, type DTypeInfo, dtypeOf, type Tensor } from "../../tensor/dtypes.ts";
import { shapeOf } from "../../tensor/shape.ts";
import { checksumMismatch, crc32c, mask } from "../checksums.ts";
import { FileError, type FilePlace, inFile, placed } from "../file-error.ts";
import type { AbortOptions } from "../io/abort.ts";
import { dataViewOf } from "../io/buffers.ts";
import { type ByteRange, type RangeChunk, rangeChunks, readRun, runsOf } from "../io/ranges.ts";
import type { ReadOptions } from "../io/source.ts";
import { aboutTensor } from "../tensors.ts";

/** What a checkpoint says of a tensor, or of one slice. */
export interface TypedShape {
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
  read: (layout: TypedShape, options: ReadOptions, fetched?: Fetched) => Promise<Tensor>,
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

/** A row of the index. */
export interface Row {
  key: Uint8Array;
  entry: BundleEntryProto;
}

/** A whole tensor or one slice, and where its bytes are. */
export interface Piece extends Row, ByteRange {
  /** The key of its tensor. */
  name: string;
}

/** The bytes of some pieces. */
export type Fetched = ReadonlyMap<BundleEntryProto, Uint8Array>;

function inFileOrder(pieces: readonly Piece[]): Piece[] {
  return pieces.toSorted((a, b) => a.entry.shardId - b.entry.shardId || a.offset - b.offset || a.length - b.length);
}

/** Reads pieces into memory, neighbours together. Nothing is checked yet. */
export async function fetchPieces(pieces: readonly Piece[], options: AbortOptions): Promise<Fetched> {
  const fetched = new Map<BundleEntryProto, Uint8Array>();
  async function fetchRun(run: Piece[]): Promise<void> {
    for (const [at, bytes] of (await readRun(run, options)).entries()) fetched.set(run[at].entry, bytes);
  }
  await Promise.all(Array.from(runsOf(inFileOrder(pieces)), fetchRun));
  return fetched;
}

/** Streams pieces of numbers in the order of their files. Each is checked before its last chunk is handed over. */
export async function* pieceChunks(pieces: readonly Piece[], options: AbortOptions): AsyncGenerator<RangeChunk<Piece>> {
  let crc = 0;
  for await (const chunk of rangeChunks(inFileOrder(pieces), options)) {
    const { range: piece, bytes, isFirst, isLast } = chunk;
    crc = crc32c(dataViewOf(bytes), 0, bytes.length, isFirst ? 0 : crc);
    if (isLast && mask(crc) !== piece.entry.crc32c) {
      const reason = checksumMismatch("its data", piece.entry.crc32c, mask(crc));
      throw aboutTensor(
        piece.name,
        new FileError("BAD_CHECKSUM", reason, { file: piece.file.name, offset: piece.offset }),
      );
    }
    yield chunk;
  }
}
