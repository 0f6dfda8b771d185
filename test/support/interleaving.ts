// Runs several users of one directory, a call at a time, in an order that a seed fixes.
import { DISK_FULL } from "./directories.ts";

/**
 * `start` gets `through`, which wraps a directory so that each call waits for its turn, and returns the users' promises.
 * Timers wait for a turn too, and `Math.random` follows the seed. Resolves to how each promise settled.
 */
export async function interleaved(below, start) {
  const waiting = [];
  const turn = () => new Promise((resolve) => waiting.push(resolve));
  const inTurn = (call) => call && ((...args) => turn().then(() => call(...args)));

  /** The change `failsAt` fails, and with `dies` all later ones. With `lands` it is made all the same. */
  function through(inner, { failsAt = Infinity, dies = false, lands = false } = {}) {
    let changes = 0;
    const spoiled =
      (change) =>
      async (...args) => {
        const number = ++changes;
        const fails = number === failsAt || (dies && number > failsAt);
        if (!fails || (lands && number === failsAt)) await change(...args);
        if (fails) throw DISK_FULL;
      };
    async function* thenTurn(chunks) {
      yield* chunks;
      await turn();
    }
    return {
      open: inTurn(inner.open),
      list: inTurn(inner.list),
      lock: inTurn(inner.lock),
      remove: inTurn(spoiled(inner.remove)),
      rename: inner.rename && inTurn(spoiled(inner.rename)),
      write: inTurn(spoiled((path, chunks) => inner.write(path, thenTurn(chunks)))),
    };
  }

  const [{ setTimeout }, { random }] = [globalThis, Math];
  const timers = [];
  let now = 0;
  globalThis.setTimeout = (callback, ms) => timers.push({ callback, due: now + ms });
  Math.random = () => below(2 ** 30) / 2 ** 30;
  try {
    let outcomes: unknown;
    Promise.allSettled(start(through)).then((all) => {
      outcomes = all;
    });
    // A turn counts as a millisecond. Now and then one user runs on, so that orders far from even come up too.
    for (let isEven = true; ; now++) {
      await new Promise(setImmediate);
      if (outcomes) return outcomes;
      timers.sort((a, b) => a.due - b.due);
      if (below(20) === 0) isEven = !isEven;
      if (timers.length > 0 && (waiting.length === 0 || timers[0].due <= now)) {
        now = Math.max(now, timers[0].due);
        timers.shift().callback();
      } else if (waiting.length === 0) throw new Error("All users wait for one another.");
      else waiting.splice(isEven ? below(waiting.length) : -1, 1)[0]();
    }
  } finally {
    globalThis.setTimeout = setTimeout;
    Math.random = random;
  }
}
