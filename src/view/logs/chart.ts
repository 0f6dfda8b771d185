// One tag's chart: it reads out the values under the pointer, and zooms in on a range of steps.

import { isDrawable, type Line } from "../../inspect/explore/curve.ts";
import type { Chart } from "../../inspect/explore/logs.ts";
import type { Range } from "../../inspect/report.ts";
import { countText } from "../../inspect/wording.ts";
import { printable } from "../../reflect/printable.ts";
import { button, fill, html, styled, svg } from "../dom.ts";
import { failure } from "../slot.ts";
import { valueText } from "./axis.ts";
import type { Board } from "./board.ts";
import { HEIGHT, type Plot, plotOf } from "./plot.ts";

/** Of the points this near to the pointer sideways, the one nearest in height is read. That makes a spike easy to hit. */
const SNAP_PIXELS = 3;

/** A shorter drag is a click. */
const LEAST_DRAG_PIXELS = 8;

const MOST_READ_OUT = 12;

/** In pixels from the chart's top left. The keyboard's has no height. */
interface Pointer {
  x: number;
  y?: number;
}

/** The place from the left that the pointer reads: its own, or that of a point close by. */
function snapped({ lines }: Chart, { xOf, yOf }: Plot, { x, y }: Pointer): number {
  let best = { x, distance: Number.POSITIVE_INFINITY };
  for (const { steps, values } of y === undefined ? [] : lines) {
    for (const [at, step] of steps.entries()) {
      const sideways = Math.abs(xOf(step) - x);
      const distance = Math.hypot(sideways, yOf(values[at]) - (y ?? 0));
      if (sideways <= SNAP_PIXELS && distance < best.distance) best = { x: xOf(step), distance };
    }
  }
  return best.x;
}

function nearestPoint({ steps }: Line, { xOf }: Plot, x: number): number {
  const distances = steps.map((step) => Math.abs(xOf(step) - x));
  return distances.indexOf(Math.min(...distances));
}

/** A chart, which is drawn only while it is in sight. */
export class ChartCard {
  readonly element: HTMLElement;
  readonly #tag: string;
  readonly #board: Board;
  readonly #area: HTMLElement;
  readonly #canvas = html("div");
  readonly #marks = svg("g");
  readonly #readout = html("div", { class: "readout", role: "status", hidden: true });
  readonly #reset = button("Show all steps", () => this.#zoom(undefined), "small");
  #drawn: { chart: Chart; plot: Plot } | undefined;
  #steps: Range | undefined;
  #pointer: Pointer | undefined;
  #dragStart: number | undefined;
  #isInSight = false;
  #isStale = true;
  #isDrawing = false;

