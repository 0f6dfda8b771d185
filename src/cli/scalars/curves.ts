// A chart for each tag of each run.
import { LoggedPoints } from "../../files/events/restarts.ts";
import type { ScalarPoint } from "../../files/index.ts";
import { entryFor } from "../../inspect/records/tally.ts";
import { countText, plural, roughText } from "../../inspect/report/wording.ts";
import type { Event } from "../../messages/index.ts";
import { printable } from "../../reflect/printable.ts";
import type { Context } from "../context.ts";
import { chartLines } from "../output/chart.ts";
import type { Terminal } from "../terminal.ts";
import type { RunLog, Visitor } from "./run-log.ts";
import { type Counts, type View, wantedScalars } from "./view.ts";

const MAX_COLUMNS = 120;
const CLEAR_SCREEN = "\x1b[H\x1b[J";

/** A heading, then the chart if there is one. */
type Drawing = string[];

interface Curve extends Counts {
  drawing: Drawing;
}

function drawingOf(run: string, points: ScalarPoint[], columns: number): Drawing {
  const last = points.at(-1);
  if (!last) return [];
  const gaps = points.filter(({ value }) => !Number.isFinite(value)).length;
  const count = plural(points.length, "point") + (gaps > 0 ? ` (${countText(gaps)} not finite)` : "");
  const name = printable(run === "." ? last.tag : `${last.tag} in ${run}`);
  return [
    `${name}: ${roughText(last.value)} at step ${countText(last.step)}, ${count}`,
    ...chartLines(points, columns),
  ];
}

/** Keeps the points of one run. */
class RunCurves implements Visitor {
  readonly #run: RunLog;
  readonly #context: Context;
  readonly #pick: (event: Event) => ScalarPoint[];
  readonly #points = new Map<string, LoggedPoints<ScalarPoint>>();
  /** Until the next event, so that runs which have ended cost nothing to follow. */
  #curves: Map<string, Curve> | undefined;

  constructor(run: RunLog, context: Context) {
    this.#run = run;
    this.#context = context;
    this.#pick = wantedScalars(context.options);
  }

  visit(event: Event, position: number): void {
    this.#curves = undefined;
    for (const point of this.#pick(event)) {
      entryFor(this.#points, point.tag, () => new LoggedPoints<ScalarPoint>()).add(point, position);
    }
  }

  /** By tag. */
  curves(): Map<string, Curve> {
    this.#curves ??= new Map(Array.from(this.#points, ([tag, logged]) => [tag, this.#curveOf(logged)]));
    return this.#curves;
  }

  #curveOf(logged: LoggedPoints<ScalarPoint>): Curve {
    const { options, terminal } = this.#context;
    const points = options.keepDiscarded ? logged.all : logged.keptBy(this.#run.restarts);
    const drawing = drawingOf(this.#run.name, points, Math.min(terminal.columns, MAX_COLUMNS));
    return { drawing, shown: points.length, discarded: logged.all.length - points.length };
  }
}

/** A tag's curves follow one another, so that runs can be compared. */
function curvesOf(runs: Iterable<RunCurves>): Curve[] {
  const tags = new Map<string, Curve[]>();
  for (const run of runs) for (const [tag, curve] of run.curves()) entryFor(tags, tag, (): Curve[] => []).push(curve);
  return [...tags.values()].flat();
}

/** An empty line follows each chart but the last. */
function linesOf(drawings: Drawing[]): string[] {
  return drawings.flatMap((lines, at) => (lines.length > 1 && at < drawings.length - 1 ? [...lines, ""] : lines));
}

/** What fits in the window, above a line for a warning and one for the cursor. Headings take the place of charts. */
function screenOf(drawings: Drawing[], { rows }: Terminal): string[] {
  const room = Math.max(2, rows - 2);
  const lines = linesOf(drawings);
  if (lines.length <= room) return lines;
  const advice = `The window is too small for ${plural(drawings.length, "curve")}: choose some with --tag.`;
  return [...drawings.slice(0, room - 1).map(([heading]) => heading), advice];
}

/** With --follow it redraws a terminal's window. Other output gets each curve again when it has changed. */
export function curvesView(context: Context): View {
  const { options, terminal } = context;
  const runs = new Map<string, RunCurves>();
  let printed = new Set<string>();

  async function print(drawings: Drawing[]): Promise<void> {
    const redraws = options.follow && terminal.isInteractive;
    const changed = drawings.filter((lines) => !printed.has(lines.join("\n")));
    const gap = printed.size > 0 && changed.length > 0 ? "\n" : "";
    printed = new Set(drawings.map((lines) => lines.join("\n")));
    await terminal.print(redraws ? CLEAR_SCREEN : gap);
    for (const line of redraws ? screenOf(drawings, terminal) : linesOf(changed)) await terminal.print(`${line}\n`);
  }

  return {
    async read(run, files) {
      await run.readOn(
        files,
        entryFor(runs, run.name, () => new RunCurves(run, context)),
      );
    },
    async forget({ name }) {
      runs.delete(name);
    },
    async show() {
      const curves = curvesOf(runs.values());
      await print(curves.filter(({ shown }) => shown > 0).map(({ drawing }) => drawing));
      const total = (count: keyof Counts): number => curves.reduce((sum, curve) => sum + curve[count], 0);
      return { shown: total("shown"), discarded: total("discarded") };
    },
  };
}
