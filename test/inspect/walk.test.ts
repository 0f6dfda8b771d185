import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { test } from "uvu";
import { memoryDirectory, openCheckpoint, writeCheckpoint } from "../../src/files/index.ts";
import { Example, exampleFrom } from "../../src/index.ts";
import { verify } from "../../src/inspect/index.ts";
import { casePath } from "../support/cases.ts";
import { blockOf, entryRow, headerRow, tableOf } from "../support/checkpoints.ts";
import { fails, folderWith, jsonLines, LFS_POINTER, recordsOf, succeeds, tfwire } from "../support/command.ts";
import { fixturePath, pathsBelow, readBytes } from "../support/files.ts";
import { FOREIGN_FILES } from "../support/foreign-files.ts";

const EXAMPLE = Example.encode(exampleFrom({ x: 1 }));
const SHARD = await recordsOf([EXAMPLE]);
const ZEROS = new Uint8Array(100);
const PAGE = "<!DOCTYPE html><title>404</title>";
const GRAPH = readBytes(casePath("saved_model/tf2/saved_model.pb"));
const state = (prefix) => `model_checkpoint_path: "${prefix}"\n`;

const written = memoryDirectory();
await writeCheckpoint(written, "m", { w: { dtype: "float32", shape: [1], data: Float32Array.of(2) } });
const [INDEX, DATA] = ["m.index", "m.data-00000-of-00001"].map((name) => written.files.get(name));
const checkpoint = (prefix) => ({ [`${prefix}.index`]: INDEX, [`${prefix}.data-00000-of-00001`]: DATA });

function caseWithout(name, lost) {
  const paths = pathsBelow(casePath(name)).filter((path) => path !== lost);
  return Object.fromEntries(paths.map((path) => [path, readBytes(join(casePath(name), path))]));
}

const directoryOf = (files) =>
  memoryDirectory(Object.entries(files).map(([name, content]) => [name, new Uint8Array(Buffer.from(content))]));

/** The command's report, once the library has named the same files, at the root and one folder down. */
async function verified(files) {
  const { status, stdout } = await tfwire(["verify", folderWith(files), "--json"]);
  const report = JSON.parse(stdout);
  assert.equal(status, report.faultCount > 0 ? 1 : 0);
  const lastName = ({ file }) => basename(file).split(": ").at(-1);
  const namesIn = ({ faults, notRecognised }) => [faults.map(lastName), notRecognised.map(lastName)];
  const nested = Object.fromEntries(Object.entries(files).map(([name, content]) => [`run/${name}`, content]));
  assert.deepEqual(namesIn(await verify(directoryOf(files))), namesIn(report));
  assert.deepEqual(namesIn(await verify(directoryOf({ ...nested, shard: SHARD }))), namesIn(report));
  return { faulty: namesIn(report)[0], listed: namesIn(report)[1], faults: report.faults };
}

for (const [sound, damaged] of [
  ["d.tfrecord-00000-of-00002", "d.tfrecord-00001-of-00002"],
  ["train-00001-of-00002", "train-00000-of-00002"],
  ["part-r-00000", "part-r-00001"],
  ["train.tfrecord", "test.TFRecords.gz"],
  ["train.tfrecord", "events.out.tfevents.17.host.local"],
]) {
  test(`${damaged} beside ${sound} is a fault in verify and cat, whatever else it holds`, async () => {
    for (const content of [
      ZEROS,
      SHARD.subarray(0, 5),
      "Not Found",
      PAGE,
      LFS_POINTER,
      EXAMPLE,
      FOREIGN_FILES["last.pt"],
    ]) {
      const files = { [sound]: SHARD, [damaged]: content };
      assert.deepEqual((await verified(files)).faulty, [damaged]);
      if (damaged.includes("000")) await fails(["cat", folderWith(files)], 1, new RegExp(`${damaged}: expected `));
    }
  });
}

