import { shortestFloat } from "../../reflect/numbers.ts";
import type { ExampleScanner, ScannedValues } from "../../tensor/example-scanner.ts";
import { BYTES_LIST, FLOAT_LIST } from "../../tensor/feature-values.ts";
import { decodeUtf8 } from "../../wire/utf8.ts";
import { Span } from "../report.ts";

const COUNTERS = 256;

/**
 * Finds the commonest strings in bounded memory, by the method of Misra and Gries. Counts are exact until more
 * strings have come than there are counters. After that, each is short by at most a 257th of all that were added.
 */
export class Commonest {
  isExact = true;
  readonly #counts = new Map<string, number>();

  add(text: string): void {
    const counts = this.#counts;
    const count = counts.get(text);
    if (count !== undefined || counts.size < COUNTERS) {
      counts.set(text, (count ?? 0) + 1);
      return;
    }
    this.isExact = false;
    for (const [other, left] of counts) {
      if (left > 1) counts.set(other, left - 1);
      else counts.delete(other);
    }
  }

  /** Once counts are short, a count of 1 says only that a string came late. */
  top(count: number): [text: string, count: number][] {
    const known = [...this.#counts].filter(([, seen]) => this.isExact || seen > 1);
    return known.sort(([a, inA], [b, inB]) => inB - inA || (a < b ? -1 : 1)).slice(0, count);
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

/** Up to this length, joining characters is quicker than a call of the decoder. */
const SHORT_TEXT_BYTES = 12;

function shortAscii(bytes: Uint8Array, start: number, end: number): string | undefined {
  if (end - start > SHORT_TEXT_BYTES) return undefined;
  let text = "";
  for (let at = start; at < end; at++) {
    if (bytes[at] > 127) return undefined;
    text += String.fromCharCode(bytes[at]);
  }
  return text;
}

export class Statistics {
  /** Set by the owner, who knows how many features can afford one. */
  strings: Commonest | undefined;
  readonly #floats = new Span();
  /** Those that a `number` holds exactly are kept apart, since a `bigint` for each would take most of the time. */
  readonly #smallIntegers = new Span();
  readonly #integers = new Span<bigint>();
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
      this.#floats.add(value);
      this.#sum += value;
      this.#count++;
    } else {
      this.#notFinite++;
    }
  }

  #addInt64(scanner: ExampleScanner<unknown>, at: number): void {
    const value = scanner.words[at + 1] * 2 ** 32 + (scanner.words[at] >>> 0);
    if (Number.isSafeInteger(value)) this.#smallIntegers.add(value);
    else this.#integers.add(scanner.int64At(at));
    this.#sum += value;
    this.#count++;
  }

  #addString(scanner: ExampleScanner<unknown>, at: number): void {
    const { bytes, words } = scanner;
    if (!this.strings || words[at + 1] - words[at] > LONGEST_COUNTED_BYTES) return;
    const text = shortAscii(bytes, words[at], words[at + 1]) ?? decodeUtf8(scanner.stringAt(at));
    if (text !== undefined) this.strings.add(text);
  }

  facts(name: string, share: number): StatisticsFacts {
    const all = new Span<number | bigint>();
    for (const range of [this.#floats.range(Number), this.#smallIntegers.range(BigInt), this.#integers.range(BigInt)]) {
      for (const bound of Object.values<number | bigint>({ ...range })) all.add(bound);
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
