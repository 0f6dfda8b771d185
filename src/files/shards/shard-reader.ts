import { FileError } from "../file-error.ts";
import { openSource } from "../io/open-source.ts";
import type { SpareOptions } from "../io/spares.ts";
import { FRAME_BYTES } from "../records/framing.ts";
import type { Frames, RecordRun } from "../records/record-run.ts";
import { type RecordOptions, scanOpened } from "../records/scan.ts";
import type { FilePosition } from "./cursor.ts";
import { standsInFor } from "./names.ts";
import type { ShardFile } from "./shard-files.ts";

/** The records of a file that one worker reads: those whose number leaves `phase` when divided by `stride`. */
export interface Share {
  file: ShardFile;
  stride: number;
  phase: number;
}

function wrongLength({ path, length = 0 }: ShardFile, found: number): FileError {
  const reason = `expected the ${length} records that dataset_info.json states, found ${found}`;
  return new FileError(found < length ? "TRUNCATED" : "BAD_FORMAT", reason, { file: path });
}

/** Reads a worker's share of one file. It starts to fetch when it is made, and shows no fault before it is asked. */
export class ShardReader {
  readonly #share: Share;
  readonly #start: FilePosition;
  readonly #options: RecordOptions & SpareOptions;
  readonly #runs: AsyncGenerator<RecordRun>;
  #first: Promise<IteratorResult<RecordRun>> | undefined;
  /** Damage that was met while fetching ahead. */
  readonly #unreported: FileError[] = [];
  #run: Frames = { frames: new Uint8Array(0), lengths: [] };
  /** The next record of the run, and where it starts in the run. */
  #at = 0;
  #pos = 0;
  /** The run's own place in the file. */
  #offset: number;
  #record: number;

  constructor(
    share: Share,
    start: FilePosition,
    options: RecordOptions & SpareOptions,
    signal: AbortSignal | undefined,
  ) {
    this.#share = share;
    this.#start = start;
    this.#options = options;
    this.#offset = start.offset;
    this.#record = start.record;
    this.#runs = this.#scan(signal);
    this.#first = this.#runs.next();
    this.#first.catch(() => {});
  }

  get position(): FilePosition {
    return { turn: this.#start.turn, offset: this.#offset + this.#pos, record: this.#record + this.#at };
  }

  /** Moves to the next run of records, which ends the life of the one before. Resolves to false at the end. */
  async load(): Promise<boolean> {
    const { onDamage, growing } = this.#options;
    const loading = this.#first ?? this.#runs.next();
    await Promise.allSettled([loading]);
    this.#first = undefined;
    for (const error of this.#unreported.splice(0)) onDamage?.(error);
    const { done, value: run } = await loading;
    if (done) {
      const [{ file }, { record }] = [this.#share, this.position];
      if (file.length !== undefined && file.length !== record && !onDamage && !growing) throw wrongLength(file, record);
      return false;
    }
    this.#run = run;
    this.#at = this.#pos = 0;
    this.#offset = run.offset;
    this.#record = this.#start.record + run.index;
    return true;
  }

  /** The next record of the share with its frame, or undefined if the run has no more. */
  take(): Uint8Array | undefined {
    const { frames, lengths } = this.#run;
    const { stride, phase } = this.#share;
    while (this.#at < lengths.length) {
      const [start, isOwn] = [this.#pos, (this.#record + this.#at) % stride === phase];
      this.#pos += FRAME_BYTES + lengths[this.#at++];
      if (isOwn) return frames.subarray(start, this.#pos);
    }
    return undefined;
  }

  /** The run that was just loaded, if all of it belongs to the share. */
  takeRun(): Frames | undefined {
    if (this.#share.stride > 1) return undefined;
    this.#at = this.#run.lengths.length;
    this.#pos = this.#run.frames.length;
    return this.#run;
  }

  async close(): Promise<void> {
    await this.#runs.return(undefined);
  }

  async *#scan(signal: AbortSignal | undefined): AsyncGenerator<RecordRun> {
    const { file } = this.#share;
    const { compression, maxBytes, growing, onDamage, spares } = this.#options;
    yield* scanOpened(openSource(await file.open({ signal })), {
      offset: this.#start.offset,
      compression: standsInFor(file.path) ? "" : compression,
      onDamage: onDamage && ((error) => (this.#first ? this.#unreported.push(error) : onDamage(error))),
      maxBytes,
      growing,
      spares,
      signal,
    });
  }
}
