// Reads the files of a pass: those that have been begun, and the next ones, which are fetched meanwhile.

import type { FileError } from "../file-error.ts";
import { type ShardPath, wrongLength } from "../find/dataset-info.ts";
import { type AbortOptions, childSignal } from "../io/abort.ts";
import { BufferPool } from "../io/buffers.ts";
import { inBackground } from "../io/concurrency.ts";
import { openSource, type RandomAccessFile } from "../io/source.ts";
import { FRAME_BYTES, type Frames } from "../records/framing.ts";
import { type RecordRun, type RecordSettings, scanRecords } from "../records/scan.ts";
import type { FilePosition, PassPlace } from "./cursor.ts";

/** One file of an opened set. */
export interface ShardFile extends ShardPath {
  size: number;
  /** The file as it was when the set was opened. */
  open(options: AbortOptions): Promise<RandomAccessFile>;
}

/** The records of a file that one worker reads: those whose number leaves `phase` when divided by `stride`. */
export interface Share {
  file: ShardFile;
  stride: number;
  phase: number;
}

/** Reads a worker's share of one file. It starts to fetch when it is made, and shows no fault before it is asked. */
class ShardReader {
  readonly #share: Share;
  readonly #start: FilePosition;
  readonly #settings: RecordSettings;
  #runs: AsyncGenerator<RecordRun> | undefined;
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

  constructor(share: Share, start: FilePosition, settings: RecordSettings) {
    this.#share = share;
    this.#start = start;
    this.#settings = settings;
    this.#offset = start.offset;
    this.#record = start.record;
    this.#first = inBackground(this.#scan());
  }

  get path(): string {
    return this.#share.file.path;
  }

  get position(): FilePosition {
    return { turn: this.#start.turn, offset: this.#offset + this.#pos, record: this.#record + this.#at };
  }

  /** Moves to the next run of records, which ends the life of the one before. Resolves to false at the end. */
  async load(): Promise<boolean> {
    const { onDamage, growing } = this.#settings;
    const loading = this.#first ?? (this.#runs as AsyncGenerator<RecordRun>).next();
    await Promise.allSettled([loading]);
    this.#first = undefined;
    for (const error of this.#unreported.splice(0)) onDamage?.(error);
    const { done, value: run } = await loading;
    if (done) {
      const fault = !onDamage && !growing && wrongLength(this.#share.file, this.position.record);
      if (fault) throw fault;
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
    await Promise.allSettled([this.#first]);
    await this.#runs?.return(undefined);
  }

  async #scan(): Promise<IteratorResult<RecordRun>> {
    const { file } = this.#share;
    const { compression, onDamage, signal } = this.#settings;
    this.#runs = scanRecords(openSource(await file.open({ signal })), {
      ...this.#settings,
      offset: this.#start.offset,
      compression: file.isStandIn ? "" : compression,
      onDamage: onDamage && ((error) => (this.#first ? this.#unreported.push(error) : onDamage(error))),
    });
    return this.#runs.next();
  }
}

/** How long a pass that ends waits for its files to close, before it aborts a fetch that has stalled. */
const CLOSING_MS = 50;

/** The files of a pass: those being read, and the next ones, which are being fetched. */
export class ReaderQueue {
  /** The first gives the next record. */
  readonly begun: ShardReader[];
  readonly #shares: readonly Share[];
  readonly #settings: RecordSettings;
  readonly #stop: ReturnType<typeof childSignal>;
  readonly #mostAhead: number;
  readonly #ahead: ShardReader[] = [];
  #next: number;

  constructor(shares: readonly Share[], { next, begun }: PassPlace, mostAhead: number, settings: RecordSettings) {
    this.#shares = shares;
    this.#stop = childSignal(settings.signal);
    this.#settings = { ...settings, signal: this.#stop.signal, pool: new BufferPool() };
    this.#mostAhead = mostAhead;
    this.#next = next;
    this.begun = begun.map((position) => this.#read(position));
    this.#fetchAhead();
  }

  /** Where the pass stands. */
  place(round: number): PassPlace {
    return { next: this.#next, round, begun: this.begun.map((reader) => reader.position) };
  }

  /** Begins files until `count` are being read, or none is left. */
  begin(count: number): void {
    while (this.begun.length < count && this.#ahead.length > 0) {
      this.begun.push(this.#ahead.shift() as ShardReader);
      this.#next++;
      this.#fetchAhead();
    }
  }

  /** Lets go of a file that has been read to its end. */
  finish(reader: ShardReader): void {
    this.begun.splice(this.begun.indexOf(reader), 1);
  }

  async close(): Promise<void> {
    const closing = Promise.allSettled([...this.begun, ...this.#ahead].map((reader) => reader.close()));
    const timer = setTimeout(this.#stop.abort, CLOSING_MS);
    await closing;
    clearTimeout(timer);
    this.#stop.release();
  }

  #fetchAhead(): void {
    for (let turn = this.#next + this.#ahead.length; turn < this.#shares.length; turn++) {
      if (this.#ahead.length === this.#mostAhead) return;
      this.#ahead.push(this.#read({ turn, offset: 0, record: 0 }));
    }
  }

  #read(start: FilePosition): ShardReader {
    return new ShardReader(this.#shares[start.turn], start, this.#settings);
  }
}
