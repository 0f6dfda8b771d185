import { setTimeout as delay } from "node:timers/promises";
import type { Source } from "../../files/io/source.ts";
import { type Subject, wrongKind } from "../../inspect/format.ts";

import { eventFileFinder } from "../../inspect/records/event-files.ts";
import { Event } from "../../messages/index.ts";
import { type Context, settingsOf, withPath } from "../context.ts";
import { UsageError } from "../errors.ts";
import { displayName, placeOf } from "../paths.ts";
import { openBoard } from "../scalars/board.ts";
import type { LogFile } from "../scalars/run-log.ts";
import { withSpooled } from "../scalars/spool.ts";
import type { Command } from "./command.ts";

/** Network disks, where logs often are, do not tell of changes. */
const POLL_MS = 1000;

/** With --follow, it asks `find` for the files again and again. */
async function showScalars(path: string, files: LogFile[], context: Context, find?: () => Promise<LogFile[]>) {
  const board = await openBoard(displayName(path), context);
  await board.update(files);
  while (find && context.options.follow) {
    await delay(POLL_MS);
    await board.update(await find());
  }
  board.check();
}

/** Refuses what is neither a log directory nor an event file. */
function checkHoldsEvents(subject: Subject): void {
  if (subject.records?.codec !== Event && subject.kind !== "empty") {
    throw wrongKind("an event file or a folder with some", subject);
  }
}

function showPiped(path: string, subject: Subject, context: Context): Promise<void> {
  checkHoldsEvents(subject);
  const input = subject.records?.input;
  if (!input) return showScalars(path, [], context);
  const { csv, json, keepDiscarded } = context.options;
  const show = (source: Source) => showScalars(path, [{ run: ".", name: input.name, source }], context);
  const readsTwice = (csv || json) && !keepDiscarded;
  return readsTwice ? withSpooled(input.name, input.stream(), show) : show(input.stream());
}

export const scalars: Command = {
  name: "scalars",
  operands: "PATH",
  summary: "draw the curves in TensorBoard logs, or write CSV",
  details: `Draws the curve of each scalar tag in an event file, or in every run of a log
directory. Files that are still being written are fine. As in TensorBoard, a job
that was restarted at some step discards its earlier points from that step on.
--csv and --json write a line for each point: its run, tag, step, wall time and
value.`,
  flags: ["tag", "csv", "follow", "keep-discarded"],
  examples: ["logs/ --tag loss", "logs/ --follow", "logs/ --csv > scalars.csv"],

  async run(path, context) {
    const { options, terminal } = context;
    if (options.csv && options.json) throw new UsageError("--csv and --json contradict each other");
    const place = placeOf(path, terminal);
    const settings = settingsOf(context);
    const found = await place.look(settings.limits);
    if (found?.is === "stream") {
      if (options.follow) throw new UsageError("--follow takes a file or a folder, not a pipe");
      return withPath(path, context, (subject) => showPiped(path, subject, context));
    }
    const find = eventFileFinder(place, settings);
    const files = await find();
    // The folder of a job that has only just begun may hold anything.
    const mayFill = options.follow && found?.is === "folder";
    if (files.length === 0 && !mayFill) await withPath(path, context, async (subject) => checkHoldsEvents(subject));
    return showScalars(path, files, context, find);
  },
};
