import assert from "node:assert/strict";
import { test } from "uvu";
import { memoryDirectory } from "../../../src/files/index.ts";
import { casePath } from "../../support/cases.ts";
import { LFS_POINTER, recordsOf } from "../../support/command.ts";
import { explore, TASK } from "../../support/explorer.ts";
import { fixturePath, readBytes } from "../../support/files.ts";
import { curve, eventFile } from "../../support/logs.ts";
import { example, png } from "../../support/view-data.ts";

const bytes = (text) => new TextEncoder().encode(text);
const shard = await recordsOf([example({ x: 1n })]);
const log = await eventFile(curve("loss", [1]));

for (const [path, kind, parts] of [
  ["cases/saved_model/tf2", "savedModel", "summary weights message items"],
  ["cases/checkpoint/objects", "checkpoint", "weights summary items"],
  ["cases/checkpoint/objects/ckpt-2", "checkpoint", "weights summary"],
  ["cases/graph/graph.pbtxt", "message", "summary weights message"],
  ["cases/graph/tf1/model-7.meta", "message", "summary message"],
  ["cases/save/gzip/snapshot.metadata", "message", "message"],
  ["cases/save/gzip", "snapshot", "records statistics items"],
  ["cases/events", "logs", "logs items"],
  ["cases/events/tf1/events.out.tfevents.1700000000.host", "records", "logs records statistics"],
  ["cases", "folder", "items logs"],
  ["cases/tfrecord/empty_none", "empty", ""],
  ["cases/expected.json", "other", "content"],
  ["sessions/config.pb", "other", "message"],
  ["nowhere", "unreadable", ""],
]) {
  test(`${path} has the parts: ${parts}`, async () => {
    const overview = await explore(path).overview();
    assert.deepEqual([overview.kind, overview.parts.join(" ")], [kind, parts]);
    assert.deepEqual(structuredClone(overview), overview);
  });
}

test("a set of shards is one item, which leads to its files and says what it lacks", async () => {
  const files = { "d/a-00000-of-00003": await recordsOf([]), "d/a-00002-of-00003": shard, "d/notes.txt": bytes("hi") };
  const folder = explore("d", files);
  assert.deepEqual(await folder.items(), ["d/a-*-of-00003", "d/notes.txt"]);
  const { title, problem } = await folder.item("d/a-*-of-00003");
  assert.equal(title, "a dataset of Example messages in 2 TFRecord files");
  assert.match(problem, /^d\/a-00001-of-00003: expected this file as one of 3 shards/);
  assert.equal((await folder.item("d/notes.txt")).size, 2);
  const dataset = explore("d/a-*-of-00003", files);
  assert.deepEqual(await dataset.items(), ["d/a-00000-of-00003", "d/a-00002-of-00003"]);
  assert.deepEqual(
    (await dataset.verify(undefined, TASK)).faults.map(({ file }) => file),
    ["d/a-00001-of-00003"],
  );
});

test("a folder of one dataset stands for it", async () => {
  const explorer = explore("d", { "d/a-00000-of-00002": shard, "d/a-00001-of-00002": shard });
  assert.deepEqual((await explorer.overview()).parts, ["records", "statistics", "items"]);
  assert.equal((await explorer.page(0, TASK)).total, 2);
  assert.deepEqual((await explorer.verify(undefined, TASK)).checksumsMatch, { records: 2 });
});

test("a list does not read all of a large file to tell what it is", async () => {
  const read = (_, length) => (length > 2 ** 20 ? assert.fail("a long read") : new Uint8Array(length).fill(7));
  const facts = await explore("", { film: { size: 2 ** 30, read }, shard }).item("film");
  assert.deepEqual([facts.title, facts.size], ["a large file (open it to tell what it is)", 2 ** 30]);
});

test("a folder of a thousand shards or images opens only a few of them", async () => {
  const names = Array.from({ length: 1000 }, (_, at) => [
    `train-${String(at).padStart(5, "0")}-of-01000`,
    `${at}.png`,
  ]).flat();
  const model = ["model.index", "model.data-00000-of-00001"].map((name) => [
    name,
    readBytes(casePath(`checkpoint/dtypes/${name}`)),
  ]);
  const { open, list } = memoryDirectory(
    [...names.map((name) => [name, shard]), ...model].map(([name, file]) => [`top/inner/${name}`, file]),
  );
  const opened = new Set();
  const entries = async (path) =>
    (await list(path)).map((name) => ({ name, kind: path === "top/inner" ? "file" : "folder" }));
  const explorer = explore("top", { list, entries, open: (path) => opened.add(path) && open(path) });
  assert.equal((await explorer.overview()).title, "a folder of 2,001 items");
  assert.deepEqual(
    (await explorer.items()).slice(-3),
    ["999.png", "model", "train-*-of-01000"].map((name) => `top/inner/${name}`),
  );
  assert.ok(opened.size < 30, `${opened.size} files`);
});

test("images and notes beside the data are no problem", async () => {
  const image = png(1, 1, () => [0, 0, 0]);
  const files = { "a.txt": bytes("hi"), "d/0.png": image };
  for (const [path, title] of Object.entries({
    "a.txt": "text that is no TensorFlow message",
    "d/0.png": "an image in the format PNG",
  })) {
    const overview = await explore(path, files).overview();
    assert.deepEqual([overview.title, overview.problem, overview.parts], [title, undefined, ["content"]]);
  }
});

test("what is damaged or unknown has a problem, and a broken model keeps its files", async () => {
  assert.match((await explore("a.tfrecord", { "a.tfrecord": bytes(LFS_POINTER) }).overview()).problem, /Git LFS/);
  const cut = readBytes(fixturePath("cases/saved_model/tf2/saved_model.pb")).subarray(0, 500);
  const model = explore("m", { "m/saved_model.pb": cut });
  assert.match((await model.overview()).problem, /^m\/saved_model\.pb/);
  assert.deepEqual(await model.items(), ["m/saved_model.pb"]);
  assert.match((await explore("cases/distributed/failed").overview()).problem, /fail/);
});

test("logs come first where they are most of a folder, not counting notes", async () => {
  const parts = async (files) => (await explore("", files).overview()).parts[0];
  assert.equal(await parts({ "a/deep/events.out.tfevents.1": log, "config.yaml": bytes("a: b") }), "logs");
  assert.equal(await parts({ "a/events.out.tfevents.1": log, "train.tfrecord": shard }), "items");
});

test("a folder has begun once it has files in place of none, or has logs", async () => {
  const directory = memoryDirectory();
  const empty = explore("", directory);
  assert.deepEqual([(await empty.overview()).mayGetLogs, await empty.hasBegun()], [true, false]);
  await directory.write("config.yaml", [bytes("a: b")]);
  const waiting = explore("", directory);
  assert.deepEqual(
    [await empty.hasBegun(), (await waiting.overview()).mayGetLogs, await waiting.hasBegun()],
    [true, true, false],
  );
  await directory.write("run/events.out.tfevents.1", [log]);
  assert.equal(await waiting.hasBegun(), true);
});

test.run();
