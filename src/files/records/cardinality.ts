import { CardinalityOptions_ComputeLevel } from "../../messages/data/dataset-options.ts";
import { refuseOption } from "../../options/checks.ts";
import { FileError } from "../file-error.ts";
import type { AbortOptions } from "../io/abort.ts";
import { type RandomAccessFile, readRange, type Source } from "../io/source.ts";
import { FRAME_BYTES, HEADER_BYTES, lengthInHeader } from "./framing.ts";
import { isPlainRecords } from "./plain-chunks.ts";
import type { RecordAtOptions } from "./record-index.ts";
import { openRecords } from "./scan.ts";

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
  const { file } = openRecords(source, options);
  const mayRead = mayReadHeaders(level);
  if (file?.size === 0) return 0;
  if (!file || !mayRead || !(await isPlainRecords(file, options))) return UNKNOWN_CARDINALITY;
  const sizeAt = (header: Uint8Array, offset: number): number =>
    FRAME_BYTES + lengthInHeader(header, { file: file.name, offset });
  return hopOverRecords(file, HEADER_BYTES, sizeAt, options);
}
