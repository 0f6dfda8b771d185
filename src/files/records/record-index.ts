import { integerOption } from "../../options/checks.ts";
import { checkSize, FileError } from "../file-error.ts";
import { readRange, type Source } from "../io/source.ts";
import { dataFault, FRAME_BYTES, HEADER_BYTES, lengthInHeader } from "./framing.ts";
import { isPlainRecords } from "./plain-chunks.ts";
import { openRecords, type RecordOptions, scanOpened, scanRecords } from "./scan.ts";

/** Where a record lies. */
export interface RecordPlace {
  /** Where its header starts, counted after decompression. */
  offset: number;
  /** The size of its data. */
  length: number;
}

/** The options of `readRecordAt` and `recordCardinality`. */
export type RecordAtOptions = Pick<RecordOptions, "compression" | "maxBytes" | "signal">;

/** Reads and checks the whole file, and lists where its records lie. */
export async function indexRecords(source: Source, options: RecordOptions = {}): Promise<RecordPlace[]> {
  const places: RecordPlace[] = [];
  for await (let { offset, lengths } of scanRecords(source, options)) {
    for (const length of lengths) {
      places.push({ offset, length });
      offset += FRAME_BYTES + length;
    }
    if (options.cursor) options.cursor.offset = offset;
  }
  return places;
}

/**
 * Reads the record at an offset. In a plain file that takes its bytes alone; a compressed one is decoded up to there.
 */
export async function readRecordAt(source: Source, offset: number, options: RecordAtOptions = {}): Promise<Uint8Array> {
  const opened = openRecords(source, options);
  const place = { file: opened.name, offset: integerOption("offset", offset, 0) };
  const { file } = opened;
  if (!file || !(await isPlainRecords(file, options))) {
    const { compression, maxBytes, signal } = options;
    for await (const { records } of scanOpened(opened, { compression, maxBytes, signal, offset })) {
      return records[0].slice();
    }
    throw new FileError("TRUNCATED", "expected a record, found the end of the file", place);
  }
  const length = lengthInHeader(await readRange(file, place.offset, HEADER_BYTES, options), place);
  checkSize("a record", length, options, place);
  const body = await readRange(file, place.offset + HEADER_BYTES, length + 4, options);
  const fault = dataFault(body, place);
  if (fault) throw fault;
  return body.slice(0, length);
}
