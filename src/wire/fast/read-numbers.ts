// Reads a list of numbers of any type, packed or not. Value by value, with a buffer for each list, map tiles decode at
// 0.6 of this speed, and models with unpacked lists at 0.15.
import { wordAt } from "../bytes.ts";
import { FEW_VALUES, LEN, SCRATCH_WORDS, SHORT_LIST_BYTES, SHORT_RUN_BYTES } from "../constants.ts";
import { mismatch } from "../errors.ts";
import type { Reader } from "../reader.ts";
import type { ListFormat, NumberList } from "../types.ts";
import { arenaWithRoom, claim, hasRoom } from "./arena.ts";
import { copyValues, scratch } from "./words.ts";

/** In each byte of a word, the bit that says that a varint goes on. */
const GOES_ON = 0x80808080;

declare const Deno: unknown;

/** Up to this size, a list is made sooner on its own than in an arena. Deno gives even the shortest a buffer. */
const OWN_LIST_BYTES = typeof Deno === "undefined" ? SHORT_LIST_BYTES : 0;

/** Reads the packed run of the tag just read, or the unpacked values that follow one another from there. */
export function readNumbers(r: Reader, format: ListFormat): NumberList {
  if ((r.input[r.start] & 7) !== LEN) return readUnpacked(r, format);
  const outer = r.end;
  const size = r.length();
  const { isFixed } = format.encoding;
  const width = 4 * format.words;
  if (isFixed && (size & (width - 1)) !== 0) r.fail("TRUNCATED", mismatch(`a multiple of ${width} bytes`, size));
  r.end = r.pos + size;
  let list: NumberList;
  if (size <= (isFixed ? SHORT_LIST_BYTES : r.data ? FEW_VALUES : SHORT_RUN_BYTES)) {
    let at = 0;
    while (r.pos < r.end) at = readValue(r, format, at);
    list = fromScratch(r, format, at);
  } else {
    list = isFixed ? readFixedRun(r, format, size) : readVarintRun(r, format, size);
  }
  r.end = outer;
  return list;
}

/** Reads one value into the scratch words, and returns the index of the next word. */
function readValue(r: Reader, { encoding, words }: ListFormat, at: number): number {
  if (encoding.isFixed) {
    const pos = r.take(4 * words);
    scratch[at] = wordAt(r.input, pos);
    if (words === 2) scratch[at + 1] = wordAt(r.input, pos + 4);
  } else {
    scratch[at] = r.varint();
    if (words === 2) scratch[at + 1] = r.high;
  }
  return at + words;
}

/** It stops when the scratch words are full. The caller then meets the tag again, and appends. */
function readUnpacked(r: Reader, format: ListFormat): NumberList {
  const tag = r.tagAgain();
  let at = 0;
  do at = readValue(r, format, at);
  while (at < SCRATCH_WORDS && r.repeats(tag));
  return fromScratch(r, format, at);
}

function fromScratch(r: Reader, format: ListFormat, wordCount: number): NumberList {
  const count = wordCount >> (format.words - 1);
  format.encoding.restore?.(scratch, 0, wordCount, format.words);
  if (4 * wordCount <= OWN_LIST_BYTES) {
    const list = new format.List(count);
    if (copyValues(format, format.scratch, list, count)) return list;
  }
  const arena = arenaWithRoom(r, 4 * wordCount, count);
  const start = claim(arena, 4 * wordCount);
  for (let i = 0; i < wordCount; i++) arena.words[(start >>> 2) + i] = scratch[i];
  return new format.List(arena.buffer, start, count);
}

/** Values of a fixed width lie in a typed array as they do on the wire. */
function readFixedRun(r: Reader, format: ListFormat, size: number): NumberList {
  const arena = arenaWithRoom(r, size, size);
  const start = claim(arena, size);
  new Uint8Array(arena.buffer, start).set(r.input.subarray(r.take(size), r.end));
  return new format.List(arena.buffer, start, size / 4 / format.words);
}

function readVarintRun(r: Reader, format: ListFormat, size: number): NumberList {
  r.data ??= new DataView(r.input.buffer, r.input.byteOffset, r.input.length);
  const { words: stride } = format;
  // Where there is room for a value from every byte, they need no counting.
  const most = r.arena !== undefined && hasRoom(r.arena, 4 * stride * size) ? size : countVarints(r, r.data);
  const arena = arenaWithRoom(r, 4 * stride * most, size);
  const start = claim(arena, 4 * stride * most);
  const { words } = arena;
  const first = start >>> 2;
  let at = readSmallVarints(r, r.data, words, first, stride);
  while (r.pos < r.end) {
    words[at] = r.varint();
    if (stride === 2) words[at + 1] = r.high;
    at = readSmallVarints(r, r.data, words, at + stride, stride);
  }
  // What was claimed and not used is still zeroed, and goes back.
  arena.used = start;
  claim(arena, 4 * (at - first));
  format.encoding.restore?.(words, first, at, stride);
  return new format.List(arena.buffer, start, (at - first) / stride);
}

/** How many varints end in the run. A byte over 127 is followed by another of the same varint. */
function countVarints({ input, pos, end }: Reader, data: DataView): number {
  let count = 0;
  for (; pos + 4 <= end; pos += 4) {
    const lastBytes = (~data.getInt32(pos, true) & GOES_ON) >>> 7;
    // The product's top byte is the sum of the four.
    count += Math.imul(lastBytes, 0x01010101) >>> 24;
  }
  for (; pos < end; pos++) if (input[pos] < 128) count++;
  return count;
}

/**
 * Reads values of up to three bytes into every `stride`th of the zeroed words, and stops at a longer one or near the end
 * of the input. Returns the index of the next word. Taking four bytes at once gains 13% on token Examples.
 */
function readSmallVarints(r: Reader, data: DataView, words: Int32Array, first: number, stride: number): number {
  const { end } = r;
  // A word may reach past the run, but not past the input.
  const stop = Math.min(end, r.input.length - 3);
  let { pos } = r;
  let at = first;
  while (pos < stop) {
    const word = data.getInt32(pos, true);
    if ((word & GOES_ON) === 0 && pos + 4 <= end) {
      words[at] = word & 127;
      words[at + stride] = (word >> 8) & 127;
      words[at + 2 * stride] = (word >> 16) & 127;
      words[at + 3 * stride] = word >> 24;
      at += 4 * stride;
      pos += 4;
      continue;
    }
    // Token ids take two or three bytes at random. Masks in place of branches gain 5 to 10%.
    const hasSecond = (word >> 7) & 1;
    const hasThird = (word >> 15) & hasSecond;
    const next = pos + 1 + hasSecond + hasThird;
    if (((word >> 23) & hasThird) !== 0 || next > end) break;
    words[at] = (word & 127) | ((word >> 1) & 0x3f80 & -hasSecond) | ((word >> 2) & 0x1fc000 & -hasThird);
    at += stride;
    pos = next;
  }
  r.pos = pos;
  return at;
}
