import { checkOptions, refuseOption } from "../../options/checks.ts";

/** Lets a caller stop the work, which then fails with the signal's reason. */
export interface AbortOptions {
  signal?: AbortSignal | undefined;
}

/** Refuses options that are no object, and a `signal` that is none, such as its controller. */
export function checkAbortOptions(options: AbortOptions | undefined): void {
  checkOptions(options);
  const signal = options?.signal ?? undefined;
  if (signal !== undefined && typeof signal.throwIfAborted !== "function") {
    refuseOption("signal", "an AbortSignal, such as controller.signal", signal);
  }
}

/** Settles like `work`, or rejects as soon as the signal aborts, even if the work has stalled. */
export async function abortable<T>(work: Promise<T> | T, signal: AbortSignal | undefined): Promise<T> {
  if (!signal) return work;
  let onAbort = (): void => {};
  try {
    return await new Promise((resolve, reject) => {
      onAbort = () => reject(signal.reason);
      signal.addEventListener("abort", onAbort);
      if (signal.aborted) onAbort();
      Promise.resolve(work).then(resolve, reject);
    });
  } finally {
    signal.removeEventListener("abort", onAbort);
  }
}

/** Iterates, stopping as soon as the signal aborts. However the loop ends, the iterator is told. */
export async function* untilAborted<T>(
  items: AsyncIterable<T> | Iterable<T>,
  signal: AbortSignal | undefined,
): AsyncGenerator<T> {
  const iterator = Symbol.asyncIterator in items ? items[Symbol.asyncIterator]() : items[Symbol.iterator]();
  try {
    for (;;) {
      signal?.throwIfAborted();
      const { done, value } = await (signal ? abortable(iterator.next(), signal) : iterator.next());
      if (done) return;
      yield value;
    }
  } finally {
    // After an abort the iterator may be stalled, and then so is its `return`.
    const closing = Promise.resolve(iterator.return?.()).catch(() => {});
    if (!signal?.aborted) await closing;
  }
}
