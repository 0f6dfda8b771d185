import assert from "node:assert/strict";

/** Ten times the input may cost this many times as much. Quadratic work would cost a hundred. */
const SLACK = 35;
// These keep the noise in a tiny measurement from failing a test.
const LEAST_MICROSECONDS = 3000;
const LEAST_BYTES = 2 ** 19;
/** The collector or another process can spoil any one run. */
const TRIES = 5;

function memoryInUse() {
  // The first collection only queues the buffers for freeing.
  globalThis.gc();
  globalThis.gc();
  const { heapUsed, arrayBuffers } = process.memoryUsage();
  return heapUsed + arrayBuffers;
}

/** The result stays in `kept`, or freeing it would hide the cost of the next run. */
async function memoryKept(run, input, kept) {
  const before = memoryInUse();
  kept.push(await run(input));
  return memoryInUse() - before;
}

async function processorTime(run, input) {
  globalThis.gc();
  const start = process.cpuUsage();
  await run(input);
  const { user, system } = process.cpuUsage(start);
  return user + system;
}

async function assertGrowth(unit, least, cost, [small, large]) {
  await cost(small);
  const base = await cost(small);
  const costs = [];
  while (costs.length < TRIES) {
    costs.push(await cost(large));
    if (costs.at(-1) < SLACK * Math.max(base, least)) return;
  }
  assert.fail(`the cost grew from ${base} to ${Math.min(...costs)} ${unit}`);
}

/** Runs on inputs of `size` and ten times that. Pick a `size` that takes some milliseconds. */
export async function assertLinear(size, makeInput, run) {
  const inputs = [await makeInput(size), await makeInput(10 * size)];
  await assertGrowth("µs", LEAST_MICROSECONDS, (input) => processorTime(run, input), inputs);
  const kept = [];
  await assertGrowth("bytes", LEAST_BYTES, (input) => memoryKept(run, input, kept), inputs);
}
