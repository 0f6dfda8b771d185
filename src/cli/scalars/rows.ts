// --csv and --json: a line for each point. No point is kept, so a first pass looks for the restarts.
import type { ScalarPoint } from "../../files/index.ts";
import { entryFor } from "../../inspect/records/tally.ts";
import type { Event } from "../../messages/index.ts";
import { stringify } from "../../reflect/json/stringify.ts";
import { scalarJson } from "../../reflect/json/to-json.ts";
import { numberText } from "../../reflect/numbers.ts";
import { show } from "../../wire/errors.ts";
import type { Context } from "../context.ts";
import { csvText } from "../output/csv.ts";
import type { LogFile, RunLog, Visitor } from "./run-log.ts";
import { type Counts, type View, wantedScalars } from "./view.ts";

type Format = (point: ScalarPoint) => string;

function csvFormat(run: string): Format {
  const starts = new Map<string, string>();
  return ({ tag, step, wallTime, value }) => {
    const start = entryFor(starts, tag, () => `${csvText(run)},${csvText(tag)}`);
    return `${start},${step},${wallTime},${numberText(value)}\n`;
  };
}

function jsonFormat(run: string): Format {
  return ({ tag, step, wallTime, value }) =>
    `${stringify({ run, tag, step: scalarJson(step), wallTime: scalarJson(wallTime), value: scalarJson(value) })}\n`;
}

/** Writes the lines of one run. */
class RunRows implements Visitor {
  readonly #run: RunLog;
  readonly #context: Context;
  readonly #counts: Counts;
  readonly #pick: (event: Event) => ScalarPoint[];
  readonly #format: Format;
  readonly #lastWritten = new Map<string, { point: ScalarPoint; position: number }>();
  #lines = "";

  constructor(run: RunLog, context: Context, counts: Counts) {
    this.#run = run;
    this.#context = context;
    this.#counts = counts;
    this.#pick = wantedScalars(context.options);
    this.#format = (context.options.csv ? csvFormat : jsonFormat)(run.name);
  }

  async write(files: LogFile[]): Promise<void> {
    const { options, terminal } = this.#context;
    const run = this.#run;
    if (options.keepDiscarded) return void (await run.readOn(files, this));
    const stretches = await run.readOn(files);
    if ([...this.#lastWritten.values()].some(({ point, position }) => run.restarts.discards(point, position))) {
      this.#lastWritten.clear();
      await terminal.warn(`the run ${show(run.name)} was restarted, which discards points that are already written`);
    }
    await run.readAgain(stretches, this);
  }

  visit(event: Event, position: number): void {
    const { keepDiscarded, follow } = this.#context.options;
    for (const point of this.#pick(event)) {
      if (!keepDiscarded && this.#run.restarts.discards(point, position)) {
        this.#counts.discarded++;
        continue;
      }
      this.#counts.shown++;
      this.#lines += this.#format(point);
      if (follow) this.#lastWritten.set(point.tag, { point, position });
    }
  }

  pause(): Promise<void> {
    const lines = this.#lines;
    this.#lines = "";
    return this.#context.terminal.print(lines);
  }
}

/** Starts with the header, for CSV. */
export async function rowsView(context: Context): Promise<View> {
  const { options, terminal } = context;
  const counts = { shown: 0, discarded: 0 };
  const runs = new Map<string, RunRows>();
  if (options.csv) await terminal.print("run,tag,step,wall_time,value\n");
  return {
    read: (run, files) => entryFor(runs, run.name, () => new RunRows(run, context, counts)).write(files),
    async forget({ name }) {
      runs.delete(name);
      await terminal.warn(`the run ${show(name)} has lost events, so its lines start again`);
    },
    show: async () => ({ ...counts }),
  };
}
