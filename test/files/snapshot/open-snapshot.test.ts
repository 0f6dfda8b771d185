import assert from "node:assert/strict";
import { test } from "uvu";
import { memoryDirectory, openSnapshot, saveSnapshot } from "../../../src/files/index.ts";
import { StructuredValue } from "../../../src/index.ts";
import { utf8 } from "../../support/bytes.ts";
import { counting, numbers } from "../../support/elements.ts";
import { toArray } from "../../support/iterate.ts";
import { caseDirectory, metadataBytes, pathsIn, shardedDirectory } from "../../support/snapshots.ts";

const readNumbers = async (directory, options) => numbers((await openSnapshot(directory, options)).elements());
const within = (folder, directory) => [...directory.files].map(([path, bytes]) => [`${folder}/${path}`, bytes]);

test("openSnapshot asks which one is meant where there are several", async () => {
  const directory = memoryDirectory([
    ...within("a", shardedDirectory([counting(1)])),
    ...caseDirectory("legacy/many_files").files,
  ]);
  await assert.rejects(openSnapshot(directory), { code: "AMBIGUOUS", message: /found a, custom-n \(option name/ });
  assert.deepEqual(await readNumbers(directory, { name: "a" }), [0]);
  assert.equal((await readNumbers(directory, { name: "n" })).length, 30);
  await assert.rejects(openSnapshot(directory, { name: "b" }), { code: "NOT_FOUND", file: "b/snapshot.metadata" });
});

test("openSnapshot ignores the run id of a named snapshot, but not of one that only has such a folder", async () => {
  const named = caseDirectory("legacy/many_files");
  named.files.set("custom-n/snapshot.metadata", metadataBytes({ version: 1 }));
  assert.equal((await readNumbers(named)).length, 30);
  assert.deepEqual(await readNumbers(memoryDirectory(within("custom-data", shardedDirectory([counting(2)])))), [0, 1]);
});

test("openSnapshot refuses an unfinished snapshot, unless told to read what is there", async () => {
  const distributed = memoryDirectory();
  await saveSnapshot(distributed, counting(2), { flavor: "distributed" });
  distributed.files.delete("DONE");
  for (const directory of [distributed, shardedDirectory([counting(2)], { finalized: false })]) {
    await assert.rejects(openSnapshot(directory), { code: "UNFINISHED", message: /option allowUnfinished/ });
    assert.deepEqual(await readNumbers(directory, { allowUnfinished: true }), [0, 1]);
  }
});

for (const [what, metadata, expected] of [
  ["a newer version", metadataBytes({ version: 3 }), { code: "UNSUPPORTED" }],
  ["a run outside the directory", metadataBytes({ runId: "../7" }), { code: "BAD_PATH", file: "snapshot.metadata" }],
  ["an absolute run", metadataBytes({ runId: "/7" }), { code: "BAD_PATH" }],
  ["a missing run", metadataBytes({ runId: "8", numElements: 1 }), { code: "NOT_FOUND", file: "8" }],
  ["a missing named run", metadataBytes({ runId: "custom" }), { code: "NOT_FOUND", file: "custom" }],
  ["an unknown dtype", metadataBytes({ dtype: [99] }), { code: "BAD_FORMAT" }],
  ["no message", utf8("\x07"), { code: "BAD_FORMAT", file: "snapshot.metadata" }],
  ["a Git LFS pointer", utf8("version https://git-lfs.github.com/spec/v1"), /Git LFS/],
  ["an unknown compression", utf8('element_spec: "" compression: "LZ4"'), { code: "UNSUPPORTED" }],
]) {
  test(`openSnapshot refuses metadata with ${what}`, async () => {
    const directory = shardedDirectory([counting(1)]);
    directory.files.set("snapshot.metadata", metadata);
    await assert.rejects(openSnapshot(directory), expected);
  });
}

test("openSnapshot names an element spec that it cannot read", async () => {
  const typeState = { kind: { case: "tupleValue", value: {} } };
  for (const [kind, expected] of [
    [{ case: "typeSpecValue", value: { typeSpecClassName: "DatasetSpec", typeState } }, /found a DatasetSpec/],
    [{ case: "stringValue", value: "x" }, /found stringValue/],
  ]) {
    const directory = shardedDirectory([counting(1)]);
    directory.files.set("dataset_spec.pb", StructuredValue.encode(StructuredValue.create({ kind })));
    await assert.rejects(openSnapshot(directory), expected);
  }
});

test("openSnapshot reads a distributed snapshot that passed through an editor and a file manager", async () => {
  const directory = caseDirectory("distributed/auto");
  const text = Buffer.from(directory.files.get("snapshot.metadata")).toString();
  directory.files.set("snapshot.metadata", utf8(`\ufeff# Notes\n${text}`.replaceAll("\n", "\r\n")));
  for (const name of [".DS_Store", "chunk_0_9_1.tmp"]) directory.files.set(`chunks/${name}`, utf8("junk"));
  assert.equal((await toArray((await openSnapshot(directory)).elements())).length, 6);
});

test("openSnapshot sorts chunks by index, then stream, and refuses two in one place", async () => {
  const directory = memoryDirectory();
  await saveSnapshot(directory, counting(4), { flavor: "distributed", chunkSizeBytes: 1 });
  const names = ["chunk_10_2_1", "other", "chunk_0_10_-1", "chunk_9_2_1"];
  for (const [index, path] of pathsIn(directory, /^chunks/).entries()) {
    directory.files.set(`chunks/${names[index]}`, directory.files.get(path));
    directory.files.delete(path);
  }
  assert.deepEqual(await readNumbers(directory), [3, 0, 2, 1]);
  directory.files.set("chunks/chunk_9_2_5", utf8(""));
  await assert.rejects(openSnapshot(directory), { code: "AMBIGUOUS" });
});

test.run();
