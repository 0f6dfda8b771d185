import { LEN } from "../../wire/constants.ts";
import { EMPTY_BYTES } from "../../wire/lists.ts";
import { unpackVarints } from "../../wire/varints.ts";
import { BYTES_LIST, type Column, FLOAT_LIST } from "./column.ts";
import { type ColumnIndex, hasKey } from "./column-index.ts";

const FIRST_FIELD = (1 << 3) | LEN;
const SECOND_FIELD = (2 << 3) | LEN;
/** Up to this many bytes, a loop copies floats sooner than a view and `set` do. */
const SHORT_FLOATS = 64;

/**
 * Reads Examples in the layout that every ordinary writer uses: key before value, one list, one packed run.
 * It judges nothing. Anything else, valid or not, makes it return false, and the general reader takes the record.
 */
export class UsualLayoutReader {
  readonly #index: ColumnIndex;
  /** The last column read. Records tend to list their features in one order, so its `next` is tried first. */
  #previous: Column;
  #bytes = EMPTY_BYTES;
  #buffer: ArrayBufferLike | undefined;
  #byteOffset = 0;
  /** Where the content of the last field that `#field` read ends. */
  #end = 0;

  constructor(index: ColumnIndex, first: Column) {
    this.#index = index;
    this.#previous = first;
  }

  read(bytes: Uint8Array, row: number): boolean {
    this.#bytes = bytes;
    this.#buffer = undefined;
    const size = bytes.length;
    let pos = this.#field(FIRST_FIELD, 0, size);
    if (pos < 0 || this.#end !== size) return false;
    while (pos < size) {
      const entry = this.#field(FIRST_FIELD, pos, size);
      if (entry < 0) return false;
      pos = this.#end;
      const key = this.#field(FIRST_FIELD, entry, pos);
      if (key < 0) return false;
      const keyEnd = this.#end;
      const feature = this.#field(SECOND_FIELD, keyEnd, pos);
      if (feature < 0 || this.#end !== pos) return false;
      const guess = this.#previous.next;
      const column = hasKey(guess, bytes, key, keyEnd - key) ? guess : this.#index.find(bytes, key, keyEnd - key);
      if (column === undefined) continue;
      if (column !== guess) this.#previous.next = column;
      this.#previous = column;
      if (column.row === row) return false;
      if (feature < pos && !this.#list(column, feature, pos, row)) return false;
    }
    return true;
  }

  /** Lets go of the last record. */
  release(): void {
    this.#bytes = EMPTY_BYTES;
    this.#buffer = undefined;
  }

  /** Where the content of the field at `pos` starts, or -1 unless it has this tag and ends within `limit`. */
  #field(tag: number, pos: number, limit: number): number {
    const bytes = this.#bytes;
    if (pos + 1 >= limit || bytes[pos] !== tag) return -1;
    let length = bytes[pos + 1];
    pos += 2;
    for (let shift = 7; length >> shift !== 0; shift += 7) {
      if (pos >= limit || shift > 21) return -1;
      length += (bytes[pos++] - 1) << shift;
    }
    this.#end = pos + length;
    return pos + length > limit ? -1 : pos;
  }

  #list(column: Column, feature: number, end: number, row: number): boolean {
    const list = this.#field((column.list << 3) | LEN, feature, end);
    if (list < 0 || this.#end !== end) return false;
    const before = column.size;
    if (column.list === BYTES_LIST) {
      if (!this.#strings(column, list, end)) return false;
    } else if (list < end) {
      const run = this.#field(FIRST_FIELD, list, end);
      if (run < 0 || this.#end !== end) return false;
      if (!(column.list === FLOAT_LIST ? this.#floats(column, run, end) : this.#int64s(column, run, end))) return false;
    }
    column.row = row;
    return column.accepts(column.size - before);
  }

  #strings(column: Column, pos: number, end: number): boolean {
    while (pos < end) {
      const start = this.#field(FIRST_FIELD, pos, end);
      if (start < 0) return false;
      pos = this.#end;
      column.strings[column.size++] = this.#view(start, pos - start);
    }
    return true;
  }

  #floats(column: Column, pos: number, end: number): boolean {
    const count = (end - pos) >> 2;
    if (count * 4 !== end - pos) return false;
    if (column.count < 0) column.reserve(count);
    else if (count !== column.count) return false;
    if (end - pos > SHORT_FLOATS) {
      column.bytes.set(this.#view(pos, end - pos), 4 * column.size);
    } else {
      const bytes = this.#bytes;
      for (let at = column.size; pos < end; pos += 4) {
        column.words[at++] = bytes[pos] | (bytes[pos + 1] << 8) | (bytes[pos + 2] << 16) | (bytes[pos + 3] << 24);
      }
    }
    column.size += count;
    return true;
  }

  #int64s(column: Column, pos: number, end: number): boolean {
    if (this.#bytes[end - 1] > 127) return false;
    if (column.count < 0) column.reserve(end - pos);
    const next = unpackVarints(this.#bytes, pos, end, column.words, 2 * column.size);
    column.size = next >> 1;
    return next >= 0;
  }

  #view(start: number, length: number): Uint8Array {
    if (this.#buffer === undefined) {
      this.#buffer = this.#bytes.buffer;
      this.#byteOffset = this.#bytes.byteOffset;
    }
    return new Uint8Array(this.#buffer, this.#byteOffset + start, length);
  }
}
