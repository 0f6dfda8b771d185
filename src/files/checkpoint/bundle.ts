// Checkpoint format V2: an index table whose entries point into data files.
import {
  BundleEntryProto,
  BundleHeaderProto,
  BundleHeaderProto_Endianness,
} from "../../messages/files/tensor-bundle.ts";
import type { TensorSliceProto } from "../../messages/tensor/tensor-slice.ts";
import { escapeBytes } from "../../reflect/text/escapes.ts";
import type { Tensor } from "../../tensor/dtypes.ts";
import { sameBytes } from "../../wire/bytes.ts";
import { decodeUtf8 } from "../../wire/utf8.ts";
import { FileError, inFile } from "../file-error.ts";
import type { AbortOptions } from "../io/abort.ts";
import { type Directory, openFile } from "../io/directory.ts";
import { shared } from "../io/shared.ts";
import { bytesFile, type RandomAccessFile, type ReadOptions, readAll, readRange } from "../io/source.ts";
import { blameReplacement, currentBytes, replaced } from "../io/versions.ts";
import { assemble, boxesOf, missingSlice, sliceKey } from "./slices.ts";
import { openTable, type TableEntry } from "./table.ts";
import { loadTensor } from "./tensor-bytes.ts";
import { type Layout, shardPath, type Variables, variableOf } from "./variables.ts";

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

  async function readEntry(entry: BundleEntryProto, layout: Layout, options: ReadOptions): Promise<Tensor> {
    const file = await openShard(entry.shardId, options);
    const offset = Number(entry.offset);
    const bytes = await readRange(file, offset, Number(entry.size), options);
    // A directory in memory hands out views of its files, which a change to the tensor must not reach.
    const own = bytes.length === bytes.buffer.byteLength && bytes.length < file.size ? bytes : bytes.slice();
    return inFile({ file: file.name, offset }, () => loadTensor(layout, own, entry.crc32c, isBigEndian, options));
  }

  async function readSliced(
    key: Uint8Array,
    slices: readonly TensorSliceProto[],
    layout: Layout,
    options: ReadOptions,
  ): Promise<Tensor> {
    const boxes = inFile(place, () => boxesOf(layout.shape, slices));
    const usedBytes = new Map<number, number>();
    const parts: Tensor[] = [];
    for (const [index, slice] of slices.entries()) {
      const entry = sliceEntries.get(escapeBytes(sliceKey(key, slice)));
      if (!entry) throw missingSlice(boxes[index], place);
      // Slices that all point at the same bytes would make a huge tensor out of a small file.
      const used = (usedBytes.get(entry.shardId) ?? 0) + Number(entry.size);
      const { name, size } = await openShard(entry.shardId, options);
      if (used > size)
        throw new FileError("TRUNCATED", `expected ${used} bytes of slices, found ${size}`, { file: name });
      usedBytes.set(entry.shardId, used);
      parts.push(await readEntry(entry, { ...layout, shape: boxes[index].shape }, options));
    }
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
    const { dtype: type, shape, slices } = entry;
    const variable = variableOf({ name, type, shape }, place, (layout, options) => {
      const reading = slices.length > 0 ? readSliced(key, slices, layout, options) : readEntry(entry, layout, options);
      return reading.catch((error) => blameReplacement(error, checkVersion, options));
    });
    variables.set(name, variable);
  }
  return variables;
}
