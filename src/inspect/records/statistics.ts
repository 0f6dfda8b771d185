import { GrowingBuffer } from "../../files/io/buffers.ts";
import { shortestFloat } from "../../reflect/numbers.ts";
import type { ExampleScanner, ScannedValues } from "../../tensor/example-scanner.ts";
import { BYTES_LIST, FLOAT_LIST } from "../../tensor/feature-values.ts";
import { decodeUtf8 } from "../../wire/bytes.ts";
import { Span } from "../report.ts";

const COUNTERS = 256;

interface Counter {
  slot: number;
  /** Where its string lies. */
  start: number;
  length: number;
  count: number;
  /** Another in the same slot. */
  next: Counter | undefined;
}

/**
 * Finds the commonest strings in bounded memory, by the method of Misra and Gries. Counts are exact until more
 * strings have come than there are counters. After that, each is short by at most a 257th of all that were added.
 */
export class Commonest {
  isExact = true;
  /** Strings stay bytes, so that counting one allocates nothing. */
  readonly #bytes = new GrowingBuffer();
  #counters: Counter[] = [];
  readonly #slots: (Counter | undefined)[] = new Array(2 * COUNTERS).fill(undefined);

  /** It leaves out bytes that are not UTF-8. */
  add(source: Uint8Array, start: number, end: number): void {
    const length = end - start;
    let hash = 0;
    let allBits = 0;
    for (let at = start; at < end; at++) {
      hash = Math.imul(hash ^ source[at], 0x9e3779b1);
      allBits |= source[at];
    }
    const slot = hash >>> Math.clz32(2 * COUNTERS - 1);
    const { memory } = this.#bytes;
    for (let counter = this.#slots[slot]; counter !== undefined; counter = counter.next) {
      if (counter.length !== length) continue;
      let same = 0;
      while (same < length && memory[counter.start + same] === source[start + same]) same++;
      if (same < length) continue;
      counter.count++;
      return;
    }
    if (allBits > 127 && decodeUtf8(source.subarray(start, end)) === undefined) return;
    if (this.#counters.length === COUNTERS) this.#lowerAll();
    else this.#keep({ slot, start, length, count: 1, next: undefined }, source);
  }

  /** Once counts are short, a count of 1 says only that a string came late. */
  top(count: number): [text: string, count: number][] {
    const known = this.#counters
      .filter((counter) => this.isExact || counter.count > 1)
      .map(({ start, length, count: seen }): [string, number] => [
        decodeUtf8(this.#bytes.memory.subarray(start, start + length)) as string,
        seen,
      ]);
    return known.sort(([a, inA], [b, inB]) => inB - inA || (a < b ? -1 : 1)).slice(0, count);
  }

  /** Copies a counter's string from `source`, which may be a later part of the same memory. */
  #keep(counter: Counter, source: Uint8Array): void {
    const { start, length, slot } = counter;
    this.#bytes.reserve(length);
    const { memory, size } = this.#bytes;
    for (let at = 0; at < length; at++) memory[size + at] = source[start + at];
    this.#bytes.size += length;
    counter.start = size;
    counter.next = this.#slots[slot];
    this.#slots[slot] = counter;
    this.#counters.push(counter);
  }

  #lowerAll(): void {
    const counters = this.#counters;
    this.isExact = false;
    this.#counters = [];
    this.#slots.fill(undefined);
    const bytes = this.#bytes.take();
    for (const counter of counters) if (--counter.count > 0) this.#keep(counter, bytes);
  }
}

/** What the values of one feature are like. */
export interface StatisticsFacts {
  name: string;
  /** The part of the records that have it, from 0 to 1. */
  share: number;
  /** A string for int64. */
  min?: number | string;
  mean?: number;
  max?: number | string;
  /** How many values are NaN or infinite. They count in no other figure. */
  notFinite?: number;
  /** `atLeast` stands in place of `count` where there were too many different strings to count each. */
  commonest?: { value: string; count?: number; atLeast?: number }[];
}

/** A longer string is a document or an image, and no category. */
const LONGEST_COUNTED_BYTES = 128;
const LISTED_STRINGS = 5;

function boundOf(bound: number | bigint | undefined): number | string | undefined {
  return typeof bound === "number" ? shortestFloat(bound) : bound?.toString();
}

export class Statistics {
  /** Set by the owner, who knows how many features can afford one. */
  strings: Commonest | undefined;
  #leastFloat = Number.POSITIVE_INFINITY;
  #greatestFloat = Number.NEGATIVE_INFINITY;
  /** Those that a `number` holds exactly are kept apart, since a `bigint` for each would take most of the time. */
  #leastInteger = Number.POSITIVE_INFINITY;
  #greatestInteger = Number.NEGATIVE_INFINITY;
  readonly #largeIntegers = new Span<bigint>();
  #count = 0;
  #sum = 0;
  #notFinite = 0;

  add(scanner: ExampleScanner<unknown>, { list, first, length }: ScannedValues): void {
    for (let at = first; at < first + 2 * length; at += 2) {
      if (list === BYTES_LIST) this.#addString(scanner, at);
      else if (list === FLOAT_LIST) this.#addFloat(scanner.floats[at]);
      else this.#addInt64(scanner, at);
    }
  }

  #addFloat(value: number): void {
    if (Number.isFinite(value)) {
      if (value < this.#leastFloat) this.#leastFloat = value;
      if (value > this.#greatestFloat) this.#greatestFloat = value;
      this.#sum += value;
      this.#count++;
    } else {
      this.#notFinite++;
    }
  }

  #addInt64(scanner: ExampleScanner<unknown>, at: number): void {
    const value = scanner.words[at + 1] * 2 ** 32 + (scanner.words[at] >>> 0);
    if (Math.abs(value) > Number.MAX_SAFE_INTEGER) {
      this.#largeIntegers.add(scanner.int64At(at));
    } else {
      if (value < this.#leastInteger) this.#leastInteger = value;
      if (value > this.#greatestInteger) this.#greatestInteger = value;
    }
    this.#sum += value;
    this.#count++;
  }

  #addString(scanner: ExampleScanner<unknown>, at: number): void {
    const { bytes, words } = scanner;
    if (words[at + 1] - words[at] <= LONGEST_COUNTED_BYTES) this.strings?.add(bytes, words[at], words[at + 1]);
  }

  facts(name: string, share: number): StatisticsFacts {
    const all = new Span<number | bigint>();
    const floats = [this.#leastFloat, this.#greatestFloat].filter(Number.isFinite);
    const integers = [this.#leastInteger, this.#greatestInteger].filter(Number.isFinite).map(BigInt);
    for (const bound of [...floats, ...integers, this.#largeIntegers.min, this.#largeIntegers.max]) {
      if (bound !== undefined) all.add(bound);
    }
    const { min, max } = all;
    const [least, greatest] = [boundOf(min), boundOf(max)];
    const top = this.strings?.top(LISTED_STRINGS) ?? [];
    const commonest = top.map(([value, count]) =>
      this.strings?.isExact ? { value, count } : { value, atLeast: count },
    );
    return {
      name,
      share,
      min: least,
      // The sum is rounded, which could take the mean past either end.
      mean: this.#count > 0 ? Math.min(Math.max(this.#sum / this.#count, Number(least)), Number(greatest)) : undefined,
      max: greatest,
      notFinite: this.#notFinite || undefined,
      commonest: commonest.length > 0 ? commonest : undefined,
    };
  }
}
