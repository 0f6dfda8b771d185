import assert from "node:assert/strict";
import { mkdirSync } from "node:fs";
import { test } from "uvu";
import { httpDirectory, memoryDirectory, openShards, writeShards } from "../../../src/files/index.ts";
import { localDirectory } from "../../../src/fs/index.ts";
import { CardinalityOptions_ComputeLevel } from "../../../src/index.ts";
import { utf8 } from "../../support/bytes.ts";
import { countingDirectory } from "../../support/directories.ts";
import { range } from "../../support/elements.ts";
import { temporaryFolder } from "../../support/files.ts";
import { fileHandler, withEtag, withServer } from "../../support/http-server.ts";
import { drain } from "../../support/iterate.ts";
import { frames } from "../../support/records.ts";
import { directoryOf, numbered, numbersIn, readSet, writtenSet } from "../../support/shards.ts";

const MODERATE = CardinalityOptions_ComputeLevel.CARDINALITY_COMPUTE_MODERATE;
const set = (prefix, count, suffix = "") =>
  range(count).map((index) => `${prefix}-0000${index}-of-0000${count}${suffix}`);
const [TRAIN, TEST] = [set("train", 3), set("test", 2)];
const CLUTTER = [".DS_Store", "._train-00000-of-00003", "Thumbs.db", "_SUCCESS", "README.md", "schema.pbtxt", "x/y"];
const SLIM = range(2).map((index) => `flowers_train_0000${index}-of-00002.tfrecord`);
const UNPADDED = range(11).map((index) => `p-${index}-of-11`);

const FOUND = [
  ["train-*", [...TEST, ...TRAIN], TRAIN],
  ["*", [...TRAIN, "u.tfrecord", "a", ...TEST, "x/y", ".hidden"], ["a", ...TEST, ...TRAIN, "u.tfrecord"]],
  ["train-?????-of-?????", [...TRAIN, "train-notes"], TRAIN],
  ["train-0000[01]-of-00003", TRAIN.slice(0, 2), TRAIN.slice(0, 2)],
  ["train-0000[!0]-*", TRAIN, TRAIN.slice(1)],
  ["a+(b).*", ["a+(b).1", "aab.1", "a+(b)x1"], ["a+(b).1"]],
  [
    "day=*/part-*",
    ["day=2/part-0", "day=1/part-0", "day=1/_SUCCESS", "other/part-0"],
    ["day=1/part-0", "day=2/part-0"],
  ],
  ["train@3", [...TRAIN, ...set("train", 2)], TRAIN],
  ["./d/part@2.tfrecords", set("d/part", 2, ".tfrecords"), set("d/part", 2, ".tfrecords")],
  ["train@*", [...TRAIN, "train-notes"], TRAIN],
  ["me@2.tfrecord", ["me@2.tfrecord"], ["me@2.tfrecord"]],
  ["copy [1]", ["copy [1]", "copy 1"], ["copy [1]"]],
  ["train", [...TRAIN, ...TEST, ...set("train-extra", 1), "trainer"], TRAIN],
  ["train", [...set("train.tfrecord", 2), ...TEST, "train.csv"], set("train.tfrecord", 2)],
  [TRAIN[1], [TRAIN[1]], [TRAIN[1]]],
  [
    ["train@3", "test"],
    [...TEST, ...TRAIN],
    [...TRAIN, ...TEST],
  ],
  [undefined, [...TRAIN, ...CLUTTER, "vocabulary", ...set("train", 3, ".idx")], TRAIN],
  [undefined, ["part-r-00001", "part-r-00000", ...CLUTTER], ["part-r-00000", "part-r-00001"]],
  [undefined, UNPADDED, UNPADDED],
  [undefined, ["s-00001-of-00002", "s-00002-of-00002"], ["s-00001-of-00002", "s-00002-of-00002"]],
  ["data/", [...set("data/train", 2), "data.csv", ...TEST], set("data/train", 2)],
  [
    "*.tfrecord",
    ["license_plates.tfrecord", "readme.tfrecord", "a.tmp"],
    ["license_plates.tfrecord", "readme.tfrecord"],
  ],
  [undefined, ["license_plates.tfrecord", "README.md"], ["license_plates.tfrecord"]],
  ["flowers_train", [...SLIM, "flowers_test_00000-of-00001.tfrecord"], SLIM],
  ["data", ["data/a", "data-old-00000-of-00002"], ["data/a"]],
];

