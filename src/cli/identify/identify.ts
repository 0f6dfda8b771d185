import type { Stats } from "node:fs";
import { stat } from "node:fs/promises";
import { FileError } from "../../files/file-error.ts";
import type { Context } from "../context.ts";
import { checkpointAt } from "./checkpoint.ts";
import { identifyFile } from "./file.ts";
import { identifyFolder } from "./folder.ts";
import { openInput } from "./input.ts";
import { describe, type Subject } from "./subject.ts";

export function statOf(path: string): Promise<Stats | undefined> {
  return stat(path).catch((error: NodeJS.ErrnoException) => {
    if (error.code === "ENOENT" || error.code === "ENOTDIR") return undefined;
    throw new FileError("IO", error.message, { file: path }, error);
  });
}

/** Tells what a file, a folder, a checkpoint's prefix or standard input is. */
export async function identify(path: string, context: Context): Promise<Subject> {
  const stats = path === "-" ? undefined : await statOf(path);
  if (stats?.isDirectory()) {
    const folder = await identifyFolder(path);
    // A folder with one thing in it stands for that thing.
    return folder.kind === "folder" && folder.items.length === 1 ? identifyItem(folder.items[0], context) : folder;
  }
  if (stats || path === "-") return identifyFile(path, await openInput(path, context), context.options);
  const checkpoint = await checkpointAt(path, false);
  if (checkpoint) return checkpoint;
  throw new FileError("NOT_FOUND", "no such file, folder or checkpoint", { file: path });
}

/** Like `identify`, for a path that we came across: reading a pipe or a device there could wait forever. */
export async function identifyItem(path: string, context: Context): Promise<Subject> {
  const stats = await statOf(path);
  if (stats && !stats.isFile() && !stats.isDirectory())
    return { kind: "other", path, size: 0, description: "a pipe or a device" };
  return identify(path === "-" ? "./-" : path, context);
}

/** For a command that was given something it cannot use. */
export function wrongKind(expected: string, subject: Subject, hint?: string): FileError {
  return new FileError("BAD_FORMAT", `expected ${expected}, found ${describe(subject)}${hint ? ` (${hint})` : ""}`);
}
