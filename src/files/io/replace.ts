// The one way in which every writer of several files replaces a version:
//
// 1. Lock the key, which is the path of the file that names the version. Finish or undo what a dead writer left.
// 2. Stage all new files under hidden names.
// 3. Store a journal, take its steps, and remove it.
//
// A format only orders the steps. After each, a program that knows no journal must get one version or none, never a
// mix. The first step that touches an earlier file decides for the new version.

import { groupBy } from "../collections.ts";
import { FileError } from "../file-error.ts";
import { type AbortOptions, untilAborted } from "./abort.ts";
import { copiedChunks } from "./byte-queue.ts";
import { Retries } from "./concurrency.ts";
import {
  type AnyDirectory,
  checkWritable,
  listNames,
  openFile,
  type Unlock,
  type WritableDirectory,
} from "./directory.ts";
import { encodeJournal, journalPath, readProgress, type Step, workPath } from "./journal.ts";
import { baseName, childPath, parentOf } from "./paths.ts";
import type { Chunks } from "./source.ts";
import { currentBytes } from "./versions.ts";

export interface ReplaceSettings extends AbortOptions {
  /** Writers may stage side by side, and lock the key only to commit. The last one's version stays. */
  overlaps?: boolean;
  /** Takes the lock from a holder that is alive. */
  steal?: boolean;
}

/** Waits of 4 ms that double up to 250 take about five seconds in all. */
const WAITING = { count: 25, firstMs: 4, longestMs: 250 };

/** The error for a writer that meets another. */
export function conflict(file: string, found = "another at work"): FileError {
  return new FileError("CONFLICT", `expected to be the only writer here, found ${found}`, { file });
}

/** Refuses a directory in which two writers could spoil each other's files. */
export function checkLockable(directory: AnyDirectory): asserts directory is WritableDirectory {
  checkWritable(directory);
  if (typeof directory.lock === "function" || directory.singleWriter === true) return;
  const reason = "expected a directory that has lock, or that declares singleWriter: true, found neither";
  throw new FileError("UNSUPPORTED", reason);
}

async function lockOf(directory: WritableDirectory, path: string, steal = false): Promise<Unlock | undefined> {
  return directory.lock ? directory.lock(path, { steal }) : () => {};
}

/** A lock that cannot be given up ends by itself, so that is no failure of the write. */
async function release(unlock: Unlock | undefined): Promise<void> {
  await Promise.allSettled([(async () => unlock?.())()]);
}

/** One writer's work on one key. Call `end` whatever happens. */
export class Replacement {
  /** For reading. Changes go through `stage` and `commit`. */
  readonly directory: WritableDirectory;
  readonly #key: string;
  readonly #signal: AbortSignal | undefined;
  readonly #id = crypto.randomUUID().slice(0, 8);
  /** The staged files that are still this writer's to remove. */
  readonly #staged = new Set<string>();
  #count = 0;
  #keyLock: Unlock | undefined;
  /** Shows that the staged files of a writer which overlaps with others are no leftovers. */
  #stagingLock: Unlock | undefined;

  private constructor(directory: WritableDirectory, key: string, signal: AbortSignal | undefined) {
    this.directory = directory;
    this.#key = key;
    this.#signal = signal;
  }

  /** Resolves to undefined if another writer holds the key. */
  static async begin(
    directory: WritableDirectory,
    key: string,
    settings: ReplaceSettings,
  ): Promise<Replacement | undefined> {
    settings.signal?.throwIfAborted();
    const own = new Replacement(directory, key, settings.signal);
    if (settings.overlaps) own.#stagingLock = await lockOf(directory, workPath(key, own.#id));
    else await own.#lockKey(settings.steal);
    return own.#stagingLock || own.#keyLock ? own : undefined;
  }

