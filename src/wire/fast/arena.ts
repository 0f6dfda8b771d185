// Making a buffer takes 500 ns or more and a view of one 30, so the typed lists of one decode share a buffer.
// With one for each list, token Examples decode 15 to 30% slower.
import type { Reader } from "../reader.ts";
import { SHORT_LIST_BYTES, SPARE_BYTES, SPARE_LISTS } from "../thresholds.ts";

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
 * The reader's arena, with room for a list of `size` bytes. A new one also has room for as many more such lists as
 * the rest of the input could hold, given that this one took `wireSize` bytes at the least.
 */
export function arenaWithRoom(r: Reader, size: number, wireSize: number): Arena {
  const { arena } = r;
  if (arena !== undefined && hasRoom(arena, size)) return arena;
  const laterLists = Math.min(Math.floor((r.input.length - r.end) / wireSize), SPARE_LISTS);
  r.arena = newArena(size + Math.min(laterLists * roundUp(size), SPARE_BYTES));
  return r.arena;
}

/** Gives out the next `size` bytes, and returns where they start. */
export function claim(arena: Arena, size: number): number {
  const start = arena.used;
  arena.used = start + roundUp(size);
  return start;
}

function roundUp(size: number): number {
  return Math.ceil(size / 8) * 8;
}

declare const Deno: unknown;

/** Whether a list is made sooner on its own than in an arena. Deno gives even the shortest a buffer, which takes 300 ns. */
export function isCheapAlone(size: number): boolean {
  return size <= OWN_LIST_BYTES;
}

const OWN_LIST_BYTES = typeof Deno === "undefined" ? SHORT_LIST_BYTES : 0;
