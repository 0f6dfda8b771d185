import assert from "node:assert/strict";

/** Ten times the input may cost this many times as much. Quadratic work would cost a hundred. */
const SLACK = 35;

function memoryInUse() {
  const { heapUsed, arrayBuffers } = process.memoryUsage();
  return heapUsed + arrayBuffers;
}

/** The least processor time of three runs, and the least memory that a run's result kept. */
async function cost(makeInput, run, size) {
  const best = { time: Number.POSITIVE_INFINITY, memory: Number.POSITIVE_INFINITY };
  const input = await makeInput(size);
  for (let round = 0; round < 3; round++) {
    const kept = [];
    globalThis.gc();
    const [memory, start] = [memoryInUse(), process.cpuUsage()];
    kept.push(await run(input));
    const { user, system } = process.cpuUsage(start);
    globalThis.gc();
    best.time = Math.min(best.time, user + system);
    best.memory = Math.min(best.memory, memoryInUse() - memory);
    kept.pop();
  }
  return best;
}

/** Runs on inputs of `size` and ten times that. Pick a `size` that takes some milliseconds. */
export async function assertLinear(size, makeInput, run) {
  const small = await cost(makeInput, run, size);
  const large = await cost(makeInput, run, 10 * size);
  // The floors keep the noise in a tiny measurement from failing the test.
  assert.ok(large.time < SLACK * Math.max(small.time, 2000), `time grew from ${small.time} to ${large.time} µs`);
  assert.ok(
    large.memory < SLACK * Math.max(small.memory, 2 ** 19),
    `memory grew from ${small.memory} to ${large.memory} bytes`,
  );
}
