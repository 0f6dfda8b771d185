import { placed } from "../file-error.ts";
import type { Source } from "../io/source.ts";
import { FRAME_BYTES } from "./framing.ts";
import { type RecordOptions, scanRecords } from "./scan.ts";

/** Yields what `decode` makes of each record, which is valid only during that call. Faults get their place. */
export async function* mapRecords<T>(
  source: Source,
  options: RecordOptions,
  decode: (record: Uint8Array) => T,
): AsyncGenerator<T> {
  for await (let { file, offset, index, records } of scanRecords(source, options)) {
    const { cursor, signal } = options;
    for (const record of records) {
      signal?.throwIfAborted();
      let value: T;
      try {
        value = decode(record);
      } catch (error) {
        throw placed(error, { file, record: index, offset });
      }
      index++;
      offset += FRAME_BYTES + record.length;
      if (cursor) cursor.offset = offset;
      yield value;
    }
  }
}

/** Like `mapRecords`, but `decode` gets each record in memory of its own. */
export function decodeRecords<T>(
  source: Source,
  options: RecordOptions,
  decode: (record: Uint8Array) => T,
): AsyncGenerator<T> {
  return mapRecords(source, options, (record) => decode(new Uint8Array(record)));
}

/**
 * Yields the records of a TFRecord file, each in memory of its own. A cut or damaged file yields every whole record
 * before the damage, then throws `FileError`.
 */
export function readRecords(source: Source, options: RecordOptions = {}): AsyncGenerator<Uint8Array> {
  return decodeRecords(source, options, (record) => record);
}