for (const [what, files, faulty] of [
  ["a lost shard", { "d-00000-of-00003": SHARD, "d-00002-of-00003": SHARD }, ["d-00001-of-00003"]],
  ["the lost shard beside a lone one", { "d-00000-of-00002.gz": SHARD }, ["d-00001-of-00002.gz"]],
  ["a lost shard beside an empty one", { "d.tfrecord-00000-of-00002": "" }, ["d.tfrecord-00001-of-00002"]],
  ["data without its index", { ...checkpoint("a"), "b.data-00000-of-00001": DATA }, ["b.data-00000-of-00001"]],
  ["an index of zeros", { ...checkpoint("a"), "a.index": ZEROS, notes: "Hello" }, ["a.index"]],
  ["an empty index", { ...checkpoint("a"), "a.index": "", notes: "Hello" }, ["a.index"]],
  ["a ruined checkpoint file", { ...checkpoint("a"), checkpoint: ZEROS, notes: "Hello" }, ["checkpoint"]],
  [
    "a lost V1 shard, once",
    {
      checkpoint: state("m-?????-of-00002"),
      "m-00000-of-00002": readBytes(fixturePath("models/v1_sharded/model-3-00000-of-00002")),
    },
    ["m-00001-of-00002"],
  ],
  ["a checkpoint file alone", { checkpoint: state("m-9") }, ["checkpoint"]],
  ["a ruined .meta file", { ...checkpoint("a"), "a.meta": ZEROS }, ["a.meta"]],
  [
    "a cut V1 checkpoint",
    { "m.ckpt": readBytes(fixturePath("models/v1_sliced/model")).slice(0, -9), a: SHARD },
    ["m.ckpt"],
  ],
  ["a cut graph", { "frozen.pb": GRAPH.subarray(0, 999), a: SHARD }, ["frozen.pb"]],
  ["a page in place of a graph", { "frozen.pb": PAGE, a: SHARD }, ["frozen.pb"]],
  ["a broken graph in text", { "graph.pbtxt": "node {", a: SHARD }, ["graph.pbtxt"]],
  ["a model without its graph", caseWithout("saved_model/tf2", "saved_model.pb"), ["saved_model.pb"]],
  ["a dataset without its metadata", caseWithout("save/gzip", "snapshot.metadata"), ["snapshot.metadata"]],
  [
    "a checkpoint named like a folder",
    { ...checkpoint("a"), "a.data-00000-of-00001": ZEROS, "a/b": SHARD },
    ["a.data-00000-of-00001"],
  ],
  ["no fault in an empty shard", { "d-00000-of-00002": SHARD, "d-00001-of-00002": "" }, []],
  ["no fault in shards counted from 1", { "d-00001-of-00002": SHARD, "d-00002-of-00002": SHARD }, []],
  ["a lost shard with few digits", { "d-1-of-2.tfrecord": SHARD }, ["d-0-of-2.tfrecord"]],
  ["no fault in a folder named like a shard", { "d.tfrecord/part-0": SHARD, "d.tfrecord/_SUCCESS": "", a: SHARD }, []],
  [
    "no fault in a checkpoint file that leads up",
    { "last/checkpoint": state("../best/m"), ...checkpoint("best/m") },
    [],
  ],
]) {
  test(`verify finds ${what}`, async () => assert.deepEqual((await verified(files)).faulty, faulty));
}

test("cat names a lost shard before it prints anything", async () => {
  const folder = folderWith({ "d-00000-of-00003": SHARD, "d-00002-of-00003": SHARD });
  assert.equal((await fails(["cat", folder], 1, /d-00001-of-00003: .*one of 3 shards/)).stdout, "");
  await succeeds(["cat", join(folder, "d-00000-of-00003")]);
  await succeeds(["verify", join(folder, "d-00000-of-00003")]);
});

