import { concatBytes } from "../../wire/bytes.ts";
import { encodeUtf8 } from "../../wire/utf8.ts";
import type { Column } from "./column.ts";

/** The four bytes before `at`, less any that lie before `start`. */
function wordBefore(view: DataView, at: number, start: number): number {
  const word = view.getInt32(at - 4, true);
  return at - 4 < start ? word >> (8 * (start + 4 - at)) : word;
}

function hashOf(view: DataView, start: number, end: number): number {
  let hash = 0;
  for (let at = end; at > start; at -= 4)
    hash = Math.imul(hash ^ wordBefore(view, at, start), 0x9e3779b1) ^ (hash >>> 15);
  return hash;
}

/** A key with the four bytes before it that `find` needs. */
function padded(key: Uint8Array): DataView {
  return new DataView(concatBytes([new Uint8Array(4), key]).buffer);
}

interface Entry {
  column: Column;
  length: number;
  /** The key as `wordBefore` reads it, from its end. */
  words: Int32Array;
  next: Entry | undefined;
}

/** Finds columns by the bytes of their names, four at a time, so that no string is made. */
export class ColumnIndex {
  readonly #slots: (Entry | undefined)[];
  readonly #shift: number;

  constructor(columns: readonly Column[]) {
    this.#shift = Math.clz32(8 * columns.length + 1);
    this.#slots = new Array(2 ** (32 - this.#shift)).fill(undefined);
    for (const column of columns) {
      const key = encodeUtf8(column.name);
      const { length } = key;
      const view = padded(key);
      const words = new Int32Array(Math.ceil(length / 4)).map((_, i) => wordBefore(view, 4 + length - 4 * i, 4));
      const slot = hashOf(view, 4, 4 + length) >>> this.#shift;
      this.#slots[slot] = { column, length, words, next: this.#slots[slot] };
    }
  }

  /** At least three bytes must come before `start`. */
  find(view: DataView, start: number, end: number): Column | undefined {
    for (let entry = this.#slots[hashOf(view, start, end) >>> this.#shift]; entry !== undefined; entry = entry.next) {
      if (entry.length !== end - start) continue;
      let at = end;
      for (let i = 0; at > start && entry.words[i] === wordBefore(view, at, start); i++) at -= 4;
      if (at <= start) return entry.column;
    }
    return undefined;
  }

  get(key: Uint8Array): Column | undefined {
    return this.find(padded(key), 4, 4 + key.length);
  }
}
