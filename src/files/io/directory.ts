// What a directory can do, and the checked calls of it.

import { FileError, notFound, wrongArgument } from "../file-error.ts";
import { type AbortOptions, abortable } from "./abort.ts";
import { seekable } from "./byte-queue.ts";
import { discard, isAbsent } from "./http/response.ts";
import { isClutter, joinPath } from "./paths.ts";
import { type Chunks, type RandomAccessFile, readAll, type Source, wrapFile, type Zlib } from "./source.ts";

/** One name in a folder. A link counts as what it leads to, and a broken one or a device as `other`. */
export interface FolderEntry {
  name: string;
  kind: "file" | "folder" | "other";
  /** The opened file, where the listing tells all that opening would. */
  file?: RandomAccessFile;
}

/** A tree of files. Paths are relative, use `/`, and never hold `..`. */
export interface Directory {
  /** Resolves to undefined if there is no such file. */
  open(path: string, options?: AbortOptions): Promise<RandomAccessFile | undefined>;
  /** The names of the files and folders right inside a folder, in any order; none if it is absent. The root is `""`. */
  list?(path: string, options?: AbortOptions): Promise<string[]>;
  /** Like `list`, with what each name is. Without it, telling that takes a call for each. */
  entries?(path: string, options?: AbortOptions): Promise<FolderEntry[]>;
  /** Where there are links: a folder's path with all of them resolved, parted by `/`. Undefined for no folder. */
  realPath?(path: string): Promise<string | undefined>;
}

/** What a reader takes: a `Directory`, or one whose `open` gives any other source, such as bytes or a `File`. */
export interface AnyDirectory extends Pick<Directory, "entries" | "realPath"> {
  open(path: string, options?: AbortOptions): Promise<Source | null | undefined> | Source | null | undefined;
  list?(path: string, options?: AbortOptions): Promise<Iterable<string>> | Iterable<string>;
}

/** A holder that cannot be asked whether it lives renews its lock this often, and loses it once it has not for this long. */
export const RENEWAL_MS = 5000;
export const LEASE_MS = 30_000;

/** Gives up a lock. */
export interface Unlock {
  (): Promise<void> | void;
  /** Whether the lock is still this holder's. Writers ask before each step that readers can see. */
  isHeld?(): Promise<boolean> | boolean;
}

/** A directory that the writers can use. */
export interface WritableDirectory extends Directory {
  list(path: string, options?: AbortOptions): Promise<string[]>;
  /**
   * Makes or replaces a file, all at once: if the chunks or the write fail, what was there must stay.
   * `like` is the path of a file whose permissions the new one should have.
   */
  write(path: string, chunks: Chunks, options?: { like?: string | undefined }): Promise<void>;
  /** Removes a file, if it is there. */
  remove(path: string): Promise<void>;
  /** Moves a file, all at once, over whatever is at `to`. Without it, writers copy the file. */
  rename?(from: string, to: string): Promise<void>;
  /**
   * Adds to the end of a file, which it makes if there is none. It may do so before it returns. Without it,
   * `eventWriter` starts a new file at each flush.
   */
  append?(path: string, bytes: Uint8Array): Promise<void> | void;
  /**
   * Keeps other writers from locking this path, or resolves to undefined at once if one holds it. With `steal`, the
   * holder loses it. A lock must end soon after its process does.
   */
  lock?(path: string, options?: { steal?: boolean }): Promise<Unlock | undefined>;
  /** Declares, in place of `lock`, that no two writers ever overlap. */
  readonly singleWriter?: boolean | undefined;
  /** Writers compress with this. */
  readonly zlib?: Zlib | undefined;
}

export function isDirectory(input: Source | AnyDirectory): input is AnyDirectory {
  // Node's read streams have an `open` too.
  return typeof (input as AnyDirectory)?.open === "function" && !(Symbol.asyncIterator in input);
}

/** Refuses what is no directory, and says how to make one. */
export function checkDirectory(directory: AnyDirectory): void {
  if (typeof directory?.open === "function") return;
  const expected = "a directory, such as localDirectory(path), httpDirectory(url) or memoryDirectory({ name: bytes })";
  throw wrongArgument(expected, directory);
}

/** Refuses a directory that a writer cannot use. */
export function checkWritable(directory: AnyDirectory): asserts directory is WritableDirectory {
  if (typeof (directory as WritableDirectory | undefined)?.write === "function") return;
  throw wrongArgument("a directory that can be written, such as localDirectory(path)", directory);
}

/** Opens a file, if it is there, with a name for error messages. */
export async function findFile(
  directory: AnyDirectory,
  path: string,
  options?: AbortOptions,
): Promise<RandomAccessFile | undefined> {
  const signal = options?.signal;
  signal?.throwIfAborted();
  const source = await abortable(directory.open(path, { signal }), signal);
  if (!source) return undefined;
  if (typeof source === "object" && "ok" in source && isAbsent(source)) return void discard(source);
  const file = await seekable(source, { signal });
  return file.name ? file : wrapFile(file, path);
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
  if (!directory.list) throw cannotList(path);
  const listed = await abortable(directory.list(path, { signal: options?.signal }), options?.signal);
  if (typeof listed !== "object" || !listed?.[Symbol.iterator])
    throw wrongArgument("an array of names from list", listed);
  const names = [...listed];
  for (const name of names) if (typeof name !== "string") throw wrongArgument("each name from list as a string", name);
  return names;
}

export function cannotList(file: string, otherwise = ""): FileError {
  const reason = `expected ${otherwise}a directory that can list its files, which HTTP alone cannot`;
  return new FileError("UNSUPPORTED", reason, { file, option: "files" });
}

/** Sorted names, without clutter. */
export async function listFolder(directory: AnyDirectory, path: string, options?: AbortOptions): Promise<string[]> {
  const names = await listNames(directory, path, options);
  return names.filter((name) => !isClutter(name)).sort();
}

/** A folder of a directory, as a directory. It can do what that one can, and no path leads out of it. */
export function subdirectory(directory: WritableDirectory, path: string): WritableDirectory;
export function subdirectory(directory: AnyDirectory, path: string): Directory;
export function subdirectory(
  directory: AnyDirectory & Partial<Omit<WritableDirectory, keyof Directory>>,
  path: string,
): Directory {
  checkDirectory(directory);
  const folder = joinPath(path);
  const inside = (name: string): string => joinPath(folder, name);
  const { write, append, rename, singleWriter, zlib } = directory;
  const inner: Directory & Partial<WritableDirectory> & Record<string, unknown> = {
    open: async (name, options) => findFile(directory, inside(name), options),
  };
  if (directory.list) inner.list = async (name, options) => listNames(directory, inside(name), options);
  if (rename) inner.rename = async (from, to) => rename.call(directory, inside(from), inside(to));
  // Not async, since a log counts on an append that is done when it returns.
  if (append) inner.append = (name, bytes) => append.call(directory, inside(name), bytes);
  if (write) {
    inner.write = async (name, chunks, { like } = {}) =>
      write.call(directory, inside(name), chunks, { like: like && inside(like) });
    Object.assign(inner, { singleWriter, zlib });
  }
  for (const method of ["entries", "realPath", "remove", "lock"] as const) {
    const call = directory[method];
    if (call)
      inner[method] = async (name: string, ...rest: unknown[]) =>
        Reflect.apply(call, directory, [inside(name), ...rest]);
  }
  return inner;
}
