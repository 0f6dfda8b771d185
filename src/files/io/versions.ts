// What a reader does so that all it returns comes from one version of files that a writer may be replacing.

import { FileError, hasCode, isDamage } from "../file-error.ts";
import { type AbortOptions, abortable } from "./abort.ts";
import { type Limiter, limiterOf, Retries } from "./concurrency.ts";
import {
  type AnyDirectory,
  checkDirectory,
  type Directory,
  type FolderEntry,
  findBytes,
  findFile,
  listNames,
} from "./directory.ts";
import { isForbidden } from "./http/response.ts";
import { journalKey, journalPath, type Progress, readProgress } from "./journal.ts";
import { baseName, childPath, parentOf } from "./paths.ts";
import { fingerprintOf, type RandomAccessFile, readRange, readUpTo, wrapFile } from "./source.ts";

/** Throws `CHANGED` if what was opened has been replaced since. */
export type VersionCheck = (options: AbortOptions) => Promise<void>;

/** The error for a reader whose `subject`, such as "checkpoint", is no longer the one that it opened. */
export function replaced(subject: string, file: string): FileError {
  const reason = `expected the ${subject} that was opened, found that it has been replaced (open it again)`;
  return new FileError("CHANGED", reason, { file });
}

/** Until something has been handed over, a change only means starting again. Opening is far quicker than publishing. */
export function reopening<T>(open: () => Promise<T>): Promise<T> {
  return new Retries({ count: 3 }).run(open, (error) => hasCode(error, "CHANGED"));
}

/** A small file that may be replaced or removed at any moment, such as one that names the current version. */
export function currentBytes(
  directory: AnyDirectory,
  path: string,
  options?: AbortOptions,
): Promise<Uint8Array | undefined> {
  return reopening(() =>
    findBytes(directory, path, options).catch((error) => {
      if (!hasCode(error, "NOT_FOUND", "TRUNCATED")) throw error;
      return findBytes(directory, path, options);
    }),
  );
}

/** Throws a reader's error, or `CHANGED` if the files only looked damaged or missing because they were replaced. */
export async function blameReplacement(error: unknown, check: VersionCheck, options: AbortOptions): Promise<never> {
  if (!isDamage(error) && !hasCode(error, "NOT_FOUND", "UNFINISHED", "AMBIGUOUS")) throw error;
  const found = await check(options).catch((failure) => failure);
  throw hasCode(found, "CHANGED") ? found : error;
}

/** Gives a function that opens a path anew, and throws `CHANGED` about `subject` unless it finds this file again. */
export async function reopener(
  directory: AnyDirectory,
  path: string,
  file: RandomAccessFile,
  subject: string,
  opening: AbortOptions,
): Promise<(options: AbortOptions) => Promise<RandomAccessFile>> {
  const { version } = file;
  const fingerprint = version ? undefined : await fingerprintOf(file, opening);
  return async (options) => {
    const again = await findFile(directory, path, options);
    if (again && (version ? again.version === version : (await fingerprintOf(again, options)) === fingerprint))
      return again;
    throw replaced(subject, path);
  };
}

/** Gives the check that a file which is kept open is still the one at its path. */
export async function versionCheck(
  directory: AnyDirectory,
  path: string,
  file: RandomAccessFile,
  subject: string,
  opening: AbortOptions,
): Promise<VersionCheck> {
  const reopen = await reopener(directory, path, file, subject, opening);
  return async (options) => {
    await reopen(options);
    // A file that keeps to its version refuses this once it has been replaced, even by one with the same ends.
    if (!file.version) await readUpTo(file, 0, 1, options);
  };
}

/** A staged file, which its writer or the next one may move to `path` at any moment. */
async function stagedFile(
  directory: AnyDirectory,
  path: string,
  staged: string,
  fingerprint: string | null,
  options?: AbortOptions,
): Promise<RandomAccessFile | undefined> {
  let file = await findFile(directory, staged, options);
  if (!file) return undefined;
  async function read(offset: number, length: number, reading: AbortOptions = {}): Promise<Uint8Array> {
    try {
      return await readRange(file as RandomAccessFile, offset, length, reading);
    } catch (error) {
      const moved = hasCode(error, "NOT_FOUND", "CHANGED") && (await findFile(directory, path, reading));
      if (!moved || (await fingerprintOf(moved, reading)) !== fingerprint) throw error;
      file = moved;
      return readRange(moved, offset, length, reading);
    }
  }
  return { name: path, size: file.size, read };
}

/**
 * A directory as one reader sees it. It gets at most 16 calls at once. Where a writer has committed a version and not
 * yet moved all its files, they appear in their places.
 */
