import assert from "node:assert/strict";
import { test } from "uvu";
import { memoryDirectory, openSnapshot, saveSnapshot, snapshotDataset } from "../../../src/files/index.ts";
import { localDirectory } from "../../../src/fs/index.ts";
import { utf8 } from "../../support/bytes.ts";
import { counting, numberOf, numbers, range } from "../../support/elements.ts";
import { temporaryFolder } from "../../support/files.ts";
import { drain, toArray } from "../../support/iterate.ts";
import { shardedDirectory } from "../../support/snapshots.ts";
import { settle } from "../../support/sources.ts";

const pass = (input, directory, options) =>
  snapshotDataset(input, directory, { snapshotName: "n", shardSizeBytes: 1, ...options });

const WRITERS = {
  named: (directory, elements) => toArray(pass(elements, directory, { mode: "write" })),
  saved: saveSnapshot,
  async distributed(directory, elements) {
    const chunks = (await directory.list("chunks")).map((name) => `chunks/${name}`);
    for (const path of ["DONE", "snapshot.metadata", ...chunks]) await directory.remove(path);
    await saveSnapshot(directory, elements, { flavor: "distributed", chunkSizeBytes: 1 });
  },
};

for (const [flavor, write] of Object.entries(WRITERS)) {
  test(`a reader of a ${flavor} snapshot that is replaced yields none of the new elements`, async () => {
    for (const directory of [memoryDirectory(), localDirectory(temporaryFolder())]) {
      await write(directory, counting(4));
      const elements = (await openSnapshot(directory)).elements();
      await elements.next();
      await write(directory, counting(4, 10));
      const { values, error } = await drain(elements);
      assert.deepEqual(
        [values.map(numberOf), error?.code],
        flavor === "saved" ? [[1, 2, 3], undefined] : [[], "CHANGED"],
      );
    }
  });
}

test("a reader of a pending snapshot goes on when that is finished", async () => {
  const directory = memoryDirectory();
  const writing = pass(counting(3), directory, {});
  await writing.next();
  await settle();
  const snapshot = await openSnapshot(directory, { allowUnfinished: true });
  await toArray(writing);
  assert.deepEqual(await numbers(snapshot.elements()), [0]);
});

test("the search for shards ends where every path gives a file", async () => {
  const { open } = shardedDirectory([counting(3)], { numElements: 2 ** 50 });
  let opens = 0;
  async function openAny(path) {
    assert.ok(++opens < 20);
    return (await open(path)) ?? (path.endsWith(".snapshot") ? utf8('{"error": "no such file"}') : undefined);
  }
  const { values, error } = await drain((await openSnapshot({ open: openAny })).elements());
  assert.deepEqual([values.map(numberOf), error.code], [range(3), "TRUNCATED"]);
});

test("openSnapshot and snapshotDataset take maxDepth, and refuse options that do not fit", async () => {
  const directory = memoryDirectory();
  await toArray(pass([[[counting(1)]]], directory, {}));
  const tooDeep = { message: /option maxDepth/ };
  await assert.rejects(openSnapshot(directory, { maxDepth: 3 }), tooDeep);
  await assert.rejects(toArray(pass([], directory, { maxDepth: 3 })), tooDeep);
  for (const [name, value] of Object.entries({ maxBytes: NaN, allowUnfinished: "no", name: 1, signal: {} })) {
    await assert.rejects(openSnapshot(directory, { [name]: value }), { path: `options.${name}` });
  }
  await assert.rejects(toArray((await openSnapshot(directory)).elements({ maxBytes: "1MB" })), {
    path: "options.maxBytes",
  });
});

test.run();
