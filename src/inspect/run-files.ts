import { entryFor } from "../files/collections.ts";
import type { EventFile } from "../files/events/runs.ts";
import type { FileError } from "../files/file-error.ts";
import { findRuns } from "../files/find/finder.ts";
import type { Place } from "./place.ts";

/** Event files, by the names of their runs. */
export type RunFiles = Map<string, EventFile[]>;

/** The event files of each run in a log directory, or the file at a place. */
export async function runsAt({ root, path }: Place, onFault: (error: FileError) => void): Promise<RunFiles> {
  const { finder } = root;
  const runs: RunFiles = new Map();
  for (const [run, paths] of (await finder.isFolder(path))
    ? await findRuns(finder, path, onFault)
    : [[".", [path]] as const]) {
    for (const each of paths) {
      const source = await finder.open(each).catch((error) => onFault(error));
      if (source) entryFor(runs, run, (): EventFile[] => []).push({ name: root.labelOf(each), source });
    }
  }
  return runs;
}
