import { integerOption } from "../../options/checks.ts";
import type { AbortOptions } from "../io/abort.ts";
import { FRAME_BYTES } from "./framing.ts";
import { addRecords, type Frames } from "./record-run.ts";

/** How far a batch reaches into the last run that it has records of. */
interface BatchEnd<Run> {
  run: Run;
  count: number;
  bytes: number;
}

/**
 * Copies runs of records into batches that share no memory with one another. `onTaken` is called just before each is
 * handed over. The records before a fault come as a last batch.
 */
export async function* batchesFrom<Run extends Frames>(
  runs: AsyncIterable<Run>,
  options: AbortOptions & { batchSize?: number | undefined },
  onTaken: (end: BatchEnd<Run>) => void,
): AsyncGenerator<Uint8Array[]> {
  const { signal } = options;
  const batchSize = options.batchSize === undefined ? undefined : integerOption("batchSize", options.batchSize, 1);
  let batch: Uint8Array[] = [];
  let end: BatchEnd<Run>;

  function take(): Uint8Array[] {
    const taken = batch;
    batch = [];
    onTaken(end);
    return taken;
  }

  try {
    for await (const run of runs) {
      const { frames, lengths } = run;
      for (let at = 0, start = 0; at < lengths.length; ) {
        signal?.throwIfAborted();
        const part = lengths.slice(at, batchSize && at + batchSize - batch.length);
        const stop = part.reduce((sum, length) => sum + FRAME_BYTES + length, start);
        // One copy serves all these records.
        addRecords(batch, frames.slice(start, stop), part);
        at += part.length;
        start = stop;
        end = { run, count: at, bytes: stop };
        if (batch.length >= (batchSize ?? 0)) yield take();
      }
    }
  } catch (error) {
    if (batch.length > 0 && !signal?.aborted) yield take();
    throw error;
  }
  if (batch.length > 0) yield take();
}
