import type { Compression } from "../../options/compression.ts";
import type { SizeOptions } from "../../options/limits.ts";
import type { ByteQueue } from "../io/byte-queue.ts";
import type { Deflate } from "../io/offers.ts";
import { deflate } from "./deflate.ts";
import { inflateMembers, isGzip, isZlib } from "./gzip.ts";
import { decodeSnappyBlocks, encodeSnappyBlocks, isSnappyBlocks } from "./snappy-blocks.ts";

/** How much of a file tells its compression. */
export const HEAD_BYTES = 12;

/** What the start of a file looks like. A plain file can look like any of these, so callers test for that first. */
export function compressionOf(head: Uint8Array): Compression {
  if (isGzip(head)) return "GZIP";
  if (isZlib(head)) return "ZLIB";
  return isSnappyBlocks(head) ? "SNAPPY" : "";
}

/** Each chunk is valid until the next is asked for. */
export function decompress(
  queue: ByteQueue,
  compression: Compression,
  options: SizeOptions,
): AsyncGenerator<Uint8Array> {
  if (compression === "") return queue.drain();
  return compression === "SNAPPY" ? decodeSnappyBlocks(queue, options) : inflateMembers(queue, compression);
}

/** Without `faster`, each chunk must be in memory of its own. */
export function compress(
  chunks: AsyncGenerator<Uint8Array>,
  compression: Compression,
  faster?: Deflate,
): AsyncGenerator<Uint8Array> {
  if (compression === "") return chunks;
  return compression === "SNAPPY" ? encodeSnappyBlocks(chunks) : (faster ?? deflate)(chunks, compression);
}
