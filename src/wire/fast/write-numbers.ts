// Writes a typed array of any type, packed or not. Whatever it holds fits its type, so no value is checked.
// Value by value through the scalar, map tiles encode at under half this speed.

import { bytesOf, putVarint } from "../bytes.ts";
import { FEW_VALUES, FIELD_BYTES, SCRATCH_WORDS, SHORT_LIST_BYTES } from "../constants.ts";
import { classOf } from "../kinds.ts";
import type { ListFormat, NumberList } from "../types.ts";
import { refuseField, type Writer } from "../writer.ts";
import { copyValues, scratch } from "./words.ts";

/** The class may be another realm's. */
function hasFormat(list: unknown, { List }: ListFormat): list is NumberList {
  return (list as NumberList | undefined)?.constructor === List || classOf(list) === List.name;
}

function wordsOf(format: ListFormat, list: NumberList, count: number): Int32Array {
  const wordCount = count * format.words;
  if (wordCount > SCRATCH_WORDS) return new Int32Array(list.buffer, list.byteOffset, wordCount);
  if (count > FEW_VALUES || !copyValues(format, list, format.scratch, count)) format.scratch.set(list as never);
  return scratch;
}

/** Writes the value whose first word is at `at`, and returns the position after it. */
function putValue(w: Writer, pos: number, format: ListFormat, words: Int32Array, at: number): number {
  return format.encoding.put(w, pos, words[at], format.words === 2 ? words[at + 1] : undefined);
}

/** Writes each value behind `tag`, or with 0 behind nothing. */
function putValues(w: Writer, format: ListFormat, words: Int32Array, first: number, end: number, tag: number): void {
  let pos = w.length;
  for (let at = first; at < end; at += format.words) {
    if (tag !== 0) pos = putVarint(w.bytes, pos, tag, 0);
    pos = putValue(w, pos, format, words, at);
  }
  w.length = pos;
}

/** Writes values of up to three bytes with no branch on their length, which gains a sixth on map tiles. */
function putPackedVarints(w: Writer, format: ListFormat, words: Int32Array, first: number, end: number): void {
  const { data } = w;
  const stride = format.words;
  let pos = w.length;
  for (let at = first; at < end; at += stride) {
    const low = words[at];
    if (low >>> 21 !== 0 || (stride === 2 && words[at + 1] !== 0)) {
      pos = putValue(w, pos, format, words, at);
      continue;
    }
    const hasSecond = (127 - low) >>> 31;
    const hasThird = (0x3fff - low) >>> 31;
    const groups = (low & 127) | ((low << 1) & 0x7f00) | ((low << 2) & 0x7f0000);
    data.setInt32(pos, groups | (hasSecond << 7) | (hasThird << 15), true);
    pos += 1 + hasSecond + hasThird;
  }
  w.length = pos;
}

function writeValues(w: Writer, format: ListFormat, list: NumberList, count: number, tag: number): void {
  const words = wordsOf(format, list, count);
  const end = count * format.words;
  const isPlain = !format.encoding.isFixed && !format.encoding.restore;
  // Room is made for a block at a time, as most values take far less than they could.
  for (let at = 0; at < end; at += SCRATCH_WORDS) {
    const stop = Math.min(at + SCRATCH_WORDS, end);
    w.reserve(FIELD_BYTES * (stop - at));
    if (tag === 0 && isPlain) putPackedVarints(w, format, words, at, stop);
    else putValues(w, format, words, at, stop, tag);
  }
}

export function writePacked(w: Writer, number: number, format: ListFormat, list: unknown): void {
  if (list === format.empty) return;
  if (!hasFormat(list, format)) refuseField(number, format.List.name, list);
  const count = list.length;
  if (count === 0) return;
  // Values of a fixed width lie in a typed array as they do on the wire.
  if (format.encoding.isFixed && 4 * format.words * count > SHORT_LIST_BYTES) {
    w.delimited(number, bytesOf(list));
    return;
  }
  const start = w.open(number);
  // Features and summaries often hold one value. Sparing it the loops gains a tenth on tabular Examples.
  if (count === 1) w.length = putValue(w, w.length, format, wordsOf(format, list, 1), 0);
  else writeValues(w, format, list, count, 0);
  w.close(start);
}

/** A method of the format, so that a bundle with no list of numbers goes without this file. */
export function writeUnpacked(this: ListFormat, w: Writer, tag: number, list: unknown): boolean {
  if (!hasFormat(list, this)) return false;
  if (list !== this.empty) writeValues(w, this, list, list.length, tag);
  return true;
}
