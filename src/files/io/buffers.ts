// Memory for bytes, and the numbers in it.

import { EMPTY_BYTES } from "../../wire/empty.ts";

export function dataViewOf(bytes: Uint8Array): DataView {
  return new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
}

export function getUint32(bytes: Uint8Array, at: number): number {
  return (bytes[at] | (bytes[at + 1] << 8) | (bytes[at + 2] << 16) | (bytes[at + 3] << 24)) >>> 0;
}

/** Values past 2^53 come out rounded, and are far past every limit. */
export function getUint64(bytes: Uint8Array, at: number): number {
  return getUint32(bytes, at) + getUint32(bytes, at + 4) * 2 ** 32;
}

export function setUint32(bytes: Uint8Array, at: number, value: number): void {
  for (let i = 0; i < 4; i++) bytes[at + i] = value >>> (8 * i);
}

function setUint64(bytes: Uint8Array, at: number, value: number): void {
  setUint32(bytes, at, value);
  setUint32(bytes, at + 4, value / 2 ** 32);
}

export function uint32Bytes(value: number): Uint8Array {
  return uint64Bytes(value).subarray(0, 4);
}

export function uint64Bytes(value: number): Uint8Array {
  const bytes = new Uint8Array(8);
  setUint64(bytes, 0, value);
  return bytes;
}

const MOST_POOLED = 16;
const LARGEST_POOLED_BYTES = 0x200000;

/**
 * Working memory that the readers of one pass hand on to one another. New memory costs a fault for each page, so files
 * of 1 MiB take a quarter longer without this. No result may be a view of it.
 */
export class BufferPool {
  readonly #free: Uint8Array[] = [];

  /** At least `size` bytes, which may hold anything. */
  take(size: number): Uint8Array {
    const at = this.#free.findIndex(({ length }) => length >= size && length <= 1.5 * size);
    return at < 0 ? new Uint8Array(size) : this.#free.splice(at, 1)[0];
  }

  /** The caller, and whatever it has shown the bytes to, must be done with them. */
  give(bytes: Uint8Array): void {
    if (bytes.length > LARGEST_POOLED_BYTES || bytes.length === 0) return;
    if (this.#free.push(bytes) > MOST_POOLED) this.#free.shift();
  }
}

/** Bytes that are added at the end. Its memory follows what has come, and is used again once it is emptied. */
export class GrowingBuffer {
  /** The first `size` of these are in use. */
  memory: Uint8Array = EMPTY_BYTES;
  size = 0;

  /** Makes room for `count` more bytes. */
  reserve(count: number): void {
    if (this.size + count <= this.memory.length) return;
    const larger = new Uint8Array(2 * this.size + count);
    larger.set(this.view());
    this.memory = larger;
  }

  append(bytes: Uint8Array): void {
    this.reserve(bytes.length);
    this.memory.set(bytes, this.size);
    this.size += bytes.length;
  }

  /** What it holds, valid until it next changes. */
  view(): Uint8Array {
    return this.memory.subarray(0, this.size);
  }

  /** Like `view`, and empties it. */
  take(): Uint8Array {
    const bytes = this.view();
    this.size = 0;
    return bytes;
  }
}

/**
 * Copies chunks of any size into blocks of one size, apart from the last. The memory of a block is used again once
 * `kept` more have been asked for, so that so many can be worked on meanwhile.
 */
export async function* blocksOf(
  chunks: AsyncIterable<Uint8Array>,
  size: number,
  kept: number,
): AsyncGenerator<Uint8Array> {
  const ring: Uint8Array[] = [];
  let slot = 0;
  let filled = 0;
  for await (const chunk of chunks) {
    for (let at = 0; at < chunk.length; ) {
      ring[slot] ??= new Uint8Array(size);
      const part = chunk.subarray(at, at + size - filled);
      ring[slot].set(part, filled);
      at += part.length;
      filled += part.length;
      if (filled < size) break;
      yield ring[slot];
      slot = (slot + 1) % (kept + 1);
      filled = 0;
    }
  }
  if (filled > 0) yield ring[slot].subarray(0, filled);
}
