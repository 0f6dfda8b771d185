import { abortSignal } from "../../options/options.ts";

/** Lets a caller stop the work, which then fails with the signal's reason. */
export interface AbortOptions {
  signal?: AbortSignal | undefined;
}

export const ABORT_OPTIONS = { signal: abortSignal };

/** A timer that is set for longer fires at once. */
export const LONGEST_TIMER_MS = 0x7fffffff;

/** All that waits on one signal shares one listener, since Node warns of more than ten. */
const waiting = /* @__PURE__ */ new WeakMap<AbortSignal, Set<() => void>>();

function callWaiting(this: AbortSignal): void {
  for (const call of waiting.get(this) ?? []) call();
}

/** Calls back once the signal has aborted. Returns the function that ends the wait. */
export function onAbort(signal: AbortSignal | undefined, call: () => void): () => void {
  if (signal?.aborted) call();
  if (!signal || signal.aborted) return () => {};
  const calls = waiting.get(signal) ?? new Set();
  waiting.set(signal, calls.add(call));
  signal.addEventListener("abort", callWaiting);
  return () => {
    calls.delete(call);
    if (calls.size === 0) signal.removeEventListener("abort", callWaiting);
  };
}

/** A signal that follows its parent until it is released, and that can also be aborted alone. */
export function childSignal(parent: AbortSignal | undefined): { signal: AbortSignal; abort(): void; release(): void } {
  const controller = new AbortController();
  const release = onAbort(parent, () => controller.abort(parent?.reason));
  return { signal: controller.signal, abort: () => controller.abort(), release };
}

/** Settles like `work`, or rejects as soon as the signal aborts, even if the work has stalled. */
export async function abortable<T>(work: Promise<T> | T, signal: AbortSignal | undefined): Promise<T> {
  if (!signal) return work;
  let release = (): void => {};
  try {
    return await new Promise((resolve, reject) => {
      release = onAbort(signal, () => reject(signal.reason));
      Promise.resolve(work).then(resolve, reject);
    });
  } finally {
    release();
  }
}

export async function sleep(ms: number, signal?: AbortSignal): Promise<void> {
  let timer: ReturnType<typeof setTimeout> | undefined;
  const passed = new Promise((resolve) => {
    timer = setTimeout(resolve, Math.min(ms, LONGEST_TIMER_MS));
  });
  await abortable(passed, signal).finally(() => clearTimeout(timer));
}

export function iteratorOf<T>(items: AsyncIterable<T> | Iterable<T>): AsyncIterator<T> | Iterator<T> {
  return Symbol.asyncIterator in items ? items[Symbol.asyncIterator]() : items[Symbol.iterator]();
}

/** After an abort the iterator may be stalled, and then so is its `return`. That is not waited for. */
export async function closeIterator(
  iterator: AsyncIterator<unknown> | Iterator<unknown>,
  signal: AbortSignal | undefined,
): Promise<void> {
  const closing = Promise.resolve(iterator.return?.()).catch(() => {});
  if (!signal?.aborted) await closing;
}

/** Iterates, stopping as soon as the signal aborts. However the loop ends, the iterator is told. */
export async function* untilAborted<T>(
  items: AsyncIterable<T> | Iterable<T>,
  signal: AbortSignal | undefined,
): AsyncGenerator<T> {
  const iterator = iteratorOf(items);
  try {
    for (;;) {
      signal?.throwIfAborted();
      const { done, value } = await (signal ? abortable(iterator.next(), signal) : iterator.next());
      if (done) return;
      yield value;
    }
  } finally {
    await closeIterator(iterator, signal);
  }
}
