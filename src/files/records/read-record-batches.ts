import { checkOptions } from "../../options/checks.ts";
import type { Source } from "../io/source.ts";
import { batchesFrom } from "./batches.ts";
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
  yield* batchesFrom(scanRecords(source, options), options, ({ run, bytes }) => {
    if (options.cursor) options.cursor.offset = run.offset + bytes;
  });
}
