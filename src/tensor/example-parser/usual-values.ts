// Reads a list in its usual layout onto a column. After `false`, the caller takes back what was added.

import { LEN } from "../../wire/constants.ts";
import { BYTES_LIST, FLOAT_LIST } from "../feature-values.ts";
import type { Column } from "./column.ts";
import { contentStart, FIRST_FIELD, fieldEnd, soleField } from "./usual-fields.ts";
import { unpackVarints } from "./varints.ts";

/** Up to this many bytes, a loop copies floats sooner than a view and `set` do. */
const SHORT_FLOATS = 64;

function readStrings(column: Column, view: DataView, buffer: ArrayBufferLike, pos: number, end: number): boolean {
  while (pos < end) {
    const stop = fieldEnd(view, pos, FIRST_FIELD, end);
    if (stop < 0) return false;
    const start = contentStart(view, pos);
    column.strings[column.size++] = new Uint8Array(buffer, start, stop - start);
    pos = stop;
  }
  return true;
}

function readFloats(column: Column, view: DataView, buffer: ArrayBufferLike, pos: number, end: number): boolean {
  const count = (end - pos) >> 2;
  if (4 * count !== end - pos) return false;
  if (column.count < 0) column.reserve(count);
  else if (count !== column.count) return false;
  if (end - pos > SHORT_FLOATS) column.bytes.set(new Uint8Array(buffer, pos, end - pos), 4 * column.size);
  else for (let at = column.size; pos < end; pos += 4) column.words[at++] = view.getInt32(pos, true);
  column.size += count;
  return true;
}

function readInt64s(column: Column, view: DataView, pos: number, end: number): boolean {
  const last = view.getInt8(end - 1);
  if (last < 0) return false;
  if (column.count < 0) column.reserve(end - pos);
  if (end - pos === 1) {
    column.words[2 * column.size++] = last;
    return true;
  }
  const next = unpackVarints(view, pos, end, column.words, 2 * column.size);
  // After a fault, the size is how far `truncate` has to clear.
  column.size = next < 0 ? column.size + end - pos : next >> 1;
  return next >= 0;
}

/** Where the values of the Feature from `pos` to `end` start, if it is one list of the column's kind, in one run. */
export function valuesStart(column: Column, view: DataView, pos: number, end: number): number {
  const list = soleField(view, pos, (column.list << 3) | LEN, end);
  const hasRun = list >= 0 && list < end && column.list !== BYTES_LIST;
  return hasRun ? soleField(view, list, FIRST_FIELD, end) : list;
}

/** Reads the values from `pos`, which `valuesStart` gave. `view` covers all of `buffer`. */
export function readValues(column: Column, view: DataView, buffer: ArrayBufferLike, pos: number, end: number): boolean {
  if (column.list === BYTES_LIST) return readStrings(column, view, buffer, pos, end);
  return column.list === FLOAT_LIST ? readFloats(column, view, buffer, pos, end) : readInt64s(column, view, pos, end);
}

/** Reads the Feature from `pos` to `end`. */
export function readUsualFeature(column: Column, view: DataView, pos: number, end: number): boolean {
  const start = valuesStart(column, view, pos, end);
  return start >= 0 && readValues(column, view, view.buffer, start, end);
}
