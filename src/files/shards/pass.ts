// The order of a pass depends on the files' records and the options alone, never on how their bytes arrive.
import { CHUNK_BYTES } from "../io/chunks.ts";
import { FRAME_BYTES } from "../records/framing.ts";
import type { Frames } from "../records/record-run.ts";
import { checkRecordOptions } from "../records/scan.ts";
import type { CursorKeeper, PassPlace } from "./cursor.ts";
import { FrameStore } from "./frame-store.ts";
import { orderOf, type PassOrder, type ShardRecordOptions } from "./pass-options.ts";
import { permutation } from "./permutation.ts";
import { ReaderQueue } from "./reader-queue.ts";
import type { ShardFile } from "./shard-files.ts";
import type { Share } from "./shard-reader.ts";

/** Some records of a pass, valid until the next are asked for. They come `skip` records after `place`. */
export interface Stretch extends Frames {
  place: PassPlace;
  skip: number;
}

/** With the one that is fetched ahead, these stay below the six connections that a browser allows to a host. */
const MIXED_FILES = 4;
const FILES_AHEAD = 2;

/** A worker takes whole files if there are enough. Otherwise those who share a file take its records in turn. */
function sharesOf(files: readonly ShardFile[], { index, count, shuffle }: PassOrder): Share[] {
  const { length } = files;
  if (length > 0 && length < count) {
    const at = index % length;
    return [{ file: files[at], stride: Math.ceil((count - at) / length), phase: Math.floor(index / length) }];
  }
  const shares = files.filter((_, at) => at % count === index).map((file) => ({ file, stride: 1, phase: 0 }));
  return shuffle ? Array.from(permutation(shares.length, [shuffle.seed, index]), (at) => shares[at]) : shares;
}

async function* inOrder(queue: ReaderQueue): AsyncGenerator<Stretch> {
  const store = new FrameStore();
  for (queue.begin(1); queue.begun.length > 0; queue.begin(1)) {
    const [reader] = queue.begun;
    while (await reader.load()) {
      const place = queue.place(0);
      const run = reader.takeRun();
      for (let frame = reader.take(); frame; frame = reader.take()) store.add(frame);
      const { frames, lengths } = run ?? store.take();
      yield { frames, lengths, place, skip: 0 };
    }
    queue.finish(reader);
  }
}

/** Takes a record from each of a few files in turn, until the store has enough or the files are used up. */
async function fill(store: FrameStore, queue: ReaderQueue, count: number): Promise<void> {
  const { begun } = queue;
  for (queue.begin(MIXED_FILES); store.count < count && begun.length > 0; ) {
    const reader = begun[0];
    const frame = reader.take();
    if (frame) {
      store.add(frame);
      begun.shift();
      begun.push(reader);
    } else if (!(await reader.load())) {
      queue.finish(reader);
      queue.begin(MIXED_FILES);
    }
  }
}

/** A buffer is emptied before it is filled again. So a cursor needs no records: it reads one buffer anew. */
async function* shuffled(queue: ReaderQueue, first: number, buffer: number, keys: number[]): AsyncGenerator<Stretch> {
  const [store, mixed] = [new FrameStore(), new FrameStore()];
  for (let round = first; ; round++) {
    const place = queue.place(round);
    await fill(store, queue, buffer);
    if (store.count === 0) return;
    const order = permutation(store.count, [...keys, round]);
    for (let skip = 0, at = 0; at < order.length; skip = at) {
      while (at < order.length && mixed.size < CHUNK_BYTES) mixed.add(store.frame(order[at++]));
      yield { ...mixed.take(), place, skip };
    }
    store.take();
  }
}

function without({ frames, lengths, place, skip }: Stretch, count: number): Stretch {
  const start = lengths.slice(0, count).reduce((sum, length) => sum + FRAME_BYTES + length, 0);
  return { frames: frames.subarray(start), lengths: lengths.slice(count), place, skip: skip + count };
}

/** The records that a pass has yet to hand over. */
export async function* stretchesOf(
  files: readonly ShardFile[],
  keeper: CursorKeeper,
  options: ShardRecordOptions,
): AsyncGenerator<Stretch> {
  const order = orderOf(options);
  const { shuffle, index } = order;
  const { cursor, compression, maxBytes, growing, onDamage, signal } = options;
  const shares = sharesOf(files, order);
  let { place, skip } = await keeper.start(cursor, files, order, shares.length, { signal });
  const reading = { compression, maxBytes, growing, onDamage, signal };
  checkRecordOptions(reading);
  const queue = new ReaderQueue(shares, place, shuffle ? 1 : FILES_AHEAD, reading);
  try {
    const stretches = shuffle ? shuffled(queue, place.round, shuffle.buffer, [shuffle.seed, index]) : inOrder(queue);
    for await (const stretch of stretches) {
      const seen = Math.min(skip, stretch.lengths.length);
      skip -= seen;
      if (seen < stretch.lengths.length) yield seen > 0 ? without(stretch, seen) : stretch;
    }
  } finally {
    await queue.close();
  }
}