export class DirectoryView implements Directory {
  readonly list: Directory["list"];
  readonly entries: Directory["entries"];
  readonly realPath: Directory["realPath"];
  /** The 403s that were taken for absent files, by path. Throw one if its file turns out to be needed. */
  readonly denials = new Map<string, FileError>();
  /** While this is set, a 403 counts as an absent file, as it may on S3 and GCS, unless the directory lists that file. */
  isSearching = false;
  readonly #directory: AnyDirectory;
  readonly #limiter: Limiter;
  /** The last step for each path of the committed journals, by their keys. */
  readonly #pending = new Map<string, Map<string, Progress["steps"][number]>>();

  constructor(directory: AnyDirectory) {
    checkDirectory(directory);
    this.#directory = directory;
    this.#limiter = limiterOf(directory);
    this.list = directory.list && ((path, options) => this.#list(path, options));
    this.entries = directory.entries && ((path, options) => this.#entries(path, options));
    this.realPath = directory.realPath?.bind(directory);
  }

  async open(path: string, options?: AbortOptions): Promise<RandomAccessFile | undefined> {
    try {
      const file = await this.#limiter.run(() => this.#open(path, options), options?.signal);
      return file && wrapFile(file, file.name, this.#limiter);
    } catch (error) {
      if (!this.isSearching || !isForbidden(error)) throw error;
      if ((await this.list?.(parentOf(path), options))?.includes(baseName(path))) throw error;
      this.denials.set(path, error);
      return undefined;
    }
  }

  /** Looks for a key's journal, as a listing does unasked. Resolves to whether that has changed the view. */
  async applyJournal(key: string, options: AbortOptions = {}): Promise<boolean> {
    if (this.#pending.has(key)) return false;
    const progress = await readProgress(this.#directory, key, options).catch((error) => {
      // A live writer has moved a file that was being looked at.
      if (hasCode(error, "NOT_FOUND", "TRUNCATED")) throw replaced("version", key);
      if (!isForbidden(error)) throw error;
    });
    if (progress?.isCommitted) this.#pending.set(key, new Map(progress.steps.map((step) => [step.path, step])));
    return this.#pending.has(key);
  }

  async #open(path: string, options?: AbortOptions): Promise<RandomAccessFile | undefined> {
    for (const [key, steps] of this.#pending) {
      const step = steps.get(path);
      if (!step) continue;
      const staged = step.staged && (await stagedFile(this.#directory, path, step.staged, step.after, options));
      // Once the journal has gone, the files themselves count again.
      if (staged || (!step.staged && (await findFile(this.#directory, journalPath(key), options))))
        return staged || undefined;
    }
    return findFile(this.#directory, path, options);
  }

  async #list(folder: string, options?: AbortOptions): Promise<string[]> {
    const names = await listNames(this.#directory, folder, options);
    const entries = await this.#withPending(
      folder,
      names.map((name) => ({ name, kind: "file" })),
      options,
    );
    return entries.map(({ name }) => name);
  }

  async #entries(folder: string, { signal }: AbortOptions = {}): Promise<FolderEntry[]> {
    const entries = await abortable(this.#directory.entries?.(folder, { signal }), signal);
    return this.#withPending(folder, entries ?? [], { signal });
  }

  async #withPending(folder: string, listed: FolderEntry[], options?: AbortOptions): Promise<FolderEntry[]> {
    for (const { name } of listed) {
      const key = journalKey(name);
      if (key) await this.applyJournal(childPath(folder, key), options);
    }
    if (this.#pending.size === 0) return listed;
    const entries = new Map(listed.map((entry) => [entry.name, entry]));
    const start = childPath(folder, "");
    for (const { path, staged } of [...this.#pending.values()].flatMap((steps) => [...steps.values()])) {
      if (!path.startsWith(start)) continue;
      const [name, below] = path.slice(start.length).split("/");
      if (staged) entries.set(name, { name, kind: below ? "folder" : "file" });
      else if (!below) entries.delete(name);
    }
    return [...entries.values()];
  }
}

/**
 * Runs an opener, which looks for files that may not be there, on a new view of any directory. If it then lacks a file,
 * a 403 that was taken for an absence is thrown. If the files change under it, it runs again.
 */
export function search<T>(directory: AnyDirectory, opener: (view: DirectoryView) => Promise<T>): Promise<T> {
  return reopening(async () => {
    const view = new DirectoryView(directory);
    view.isSearching = true;
    try {
      return await opener(view);
    } catch (error) {
      if (!hasCode(error, "NOT_FOUND", "UNFINISHED")) throw error;
      const named = [...view.denials].find(([path]) => `${path}/`.startsWith(`${error.file}/`));
      throw named?.[1] ?? view.denials.values().next().value ?? error;
    } finally {
      view.isSearching = false;
    }
  });
}
