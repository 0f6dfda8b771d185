// Whole packed runs, to and from typed arrays. A reader may stop before a cut value, for its caller to fail on.
import { bytesOf } from "../bytes.ts";
import type { Reader } from "../reader.ts";
import { cellFloat, cellInt64, cellWords } from "../scratch.ts";
import { SHORT_LIST_BYTES, SHORT_RUN_BYTES, SPARE_VALUES } from "../thresholds.ts";
import type { NumberList, NumberListClass, Scalar } from "../types.ts";
import { putVarint, type Writer } from "../writer.ts";
import { readCell } from "./fixed.ts";

declare const Deno: unknown;

/** Deno makes even the shortest list a buffer. Using the arena for those gains 70% there on tabular Examples. */
const SHORT_IS_CHEAP = typeof Deno === "undefined";

/**
 * The memory that the lists of one decode share, with room for `count` more values of 64 bits.
 * With a buffer for each list, token Examples decode 15 to 30% slower.
 */
function arenaFor(r: Reader, count: number): Int32Array {
  if (r.arenaUsed + 2 * count > r.arena.length) {
    r.arena = new Int32Array(2 * (count + Math.min(r.input.length - r.end, 32 * count, SPARE_VALUES)));
    r.arenaUsed = 0;
  }
  return r.arena;
}

function countVarints({ input, pos, end }: Reader): number {
  let count = end - pos;
  while (pos < end) count -= input[pos++] >> 7;
  return count;
}

export function readVarints(r: Reader, type: Scalar<unknown>, List: NumberListClass): NumberList {
  const list = new List(countVarints(r));
  for (let i = 0; i < list.length; i++) list[i] = type.read(r) as never;
  return list;
}

/** Stores each value as two words, so that no `bigint` is made. */
export function readInt64s(r: Reader): NumberList {
  const { input, end } = r;
  let { pos } = r;
  // Counting costs a fifth of the speed, so a run of middling length gets room for a value a byte.
  const most = end - pos > SHORT_RUN_BYTES && end - pos < SPARE_VALUES ? end - pos : countVarints(r);
  if (SHORT_IS_CHEAP && most <= SHORT_LIST_BYTES / 8) {
    const list = new BigInt64Array(most);
    for (let i = 0; i < most; i++) {
      r.varint();
      list[i] = cellInt64[0];
    }
    return list;
  }
  const words = arenaFor(r, most);
  const first = r.arenaUsed;
  let at = first;
  for (; pos < end; at += 2) {
    let low = input[pos++];
    if (low > 127) {
      // Token ids take two or three bytes at random. A mask in place of a branch gains 5 to 10%.
      const second = input[pos];
      const last = input[pos + (second >> 7)];
      if (last < 128) {
        low = (low & 127) | ((second & 127) << 7) | ((last << 14) & -(second >> 7));
        pos += 1 + (second >> 7);
      } else {
        r.pos = pos - 1;
        low = r.varint();
        words[at + 1] = cellWords[1];
        pos = r.pos;
      }
    }
    words[at] = low;
  }
  // This fails if the last value ran past the end.
  r.take(pos - r.pos);
  r.arenaUsed = at;
  return new BigInt64Array(words.buffer, 4 * first, (at - first) / 2);
}

export function readFixed(r: Reader, _: Scalar<unknown>, List: NumberListClass): NumberList {
  return new List(new Uint8Array(r.view((r.end - r.pos) & -List.BYTES_PER_ELEMENT)).buffer);
}

export function readFloats(r: Reader, type: Scalar<unknown>, List: NumberListClass): NumberList {
  const { pos, end } = r;
  if (end - pos <= SHORT_LIST_BYTES) {
    const count = (end - pos) >> 2;
    const list = SHORT_IS_CHEAP
      ? new Float32Array(count)
      : new Float32Array(arenaFor(r, count).buffer, 4 * r.arenaUsed, count);
    r.arenaUsed += 2 * count;
    let sum = 0;
    for (let i = 0; i < count; i++) {
      readCell(r, 4);
      list[i] = cellFloat[0];
      sum += cellFloat[0];
    }
    // A NaN can lose its bits on the way through a number.
    if (!Number.isNaN(sum)) return list;
    r.pos = pos;
  }
  return readFixed(r, type, List);
}

// A writer may leave a list, by returning false, to be written value by value.

export function writeFixed(w: Writer, list: NumberList): boolean {
  w.raw(bytesOf(list));
  return true;
}

export function writeFloats(w: Writer, list: NumberList): boolean {
  return (list.length > SHORT_LIST_BYTES / 4 || list.some(Number.isNaN)) && writeFixed(w, list);
}

export function writeInt64s(w: Writer, list: NumberList): boolean {
  const count = list.length;
  if (count <= SHORT_LIST_BYTES / 8) return false;
  const words = new Int32Array(list.buffer, list.byteOffset, 2 * count);
  w.reserve(10 * count);
  let { bytes, length } = w;
  for (let at = 0; at < 2 * count; at += 2) length = putVarint(bytes, length, words[at], words[at + 1]);
  w.length = length;
  return true;
}
