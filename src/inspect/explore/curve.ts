// The scalars of one tag in one run, and the few of them that a chart needs.

import { KeptPoints } from "../../files/events/runs.ts";
import type { Range } from "../report.ts";

/** How a chart shows its curves. */
export interface ChartSettings {
  /** From 0 to below 1: the weight of the past in a moving average. */
  smoothing: number;
  /** Only values above 0 can be drawn. */
  isLog: boolean;
  /** How many places there are from left to right. */
  columns: number;
}

/** Points that were logged, in the order of their steps. Each has its value, and the smoothed one. */
export interface Line {
  steps: number[];
  values: number[];
  smoothed: number[];
}

/** Whether a value has a place on a chart's axis. */
export function isDrawable(value: number, isLog: boolean): boolean {
  return Number.isFinite(value) && (!isLog || value > 0);
}

function doubled(array: Float64Array): Float64Array {
  const larger = new Float64Array(2 * array.length);
  larger.set(array);
  return larger;
}

/** A point takes 16 bytes here, and 8 more once it is smoothed. */
export class Curve {
  readonly #kept = new KeptPoints();
  #steps: Float64Array = new Float64Array(8);
  #values: Float64Array = new Float64Array(8);
  #smoothed: { weight: number; total: number; values: Float64Array } | undefined;

  get length(): number {
    return this.#kept.count;
  }

  /** How many points restarts have taken away. */
  get discarded(): number {
    return this.#kept.total - this.length;
  }

  get steps(): Range {
    return { min: this.#steps[0], max: this.#steps[this.length - 1] };
  }

  get lastValue(): number {
    return this.#values[this.length - 1];
  }

  add(step: bigint, value: number): void {
    this.#kept.add(step);
    const at = this.length - 1;
    if (at === this.#steps.length) [this.#steps, this.#values] = [doubled(this.#steps), doubled(this.#values)];
    this.#steps[at] = Number(step);
    this.#values[at] = value;
  }

  /**
   * The points that draw the same picture as all those between two steps: of each column its first, its last, its
   * extremes, and one that cannot be drawn. The nearest point on either side is included, for the line to lead to.
   */
  line({ min, max }: Range, { smoothing, isLog, columns }: ChartSettings): Line {
    const [steps, values, smoothed] = [this.#steps, this.#values, this.#smooth(smoothing)];
    const first = Math.max(0, this.#countBelow(min) - 1);
    const end = Math.min(this.length, this.#countBelow(max) + 1);
    const width = (max - min) / columns || 1;
    const picked: number[] = [];
    for (let start = first, stop = first; start < end; start = stop) {
      const edge = min + (Math.floor((steps[start] - min) / width) + 1) * width;
      stop = Math.min(end, Math.max(start + 1, this.#countBelow(edge)));
      const chosen = [start, stop - 1, ...extremes(values, start, stop, isLog)];
      if (smoothed !== values) chosen.push(...extremes(smoothed, start, stop, isLog));
      picked.push(...[...new Set(chosen)].sort((a, b) => a - b));
    }
    const pick = (from: Float64Array): number[] => picked.map((at) => from[at]);
    return { steps: pick(steps), values: pick(values), smoothed: pick(smoothed) };
  }

  #countBelow(step: number): number {
    let [low, high] = [0, this.length];
    while (low < high) {
      const middle = (low + high) >>> 1;
      if (this.#steps[middle] < step) low = middle + 1;
      else high = middle;
    }
    return low;
  }

  /** TensorBoard's moving average, which makes up for starting at 0 and passes over what is not finite. */
  #smooth(weight: number): Float64Array {
    if (weight === 0) return this.#values;
    const { total } = this.#kept;
    if (this.#smoothed?.weight === weight && this.#smoothed.total === total) return this.#smoothed.values;
    const values = this.#values.slice(0, this.length);
    for (let at = 0, average = 0, share = 0; at < values.length; at++) {
      if (!Number.isFinite(values[at])) continue;
      // `share` is what all points so far weigh together. Moving by a difference keeps a constant curve constant.
      share = share * weight + (1 - weight);
      average += ((values[at] - average) * (1 - weight)) / share;
      values[at] = average;
    }
    this.#smoothed = { weight, total, values };
    return values;
  }
}

/** The positions of the least value, the greatest, and one that cannot be drawn. `start` stands for any that is lacking. */
function extremes(values: Float64Array, start: number, stop: number, isLog: boolean): number[] {
  let [least, greatest, gap] = [start, start, start];
  let [low, high] = [Number.POSITIVE_INFINITY, Number.NEGATIVE_INFINITY];
  for (let at = start; at < stop; at++) {
    const value = values[at];
    if (!isDrawable(value, isLog)) {
      gap = at;
      continue;
    }
    if (value < low) {
      low = value;
      least = at;
    }
    if (value > high) {
      high = value;
      greatest = at;
    }
  }
  return [least, greatest, gap];
}
