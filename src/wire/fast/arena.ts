// Making a buffer takes 500 ns or more and a view of one 30, so the typed lists of one decode share a buffer.
// With one for each list, token Examples decode 15 to 30% slower.

import { SHARED_BYTES, SPARE_BYTES, SPARE_LISTS } from "../constants.ts";
import type { Reader } from "../reader.ts";

/** Zeroed memory that lists are cut from, in order. */
export interface Arena {
  readonly buffer: ArrayBuffer;
  readonly words: Int32Array;
  /** The bytes given out so far: a multiple of 8, so that any list can start there. */
  used: number;
}

export function newArena(size: number): Arena {
  const buffer = new ArrayBuffer(roundUp(size));
  return { buffer, words: new Int32Array(buffer), used: 0 };
}

/** An arena whose buffer was transferred has no words, and no room. */
export function hasRoom({ words, used }: Arena, size: number): boolean {
  return words.length > 0 && used + size <= 4 * words.length;
}

/**
 * The reader's arena, with room for a list of `size` bytes, which took at least `wireSize` bytes of the input. A new
 * one has room for more: twice the last one's, but no more than the rest of the input could fill with such lists.
 */
export function arenaWithRoom(r: Reader, size: number, wireSize: number): Arena {
  const { arena } = r;
  if (arena !== undefined && hasRoom(arena, size)) return arena;
  const fillable = Math.floor((r.input.length - r.end) / wireSize) * roundUp(size);
  const guess = Math.max(Math.min(SPARE_LISTS * roundUp(size), SPARE_BYTES), 2 * (arena?.used ?? 0));
  r.arena = newArena(size + Math.min(fillable, guess, SHARED_BYTES));
  return r.arena;
}

/** Gives out the next `size` bytes, and returns where they start. */
export function claim(arena: Arena, size: number): number {
  const start = arena.used;
  arena.used = start + roundUp(size);
  return start;
}

function roundUp(size: number): number {
  return size + (-size & 7);
}
