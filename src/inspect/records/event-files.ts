import { Event } from "../../messages/index.ts";
import type { Context } from "../context.ts";
import { fileInput, type Input } from "../places/input.ts";
import { restoreNames } from "../places/names.ts";
import type { Place } from "../places/place.ts";
import { recordCompression, recordType } from "./detect.ts";

export interface EventFile {
  /** As in TensorBoard: the file's folder, from the log directory on. */
  run: string;
  input: Input;
}

/** A file named as TensorBoard expects counts whatever it holds: it may be only just begun, or damaged. */
function hasEventName({ name }: Place): boolean {
  return name.includes("tfevents");
}

async function holdsEvents(input: Input, context: Context): Promise<boolean> {
  return (await recordCompression(input, context)) !== undefined && (await recordType(input, context)) === Event;
}

/**
 * The event files of a log directory at any depth, each run's in the order in which they were begun. A place that is
 * itself a file counts only by its name.
 */
export async function findEventFiles(root: Place, context: Context): Promise<EventFile[]> {
  const files: EventFile[] = [];
  const seen = new Set<string>();

  async function search(place: Place, names: string[]): Promise<void> {
    const found = await place.look(context.limits);
    if (found?.is === "file") {
      const input = fileInput(place.path, found.file, context);
      const isEvents = hasEventName(place) || (place !== root && (await holdsEvents(input, context)));
      if (isEvents) files.push({ run: restoreNames(names.slice(0, -1).join("/")) || ".", input });
    }
    if (found?.is !== "folder" || seen.has(found.id ?? place.path)) return;
    seen.add(found.id ?? place.path);
    const inside = (await place.directory.list?.("", context.limits)) ?? [];
    for (const name of inside.filter((each) => !each.startsWith(".")).sort()) {
      await search(place.child(name), [...names, name]);
    }
  }

  await search(root, []);
  return files;
}
