// Which files a checkpoint's prefix, one of its files or a folder stands for.

import { mismatch, show } from "../../wire/errors.ts";
import { findState, parseStored, STATE_FILE, type StoredPath } from "../checkpoint/state.ts";
import { isTable } from "../checkpoint/table.ts";
import { FileError, notFound } from "../file-error.ts";
import { type Directory, findFile, listFolder } from "../io/directory.ts";
import { baseName, childPath, joinPath, parentOf, portablePath, startsWithDrive } from "../io/paths.ts";
import { type RandomAccessFile, type ReadOptions, readUpTo } from "../io/source.ts";
import { DATA_SHARD, groupNames } from "./names.ts";

export const SAVED_MODEL_PREFIX = "variables/variables";
const V2_ENDING = /\.(index|meta|data-\d+-of-\d+)$/;
/** The state file has question marks in place of the shard's number. */
const V1_SHARD_ENDING = /-(\d{5}|\?{5})-of-(\d{5})$/;
/** Each name of a stored path costs some look-ups, which may be requests. */
const MAX_STORED_NAMES = 8;

export interface CheckpointFiles {
  prefix: string;
  version: 1 | 2;
  /** Version 2's index, or version 1's shards. */
  tables: RandomAccessFile[];
}

type Found = CheckpointFiles | undefined;

export function prefixPath(prefix: string): string {
  if (typeof prefix === "string") return portablePath("", prefix);
  throw new FileError("BAD_PATH", mismatch('a prefix such as "model"', prefix));
}

/** Whether a path in the folder may start with this name. */
function isUsable(folder: string, name: string): boolean {
  return !/[\\\0]|^[a-z]:$/i.test(name) && !(folder === "" && startsWithDrive(name));
}

async function namesIn(directory: Directory, folder: string, options: ReadOptions): Promise<string[]> {
  return directory.list ? listFolder(directory, folder, options) : [];
}

async function findV2(directory: Directory, prefix: string, options: ReadOptions): Promise<Found> {
  const index = await findFile(directory, `${prefix}.index`, options);
  return index && { prefix, version: 2, tables: [index] };
}

/** The number of shards is in `path` if that names one of them, and otherwise takes a listing. */
async function findV1(directory: Directory, prefix: string, path: string, options: ReadOptions): Promise<Found> {
  const single = await findFile(directory, prefix, options);
  if (single) return { prefix, version: 1, tables: [single] };
  const names = (await namesIn(directory, parentOf(prefix), options)).filter((name) => V1_SHARD_ENDING.test(name));
  const listed = names.find((name) => name.replace(V1_SHARD_ENDING, "") === baseName(prefix));
  const digits = V1_SHARD_ENDING.exec(listed ?? path)?.[2];
  const tables: RandomAccessFile[] = [];
  while (tables.length < Number(digits ?? 0)) {
    const name = `${prefix}-${String(tables.length).padStart(5, "0")}-of-${digits}`;
    const table = await findFile(directory, name, options);
    if (table) tables.push(table);
    else if (listed || tables.length > 0) throw notFound(name);
    else break;
  }
  return tables.length > 0 ? { prefix, version: 1, tables } : undefined;
}

/** `path` is a prefix, or the name of one of the files. */
export async function findAtPath(directory: Directory, path: string, options: ReadOptions): Promise<Found> {
  const prefix = path.replace(V2_ENDING.test(path) ? V2_ENDING : V1_SHARD_ENDING, "");
  const bundle =
    (await findV2(directory, path, options)) ??
    (prefix === path ? undefined : await findV2(directory, prefix, options));
  return bundle ?? (baseName(prefix) === STATE_FILE ? undefined : findV1(directory, prefix, path, options));
}

/** Saving to a path that ends in a slash makes files with no name before their endings. */
function findNameless(directory: Directory, folder: string, options: ReadOptions): Promise<Found> {
  return findV2(directory, folder && `${folder}/`, options);
}

/** A path that goes up names another folder's checkpoint, so one of the same name in this folder will not do. */
function climb(folder: string, stored: string, { climbs, names }: StoredPath): string {
  const above = folder === "" ? [] : folder.split("/");
  if (climbs <= above.length) return joinPath(...above.slice(0, -climbs), ...names);
  const reason = mismatch("a checkpoint inside the directory", stored);
  const hint = "open a directory further up, and pass this folder as the prefix";
  throw new FileError("BAD_PATH", `${reason} (${hint})`, { file: joinPath(folder, STATE_FILE) });
}

