import { checkOptions, integerOption } from "../../options/checks.ts";
import { concatBytes } from "../../wire/bytes.ts";
import type { Source } from "../io/source.ts";
import { FRAME_BYTES } from "./framing.ts";
import { type RecordOptions, scanRecords } from "./scan.ts";

export interface RecordBatchOptions extends RecordOptions {
  /** The records in each batch but the last. By default, a batch is what the source has delivered. */
  batchSize?: number;
}

/** Copies records into one new buffer, so that a batch shares no memory with another. */
function pack(records: Uint8Array[]): Uint8Array[] {
  const { buffer } = concatBytes(records);
  let end = 0;
  return records.map(({ length }) => {
    end += length;
    return new Uint8Array(buffer, end - length, length);
  });
}

/** Like `readRecords`, but it yields arrays, which spares a promise and an allocation for each record. */
export async function* readRecordBatches(
  source: Source,
  options: RecordBatchOptions = {},
): AsyncGenerator<Uint8Array[]> {
  checkOptions(options);
  const batchSize = options.batchSize === undefined ? undefined : integerOption("batchSize", options.batchSize, 1);
  let batch: Uint8Array[] = [];
  let end = 0;

  function take(): Uint8Array[] {
    const taken = batch;
    batch = [];
    if (options.cursor) options.cursor.offset = end;
    return taken;
  }

  try {
    for await (const { offset, records } of scanRecords(source, options)) {
      end = offset;
      for (let at = 0; at < records.length; ) {
        options.signal?.throwIfAborted();
        const part = records.slice(at, batchSize && at + batchSize - batch.length);
        at += part.length;
        for (const record of pack(part)) {
          batch.push(record);
          end += FRAME_BYTES + record.length;
        }
        if (batch.length >= (batchSize ?? 0)) yield take();
      }
    }
  } catch (error) {
    if (batch.length > 0 && !options.signal?.aborted) yield take();
    throw error;
  }
  if (batch.length > 0) yield take();
}
