import assert from "node:assert/strict";
import { test } from "uvu";
import { memoryDirectory, snapshotDataset } from "../../../src/files/index.ts";
import { localDirectory } from "../../../src/fs/index.ts";
import { counting, numbers, range } from "../../support/elements.ts";
import { temporaryFolder } from "../../support/files.ts";
import { drain } from "../../support/iterate.ts";
import { pathsIn, tensorRecords } from "../../support/snapshots.ts";

const pass = (input, directory, options?) =>
  snapshotDataset(input, directory, { snapshotName: "n", shardSizeBytes: 1, ...options });
const stored = (directory) => numbers(pass(assert.fail, directory));

async function twoDaysLater(work) {
  const { now } = Date;
  Date.now = () => now() + 2 * 86_400_000;
  return work().finally(() => Object.assign(Date, { now }));
}

for (const [kind, make] of Object.entries({
  "in memory": memoryDirectory,
  "on disk": () => localDirectory(temporaryFolder()),
})) {
  test(`of passes ${kind} that start together, one writes and all yield a whole input`, async () => {
    const directory = make();
    const inputs = [0, 10, 20].map((from) => range(3, from));
    const yielded = await Promise.all(inputs.map(([from]) => numbers(pass(counting(3, from), directory))));
    for (const each of [...yielded, await stored(directory)]) assert.deepEqual(each, inputs[each[0] / 10]);
  });

  test(`mode write ${kind} is refused while another pass writes`, async () => {
    const directory = make();
    const first = pass(counting(3), directory);
    await first.next();
    await assert.rejects(numbers(pass(counting(2, 10), directory, { mode: "write" })), { code: "CONFLICT" });
    await numbers(first);
    assert.deepEqual(await stored(directory), [0, 1, 2]);
  });

  test(`a pass ${kind} that was dropped is taken over once it has expired, and does no harm if it goes on`, async () => {
    const directory = make();
    const dropped = pass(counting(3), directory, { shardSizeBytes: 1000 });
    await dropped.next();
    await twoDaysLater(() => numbers(pass(counting(2, 10), directory)));
    assert.equal((await drain(dropped)).error.code, "CONFLICT");
    assert.deepEqual(await stored(directory), [10, 11]);
    await numbers(pass(counting(1, 20), directory, { mode: "write" }));
  });
}

test("a writing pass clears hidden and temporary files from the run, since TensorFlow reads them", async () => {
  const names = [".0b2f6c1e-5d0a-4c57-9d52-3f1e6a7b8c9d.tmp", ".DS_Store"];
  const directory = memoryDirectory(names.map((name) => [`custom-n/custom/${name}`, tensorRecords(counting(1))]));
  await numbers(pass(counting(1), directory));
  assert.deepEqual(pathsIn(directory, /custom\//), ["custom-n/custom/00000000.snapshot"]);
});

test("a pass refuses an input that is no iterable, and keeps no lock", async () => {
  const directory = memoryDirectory();
  for (const input of [Promise.resolve([]), async () => [], counting(1)[0], "text"]) {
    await assert.rejects(numbers(pass(input, directory)), { name: "EncodeError", message: /iterable of elements/ });
  }
  await numbers(pass(counting(1), directory, { mode: "write" }));
});

test.run();
