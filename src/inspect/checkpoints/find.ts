// Which files of a folder make up checkpoints.
import { checkpointPrefixes, findCheckpoint, findState, STATE_FILE } from "../../files/checkpoint/find-checkpoint.ts";
import { isTable } from "../../files/checkpoint/table.ts";
import { FileError } from "../../files/file-error.ts";
import { type Directory, findFile } from "../../files/io/directory.ts";
import { joinPath } from "../../files/io/paths.ts";
import { readUpTo } from "../../files/io/source.ts";
import type { Context } from "../context.ts";
import { type DataError, faultOf, isDataError } from "../faults.ts";
import type { Folder } from "../format.ts";
import type { Place } from "../places/place.ts";

const MAX_CLIMBS = 8;

export interface Location {
  directory: Directory;
  prefix: string;
  version: 1 | 2;
  /** It is one file, with nothing around it. */
  isLone?: boolean;
}

export const DATA_SHARD = /\.data-\d+-of-\d+$/;
/** The files that TensorFlow names after a checkpoint's prefix, besides the data shards. */
export const TABLE_ENDING = /\.index$|-\d{5}-of-\d{5}$/;

/** The checkpoint that a path in a directory leads to. It throws if there is a part of one, or several. */
export async function locate(directory: Directory, path: string, context: Context): Promise<Location | undefined> {
  try {
    const { prefix, version } = await findCheckpoint(directory, path, context.limits);
    return { directory, prefix, version };
  } catch (error) {
    if (error instanceof FileError && error.code === "NOT_FOUND" && (error.file ?? "") === path) return undefined;
    throw error;
  }
}

/** The checkpoint that a folder stands for. Its `checkpoint` file may lead out of it, as to `../best/ckpt-1`. */
export async function locateIn(folder: Place, context: Context): Promise<Location | undefined> {
  for (let [root, path, climbs] = [folder, "", 0]; ; climbs++) {
    try {
      return await locate(root.directory, path, context);
    } catch (error) {
      const parent = root.parent();
      if (!parent || climbs === MAX_CLIMBS || faultOf(error).code !== "BAD_PATH") throw error;
      [root, path] = [parent, joinPath(root.name, path)];
    }
  }
}

/** For `catch`, where something else can be made of a checkpoint that is not whole. */
export function noneIfIncomplete(error: unknown): undefined {
  if (error instanceof FileError && ["NOT_FOUND", "AMBIGUOUS", "BAD_PATH"].includes(error.code)) return undefined;
  throw error;
}

/** A table's first key is empty, so one that has lost its footer still starts with two lengths of zero. */
export async function isOrWasTable({ directory }: Place, name: string, { limits }: Context): Promise<boolean> {
  const file = await findFile(directory, name, limits);
  if (!file) return false;
  const [shared, own] = await readUpTo(file, 0, 2, limits);
  return (shared === 0 && own === 0) || isTable(file, limits);
}

/** Other programs write `.index` files too, so one that is no table counts only beside a data shard. */
export async function prefixesIn(folder: Folder, context: Context): Promise<Set<string>> {
  const names = new Set(await folder.names());
  const withData = new Set([...names].filter((name) => DATA_SHARD.test(name)).map(stemOf));
  const prefixes = new Set<string>();
  for (const prefix of await checkpointPrefixes(folder.place.directory, "", context.limits)) {
    const index = `${prefix}.index`;
    if (!names.has(index) || withData.has(prefix) || (await isOrWasTable(folder.place, index, context))) {
      prefixes.add(prefix);
    }
  }
  return prefixes;
}

export function stemOf(name: string): string {
  return name.replace(DATA_SHARD.test(name) ? DATA_SHARD : TABLE_ENDING, "");
}

export function isCheckpointFile(name: string): boolean {
  return name === STATE_FILE || name.endsWith(".meta") || stemOf(name) !== name;
}

/** Why a folder's `checkpoint` file leads to no checkpoint. Other programs have files of that name too. */
export async function stateFault(folder: Folder, context: Context): Promise<DataError | undefined> {
  const { directory } = folder.place;
  const state = await findState(directory, "", context.limits).catch(faultOf);
  if (isDataError(state)) return (await prefixesIn(folder, context)).size > 0 ? state : undefined;
  const found = state?.modelCheckpointPath && (await locateIn(folder.place, context).catch(faultOf));
  return isDataError(found) ? found : undefined;
}
