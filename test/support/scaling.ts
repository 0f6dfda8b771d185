import assert from "node:assert/strict";

/** Ten times the input may cost this many times as much. Quadratic work would cost a hundred. */
const SLACK = 30;
// Below these, a cost is mostly what any call has.
const LEAST_COUNT = 1000;
const LEAST_BYTES = 2 ** 19;

/** The benchmark sets this. Time also shows what counting cannot, such as a regular expression that backtracks. */
const REPORTS_TIME = process.env.TFWIRE_GROWTH === "time";
const { countWork } = REPORTS_TIME ? {} : await import("./work.ts");

function memoryInUse() {
  // The first collection only queues the buffers for freeing.
  globalThis.gc();
  globalThis.gc();
  const { heapUsed, arrayBuffers } = process.memoryUsage();
  return heapUsed + arrayBuffers;
}

/** The result stays in `kept`, or freeing it would hide the cost of the next run. */
async function costOf(run, input, kept) {
  const before = memoryInUse();
  const work = await countWork(async () => kept.push(await run(input)));
  return { ...work, bytes: memoryInUse() - before };
}

async function millisecondsOf(run, input) {
  const start = performance.now();
  await run(input);
  return performance.now() - start;
}

/** Runs on inputs of `size` and ten times that, and compares the work done and the memory kept. */
export async function assertLinear(size, makeInput, run) {
  const [small, large] = [await makeInput(size), await makeInput(10 * size)];
  // A first run pays for what is made on first use, such as the room in the idle writer.
  await millisecondsOf(run, large);
  if (REPORTS_TIME) {
    const times = [await millisecondsOf(run, small), await millisecondsOf(run, large)];
    console.log(`${times.map((time) => time.toFixed(1)).join(" ms, then ")} ms`);
    return;
  }
  const kept = [];
  const [base, grown] = [await costOf(run, small, kept), await costOf(run, large, kept)];
  assert.ok(base.blocks > 0, "no work was counted");
  for (const [unit, least] of Object.entries({ blocks: LEAST_COUNT, items: LEAST_COUNT, bytes: LEAST_BYTES })) {
    assert.ok(grown[unit] < SLACK * Math.max(base[unit], least), `grew from ${base[unit]} to ${grown[unit]} ${unit}`);
  }
}