  constructor(tag: string, board: Board) {
    this.#tag = tag;
    this.#board = board;
    this.#reset.hidden = true;
    this.#area = html(
      "div",
      {
        class: "plot",
        tabindex: 0,
        role: "application",
        "aria-label": `Chart of ${printable(tag)}. The arrow keys read its values, + zooms in, and Escape shows all steps.`,
        onpointerdown: (event: PointerEvent) => this.#onDown(event),
        onpointermove: (event: PointerEvent) => this.#point(this.#placeOf(event)),
        onpointerup: (event: PointerEvent) => this.#onUp(event),
        onpointercancel: () => this.#leave(),
        // A finger leaves as soon as it is lifted, and then its reading is wanted.
        onpointerleave: (event: PointerEvent) => event.pointerType !== "touch" && this.#leave(),
        onblur: () => this.#leave(),
        ondblclick: () => this.#zoom(undefined),
        onkeydown: (event: KeyboardEvent) => this.#onKey(event),
      },
      this.#canvas,
      this.#readout,
    );
    styled(this.#area, { height: `${HEIGHT}px` });
    const header = html("header", {}, html("h3", {}, printable(tag)), this.#reset);
    this.element = html("article", { class: "card chart", "aria-label": printable(tag) }, header, this.#area);
    new ResizeObserver(() => this.refresh()).observe(this.#area);
    new IntersectionObserver((entries) => {
      this.#isInSight = entries.at(-1)?.isIntersecting ?? false;
      void this.#draw();
    }).observe(this.#area);
  }

  /** The data or the settings have changed. */
  refresh(): void {
    this.#isStale = true;
    void this.#draw();
  }

  /** Changes that come while it draws are taken together afterwards. */
  async #draw(): Promise<void> {
    const width = this.#area.clientWidth;
    if (this.#isDrawing || !this.#isStale || !this.#isInSight || width === 0) return;
    [this.#isDrawing, this.#isStale] = [true, false];
    const { ask, smoothing, isLog, chosenRuns, colorOf } = this.#board;
    try {
      const runs = chosenRuns.map(({ name }) => name);
      const chart = await ask("chart", { tag: this.#tag, runs, smoothing, isLog, steps: this.#steps, columns: width });
      const plot = plotOf(chart, { width, isLog, isSmoothed: smoothing > 0, colorOf });
      plot.element.append(this.#marks);
      fill(this.#canvas, plot.element);
      this.#drawn = { chart, plot };
      this.#point(this.#pointer);
    } catch (error) {
      fill(this.#canvas, failure(error));
    }
    this.#isDrawing = false;
    await this.#draw();
  }

  #placeOf({ clientX, clientY }: PointerEvent): { x: number; y: number } {
    const { left, top } = this.#area.getBoundingClientRect();
    return { x: clientX - left, y: clientY - top };
  }

  #point(pointer: Pointer | undefined): void {
    this.#pointer = pointer;
    this.#readout.hidden = !pointer || !this.#drawn?.chart.lines.length;
    fill(this.#marks);
    if (!pointer || !this.#drawn) return;
    const { chart, plot } = this.#drawn;
    const { smoothing, isLog, colorOf, labelOf } = this.#board;
    const x = snapped(chart, plot, pointer);
    const points = chart.lines.map((line) => {
      const at = nearestPoint(line, plot, x);
      return { run: line.run, step: line.steps[at], value: line.values[at], smoothed: line.smoothed[at] };
    });
    const start = this.#dragStart ?? pointer.x;
    fill(
      this.#marks,
      svg("rect", {
        class: "cursor",
        x: Math.min(start, pointer.x),
        width: Math.abs(pointer.x - start) + 1,
        height: HEIGHT - 24,
      }),
      points.map(
        ({ run, step, smoothed }) =>
          isDrawable(smoothed, isLog) &&
          svg("circle", { class: colorOf(run), cx: plot.xOf(step), cy: plot.yOf(smoothed), r: 4 }),
      ),
    );
    const distance = ({ smoothed }: (typeof points)[number]): number =>
      Math.abs(plot.yOf(smoothed) - (pointer.y ?? 0)) || 0;
    const shown = points.sort((a, b) => distance(a) - distance(b)).slice(0, MOST_READ_OUT);
    // The characters of a name that fit on one line beside the figures.
    const room = Math.max(12, (Math.min(this.#area.clientWidth, 520) - (smoothing > 0 ? 250 : 170)) / 7.5);
    const row = (cell: "th" | "td", first: HTMLElement | string, ...texts: (string | false)[]): HTMLElement =>
      html(
        "tr",
        {},
        html(cell, {}, first),
        texts.map((text) => text && html(cell, {}, text)),
      );
    fill(
      this.#readout,
      html(
        "table",
        {},
        row("th", "Run", "Step", "Value", smoothing > 0 && "Smoothed"),
        shown
          .sort((a, b) => b.smoothed - a.smoothed)
          .map(({ run, step, value, smoothed }) =>
            row("td", labelOf(run, room), countText(step), valueText(value), smoothing > 0 && valueText(smoothed)),
          ),
      ),
    );
    const { top, bottom } = this.#area.getBoundingClientRect();
    this.#readout.classList.toggle(
      "above",
      bottom + this.#readout.offsetHeight > innerHeight && top > innerHeight - bottom,
    );
  }

  #leave(): void {
    this.#dragStart = undefined;
    this.#point(undefined);
  }

  #onDown(event: PointerEvent): void {
    this.#point(this.#placeOf(event));
    if (event.button !== 0 || event.pointerType === "touch") return;
    this.#dragStart = this.#placeOf(event).x;
    this.#area.setPointerCapture(event.pointerId);
  }

  #onUp(event: PointerEvent): void {
    const [start, end] = [this.#dragStart, this.#placeOf(event).x];
    this.#dragStart = undefined;
    if (start !== undefined && Math.abs(end - start) >= LEAST_DRAG_PIXELS)
      this.#zoomBetween(Math.min(start, end), Math.max(start, end));
  }

  #onKey(event: KeyboardEvent): void {
    if (!this.#drawn || event.ctrlKey || event.metaKey || event.altKey) return;
    const { chart, plot } = this.#drawn;
    const steps = chart.lines
      .flatMap((line) => line.steps)
      .filter((step) => step >= chart.steps.min && step <= chart.steps.max);
    const places = steps.map(plot.xOf).sort((a, b) => a - b);
    const { x } = this.#pointer ?? {};
    const reach = event.shiftKey ? 20 : 1;
    const moves: Record<string, number | undefined> = {
      Home: places[0],
      End: places.at(-1),
      ArrowRight: x === undefined ? places[0] : (places.find((place) => place >= x + reach) ?? places.at(-1)),
      ArrowLeft: x === undefined ? places.at(-1) : (places.findLast((place) => place <= x - reach) ?? places[0]),
    };
    const [width, moved] = [this.#area.clientWidth, moves[event.key]];
    if (moved !== undefined) this.#point({ x: moved });
    else if (event.key === "+") this.#zoomBetween((x ?? width / 2) - width / 8, (x ?? width / 2) + width / 8);
    else if (event.key === "Escape") this.#zoom(undefined);
    else return;
    event.preventDefault();
  }

  #zoomBetween(from: number, to: number): void {
    if (!this.#drawn) return;
    const { chart, plot } = this.#drawn;
    const min = Math.max(chart.steps.min, Math.floor(plot.stepAt(from)));
    const max = Math.min(chart.steps.max, Math.ceil(plot.stepAt(to)));
    if (min < max) this.#zoom({ min, max });
  }

  #zoom(steps: Range | undefined): void {
    if (document.activeElement === this.#reset) this.#area.focus();
    this.#steps = steps;
    this.#reset.hidden = !steps;
    this.refresh();
  }
}
