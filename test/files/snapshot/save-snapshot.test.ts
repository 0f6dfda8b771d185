import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { test } from "uvu";
import { memoryDirectory, openSnapshot, saveSnapshot } from "../../../src/files/index.ts";
import { localDirectory } from "../../../src/fs/index.ts";
import { casesOf } from "../../support/cases.ts";
import { DISK_FULL, failEachChange, failingDirectory } from "../../support/directories.ts";
import { counting, INT64_SPEC, mixedElement, range, strings } from "../../support/elements.ts";
import { temporaryFolder } from "../../support/files.ts";
import { toArray } from "../../support/iterate.ts";
import { caseDirectory, pathsIn } from "../../support/snapshots.ts";
import { BROKEN, settle, thenBreaks, thenStalls, watched } from "../../support/sources.ts";

const load = async (directory) => toArray((await openSnapshot(directory)).elements());
const TEXTS = [strings(["a"]), strings(["b"])];

async function saved(elements, options) {
  const directory = memoryDirectory();
  await saveSnapshot(directory, elements, options);
  return directory;
}

for (const flavor of ["saved", "distributed"]) {
  const chunksOf = (chunkSizeBytes) => (flavor === "distributed" ? { chunkSizeBytes } : {});
  for (const compression of ["NONE", "GZIP", "ZLIB", "SNAPPY"]) {
    test(`saveSnapshot stores every kind of element as ${flavor} with ${compression}`, async () => {
      const elements = range(5).map(mixedElement);
      const directory = memoryDirectory();
      assert.equal(await saveSnapshot(directory, watched(elements), { flavor, compression, ...chunksOf(900) }), 5);
      const snapshot = await openSnapshot(directory, { compression });
      assert.deepEqual([snapshot.flavor, await snapshot.cardinality()], [flavor, 5]);
      assert.deepEqual(await toArray(snapshot.elements()), elements);
    });
  }

  test(`saveSnapshot stores no elements as ${flavor}, given their spec, and leaves no empty shard`, async () => {
    const folder = temporaryFolder();
    await assert.rejects(saveSnapshot(localDirectory(folder), [], { flavor }), /the option elementSpec/);
    await saveSnapshot(localDirectory(folder), [], { flavor, elementSpec: INT64_SPEC });
    const snapshot = await openSnapshot(localDirectory(folder));
    assert.deepEqual([snapshot.elementSpec, await snapshot.cardinality()], [INT64_SPEC, 0]);
    assert.ok(readdirSync(folder, { withFileTypes: true }).every((entry) => entry.isFile()));
  });

  test(`saveSnapshot leaves no ${flavor} snapshot when its input fails or it is aborted`, async () => {
    const directory = memoryDirectory();
    const options = { flavor, compression: "GZIP", ...chunksOf(1) };
    await assert.rejects(saveSnapshot(directory, thenBreaks(counting(3)), options), BROKEN);
    const stop = new AbortController();
    const saving = saveSnapshot(directory, thenStalls(counting(3)), { ...options, signal: stop.signal });
    await settle();
    stop.abort();
    await assert.rejects(saving, { name: "AbortError" });
    await assert.rejects(openSnapshot(directory), { code: "NOT_FOUND" });
  });

  test(`a first ${flavor} snapshot that fails at any write is whole or does not open, and can be retried`, async () => {
    const options = { flavor, ...chunksOf(1) };
    const write = (directory) => saveSnapshot(directory, counting(3), options);
    const failures = await failEachChange(memoryDirectory, write, async (directory, error) => {
      assert.equal(error ?? DISK_FULL, DISK_FULL);
      const found = await load(directory).catch(({ code }) => assert.match(code, /NOT_FOUND|UNFINISHED/));
      assert.ok(found || error);
      if (!found) await saveSnapshot(directory, TEXTS, options);
      assert.deepEqual(await load(directory), found ? counting(3) : TEXTS);
    });
    assert.ok(failures >= 9);
  });
}

test("saveSnapshot replaces a saved dataset, and keeps the earlier run", async () => {
  const directory = await saved(counting(2));
  await saveSnapshot(directory, counting(1, 5));
  assert.deepEqual([await load(directory), pathsIn(directory, /\.snapshot$/).length], [counting(1, 5), 2]);
});

test("a replacement that fails at any write leaves the earlier dataset, or the whole new one", async () => {
  const write = (directory) => saveSnapshot(directory, TEXTS);
  const failures = await failEachChange(
    () => saved(counting(2)),
    write,
    async (directory, error, { dies }) => {
      const found = await load(directory);
      assert.deepEqual(found, error && found.length === 2 && found[0].dtype === "int64" ? counting(2) : TEXTS);
      // TensorFlow reads only the spec at the top.
      if (!dies) for (const copy of pathsIn(directory, /\/dataset_spec/)) directory.files.delete(copy);
      assert.deepEqual(await load(directory), found);
    },
  );
  assert.ok(failures > 12);
});

test("saveSnapshot lets go of its input when a write fails", async () => {
  const input = watched(counting(9));
  await assert.rejects(saveSnapshot(failingDirectory(memoryDirectory(), 1), input), DISK_FULL);
  assert.deepEqual([input.taken, input.isClosed], [1, true]);
});

test("saveSnapshot does not replace a distributed snapshot, or anything by one", async () => {
  for (const [first, second] of [
    ["distributed", "distributed"],
    ["distributed", "saved"],
    ["saved", "distributed"],
  ]) {
    const directory = await saved(counting(2), { flavor: first });
    await assert.rejects(saveSnapshot(directory, TEXTS, { flavor: second }), { code: "EXISTS" });
    assert.deepEqual(await load(directory), counting(2));
  }
});

test("chunkSizeBytes sets the chunks, whose names tell their counts", async () => {
  const directory = await saved(counting(5), { flavor: "distributed", chunkSizeBytes: 20 });
  assert.deepEqual(pathsIn(directory, /^chunks/), ["chunks/chunk_0_0_2", "chunks/chunk_0_1_2", "chunks/chunk_0_2_1"]);
});

test("saveSnapshot copies each of TensorFlow's saved datasets", async () => {
  for (const { name } of casesOf("saved_dataset")) {
    const snapshot = await openSnapshot(caseDirectory(name));
    const copy = await saved(snapshot.elements(), { elementSpec: snapshot.elementSpec });
    assert.deepEqual(await load(copy), await toArray(snapshot.elements()));
  }
});

test.run();
