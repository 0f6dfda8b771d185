// Every reader that goes through a file in order takes its bytes from a `ByteQueue`.

import type { SizeOptions } from "../../options/limits.ts";
import { bytesOf } from "../../wire/bytes.ts";
import { EMPTY_BYTES } from "../../wire/empty.ts";
import { mismatch } from "../../wire/errors.ts";
import { isBytes } from "../../wire/kinds.ts";
import { checkSize, FileError } from "../file-error.ts";
import { type AbortOptions, abortable, closeIterator, iteratorOf } from "./abort.ts";
import { BufferPool, GrowingBuffer } from "./buffers.ts";
import {
  bytesFile,
  type Chunks,
  type OpenedSource,
  openSource,
  type RandomAccessFile,
  readUpTo,
  type Source,
  type StreamOptions,
  type Zlib,
} from "./source.ts";

export const CHUNK_BYTES = 0x40000;

/** The most of a long chunk that a queue shows at once, so that whoever copies that holds little. */
const WINDOW_BYTES = 0x100000;

/** Readable bytes past the end, so that a decoder can load a whole word without checking first. */
const PADDING_BYTES = 16;

interface QueueSettings extends AbortOptions {
  /** Where in the file the chunks begin. */
  start?: number;
  /** The place that they must reach. */
  end?: number;
  /** The queue that the chunks are made from. It is closed with this one. */
  inner?: ByteQueue;
}

function endsEarly(expected: number, found: number): FileError {
  return new FileError("TRUNCATED", `expected at least ${expected} bytes, found ${found}`);
}

/**
 * Turns chunks of any size into as many bytes in a row as a parser needs. It shows a chunk where it lies, and copies
 * only what spans two. A view of `bytes` is valid until the next `fill`.
 */
export class ByteQueue {
  /** What has come so far, of which the part from `pos` on is unread. */
  bytes: Uint8Array = EMPTY_BYTES;
  pos = 0;
  /** Why the chunks stopped early. The bytes that came before are still there to be read. */
  failure: { error: unknown } | undefined;
  readonly #chunks: AsyncIterator<Uint8Array> | Iterator<Uint8Array>;
  readonly #settings: QueueSettings;
  readonly #copy = new GrowingBuffer();
  /** The place of `bytes` in the whole stream. */
  #start: number;
  #chunk: Uint8Array = EMPTY_BYTES;
  /** How much of the chunk has been queued. */
  #queued = 0;
  #showsChunk = false;
  #isPadded = false;

