import assert from "node:assert/strict";
import { readdirSync, statSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { test } from "uvu";
import { hex } from "../support/bytes.ts";
import { casePath, casesOf } from "../support/cases.ts";
import { fails, fileWith, folderWith, inspected, LFS_POINTER, succeeds, tfwire } from "../support/command.ts";
import { fixturePath, readBytes } from "../support/files.ts";

const TITLES = {
  checkpoint: /^a checkpoint in format V2/,
  checkpoint_state: /^a CheckpointState in text format/,
  distributed_snapshot: /snapshot, written by distributed_save/,
  events: /^a TensorBoard event file/,
  examples: /^a TFRecord file of Example messages/,
  graph_text: /^a GraphDef in text format/,
  legacy_snapshot: /snapshot, written by the legacy/,
  memmapped: /^a memmapped package/,
  meta_graph: /^a MetaGraphDef in binary/,
  saved_dataset: /snapshot, written by Dataset.save/,
  saved_model: /^a SavedModel$/,
  snapshot: /snapshot, written by Dataset.snapshot/,
  tensor_protos: /^a TFRecord file of TensorProto messages/,
  tfrecord: /^a TFRecord file of raw bytes|^an empty file/,
};

for (const [kind, title] of Object.entries(TITLES)) {
  test(`inspect identifies every ${kind} case, and a file also without its name`, async () => {
    for (const { name, path } of casesOf(kind)) {
      assert.match((await inspected(path)).title, title, name);
      if (!statSync(path, { throwIfNoEntry: false })?.isFile()) continue;
      const { stdout } = await tfwire(["inspect", "-", "--json"], { stdin: readBytes(path) });
      assert.match(JSON.parse(stdout).title, title, name);
    }
  });
}

test("inspect has an answer for every file and folder inside the cases", async () => {
  const names = readdirSync(casePath("."), { recursive: true }).filter((name) => !/expected.json|split_/.test(name));
  for (const name of names) assert.notEqual((await inspected(casePath(name))).kind, "other", name);
});

for (const [name, title] of [
  ["saved_model/tf2/saved_model.pb", "a SavedModel in binary"],
  ["saved_model/tf2/fingerprint.pb", "a FingerprintDef in binary"],
  ["saved_model/tf2/assets/vocabulary.txt", "an asset of a SavedModel"],
  ["save/nested/dataset_spec.pb", "a StructuredValue in binary"],
  ["save/nested/snapshot.metadata", "a SnapshotMetadataRecord in binary"],
  ["distributed/auto/snapshot.metadata", "a DistributedSnapshotMetadata in text format"],
  ["distributed/failed/ERROR", "a StatusProto in text format"],
  ["legacy/gzip/custom-n/custom/00000000.snapshot", "a data file of a tf.data snapshot"],
  ["checkpoint/many_shards/model.data-00002-of-00004", "a checkpoint in format V2"],
  ["checkpoint/objects", "a checkpoint in format V2"],
  ["tensor", "a folder of 3 items"],
]) {
  test(`inspect calls ${name} ${title}`, async () => assert.equal((await inspected(casePath(name))).title, title));
}

test("inspect tells a checkpoint's format from a table alone", async () => {
  const index = await inspected(fileWith(readBytes(casePath("checkpoint/slices/model.index"))));
  assert.deepEqual([index.title, index.variableCount], ["a checkpoint in format V2", 2]);
  const old = await inspected(fileWith(readBytes(fixturePath("models/v1_sliced/model"))));
  assert.deepEqual([old.title, old.variables[0].shape], ["a checkpoint in format V1", [100, 3]]);
});

for (const [content, pattern] of [
  [LFS_POINTER, /a Git LFS pointer .*git lfs pull/],
  ["<!DOCTYPE html><title>404</title>", /a web page/],
  [Buffer.from('\ufeffnode { name: "a" }', "utf16le"), /UTF-16 text/],
  [gzipSync("some text that is no record"), /gzip data that holds no records/],
  ["Dear reader,", /text that is no TensorFlow message/],
  ['{"name": "left-pad", "private": true}', /text that is no TensorFlow message/],
  [hex("0a7f 0001"), /cut short, damaged or of no TensorFlow format/],
]) {
  test(`inspect names ${pattern.source} and exits with 1`, async () => {
    assert.match((await fails(["inspect", fileWith(content)], 1, pattern)).stdout, pattern);
  });
}

test("inspect names a Git LFS pointer inside a model", async () => {
  await fails(["inspect", folderWith({ "saved_model.pb": LFS_POINTER })], 1, /Git LFS pointer/);
});

test("inspect names a checkpoint's files that are cut or alone", async () => {
  const index = readBytes(casePath("checkpoint/slices/model.index"));
  const folder = folderWith({ "a.index": index.subarray(0, 200), "b.data-00000-of-00001": hex("0000803f") });
  await fails(["inspect", join(folder, "a.index")], 1, /a cut file/);
  await fails(["inspect", join(folder, "b.data-00000-of-00001")], 1, /without its .index file/);
});

test("inspect names an empty file and an empty folder", async () => {
  assert.match((await succeeds(["inspect", fileWith("")])).stdout, /an empty file/);
  assert.match((await succeeds(["inspect", folderWith({})])).stdout, /an empty folder/);
});

test("inspect finds records behind a damaged first header", async () => {
  const bytes = readBytes(casePath("example/batch"));
  bytes[0] ^= 1;
  const { title, records, problem } = await inspected(fileWith(bytes));
  assert.deepEqual([title, records], ["a TFRecord file of Example messages", 2]);
  assert.match(problem, /record 0, byte 0/);
});

test("a walk follows a link to its own folder once, and opens no device", async () => {
  if (process.platform === "win32") return;
  const folder = folderWith({ batch: readBytes(casePath("example/batch")) });
  symlinkSync(".", join(folder, "loop"));
  symlinkSync("/dev/null", join(folder, "device"));
  const report = JSON.parse((await succeeds(["verify", folder, "--json"])).stdout);
  assert.deepEqual([report.checksumsMatch, report.notRecognised.length], [{ records: 3 }, 1]);
  assert.equal((await inspected("/dev/null")).kind, "empty");
});

test.run();
