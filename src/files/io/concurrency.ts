import { type AbortOptions, abortable, sleep } from "./abort.ts";

/** Enough to hide a network's delays, and far below any system's limit on open files. */
const MOST_AT_ONCE = 16;

/** First in, first out. It is two stacks, since `shift` takes long on a long array. */
export class Fifo<T> {
  #front: T[] = [];
  #back: T[] = [];

  get length(): number {
    return this.#front.length + this.#back.length;
  }

  push(item: T): void {
    this.#back.push(item);
  }

  shift(): T | undefined {
    if (this.#front.length === 0) [this.#front, this.#back] = [this.#back.reverse(), this.#front];
    return this.#front.pop();
  }
}

/** Lets at most 16 calls run at once. The others wait in their order. */
export class Limiter {
  #running = 0;
  readonly #waiting = new Fifo<() => void>();

  /** An abort frees the call's place at once, even if its work has stalled. */
  async run<T>(work: () => Promise<T> | T, signal?: AbortSignal): Promise<T> {
    let admitted: Promise<void> | undefined;
    if (this.#running < MOST_AT_ONCE) this.#running++;
    else admitted = new Promise((resolve) => this.#waiting.push(resolve));
    try {
      if (admitted) await abortable(admitted, signal);
      signal?.throwIfAborted();
      return await abortable(work(), signal);
    } finally {
      if (admitted) admitted.then(() => this.#leave());
      else this.#leave();
    }
  }

  #leave(): void {
    const next = this.#waiting.shift();
    if (next) next();
    else this.#running--;
  }
}

const limiters = /* @__PURE__ */ new WeakMap<object, Limiter>();

/** The limiter that all readers of one file or one directory share. */
export function limiterOf(owner: object): Limiter {
  const limiter = limiters.get(owner) ?? new Limiter();
  limiters.set(owner, limiter);
  return limiter;
}

/** Maps items under a concurrency limit. After a failure no more are begun, and the earliest item's is thrown. */
export async function mapLimited<T, R>(items: readonly T[], work: (item: T) => Promise<R>): Promise<R[]> {
  const limiter = new Limiter();
  let failure: { at: number; error: unknown } | undefined;
  async function attempt(item: T, at: number): Promise<R | undefined> {
    try {
      return failure ? undefined : await work(item);
    } catch (error) {
      if (!failure || at < failure.at) failure = { at, error };
      return undefined;
    }
  }
  const results = await Promise.all(items.map((item, at) => limiter.run(() => attempt(item, at))));
  if (failure) throw failure.error;
  return results as R[];
}

/** Work that is awaited later. Its failure must not count as unhandled until then. */
export function inBackground<T>(work: Promise<T>): Promise<T> {
  work.catch(() => {});
  return work;
}

interface RetrySettings extends AbortOptions {
  count: number;
  /** The first wait, which doubles with each retry. With none, a retry follows at once. */
  firstMs?: number;
  longestMs?: number;
}

/** The retries that one piece of work has left. */
export class Retries {
  readonly #settings: RetrySettings;
  #used = 0;

  constructor(settings: RetrySettings) {
    this.#settings = settings;
  }

  /** Waits until the next try is due, or resolves to false if none is left. */
  async next(leastMs = 0): Promise<boolean> {
    const { count, firstMs = 0, longestMs = Number.POSITIVE_INFINITY, signal } = this.#settings;
    signal?.throwIfAborted();
    if (this.#used >= count) return false;
    // Chance keeps those that failed together from coming back together.
    const ms = Math.max(leastMs, Math.min(firstMs * 2 ** this.#used++ * (1 + Math.random() / 2), longestMs));
    if (ms > 0) await sleep(ms, signal);
    return true;
  }

  /** Gives back all retries, once the work has moved on. */
  reset(): void {
    this.#used = 0;
  }

  /** Runs `work` until it succeeds, or fails in a way that another try would not change. */
  async run<T>(work: () => Promise<T>, mayPass: (error: unknown) => boolean): Promise<T> {
    for (;;) {
      try {
        return await work();
      } catch (error) {
        if (!mayPass(error) || !(await this.next())) throw error;
      }
    }
  }
}

interface SharedRun<T> {
  result: Promise<T>;
  stop: AbortController;
  waiting: number;
  isDone: boolean;
}

/**
 * Makes all calls with one key share one run of `work`. A caller's abort ends its own wait, and ends the run only
 * when nobody else waits. A failure is forgotten. A result is kept for later calls, unless `keeps` is false.
 */
export function shared<Key, T>(
  work: (key: Key, options: AbortOptions) => Promise<T>,
  { keeps = true } = {},
): (key: Key, options?: AbortOptions) => Promise<T> {
  const runs = new Map<Key, SharedRun<T>>();

  function start(key: Key): SharedRun<T> {
    const stop = new AbortController();
    const result = work(key, { signal: stop.signal }).then((value) => {
      run.isDone = true;
      return value;
    });
    const run = { result, stop, waiting: 0, isDone: false };
    runs.set(key, run);
    return run;
  }

  return async (key, options) => {
    options?.signal?.throwIfAborted();
    const run = runs.get(key) ?? start(key);
    run.waiting++;
    try {
      return await abortable(run.result, options?.signal);
    } finally {
      if (--run.waiting === 0 && !(keeps && run.isDone)) {
        runs.delete(key);
        if (!run.isDone) run.stop.abort();
      }
    }
  };
}
