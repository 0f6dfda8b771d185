// What the sections on shards share: a set on disk, and timings of whole passes.
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { inferSpec } from "../dist/index.js";
import { totalLength } from "./timing.js";
import { workload } from "./workloads.js";

const ROUNDS = 3;
const TURN_BYTES = 32e6;

/** Calls `use` with an empty folder, about `size` bytes of a workload's records, and the spec of its numbers. */
export async function withRecords(name, size, use) {
  const sample = workload(name).records;
  const copies = Math.round(size / totalLength(sample));
  function* records() {
    for (let copy = 0; copy < copies; copy++) yield* sample;
  }
  const spec = Object.fromEntries(Object.entries(inferSpec(sample)).filter(([, { dtype }]) => dtype !== "string"));
  const folder = mkdtempSync(join(tmpdir(), "tfwire-"));
  try {
    return await use({ folder, records, spec, count: copies * sample.length, bytes: copies * totalLength(sample) });
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/** Each pass's best speed in MB/s. They take turns, and each has to resolve to the number of records. */
export async function racePasses({ count, bytes }, passes) {
  const best = {};
  for (let round = 0; round < ROUNDS; round++) {
    for (const [name, pass] of Object.entries(passes)) {
      const start = performance.now();
      if ((await pass()) !== count) throw new Error(`"${name}" did not read each record once.`);
      best[name] = Math.max(best[name] ?? 0, bytes / (performance.now() - start) / 1000);
    }
  }
  return best;
}

/** Reads a pass until it has given `goal` records in all, and adds the time that took. */
async function advance(runner, goal) {
  const start = performance.now();
  while (runner.records < goal) {
    const { done, value } = await runner.counts.next();
    if (done) break;
    runner.records += value;
  }
  runner.ms += performance.now() - start;
}

/**
 * Each pass's speed in MB/s over all rounds. A pass yields the number of records in each batch. The machine's speed
 * changes within one long pass, so they run side by side, a short turn each.
 */
export async function raceInTurns({ count, bytes }, passes) {
  const turn = (count * TURN_BYTES) / bytes;
  const runners = Object.keys(passes).map((name) => ({ name, ms: 0 }));
  for (let round = 0; round < ROUNDS; round++) {
    for (const runner of runners) Object.assign(runner, { counts: passes[runner.name](), records: 0 });
    for (let goal = turn; goal <= count + turn; goal += turn) for (const runner of runners) await advance(runner, goal);
    for (const { name, records } of runners) {
      if (records !== count) throw new Error(`"${name}" did not read each record once.`);
    }
  }
  return Object.fromEntries(runners.map(({ name, ms }) => [name, (ROUNDS * bytes) / ms / 1000]));
}
