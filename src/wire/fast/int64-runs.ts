// Runs of `int64`, as pairs of 32-bit words. The plain way would make a `bigint` of each value.
import type { Reader } from "../reader.ts";
import { cellInt64, cellWords } from "../scratch.ts";
import { LONG_RUN_BYTES, SHORT_LIST_BYTES } from "../thresholds.ts";
import { countVarints } from "../values/runs.ts";
import { putVarint, type Writer } from "../writer.ts";
import { arenaWithRoom, claim, isCheapAlone } from "./arena.ts";

/** In each byte of a word, the bit that says that a varint goes on. */
const GOES_ON = 0x80808080;

function countInWords(r: Reader, data: DataView): number {
  const { end } = r;
  let { pos } = r;
  let count = 0;
  for (; pos + 4 <= end; pos += 4) {
    const lastBytes = (~data.getInt32(pos, true) & GOES_ON) >>> 7;
    // The product's top byte is the sum of the four.
    count += Math.imul(lastBytes, 0x01010101) >>> 24;
  }
  return count + countVarints(r.input, pos, end);
}

/**
 * Reads values of up to three bytes into zeroed words, and stops at a longer one or near the end of the run.
 * Returns the index of the next word. Taking four bytes at once gains 13% on token Examples.
 */
function readSmallValues(r: Reader, data: DataView, words: Int32Array, first: number): number {
  const { end } = r;
  let { pos } = r;
  let at = first;
  while (pos + 4 <= end) {
    const word = data.getInt32(pos, true);
    if ((word & GOES_ON) === 0) {
      words[at] = word & 127;
      words[at + 2] = (word >> 8) & 127;
      words[at + 4] = (word >> 16) & 127;
      words[at + 6] = word >> 24;
      at += 8;
      pos += 4;
      continue;
    }
    // Token ids take two or three bytes at random. Masks in place of branches gain 5 to 10%.
    const hasSecond = (word >> 7) & 1;
    const hasThird = (word >> 15) & hasSecond;
    if (((word >> 23) & hasThird) !== 0) break;
    words[at] = (word & 127) | ((word >> 1) & 0x3f80 & -hasSecond) | ((word >> 2) & 0x1fc000 & -hasThird);
    at += 2;
    pos += 1 + hasSecond + hasThird;
  }
  r.pos = pos;
  return at;
}

function int64sInArena(r: Reader): BigInt64Array {
  r.data ??= new DataView(r.input.buffer, r.input.byteOffset, r.input.length);
  const count = countInWords(r, r.data);
  const arena = arenaWithRoom(r, 8 * count, count);
  const start = claim(arena, 8 * count);
  const { words } = arena;
  for (let at = start >>> 2; ; at += 2) {
    at = readSmallValues(r, r.data, words, at);
    if (r.pos === r.end) return new BigInt64Array(arena.buffer, start, count);
    words[at] = r.varint();
    words[at + 1] = r.high;
  }
}

export function readInt64s(r: Reader): BigInt64Array {
  if (r.end - r.pos >= LONG_RUN_BYTES) return int64sInArena(r);
  const count = countVarints(r.input, r.pos, r.end);
  if (!isCheapAlone(8 * count)) return int64sInArena(r);
  const list = new BigInt64Array(count);
  for (let i = 0; r.pos < r.end; i++) {
    cellWords[0] = r.varint();
    cellWords[1] = r.high;
    list[i] = cellInt64[0];
  }
  return list;
}

function writeWords(w: Writer, words: Int32Array): void {
  const { bytes } = w;
  let pos = w.length;
  for (let at = 0; at < words.length; at += 2) pos = putVarint(bytes, pos, words[at], words[at + 1]);
  w.length = pos;
}

export function writeInt64s(w: Writer, number: number, list: BigInt64Array): void {
  const count = list.length;
  const start = w.open(number);
  w.reserve(10 * count);
  if (8 * count > SHORT_LIST_BYTES) {
    writeWords(w, new Int32Array(list.buffer, list.byteOffset, 2 * count));
  } else {
    // Asking a short list for its buffer makes V8 give it one, which takes 500 ns.
    for (let i = 0; i < count; i++) {
      cellInt64[0] = list[i];
      w.varint(cellWords[0], cellWords[1]);
    }
  }
  w.close(start);
}
