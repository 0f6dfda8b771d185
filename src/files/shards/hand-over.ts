// Copies the records of a pass out, one by one or in batches, and moves the cursor past what the caller has got.
import { refuseOption } from "../../options/checks.ts";
import { laterOptions } from "../io/later-options.ts";
import { batchesFrom } from "../records/batches.ts";
import { FRAME_BYTES, HEADER_BYTES } from "../records/framing.ts";
import { CursorKeeper } from "./cursor.ts";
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
  const keeper = new CursorKeeper();
  yield* batchesFrom(pass(keeper, options), options, ({ run, count }) => keeper.move(run.place, run.skip + count));
}
