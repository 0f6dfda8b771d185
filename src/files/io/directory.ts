import { FileError } from "../file-error.ts";
import { type AbortOptions, abortable } from "./abort.ts";
import { seekable } from "./byte-queue.ts";
import { discard, isAbsent } from "./http-status.ts";
import { wrongKind } from "./open-source.ts";
import { type RandomAccessFile, readAll, type Source } from "./source.ts";
import { inTurn } from "./turns.ts";

/** A tree of files. Paths are relative, use `/`, and never hold `..`. */
export interface Directory {
  /** Resolves to undefined if there is no such file. */
  open(path: string, options?: AbortOptions): Promise<RandomAccessFile | undefined>;
  /** The names of the files and folders right inside a folder, in any order; none if it is absent. The root is `""`. */
  list?(path: string, options?: AbortOptions): Promise<string[]>;
}

/** What a reader takes: a `Directory`, or one whose `open` gives any other source, such as bytes or a `File`. */
export interface AnyDirectory {
  open(path: string, options?: AbortOptions): Promise<Source | null | undefined> | Source | null | undefined;
  list?(path: string, options?: AbortOptions): Promise<Iterable<string>> | Iterable<string>;
}

/** Refuses what is no directory, and says how to make one. */
export function checkDirectory(directory: AnyDirectory): void {
  if (typeof directory?.open === "function") return;
  const expected = "a directory, such as localDirectory(path), httpDirectory(url) or memoryDirectory({ name: bytes })";
  throw wrongKind(expected, directory);
}

async function openAny(
  directory: AnyDirectory,
  path: string,
  options: AbortOptions,
): Promise<RandomAccessFile | undefined> {
  const source = await directory.open(path, options);
  if (!source) return undefined;
  if (!(typeof source === "object" && "ok" in source && isAbsent(source))) return seekable(source, options);
  discard(source);
  return undefined;
}

/** Opens a file, if it is there, with a name for error messages. A directory gets only so many calls at once. */
export async function findFile(
  directory: AnyDirectory,
  path: string,
  options?: AbortOptions,
): Promise<RandomAccessFile | undefined> {
  checkDirectory(directory);
  const signal = options?.signal;
  const file = await inTurn(directory, () => openAny(directory, path, { signal }), signal);
  if (!file) return undefined;
  return {
    name: file.name ?? path,
    size: file.size,
    isDecoded: file.isDecoded,
    read: (offset, length, reading) => inTurn(directory, () => file.read(offset, length, reading), reading?.signal),
    stream: file.stream?.bind(file),
    reusedChunks: file.reusedChunks?.bind(file),
    inflated: file.inflated?.bind(file),
    latest: file.latest?.bind(file),
  };
}

export function notFound(file: string): FileError {
  return new FileError("NOT_FOUND", "expected a file, found none", { file });
}

export async function openFile(
  directory: AnyDirectory,
  path: string,
  options?: AbortOptions,
): Promise<RandomAccessFile> {
  const file = await findFile(directory, path, options);
  if (!file) throw notFound(path);
  return file;
}

/** A whole file, in memory of its own, if it is there. */
export async function findBytes(
  directory: AnyDirectory,
  path: string,
  options?: AbortOptions,
): Promise<Uint8Array | undefined> {
  const file = await findFile(directory, path, options);
  return file && (await readAll(file, options)).slice();
}

/** All names in a folder, as the directory gives them. */
export async function listNames(directory: AnyDirectory, path: string, options?: AbortOptions): Promise<string[]> {
  checkDirectory(directory);
  if (!directory.list) {
    const reason = "expected a directory that can list its files (for httpDirectory, pass the option files)";
    throw new FileError("UNSUPPORTED", reason, { file: path });
  }
  const listed = await abortable(directory.list(path, { signal: options?.signal }), options?.signal);
  if (typeof listed !== "object" || !listed?.[Symbol.iterator]) throw wrongKind("an array of names from list", listed);
  const names = [...listed];
  for (const name of names) if (typeof name !== "string") throw wrongKind("each name from list as a string", name);
  return names;
}

/** Whether a name is of what file managers and unfinished writes leave behind. */
export function isClutter(name: string): boolean {
  return /^\.|\.tmp$|^Thumbs\.db$|^desktop\.ini$|^__MACOSX$/.test(name);
}

/** Sorted names, without clutter. */
export async function listFolder(directory: AnyDirectory, path: string, options?: AbortOptions): Promise<string[]> {
  const names = await listNames(directory, path, options);
  return names.filter((name) => !isClutter(name)).sort();
}
