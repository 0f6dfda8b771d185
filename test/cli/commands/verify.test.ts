import assert from "node:assert/strict";
import { cpSync, mkdirSync, rmSync, truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { test } from "uvu";
import { hex } from "../../support/bytes.ts";
import { casePath, casesOf } from "../../support/cases.ts";
import { checkpointWith } from "../../support/checkpoints.ts";
import { fails, fileWith, folderWith, LFS_POINTER, recordsOf, succeeds, tfwire } from "../../support/command.ts";
import { readBytes, temporaryFolder } from "../../support/files.ts";
import { float32 } from "../../support/tensors.ts";

async function verified(path) {
  const { status, stdout } = await tfwire(["verify", path, "--json"]);
  const report = JSON.parse(stdout);
  assert.equal(status, report.result === "sound" ? 0 : 1);
  return report;
}

function copyOf(name) {
  const folder = temporaryFolder();
  cpSync(casePath(name), folder, { recursive: true });
  return folder;
}

function flipBit(path, offset) {
  const bytes = readBytes(path);
  bytes[offset] ^= 1;
  writeFileSync(path, bytes);
}

test("verify finds the damaged cases, and no others", async () => {
  const { faults } = await verified(casePath("."));
  const damaged = faults.map(({ file }) => file.slice(casePath(".").length + 1).replaceAll("\\", "/"));
  const records = ["bad_data", "bad_length", "cut_in_data", "cut_in_footer", "cut_in_header"];
  assert.deepEqual(
    damaged.filter((name) => !name.includes("no_trailer")),
    [
      "distributed/failed/ERROR",
      "memmapped/descending_offsets",
      "memmapped/duplicate_names",
      ...records.map((name) => `tfrecord/${name}`),
    ],
  );
});

test("verify reads every tensor of a sound checkpoint", async () => {
  for (const { path, tensors } of casesOf("checkpoint")) {
    assert.deepEqual((await verified(path)).checksumsMatch, { tensors: tensors.length });
  }
  assert.match(
    (await succeeds(["verify", casePath("saved_model/tf2")])).stdout,
    /no damage found[\s\S]*1 graph, 1 asset/,
  );
});

test("verify gives the place of each damaged record", async () => {
  const path = fileWith(await recordsOf(Array(5).fill(new Uint8Array(4))));
  for (const offset of [33, 73]) flipBit(path, offset);
  const { faults, checksumsMatch } = await verified(path);
  assert.deepEqual(
    faults.map(({ record, byte, code }) => [record, byte, code]),
    [
      [1, 20, "BAD_CHECKSUM"],
      [3, 60, "BAD_CHECKSUM"],
    ],
  );
  assert.deepEqual(checksumsMatch, { records: 3 });
  await fails(["verify", path], 1, /2 faults found, the first in .*record 1, byte 20/);
});

test("verify counts all faults of a ruined file, and lists the first thousand", async () => {
  const bytes = await recordsOf(Array(1100).fill(new Uint8Array(4)));
  for (let offset = 12; offset < bytes.length; offset += 20) bytes[offset] = 1;
  const { faultCount, faults } = await verified(fileWith(bytes));
  assert.deepEqual([faultCount, faults.length], [1100, 1000]);
});

test("verify names the damaged tensor, also in a checkpoint that is not the latest", async () => {
  const folder = copyOf("checkpoint/objects");
  const shard = join(folder, "ckpt-2.data-00000-of-00001");
  flipBit(shard, 1);
  const { faults } = await verified(folder);
  assert.deepEqual(
    faults.map(({ file, code }) => [file, code]),
    [[shard, "BAD_CHECKSUM"]],
  );
  assert.match(faults[0].tensor, /VARIABLE_VALUE$/);
});

test("verify misses neither a model's asset nor its data", async () => {
  const folder = copyOf("saved_model/tf2");
  rmSync(join(folder, "assets/vocabulary.txt"));
  truncateSync(join(folder, "variables/variables.data-00000-of-00001"), 10);
  assert.deepEqual(
    (await verified(folder)).faults.map(({ code }) => code),
    ["NOT_FOUND", "TRUNCATED"],
  );
});

test("verify finds damage in each chunk of a snapshot, and a chunk that lost whole records", async () => {
  const { name, chunks } = casesOf("distributed_snapshot").find((each) => each.name.endsWith("many_chunks"));
  const [flipped, cut] = [copyOf(name), copyOf(name)];
  for (const chunk of chunks) flipBit(join(flipped, "chunks", chunk), 14);
  assert.equal((await verified(flipped)).faultCount, chunks.length);
  truncateSync(join(cut, "chunks", chunks[0]), 30);
  assert.match((await verified(cut)).faults[0].reason, /elements, found 1/);
});

test("verify passes over a folder's other files, but not a Git LFS pointer or a broken graph", async () => {
  const folder = folderWith({
    README: "Hello",
    "config.json": '{"name": "run", "seed": 1}',
    a: LFS_POINTER,
    b: "node {",
  });
  const { faultCount, notRecognised } = await verified(folder);
  assert.deepEqual([faultCount, notRecognised.length], [2, 2]);
  await fails(["verify", join(folder, "README")], 1, /no TensorFlow message/);
});

test("verify of a model reads its warm-up file, and takes Keras's description as sound", async () => {
  const folder = copyOf("saved_model/tf2");
  const warmUp = await recordsOf([hex("3200")]);
  mkdirSync(join(folder, "assets.extra"));
  writeFileSync(join(folder, "keras_metadata.pb"), hex("0a0d1a04726f6f7422016d2a027b7d"));
  writeFileSync(join(folder, "assets.extra/tf_serving_warmup_requests"), warmUp);
  for (const path of ["", "keras_metadata.pb"]) await succeeds(["verify", join(folder, path)]);
  writeFileSync(join(folder, "assets.extra/tf_serving_warmup_requests"), warmUp.subarray(0, -1));
  await fails(["verify", folder], 1, /1 fault found in .*warmup/);
});

test("a label map is no fault, alone or in a folder", async () => {
  const folder = folderWith({
    "label_map.pbtxt": "item {\n  id: 1\n  name: 'cat'\n}\n",
    a: await recordsOf([hex("")]),
  });
  for (const path of ["", "label_map.pbtxt"]) await succeeds(["verify", join(folder, path)]);
});

test("with --type, a record that does not decode is a fault", async () => {
  const path = fileWith(await recordsOf([hex("0a00"), hex("0a05")]));
  await succeeds(["verify", path]);
  await fails(["verify", path, "--type", "Example"], 1, /1 fault found in .*record 1/);
});

test("a lost data file is one fault", async () => {
  const prefix = await checkpointWith({ a: float32(1), b: float32(2) });
  rmSync(`${prefix}.data-00000-of-00001`);
  assert.deepEqual(
    (await verified(prefix)).faults.map(({ code }) => code),
    ["NOT_FOUND"],
  );
});

test("a gzipped message is called that", async () => {
  await fails(
    ["decode", fileWith(gzipSync(readBytes(casePath("saved_model/tf2/saved_model.pb")))), "-t", "SavedModel"],
    1,
    /gzip/,
  );
});

test.run();
