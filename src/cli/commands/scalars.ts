import { FileError, readScalars, type ScalarPoint } from "../../files/index.ts";
import { explain, faultOf } from "../../inspect/faults.ts";
import { type Subject, wrongKind } from "../../inspect/format.ts";
import { type EventFile, findEventFiles } from "../../inspect/records/event-files.ts";
import { entryFor } from "../../inspect/records/tally.ts";
import { countText, plural, roughText } from "../../inspect/report/wording.ts";
import { Event } from "../../messages/index.ts";
import { stringify } from "../../reflect/json/stringify.ts";
import { scalarJson } from "../../reflect/json/to-json.ts";
import { numberText } from "../../reflect/numbers.ts";
import { printable } from "../../reflect/printable.ts";
import { show } from "../../wire/errors.ts";
import { type Context, settingsOf, withPath } from "../context.ts";
import { displayName, placeOf } from "../disk.ts";
import { UsageError } from "../errors.ts";
import { chartLines, type Point } from "../output/chart.ts";
import { csvText } from "../output/csv.ts";
import type { Terminal } from "../terminal.ts";
import type { Command } from "./command.ts";

const MAX_COLUMNS = 120;

type RunScalar = ScalarPoint & { run: string };

async function* scalarsOf(files: EventFile[], { options }: Context, onDamage: (error: Error) => void) {
  const wanted = options.tag?.toLowerCase() ?? "";
  for (const { run, input } of files) {
    try {
      for await (const scalar of readScalars(input.stream(), { ...options.limits, growing: true, onDamage })) {
        if (scalar.tag.toLowerCase().includes(wanted)) yield { run, ...scalar };
      }
    } catch (error) {
      // One broken file should not hide the other runs.
      onDamage(faultOf(error));
    }
  }
}

function csvLine({ run, tag, step, wallTime, value }: RunScalar): string {
  return [csvText(run), csvText(tag), step, wallTime, numberText(value)].join(",");
}

function jsonLine({ run, tag, step, wallTime, value }: RunScalar): string {
  return stringify({ run, tag, step: scalarJson(step), wallTime: scalarJson(wallTime), value: scalarJson(value) });
}

function curveText(tag: string, run: string, points: Point[], columns: number): string {
  const last = points[points.length - 1];
  const gaps = points.filter(({ value }) => !Number.isFinite(value)).length;
  const count = plural(points.length, "point") + (gaps > 0 ? ` (${countText(gaps)} not finite)` : "");
  const name = printable(run === "." ? tag : `${tag} in ${run}`);
  const heading = `${name}: ${roughText(last.value)} at step ${countText(last.step)}, ${count}`;
  return [heading, ...chartLines(points, columns), ""].join("\n");
}

/** A tag's curves follow one another, so that runs can be compared. Returns the number of tags. */
async function printCurves(scalars: AsyncIterable<RunScalar>, terminal: Terminal): Promise<number> {
  const tags = new Map<string, Map<string, Point[]>>();
  for await (const { run, tag, step, value } of scalars) {
    const runs = entryFor(tags, tag, () => new Map<string, Point[]>());
    entryFor(runs, run, (): Point[] => []).push({ step, value });
  }
  let gap = "";
  for (const [tag, runs] of tags) {
    for (const [run, points] of runs) {
      await terminal.print(gap + curveText(tag, run, points, Math.min(terminal.columns, MAX_COLUMNS)));
      gap = points.length > 1 ? "\n" : "";
    }
  }
  return tags.size;
}

async function printRows(scalars: AsyncIterable<RunScalar>, { options, terminal }: Context): Promise<number> {
  let count = 0;
  if (options.csv) await terminal.print("run,tag,step,wall_time,value\n");
  for await (const scalar of scalars) {
    await terminal.print(`${options.csv ? csvLine(scalar) : jsonLine(scalar)}\n`);
    count++;
  }
  return count;
}

async function printScalars(files: EventFile[], path: string, context: Context): Promise<void> {
  const { options, terminal } = context;
  let faults = 0;
  const points = scalarsOf(files, context, (error) => {
    faults++;
    void terminal.warn(explain(error, displayName(path)));
  });
  const found = await (options.csv || options.json ? printRows(points, context) : printCurves(points, terminal));
  if (faults > 0) throw new FileError("BAD_FORMAT", `skipped ${plural(faults, "damaged part")}`);
  const filter = options.tag === undefined ? "" : ` with ${show(options.tag)} in their tag`;
  if (found === 0) await terminal.warn(`${displayName(path)}: there are no scalars${filter}`);
}

/** For a path that is neither a log directory nor named as an event file. */
function eventFilesOf(subject: Subject): EventFile[] {
  if (subject.records?.codec === Event) return [{ run: ".", input: subject.records.input }];
  if (subject.kind === "empty") return [];
  throw wrongKind("an event file or a folder with some", subject);
}

export const scalars: Command = {
  name: "scalars",
  operands: "PATH",
  summary: "draw the curves in TensorBoard logs, or write CSV",
  details: `Draws the curve of each scalar tag in an event file, or in every run of a log
directory. Files that are still being written are fine. --csv and --json write a
line for each point: its run, tag, step, wall time and value.`,
  flags: ["tag", "csv"],
  examples: ["logs/ --tag loss", "logs/ --csv > scalars.csv"],

  async run(path, context) {
    const { options, terminal } = context;
    if (options.csv && options.json) throw new UsageError("--csv and --json contradict each other");
    const files = await findEventFiles(placeOf(path, terminal), settingsOf(context));
    if (files.length > 0) return printScalars(files, path, context);
    return withPath(path, context, (subject) => printScalars(eventFilesOf(subject), path, context));
  },
};
