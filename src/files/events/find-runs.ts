import { FileError } from "../file-error.ts";
import type { AbortOptions } from "../io/abort.ts";
import { type AnyDirectory, findFile, listFolder } from "../io/directory.ts";
import { joinPath } from "../io/paths.ts";
import type { RandomAccessFile } from "../io/source.ts";

/** A directory cannot tell that a link leads back to a folder above it. Linux itself follows 40 links in a path. */
const DEEPEST_FOLDER = 32;

/** Whether TensorBoard takes a file of this name for part of a run. The profiler leaves one that only marks a folder. */
export function isEventFileName(name: string): boolean {
  return name.includes("tfevents") && !name.endsWith(".profile-empty");
}

/** Yields the event files at any depth, each with its run. A run's come in the order of their names. */
export async function* eventFilesIn(
  directory: AnyDirectory,
  options: AbortOptions,
  folders: string[] = [],
): AsyncGenerator<{ run: string; file: RandomAccessFile }> {
  const folder = joinPath(...folders);
  if (folders.length > DEEPEST_FOLDER) {
    const reason = `expected folders at most ${DEEPEST_FOLDER} deep, found more: a link may lead in a circle`;
    throw new FileError("TOO_LARGE", reason, { file: folder });
  }
  const others: string[] = [];
  for (const name of await listFolder(directory, folder, options)) {
    const file = isEventFileName(name) ? await findFile(directory, joinPath(folder, name), options) : undefined;
    if (file) yield { run: folder || ".", file };
    else others.push(name);
  }
  // A file lists like an empty folder.
  for (const name of others) yield* eventFilesIn(directory, options, [...folders, name]);
}
