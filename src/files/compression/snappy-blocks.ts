// TensorFlow's own framing of Snappy: each raw block stands behind its size, a big-endian u32.
import { maxBytesOf, type SizeOptions } from "../../options/limits.ts";
import { concatBytes } from "../../wire/bytes.ts";
import { dataViewOf } from "../checksums.ts";
import { checkSize, FileError } from "../file-error.ts";
import type { ByteQueue } from "../io/byte-queue.ts";
import { badSnappy, decodeSnappyPrefix, encodeSnappy, MAX_EXPANSION, maxCompressedSize } from "./snappy.ts";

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
