import { mismatch } from "../../wire/errors.ts";
import { FileError } from "../file-error.ts";
import { type AbortOptions, abortable } from "./abort.ts";
import { type RandomAccessFile, readAll } from "./source.ts";

/** A tree of files. Paths are relative, use `/`, and never hold `..`. */
export interface Directory {
  /** Resolves to undefined if there is no such file. */
  open(path: string, options?: AbortOptions): Promise<RandomAccessFile | undefined>;
  /** The names of the files and folders right inside a folder, in any order; none if it is absent. The root is `""`. */
  list?(path: string, options?: AbortOptions): Promise<string[]>;
}

/** The names right inside a folder, out of the paths of all files. */
export function childNames(paths: Iterable<string>, folder: string): string[] {
  const prefix = folder === "" ? "" : `${folder}/`;
  const inside = [...paths].filter((path) => path.startsWith(prefix));
  return [...new Set(inside.map((path) => path.slice(prefix.length).split("/")[0]))];
}

/** Opens a file, if it is there, with a name for error messages. */
export async function findFile(
  directory: Directory,
  path: string,
  options?: AbortOptions,
): Promise<RandomAccessFile | undefined> {
  options?.signal?.throwIfAborted();
  if (typeof directory?.open !== "function") {
    throw new FileError("UNSUPPORTED", mismatch("a directory, such as localDirectory(path)", directory));
  }
  const file = await abortable(directory.open(path, { signal: options?.signal }), options?.signal);
  if (!file) return undefined;
  return { name: file.name ?? path, size: file.size, read: file.read.bind(file), stream: file.stream?.bind(file) };
}

export function notFound(file: string): FileError {
  return new FileError("NOT_FOUND", "expected a file, found none", { file });
}

export async function openFile(directory: Directory, path: string, options?: AbortOptions): Promise<RandomAccessFile> {
  const file = await findFile(directory, path, options);
  if (!file) throw notFound(path);
  return file;
}

/** A whole file, in memory of its own, if it is there. */
export async function findBytes(
  directory: Directory,
  path: string,
  options?: AbortOptions,
): Promise<Uint8Array | undefined> {
  const file = await findFile(directory, path, options);
  return file && (await readAll(file, options)).slice();
}

/** Sorted names, without what file managers and unfinished writes leave behind. */
export async function listFolder(directory: Directory, path: string, options?: AbortOptions): Promise<string[]> {
  if (!directory.list) {
    const reason = "expected a directory that can list its files (for httpDirectory, pass the option files)";
    throw new FileError("UNSUPPORTED", reason, { file: path });
  }
  const names = await abortable(directory.list(path, { signal: options?.signal }), options?.signal);
  return names.filter((name) => !/^\.|\.tmp$|^Thumbs\.db$|^desktop\.ini$|^__MACOSX$/.test(name)).sort();
}
