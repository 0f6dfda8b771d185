import { FileError } from "../../files/file-error.ts";
import { explain } from "../../inspect/faults.ts";
import { entryFor } from "../../inspect/records/tally.ts";
import { plural } from "../../inspect/report/wording.ts";
import { show } from "../../wire/errors.ts";
import type { Context } from "../context.ts";
import { curvesView } from "./curves.ts";
import { rowsView } from "./rows.ts";
import { type LogFile, RunLog } from "./run-log.ts";
import type { Counts, View } from "./view.ts";

/** The scalars of some logs, as the user sees them. */
export interface Board {
  /** Shows what has changed, given all the event files that there are now. */
  update(files: LogFile[]): Promise<void>;
  /** Throws if some damage was skipped. */
  check(): void;
}

/** `name` is what messages call the logs. */
export async function openBoard(name: string, context: Context): Promise<Board> {
  const { options, terminal } = context;
  const writesRows = options.csv || options.json;
  const view: View = writesRows ? await rowsView(context) : curvesView(context);
  const runs = new Map<string, RunLog>();
  const faults = new Set<string>();
  let lastNote: string | undefined;
  let isFirst = true;

  /** Each pass over a file meets its faults again. */
  function onDamage(error: Error): void {
    const key = error instanceof FileError ? `${error.file}:${error.offset ?? error.reason}` : error.message;
    if (!faults.has(key)) void terminal.warn(explain(error, name));
    faults.add(key);
  }

  /** Returns whether anything has changed. */
  async function read(files: LogFile[]): Promise<boolean> {
    const filesOfRuns = new Map<string, LogFile[]>();
    for (const file of files) entryFor(filesOfRuns, file.run, (): LogFile[] => []).push(file);
    const lost = [...runs.values()].filter((run) => run.hasLost(filesOfRuns.get(run.name) ?? []));
    for (const run of lost) {
      runs.delete(run.name);
      await view.forget(run);
    }
    let hasChanged = lost.length > 0;
    for (const [runName, ofRun] of filesOfRuns) {
      const run = entryFor(runs, runName, () => new RunLog(runName, context, onDamage));
      const unread = run.unread(ofRun);
      if (unread.length > 0) await view.read(run, unread);
      hasChanged ||= unread.length > 0;
    }
    return hasChanged;
  }

  function noteOn({ shown, discarded }: Counts): string | undefined {
    if (discarded > 0) return `restarts discarded ${plural(discarded, "point")} (--keep-discarded keeps all points)`;
    if (shown > 0 || faults.size > 0) return undefined;
    const filter = options.tag === undefined ? "" : ` with ${show(options.tag)} in their tag`;
    return `there are no scalars${filter}${options.follow ? " yet" : ""}`;
  }

  return {
    async update(files) {
      if (!(await read(files)) && !isFirst) return;
      isFirst = false;
      const note = noteOn(await view.show());
      await terminal.flush();
      // Redrawing the window has wiped out the last note.
      const isNew = note !== lastNote || (!writesRows && terminal.isInteractive);
      if (note && isNew) await terminal.warn(`${name}: ${note}`);
      lastNote = note;
    },
    check() {
      if (faults.size > 0) throw new FileError("BAD_FORMAT", `skipped ${plural(faults.size, "damaged part")}`);
    },
  };
}
