import { readdir, realpath } from "node:fs/promises";
import { basename, join, relative, sep } from "node:path";
import { Event } from "../../messages/index.ts";
import type { Context } from "../context.ts";
import { identify, statOf, wrongKind } from "./identify.ts";
import { fileInput, type Input } from "./input.ts";
import { recordCompression, recordType } from "./records.ts";

export interface EventFile {
  /** As in TensorBoard: the file's folder, from the log directory on. */
  run: string;
  input: Input;
}

/** A file named as TensorBoard expects counts whatever it holds: it may be only just begun, or damaged. */
function hasEventName(path: string): boolean {
  return basename(path).includes("tfevents");
}

async function isEventFile(input: Input, { options }: Context): Promise<boolean> {
  if (hasEventName(input.name)) return true;
  return (await recordCompression(input, options)) !== undefined && (await recordType(input, options)) === Event;
}

async function* filesBelow(
  root: string,
  folder: string,
  seen: Set<string>,
  context: Context,
): AsyncGenerator<EventFile> {
  const real = await realpath(folder);
  if (seen.has(real)) return;
  seen.add(real);
  for (const name of (await readdir(folder)).filter((each) => !each.startsWith(".")).sort()) {
    const path = join(folder, name);
    const stats = await statOf(path);
    if (stats?.isDirectory()) yield* filesBelow(root, path, seen, context);
    const input = stats?.isFile() && fileInput(path, context.terminal);
    if (input && (await isEventFile(input, context))) {
      yield { run: relative(root, folder).replaceAll(sep, "/") || ".", input };
    }
  }
}

/** One event file, or those of a log directory at any depth, each run's in the order in which they were begun. */
export async function findEventFiles(path: string, context: Context): Promise<EventFile[]> {
  const files: EventFile[] = [];
  const stats = path === "-" ? undefined : await statOf(path);
  if (stats?.isFile() && hasEventName(path)) return [{ run: ".", input: fileInput(path, context.terminal) }];
  if (stats?.isDirectory()) {
    for await (const file of filesBelow(path, path, new Set(), context)) files.push(file);
    if (files.length > 0) return files;
  }
  const subject = await identify(path, context);
  if (subject.kind === "records" && subject.codec === Event) return [{ run: ".", input: subject.input }];
  if (subject.kind === "empty") return [];
  throw wrongKind("an event file or a folder with some", subject);
}
