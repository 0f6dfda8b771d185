import { EMPTY_BYTES } from "../../wire/empty.ts";
import type { AbortOptions } from "./abort.ts";
import { chunksOf } from "./chunks.ts";
import { openSource } from "./open-source.ts";
import { bytesFile, type RandomAccessFile, type Source } from "./source.ts";
import type { Spares } from "./spares.ts";

/** Readable bytes past the end, so that a decoder can load a whole word without checking first. */
const SLACK_BYTES = 16;

/**
 * Turns chunks of any size into as many bytes in a row as a parser needs. It copies them, so sources may reuse theirs,
 * and it reuses its own memory: a view of `bytes` is valid until the next `fill`.
 */
export class ByteQueue {
  /** What has come so far, of which the part from `pos` on is unread. */
  bytes: Uint8Array = EMPTY_BYTES;
  pos = 0;
  /** Why the chunks stopped early. The bytes that came before are still there to be read. */
  failure: { error: unknown } | undefined;
  #start: number;
  readonly #chunks: AsyncIterator<Uint8Array>;
  #store: Uint8Array = EMPTY_BYTES;
  readonly #spares: Spares | undefined;

  /** With `spares`, `bytes` is valid only until `close`. */
  constructor(chunks: AsyncIterable<Uint8Array>, offset = 0, spares?: Spares) {
    this.#spares = spares;
    this.#chunks = chunks[Symbol.asyncIterator]();
    this.#start = offset;
  }

  get available(): number {
    return this.bytes.length - this.pos;
  }

  /** The place of `pos` in the whole stream. */
  get offset(): number {
    return this.#start + this.pos;
  }

  /** Waits until `count` bytes are unread. Returns false if the stream ends or fails first; `check` tells which. */
  async fill(count: number): Promise<boolean> {
    while (this.available < count && !this.failure) {
      try {
        const { done, value } = await this.#chunks.next();
        if (done) break;
        this.append(value);
      } catch (error) {
        this.failure = { error };
      }
    }
    return this.available >= count;
  }

  /** Throws what stopped the chunks, if anything did. */
  check(): void {
    if (this.failure) throw this.failure.error;
  }

  take(count: number): Uint8Array {
    this.pos += count;
    return this.bytes.subarray(this.pos - count, this.pos);
  }

  /** Everything unread, as chunks. Those still to come are not copied, so each is valid until the next is asked for. */
  async *drain(): AsyncGenerator<Uint8Array> {
    if (this.available > 0) yield this.take(this.available);
    this.check();
    for (let next = await this.#chunks.next(); !next.done; next = await this.#chunks.next()) yield next.value;
  }

  async close(): Promise<void> {
    await this.#chunks.return?.();
    this.#spares?.give(this.#store);
    this.#store = EMPTY_BYTES;
  }

  /** Adds a copy of a chunk. */
  append(chunk: Uint8Array): void {
    const size = this.available + chunk.length;
    if (size + SLACK_BYTES > this.#store.length) {
      // Memory follows what has come, never what a header claims.
      this.#store = this.#spares?.take(2 * size + SLACK_BYTES) ?? new Uint8Array(2 * size + SLACK_BYTES);
      this.#store.set(this.bytes.subarray(this.pos));
    } else if (this.pos > 0) {
      this.#store.copyWithin(0, this.pos, this.bytes.length);
    }
    this.#store.set(chunk, this.available);
    this.#start += this.pos;
    this.pos = 0;
    this.bytes = this.#store.subarray(0, size);
  }
}

/** Reads chunks to their end, into one array. */
export async function collect(chunks: AsyncIterable<Uint8Array>): Promise<Uint8Array> {
  const queue = new ByteQueue(chunks);
  await queue.fill(Number.POSITIVE_INFINITY);
  queue.check();
  return queue.bytes.slice();
}

/** The source as a file that can be read at any place. A stream has to be read into memory for that. */
export async function seekable(source: Source, options?: AbortOptions): Promise<RandomAccessFile> {
  const opened = openSource(source);
  return opened.file ?? bytesFile(await collect(chunksOf(opened, options)), opened.name);
}
