import { pipeline, Readable } from "node:stream";
import { createGunzip, createInflate } from "node:zlib";
import { inflateMembers } from "../files/compression/gzip.ts";
import { ByteQueue } from "../files/io/byte-queue.ts";
import { skipBytes } from "../files/io/chunks.ts";
import { bytesOf } from "../wire/bytes.ts";

/** zlib's thread waits for the main one each time that it has filled this much, or used up a chunk of input. */
const OUTPUT_BYTES = 0x100000;

/**
 * Inflates on a thread of `node:zlib`, while the caller parses. That stands only for a sound file. zlib drops what
 * came just before a fault, and ignores some bytes at the end, so then our own inflater reads the file again and goes
 * on from the byte reached. Results and errors are thus the same as from any other source.
 */
export async function* inflateOnThread(
  stored: () => AsyncGenerator<Uint8Array>,
  format: "GZIP" | "ZLIB",
  storedSize: () => number,
): AsyncGenerator<Uint8Array> {
  // With input waiting and room for output, the thread starts on its next chunk before the caller gets the last.
  const settings = { chunkSize: OUTPUT_BYTES, highWaterMark: OUTPUT_BYTES };
  const inflater = (format === "GZIP" ? createGunzip : createInflate)(settings);
  const input = stored();
  let reached = 0;
  try {
    pipeline(Readable.from(input, { highWaterMark: 2 }), inflater, () => {});
    for await (const chunk of inflater) {
      reached += chunk.length;
      yield bytesOf(chunk);
    }
    if (inflater.bytesWritten === storedSize()) return;
  } catch {
    // The second reading meets the same fault, and says what it is.
  } finally {
    inflater.destroy();
    await input.return(undefined);
  }
  const queue = new ByteQueue(stored());
  try {
    yield* skipBytes(inflateMembers(queue, format), reached);
  } finally {
    await queue.close();
  }
}
