// Decides how many records each shard gets, and cuts one file of them accordingly.
import { FileError } from "../file-error.ts";
import type { AbortOptions } from "../io/abort.ts";
import { getUint64 } from "../io/little-endian.ts";
import type { RandomAccessFile } from "../io/source.ts";
import { FRAME_BYTES } from "../records/framing.ts";
import type { RecordRun } from "../records/record-run.ts";
import { scanRecords } from "../records/scan.ts";
import { MOST_SHARDS } from "./names.ts";

/** So many shards, or as many as are needed to keep each within so many bytes. */
export type CutRule = { count: number; bytes?: undefined } | { bytes: number; count?: undefined };

/** Counts records as they are written. */
export class Tally {
  bytes = 0;
  readonly #rule: CutRule;
  /** The records of each shard that is full. */
  readonly #full: number[] = [];
  #records = 0;
  #filled = 0;

  constructor(rule: CutRule) {
    this.#rule = rule;
  }

  /** Passes on chunks that each hold whole frames. */
  async *count(chunks: AsyncIterable<Uint8Array>): AsyncGenerator<Uint8Array> {
    for await (const chunk of chunks) {
      for (let pos = 0; pos < chunk.length; ) {
        const size = FRAME_BYTES + getUint64(chunk, pos);
        this.#add(size);
        pos += size;
      }
      yield chunk;
    }
  }

  /** The number of records in each shard. */
  lengths(): number[] {
    const { count } = this.#rule;
    if (count === undefined) return [...this.#full, this.#records];
    return Array.from({ length: count }, (_, index) => Math.max(0, Math.ceil((this.#records - index) / count)));
  }

  #add(size: number): void {
    const { bytes } = this.#rule;
    if (bytes !== undefined && this.#records > 0 && this.#filled + size > bytes) {
      if (this.#full.push(this.#records) === MOST_SHARDS) {
        throw new FileError("TOO_LARGE", `expected at most ${MOST_SHARDS} shards, found more (option shardSizeBytes)`);
      }
      this.#records = this.#filled = 0;
    }
    this.#records++;
    this.#filled += size;
    this.bytes += size;
  }
}

/** Hands out the framed records of a plain file, some at a time. */
export class Cutter {
  readonly #name: string | undefined;
  readonly #runs: AsyncGenerator<RecordRun>;
  #run: RecordRun | undefined;
  #at = 0;
  #pos = 0;

  constructor(file: RandomAccessFile, { signal }: AbortOptions) {
    this.#name = file.name;
    this.#runs = scanRecords(file, { compression: "", maxBytes: Number.POSITIVE_INFINITY, signal });
  }

  /** The next `count` records, as chunks in memory of their own. */
  async *take(count: number): AsyncGenerator<Uint8Array> {
    for (let left = count; left > 0; ) {
      if (this.#at === (this.#run?.lengths.length ?? 0)) {
        this.#run = (await this.#runs.next()).value;
        this.#at = this.#pos = 0;
      }
      if (!this.#run)
        throw new FileError("TRUNCATED", `expected ${left} more records, found none`, { file: this.#name });
      const { frames, lengths } = this.#run;
      const start = this.#pos;
      for (; left > 0 && this.#at < lengths.length; left--) this.#pos += FRAME_BYTES + lengths[this.#at++];
      yield frames.slice(start, this.#pos);
    }
  }

  async close(): Promise<void> {
    await this.#runs.return(undefined);
  }
}
