// The readers that hand a file's records over: one by one, in batches, or decoded.

import { flag, integer, parseOptions } from "../../options/options.ts";
import { seriesDecoder } from "../../wire/decode.ts";
import { checkCodecArgument } from "../../wire/fields.ts";
import { Reader } from "../../wire/reader.ts";
import { UINT64 } from "../../wire/scalars.ts";
import type { Codec, DecodeOptions, Message } from "../../wire/types.ts";
import { FileError, type FilePlace, placed } from "../file-error.ts";
import { type ByteQueue, queueOf } from "../io/byte-queue.ts";
import { openSource, READ_OPTIONS, type ReadOptions, type Source } from "../io/source.ts";
import { FRAME_BYTES, type Frames, framedSize, recordsIn } from "./framing.ts";
import {
  RECORD_OPTIONS,
  type RecordOptions,
  type RecordRun,
  type RecordSettings,
  START_OPTIONS,
  scanRecords,
} from "./scan.ts";

/** The options of `readRecordBatches`. */
export interface RecordBatchOptions extends RecordOptions {
  /** The records in each batch but the last. By default, a batch is what the source has delivered. */
  batchSize?: number;
}

/** The options of `readRecords` and those of `decode`. */
export interface ReadMessagesOptions extends RecordOptions, DecodeOptions {}

/** The options of `readDelimited`. */
export interface ReadDelimitedOptions extends ReadOptions, DecodeOptions {}

export const BATCH_OPTIONS = { batchSize: /* @__PURE__ */ integer(1) };

const DECODE_OPTIONS = { discardUnknown: flag, allowPartial: flag };

/** The options of `readRecords`, checked. */
export function recordSettings(options: RecordOptions | undefined): RecordSettings {
  return parseOptions(options, READ_OPTIONS, RECORD_OPTIONS, START_OPTIONS);
}

/**
 * Yields what `decode` makes of each record, which is valid only during that call. Faults get their place. `begin` is
 * called for the first record, so that a bad option fails the loop as a bad file does.
 */
export async function* mapRecords<T>(
  source: Source,
  begin: () => [settings: RecordSettings, decode: (record: Uint8Array) => T],
): AsyncGenerator<T> {
  const [settings, decode] = begin();
  const { cursor, signal } = settings;
  for await (const run of scanRecords(openSource(source), settings)) {
    let { offset, index } = run;
    for (const record of recordsIn(run)) {
      signal?.throwIfAborted();
      let value: T;
      try {
        value = decode(record);
      } catch (error) {
        throw placed(error, { file: run.file, record: index, offset });
      }
      index++;
      offset += FRAME_BYTES + record.length;
      if (cursor) cursor.offset = offset;
      yield value;
    }
  }
}

/**
 * Yields the records of a TFRecord file, each in memory of its own. A cut or damaged file yields every whole record
 * before the damage, then throws `FileError`.
 */
export function readRecords(source: Source, options?: RecordOptions): AsyncGenerator<Uint8Array> {
  return mapRecords(source, () => [recordSettings(options), (record) => record.slice()]);
}

/**
 * Yields the records of a TFRecord file, decoded. The messages of one call may share buffers. A record that is no such
 * message throws a `FileError` with its place.
 */
export function readMessages<T extends Message>(
  codec: Codec<T>,
  source: Source,
  options?: ReadMessagesOptions,
): AsyncGenerator<T> {
  return mapRecords(source, () => {
    checkCodecArgument(codec);
    const settings = parseOptions(options, READ_OPTIONS, RECORD_OPTIONS, START_OPTIONS, DECODE_OPTIONS);
    return [settings, seriesDecoder(codec, settings)];
  });
}

/** Some records, with the place of the first as far as that is known. */
export type PlacedFrames = Frames & FilePlace;

/** Makes batches that share no memory with one another, nor with the runs. */
export interface BatchBuilder<Batch> {
  /** The records of the current batch. It is 0 once `add` or `take` has thrown. */
  readonly count: number;
  add(part: PlacedFrames): void;
  take(): Batch;
}

