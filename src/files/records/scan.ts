import { checkOptionTypes, integerOption, refuseOption } from "../../options/checks.ts";
import { type CompressionOption, compressionOption } from "../../options/compression.ts";
import { maxBytesOf } from "../../options/limits.ts";
import { crc32c, dataViewOf, mask } from "../checksums.ts";
import { compressionOf } from "../compression/compression.ts";
import { checkSize, FileError, type FilePlace, isDamage, placed } from "../file-error.ts";
import { ByteQueue } from "../io/byte-queue.ts";
import { getUint64 } from "../io/little-endian.ts";
import { type OpenedSource, openSource } from "../io/open-source.ts";
import { checkReadOptions, type ReadOptions, type Source } from "../io/source.ts";
import type { SpareOptions } from "../io/spares.ts";
import { lookAlike } from "../look-alikes.ts";
import { badLength, dataFault, FRAME_BYTES, HEADER_BYTES, isRecordHeader } from "./framing.ts";
import { plainChunks } from "./plain-chunks.ts";
import { RecordRun } from "./record-run.ts";

export { detectRecordCompression } from "./plain-chunks.ts";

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
  while (isRecordHeader(view, pos)) {
    const start = pos + HEADER_BYTES;
    const length = getUint64(queue.bytes, pos);
    if (length > maxBytes || start + length + 4 > end) break;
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

/** Where reading starts. */
function startOf({ cursor, offset }: RecordOptions): number {
  const start = integerOption("offset", offset ?? 0, 0);
  if (cursor === undefined || cursor === null) return start;
  if (typeof cursor !== "object") refuseOption("cursor", "an object such as { offset: 0 }", cursor);
  const resumed = integerOption("cursor.offset", cursor.offset ?? start, 0);
  return resumed >= start ? resumed : refuseOption("offset", "no offset past that of the option cursor", offset);
}

/** Checks the options that all readers of records share. */
export function checkRecordOptions(options: RecordOptions): void {
  checkReadOptions(options);
  checkOptionTypes(options, { growing: "boolean", onDamage: "function" });
  if (options.compression !== undefined) compressionOption(options.compression);
}

/** Checks the options, and opens the source. */
export function openRecords(source: Source, options: RecordOptions): OpenedSource {
  checkRecordOptions(options);
  return openSource(source);
}

/** Reads a TFRecord file in runs. A run's records are valid only until the next run is asked for. */
export async function* scanRecords(source: Source, options: RecordOptions & SpareOptions): AsyncGenerator<RecordRun> {
  yield* scanOpened(openRecords(source, options), options);
}

/** Like `scanRecords`, for what `openRecords` gave. */
export async function* scanOpened(
  source: OpenedSource,
  options: RecordOptions & SpareOptions,
): AsyncGenerator<RecordRun> {
  const { onDamage, growing } = options;
  const maxBytes = maxBytesOf(options);
  const start = startOf(options);
  const queue = new ByteQueue(plainChunks(source, start, options), start, options.spares);
  let index = 0;

  function report(error: unknown): void {
    if (!onDamage || !isDamage(error)) throw error;
    onDamage(error);
  }

  try {
    for (;;) {
      options.signal?.throwIfAborted();
      const place = { file: source.name, record: index, offset: queue.offset };
      const view = dataViewOf(queue.bytes);
      const { pos } = queue;
      const lengths = passRecords(queue, view, maxBytes);
      if (lengths.length > 0) {
        yield new RecordRun(source.name, place.offset, index, queue.bytes.subarray(pos, queue.pos), lengths);
        index += lengths.length;
        continue;
      }
      const hasHeader = isRecordHeader(view, queue.pos);
      const length = hasHeader ? getUint64(queue.bytes, queue.pos) : 0;
      checkSize("a record", length, options, place);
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
