import type { Compression } from "../../options/compression.ts";
import type { SizeOptions } from "../../options/limits.ts";
import type { ByteQueue } from "../io/byte-queue.ts";
import { offeredDeflate } from "../io/offered-deflate.ts";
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

export function compress(chunks: AsyncGenerator<Uint8Array>, compression: Compression): AsyncGenerator<Uint8Array> {
  if (compression === "") return chunks;
  if (compression === "SNAPPY") return encodeSnappyBlocks(chunks);
  // An offer comes after this call, and before the first chunk is asked for.
  async function* start(format: "GZIP" | "ZLIB"): AsyncGenerator<Uint8Array> {
    yield* (offeredDeflate(compressed) ?? deflate)(chunks, format);
  }
  const compressed = start(compression);
  return compressed;
}
