// The range and the spread of a tensor's values.

import type { HistogramBucket } from "../../files/events/summary-values.ts";
import { blocksOf } from "../../files/io/buffers.ts";
import { type TensorEntry, widthOf } from "../../files/tensors.ts";
import { numericTensor } from "../../tensor/content.ts";
import { type DTypeInfo, findDType, type NumericData, type Tensor } from "../../tensor/dtypes.ts";
import type { Context } from "../context.ts";
import { numbersOf } from "../weights.ts";
import { tensorNode } from "./nodes.ts";
import { summaryOf } from "./tree.ts";

/** The figures cover the finite values. A 64-bit integer is a string, and a complex number counts by its magnitude. */
export interface NumberFacts {
  min?: number | string;
  mean?: number;
  max?: number | string;
  nans: number;
  infinities: number;
  zeros: number;
}

/** Undefined for a tensor of strings or of messages. */
function realNumbers(tensor: Tensor): NumericData | undefined {
  if (Array.isArray(tensor.data)) return undefined;
  const data = numbersOf(tensor);
  if (findDType(tensor.dtype)?.lanes === 1) return data;
  return Float64Array.from({ length: data.length / 2 }, (_, at) =>
    Math.hypot(Number(data[2 * at]), Number(data[2 * at + 1])),
  );
}

/** Keeps a sum of the largest doubles finite. A power of two changes no digit. */
const SUM_SCALE = 2 ** -48;

/** Sums up numbers of any dtype, keeping none of them. */
export class NumberTally {
  #min: number | bigint = Number.POSITIVE_INFINITY;
  #max: number | bigint = Number.NEGATIVE_INFINITY;
  #sum = 0;
  #finite = 0;
  #nans = 0;
  #infinities = 0;
  #zeros = 0;

  add(tensor: Tensor): void {
    const data = realNumbers(tensor) ?? [];
    for (let at = 0; at < data.length; at++) {
      const value = data[at];
      const number = Number(value);
      if (Number.isNaN(number)) this.#nans++;
      else if (!Number.isFinite(number)) this.#infinities++;
      else {
        if (value < this.#min) this.#min = value;
        if (value > this.#max) this.#max = value;
        if (number === 0) this.#zeros++;
        this.#sum += number * SUM_SCALE;
        this.#finite++;
      }
    }
  }

  facts(): NumberFacts {
    const counts = { nans: this.#nans, infinities: this.#infinities, zeros: this.#zeros };
    if (this.#finite === 0) return counts;
    const [min, max] = [this.#min, this.#max].map((end) => (typeof end === "bigint" ? String(end) : end));
    // The sum is rounded, which could take the mean past either end.
    const mean = Math.min(Math.max(this.#sum / this.#finite / SUM_SCALE, Number(min)), Number(max));
    return { min, mean, max, ...counts };
  }
}

/** What one tensor's values are like. Strings have only `first`. */
export interface TensorSummary {
  numbers?: NumberFacts;
  /** Of equal width, from the least value to the greatest. */
  histogram: HistogramBucket[];
  /** Its first values. */
  first: string;
}

const BUCKETS = 40;

/** A larger tensor is read twice, in blocks of this size, and so never held whole. */
const BLOCK_BYTES = 0x2000000;

/** Makes the function that goes over a tensor's values once more. */
async function partsOf(
  name: string,
  entry: TensorEntry,
  context: Context,
): Promise<() => AsyncIterable<Tensor> | Tensor[]> {
  const { dtype, stored } = entry;
  const width = widthOf(dtype);
  if (!stored || !width || stored.size <= BLOCK_BYTES) {
    const tensor = await entry.read();
    return () => [tensor];
  }
  let done = 0;
  return async function* () {
    for await (const block of blocksOf(stored.chunks(), BLOCK_BYTES, 0)) {
      context.limits.signal?.throwIfAborted();
      done += block.length / 2;
      context.onProgress?.({ file: name, unit: "byte", done, total: stored.size });
      yield numericTensor(findDType(dtype) as DTypeInfo, [block.length / width], block, true);
    }
  };
}

async function histogramOf(
  parts: AsyncIterable<Tensor> | Tensor[],
  min: number,
  max: number,
): Promise<HistogramBucket[]> {
  const counts = new Float64Array(min === max ? 1 : BUCKETS);
  // In halves, as the distance between two finite numbers may not be finite.
  const halfSpan = max / 2 - min / 2;
  for await (const part of parts) {
    const data = realNumbers(part) ?? [];
    for (let at = 0; at < data.length; at++) {
      const value = Number(data[at]);
      const bucket = Math.floor(((value / 2 - min / 2) / halfSpan) * counts.length) || 0;
      if (Number.isFinite(value)) counts[Math.min(bucket, counts.length - 1)]++;
    }
  }
  const edge = (at: number): number => (at === counts.length ? max : 2 * (min / 2 + halfSpan * (at / counts.length)));
  return Array.from(counts, (count, at) => ({ left: edge(at), right: edge(at + 1), count }));
}

/** Reads a tensor, and sums it up. */
export async function tensorSummary(name: string, entry: TensorEntry, context: Context): Promise<TensorSummary> {
  const parts = await partsOf(name, entry, context);
  const tally = new NumberTally();
  let first: string | undefined;
  for await (const part of parts()) {
    first ??= summaryOf(tensorNode(name, part, context));
    tally.add(part);
  }
  const numbers = widthOf(entry.dtype) ? tally.facts() : undefined;
  const histogram =
    numbers?.min === undefined ? [] : await histogramOf(parts(), Number(numbers.min), Number(numbers.max));
  return { numbers, histogram, first: first ?? "" };
}
