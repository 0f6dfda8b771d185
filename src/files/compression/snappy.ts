import { maxBytesOf, type SizeOptions } from "../../options/limits.ts";
import { concatBytes, putVarint } from "../../wire/bytes.ts";
import { Reader } from "../../wire/reader.ts";
import { UINT64 } from "../../wire/scalars.ts";
import { checkSize, FileError, inFile } from "../file-error.ts";
import { dataViewOf } from "../io/buffers.ts";
import type { ByteQueue } from "../io/byte-queue.ts";

/** Three bytes can stand for 64 at most. */
const MAX_EXPANSION = 22;

/** The most that Snappy's own compressor makes of this many bytes. */
function maxCompressedSize(size: number): number {
  return 32 + size + Math.floor(size / 6);
}

function littleEndian(block: Uint8Array, pos: number, count: number): number {
  let value = 0;
  for (let i = count - 1; i >= 0; i--) value = value * 256 + block[pos + i];
  return value;
}

/** Decodes as much of a raw Snappy block as is sound, and says whether that was all of it. */
function decodeSnappyPrefix(block: Uint8Array, options?: SizeOptions): { bytes: Uint8Array; isWhole: boolean } {
  const reader = new Reader(block);
  const size = inFile({}, () => Number(UINT64.read(reader)));
  checkSize("a Snappy block", size, options);
  const possible = Math.min(size, MAX_EXPANSION * block.length);
  const output = new Uint8Array(possible);
  let written = 0;
  let pos = reader.pos;
  let isSound = true;
  while (pos < block.length && isSound) {
    const tag = block[pos++];
    const kind = tag & 3;
    let length = (tag >> 2) + 1;
    if (kind === 0) {
      if (length > 60) {
        pos += length - 60;
        length = littleEndian(block, pos - length + 60, length - 60) + 1;
      }
      const count = Math.min(length, block.length - pos, possible - written);
      if (count > 16) output.set(block.subarray(pos, pos + count), written);
      else for (let i = 0; i < count; i++) output[written + i] = block[pos + i];
      if (count > 0) written += count;
      pos += length;
      isSound = count === length;
    } else {
      const width = kind === 3 ? 4 : kind;
      const distance = littleEndian(block, pos, width) + (kind === 1 ? (tag >> 5) * 256 : 0);
      if (kind === 1) length = ((tag >> 2) & 7) + 4;
      pos += width;
      isSound = distance > 0 && distance <= written && length <= possible - written;
      if (isSound) {
        for (const stop = written + length; written < stop; written++) output[written] = output[written - distance];
      }
    }
  }
  return { bytes: output.subarray(0, written), isWhole: isSound && written === size };
}

function badSnappy(written: number): FileError {
  return new FileError("BAD_FORMAT", `expected a Snappy block, found one that is sound for only ${written} bytes`);
}

export function decodeSnappy(block: Uint8Array, options?: SizeOptions): Uint8Array {
  const { bytes, isWhole } = decodeSnappyPrefix(block, options);
  if (!isWhole) throw badSnappy(bytes.length);
  return bytes;
}

const HASH_BITS = 14;
const MAX_DISTANCE = 0xffff;

/** Makes a raw Snappy block, finding repeats of four bytes or more through a hash table. */
export function encodeSnappy(input: Uint8Array): Uint8Array {
  const view = dataViewOf(input);
  const output = new Uint8Array(maxCompressedSize(input.length));
  const lastSeen = new Int32Array(1 << HASH_BITS);
  let size = putVarint(output, 0, input.length, 0);

  function literal(start: number, end: number): void {
    if (start === end) return;
    const stored = end - start - 1;
    const width = stored < 60 ? 0 : (39 - Math.clz32(stored)) >> 3;
    output[size++] = (width === 0 ? stored : 59 + width) << 2;
    for (let i = 0; i < width; i++) output[size++] = stored >>> (8 * i);
    output.set(input.subarray(start, end), size);
    size += end - start;
  }

  function copy(distance: number, total: number): void {
    for (let left = total; left > 0; left -= 64) {
      const length = Math.min(left, 64);
      const isShort = length >= 4 && length < 12 && distance < 2048;
      output[size++] = isShort ? 1 | ((length - 4) << 2) | ((distance >> 8) << 5) : 2 | ((length - 1) << 2);
      output[size++] = distance;
      if (!isShort) output[size++] = distance >> 8;
    }
  }

  let pending = 0;
  for (let pos = 1; pos + 4 <= input.length; ) {
    const word = view.getInt32(pos, true);
    const slot = Math.imul(word, 0x9e3779b1) >>> (32 - HASH_BITS);
    const earlier = lastSeen[slot];
    lastSeen[slot] = pos;
    if (pos - earlier > MAX_DISTANCE || view.getInt32(earlier, true) !== word) {
      // The longer nothing has matched, the longer the stride, so that random data passes quickly.
      pos += 1 + ((pos - pending) >> 6);
      continue;
    }
    let length = 4;
    while (pos + length < input.length && input[earlier + length] === input[pos + length]) length++;
    literal(pending, pos);
    copy(pos - earlier, length);
    pos += length;
    pending = pos;
  }
  literal(pending, input.length);
  return output.subarray(0, size);
}

// The rest is TensorFlow's own framing of Snappy: each raw block stands behind its size, a big-endian u32.

/** TensorFlow's reader refuses a block over 256 KiB, before or after compression, which can make data grow. */
const BLOCK_BYTES = 0x20000;

/** The framing has no magic number, but a block's two sizes have to suit each other. */
export function isSnappyBlocks(head: Uint8Array): boolean {
  if (head.length < 6) return false;
  const stored = dataViewOf(head).getUint32(0);
  let size = 0;
  let pos = 4;
  do size += (head[pos] & 127) * 128 ** (pos - 4);
  while (head[pos++] > 127 && pos < 9);
  const startsWithLiteral = (head[pos] & 3) === 0;
  return size > 0 && startsWithLiteral && stored <= maxCompressedSize(size) && size <= MAX_EXPANSION * stored;
}

export async function* decodeSnappyBlocks(queue: ByteQueue, options: SizeOptions): AsyncGenerator<Uint8Array> {
  const maxBytes = maxBytesOf(options);
  while (await queue.fill(4)) {
    const size = dataViewOf(queue.take(4)).getUint32(0);
    if (size > maxCompressedSize(maxBytes)) checkSize("a Snappy block", size, options);
    if (!(await queue.fill(size))) {
      const found = queue.available;
      if (found > 5) yield decodeSnappyPrefix(queue.take(found), options).bytes;
      queue.check();
      throw new FileError("TRUNCATED", `expected a Snappy block of ${size} bytes, found ${found}`);
    }
    const { bytes, isWhole } = decodeSnappyPrefix(queue.take(size), options);
    yield bytes;
    if (!isWhole) throw badSnappy(bytes.length);
  }
  queue.check();
  if (queue.available > 0) {
    throw new FileError("TRUNCATED", "expected the size of a Snappy block, found the end of the file");
  }
}

export async function* encodeSnappyBlocks(chunks: AsyncIterable<Uint8Array>): AsyncGenerator<Uint8Array> {
  for await (const chunk of chunks) {
    for (let at = 0; at < chunk.length; at += BLOCK_BYTES) {
      const block = encodeSnappy(chunk.subarray(at, at + BLOCK_BYTES));
      const size = new Uint8Array(4);
      dataViewOf(size).setUint32(0, block.length);
      yield concatBytes([size, block]);
    }
  }
}
