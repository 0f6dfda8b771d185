// LevelDB's sorted table, which holds a checkpoint's index: data blocks, an index of those blocks, and a footer.

import { maxBytesOf } from "../../options/limits.ts";
import { limit } from "../../options/options.ts";
import { concatBytes, putVarint, sameBytes } from "../../wire/bytes.ts";
import { EMPTY_BYTES } from "../../wire/empty.ts";
import { Reader } from "../../wire/reader.ts";
import { UINT32, UINT64 } from "../../wire/scalars.ts";
import { checksumMismatch, maskedCrc } from "../checksums.ts";
import { decodeSnappy } from "../compression/snappy.ts";
import { FileError, inFile } from "../file-error.ts";
import { getUint32, uint32Bytes } from "../io/buffers.ts";
import { shared } from "../io/concurrency.ts";
import { type RandomAccessFile, type ReadOptions, readRange, readUpTo } from "../io/source.ts";
import { lookAlike } from "../look-alikes.ts";

export const FOOTER_BYTES = 48;
const MAGIC: readonly number[] = [0x57, 0xfb, 0x80, 0x8b, 0x24, 0x75, 0x47, 0xdb];
/** The compression type and the checksum after each block. */
const TRAILER_BYTES = 5;
/** Keys share their starts, and TensorFlow spells one out every 16 entries. Far more than that is a bomb. */
const DEFAULT_KEY_EXPANSION = 64;

/** What opening a checkpoint takes. */
export interface OpenCheckpointOptions extends ReadOptions {
  /** How many times its own size the keys of one index block may expand to. Default 64. */
  maxKeyExpansion?: number | undefined;
}

export const TABLE_OPTIONS = { maxKeyExpansion: limit };

export type TableEntry = [key: Uint8Array, value: Uint8Array];

interface BlockHandle {
  offset: number;
  size: number;
}

function compareBytes(a: Uint8Array, b: Uint8Array): number {
  let at = 0;
  while (at < a.length && a[at] === b[at]) at++;
  return (a[at] ?? -1) - (b[at] ?? -1);
}

/** Finds the first entry whose key is not below `key`. */
function findKey<T>(entries: readonly [Uint8Array, T][], key: Uint8Array): [Uint8Array, T] | undefined {
  let low = 0;
  for (let high = entries.length; low < high; ) {
    const middle = (low + high) >>> 1;
    if (compareBytes(entries[middle][0], key) < 0) low = middle + 1;
    else high = middle;
  }
  return entries[low];
}

function badTable(expected: string): FileError {
  return new FileError("BAD_FORMAT", `expected a table with ${expected}, found another`);
}

function readHandle(reader: Reader): BlockHandle {
  return { offset: Number(UINT64.read(reader)), size: Number(UINT64.read(reader)) };
}

function parseBlock(block: Uint8Array, maxKeyExpansion: number): TableEntry[] {
  const end = block.length - 4 - 4 * getUint32(block, block.length - 4);
  if (end < 0) throw badTable("room for its restart points");
  const reader = new Reader(block.subarray(0, end));
  const entries: TableEntry[] = [];
  let key = EMPTY_BYTES;
  let keyBytes = 0;
  while (reader.pos < end) {
    const [shared, unshared, valueSize] = [UINT32.read(reader), UINT32.read(reader), UINT32.read(reader)];
    const valueStart = reader.pos + unshared;
    keyBytes += shared;
    if (shared > key.length || valueStart + valueSize > end) throw badTable("entries that fit their block");
    if (keyBytes > maxKeyExpansion * block.length) {
      const expected = `keys of at most ${maxKeyExpansion} times their block's size`;
      throw new FileError("TOO_LARGE", `expected ${expected}, found longer ones`, { option: "maxKeyExpansion" });
    }
    const next = concatBytes([key.subarray(0, shared), block.subarray(reader.pos, valueStart)]);
    if (entries.length > 0 && compareBytes(key, next) >= 0) throw badTable("rising keys");
    key = next;
    reader.pos = valueStart + valueSize;
    entries.push([key, block.subarray(valueStart, reader.pos)]);
  }
  return entries;
}

async function readBlock(
  file: RandomAccessFile,
  { offset, size }: BlockHandle,
  options: OpenCheckpointOptions,
): Promise<TableEntry[]> {
  const bytes = await readRange(file, offset, size + TRAILER_BYTES, options);
  return inFile({ file: file.name, offset }, () => {
    const [stored, computed] = [getUint32(bytes, size + 1), maskedCrc([bytes.subarray(0, size + 1)])];
    if (stored !== computed) throw new FileError("BAD_CHECKSUM", checksumMismatch("a table block", stored, computed));
    if (bytes[size] > 1) throw badTable("plain or Snappy blocks");
    const block = bytes[size] === 1 ? decodeSnappy(bytes.subarray(0, size), options) : bytes.slice(0, size);
    return parseBlock(block, options.maxKeyExpansion ?? DEFAULT_KEY_EXPANSION);
  });
}

