import type { Compression } from "../../options/compression.ts";
import { untilAborted } from "../io/abort.ts";
import { ByteQueue, readChunks } from "../io/byte-queue.ts";
import { type RandomAccessFile, type ReadOptions, streamChunks, type Zlib } from "../io/source.ts";
import { inflateMembers, isGzip, isZlib } from "./gzip.ts";
import { decodeSnappyBlocks, encodeSnappyBlocks, isSnappyBlocks } from "./snappy.ts";

/** How much of a file tells its compression. */
export const HEAD_BYTES = 12;

/** What the start of a file looks like. A plain file can look like any of these, so callers test for that first. */
export function compressionOf(head: Uint8Array): Compression {
  if (isGzip(head)) return "GZIP";
  if (isZlib(head)) return "ZLIB";
  return isSnappyBlocks(head) ? "SNAPPY" : "";
}

/** The bytes after decompression. Closing the result closes `stored`. */
export function decompress(stored: ByteQueue, compression: Compression, settings: ReadOptions): ByteQueue {
  if (compression === "") return stored;
  const chunks = compression === "SNAPPY" ? decodeSnappyBlocks(stored, settings) : inflateMembers(stored, compression);
  return new ByteQueue(chunks, { signal: settings.signal, inner: stored });
}

/**
 * Inflates a file with its own zlib. That drops what came just before a fault, so then our inflater reads the file
 * again and goes on from the byte reached. Results and errors are thus the same as from any other source.
 */
export async function* inflateFile(
  file: RandomAccessFile,
  zlib: Zlib,
  stored: ByteQueue,
  format: "GZIP" | "ZLIB",
  settings: ReadOptions,
): AsyncGenerator<Uint8Array> {
  async function* copies(): AsyncGenerator<Uint8Array> {
    for await (const chunk of stored.drain()) yield chunk.slice();
  }
  let reached = 0;
  try {
    for await (const chunk of zlib.inflate(copies(), format)) {
      reached += chunk.length;
      yield chunk;
    }
  } catch {
    // By `read`, since that keeps to one version where a new stream may not.
    const plain = decompress(
      new ByteQueue(readChunks(file, 0, settings), { signal: settings.signal }),
      format,
      settings,
    );
    await plain.skipTo(reached);
    yield* plain.drain();
  }
}

/** Unless `isLendable` says otherwise, each chunk must be in memory of its own. */
export function compress(
  chunks: AsyncGenerator<Uint8Array>,
  compression: Compression,
  zlib?: Zlib,
): AsyncGenerator<Uint8Array> {
  if (compression === "") return chunks;
  if (compression === "SNAPPY") return encodeSnappyBlocks(chunks);
  return zlib ? zlib.deflate(chunks, compression) : deflate(chunks, compression);
}

/** Whether `compress` is done with each chunk before it asks for the next. */
export function isLendable(compression: Compression, zlib: Zlib | undefined): boolean {
  return compression === "SNAPPY" || (compression !== "" && zlib !== undefined);
}

/** Compresses with the platform's `CompressionStream`, taking chunks no faster than the output is taken. */
async function* deflate(chunks: AsyncIterable<Uint8Array>, format: "GZIP" | "ZLIB"): AsyncGenerator<Uint8Array> {
  const { readable, writable } = new CompressionStream(format === "GZIP" ? "gzip" : "deflate");
  const writer = writable.getWriter();
  const stop = new AbortController();
  // workerd's stream takes any amount without waiting, so the feeding is held back here.
  let demand = Promise.resolve();
  let resume = (): void => {};

  async function feed(): Promise<void> {
    for await (const chunk of untilAborted(chunks, stop.signal)) {
      await writer.write(chunk as Uint8Array<ArrayBuffer>);
      await demand;
    }
    await writer.close();
  }

  const feeding = feed().catch((error) => stop.abort(error));
  try {
    for await (const chunk of untilAborted(streamChunks(readable), stop.signal)) {
      demand = new Promise((resolve) => {
        resume = resolve;
      });
      yield chunk;
      resume();
    }
    await feeding;
  } finally {
    stop.abort();
    resume();
    writer.abort().catch(() => {});
  }
}
