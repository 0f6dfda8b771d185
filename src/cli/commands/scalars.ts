import type { FileError } from "../../files/file-error.ts";
import { isEventFileName } from "../../files/find/names.ts";
import { sleep } from "../../files/io/abort.ts";
import { baseName } from "../../files/io/paths.ts";
import type { Source } from "../../files/io/source.ts";
import { wrongKind } from "../../inspect/faults.ts";
import type { Place } from "../../inspect/place.ts";
import { runsAt } from "../../inspect/run-files.ts";
import type { Subject } from "../../inspect/subject.ts";
import { Event } from "../../messages/index.ts";
import { type Command, type CommandContext, withPlace } from "../command.ts";
import { blame, UsageError } from "../errors.ts";
import { withRereadable } from "../paths.ts";
import { Board } from "../scalars/board.ts";
import { curvesView } from "../scalars/curves.ts";
import { rowsView } from "../scalars/rows.ts";

/** Network disks, where logs often are, do not tell of changes. */
const POLL_MS = 1000;

/** Refuses what is neither a log directory nor an event file. */
function checkHoldsEvents(subject: Subject): void {
  if (subject.records?.codec !== Event && subject.kind !== "empty") {
    throw wrongKind("an event file or a folder with some", subject);
  }
}

export async function openBoard(place: Place, context: CommandContext): Promise<Board> {
  const { csv, json } = context.options;
  return new Board(place, csv || json ? await rowsView(context) : curvesView(context), context);
}

async function showPiped({ place, records }: Subject, context: CommandContext): Promise<void> {
  const { options, terminal } = context;
  const board = await openBoard(place, context);
  const stream = records?.input.source().stream ?? [];
  const show = (source: Source): Promise<void> => board.update(new Map([[".", [{ name: place.label, source }]]]));
  const readsTwice = (options.csv || options.json) && !options.keepDiscarded;
  await (readsTwice ? withRereadable(stream, place.label, terminal, show) : show(stream));
  board.check();
}

async function run(path: string, context: CommandContext): Promise<void> {
  const { options, paths, settings } = context;
  if (options.csv && options.json) throw new UsageError("--csv and --json contradict each other");
  const place = await paths.operand(path);
  if (place.source) {
    if (options.follow) throw new UsageError("--follow takes a file or a folder, not a pipe");
    return withPlace(place, settings, async (subject) => {
      checkHoldsEvents(subject);
      await showPiped(subject, context);
    });
  }

  const faults: FileError[] = [];
  const runs = await runsAt(place, (error) => faults.push(error));
  const isFolder = await place.root.finder.isFolder(place.path);
  // The folder of a job that has only just begun may hold anything, and a file with the right name may be damaged.
  const isLog = isFolder ? runs.size > 0 || options.follow : runs.size > 0 && isEventFileName(baseName(place.path));
  if (!isLog && isFolder)
    blame(
      faults[0] ?? wrongKind("a folder with event files, which have tfevents in their names", { title: "none" }),
      place,
    );
  if (!isLog) await withPlace(place, settings, async (subject) => checkHoldsEvents(subject));

  const board = await openBoard(place, context);
  for (const fault of faults) board.onFault(fault);
  await board.update(runs);
  while (options.follow) {
    await sleep(POLL_MS);
    await board.update(await runsAt(await paths.afresh().operand(path), board.onFault));
  }
  board.check();
}

export const scalars: Command = {
  name: "scalars",
  operands: "PATH",
  summary: "draw the curves in TensorBoard logs, or write CSV",
  details: `Draws the curve of each scalar tag in an event file, or in every run of a log
directory. Files that are still being written are fine. As in TensorBoard, a point
whose step goes back discards the earlier points of its tag from that step on.
--csv and --json write a line for each point: its run, tag, step, wall time and
value.`,
  flags: ["tag", "csv", "follow", "keep-discarded"],
  examples: ["logs/ --tag loss", "logs/ --follow", "logs/ --csv > scalars.csv"],

  run,
};
