// Draws the lines of one chart.

import { isDrawable } from "../../inspect/explore/curve.ts";
import type { Chart } from "../../inspect/explore/logs.ts";
import { Span } from "../../inspect/report.ts";
import { type Child, svg } from "../dom.ts";
import { linearAxis, logAxis } from "./axis.ts";

/** The size of a chart, and how its lines look. */
export interface PlotSettings {
  width: number;
  isLog: boolean;
  isSmoothed: boolean;
  colorOf(run: string): string;
}

/** A drawn chart, and where its points lie in pixels. */
export interface Plot {
  element: SVGSVGElement;
  xOf(step: number): number;
  yOf(value: number): number;
  stepAt(x: number): number;
}

/** In pixels. */
export const HEIGHT = 230;
const MARGIN = { top: 14, right: 14, bottom: 24 };
const CHAR_WIDTH = 6.6;
const TICK_GAP = { x: 70, y: 36 };

/** A line of so few points shows each as a dot. */
const MOST_DOTS = 12;

/** A value that cannot be drawn leaves a gap. A point between two gaps is a line of no length, which shows as a dot. */
function pathOf(
  steps: readonly number[],
  values: readonly number[],
  { xOf, yOf }: Omit<Plot, "element">,
  isLog: boolean,
): string {
  const parts = steps.map((step, at) => {
    if (!isDrawable(values[at], isLog)) return "";
    const point = `${xOf(step).toFixed(1)} ${yOf(values[at]).toFixed(1)}`;
    return isDrawable(values[at - 1], isLog) ? `L${point}` : `M${point}h0`;
  });
  return parts.join("");
}

/** The values between the chart's two steps or, if it has none there, those on either side. */
function valueSpan({ steps: { min, max }, lines }: Chart, isLog: boolean): Span {
  const [inside, all] = [new Span(), new Span()];
  for (const { steps, values, smoothed } of lines) {
    for (const [at, step] of steps.entries()) {
      for (const value of [values[at], smoothed[at]]) {
        if (isDrawable(value, isLog)) (step >= min && step <= max ? inside : all).add(value);
      }
    }
  }
  return inside.min === undefined ? all : inside;
}

/** The axes, and each run's line. A cross at the top marks a value that is not finite. */
export function plotOf(chart: Chart, { width, isLog, isSmoothed, colorOf }: PlotSettings): Plot {
  const range = valueSpan(chart, isLog).range(Number);
  const bottom = HEIGHT - MARGIN.bottom;
  const y = (isLog ? logAxis : linearAxis)(range ?? { min: 1, max: 1 }, Math.round((bottom - MARGIN.top) / TICK_GAP.y));
  const left = 14 + CHAR_WIDTH * Math.max(4, ...y.ticks.map(({ label }) => label.length));
  const across = width - MARGIN.right - left;
  const x = linearAxis(chart.steps, Math.max(2, Math.round(across / TICK_GAP.x)), 1);
  const scales = {
    xOf: (step: number): number => left + across * x.shareOf(step),
    yOf: (value: number): number => bottom - 6 - (bottom - 6 - MARGIN.top) * y.shareOf(value),
    stepAt: (at: number): number => chart.steps.min + ((at - left) / across) * (chart.steps.max - chart.steps.min),
  };
  const { xOf, yOf } = scales;

  const axes: Child = [
    range &&
      y.ticks.map(({ value, label }) => [
        svg("path", { class: "grid", d: `M${left} ${Math.round(yOf(value)) + 0.5}h${across}` }),
        svg("text", { class: "y", x: left - 8, y: yOf(value) + 4 }, label),
      ]),
    x.ticks.map(({ value, label }) => [
      svg("path", { class: "axis", d: `M${Math.round(xOf(value)) + 0.5} ${bottom}v4` }),
      svg(
        "text",
        { class: "x", x: Math.min(xOf(value), width - (CHAR_WIDTH * label.length) / 2), y: bottom + 17 },
        label,
      ),
    ]),
    svg("path", { class: "axis", d: `M${left} ${bottom + 0.5}h${across}` }),
    !range &&
      svg(
        "text",
        { class: "x", x: left + across / 2, y: HEIGHT / 2 },
        isLog ? "No value is above 0" : "No value is finite",
      ),
  ];
  const faint = chart.lines.map(
    ({ run, steps, values }) =>
      isSmoothed && svg("path", { class: `raw ${colorOf(run)}`, d: pathOf(steps, values, scales, isLog) }),
  );
  const lines = chart.lines.map(({ run, steps, values, smoothed }) => {
    const crosses = steps
      .filter((_, at) => !Number.isFinite(values[at]))
      .map((step) => `M${xOf(step) - 3} 3l6 6m0 -6l-6 6`);
    const dots = steps.length <= MOST_DOTS ? pathOf(steps, smoothed, scales, isLog).replace(/L([^LM]+)/g, "M$1h0") : "";
    return svg(
      "g",
      { class: colorOf(run) },
      svg("path", { class: "curve", d: pathOf(steps, smoothed, scales, isLog) }),
      dots && svg("path", { class: "dots", d: dots }),
      crosses.length > 0 && svg("path", { class: "not-finite", d: crosses.join("") }),
    );
  });
  // An inner picture cuts off what leads to points outside the range.
  const frame = { x: left - 4, y: 0, width: across + 8, height: bottom };
  const inner = svg("svg", { ...frame, viewBox: Object.values(frame).join(" ") }, faint, lines);
  return { element: svg("svg", { width, height: HEIGHT, "aria-hidden": "true" }, axes, inner), ...scales };
}
