// --shuffle, for more records than memory holds. Each record draws one of many buckets. The records go to a temporary
// file in runs, each sorted by bucket. Then a few buckets at a time are gathered from all runs, and mixed. Every order
// is as likely as any other.

import { GrowingBuffer, getUint64 } from "../../files/io/buffers.ts";
import { CHUNK_BYTES } from "../../files/io/byte-queue.ts";
import { readRange } from "../../files/io/source.ts";
import { FRAME_BYTES, FrameStore } from "../../files/records/framing.ts";
import { permutation, randomSeries } from "../../files/shards/cursor.ts";
import type { ScratchFile } from "../paths.ts";

/** Both are part of the order that a seed gives. Memory stays flat up to their product, 128 GiB. */
const RUN_BYTES = 0x1000000;
const BUCKETS = 8192;

interface Run {
  offset: number;
  /** Where each bucket starts in the run, and where the last ends. */
  starts: Uint32Array;
}

function* framesIn(chunk: Uint8Array): Generator<Uint8Array> {
  for (let at = 0, end = 0; at < chunk.length; at = end) {
    end = at + FRAME_BYTES + getUint64(chunk, at);
    yield chunk.subarray(at, end);
  }
}

/** Empties the store into chunks, each valid until the next is asked for. */
function* inOrder(store: FrameStore, order: Uint32Array): Generator<Uint8Array> {
  const chunk = new GrowingBuffer();
  for (const at of order) {
    chunk.append(store.frame(at));
    if (chunk.size >= CHUNK_BYTES) yield chunk.take();
  }
  if (chunk.size > 0) yield chunk.take();
  store.take();
}

async function spill(store: FrameStore, scratch: ScratchFile, below: (limit: number) => number): Promise<Run> {
  const buckets = new Uint16Array(store.count).map(() => below(BUCKETS));
  const [starts, places] = [new Uint32Array(BUCKETS + 1), new Uint32Array(BUCKETS + 1)];
  buckets.forEach((bucket, at) => {
    starts[bucket + 1] += store.frame(at).length;
    places[bucket + 1]++;
  });
  for (let bucket = 0; bucket < BUCKETS; bucket++) {
    starts[bucket + 1] += starts[bucket];
    places[bucket + 1] += places[bucket];
  }
  const order = new Uint32Array(store.count);
  buckets.forEach((bucket, at) => {
    order[places[bucket]++] = at;
  });
  const offset = scratch.size;
  for (const chunk of inOrder(store, order)) await scratch.append(chunk);
  return { offset, starts };
}

/** Takes and gives chunks of whole frames. The order depends on the seed and the records alone. */
export async function* shuffled(
  chunks: AsyncIterable<Uint8Array>,
  seed: number,
  scratch: ScratchFile,
  runBytes = RUN_BYTES,
): AsyncGenerator<Uint8Array> {
  const store = new FrameStore();
  const below = randomSeries([seed, -1]);
  const runs: Run[] = [];
  for await (const chunk of chunks) {
    for (const frame of framesIn(chunk)) {
      if (store.size >= runBytes) runs.push(await spill(store, scratch, below));
      store.add(frame);
    }
  }
  if (runs.length === 0) return yield* inOrder(store, permutation(store.count, [seed]));
  runs.push(await spill(store, scratch, below));
  const step = Math.max(1, Math.floor(BUCKETS / runs.length));
  for (let first = 0; first < BUCKETS; first += step) {
    for (const { offset, starts } of runs) {
      const size = starts[Math.min(first + step, BUCKETS)] - starts[first];
      for (const frame of framesIn(await readRange(scratch, offset + starts[first], size))) store.add(frame);
    }
    yield* inOrder(store, permutation(store.count, [seed, first]));
  }
}
