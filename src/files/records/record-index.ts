import { compressionOption, integerOption } from "../../graph/options.ts";
import { DEFAULT_MAX_BYTES, overLimit } from "../../tensor/limits.ts";
import { checksumMismatch, dataViewOf, maskedCrc } from "../checksums.ts";
import { FileError } from "../file-error.ts";
import { getUint32, getUint64 } from "../io/little-endian.ts";
import { nameOf, type RandomAccessFile, randomAccess, readRange, type Source } from "../io/source.ts";
import { FRAME_BYTES, HEADER_BYTES, isRecordHeader } from "./framing.ts";
import { readRecords } from "./read-records.ts";
import { detectRecordCompression, type RecordOptions, readHead, scanRecords } from "./scan.ts";

/** Where a record lies. */
export interface RecordPlace {
  /** Where its header starts, counted after decompression. */
  offset: number;
  /** The size of its data. */
  length: number;
}

export type RecordAtOptions = Pick<RecordOptions, "compression" | "maxBytes" | "signal">;

/** Reads and checks the whole file, and lists where its records lie. */
export async function indexRecords(source: Source, options: RecordOptions = {}): Promise<RecordPlace[]> {
  const places: RecordPlace[] = [];
  for await (let { offset, records } of scanRecords(source, options)) {
    for (const { length } of records) {
      places.push({ offset, length });
      offset += FRAME_BYTES + length;
    }
    if (options.cursor) options.cursor.offset = offset;
  }
  return places;
}

export async function isPlainRecords(file: RandomAccessFile, options: RecordAtOptions): Promise<boolean> {
  const { compression = detectRecordCompression(await readHead(file, options)) } = options;
  return compressionOption(compression) === "";
}

/** The length that a record's header gives, once its checksum has been checked. */
export function lengthInHeader(header: Uint8Array, file: RandomAccessFile, offset: number): number {
  if (isRecordHeader(dataViewOf(header), 0)) return getUint64(header, 0);
  throw new FileError("BAD_CHECKSUM", "expected a record's length and its checksum, found other bytes", {
    file: file.name,
    offset,
  });
}

/** Reads the record at an offset. In a plain file that takes its bytes alone; a compressed one is decoded up to there. */
export async function readRecordAt(source: Source, offset: number, options: RecordAtOptions = {}): Promise<Uint8Array> {
  const place = { file: nameOf(source), offset: integerOption("offset", offset, 0) };
  const file = randomAccess(source);
  if (!file || !(await isPlainRecords(file, options))) {
    for await (const record of readRecords(source, { ...options, offset })) return record;
    throw new FileError("TRUNCATED", "expected a record, found the end of the file", place);
  }
  const { maxBytes = DEFAULT_MAX_BYTES } = options;
  const length = lengthInHeader(await readRange(file, offset, HEADER_BYTES, options), file, offset);
  if (length > maxBytes) throw new FileError("TOO_LARGE", overLimit("a record", length, maxBytes), place);
  const rest = await readRange(file, offset + HEADER_BYTES, length + 4, options);
  const record = rest.slice(0, length);
  const [stored, computed] = [getUint32(rest, length), maskedCrc([record])];
  if (stored !== computed) throw new FileError("BAD_CHECKSUM", checksumMismatch("a record", stored, computed), place);
  return record;
}
