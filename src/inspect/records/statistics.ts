import { shortestFloat } from "../../reflect/numbers.ts";
import type { FeatureData } from "../../tensor/feature-values.ts";
import { decodeUtf8 } from "../../wire/utf8.ts";
import { measureCell, type RichCell, type Row, Span } from "../report/cells.ts";
import { countText, shorten } from "../report/wording.ts";
import type { Commonest } from "./commonest.ts";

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
const SHOWN_STRINGS = 3;
const SHOWN_CHARS = 20;

/** Never rounded to 100% or 0%, which would hide the few records that differ. */
function shareCell(share: number): RichCell {
  const text = share === 1 ? "100%" : share < 0.001 ? "<0.1%" : `${Math.min(99.9, Math.round(1000 * share) / 10)}%`;
  return { json: share, text, alignRight: true };
}

function boundCell(bound: number | bigint | undefined): Row[string] {
  return typeof bound === "number" ? measureCell(shortestFloat(bound)) : bound;
}

function commonestCell(strings: Commonest): RichCell | undefined {
  const top = strings.top(LISTED_STRINGS);
  if (top.length === 0) return undefined;
  const [key, sign] = strings.isExact ? ["count", ""] : ["atLeast", "+"];
  const texts = top.map(([text, count]) => `${JSON.stringify(shorten(text, SHOWN_CHARS))} ${countText(count)}${sign}`);
  return {
    json: top.map(([value, count]) => ({ value, [key]: count })),
    text: texts.slice(0, SHOWN_STRINGS).join(", "),
  };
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

  row(name: string, share: number): Row {
    return {
      name,
      share: shareCell(share),
      min: boundCell(this.#span.min),
      mean: this.#count > 0 ? measureCell(this.#sum / this.#count) : undefined,
      max: boundCell(this.#span.max),
      notFinite: this.#notFinite || undefined,
      commonest: this.strings && commonestCell(this.strings),
    };
  }

  #addStrings(strings: Uint8Array[]): void {
    for (const bytes of this.strings ? strings : []) {
      const text = bytes.length <= LONGEST_COUNTED_BYTES ? decodeUtf8(bytes) : undefined;
      if (text !== undefined) this.strings?.add(text);
    }
  }
}
