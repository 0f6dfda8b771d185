import { inFile } from "../file-error.ts";
import type { Source } from "../io/source.ts";
import { FRAME_BYTES } from "./framing.ts";
import { type RecordOptions, scanRecords } from "./scan.ts";

/** Yields what `decode` makes of each record, which is handed to it in memory of its own. Faults get their place. */
export async function* decodeRecords<T>(
  source: Source,
  options: RecordOptions,
  decode: (record: Uint8Array) => T,
): AsyncGenerator<T> {
  for await (let { file, offset, index, records } of scanRecords(source, options)) {
    const { cursor, signal } = options;
    for (const record of records) {
      signal?.throwIfAborted();
      const value = inFile({ file, record: index++, offset }, () => decode(new Uint8Array(record)));
      offset += FRAME_BYTES + record.length;
      if (cursor) cursor.offset = offset;
      yield value;
    }
  }
}

/**
 * Yields the records of a TFRecord file, each in memory of its own. A cut or damaged file yields every whole record
 * before the damage, then throws `FileError`.
 */
export function readRecords(source: Source, options: RecordOptions = {}): AsyncGenerator<Uint8Array> {
  return decodeRecords(source, options, (record) => record);
}
