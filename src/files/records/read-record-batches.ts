import { checkOptions, integerOption } from "../../options/checks.ts";
import type { Source } from "../io/source.ts";
import { FRAME_BYTES } from "./framing.ts";
import { addRecords } from "./record-run.ts";
import { type RecordOptions, scanRecords } from "./scan.ts";

/** The options of `readRecordBatches`. */
export interface RecordBatchOptions extends RecordOptions {
  /** The records in each batch but the last. By default, a batch is what the source has delivered. */
  batchSize?: number;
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
    for await (const { offset, frames, lengths } of scanRecords(source, options)) {
      for (let at = 0, start = 0; at < lengths.length; ) {
        options.signal?.throwIfAborted();
        const part = lengths.slice(at, batchSize && at + batchSize - batch.length);
        const stop = part.reduce((sum, length) => sum + FRAME_BYTES + length, start);
        // One copy serves all these records, and a batch shares no memory with another.
        addRecords(batch, frames.slice(start, stop), part);
        at += part.length;
        start = stop;
        end = offset + stop;
        if (batch.length >= (batchSize ?? 0)) yield take();
      }
    }
  } catch (error) {
    if (batch.length > 0 && !options.signal?.aborted) yield take();
    throw error;
  }
  if (batch.length > 0) yield take();
}
