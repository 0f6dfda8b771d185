import assert from "node:assert/strict";
import { test } from "uvu";
import { memoryDirectory, openSnapshot, saveSnapshot } from "../../../src/files/index.ts";
import { localDirectory } from "../../../src/fs/index.ts";
import { utf8 } from "../../support/bytes.ts";
import { stallingDirectory, withoutRename } from "../../support/directories.ts";
import { counting, numbers, range } from "../../support/elements.ts";
import { temporaryFolder } from "../../support/files.ts";
import { runUntilKilled } from "../../support/killed.ts";
import { caseDirectory, pathsIn } from "../../support/snapshots.ts";
import { BROKEN, thenBreaks } from "../../support/sources.ts";

const save = (directory, elements) => saveSnapshot(directory, elements, { flavor: "distributed", chunkSizeBytes: 1 });
const load = async (directory) => numbers((await openSnapshot(directory)).elements());

for (const [kind, make, wrap] of [
  ["in memory", memoryDirectory, (directory) => directory],
  ["on disk", () => localDirectory(temporaryFolder()), (directory) => directory],
  ["without rename", memoryDirectory, withoutRename],
]) {
  test(`a second writer ${kind} whose input fails at once leaves the first one's chunks alone`, async () => {
    const directory = make();
    const stalling = stallingDirectory(wrap(directory), /chunk_0_6/);
    const first = save(stalling, counting(10));
    await stalling.reached;
    await assert.rejects(save(wrap(directory), thenBreaks([])), { code: "CONFLICT" });
    stalling.resume();
    assert.deepEqual([await first, await load(directory)], [10, range(10)]);
  });
}

test("a distributed save refuses a folder with files that are not its own, and changes nothing", async () => {
  const unfinished = caseDirectory("distributed/auto");
  unfinished.files.delete("DONE");
  const only = (pattern) => memoryDirectory([...unfinished.files].filter(([path]) => pattern.test(path)));
  for (const directory of [
    memoryDirectory({ "chunks/notes.txt": utf8("mine") }),
    memoryDirectory({ "chunks/.hidden": utf8("mine"), ".tfwire-writer": utf8("id") }),
    unfinished,
    only(/^chunks/),
    only(/^snapshot/),
    caseDirectory("distributed/failed"),
  ]) {
    const before = new Map(directory.files);
    await assert.rejects(save(directory, counting(2)), { code: "EXISTS" });
    assert.deepEqual(directory.files, before);
  }
});

test("a distributed save that fails removes what it wrote, and nothing else", async () => {
  const directory = memoryDirectory({ "notes.txt": utf8("mine"), "chunks/draft.tmp": utf8("mine") });
  await assert.rejects(save(directory, thenBreaks(counting(3))), BROKEN);
  assert.deepEqual(pathsIn(directory, /./), ["chunks/draft.tmp", "notes.txt"]);
});

test("a distributed save replaces the chunks of one that was killed", async () => {
  const folder = temporaryFolder();
  runUntilKilled(
    folder,
    `function* input() { yield* [1, 2, 3, 4].map(int64); die(); }
    await files.saveSnapshot(directory, input(), { flavor: "distributed", chunkSizeBytes: 1 });`,
  );
  const directory = localDirectory(folder);
  await save(directory, counting(2, 10));
  const names = ["DONE", "chunks", "dataset_spec.pb", "snapshot.metadata"];
  assert.deepEqual([await load(directory), (await directory.list("")).sort()], [[10, 11], names]);
});

test.run();
