// Checkpoint format V2: an index table whose entries point into data files.
import {
  BundleEntryProto,
  BundleHeaderProto,
  BundleHeaderProto_Endianness,
} from "../../messages/files/tensor-bundle.ts";
import { escapeBytes } from "../../reflect/text/escapes.ts";
import { storedDType } from "../../tensor/content.ts";
import type { DTypeInfo, Tensor } from "../../tensor/dtypes.ts";
import { shapeOf } from "../../tensor/shape.ts";
import { show } from "../../wire/errors.ts";
import { decodeUtf8 } from "../../wire/utf8.ts";
import { FileError, inFile } from "../file-error.ts";
import { type Directory, openFile } from "../io/directory.ts";
import { bytesFile, type RandomAccessFile, type ReadOptions, readAll, readRange } from "../io/source.ts";
import { assemble, boxesOf, sliceKey } from "./slices.ts";
import { openTable, type TableEntry } from "./table.ts";
import { loadTensor } from "./tensor-bytes.ts";
import { shardPath, type Variables } from "./variables.ts";

export const BUNDLE_VERSION = 1;

function readHeader(first: TableEntry | undefined): BundleHeaderProto {
  if (first?.[0].length !== 0)
    throw new FileError("BAD_FORMAT", "expected a checkpoint's header under the empty key, found none");
  const header = BundleHeaderProto.decode(first[1]);
  const needed = header.version?.minConsumer ?? 0;
  if (needed > BUNDLE_VERSION)
    throw new FileError("UNSUPPORTED", `expected bundle version ${BUNDLE_VERSION}, found ${needed}`);
  return header;
}

export async function openBundle(
  directory: Directory,
  prefix: string,
  index: RandomAccessFile,
  opening: ReadOptions,
): Promise<Variables> {
  const place = { file: index.name };
  // The index is small and all of it is needed, so it takes one read.
  const table = await openTable(bytesFile(await readAll(index, opening), index.name), opening);
  const blocks: TableEntry[][] = [];
  for await (const block of table.blocks(opening)) blocks.push(block);
  const [first, ...rows] = blocks.flat();
  const header = inFile(place, () => readHeader(first));
  const isBigEndian = header.endianness === BundleHeaderProto_Endianness.BIG;
  const sliceEntries = new Map<string, BundleEntryProto>();
  const shards = new Map<number, RandomAccessFile>();

  async function openShard(id: number, options: ReadOptions): Promise<RandomAccessFile> {
    if (id < 0 || id >= header.numShards)
      throw new FileError("BAD_FORMAT", `expected a shard below ${header.numShards}, found ${id}`, place);
    const file = shards.get(id) ?? (await openFile(directory, shardPath(prefix, id, header.numShards), options));
    shards.set(id, file);
    return file;
  }

  async function readEntry(
    entry: BundleEntryProto,
    info: DTypeInfo,
    shape: number[],
    options: ReadOptions,
  ): Promise<Tensor> {
    const file = await openShard(entry.shardId, options);
    const bytes = await readRange(file, Number(entry.offset), Number(entry.size), options);
    // A directory in memory hands out views of its files, which a change to the tensor must not reach.
    const own = bytes.length === bytes.buffer.byteLength && bytes.length < file.size ? bytes : bytes.slice();
    return inFile({ file: file.name, offset: Number(entry.offset) }, () =>
      loadTensor(info, shape, own, entry.crc32c, isBigEndian),
    );
  }

  async function readSliced(
    key: Uint8Array,
    { slices }: BundleEntryProto,
    info: DTypeInfo,
    shape: number[],
    options: ReadOptions,
  ): Promise<Tensor> {
    const boxes = inFile(place, () => boxesOf(shape, slices));
    const used = new Map<number, number>();
    const parts: Tensor[] = [];
    for (const [index, slice] of slices.entries()) {
      const entry = sliceEntries.get(escapeBytes(sliceKey(key, slice)));
      if (!entry)
        throw new FileError(
          "NOT_FOUND",
          `expected a slice of ${show(escapeBytes(key))} at [${boxes[index].start}], found none`,
          place,
        );
      // Slices that all point at the same bytes would make a huge tensor out of a small file.
      const size = (used.get(entry.shardId) ?? 0) + Number(entry.size);
      const file = await openShard(entry.shardId, options);
      if (size > file.size)
        throw new FileError("TRUNCATED", `expected ${size} bytes of slices, found ${file.size}`, { file: file.name });
      used.set(entry.shardId, size);
      parts.push(await readEntry(entry, info, boxes[index].shape, options));
    }
    return inFile(place, () => assemble(info, shape, boxes, parts));
  }

  const variables: Variables = new Map();
  inFile(place, () => {
    for (const [key, value] of rows) {
      const entry = BundleEntryProto.decode(value);
      if (key[0] === 0) {
        sliceEntries.set(escapeBytes(key), entry);
        continue;
      }
      const info = storedDType(entry.dtype);
      const shape = shapeOf(entry.shape);
      variables.set(decodeUtf8(key) ?? escapeBytes(key), {
        info,
        shape,
        read: (options) =>
          entry.slices.length > 0
            ? readSliced(key, entry, info, [...shape], options)
            : readEntry(entry, info, [...shape], options),
      });
    }
  });
  return variables;
}