export async function isTable(file: RandomAccessFile, options: ReadOptions): Promise<boolean> {
  if (file.size < FOOTER_BYTES) return false;
  const ending = await readRange(file, file.size - MAGIC.length, MAGIC.length, options);
  return MAGIC.every((byte, at) => byte === ending[at]);
}

/** Each data block's handle, under a key that is not below any of the block's own. */
async function readBlockIndex(file: RandomAccessFile, options: ReadOptions): Promise<[Uint8Array, BlockHandle][]> {
  const place = { file: file.name };
  if (!(await isTable(file, options))) {
    const head = await readUpTo(file, 0, 32, options);
    const found = lookAlike(head) ?? "a cut file, or another kind";
    throw new FileError(
      "BAD_FORMAT",
      `expected a checkpoint's table, which ends in a magic number, found ${found}`,
      place,
    );
  }
  const footer = new Reader(await readRange(file, file.size - FOOTER_BYTES, FOOTER_BYTES, options));
  const [, indexHandle] = inFile(place, () => [readHandle(footer), readHandle(footer)]);
  const entries = await readBlock(file, indexHandle, options);
  let end = 0;
  return inFile(place, () =>
    entries.map(([key, value]) => {
      const handle = readHandle(new Reader(value));
      if (handle.offset < end) throw badTable("blocks that follow one another");
      end = handle.offset + handle.size + TRAILER_BYTES;
      return [key, handle];
    }),
  );
}

export interface Table {
  /** Reads only the block that could hold the key. The value is a copy. */
  get(key: Uint8Array, options: ReadOptions): Promise<Uint8Array | undefined>;
  /** Every entry, in the order of the keys. */
  entries(options: ReadOptions): Promise<TableEntry[]>;
}

export async function openTable(file: RandomAccessFile, opening: ReadOptions): Promise<Table> {
  const index = await readBlockIndex(file, opening);
  // A block can hold thousands of small tensors, which would otherwise each read and parse all of it.
  let latest: { handle: BlockHandle; entries: TableEntry[] } | undefined;
  const loadBlock = shared(
    (key: string, options) => {
      const [offset, size, maxBytes] = key.split(" ").map(Number);
      return readBlock(file, { offset, size }, { ...opening, ...options, maxBytes });
    },
    { keeps: false },
  );
  return {
    async get(key, options) {
      options.signal?.throwIfAborted();
      const handle = findKey(index, key)?.[1];
      if (!handle) return undefined;
      const wanted = `${handle.offset} ${handle.size} ${maxBytesOf(options)}`;
      const entries = latest?.handle === handle ? latest.entries : await loadBlock(wanted, options);
      latest = { handle, entries };
      const entry = findKey(entries, key);
      return entry && sameBytes(entry[0], key) ? entry[1].slice() : undefined;
    },
    async entries(options) {
      const blocks: TableEntry[][] = [];
      for (const [, handle] of index) blocks.push(await readBlock(file, handle, options));
      return blocks.flat();
    },
  };
}

/** TensorFlow ends a block once it passes this. */
const BLOCK_BYTES = 0x40000;
/** The type of a block that is not compressed. */
const PLAIN = 0;

export function varints(numbers: readonly number[]): Uint8Array {
  const bytes = new Uint8Array(8 * numbers.length);
  const size = numbers.reduce((pos, number) => putVarint(bytes, pos, number | 0, (number / 2 ** 32) | 0), 0);
  return bytes.subarray(0, size);
}

/** Lays out a table. Every key is spelled out in full, so every entry is a restart point. */
export function writeTable(entries: readonly TableEntry[]): Uint8Array {
  const parts: Uint8Array[] = [];
  let size = 0;

  /** Returns the block's handle. */
  function addBlock(rows: readonly TableEntry[]): Uint8Array {
    const encoded = rows.map(([key, value]) => concatBytes([varints([0, key.length, value.length]), key, value]));
    const restarts = [0];
    for (const row of encoded.slice(0, -1)) restarts.push(restarts[restarts.length - 1] + row.length);
    const block = concatBytes([...encoded, ...[...restarts, restarts.length].map(uint32Bytes), Uint8Array.of(PLAIN)]);
    const handle = varints([size, block.length - 1]);
    parts.push(block, uint32Bytes(maskedCrc([block])));
    size += block.length + 4;
    return handle;
  }

  const sorted = entries.toSorted(([a], [b]) => compareBytes(a, b));
  const index: TableEntry[] = [];
  for (let start = 0, end = 0; start < sorted.length; start = end) {
    for (let bytes = 0; end < sorted.length && bytes < BLOCK_BYTES; end++) {
      bytes += sorted[end][0].length + sorted[end][1].length;
    }
    index.push([sorted[end - 1][0], addBlock(sorted.slice(start, end))]);
  }
  const footer = new Uint8Array(FOOTER_BYTES);
  footer.set(concatBytes([addBlock([]), addBlock(index)]));
  footer.set(MAGIC, FOOTER_BYTES - MAGIC.length);
  return concatBytes([...parts, footer]);
}