export function recordBatches(): BatchBuilder<Uint8Array[]> {
  let batch: Uint8Array[] = [];
  return {
    get count() {
      return batch.length;
    },
    // One copy serves all these records.
    add: ({ frames, lengths }) => recordsIn({ frames: frames.slice(), lengths }, batch),
    take() {
      const taken = batch;
      batch = [];
      return taken;
    },
  };
}

export type BatchSettings = ReadOptions & { batchSize?: number | undefined };

/** A reader's options, its runs of records, and what to do as they are handed over. */
export interface Batching<Run> {
  settings: BatchSettings;
  runs: AsyncIterable<Run>;
  /** Called just before a batch is handed over that ends with the first `count` records, or `bytes`, of this run. */
  onTaken(run: Run, count: number, bytes: number): void;
}

/** Cuts runs of records into batches. The records before a fault in the file come as a last batch. */
export async function* batchesFrom<Run extends Frames & Partial<RecordRun>, Batch>(
  begin: () => Batching<Run>,
  builderFor: (settings: BatchSettings) => BatchBuilder<Batch>,
): AsyncGenerator<Batch> {
  const { runs, settings, onTaken } = begin();
  const { batchSize, signal } = settings;
  const builder = builderFor(settings);
  let end: Parameters<typeof onTaken>;

  function take(): Batch {
    const batch = builder.take();
    onTaken(...end);
    return batch;
  }

  try {
    for await (const run of runs) {
      const { file, index, offset } = run;
      for (let at = 0, start = 0; at < run.lengths.length; ) {
        signal?.throwIfAborted();
        const lengths = run.lengths.slice(at, batchSize && at + batchSize - builder.count);
        const stop = start + framedSize(lengths);
        const place = index === undefined ? { file } : { file, record: index + at, offset: (offset ?? 0) + start };
        builder.add({ frames: run.frames.subarray(start, stop), lengths, ...place });
        at += lengths.length;
        start = stop;
        end = [run, at, stop];
        if (builder.count >= (batchSize ?? 0)) yield take();
      }
    }
  } catch (error) {
    if (builder.count > 0 && !signal?.aborted) yield take();
    throw error;
  }
  if (builder.count > 0) yield take();
}

export function fileBatching(source: Source, options: RecordBatchOptions | undefined): Batching<RecordRun> {
  const settings = parseOptions(options, READ_OPTIONS, RECORD_OPTIONS, START_OPTIONS, BATCH_OPTIONS);
  const { cursor } = settings;
  function onTaken({ offset }: RecordRun, _count: number, bytes: number): void {
    if (cursor) cursor.offset = offset + bytes;
  }
  return { settings, runs: scanRecords(openSource(source), settings), onTaken };
}

/** Like `readRecords`, but it yields arrays, which spares a promise and an allocation for each record. */
export function readRecordBatches(source: Source, options?: RecordBatchOptions): AsyncGenerator<Uint8Array[]> {
  return batchesFrom(() => fileBatching(source, options), recordBatches);
}

const MAX_VARINT_BYTES = 10;

async function takeLength(queue: ByteQueue): Promise<number> {
  let size = 1;
  while (queue.bytes[queue.pos + size - 1] > 127 && size < MAX_VARINT_BYTES) {
    if (await queue.fill(++size)) continue;
    queue.check();
    throw new FileError("TRUNCATED", "expected the rest of a message's length, found the end of the file");
  }
  return Number(UINT64.read(new Reader(queue.take(size))));
}

/**
 * Yields messages that each stand behind their length, as `encodeDelimited` and Java's `writeDelimitedTo` write them.
 */
export async function* readDelimited<T extends Message>(
  codec: Codec<T>,
  source: Source,
  options: ReadDelimitedOptions = {},
): AsyncGenerator<T> {
  checkCodecArgument(codec);
  const settings = parseOptions(options, READ_OPTIONS, DECODE_OPTIONS);
  const opened = openSource(source);
  const queue = queueOf(opened, settings);
  const place = { file: opened.name, record: 0, offset: 0 };
  try {
    for (; await queue.fill(1); place.record++, place.offset = queue.offset) {
      settings.signal?.throwIfAborted();
      yield codec.decode(await queue.takeBody(await takeLength(queue), "a message", settings), settings);
    }
    queue.check();
  } catch (error) {
    throw placed(error, place);
  } finally {
    await queue.close();
  }
}
