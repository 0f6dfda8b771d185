// --csv and --json: a line for each point. No point is kept, so a first pass looks for the restarts.

import { entryFor } from "../../files/collections.ts";
import type { ScalarPoint } from "../../files/events/read.ts";
import { type EventFile, type EventVisitor, KeptPoints, type RunReader } from "../../files/events/runs.ts";
import { stringify } from "../../reflect/json/stringify.ts";
import { scalarJson } from "../../reflect/json/to-json.ts";
import { numberText } from "../../reflect/numbers.ts";
import { show } from "../../wire/errors.ts";
import type { CommandContext } from "../command.ts";
import { csvText } from "../output/text.ts";
import { type Counts, scalarVisitor, type View } from "./board.ts";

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

/** What is known of one tag's points. */
interface TagRows {
  kept: KeptPoints;
  /** The number of the next point to be written or left out, and that of the last one that was written. */
  next: number;
  lastWritten: number;
}

/** Writes the lines of one run. */
class RunRows {
  readonly #run: string;
  readonly #context: CommandContext;
  readonly #tags = new Map<string, TagRows>();
  readonly #counter: EventVisitor;
  readonly #writer: EventVisitor;

  constructor(run: string, context: CommandContext, counts: Counts) {
    const { options, terminal } = context;
    const format = (options.csv ? csvFormat : jsonFormat)(run);
    const rowsOf = (tag: string): TagRows =>
      entryFor(this.#tags, tag, () => ({ kept: new KeptPoints(), next: 0, lastWritten: -1 }));
    let lines = "";
    const { visit, pause } = scalarVisitor(context, (point) => {
      const rows = rowsOf(point.tag);
      const index = rows.next++;
      if (!options.keepDiscarded && !rows.kept.keeps(index)) return void counts.discarded++;
      counts.shown++;
      rows.lastWritten = index;
      lines += format(point);
    });
    this.#run = run;
    this.#context = context;
    this.#counter = scalarVisitor(context, ({ tag, step }) => rowsOf(tag).kept.add(step));
    this.#writer = {
      visit,
      async pause(file, offset) {
        const text = lines;
        lines = "";
        await pause(file, offset);
        await terminal.print(text);
      },
    };
  }

  async write(reader: RunReader, files: readonly EventFile[]): Promise<boolean> {
    const { options, terminal } = this.#context;
    if (options.keepDiscarded) return (await reader.readNew(files, this.#writer)).length > 0;
    const spans = await reader.readNew(files, this.#counter);
    const undone = [...this.#tags.values()].filter(
      ({ kept, lastWritten }) => lastWritten >= 0 && !kept.keeps(lastWritten),
    );
    for (const rows of undone) rows.lastWritten = -1;
    if (undone.length > 0)
      await terminal.warn(`the run ${show(this.#run)} was restarted, which discards points that are already written`);
    await reader.readAgain(spans, this.#writer);
    return spans.length > 0;
  }
}

/** Starts with the header, for CSV. */
export async function rowsView(context: CommandContext): Promise<View> {
  const { options, terminal } = context;
  const counts = { shown: 0, discarded: 0 };
  const runs = new Map<string, RunRows>();
  if (options.csv) await terminal.print("run,tag,step,wall_time,value\n");
  return {
    read: (run, reader, files) => entryFor(runs, run, () => new RunRows(run, context, counts)).write(reader, files),
    async forget(name) {
      runs.delete(name);
      await terminal.warn(`the run ${show(name)} has lost events, so its lines start again`);
    },
    show: async () => ({ ...counts }),
  };
}