/** Any other stored path may be stale since the folder moved. Only its last names are tried, in the folder. */
async function findStored(directory: Directory, folder: string, stored: string, options: ReadOptions): Promise<Found> {
  const parsed = parseStored(stored);
  const { isAbsolute, climbs, names } = parsed;
  const elsewhere = !isAbsolute && climbs > 0 ? climb(folder, stored, parsed) : undefined;
  if (/(^|[/\\])\.{0,2}$/.test(stored)) return findNameless(directory, elsewhere ?? folder, options);
  if (elsewhere !== undefined) return findAtPath(directory, elsewhere, options);
  const inside = names.slice(names.findLastIndex((name) => !isUsable(folder, name)) + 1).slice(-MAX_STORED_NAMES);
  const tails = inside.map((_, at) => joinPath(folder, ...inside.slice(at)));
  for (const path of isAbsolute ? tails.reverse() : tails) {
    const found = await findAtPath(directory, path, options);
    if (found) return found;
  }
  return undefined;
}

/** The prefix that a checkpoint's file is named after. Any other name comes back as it is. */
export function prefixOf(name: string): string {
  return name.replace(DATA_SHARD.test(name) ? DATA_SHARD : name.endsWith(".index") ? V2_ENDING : V1_SHARD_ENDING, "");
}

/** A table's first key is empty, so one that has lost its footer still starts with two lengths of zero. */
export async function isOrWasTable(directory: Directory, path: string, options: ReadOptions): Promise<boolean> {
  const file = await findFile(directory, path, options);
  if (!file) return false;
  const [shared, own] = await readUpTo(file, 0, 2, options);
  return (shared === 0 && own === 0) || isTable(file, options);
}

const FEW_FILES = 16;

/**
 * The prefixes of the checkpoints among these names of a folder. Other programs write `.index` files too, so one that is
 * no table counts only beside a data file.
 */
export async function checkpointPrefixes(
  directory: Directory,
  folder: string,
  names: readonly string[],
  options: ReadOptions,
): Promise<string[]> {
  const withData = new Set(names.filter((name) => DATA_SHARD.test(name)).map(prefixOf));
  const prefixes = new Set<string>();
  for (const name of names.filter((each) => each.endsWith(".index"))) {
    if (withData.has(prefixOf(name)) || (await isOrWasTable(directory, childPath(folder, name), options)))
      prefixes.add(prefixOf(name));
  }
  // One that cannot be opened says nothing of the others.
  async function isV1(name: string): Promise<boolean> {
    const file = await findFile(directory, childPath(folder, name), options).catch(() =>
      options.signal?.throwIfAborted(),
    );
    return !!file && isTable(file, options);
  }
  // A checkpoint of format V1 may have any name. Of a thousand shards or images, the first and the last speak for all.
  for (const { names: group } of prefixes.size === 0 ? groupNames(names) : []) {
    if (group.length > FEW_FILES && !(await isV1(group[0])) && !(await isV1(group[group.length - 1]))) continue;
    for (const name of group) if (await isV1(name)) prefixes.add(prefixOf(name));
  }
  return Array.from(prefixes, (prefix) => childPath(folder, prefix));
}

/** The latest or the only checkpoint in a folder, or that of a SavedModel. */
export async function findInFolder(directory: Directory, folder: string, options: ReadOptions): Promise<Found> {
  const stored = (await findState(directory, folder, options))?.modelCheckpointPath;
  const latest = stored && (await findStored(directory, folder, stored, options));
  if (latest) return latest;
  const prefixes = await checkpointPrefixes(directory, folder, await namesIn(directory, folder, options), options);
  const others = prefixes.length > 0 ? `${prefixes.map(baseName).map(show).join(", ")} (name one of them)` : "none";
  if (stored) {
    const place = { file: joinPath(folder, STATE_FILE) };
    throw new FileError("NOT_FOUND", `expected the checkpoint ${show(stored)}, found ${others}`, place);
  }
  if (prefixes.length > 1)
    throw new FileError("AMBIGUOUS", `expected one checkpoint, found ${others}`, { file: folder });
  if (prefixes.length === 1) return findAtPath(directory, prefixes[0], options);
  const variables = await findV2(directory, joinPath(folder, SAVED_MODEL_PREFIX), options);
  return variables ?? findNameless(directory, folder, options);
}

/** Takes a prefix, the name of any of a checkpoint's files, or a folder. */
export async function findCheckpoint(
  directory: Directory,
  path: string,
  options: ReadOptions,
): Promise<CheckpointFiles> {
  const direct = path === "" ? undefined : await findAtPath(directory, path, options);
  // A web server may answer a folder's name with a page, so a file that is no table is the last resort.
  if (direct && (direct.version === 2 || (await isTable(direct.tables[0], options)))) return direct;
  const isStateFile = baseName(path) === STATE_FILE && (await findFile(directory, path, options));
  const found = (await findInFolder(directory, isStateFile ? parentOf(path) : path, options)) ?? direct;
  if (found) return found;
  const reason = "expected a checkpoint's .index file, or a folder that holds one, found neither";
  throw new FileError("NOT_FOUND", reason, { file: path || undefined });
}
