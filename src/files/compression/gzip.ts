import { adler32, checksumMismatch, crc32 } from "../checksums.ts";
import { FileError } from "../file-error.ts";
import { dataViewOf, getUint32 } from "../io/buffers.ts";
import type { ByteQueue } from "../io/byte-queue.ts";
import { Inflater } from "./inflate.ts";

const HAS_HEADER_CRC = 2;
const HAS_EXTRA = 4;
const HAS_NAME = 8;
const HAS_COMMENT = 16;

export function isGzip(bytes: Uint8Array): boolean {
  return bytes[0] === 0x1f && bytes[1] === 0x8b && (bytes[2] ?? 8) === 8;
}

export function isZlib(bytes: Uint8Array): boolean {
  return (bytes[0] & 0x8f) === 8 && (bytes[1] & 0x20) === 0 && (bytes[0] * 256 + bytes[1]) % 31 === 0;
}

async function take(queue: ByteQueue, count: number, what: string): Promise<Uint8Array> {
  if (await queue.fill(count)) return queue.take(count);
  queue.check();
  throw new FileError("TRUNCATED", `expected ${what}, found the end of the file`);
}

function badHeader(format: string, offset: number): FileError {
  const reason = `expected a ${format} header at byte ${offset} of the stored file, found other bytes`;
  return new FileError("BAD_FORMAT", reason);
}

/** Skips a text that ends with a zero byte. */
async function skipText(queue: ByteQueue): Promise<void> {
  while ((await take(queue, 1, "a gzip header"))[0] !== 0) {
    const end = queue.bytes.indexOf(0, queue.pos);
    queue.pos = end < 0 ? queue.bytes.length : end;
  }
}

async function skipGzipHeader(queue: ByteQueue): Promise<void> {
  await queue.fill(3);
  if (queue.available > 1 && !isGzip(queue.bytes.subarray(queue.pos))) throw badHeader("gzip", queue.offset);
  const flags = (await take(queue, 10, "a gzip header"))[3];
  if (flags & HAS_EXTRA) {
    const [low, high] = await take(queue, 2, "a gzip header");
    await take(queue, low + 256 * high, "a gzip header");
  }
  if (flags & HAS_NAME) await skipText(queue);
  if (flags & HAS_COMMENT) await skipText(queue);
  if (flags & HAS_HEADER_CRC) await take(queue, 2, "a gzip header");
}

async function skipZlibHeader(queue: ByteQueue): Promise<void> {
  if (!isZlib(await take(queue, 2, "a zlib header"))) throw badHeader("zlib", queue.offset - 2);
}

/**
 * Inflates gzip members or zlib streams, one after another, and checks each one's trailer. The input may also end
 * where a writer flushed or just before a trailer: all the data is there, and records have checksums of their own.
 */
export async function* inflateMembers(queue: ByteQueue, format: "GZIP" | "ZLIB"): AsyncGenerator<Uint8Array> {
  const gzip = format === "GZIP";
  const inflater = new Inflater(queue);
  while (await queue.fill(1)) {
    await (gzip ? skipGzipHeader(queue) : skipZlibHeader(queue));
    let checksum = gzip ? 0 : 1;
    let size = 0;
    for await (const chunk of inflater.inflate()) {
      checksum = (gzip ? crc32 : adler32)(chunk, checksum);
      size = (size + chunk.length) >>> 0;
      yield chunk;
    }
    if (inflater.endedAtFlush || !(await queue.fill(1))) break;
    const trailer = await take(queue, gzip ? 8 : 4, `a ${format} trailer`);
    const stored = gzip ? getUint32(trailer, 0) : dataViewOf(trailer).getUint32(0);
    if (stored !== checksum) throw new FileError("BAD_CHECKSUM", checksumMismatch(`${format} data`, stored, checksum));
    if (gzip && getUint32(trailer, 4) !== size) {
      throw new FileError("BAD_CHECKSUM", `expected GZIP data of ${getUint32(trailer, 4)} bytes, found ${size}`);
    }
  }
  queue.check();
}
