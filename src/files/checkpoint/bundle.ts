// Checkpoint format V2: an index table whose entries point into data files.

import {
  BundleEntryProto,
  BundleHeaderProto,
  BundleHeaderProto_Endianness,
} from "../../messages/files/tensor-bundle.ts";
import { escapeBytes } from "../../reflect/text/escapes.ts";
import { findDType, type Tensor } from "../../tensor/dtypes.ts";
import { shapeOf } from "../../tensor/shape.ts";
import { decodeUtf8, sameBytes } from "../../wire/bytes.ts";
import { FileError, inFile } from "../file-error.ts";
import type { AbortOptions } from "../io/abort.ts";
import { shared } from "../io/concurrency.ts";
import { type Directory, openFile } from "../io/directory.ts";
import { bytesFile, type RandomAccessFile, type ReadOptions, readAll } from "../io/source.ts";
import { blameReplacement, currentBytes, replaced } from "../io/versions.ts";
import { assemble, boxesOf, missingSlice, sliceKey } from "./slices.ts";
import { openTable, type TableEntry } from "./table.ts";
import { loadTensor } from "./tensor-bytes.ts";
import {
  type Fetched,
  fetchPieces,
  type Piece,
  type Row,
  type Stored,
  shardPath,
  type TypedShape,
  type Variables,
  variableOf,
} from "./variables.ts";

export const BUNDLE_VERSION = 1;

function readHeader(first: TableEntry | undefined, options: ReadOptions): BundleHeaderProto {
  if (first?.[0].length !== 0) {
    throw new FileError("BAD_FORMAT", "expected a checkpoint's header under the empty key, found none");
  }
  const header = BundleHeaderProto.decode(first[1], options);
  const needed = header.version?.minConsumer ?? 0;
  if (needed <= BUNDLE_VERSION) return header;
  throw new FileError("UNSUPPORTED", `expected bundle version ${BUNDLE_VERSION}, found ${needed}`);
}

/** Opens a bundle by its index, which is small and all needed, so it takes one read. */
export async function openBundle(
  directory: Directory,
  prefix: string,
  index: RandomAccessFile,
  opening: ReadOptions,
): Promise<Variables> {
  const place = { file: index.name };
  const indexBytes = await readAll(index, opening);

  // Each tensor's checksum is in the index, so one from a later version fails, and this tells why.
  async function checkVersion(options: AbortOptions): Promise<void> {
    const current = await currentBytes(directory, `${prefix}.index`, options);
    if (!current || !sameBytes(current, indexBytes)) throw replaced("checkpoint", index.name ?? prefix);
  }

  const [first, ...rows] = await openTable(bytesFile(indexBytes, index.name), opening)
    .then((table) => table.entries(opening))
    .catch((error) => blameReplacement(error, checkVersion, opening));
  const { endianness, numShards } = inFile(place, () => readHeader(first, opening));
  const isBigEndian = endianness === BundleHeaderProto_Endianness.BIG;
  const sliceEntries = new Map<string, BundleEntryProto>();

  const openShard = shared(async (id: number, options) => {
    if (id >= 0 && id < numShards) return openFile(directory, shardPath(prefix, id, numShards), options);
    throw new FileError("BAD_FORMAT", `expected a shard below ${numShards}, found ${id}`, place);
  });

  const blame = (error: unknown, options: AbortOptions): Promise<never> =>
    blameReplacement(error, checkVersion, options);

  async function pieceOf(name: string, { key, entry }: Row, options: AbortOptions): Promise<Piece> {
    const file = await openShard(entry.shardId, options);
    return { name, key, entry, file, offset: Number(entry.offset), length: Number(entry.size) };
  }

  async function piecesOf(name: string, row: Row, options: AbortOptions): Promise<Piece[]> {
    const { slices, shape } = row.entry;
    if (slices.length === 0) return [await pieceOf(name, row, options)];
    const boxes = inFile(place, () => boxesOf(shapeOf(shape), slices));
    const usedBytes = new Map<number, number>();
    const pieces: Piece[] = [];
    for (const [index, slice] of slices.entries()) {
      const key = sliceKey(row.key, slice);
      const entry = sliceEntries.get(escapeBytes(key));
      if (!entry) throw missingSlice(boxes[index], place);
      const piece = await pieceOf(name, { key, entry }, options);
      // Slices that all point at the same bytes would make a huge tensor out of a small file.
      const used = (usedBytes.get(entry.shardId) ?? 0) + piece.length;
      const { name: file, size } = piece.file;
      if (used > size) throw new FileError("TRUNCATED", `expected ${used} bytes of slices, found ${size}`, { file });
      usedBytes.set(entry.shardId, used);
      pieces.push(piece);
    }
    return pieces;
  }

  function load({ entry, file, offset }: Piece, layout: TypedShape, fetched: Fetched, options: ReadOptions): Tensor {
    const bytes = fetched.get(entry) as Uint8Array;
    return inFile({ file: file.name, offset }, () => loadTensor(layout, bytes, entry.crc32c, isBigEndian, options));
  }

  async function read(stored: Stored, layout: TypedShape, options: ReadOptions, given?: Fetched): Promise<Tensor> {
    const pieces = await stored.pieces(options);
    const fetched = given ?? (await fetchPieces(pieces, options));
    const { slices } = stored.entry;
    if (slices.length === 0) return load(pieces[0], layout, fetched, options);
    const boxes = boxesOf(layout.shape, slices);
    const parts = pieces.map((piece, at) => load(piece, { ...layout, shape: boxes[at].shape }, fetched, options));
    return inFile(place, () => assemble(layout, boxes, parts));
  }

  const variables: Variables = new Map();
  for (const [key, value] of rows) {
    const entry = inFile(place, () => BundleEntryProto.decode(value, opening));
    if (key[0] === 0) {
      sliceEntries.set(escapeBytes(key), entry);
      continue;
    }
    const name = decodeUtf8(key) ?? escapeBytes(key);
    const { dtype: type, shape } = entry;
    const info = findDType(type);
    // The dtypes that TensorFlow adds are all numbers.
    const isPlain = !isBigEndian && (!info || !!info.Data);
    const stored: Stored = { key, entry, isPlain, pieces: (options) => piecesOf(name, stored, options), blame };
    const variable = variableOf({ name, type, shape }, place, (layout, options, fetched) =>
      read(stored, layout, options, fetched).catch((error) => blame(error, options)),
    );
    variables.set(name, { ...variable, stored });
  }
  return variables;
}
