// Where numbers lie along a chart's axis, and which of them get a label.

import type { Range } from "../../inspect/report.ts";
import { countText, roughText } from "../../inspect/wording.ts";

/** One axis of a chart. */
export interface Axis {
  /** From 0 at its start to 1 at its end. */
  shareOf(value: number): number;
  ticks: { value: number; label: string }[];
}

/** A logged number: whole if it is an integer, and otherwise with as many digits as a reader takes in. */
export function valueText(value: number): string {
  if (Number.isSafeInteger(value)) return countText(value);
  return Math.abs(value) < 1e-4 ? Number(roughText(value)).toExponential() : roughText(value);
}

const compact = new Intl.NumberFormat("en-US", { notation: "compact", maximumSignificantDigits: 12 });

function tickText(tick: number): string {
  // Rounding takes away what adding steps such as 0.1 leaves behind.
  const value = Number(tick.toPrecision(12));
  const size = Math.abs(value);
  if (size >= 1e15 || (size > 0 && size < 1e-3)) return value.toExponential().replace("+", "");
  return size >= 1e4 && compact.format(value).length < countText(value).length ? compact.format(value) : String(value);
}

/** About `count` multiples of 1, 2 or 5 times a power of ten. */
function roundValues({ min, max }: Range, count: number, least = 0): number[] {
  const rough = Math.max(max / count - min / count, least);
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * ([1, 2, 5].find((factor) => 1.3 * factor * power >= rough) ?? 10);
  const first = Math.ceil(min / step);
  const values = Array.from({ length: 2 * count }, (_, at) => (first + at) * step);
  return [...new Set(values.filter((value) => value <= max))];
}

function axisOf(shareOf: Axis["shareOf"], values: readonly number[]): Axis {
  return { shareOf, ticks: values.map((value) => ({ value, label: tickText(value) })) };
}

/** With `least`, the ticks are at least that far apart. A single value lies in the middle. */
export function linearAxis({ min, max }: Range, count: number, least?: number): Axis {
  if (min === max) return axisOf(() => 0.5, [Number(min.toPrecision(least ? 16 : 5))]);
  // In halves, as the distance between two finite numbers may not be finite.
  return axisOf((value) => (value / 2 - min / 2) / (max / 2 - min / 2), roundValues({ min, max }, count, least));
}

/** For values above 0. Its ticks are powers of ten, or where those are too few also their doubles and halves. */
export function logAxis(range: Range, count: number): Axis {
  if (range.min === range.max) return linearAxis(range, count);
  const powers = { min: Math.log10(range.min), max: Math.log10(range.max) };
  const first = Math.floor(powers.min);
  const choices = [
    roundValues(powers, count, 1).map((power) => 10 ** power),
    [0, 1, 2]
      .flatMap((above) => [1, 2, 5].map((factor) => factor * 10 ** (first + above)))
      .filter((value) => value >= range.min && value <= range.max),
  ];
  const values = choices[0].length >= 2 ? choices[0] : choices[1].length >= 3 ? choices[1] : roundValues(range, count);
  return axisOf((value) => (Math.log10(value) - powers.min) / (powers.max - powers.min), values);
}
