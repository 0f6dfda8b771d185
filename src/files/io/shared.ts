import { type AbortOptions, abortable } from "./abort.ts";

interface Run<T> {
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
  const runs = new Map<Key, Run<T>>();

  function start(key: Key): Run<T> {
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
