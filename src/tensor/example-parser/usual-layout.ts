// Reads Examples in the layout that every ordinary writer uses: key before value, one list, one packed run.
// It judges nothing. At anything else, valid or not, it gives up, and the general reader takes the record.

import { FLOAT_LIST, INT64_LIST } from "../feature-values.ts";
import type { Column, ColumnIndex } from "./column.ts";
import { contentStart, FIRST_FIELD, fieldEnd, SECOND_FIELD, soleField, UNUSUAL } from "./usual-fields.ts";
import { readValues, valuesStart } from "./usual-values.ts";

/** A string's tag, and a length of one byte. */
const STRING_PREFIX = 2;

/** Whether `size` bytes of values are what `readSingle` takes for this column. */
function isSingle({ count, list }: Column, size: number): boolean {
  if (count !== 1) return false;
  if (list === FLOAT_LIST) return size === 4;
  return list === INT64_LIST ? size === 1 : size >= STRING_PREFIX && size < STRING_PREFIX + 128;
}

/**
 * Reads the one value from `pos` to `end`, or returns false and leaves the column as it was. Most features of a table
 * hold one float, one small integer or one short string, and reading those with no loop gains a quarter.
 */
function readSingle(column: Column, view: DataView, buffer: ArrayBufferLike, pos: number, end: number): boolean {
  const { list, size } = column;
  if (list === FLOAT_LIST) {
    column.words[size] = view.getInt32(pos, true);
  } else if (list === INT64_LIST) {
    const byte = view.getInt8(pos);
    if (byte < 0) return false;
    column.words[2 * size] = byte;
  } else {
    const length = end - pos - STRING_PREFIX;
    if (view.getUint16(pos, true) !== (FIRST_FIELD | (length << 8))) return false;
    column.strings[size] = new Uint8Array(buffer, pos + STRING_PREFIX, length);
  }
  column.size = size + 1;
  return true;
}

/** Reads the records of one batch. Positions count from the start of a record's buffer. */
export class UsualLayoutReader {
  readonly #index: ColumnIndex;
  /** The last column read. Records tend to list their features in one order, so its `next` is tried first. */
  #previous: Column;
  #buffer: ArrayBufferLike = new ArrayBuffer(0);
  #view: DataView = new DataView(this.#buffer);

  constructor(index: ColumnIndex, first: Column) {
    this.#index = index;
    this.#previous = first;
  }

  /** Returns how many columns the record gave values to, or `UNUSUAL`. */
  read(buffer: ArrayBufferLike, byteOffset: number, length: number, row: number): number {
    // A DataView takes 70 ns to make, and the records of a batch mostly share a buffer.
    if (buffer !== this.#buffer) {
      this.#buffer = buffer;
      this.#view = new DataView(buffer);
    }
    const view = this.#view;
    const recordEnd = byteOffset + length;
    const limit = fieldEnd(view, byteOffset, FIRST_FIELD, recordEnd);
    // A SequenceExample has its feature lists after the features.
    if (limit < 0 || (limit < recordEnd && fieldEnd(view, limit, SECOND_FIELD, recordEnd) !== recordEnd))
      return UNUSUAL;
    let previous = this.#previous;
    let filled = 0;
    let pos = contentStart(view, byteOffset);
    while (pos < limit) {
      let column = previous.next;
      if (!column.header.isAt(view, pos, limit) && !this.#hasOlderHeader(column, pos, limit)) {
        const end = fieldEnd(view, pos, FIRST_FIELD, limit);
        const found = end < 0 ? "unusual" : this.#parseHeader(pos, end, row);
        if (found === "unusual") return UNUSUAL;
        if (found === "skip") {
          pos = end;
          continue;
        }
        previous.next = column = found;
      }
      if (column.row === row) return UNUSUAL;
      const { header } = column;
      const start = pos + header.size;
      const end = pos + header.entrySize;
      if (header.isSingle && readSingle(column, view, buffer, start, end)) column.row = row;
      else if (!this.#readList(column, start, end, row)) return UNUSUAL;
      filled++;
      previous = column;
      pos = end;
    }
    this.#previous = previous;
    return filled;
  }

  #hasOlderHeader(column: Column, pos: number, limit: number): boolean {
    if (!column.olderHeader.isAt(this.#view, pos, limit)) return false;
    column.swapHeaders();
    return true;
  }

  #readList(column: Column, start: number, end: number, row: number): boolean {
    const { size } = column;
    if (!readValues(column, this.#view, this.#buffer, start, end) || !column.accepts(column.size - size)) return false;
    column.endRow(row);
    return true;
  }

  /** Finds the column of the entry from `pos` to `end`, and sets its `header`. */
  #parseHeader(pos: number, end: number, row: number): Column | "skip" | "unusual" {
    const view = this.#view;
    const entry = contentStart(view, pos);
    const keyEnd = fieldEnd(view, entry, FIRST_FIELD, end);
    const feature = keyEnd < 0 ? UNUSUAL : soleField(view, keyEnd, SECOND_FIELD, end);
    if (feature < 0) return "unusual";
    const column = this.#index.find(view, contentStart(view, entry), keyEnd);
    if (column === undefined || (feature === end && column.row !== row)) return "skip";
    const values = valuesStart(column, view, feature, end);
    if (values < 0) return "unusual";
    column.swapHeaders();
    column.header.set(view, pos, values, end);
    column.header.isSingle = isSingle(column, end - values);
    return column;
  }
}
