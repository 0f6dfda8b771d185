// How every writer keeps clear of others. It locks its place, and since a directory may have no locks and TensorFlow
// takes none, it also checks before each change that the files which name the current version are as it left them.
import { sameBytes } from "../../wire/bytes.ts";
import { FileError } from "../file-error.ts";
import { type AbortOptions, abortable } from "./abort.ts";
import { findFile } from "./directory.ts";
import { makeOffer, offerFor } from "./offers.ts";
import { currentBytes, hasCode } from "./versions.ts";
import { memoryLock, type Unlock, type WritableDirectory } from "./writable-directory.ts";

type Chunks = AsyncIterable<Uint8Array> | Iterable<Uint8Array>;
/** Undefined stands for no file. */
type Content = Uint8Array | undefined;

/** The files that name a place's current version. The first one's path is what gets locked. */
export type Watched = readonly [string, ...string[]];

/** With pauses that double up to the longest, these attempts take about five seconds. */
const WAIT_ATTEMPTS = 26;
const PUBLISH_ATTEMPTS = 8;
const LONGEST_PAUSE_MS = 500;

/** The locks of directories that have none of their own. */
const standIns = /* @__PURE__ */ new WeakMap<WritableDirectory, ReturnType<typeof memoryLock>>();

function lockOf(directory: WritableDirectory): ReturnType<typeof memoryLock> {
  const lock = directory.lock?.bind(directory) ?? standIns.get(directory) ?? memoryLock();
  if (!directory.lock) standIns.set(directory, lock);
  return lock;
}

function isSame(a: Content, b: Content): boolean {
  return a && b ? sameBytes(a, b) : a === b;
}

/** The error for a writer that meets another. */
export function conflict(file: string, found = "another at work"): FileError {
  return new FileError("CONFLICT", `expected to be the only writer here, found ${found}`, { file });
}

/** Waits longer with each attempt, and at random, so that rivals fall out of step. */
export function pause(attempt: number, { signal }: AbortOptions): Promise<void> {
  const ms = Math.min(2 ** attempt * 4, LONGEST_PAUSE_MS) * (0.25 + Math.random() / 2);
  return abortable(new Promise((resolve) => setTimeout(resolve, ms)), signal);
}

/** One writer's right to change a place in a directory. Once another has taken over, each change is a `CONFLICT`. */
export class Claim {
  /** For reading. Changes go through the claim. */
  readonly directory: WritableDirectory;
  /** Whether the directory's own lock vouches that no earlier writer is still at work. */
  readonly isAlone: boolean;
  readonly #unlock: Unlock;
  /** What each watched file may hold: more than one thing after a change that failed, as it may still have landed. */
  readonly #expected = new Map<string, Content[]>();
  /** Watched files that this writer has made, and that a directory without locks has yet to show. */
  readonly #unseen = new Set<string>();

  private constructor(directory: WritableDirectory, unlock: Unlock, isAlone: boolean) {
    this.directory = directory;
    this.isAlone = isAlone;
    this.#unlock = unlock;
  }

  /** Resolves to undefined if another writer holds the lock, unless that is to be stolen. */
  static async take(
    directory: WritableDirectory,
    watched: Watched,
    { signal, steal = false }: AbortOptions & { steal?: boolean },
  ): Promise<Claim | undefined> {
    signal?.throwIfAborted();
    const unlock = await lockOf(directory)(watched[0], { steal });
    if (!unlock) return undefined;
    const claim = new Claim(directory, unlock, !!directory.lock && !steal);
    try {
      await claim.watch(watched, { signal });
      return claim;
    } catch (error) {
      await claim.release();
      throw error;
    }
  }

  /** Takes these files as they are now for the state to go on from. */
  async watch(paths: Watched, options: AbortOptions): Promise<void> {
    for (const path of paths) this.#expected.set(path, [await currentBytes(this.directory, path, options)]);
  }

  /** What a watched file held when this writer last looked at it or changed it. */
  seen(path: string): Content {
    return this.#expected.get(path)?.[0];
  }

  /** A store that shows new files late, or never, cannot be checked. Its lack of a file is then no sign of a rival. */
  get isBlind(): boolean {
    return this.#unseen.size > 0;
  }

