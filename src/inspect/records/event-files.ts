import { isEventFileName } from "../../files/events/find-runs.ts";
import { FileError } from "../../files/file-error.ts";
import type { RandomAccessFile } from "../../files/io/source.ts";
import { Event } from "../../messages/index.ts";
import type { Context } from "../context.ts";
import { fileInput } from "../places/input.ts";
import { restoreNames } from "../places/names.ts";
import type { Place } from "../places/place.ts";
import { recordCompression, recordType } from "./detect.ts";

export interface EventFile {
  /** As in TensorBoard: the file's folder, from the log directory on. */
  run: string;
  name: string;
  source: RandomAccessFile;
  /** When it was found. */
  size: number;
}

/** A running job makes and removes files, such as checkpoints, while its folder is searched. */
function unlessGone(error: unknown): void {
  if (!(error instanceof FileError && ["NOT_FOUND", "CHANGED"].includes(error.code))) throw error;
}

/**
 * Makes the function that finds the event files at a place, at any depth. A run's come in the order of their names, as
 * TensorBoard reads them.
 */
export function eventFileFinder(root: Place, context: Context): () => Promise<EventFile[]> {
  /** So that each search looks only into the files that have changed. */
  const judged = new Map<string, { size: number; holdsEvents: boolean }>();

  async function isEventFile({ name, path }: Place, file: RandomAccessFile): Promise<boolean> {
    // A file named as TensorBoard expects counts whatever it holds: it may be only just begun, or damaged.
    if (name.includes("tfevents")) return isEventFileName(name);
    const { size } = file;
    const known = judged.get(path);
    if (known?.size === size) return known.holdsEvents;
    const input = fileInput(path, file, context);
    const isRecords = (await recordCompression(input, context)) !== undefined;
    const holdsEvents = isRecords && (await recordType(input, context)) === Event;
    judged.set(path, { size, holdsEvents });
    return holdsEvents;
  }

  return async () => {
    const files: EventFile[] = [];
    const seen = new Set<string>();

    async function search(place: Place, names: string[]): Promise<void> {
      const found = await place.look(context.limits);
      if (found?.is === "file" && (await isEventFile(place, found.file))) {
        const run = restoreNames(names.slice(0, -1).join("/")) || ".";
        files.push({ run, name: place.path, source: found.file, size: found.file.size });
      }
      if (found?.is !== "folder" || seen.has(found.id ?? place.path)) return;
      seen.add(found.id ?? place.path);
      const inside = (await place.directory.list?.("", context.limits)) ?? [];
      for (const name of inside.filter((each) => !each.startsWith(".")).sort()) {
        await search(place.child(name), [...names, name]).catch(unlessGone);
      }
    }

    await search(root, []);
    return files;
  };
}