for (const [pattern, paths, expected] of FOUND) {
  test(`${JSON.stringify(pattern)} finds its files among ${paths.slice(0, 2)} and others`, async () => {
    const shards = await openShards(directoryOf(...paths), pattern);
    assert.deepEqual(shards.names, expected);
    assert.deepEqual(
      await numbersIn(shards.records()),
      expected.map((path) => paths.indexOf(path)),
    );
  });
}

test("a lost shard is named, by each kind of pattern", async () => {
  const paths = set("d/train", 3);
  for (const file of paths) {
    const directory = directoryOf(...paths.filter((path) => path !== file));
    for (const pattern of ["d", "d/train", "d/train-*", "*/*", "d/train@3", "d/train@*"]) {
      await assert.rejects(openShards(directory, pattern), { code: "NOT_FOUND", file, message: /one of 3 shards/ });
    }
  }
  await assert.rejects(openShards(directoryOf("a-0-of-999999999")), { file: "a-1-of-999999999" });
});

test("what could mean two datasets, or none, is refused", async () => {
  const cases = [
    ["", [...TRAIN, ...TEST], "AMBIGUOUS", /"test@2", "train@3"/],
    ["", [...TRAIN, "more.tfrecord"], "AMBIGUOUS", /"more.tfrecord", "train@3"/],
    ["", ["train.tfrecord", "test.tfrecord"], "AMBIGUOUS", /"test.tfrecord", "train.tfrecord"/],
    ["train", [...TRAIN, "train"], "AMBIGUOUS", /"train@3"/],
    ["train-*", [...TRAIN, ...set("train", 2)], "AMBIGUOUS", /"train@2", "train@3"/],
    ["train-*", [...TRAIN, "train-00000-of-00009"], "AMBIGUOUS", /"train@9"/],
    [["train-*", "train@3"], TRAIN, "AMBIGUOUS", /twice/],
    ["", CLUTTER, "NOT_FOUND", /TFRecord files/],
    ["val-*", TRAIN, "NOT_FOUND", /^val-\*/],
    ["val", TRAIN, "NOT_FOUND", /^val/],
    ["train@0", TRAIN, "BAD_PATH", /from 1/],
    ["train@1000000000", TRAIN, "BAD_PATH", /to 99999/],
    ["train-[9-0]*", TRAIN, "BAD_PATH", /ascend/],
    ["../*", TRAIN, "BAD_PATH", /inside/],
  ];
  for (const [pattern, paths, code, message] of cases) {
    await assert.rejects(openShards(directoryOf(...paths), pattern), { code, message });
  }
  await assert.rejects(openShards("data"), /a directory/);
});

test("an empty folder on disk is no file", async () => {
  const folder = temporaryFolder();
  mkdirSync(`${folder}/logs`);
  await localDirectory(folder).write("a.tfrecord", [frames(numbered(2))]);
  for (const pattern of ["", "*"]) assert.deepEqual(await readSet(localDirectory(folder), pattern), [0, 1]);
});

test("name@N reads over HTTP without a listing, whatever absent paths give", async () => {
  for (const quirks of [{}, { absent: 403 }, { absent: utf8("<!doctype html><p>Hi") }, { ignoresRange: true }]) {
    const { files } = await writtenSet(numbered(40), { count: 8, compression: "gzip" });
    await withServer(fileHandler(files, { headers: withEtag, ...quirks }), async ({ url }) => {
      const directory = httpDirectory(url);
      assert.deepEqual(await readSet(directory, "train@8"), range(40));
      assert.deepEqual(await readSet(httpDirectory(url, { files: [...files.keys()] })), range(40));
      await assert.rejects(openShards(directory, "train-*"), { code: "UNSUPPORTED", message: /train@8/ });
      const shards = await openShards(directory, "train@8");
      files.set("train-00005-of-00008", files.get("train-00004-of-00008"));
      const { values, error } = await drain(shards.records());
      assert.deepEqual([values, error.code], [numbered(25), "CHANGED"]);
      files.delete("train-00005-of-00008");
      await assert.rejects(openShards(directory, "train@8"), /train-00005-of-00008/);
    });
  }
});

test("files that a directory loads whole are not all kept, and still keep to their version", async () => {
  const bytes = frames([new Uint8Array(2 ** 23)]);
  const files = new Map(set("big", 6).map((path) => [path, bytes]));
  const directory = countingDirectory({ open: (path) => memoryDirectory(files).open(path) });
  const shards = await openShards(directory, "big@6");
  files.set("big-00005-of-00006", frames([new Uint8Array(2 ** 23).fill(1)]));
  directory.opened.length = 0;
  const { values, error } = await drain(shards.records());
  assert.deepEqual([values.length, error.code, directory.opened], [5, "CHANGED", set("big", 6).slice(3)]);
});