test("cat --skip-damaged goes on to the later shards", async () => {
  const folder = folderWith({ "d-0": SHARD.subarray(0, -1), "d-1": ZEROS, "d-2": SHARD });
  const { status, stdout, stderr } = await tfwire(["cat", folder, "--skip-damaged"]);
  assert.deepEqual([status, jsonLines(stdout)], [1, [{ x: [1] }]]);
  assert.match(stderr, /skipped 2 damaged parts/);
});

test("verify names only the first of a vast set's lost shards", async () => {
  const { faults } = await verified({ "d-000000000-of-999999999": SHARD });
  assert.equal(faults.length, 100);
  assert.match(faults[99].reason, /999999898 more/);
});

test("a checkpoint file that names a lost checkpoint gives the library's own error", async () => {
  for (const others of [{}, { "notes.txt": "Hello" }]) {
    const files = { checkpoint: state("m-9"), ...checkpoint("m-1"), ...checkpoint("m-2"), ...others };
    const { code, reason } = await openCheckpoint(directoryOf(files)).catch((error) => error);
    assert.deepEqual(
      (await verified(files)).faults.map((fault) => [fault.code, fault.reason]),
      [[code, reason]],
    );
    for (const name of [[], ["w"]]) {
      assert.ok((await fails(["cat", folderWith(files), ...name], 1, /m-9/)).stderr.includes(reason));
    }
  }
});

test("the files of other programs are listed, and are no fault", async () => {
  const { faulty, listed } = await verified({ ...checkpoint("m-1"), "d.tfrecord": SHARD, ...FOREIGN_FILES });
  assert.deepEqual([faulty, listed], [[], Object.keys(FOREIGN_FILES).sort()]);
});

test("a typed path may hold any character that the system allows", async () => {
  if (process.platform === "win32") return;
  for (const name of ["a\\b", "c:m", "c:", "a b'\n*?", "..m", "é😀"]) {
    const folder = folderWith({ ...checkpoint(name), [`${name}-dir/${name}`]: SHARD, [`${name}.pb`]: GRAPH });
    const prefix = join(folder, name);
    assert.equal((await succeeds(["cat", prefix, "w"])).stdout, "2\n");
    assert.equal(JSON.parse((await succeeds(["inspect", `${prefix}.index`, "--json"])).stdout).prefix, name);
    const { checksumsMatch } = JSON.parse((await succeeds(["verify", folder, "--json"])).stdout);
    assert.deepEqual(checksumsMatch, name.startsWith(".") ? {} : { records: 1, tensors: 1 });
    await succeeds(["decode", `${prefix}.pb`, "--output", `${prefix}.json`]);
    assert.match(readFileSync(`${prefix}.json`, "utf8"), /metaGraphs/);
  }
});

for (const ruin of [ZEROS, 'model_checkpoint_path: "m-', "model_checkpoint_path: 7"]) {
  test("a ruined checkpoint file is one fault, and the checkpoints beside it are still checked", async () => {
    const damaged = { ...checkpoint("m-2"), "m-2.data-00000-of-00001": new Uint8Array(4) };
    const { faulty } = await verified({ checkpoint: ruin, ...checkpoint("m-1"), ...damaged });
    assert.deepEqual(faulty.sort(), ["checkpoint", "m-2.data-00000-of-00001"]);
    const folder = folderWith({ checkpoint: ruin, ...checkpoint("m-1") });
    assert.match((await fails(["inspect", folder], 1, /checkpoint/)).stdout, /m-1 +a checkpoint/);
  });
}

test("a tensor of a dtype that is newer than this release is listed, and is no fault", async () => {
  const index = tableOf(blockOf([headerRow(), entryRow("known", DATA), entryRow("newer", DATA, { dtype: 77 })]));
  const report = await verify(directoryOf({ ...checkpoint("m"), "m.index": index }));
  assert.deepEqual([report.result, report.checksumsMatch], ["sound", { tensors: 1 }]);
  assert.deepEqual(
    report.notRecognised.map(({ tensor }) => tensor),
    ["newer"],
  );
});

test.run();
