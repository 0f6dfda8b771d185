import { type SpareOptions, Spares } from "../io/spares.ts";
import type { RecordOptions } from "../records/scan.ts";
import type { FilePosition, PassPlace } from "./cursor.ts";
import { ShardReader, type Share } from "./shard-reader.ts";
import { Stops } from "./stops.ts";

/** How long a pass that ends waits for its files to close, before it aborts a fetch that has stalled. */
const CLOSING_MS = 50;

/** The files of a pass: those being read, and the next ones, which are being fetched. */
export class ReaderQueue {
  /** The first gives the next record. */
  readonly begun: ShardReader[];
  readonly #shares: readonly Share[];
  readonly #options: RecordOptions & SpareOptions;
  readonly #stops: Stops;
  readonly #mostAhead: number;
  readonly #ahead: ShardReader[] = [];
  readonly #open = new Map<ShardReader, (() => void) | undefined>();
  #next: number;

  constructor(shares: readonly Share[], { next, begun }: PassPlace, mostAhead: number, options: RecordOptions) {
    this.#shares = shares;
    this.#options = { ...options, spares: new Spares() };
    this.#stops = new Stops(options.signal);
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
    this.#open.get(reader)?.();
    this.#open.delete(reader);
  }

  async close(): Promise<void> {
    const closing = Promise.allSettled(Array.from(this.#open.keys(), (reader) => reader.close()));
    const timer = setTimeout(() => this.#stops.close(), CLOSING_MS);
    await closing;
    clearTimeout(timer);
    this.#stops.close();
  }

  #fetchAhead(): void {
    for (let turn = this.#next + this.#ahead.length; turn < this.#shares.length; turn++) {
      if (this.#ahead.length === this.#mostAhead) return;
      this.#ahead.push(this.#read({ turn, offset: 0, record: 0 }));
    }
  }

  #read(start: FilePosition): ShardReader {
    const share = this.#shares[start.turn];
    // A read from disk cannot be aborted, and a signal of its own would cost each file 50 µs.
    const [signal, end] = share.file.isOnDisk ? [this.#options.signal] : this.#stops.add();
    const reader = new ShardReader(share, start, this.#options, signal);
    this.#open.set(reader, end);
    return reader;
  }
}