  /** Stores a file under a hidden name, with the permissions of the file at `like`, and gives that name. */
  async stage(chunks: Chunks, like: string | undefined): Promise<string> {
    const staged = workPath(this.#key, `${this.#id}-${this.#count++}.staged`);
    this.#staged.add(staged);
    await this.directory.write(staged, untilAborted(chunks, this.#signal), { like });
    return staged;
  }

  /** Stages a file, and gives the step that puts it at `path`. */
  async put(path: string, chunks: Chunks, like = path): Promise<Step> {
    return { path, staged: await this.stage(chunks, like) };
  }

  /** For a writer that overlaps with others. It waits while they keep publishing, and seconds for one that does not. */
  async waitForKey(): Promise<void> {
    const retries = new Retries({ ...WAITING, signal: this.#signal });
    for (let last: string | undefined; !(await this.#lockKey()); ) {
      const current = await currentBytes(this.directory, this.#key).then(String, () => last);
      if (current !== last) retries.reset();
      last = current;
      if (!(await retries.next())) throw conflict(this.#key);
    }
  }

  /** Takes the steps. If one fails, the earlier version or the new one is left. An abort counts only before the first. */
  async commit(steps: readonly Step[]): Promise<void> {
    this.#signal?.throwIfAborted();
    if (steps.length <= 1) return this.#takeSteps(steps);
    const journal = await encodeJournal(this.directory, this.#key, steps).catch(async (error) => {
      await this.#checkLock();
      throw error;
    });
    await this.#checkLock();
    // From here on they are the journal's, and whoever settles that removes them.
    for (const { staged } of steps) if (staged) this.#staged.delete(staged);
    try {
      await this.directory.write(journalPath(this.#key), [journal], { like: this.#key });
      await this.#takeSteps(steps);
    } catch (error) {
      const isPublished = await this.#settleJournal().catch(() => undefined);
      if (isPublished) return;
      if (isPublished === false) for (const { staged } of steps) if (staged) this.#staged.add(staged);
      throw error;
    }
    // The version is whole, and a journal that stays is settled by the next writer.
    await this.#removeJournal().catch(() => {});
  }

  /** Removes what was staged and not committed, and gives up the locks. */
  async end(): Promise<void> {
    await Promise.allSettled(Array.from(this.#staged, async (staged) => this.directory.remove(staged)));
    await release(this.#keyLock);
    await release(this.#stagingLock);
  }

  async #lockKey(steal?: boolean): Promise<boolean> {
    this.#keyLock = await lockOf(this.directory, this.#key, steal);
    if (!this.#keyLock) return false;
    try {
      const names = await listNames(this.directory, parentOf(this.#key), { signal: this.#signal });
      if (names.includes(baseName(journalPath(this.#key)))) await this.#settleJournal();
      await this.#removeLeftovers(names);
      return true;
    } catch (error) {
      await this.end();
      throw error;
    }
  }

  /** With its staged files gone, a writer that lost its lock and wakes up has nothing to publish. */
  async #removeLeftovers(names: readonly string[]): Promise<void> {
    const start = baseName(workPath(this.#key, ""));
    const ownerOf = (name: string): string | undefined =>
      name.startsWith(start) ? /^([\da-f]{8})-\d+\.staged$/.exec(name.slice(start.length))?.[1] : undefined;
    for (const [owner, staged] of groupBy(names, ownerOf)) {
      const unlock = owner && owner !== this.#id && (await lockOf(this.directory, workPath(this.#key, owner)));
      if (!unlock) continue;
      try {
        for (const name of staged) await this.directory.remove(childPath(parentOf(this.#key), name));
      } finally {
        await release(unlock);
      }
    }
  }

  /** Takes the rest of a journal's steps, or undoes those that were taken. Resolves to whether its version stands. */
  async #settleJournal(): Promise<boolean> {
    const { isCommitted = false, steps = [], left = [] } = (await readProgress(this.directory, this.#key, {})) ?? {};
    const added = steps.filter(({ before, after }) => before === null && after !== null);
    await this.#takeSteps(isCommitted ? left : added.map(({ path }) => ({ path })));
    await this.#removeJournal();
    return isCommitted;
  }

  #removeJournal(): Promise<void> {
    return this.#takeSteps([{ path: journalPath(this.#key) }]);
  }

  async #takeSteps(steps: readonly Step[]): Promise<void> {
    for (const { path, staged } of steps) {
      await this.#checkLock();
      await (staged ? this.#move(staged, path) : this.directory.remove(path));
      if (staged) this.#staged.delete(staged);
    }
  }

  async #move(staged: string, path: string): Promise<void> {
    const { directory } = this;
    if (directory.rename) return directory.rename(staged, path);
    // After the last chunk is the last moment at which a write can be called off.
    async function* copy(own: Replacement): AsyncGenerator<Uint8Array> {
      yield* copiedChunks(await openFile(directory, staged));
      await own.#checkLock();
    }
    await directory.write(path, copy(this), { like: staged });
    await directory.remove(staged);
  }

  async #checkLock(): Promise<void> {
    for (const lock of [this.#keyLock, this.#stagingLock]) {
      if ((await lock?.isHeld?.()) === false) throw conflict(this.#key, "that another has taken over");
    }
  }
}

/** Runs `work` on a key. While another writer holds it, that is a `CONFLICT`. */
export async function replacing<T>(
  directory: WritableDirectory,
  key: string,
  settings: ReplaceSettings,
  work: (replacement: Replacement) => Promise<T>,
): Promise<T> {
  const replacement = await Replacement.begin(directory, key, settings);
  if (!replacement) throw conflict(key);
  return work(replacement).finally(() => replacement.end());
}
