const ROUNDS = 15;
const ROUND_MS = 50;

/**
 * Each contender's best round in MB/s, where one call handles `bytes`. They take turns, so that a change in the
 * machine's load falls on all of them.
 */
export async function race(bytes, contenders) {
  const best = {};
  for (let round = 0; round < ROUNDS; round++) {
    for (const [name, run] of Object.entries(contenders)) {
      const start = performance.now();
      let calls = 0;
      for (; performance.now() - start < ROUND_MS; calls++) await run();
      best[name] = Math.max(best[name] ?? 0, (bytes * calls) / (performance.now() - start) / 1000);
    }
  }
  return best;
}

export const totalLength = (list) => list.reduce((sum, { length }) => sum + length, 0);

/** Makes a contender that runs `work` on each input. The result escapes, so that the engine cannot skip making it. */
export function onEach(inputs, work) {
  return () => {
    for (const input of inputs) globalThis.kept = work(input);
  };
}

export const mapValues = (object, change) =>
  Object.fromEntries(Object.entries(object).map(([key, value]) => [key, change(value, key)]));

const BATCH = 256;

export const inBatches = (list) =>
  Array.from({ length: Math.ceil(list.length / BATCH) }, (_, at) => list.slice(at * BATCH, (at + 1) * BATCH));
