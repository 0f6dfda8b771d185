// Copies the records of a pass out, one by one or in batches, and moves the cursor past what the caller has got.
import { integerOption, refuseOption } from "../../options/checks.ts";
import { laterOptions } from "../io/later-options.ts";
import { FRAME_BYTES, HEADER_BYTES } from "../records/framing.ts";
import { addRecords } from "../records/record-run.ts";
import { CursorKeeper, type Progress } from "./cursor.ts";
import type { Stretch } from "./pass.ts";
import type { ShardBatchOptions, ShardRecordOptions } from "./pass-options.ts";

/** An opened set: the options that it was opened with, and how to start a pass. */
export interface PassSource {
  opening: ShardRecordOptions;
  pass(keeper: CursorKeeper, options: ShardRecordOptions): AsyncIterable<Stretch>;
}

/** Yields each record in memory of its own. */
export async function* recordsOf({ opening, pass }: PassSource, own?: ShardRecordOptions): AsyncGenerator<Uint8Array> {
  const options = laterOptions<ShardBatchOptions>(opening, own);
  const { signal, batchSize } = options;
  if (batchSize !== undefined) refuseOption("batchSize", "this option in a call of batches", batchSize);
  const keeper = new CursorKeeper();
  for await (let { frames, lengths, place, skip } of pass(keeper, options)) {
    let start = HEADER_BYTES;
    for (const length of lengths) {
      signal?.throwIfAborted();
      keeper.move(place, ++skip);
      yield frames.slice(start, start + length);
      start += FRAME_BYTES + length;
    }
  }
}

/** Yields batches that share no memory with one another. A batch runs on from one file into the next. */
export async function* batchesOf({ opening, pass }: PassSource, own?: ShardBatchOptions): AsyncGenerator<Uint8Array[]> {
  const options = laterOptions<ShardBatchOptions>(opening, own);
  const { signal } = options;
  const batchSize = options.batchSize === undefined ? undefined : integerOption("batchSize", options.batchSize, 1);
  const keeper = new CursorKeeper();
  let batch: Uint8Array[] = [];
  let end: Progress;

  function take(): Uint8Array[] {
    keeper.move(end.place, end.skip);
    const taken = batch;
    batch = [];
    return taken;
  }

  try {
    for await (const { frames, lengths, place, skip } of pass(keeper, options)) {
      for (let at = 0, start = 0; at < lengths.length; ) {
        signal?.throwIfAborted();
        const part = lengths.slice(at, batchSize && at + batchSize - batch.length);
        const stop = part.reduce((sum, length) => sum + FRAME_BYTES + length, start);
        addRecords(batch, frames.slice(start, stop), part);
        at += part.length;
        start = stop;
        end = { place, skip: skip + at };
        if (batch.length >= (batchSize ?? 0)) yield take();
      }
    }
  } catch (error) {
    if (batch.length > 0 && !signal?.aborted) yield take();
    throw error;
  }
  if (batch.length > 0) yield take();
}
