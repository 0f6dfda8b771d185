// One pass over a set. Its order depends on the files' records and the options alone, never on how their bytes arrive.

import { checkedOnUse, checkKeys, integer, type Parsed, refuseOption, workerShard } from "../../options/options.ts";
import { CHUNK_BYTES } from "../io/byte-queue.ts";
import type { READ_OPTIONS } from "../io/source.ts";
import { FrameStore, type Frames, framedSize } from "../records/framing.ts";
import type { RECORD_OPTIONS, RecordOptions, RecordRun } from "../records/scan.ts";
import { type CursorKeeper, type PassOrder, type PassPlace, permutation, type ShardCursor } from "./cursor.ts";
import { ReaderQueue, type ShardFile, type Share } from "./reader.ts";

/** The options of a pass over a set of shards. */
export interface ShardRecordOptions extends Omit<RecordOptions, "cursor" | "offset"> {
  /** Reads part `index` of `count` parts, which together hold each record once. */
  shard?: { index: number; count: number } | undefined;
  /** Mixes the files, and the records `buffer` at a time (default 1,000). The same seed gives the same order. */
  shuffle?: { seed: number; buffer?: number | undefined } | undefined;
  /** Start with `{}`. It is moved past each record that is handed over, so that a later pass can resume. */
  cursor?: ShardCursor | undefined;
}

/** The options of a pass in batches. */
export interface ShardBatchOptions extends ShardRecordOptions {
  /** The records in each batch but the last. By default, a batch is what a file has delivered. */
  batchSize?: number | undefined;
}

const DEFAULT_BUFFER = 1000;

function shuffleRule(given: unknown, name: string): NonNullable<PassOrder["shuffle"]> {
  checkKeys(given, `options.${name}`, ["seed", "buffer"]);
  const { seed, buffer } = given as Record<string, unknown>;
  return {
    seed: integer(Number.MIN_SAFE_INTEGER, Number.MAX_SAFE_INTEGER)(seed, "shuffle.seed"),
    buffer: integer(1)(buffer ?? DEFAULT_BUFFER, "shuffle.buffer"),
  };
}

/** Beside `READ_OPTIONS` and `RECORD_OPTIONS`. */
export const PASS_OPTIONS = {
  shard: workerShard,
  shuffle: shuffleRule,
  cursor: /* @__PURE__ */ checkedOnUse<ShardCursor>(),
};

export type PassSettings = Parsed<[typeof READ_OPTIONS, typeof RECORD_OPTIONS, typeof PASS_OPTIONS]>;

/** Some records of a pass, valid until the next are asked for. They come `skip` records after `place`. */
export interface PassRun extends Frames, Partial<Pick<RecordRun, "file" | "index" | "offset">> {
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

async function* inOrder(queue: ReaderQueue): AsyncGenerator<PassRun> {
  const store = new FrameStore();
  for (queue.begin(1); queue.begun.length > 0; queue.begin(1)) {
    const [reader] = queue.begun;
    while (await reader.load()) {
      const place = queue.place(0);
      const { record: index, offset } = reader.position;
      const run = reader.takeRun();
      for (let frame = reader.take(); frame; frame = reader.take()) store.add(frame);
      const { frames, lengths } = run ?? store.take();
      yield { frames, lengths, place, skip: 0, file: reader.path, ...(run && { index, offset }) };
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
async function* shuffled(queue: ReaderQueue, first: number, buffer: number, keys: number[]): AsyncGenerator<PassRun> {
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

function without({ frames, lengths, place, skip, file, index, offset = 0 }: PassRun, count: number): PassRun {
  const size = framedSize(lengths.slice(0, count));
  const start = index !== undefined && { index: index + count, offset: offset + size };
  return { frames: frames.subarray(size), lengths: lengths.slice(count), place, skip: skip + count, file, ...start };
}

/** The records that a pass has yet to hand over. `explain` throws the error to report for a failure. */
export async function* passRuns(
  files: readonly ShardFile[],
  keeper: CursorKeeper,
  { cursor, shard = { index: 0, count: 1 }, shuffle, ...reading }: PassSettings,
  explain: (error: unknown) => Promise<never>,
): AsyncGenerator<PassRun> {
  if (reading.growing && cursor) refuseOption("growing", "a cursor only for files that are finished", true);
  const order = { ...shard, shuffle };
  const shares = sharesOf(files, order);
  let { place, skip } = await keeper.start(cursor, files, order, shares.length, reading).catch(explain);
  const queue = new ReaderQueue(shares, place, shuffle ? 1 : FILES_AHEAD, reading);
  try {
    for await (const run of shuffle
      ? shuffled(queue, place.round, shuffle.buffer, [shuffle.seed, shard.index])
      : inOrder(queue)) {
      const seen = Math.min(skip, run.lengths.length);
      skip -= seen;
      if (seen < run.lengths.length) yield seen > 0 ? without(run, seen) : run;
    }
  } catch (error) {
    await explain(error);
  } finally {
    await queue.close();
  }
}
