import { CheckpointState } from "../../messages/files/checkpoint-state.ts";
import { fromText } from "../../reflect/text/from-text.ts";
import { show } from "../../wire/errors.ts";
import { FileError, inFile } from "../file-error.ts";
import {
  baseName,
  type Directory,
  findBytes,
  findFile,
  joinPath,
  listFolder,
  openFile,
  parentOf,
} from "../io/directory.ts";
import type { RandomAccessFile, ReadOptions } from "../io/source.ts";
import { isTable } from "./table.ts";

export const STATE_FILE = "checkpoint";
/** The ending of any one file of a checkpoint, or of TensorFlow 1's pattern for its shards. */
const FILE_ENDING = /\.(index|meta|data-\d+-of-\d+)$|-(\d{5}|\?{5})-of-\d{5}$/;

export interface CheckpointFiles {
  prefix: string;
  version: 1 | 2;
  /** Version 2's index, or version 1's shards. */
  tables: RandomAccessFile[];
}

async function namesIn(directory: Directory, folder: string, options: ReadOptions): Promise<string[]> {
  return directory.list ? (await listFolder(directory, folder, options)).filter((name) => !/[\\:]/.test(name)) : [];
}

async function findShardedV1(directory: Directory, prefix: string, options: ReadOptions): Promise<RandomAccessFile[]> {
  const start = `${baseName(prefix)}-00000-of-`;
  const first = (await namesIn(directory, parentOf(prefix), options)).find(
    (name) => name.startsWith(start) && /^\d{5}$/.test(name.slice(start.length)),
  );
  const count = first?.slice(start.length) ?? "0";
  const tables: RandomAccessFile[] = [];
  while (tables.length < Number(count))
    tables.push(await openFile(directory, `${prefix}-${String(tables.length).padStart(5, "0")}-of-${count}`, options));
  return tables;
}

async function findAtPrefix(
  directory: Directory,
  path: string,
  options: ReadOptions,
): Promise<CheckpointFiles | undefined> {
  for (const prefix of new Set([path, path.replace(FILE_ENDING, "")])) {
    const index = await findFile(directory, `${prefix}.index`, options);
    if (index) return { prefix, version: 2, tables: [index] };
    if (FILE_ENDING.test(prefix) || baseName(prefix) === STATE_FILE) continue;
    const single = await findFile(directory, prefix, options);
    const tables = single ? [single] : await findShardedV1(directory, prefix, options);
    if (tables.length > 0) return { prefix, version: 1, tables };
  }
  return undefined;
}

export async function findState(
  directory: Directory,
  folder: string,
  options: ReadOptions,
): Promise<CheckpointState | undefined> {
  const file = joinPath(folder, STATE_FILE);
  const text = await findBytes(directory, file, options);
  return text && inFile({ file }, () => fromText(CheckpointState, text, { ignoreUnknown: true }));
}

/** A stored path may be absolute, and stale since the folder moved. Only its last names are tried, inside the folder. */
async function findLatest(
  directory: Directory,
  folder: string,
  stored: string,
  options: ReadOptions,
): Promise<CheckpointFiles> {
  const names = stored.split(/[/\\]/);
  const inside = names
    .slice(names.findLastIndex((name) => name === ".." || /[:\0]/.test(name)) + 1)
    .filter(Boolean)
    .slice(-8);
  const tails = inside.map((_, at) => joinPath(folder, ...inside.slice(at)));
  const isRelative = inside.length === names.length;
  for (const path of isRelative ? tails : tails.reverse()) {
    const found = await findAtPrefix(directory, path, options);
    if (found) return found;
  }
  throw new FileError("NOT_FOUND", `expected the checkpoint ${show(stored)} in this folder, found none`, {
    file: joinPath(folder, STATE_FILE),
  });
}

/** The prefixes of the checkpoints in a folder, going by its files. */
export async function checkpointPrefixes(
  directory: Directory,
  folder: string,
  options: ReadOptions,
): Promise<string[]> {
  const names = await namesIn(directory, folder, options);
  const prefixes = names.filter((name) => name.endsWith(".index"));
  for (const name of prefixes.length === 0 ? names : []) {
    const file = await findFile(directory, joinPath(folder, name), options);
    if (file && (await isTable(file, options))) prefixes.push(name);
  }
  return [...new Set(prefixes.map((name) => joinPath(folder, name.replace(FILE_ENDING, ""))))];
}

/** Takes a prefix, the name of any of a checkpoint's files, or a folder. */
export async function findCheckpoint(
  directory: Directory,
  given: string,
  options: ReadOptions,
): Promise<CheckpointFiles> {
  const path = joinPath(given);
  const direct = path === "" ? undefined : await findAtPrefix(directory, path, options);
  if (direct) return direct;
  const folder = baseName(path) === STATE_FILE && (await findFile(directory, path, options)) ? parentOf(path) : path;
  const state = await findState(directory, folder, options);
  if (state?.modelCheckpointPath) return findLatest(directory, folder, state.modelCheckpointPath, options);
  const prefixes = await checkpointPrefixes(directory, folder, options);
  if (prefixes.length > 1)
    throw new FileError("AMBIGUOUS", `expected one checkpoint, found the prefixes ${prefixes.join(", ")}: pass one`);
  const found = await findAtPrefix(directory, prefixes[0] ?? joinPath(folder, "variables/variables"), options);
  if (found) return found;
  throw new FileError("NOT_FOUND", `expected a checkpoint's .index file, or a folder that holds one, found neither`, {
    file: path || undefined,
  });
}
