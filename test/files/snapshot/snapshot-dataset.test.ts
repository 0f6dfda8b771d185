import assert from "node:assert/strict";
import { isDeepStrictEqual } from "node:util";
import { test } from "uvu";
import { memoryDirectory, openSnapshot, snapshotDataset } from "../../../src/files/index.ts";
import { failEachChange } from "../../support/directories.ts";
import { counting, floats, mixedElement, numbers, range } from "../../support/elements.ts";
import { drain, toArray } from "../../support/iterate.ts";
import { metadataBytes, pathsIn, tensorRecords } from "../../support/snapshots.ts";
import { BROKEN, settle, thenBreaks, thenStalls, watched } from "../../support/sources.ts";

const pass = (input, directory, options) => snapshotDataset(input, directory, { snapshotName: "n", ...options });
const stored = (directory) => numbers(pass(assert.fail, directory, { mode: "read" }));

/** A snapshot of the one element 1. */
function existing(finalized, ageSeconds = 0) {
  const creationTimestamp = (Date.now() - 1000 * ageSeconds) * 1000;
  return memoryDirectory({
    "custom-n/snapshot.metadata": metadataBytes({ runId: "custom", finalized, creationTimestamp }),
    "custom-n/custom/00000007.snapshot": tensorRecords(counting(1, 1)),
  });
}

for (const [state, make, actions] of [
  ["no snapshot", memoryDirectory, { auto: "write", write: "write", passthrough: "pass" }],
  ["a finished one", () => existing(true), { auto: "read", read: "read", write: "write", passthrough: "pass" }],
  ["a pending one", () => existing(false, 86_000), { auto: "pass", read: "read", write: "write", passthrough: "pass" }],
  [
    "an expired one",
    () => existing(false, 86_401),
    { auto: "write", read: "read", write: "write", passthrough: "pass" },
  ],
]) {
  for (const [mode, action] of Object.entries(actions)) {
    test(`mode ${mode} with ${state} means ${action}`, async () => {
      const directory = make();
      const before = new Map(directory.files);
      const input = watched(counting(1, 2));
      assert.deepEqual(await numbers(pass(input, directory, { mode })), [action === "read" ? 1 : 2]);
      assert.equal(input.taken, action === "read" ? 0 : 1);
      if (action === "write") assert.deepEqual(await numbers((await openSnapshot(directory)).elements()), [2]);
      else assert.deepEqual(directory.files, before);
    });
  }
}

test("mode read with no snapshot is an error", async () => {
  await assert.rejects(stored(memoryDirectory()), { code: "NOT_FOUND", file: "custom-n/snapshot.metadata" });
});

test("pendingSnapshotExpirySeconds says when a pending snapshot is taken over", async () => {
  const directory = existing(false, 60);
  await toArray(pass(counting(1, 2), directory, { pendingSnapshotExpirySeconds: 120 }));
  assert.deepEqual(await stored(directory), [1]);
  await toArray(pass(counting(1, 2), directory, { pendingSnapshotExpirySeconds: 30 }));
  assert.deepEqual(await stored(directory), [2]);
});

test("a later pass yields what the first did, in its structure, from a directory that cannot be written", async () => {
  const directory = memoryDirectory();
  const elements = range(3).map(mixedElement);
  assert.deepEqual(await toArray(pass(() => elements, directory)), elements);
  assert.deepEqual(await toArray(pass(assert.fail, { open: directory.open, list: directory.list })), elements);
});

test("an empty input is stored as one empty file", async () => {
  const directory = memoryDirectory();
  await toArray(pass([], directory));
  assert.deepEqual(directory.files.get("custom-n/custom/00000000.snapshot"), new Uint8Array(0));
  assert.deepEqual(await toArray(pass(assert.fail, directory)), []);
});

test("while one pass writes, another passes through, and mode read gives the finished files", async () => {
  const directory = memoryDirectory();
  const first = pass(counting(3), directory, { shardSizeBytes: 1 });
  await first.next();
  await settle();
  assert.deepEqual(await numbers(pass(counting(1, 9), directory)), [9]);
  assert.deepEqual(await stored(directory), [0]);
  await toArray(first);
  assert.deepEqual(await stored(directory), [0, 1, 2]);
});

for (const [how, interrupt] of Object.entries({
  async "is left early"(directory, options) {
    const input = watched(counting(9));
    for await (const element of pass(input, directory, options)) if (element.data[0] === 4n) break;
    assert.ok(input.isClosed);
  },
  async "has an input that fails"(directory, options) {
    assert.equal((await drain(pass(thenBreaks(counting(5)), directory, options))).error, BROKEN);
  },
  async "meets a bad element"(directory, options) {
    await assert.rejects(toArray(pass([...counting(5), floats([1])], directory, options)), { name: "EncodeError" });
  },
  async "is aborted"(directory, options) {
    const stop = new AbortController();
    const passing = toArray(pass(thenStalls(counting(5)), directory, { ...options, signal: stop.signal }));
    await settle();
    stop.abort();
    await assert.rejects(passing, { name: "AbortError" });
  },
})) {
  test(`a writing pass that ${how} leaves the directory as it was`, async () => {
    for (const directory of [memoryDirectory(), existing(true)]) {
      const before = new Map(directory.files);
      await interrupt(directory, { mode: "write", compression: "GZIP", shardSizeBytes: 20, numWriterThreads: 2 });
      assert.deepEqual(directory.files, before);
    }
  });
}

const rewrite = (directory) => toArray(pass(counting(3, 5), directory, { mode: "write", shardSizeBytes: 1 }));
const opened = async (directory) => numbers((await openSnapshot(directory)).elements());

test("a first pass that fails at any write leaves nothing that looks complete", async () => {
  const failures = await failEachChange(memoryDirectory, rewrite, async (directory) => {
    await assert.rejects(opened(directory), { code: /NOT_FOUND|UNFINISHED/ });
    await rewrite(directory);
    assert.deepEqual(await opened(directory), [5, 6, 7]);
  });
  assert.ok(failures > 15);
});

test("a replacing pass that fails at any write leaves the old snapshot or the new, as does the next", async () => {
  const failures = await failEachChange(
    () => existing(true),
    rewrite,
    async (directory) => {
      const left = await opened(directory);
      assert.ok(isDeepStrictEqual(left, [1]) || isDeepStrictEqual(left, [5, 6, 7]));
      assert.deepEqual(await numbers(pass(assert.fail, directory)), left);
      await assert.rejects(toArray(pass(thenBreaks([]), directory, { mode: "write" })), BROKEN);
      assert.deepEqual([await opened(directory), pathsIn(directory, /staging/)], [left, []]);
    },
  );
  assert.ok(failures > 40);
});

test.run();
