import { realpath } from "node:fs/promises";
import type { Context } from "../context.ts";
import { type DataError, faultOf } from "../errors.ts";
import { folderItems } from "./folder.ts";
import { identifyItem, statOf } from "./identify.ts";
import type { Subject } from "./subject.ts";

export interface Unreadable {
  kind: "unreadable";
  path: string;
  fault: DataError;
}

/** Identifies an item of a folder. One that is broken must not hide the others. */
export function tryItem(path: string, context: Context): Promise<Subject | Unreadable> {
  context.terminal.progress(() => path);
  return identifyItem(path, context).catch((error) => ({ kind: "unreadable", path, fault: faultOf(error) }));
}

/** The subject itself, or for a folder everything in it at any depth. A link back to a folder is followed once. */
export async function* walk(
  subject: Subject | Unreadable,
  context: Context,
  seen = new Set<string>(),
): AsyncGenerator<Subject | Unreadable> {
  // A checkpoint's folder stands for the latest one, but holds the earlier ones too.
  const hasSiblings =
    subject.kind === "checkpoint" && subject.prefix !== "" && (await statOf(subject.path))?.isDirectory();
  if (subject.kind !== "folder" && !hasSiblings) return yield subject;
  const real = await realpath(subject.path);
  if (seen.has(real)) return;
  seen.add(real);
  for (const path of await folderItems(subject.path)) yield* walk(await tryItem(path, context), context, seen);
}
