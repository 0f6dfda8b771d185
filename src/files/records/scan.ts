// From a source to checked records, which stay where the source put them.

import { anyCompression, type Compression, type CompressionOption } from "../../options/compression.ts";
import { maxBytesOf } from "../../options/limits.ts";
import { callback, flag, integer, refuseOption } from "../../options/options.ts";
import { crc32c, mask } from "../checksums.ts";
import { compressionOf, decompress, HEAD_BYTES, inflateFile } from "../compression/compression.ts";
import { checkSize, FileError, type FilePlace, isDamage, placed } from "../file-error.ts";
import { abortable } from "../io/abort.ts";
import { dataViewOf, getUint64 } from "../io/buffers.ts";
import { ByteQueue, queueOf } from "../io/byte-queue.ts";
import {
  type Chunks,
  type OpenedSource,
  type RandomAccessFile,
  type ReadOptions,
  readUpTo,
  type StreamOptions,
} from "../io/source.ts";
import { lookAlike } from "../look-alikes.ts";
import { badLength, dataFault, FRAME_BYTES, type Frames, HEADER_BYTES, isRecordHeader } from "./framing.ts";

/** The options of `readRecords` and of the readers built on it. */
export interface RecordOptions extends ReadOptions {
  /** By default it is detected. */
  compression?: CompressionOption | undefined;
  /** The offset of the record to start at. Offsets count bytes after decompression. */
  offset?: number;
  /** Like `offset`, and it is moved past each record that is handed over, so that a later call can resume. */
  cursor?: { offset: number };
  /** The file is still being written: a last record that is cut short or still zeros is the end, not an error. */
  growing?: boolean;
  /** Skips damaged parts, reporting each here, and goes on at the next sound record. */
  onDamage?: (error: FileError) => void;
}

export const COMPRESSION_OPTIONS = { compression: anyCompression };

/** Beside `READ_OPTIONS`, for one file or for a set. */
export const RECORD_OPTIONS = {
  compression: anyCompression,
  growing: flag,
  onDamage: /* @__PURE__ */ callback<(error: FileError) => void>(),
};

export const START_OPTIONS = {
  offset: /* @__PURE__ */ integer(0),
  cursor(given: unknown, name: string): { offset: number } {
    if (typeof given !== "object") refuseOption(name, "an object such as { offset: 0 }", given);
    const cursor = given as { offset: number };
    integer(0)(cursor.offset ?? 0, "cursor.offset");
    return cursor;
  },
};

export interface RecordSettings extends RecordOptions, StreamOptions {
  compression?: Compression | undefined;
}

/** Sound records that follow one another in a file. They are valid until the next run is asked for. */
export interface RecordRun extends Frames {
  /** The source's name. */
  file: string | undefined;
  /** Where the first one's header starts. */
  offset: number;
  /** The first one's number. */
  index: number;
}

/** A smaller file is inflated sooner than a thread is set up for it. */
const LEAST_FOR_ZLIB = 0x10000;

/** How far to look for a sound record behind a damaged start. */
export const SEARCH_BYTES = 0x100000;

/** The compression of a TFRecord file that starts with these bytes. */
function detectCompression(head: Uint8Array): Compression {
  // A length can look like a magic number, but hardly along with its checksum.
  return isRecordHeader(dataViewOf(head), 0) ? "" : compressionOf(head);
}

/** A gzip file that is served with `Content-Encoding` arrives plain, so then the option does not count. */
function toldCompression({ compression }: RecordSettings, isDecoded: boolean | undefined): Compression | undefined {
  return isDecoded && (compression === "GZIP" || compression === "ZLIB") ? undefined : compression;
}

export async function isPlainRecords(file: RandomAccessFile, settings: RecordSettings): Promise<boolean> {
  const told = toldCompression(settings, file.isDecoded);
  return (told ?? detectCompression(await readUpTo(file, 0, HEAD_BYTES, settings))) === "";
}

/** The compression of a TFRecord file, or undefined if these chunks do not start as one. */
export async function recordCompression(chunks: Chunks, settings: ReadOptions): Promise<Compression | undefined> {
  const stored = new ByteQueue(chunks, { signal: settings.signal });
  const hasHead = await stored.fill(HEAD_BYTES);
  const compression = detectCompression(stored.bytes);
  const plain = decompress(stored, compression, settings);
  try {
    if (!hasHead) stored.check();
    if (await plain.fill(HEADER_BYTES)) return isRecordHeader(dataViewOf(plain.bytes), 0) ? compression : undefined;
    settings.signal?.throwIfAborted();
    // Gzip's magic number is proof enough, so a stream that fails this early is a damaged file of records.
    if (plain.failure) return compression === "GZIP" ? compression : undefined;
    return compression && plain.available === 0 ? compression : undefined;
  } finally {
    await plain.close();
  }
}

/** Whether a record's header, which carries a checksum, lies anywhere near the start. */
export function holdsRecordHeader(bytes: Uint8Array): boolean {
  const view = dataViewOf(bytes);
  return bytes.subarray(0, SEARCH_BYTES).some((_, at) => bytes[at + 7] === 0 && isRecordHeader(view, at));
}