test("cardinality is the sum over the files, where the level allows it", async () => {
  const plain = await openShards(await writtenSet(numbered(10), { count: 3 }));
  assert.deepEqual([await plain.cardinality(), await plain.cardinality(MODERATE)], [-2, 10]);
  const packed = await openShards(await writtenSet(numbered(10), { count: 3, compression: "gzip" }));
  assert.equal(await packed.cardinality(MODERATE), -2);
  await assert.rejects(plain.cardinality("moderate"), /level/);
});

async function tfdsFolder(info = {}) {
  const directory = memoryDirectory();
  await writeShards(directory, "1.0.0/toy-train.tfrecord", numbered(5), { count: 2 });
  await writeShards(directory, "1.0.0/toy-test.tfrecord", numbered(2, 5), { count: 1 });
  const filepathTemplate = "{DATASET}-{SPLIT}.{FILEFORMAT}-{SHARD_X_OF_Y}";
  const splits = [
    { name: "train", shardLengths: ["3", "2"], filepathTemplate },
    { name: "test", shardLengths: ["2"] },
  ];
  const text = JSON.stringify({ name: "toy", fileFormat: "tfrecord", splits, ...info }, null, 2);
  directory.files.set("1.0.0/dataset_info.json", utf8(`\ufeff${text.replaceAll("\n", "\r\n")}`));
  return directory;
}

test("a TensorFlow Datasets folder opens by split, and knows its cardinality", async () => {
  await withServer(fileHandler((await tfdsFolder()).files, { absent: 403 }), async ({ url, requests }) => {
    const shards = await openShards(httpDirectory(`${url}/1.0.0`), "train");
    assert.deepEqual(shards.names, set("toy-train.tfrecord", 2));
    requests.length = 0;
    assert.deepEqual([await shards.cardinality(), requests], [5, []]);
    assert.deepEqual(await numbersIn(shards.records()), range(5));
  });
  const directory = await tfdsFolder();
  assert.equal(await (await openShards(directory, ["1.0.0/train", "1.0.0/test"])).cardinality(), 7);
  await assert.rejects(openShards(directory, "1.0.0"), { code: "AMBIGUOUS", message: /"train", "test"/ });
  await assert.rejects(openShards(directory, "1.0.0/val"), { code: "NOT_FOUND", message: /"train", "test"/ });
  const file = "1.0.0/toy-train.tfrecord-00001-of-00002";
  directory.files.set(file, frames(numbered(1)));
  await assert.rejects(readSet(directory, "1.0.0/train"), { code: "TRUNCATED", file, message: /2 records.*found 1/ });
  directory.files.delete(file);
  await assert.rejects(openShards(directory, "1.0.0/train"), { code: "NOT_FOUND", file });
});

test("dataset_info.json may be old, have a template, or be another library's", async () => {
  const old = await tfdsFolder({ fileFormat: undefined, splits: [{ name: "train", numShards: "2" }] });
  assert.deepEqual(await readSet(old, "1.0.0"), range(5));
  const splits = [
    { name: "a", shardLengths: [1], filepathTemplate: "{SPLIT}/{SHARD_INDEX}_{NUM_SHARDS}.{FILEFORMAT}" },
  ];
  const own = await tfdsFolder({ splits });
  own.files.set("1.0.0/a/00000_00001.tfrecord", frames(numbered(1, 9)));
  assert.deepEqual(await readSet(own, "1.0.0/a"), [9]);
  assert.deepEqual(await readSet(await tfdsFolder({ splits: { train: {} } }), "1.0.0/toy-test"), [5, 6]);
});

test("a dataset_info.json that cannot serve is refused", async () => {
  const cases = [
    [{ fileFormat: "array_record" }, "UNSUPPORTED"],
    [{ splits: [{ name: "train", shardLengths: ["Unknown"] }] }, "BAD_FORMAT"],
    [{ splits: [{ name: "train" }] }, "BAD_FORMAT"],
    [{ splits: [{ name: "train", numShards: "1000000000" }] }, "BAD_FORMAT"],
    [{ splits: [{ name: "train", numShards: 1, filepathTemplate: "../secret" }] }, "BAD_PATH"],
  ];
  for (const [info, code] of cases) await assert.rejects(openShards(await tfdsFolder(info), "1.0.0/train"), { code });
  const cut = memoryDirectory({ "dataset_info.json": utf8('{"name":') });
  await assert.rejects(openShards(cut, "train"), { code: "BAD_FORMAT", file: "dataset_info.json" });
});

test.run();
