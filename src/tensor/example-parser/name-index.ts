import { concatBytes } from "../../wire/bytes.ts";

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

interface Entry<T> {
  value: T;
  hash: number;
  length: number;
  /** The key as `wordBefore` reads it, from its end. */
  words: number[];
  next: Entry<T> | undefined;
}

/** Few names then share a slot. */
const SLOTS_PER_NAME = 8;

/** Finds values by the bytes of their names, four at a time, so that no string is made. */
export class NameIndex<T> {
  readonly #entries: Entry<T>[] = [];
  #slots: (Entry<T> | undefined)[] = [undefined, undefined];
  #shift = 31;

  get size(): number {
    return this.#entries.length;
  }

  /** The name must be new. */
  add(key: Uint8Array, value: T): void {
    const { length } = key;
    const view = padded(key);
    const words: number[] = [];
    for (let at = 4 + length; at > 4; at -= 4) words.push(wordBefore(view, at, 4));
    this.#entries.push({ value, hash: hashOf(view, 4, 4 + length), length, words, next: undefined });
    const isFull = SLOTS_PER_NAME * this.size > this.#slots.length;
    if (isFull) {
      this.#shift = Math.clz32(SLOTS_PER_NAME * this.size);
      this.#slots = new Array(2 ** (32 - this.#shift)).fill(undefined);
    }
    for (const entry of this.#entries.slice(isFull ? 0 : -1)) {
      entry.next = this.#slots[entry.hash >>> this.#shift];
      this.#slots[entry.hash >>> this.#shift] = entry;
    }
  }

  /** At least three bytes must come before `start`. */
  find(view: DataView, start: number, end: number): T | undefined {
    for (let entry = this.#slots[hashOf(view, start, end) >>> this.#shift]; entry !== undefined; entry = entry.next) {
      if (entry.length !== end - start) continue;
      let at = end;
      for (let i = 0; at > start && entry.words[i] === wordBefore(view, at, start); i++) at -= 4;
      if (at <= start) return entry.value;
    }
    return undefined;
  }

  get(key: Uint8Array): T | undefined {
    return this.find(padded(key), 4, 4 + key.length);
  }
}
