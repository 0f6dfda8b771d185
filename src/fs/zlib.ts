import { pipeline, Readable } from "node:stream";
import { promisify } from "node:util";
import { constants, createGunzip, createInflate, deflateRaw } from "node:zlib";
import { adler32, crc32 } from "../files/checksums.ts";
import { FileError } from "../files/file-error.ts";
import { blocksOf, uint32Bytes } from "../files/io/buffers.ts";
import { inBackground } from "../files/io/concurrency.ts";
import type { Zlib } from "../files/io/source.ts";

const BLOCK_BYTES = 0x40000;

const HISTORY_BYTES = 0x8000;

/** Node has four threads for such work, unless it is told otherwise. */
const BLOCKS_AT_ONCE = 4;

/** No name, no time and no system, so that the same records give the same file. */
const GZIP_HEADER = [0x1f, 0x8b, 8, 0, 0, 0, 0, 0, 0, 0xff];

const ZLIB_HEADER = [0x78, 0x9c];

const EMPTY_LAST_BLOCK = [3, 0];

/**
 * Compresses blocks on several threads, into one gzip member or zlib stream. Each block may refer to the end of the
 * one before, and ends with a flush to a whole byte, so that the results can simply be joined (RFC 1951).
 */
async function* deflateOnThreads(
  chunks: AsyncIterable<Uint8Array>,
  format: "GZIP" | "ZLIB",
): AsyncGenerator<Uint8Array> {
  const gzip = format === "GZIP";
  const compress = promisify(deflateRaw);
  const running: Promise<Uint8Array>[] = [];
  let history: { dictionary: Uint8Array } | undefined;
  let checksum = gzip ? 0 : 1;
  let size = 0;
  yield Uint8Array.from(gzip ? GZIP_HEADER : ZLIB_HEADER);
  for await (const block of blocksOf(chunks, BLOCK_BYTES, BLOCKS_AT_ONCE)) {
    // With room for all of its output, a block needs the main thread only once.
    const settings = { ...history, finishFlush: constants.Z_SYNC_FLUSH, chunkSize: block.length + 1024 };
    running.push(inBackground(compress(block, settings)));
    history = { dictionary: new Uint8Array(block.subarray(-HISTORY_BYTES)) };
    checksum = (gzip ? crc32 : adler32)(block, checksum);
    size += block.length;
    if (running.length > BLOCKS_AT_ONCE) yield* running.splice(0, 1);
  }
  yield* running;
  const trailer = gzip ? [...uint32Bytes(checksum), ...uint32Bytes(size)] : uint32Bytes(checksum).reverse();
  yield Uint8Array.of(...EMPTY_LAST_BLOCK, ...trailer);
}

/** zlib's thread waits for the main one each time that it has filled this much, or used up a chunk of input. */
const OUTPUT_BYTES = 0x100000;

/** Inflates on another thread, while the caller parses. */
async function* inflateOnThread(
  stored: AsyncIterable<Uint8Array>,
  format: "GZIP" | "ZLIB",
): AsyncGenerator<Uint8Array> {
  let storedBytes = 0;
  async function* counted(): AsyncGenerator<Uint8Array> {
    for await (const chunk of stored) {
      storedBytes += chunk.length;
      yield chunk;
    }
  }
  // With input waiting and room for output, the thread starts on its next chunk before the caller gets the last.
  const settings = { chunkSize: OUTPUT_BYTES, highWaterMark: OUTPUT_BYTES };
  const inflater = (format === "GZIP" ? createGunzip : createInflate)(settings);
  const input = counted();
  try {
    pipeline(Readable.from(input, { highWaterMark: 2 }), inflater, () => {});
    yield* inflater;
    const isAllRead = (await input.next()).done && inflater.bytesWritten === storedBytes;
    if (!isAllRead) throw new FileError("BAD_FORMAT", `expected the end of the ${format} data, found more`);
  } finally {
    inflater.destroy();
    await input.return(undefined);
  }
}

/** `node:zlib`, on Node's pool of threads. */
export const THREADED_ZLIB: Zlib = { inflate: inflateOnThread, deflate: deflateOnThreads };