  /** Throws `CONFLICT` if another writer has changed a watched file. */
  async check(): Promise<void> {
    for (const [path, expected] of this.#expected) {
      const found = await currentBytes(this.directory, path).catch((error) => {
        throw hasCode(error, "CHANGED") ? conflict(path) : error;
      });
      if (found) this.#unseen.delete(path);
      else if (this.#unseen.has(path)) continue;
      if (!expected.some((each) => isSame(each, found))) throw conflict(path, "that another has changed this file");
    }
  }

  /** The error to report for a failure. Whoever takes over removes files, which is no fault of the disk. */
  async explain(error: unknown): Promise<unknown> {
    const found = await this.check().catch((failure) => failure);
    return hasCode(found, "CONFLICT") ? found : error;
  }

  /** Writes a small file, watched or not. */
  put(path: string, bytes: Uint8Array): Promise<void> {
    return this.#change(path, bytes, () => this.#write(path, [bytes]));
  }

  /** Writes a file that is not watched. */
  async write(path: string, chunks: Chunks): Promise<void> {
    await this.check();
    await this.#write(path, chunks);
  }

  /** Writes a file that would count as data wherever it landed, and takes it back if it came after a takeover. */
  async add(path: string, chunks: Chunks): Promise<void> {
    await this.write(path, chunks);
    await this.check().catch(async (error) => {
      if (hasCode(error, "CONFLICT")) await this.directory.remove(path);
      throw error;
    });
  }

  async remove(path: string): Promise<void> {
    await this.check();
    await this.#change(path, undefined, () => this.directory.remove(path));
  }

  /** Before publishing a folder whose every file is data: removes what a rival added late, and fails on a loss. */
  async keepOnly(written: readonly string[], found: readonly string[]): Promise<void> {
    const strays = new Set(found);
    for (const path of written) {
      // A listing may lag behind.
      const isThere = strays.delete(path) || this.isBlind || (await findFile(this.directory, path));
      if (!isThere) throw conflict(path, "that another has removed this file");
    }
    for (const path of strays) await this.remove(path);
  }

  /** Where to start numbering files in place of an unfinished writer's, so that a late one of its own replaces none. */
  firstNumber(): number {
    return this.isAlone ? 0 : Math.floor(1e7 + Math.random() * 7e7);
  }

  /** A lock that cannot be given up ends by itself, so that is no failure of the write. */
  async release(): Promise<void> {
    await Promise.allSettled([(async () => this.#unlock())()]);
  }

  async #change(path: string, content: Content, change: () => Promise<void>): Promise<void> {
    const expected = this.#expected.get(path);
    const isNew = expected && !expected[0] && content;
    expected?.push(content);
    await change();
    if (isNew && !this.isAlone) this.#unseen.add(path);
    if (expected) this.#expected.set(path, [content]);
  }

  /** The check comes after the last chunk, which is the last moment at which a write can be called off. */
  async #write(path: string, chunks: Chunks): Promise<void> {
    async function* checked(claim: Claim): AsyncGenerator<Uint8Array> {
      makeOffer(chunks, offerFor(passed));
      yield* chunks;
      await claim.check();
    }
    const passed = { [Symbol.asyncIterator]: () => checked(this) };
    try {
      await this.directory.write(path, passed);
    } catch (error) {
      throw await this.explain(error);
    }
  }
}

/** Waits for as long as other writers keep publishing, and a few seconds for one that does not. */
async function waitForClaim(directory: WritableDirectory, watched: Watched, options: AbortOptions): Promise<Claim> {
  let last: Content;
  for (let attempt = 0, stalled = 0; stalled < WAIT_ATTEMPTS; attempt++) {
    const claim = await Claim.take(directory, watched, options);
    if (claim) return claim;
    const current = await currentBytes(directory, watched[0], options).catch(() => last);
    stalled = isSame(current, last) ? stalled + 1 : 0;
    last = current;
    await pause(attempt, options);
  }
  throw conflict(watched[0]);
}

/** Runs `work` under a claim. If the lock is held that is a `CONFLICT`, at once unless the writer `waits`. */
export async function withClaim(
  directory: WritableDirectory,
  watched: Watched,
  { signal, waits }: AbortOptions & { waits: boolean },
  work: (claim: Claim) => Promise<void>,
): Promise<void> {
  const claim = await (waits ? waitForClaim : Claim.take)(directory, watched, { signal });
  if (!claim) throw conflict(watched[0]);
  await work(claim).finally(() => claim.release());
}

/**
 * As `withClaim`, for work that can be done again. Two writers without a lock may each have changed a part, so one
 * that is crossed does not leave it at that: it starts again, until it finds its own version standing at the end.
 */
export function publish(
  directory: WritableDirectory,
  watched: Watched,
  options: AbortOptions & { waits: boolean },
  work: (claim: Claim) => Promise<void>,
): Promise<void> {
  return withClaim(directory, watched, options, async (claim) => {
    for (let attempt = 1; ; attempt++) {
      try {
        await work(claim);
        // With a lock, nobody can have been between the last check and the last change.
        return claim.isAlone ? undefined : await claim.check();
      } catch (error) {
        if (attempt === PUBLISH_ATTEMPTS || !hasCode(error, "CONFLICT")) throw error;
      }
      await pause(attempt, options);
      await claim.watch(watched, options);
    }
  });
}
