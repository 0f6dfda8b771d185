// The bytes of a V2 checkpoint's tensors as they are stored, for work on many tensors at once.
import type { BundleEntryProto } from "../../messages/files/tensor-bundle.ts";
import { checksumMismatch, crc32c, dataViewOf, mask } from "../checksums.ts";
import { FileError } from "../file-error.ts";
import type { AbortOptions } from "../io/abort.ts";
import { aboutTensor } from "./about-tensor.ts";
import { type Range, type RangeChunk, rangeChunks, readRun, runsOf } from "./ranges.ts";

/** A row of the index. */
export interface Row {
  key: Uint8Array;
  entry: BundleEntryProto;
}

/** A whole tensor or one slice, and where its bytes are. */
export interface Piece extends Row, Range {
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
