// Reads Examples in the layout that every ordinary writer uses: key before value, one list, one packed run.
// It judges nothing. At anything else, valid or not, it gives up, and the general reader takes the record.
import { LEN } from "../../wire/constants.ts";
import { BYTES_LIST, type Column, FLOAT_LIST } from "./column.ts";
import type { ColumnIndex } from "./column-index.ts";
import { contentStart, fieldEnd, soleField, UNUSUAL } from "./usual-fields.ts";
import { unpackVarints } from "./varints.ts";

const FIRST_FIELD = (1 << 3) | LEN;
const SECOND_FIELD = (2 << 3) | LEN;
/** Up to this many bytes, a loop copies floats sooner than a view and `set` do. */
const SHORT_FLOATS = 64;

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
  read({ buffer, byteOffset, length }: Uint8Array, row: number): number {
    // A DataView takes 70 ns to make, and the records of a batch mostly share a buffer.
    if (buffer !== this.#buffer) {
      this.#buffer = buffer;
      this.#view = new DataView(buffer);
    }
    const view = this.#view;
    const limit = byteOffset + length;
    let previous = this.#previous;
    let filled = 0;
    let pos = soleField(view, byteOffset, FIRST_FIELD, limit);
    if (pos < 0) return UNUSUAL;
    while (pos < limit) {
      let column = previous.next;
      if (!column.header.isAt(view, pos, limit)) {
        const end = fieldEnd(view, pos, FIRST_FIELD, limit);
        const found = end < 0 ? "unusual" : this.#parseHeader(pos, end, row);
        if (found === "unusual") return UNUSUAL;
        if (found === "skip") {
          pos = end;
          continue;
        }
        previous.next = column = found;
      }
      const { header, size } = column;
      const end = pos + header.entrySize;
      if (column.row === row || !this.#values(column, pos + header.size, end)) return UNUSUAL;
      if (!column.accepts(column.size - size)) return UNUSUAL;
      column.endRow(row);
      filled++;
      previous = column;
      pos = end;
    }
    this.#previous = previous;
    return filled;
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
    const list = soleField(view, feature, (column.list << 3) | LEN, end);
    const hasRun = list >= 0 && list < end && column.list !== BYTES_LIST;
    const values = hasRun ? soleField(view, list, FIRST_FIELD, end) : list;
    if (values < 0) return "unusual";
    column.header.set(view, pos, values, end);
    return column;
  }

  #values(column: Column, pos: number, end: number): boolean {
    if (column.list === BYTES_LIST) return this.#strings(column, pos, end);
    return column.list === FLOAT_LIST ? this.#floats(column, pos, end) : this.#int64s(column, pos, end);
  }

  #strings(column: Column, pos: number, end: number): boolean {
    while (pos < end) {
      const stop = fieldEnd(this.#view, pos, FIRST_FIELD, end);
      if (stop < 0) return false;
      const start = contentStart(this.#view, pos);
      column.strings[column.size++] = new Uint8Array(this.#buffer, start, stop - start);
      pos = stop;
    }
    return true;
  }

  #floats(column: Column, pos: number, end: number): boolean {
    const count = (end - pos) >> 2;
    if (4 * count !== end - pos) return false;
    if (column.count < 0) column.reserve(count);
    else if (count !== column.count) return false;
    if (end - pos > SHORT_FLOATS) column.bytes.set(new Uint8Array(this.#buffer, pos, end - pos), 4 * column.size);
    else for (let at = column.size; pos < end; pos += 4) column.words[at++] = this.#view.getInt32(pos, true);
    column.size += count;
    return true;
  }

  #int64s(column: Column, pos: number, end: number): boolean {
    const last = this.#view.getInt8(end - 1);
    if (last < 0) return false;
    if (column.count < 0) column.reserve(end - pos);
    if (end - pos === 1) {
      column.words[2 * column.size++] = last;
      return true;
    }
    const next = unpackVarints(this.#view, pos, end, column.words, 2 * column.size);
    // After a fault, the size is how far `rewind` has to clear.
    column.size = next < 0 ? column.size + end - pos : next >> 1;
    return next >= 0;
  }
}