/** The file's bytes after decompression. Only a plain file that allows it is entered at `start`. */
async function plainBytes(opened: OpenedSource, start: number, settings: RecordSettings): Promise<ByteQueue> {
  const { growing, signal } = settings;
  const latest = growing && opened.file?.latest && (await abortable(opened.file.latest({ signal }), signal));
  const source = latest ? { name: opened.name, file: latest, isDecoded: latest.isDecoded } : opened;
  const { file } = source;
  if (file && start > 0 && (await isPlainRecords(file, settings))) return queueOf(source, settings, start);

  const stored = queueOf(source, settings);
  await stored.fill(HEAD_BYTES);
  const compression = toldCompression(settings, source.isDecoded) ?? detectCompression(stored.bytes);
  // A growing file has no end that zlib would accept, so it would be inflated twice.
  if (
    (compression === "GZIP" || compression === "ZLIB") &&
    file?.zlib &&
    !growing &&
    stored.available >= LEAST_FOR_ZLIB
  ) {
    return new ByteQueue(inflateFile(file, file.zlib, stored, compression, settings), { signal, inner: stored });
  }
  return decompress(stored, compression, settings);
}

function badHeader(queue: ByteQueue, place: FilePlace): FileError {
  if (queue.offset > 0) return badLength(place);
  const compression = compressionOf(queue.bytes);
  const other = lookAlike(queue.bytes) ?? (compression && `${compression} data`);
  if (other) return new FileError("BAD_FORMAT", `expected a TFRecord file, found ${other}`, place);
  return badLength(place, ": the file is damaged, or is no TFRecord file");
}

/** Moves past the sound records at the front of the queue, and gives their lengths. */
function passRecords(queue: ByteQueue, view: DataView, maxBytes: number): number[] {
  const lengths: number[] = [];
  const end = queue.bytes.length;
  let { pos } = queue;
  // Records often have one length, and then their headers one checksum.
  for (let length = -1, lengthChecksum = 0; pos + HEADER_BYTES <= end; ) {
    const next = getUint64(queue.bytes, pos);
    if (next !== length) lengthChecksum = mask(crc32c(view, pos, pos + 8));
    length = next;
    const start = pos + HEADER_BYTES;
    if (lengthChecksum !== view.getUint32(pos + 8, true) || length > maxBytes || start + length + 4 > end) break;
    if (mask(crc32c(view, start, start + length)) !== view.getUint32(start + length, true)) break;
    lengths.push(length);
    pos = start + length + 4;
  }
  queue.pos = pos;
  return lengths;
}

/** Moves to the nearest place that holds a length and its checksum. */
async function findNextHeader(queue: ByteQueue): Promise<void> {
  while (await queue.fill(HEADER_BYTES)) {
    for (const view = dataViewOf(queue.bytes); queue.available >= HEADER_BYTES; queue.pos++) {
      if (isRecordHeader(view, queue.pos)) return;
    }
  }
  queue.pos = queue.bytes.length;
}

/**
 * Whether nothing but zeros follows the next `count` bytes, as where a network disk has extended a file and not yet
 * filled it. It drops the zeros as it goes, apart from those with which a header could start.
 */
async function onlyZerosAfter(queue: ByteQueue, count: number): Promise<boolean> {
  for (let seen = count; await queue.fill(seen + 1); seen = queue.available) {
    if (queue.bytes.subarray(queue.pos + seen).some((byte) => byte !== 0)) return false;
    queue.pos = Math.max(queue.pos, queue.bytes.length - HEADER_BYTES);
  }
  return true;
}

function startOf({ cursor, offset = 0 }: RecordSettings): number {
  const start = Number(cursor?.offset ?? offset);
  return start >= offset ? start : refuseOption("offset", "no offset past that of the option cursor", offset);
}

/** Reads a TFRecord file in runs, and checks every checksum. */
export async function* scanRecords(source: OpenedSource, settings: RecordSettings): AsyncGenerator<RecordRun> {
  const { onDamage, growing } = settings;
  const maxBytes = maxBytesOf(settings);
  const start = startOf(settings);
  // A source that cannot be entered fails as one that breaks off does.
  const queue = await plainBytes(source, start, settings).catch((error) =>
    Object.assign(new ByteQueue([], { start }), { failure: { error } }),
  );
  let index = 0;

  function report(error: unknown): void {
    if (!onDamage || !isDamage(error)) throw error;
    onDamage(error);
  }

  try {
    await queue.skipTo(start);
    for (;;) {
      settings.signal?.throwIfAborted();
      const place = { file: source.name, record: index, offset: queue.offset };
      const view = dataViewOf(queue.bytes);
      const { pos } = queue;
      const lengths = passRecords(queue, view, maxBytes);
      if (lengths.length > 0) {
        yield { file: source.name, offset: place.offset, index, frames: queue.bytes.subarray(pos, queue.pos), lengths };
        index += lengths.length;
        continue;
      }
      const hasHeader = isRecordHeader(view, queue.pos);
      const length = hasHeader ? getUint64(queue.bytes, queue.pos) : 0;
      checkSize("a record", length, settings, place);
      const needed = hasHeader ? FRAME_BYTES + length : HEADER_BYTES;
      if (queue.available < needed) {
        if (await queue.fill(needed)) continue;
        if (!queue.failure && queue.available === 0) return;
        const cut = new FileError("TRUNCATED", `expected ${needed} bytes of a record, found ${queue.available}`, place);
        const error = queue.failure ? placed(queue.failure.error, place) : cut;
        if (!(growing && isDamage(error) && error.code === "TRUNCATED")) report(error);
        return;
      }
      const body = queue.bytes.subarray(queue.pos + HEADER_BYTES, queue.pos + needed);
      const error = hasHeader ? dataFault(body, place) : badHeader(queue, place);
      const mayBeUnfilled = growing && queue.bytes[queue.pos + needed - 1] === 0;
      const skipped = hasHeader ? needed : 1;
      queue.pos += skipped;
      if (mayBeUnfilled && (await onlyZerosAfter(queue, needed - skipped))) return queue.check();
      report(error);
      if (!hasHeader || mayBeUnfilled) await findNextHeader(queue);
      index++;
    }
  } finally {
    await queue.close();
  }
}