  constructor(chunks: Chunks, settings: QueueSettings = {}) {
    this.#chunks = iteratorOf(chunks);
    this.#settings = settings;
    this.#start = settings.start ?? 0;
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
        if (this.#queued === this.#chunk.length && !(await this.#fetch())) break;
        this.#extend(count);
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

  /** Takes a body whose length was just read, in memory of its own. */
  async takeBody(length: number, what: string, limits: SizeOptions): Promise<Uint8Array> {
    checkSize(what, length, limits);
    if (this.available >= length || (await this.fill(length))) return this.take(length).slice();
    this.check();
    throw new FileError("TRUNCATED", `expected ${what} of ${length} bytes, found ${this.available}`);
  }

  /** Drops the bytes before this place. */
  async skipTo(offset: number): Promise<void> {
    while (this.offset < offset && (await this.fill(1))) this.pos += Math.min(this.available, offset - this.offset);
    if (this.offset < offset) this.failure ??= { error: endsEarly(offset, this.offset) };
  }

  /** Everything unread, as chunks that are each valid until the next is asked for. It closes the queue. */
  async *drain(): AsyncGenerator<Uint8Array> {
    try {
      while (await this.fill(1)) yield this.take(this.available);
      this.check();
    } finally {
      await this.close();
    }
  }

  /** From now on `bytes` starts its buffer, and is followed by some bytes that may be read. */
  pad(): void {
    this.#isPadded = true;
    this.#copyUnread(EMPTY_BYTES);
  }

  async close(): Promise<void> {
    await closeIterator(this.#chunks, this.#settings.signal);
    await this.#settings.inner?.close();
  }

  async #fetch(): Promise<boolean> {
    // The source may reuse the memory of its last chunk.
    if (this.#showsChunk) this.#copyUnread(EMPTY_BYTES);
    const { signal, end = 0 } = this.#settings;
    signal?.throwIfAborted();
    const { done, value } = await abortable(this.#chunks.next(), signal);
    if (done && this.offset + this.available < end) throw endsEarly(end, this.offset + this.available);
    if (done) return false;
    if (!isBytes(value)) throw new FileError("UNSUPPORTED", mismatch("a chunk of bytes, as a Uint8Array", value));
    // The `slice` of a Node `Buffer` would be no copy.
    this.#chunk = bytesOf(value);
    this.#queued = 0;
    return true;
  }

  /** Queues more of the chunk, towards `count` unread bytes. */
  #extend(count: number): void {
    const unreadFrom = this.#queued - this.available;
    if (unreadFrom >= 0 && !this.#isPadded) {
      this.#show(this.#chunk.subarray(unreadFrom, unreadFrom + Math.max(count, WINDOW_BYTES)), true);
      this.#queued = unreadFrom + this.bytes.length;
    } else {
      const wanted = this.#isPadded ? CHUNK_BYTES : count - this.available;
      const part = this.#chunk.subarray(this.#queued, this.#queued + wanted);
      this.#queued += part.length;
      this.#copyUnread(part);
    }
  }

  #copyUnread(more: Uint8Array): void {
    const copy = this.#copy;
    if (this.#showsChunk) {
      copy.size = 0;
      copy.append(this.bytes.subarray(this.pos));
    } else if (this.pos > 0) {
      copy.memory.copyWithin(0, this.pos, copy.size);
      copy.size -= this.pos;
    }
    copy.reserve(more.length + PADDING_BYTES);
    copy.append(more);
    this.#show(copy.view(), false);
  }

  #show(unread: Uint8Array, isChunk: boolean): void {
    this.#start += this.pos;
    this.pos = 0;
    this.bytes = unread;
    this.#showsChunk = isChunk;
  }
}

/** A file's bytes by calls of its `read`. Each chunk is valid until the next is asked for. */
export async function* readChunks(
  file: RandomAccessFile,
  start: number,
  options: AbortOptions,
): AsyncGenerator<Uint8Array> {
  for (let offset = start; offset < file.size; offset += CHUNK_BYTES)
    yield readUpTo(file, offset, CHUNK_BYTES, options);
}

/** A source's bytes. A file is entered at `start`, and a stream at its beginning. */
export function queueOf({ file, stream }: OpenedSource, { signal, pool }: StreamOptions = {}, start = 0): ByteQueue {
  if (!file) return new ByteQueue(stream, { signal });
  const end = file.size;
  if (start > end) throw endsEarly(start, end);
  const chunks =
    file.stream?.(start, { signal, pool: pool ?? new BufferPool() }) ?? readChunks(file, start, { signal });
  return new ByteQueue(chunks, { signal, start, end });
}

/** The checked chunks of any source. Each is valid until the next is asked for. */
export async function* sourceChunks(source: Source, options?: AbortOptions): AsyncGenerator<Uint8Array> {
  yield* queueOf(openSource(source), options).drain();
}

/** Like `sourceChunks`, with each chunk in memory of its own. */
export async function* copiedChunks(source: Source, options?: AbortOptions): AsyncGenerator<Uint8Array> {
  for await (const chunk of sourceChunks(source, options)) yield chunk.slice();
}

/** Reads a source to its end, into one new array. */
export async function collect(source: Source, options?: AbortOptions): Promise<Uint8Array> {
  const all = new GrowingBuffer();
  for await (const chunk of sourceChunks(source, options)) all.append(chunk);
  return all.size === all.memory.length && all.size > 0 ? all.memory : all.view().slice();
}

/** The source as a file that can be read at any place. A stream has to be read into memory for that. */
export async function seekable(source: Source, options?: AbortOptions): Promise<RandomAccessFile> {
  const { file, stream, name } = openSource(source);
  return file ?? bytesFile(await collect(stream, options), name);
}

/** A file that is made as it is read. */
export interface FileStream extends ReadableStream<Uint8Array> {
  /** For a reader that is done with each chunk before it asks for the next, and that has a zlib to compress with. */
  lend(zlib: Zlib): AsyncIterable<Uint8Array>;
}

/** A stream that makes each chunk only when its reader asks. `make` gets a zlib if its chunks are only lent. */
export function fileStream(make: (zlib?: Zlib) => AsyncGenerator<Uint8Array>): ReadableStream<Uint8Array> {
  let chunks: AsyncGenerator<Uint8Array> | undefined;
  const stream = new ReadableStream<Uint8Array>(
    {
      async pull(controller) {
        chunks ??= make();
        const { done, value } = await chunks.next();
        if (done) controller.close();
        else controller.enqueue(value);
      },
      async cancel() {
        chunks ??= make();
        await chunks.return(undefined);
      },
    },
    { highWaterMark: 0 },
  );
  function lend(zlib: Zlib): AsyncIterable<Uint8Array> {
    if (chunks || stream.locked) return sourceChunks(stream);
    // The lock shows any later reader that the bytes are gone.
    stream.getReader();
    return make(zlib);
  }
  return Object.assign(stream, { lend }) satisfies FileStream;
}
