import { shortestFloat } from "../../reflect/numbers.ts";
import type { FeatureData } from "../../tensor/feature-values.ts";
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

export class Statistics {
  /** Set by the owner, who knows how many features can afford one. */
  strings: Commonest | undefined;
  readonly #span = new Span<number | bigint>();
  #count = 0;
  #sum = 0;
  #notFinite = 0;

  add(data: FeatureData): void {
    if (Array.isArray(data)) this.#addStrings(data);
    else this.#addNumbers(data);
  }

  #addNumbers(data: Float32Array | BigInt64Array): void {
    for (const value of data) {
      const number = Number(value);
      if (Number.isFinite(number)) {
        this.#span.add(value);
        this.#sum += number;
        this.#count++;
      } else {
        this.#notFinite++;
      }
    }
  }

  facts(name: string, share: number): StatisticsFacts {
    const { min, max } = this.#span;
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

  #addStrings(strings: Uint8Array[]): void {
    for (const bytes of this.strings ? strings : []) {
      const text = bytes.length <= LONGEST_COUNTED_BYTES ? decodeUtf8(bytes) : undefined;
      if (text !== undefined) this.strings?.add(text);
    }
  }
}
