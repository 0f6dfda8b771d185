import { test } from "uvu";
import { memoryDirectory, openSnapshot, saveSnapshot, snapshotDataset } from "../../src/files/index.ts";
import { counting, int64, range } from "../support/elements.ts";
import { toArray } from "../support/iterate.ts";
import { assertLinear } from "../support/scaling.ts";

const roundTrip = (options) => async (elements) => {
  const directory = memoryDirectory();
  await saveSnapshot(directory, elements, options);
  return toArray((await openSnapshot(directory)).elements({ cycleLength: 2 ** 20 }));
};

async function twoPasses(elements) {
  const directory = memoryDirectory();
  const options = { snapshotName: "n", readerBufferSize: 2 ** 20, writerBufferSize: 2 ** 20 };
  await toArray(snapshotDataset(elements, directory, options));
  return toArray(snapshotDataset([], directory, options));
}

const wideElement = (count) => [Object.fromEntries(range(count).map((key) => [`k${key}`, int64(key)]))];

for (const [what, size, makeInput, run] of [
  ["elements", 2000, counting, roundTrip()],
  ["chunks", 200, counting, roundTrip({ flavor: "distributed", chunkSizeBytes: 1 })],
  ["keys", 1000, wideElement, roundTrip()],
  ["buffered elements", 2000, counting, twoPasses],
]) {
  test(`writing and reading a snapshot is linear in its ${what}`, () => assertLinear(size, makeInput, run));
}

test.run();
