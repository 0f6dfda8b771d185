import { type Compression, compressionOption } from "../../options/compression.ts";
import { EMPTY_BYTES } from "../../wire/empty.ts";
import { dataViewOf } from "../checksums.ts";
import { compressionOf, decompress, HEAD_BYTES } from "../compression/compression.ts";
import { abortable, untilAborted } from "../io/abort.ts";
import { ByteQueue } from "../io/byte-queue.ts";
import { chunksOf, skipBytes } from "../io/chunks.ts";
import type { OpenedSource } from "../io/open-source.ts";
import { type RandomAccessFile, type ReadOptions, readUpTo } from "../io/source.ts";
import type { SpareOptions } from "../io/spares.ts";
import { isRecordHeader } from "./framing.ts";
import type { RecordOptions } from "./scan.ts";

/** A smaller file is inflated sooner than it is opened again. */
const LEAST_FOR_A_THREAD = 0x10000;

/** The compression of a TFRecord file that starts with these bytes. */
export function detectRecordCompression(head: Uint8Array): Compression {
  // A length can look like a magic number, but hardly along with its checksum.
  return isRecordHeader(dataViewOf(head), 0) ? "" : compressionOf(head);
}

async function fileCompression(file: RandomAccessFile, options: ReadOptions): Promise<Compression> {
  return detectRecordCompression(await readUpTo(file, 0, HEAD_BYTES, options));
}

/** The option, if given. A gzip file that is served with `Content-Encoding` arrives plain, so then it is detected. */
function toldCompression({ compression }: RecordOptions, isDecoded: boolean | undefined): Compression | undefined {
  const told = compression === undefined ? undefined : compressionOption(compression);
  return isDecoded && (told === "GZIP" || told === "ZLIB") ? undefined : told;
}

export async function isPlainRecords(file: RandomAccessFile, options: RecordOptions): Promise<boolean> {
  return (toldCompression(options, file.isDecoded) ?? (await fileCompression(file, options))) === "";
}

/** The file's bytes after decompression, from `offset` on. Only a plain file that allows it is entered midway. */
export async function* plainChunks(
  opened: OpenedSource,
  offset: number,
  options: RecordOptions & SpareOptions,
): AsyncGenerator<Uint8Array> {
  const { growing, signal } = options;
  const latest = growing && opened.file?.latest && (await abortable(opened.file.latest({ signal }), signal));
  const source = latest ? { name: opened.name, file: latest, isDecoded: latest.isDecoded } : opened;
  let compression = toldCompression(options, source.isDecoded);
  if (source.file && offset > 0) compression ??= await fileCompression(source.file, options);
  if (compression === "") return yield* chunksOf(source, options, offset);
  const chunks = chunksOf(source, options);
  const stored = new ByteQueue(chunks, 0, options.spares);
  try {
    const { value: first = EMPTY_BYTES } = await chunks.next();
    if (first.length >= HEAD_BYTES) compression ??= detectRecordCompression(first);
    // A plain file passes the queue by, which spares each file of a set 30 µs.
    if (compression === "" && offset === 0) {
      yield first;
      return yield* chunks;
    }
    stored.append(first);
    await stored.fill(HEAD_BYTES);
    compression ??= detectRecordCompression(stored.bytes);
    // A growing file has no end that zlib would accept, so it would be inflated twice.
    const { file } = source;
    const isWorthAThread = file && !growing && file.size >= LEAST_FOR_A_THREAD;
    if (isWorthAThread && file.inflated && (compression === "GZIP" || compression === "ZLIB")) {
      await stored.close();
      yield* skipBytes(untilAborted(file.inflated(compression), signal), offset);
    } else {
      yield* skipBytes(decompress(stored, compression, options), offset);
    }
  } finally {
    await stored.close();
  }
}
