// Text that is put together as bytes, for output of millions of values. Strings would take most of the time.

import { dataViewOf, GrowingBuffer } from "../../files/io/buffers.ts";
import { DOT, MINUS } from "../../reflect/ascii.ts";
import { numberText, shortestFloat } from "../../reflect/numbers.ts";

const ZERO = 0x30;
/** A float32 times any of these is exact in a double. */
const POWERS = Float64Array.from({ length: 13 }, (_, power) => Number(`1e${power}`));
/** Between these, a float's digits are found with `POWERS`. */
const [LEAST_QUICK, MOST_QUICK] = [1e-4, 1e6];
const NUMBER_BYTES = 32;

/** A text that is written often, to be copied four bytes at a time. */
export interface Words {
  words: Int32Array;
  size: number;
}

export function wordsOf(text: string): Words {
  const size = Buffer.byteLength(text);
  const words = new Int32Array(Math.ceil(size / 4));
  Buffer.from(words.buffer).write(text);
  return { words, size };
}

export class TextBytes extends GrowingBuffer {
  #view: DataView = new DataView(new ArrayBuffer(0));
  /** The length of `memory`. */
  #room = 0;

  override reserve(count: number): void {
    if (this.size + count > this.#room) this.#grow(count);
  }

  #grow(count: number): void {
    super.reserve(count);
    this.#view = dataViewOf(this.memory);
    this.#room = this.memory.length;
  }

  byte(byte: number): void {
    this.reserve(1);
    this.memory[this.size++] = byte;
  }

  words({ words, size }: Words): void {
    this.reserve(size + 3);
    const view = this.#view;
    const start = this.size;
    for (let at = 0; at < words.length; at++) view.setInt32(start + 4 * at, words[at], true);
    this.size = start + size;
  }

  text(text: string): void {
    this.reserve(Buffer.byteLength(text));
    this.size += Buffer.from(this.memory.buffer, this.size).write(text);
  }

  /** Copies some bytes, unless `isSpecial` marks one of them. Returns whether it did. */
  plain(bytes: Uint8Array, start: number, end: number, isSpecial: Uint8Array): boolean {
    this.reserve(end - start);
    const { memory } = this;
    let to = this.size;
    for (let at = start; at < end; at++) {
      if (isSpecial[bytes[at]] !== 0) return false;
      memory[to++] = bytes[at];
    }
    this.size = to;
    return true;
  }

  /** Takes back what was written from `start` on, as a string. */
  cut(start: number): string {
    const text = Buffer.from(this.memory.buffer, start, this.size - start).toString();
    this.size = start;
    return text;
  }

  int64(low: number, high: number): void {
    if (high === 0 && low >= 0) {
      this.#digits(low, 0);
      return;
    }
    const value = high * 2 ** 32 + (low >>> 0);
    const size = Math.abs(value);
    if (!Number.isSafeInteger(value)) {
      this.#ascii(String((BigInt(high) << 32n) + BigInt(low >>> 0)));
      return;
    }
    if (value < 0) this.byte(MINUS);
    const billions = Math.floor(size / 1e9);
    if (billions > 0) this.#digits(billions, 0);
    this.#digits(size - billions * 1e9, 0, billions > 0 ? 9 : 1);
  }

  /** A finite float32 as `shortestFloat` gives it. With `showsPoint`, a whole one ends in `.0`. -0 always does. */
  float(value: number, showsPoint: boolean): void {
    const size = Math.abs(value);
    if (size < LEAST_QUICK || size >= MOST_QUICK) {
      if (Object.is(value, 0)) {
        this.#digits(0, showsPoint ? 1 : 0);
        return;
      }
      const text = numberText(shortestFloat(value));
      this.#ascii((showsPoint || text === "-0") && !/[.e]/.test(text) ? `${text}.0` : text);
      return;
    }
    let decimals = 0;
    while (size * POWERS[decimals] < 1e5) decimals++;
    let digits = Math.round(size * POWERS[decimals]);
    while (Math.fround(digits / POWERS[decimals]) !== size) digits = Math.round(size * POWERS[++decimals]);
    digits |= 0;
    for (; decimals > 0 && digits % 10 === 0; decimals--) digits = (digits / 10) | 0;
    if (value < 0) this.byte(MINUS);
    if (decimals === 0 && showsPoint) this.#digits(10 * digits, 1);
    else this.#digits(digits, decimals);
  }

  #ascii(text: string): void {
    this.reserve(text.length);
    for (let at = 0; at < text.length; at++) this.memory[this.size++] = text.charCodeAt(at);
  }

  /** A number below 2^31, with a point before its last `decimals` digits. */
  #digits(value: number, decimals: number, least = decimals + 1): void {
    this.reserve(NUMBER_BYTES);
    const { memory, size } = this;
    let count = least;
    while (count < 10 && value >= POWERS[count]) count++;
    const point = decimals > 0 ? size + count - decimals : -1;
    this.size = decimals > 0 ? size + count + 1 : size + count;
    for (let at = this.size - 1, rest = value | 0; at >= size; at--) {
      if (at === point) {
        memory[at] = DOT;
      } else {
        const next = (rest / 10) | 0;
        memory[at] = ZERO + rest - 10 * next;
        rest = next;
      }
    }
  }
}
