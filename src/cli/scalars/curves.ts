// A chart for each tag of each run.

import { entryFor } from "../../files/collections.ts";
import type { ScalarPoint } from "../../files/events/read.ts";
import { Curves, type EventVisitor } from "../../files/events/runs.ts";
import { countText, plural, roughText } from "../../inspect/wording.ts";
import { printable } from "../../reflect/printable.ts";
import type { CommandContext } from "../command.ts";
import type { Terminal } from "../terminal.ts";
import { scalarVisitor, type View } from "./board.ts";
import { chartLines } from "./chart.ts";

const MAX_COLUMNS = 120;
const CLEAR_SCREEN = "\x1b[H\x1b[J";

/** A heading, then the chart if there is one. */
type Drawing = string[];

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

/** The points of one run. */
interface RunCurves {
  curves: Curves<ScalarPoint>;
  visitor: EventVisitor;
  /** By tag. They are kept until the next event, so that runs which have ended cost nothing to follow. */
  drawings?: Map<string, Drawing> | undefined;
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
export function curvesView(context: CommandContext): View {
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

  function begin(): RunCurves {
    const curves = new Curves<ScalarPoint>(options.keepDiscarded);
    return { curves, visitor: scalarVisitor(context, (point) => curves.add(point)) };
  }

  return {
    async read(name, reader, files) {
      const run = entryFor(runs, name, begin);
      const hasChanged = (await reader.readNew(files, run.visitor)).length > 0;
      if (hasChanged) run.drawings = undefined;
      return hasChanged;
    },
    async forget(name) {
      runs.delete(name);
    },
    async show() {
      const counts = { shown: 0, discarded: 0 };
      const columns = Math.min(terminal.columns, MAX_COLUMNS);
      // A tag's curves follow one another, so that runs can be compared.
      const byTag = new Map<string, Drawing[]>();
      for (const [name, run] of runs) {
        const { points, discarded } = run.curves;
        run.drawings ??= new Map(Array.from(points, ([tag, curve]) => [tag, drawingOf(name, curve, columns)]));
        for (const [tag, drawing] of run.drawings) entryFor(byTag, tag, (): Drawing[] => []).push(drawing);
        for (const { length } of points.values()) counts.shown += length;
        counts.discarded += discarded;
      }
      await print([...byTag.values()].flat());
      return counts;
    },
  };
}
