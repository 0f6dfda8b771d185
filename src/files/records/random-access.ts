// Finding, counting and fetching records without going through all of them.

import { CardinalityOptions_ComputeLevel } from "../../messages/data/dataset-options.ts";
import { integer, parseOptions, refuseOption } from "../../options/options.ts";
import { checkSize, FileError } from "../file-error.ts";
import type { AbortOptions } from "../io/abort.ts";
import {
  openSource,
  type RandomAccessFile,
  READ_OPTIONS,
  type ReadOptions,
  readRange,
  type Source,
} from "../io/source.ts";
import { dataFault, FRAME_BYTES, HEADER_BYTES, lengthInHeader, recordsIn } from "./framing.ts";
import { recordSettings } from "./read.ts";
import { COMPRESSION_OPTIONS, isPlainRecords, type RecordOptions, scanRecords } from "./scan.ts";

/** Where a record lies. */
export interface RecordPlace {
  /** Where its header starts, counted after decompression. */
  offset: number;
  /** The size of its data. */
  length: number;
}

/** The options of `readRecordAt` and `recordCardinality`. */
export type RecordAtOptions = Pick<RecordOptions, "compression" | keyof ReadOptions>;

/** Reads and checks the whole file, and lists where its records lie. */
export async function indexRecords(source: Source, options: RecordOptions = {}): Promise<RecordPlace[]> {
  const places: RecordPlace[] = [];
  const settings = recordSettings(options);
  for await (let { offset, lengths } of scanRecords(openSource(source), settings)) {
    for (const length of lengths) {
      places.push({ offset, length });
      offset += FRAME_BYTES + length;
    }
    if (settings.cursor) settings.cursor.offset = offset;
  }
  return places;
}

/**
 * Reads the record at an offset. In a plain file that takes its bytes alone; a compressed one is decoded up to there.
 */
export async function readRecordAt(source: Source, offset: number, options: RecordAtOptions = {}): Promise<Uint8Array> {
  const settings = parseOptions(options, READ_OPTIONS, COMPRESSION_OPTIONS);
  const opened = openSource(source);
  const place = { file: opened.name, offset: integer(0)(offset, "offset") };
  const { file } = opened;
  if (!file || !(await isPlainRecords(file, settings))) {
    for await (const run of scanRecords(opened, { ...settings, offset: place.offset }))
      return recordsIn(run)[0].slice();
    throw new FileError("TRUNCATED", "expected a record, found the end of the file", place);
  }
  const length = lengthInHeader(await readRange(file, place.offset, HEADER_BYTES, settings), place);
  checkSize("a record", length, settings, place);
  const body = await readRange(file, place.offset + HEADER_BYTES, length + 4, settings);
  const fault = dataFault(body, place);
  if (fault) throw fault;
  return body.slice(0, length);
}

/** TensorFlow's answer for a dataset that never ends. No file gives it. */
export const INFINITE_CARDINALITY = -1;
/** The answer when the count would cost more than the level allows. */
export const UNKNOWN_CARDINALITY = -2;

export function mayReadHeaders(level: CardinalityOptions_ComputeLevel = 0): boolean {
  if (!Object.values<number>(CardinalityOptions_ComputeLevel).includes(level)) {
    refuseOption("level", "a CardinalityOptions_ComputeLevel", level);
  }
  return level === CardinalityOptions_ComputeLevel.CARDINALITY_COMPUTE_MODERATE;
}

/** Records shorter than this are hopped over within one read, since a read costs more than its bytes. */
const SHORT_RECORD = 256;
const MOST_READ = 0x10000;

/** Counts records by their headers alone. `sizeAt` gives a record's whole size from its header. */
export async function hopOverRecords(
  file: RandomAccessFile,
  headerBytes: number,
  sizeAt: (header: Uint8Array, offset: number) => number,
  options: AbortOptions,
): Promise<number> {
  const { name, size } = file;
  let count = 0;
  let offset = 0;
  for (let wanted = headerBytes; offset < size; ) {
    const start = offset;
    const before = count;
    const bytes = await readRange(file, start, Math.max(headerBytes, Math.min(wanted, size - start)), options);
    for (; offset + headerBytes <= start + bytes.length; count++) {
      offset += sizeAt(bytes.subarray(offset - start), offset);
    }
    wanted = offset - start < SHORT_RECORD * (count - before) ? Math.min(2 * wanted, MOST_READ) : headerBytes;
  }
  if (offset === size) return count;
  throw new FileError("TRUNCATED", `expected ${offset} bytes, found ${size}`, { file: name, record: count - 1 });
}

/**
 * The number of records in a TFRecord file, or `UNKNOWN_CARDINALITY`. The low level reads nothing, so it knows only
 * an empty file. The moderate level hops over the headers of a plain file that can be read at any place.
 */
export async function recordCardinality(
  source: Source,
  level?: CardinalityOptions_ComputeLevel,
  options: RecordAtOptions = {},
): Promise<number> {
  const settings = parseOptions(options, READ_OPTIONS, COMPRESSION_OPTIONS);
  const { file } = openSource(source);
  const mayRead = mayReadHeaders(level);
  if (file?.size === 0) return 0;
  if (!file || !mayRead || !(await isPlainRecords(file, settings))) return UNKNOWN_CARDINALITY;
  const sizeAt = (header: Uint8Array, offset: number): number =>
    FRAME_BYTES + lengthInHeader(header, { file: file.name, offset });
  return hopOverRecords(file, HEADER_BYTES, sizeAt, settings);
}
