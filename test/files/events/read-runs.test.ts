import assert from "node:assert/strict";
import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { test } from "uvu";
import { eventWriter, FileError, memoryDirectory, readRuns } from "../../../src/files/index.ts";
import { localDirectory } from "../../../src/fs/index.ts";
import { casePath } from "../../support/cases.ts";
import { folderWith, recordsOf } from "../../support/command.ts";
import {
  curve,
  eventFile,
  hparams,
  restartedRun,
  simple,
  start,
  summary,
  tensor,
  version,
} from "../../support/logs.ts";

const valuesOf = ({ scalars }) =>
  Object.fromEntries(Array.from(scalars, ([tag, points]) => [tag, points.map(({ value }) => value)]));

/** The run of these files, each a list of events. */
async function runOf(...files) {
  const named = await Promise.all(files.map(async (events, at) => [`tfevents.${at}`, await eventFile(...events)]));
  return (await readRuns(memoryDirectory(Object.fromEntries(named.reverse())))).get(".");
}

test("readRuns reads the scalars that TensorFlow 1 and 2 wrote", async () => {
  const runs = await readRuns(localDirectory(casePath("events")));
  assert.deepEqual([...runs.keys()], ["tf1", "tf2"]);
  assert.deepEqual(runs.get("tf1").scalars.get("loss"), [
    { tag: "loss", step: 1n, wallTime: 1700000000.5, value: 0.5 },
  ]);
  assert.deepEqual(valuesOf(runs.get("tf2")), { "train/loss": [0.5, Number.NaN, Number.NEGATIVE_INFINITY] });
});

test("readRuns takes each folder with event files for a run, and passes over other files", async () => {
  const log = await eventFile(version(), curve("x", [1]));
  const folder = folderWith({
    "a.tfevents": log,
    "deep/er/a.tfevents": log,
    "deep/notes.txt": "Hi",
    "deep/._a.tfevents": "macOS",
    "profile/a.tfevents.profile-empty": log,
    "tfevents/begun.tfevents": "",
  });
  assert.deepEqual([...(await readRuns(localDirectory(folder))).keys()], [".", "deep/er", "tfevents"]);
  assert.equal((await readRuns(memoryDirectory())).size, 0);
  symlinkSync(folder, join(folder, "circle"), "junction");
  assert.deepEqual([...(await readRuns(localDirectory(folder))).keys()], [".", "deep/er", "tfevents"]);
});

test("a restart discards the points from its step on, unless they are asked for", async () => {
  const directory = memoryDirectory(await restartedRun());
  const run = (await readRuns(directory)).get(".");
  assert.deepEqual([valuesOf(run), run.discarded.scalars], [{ loss: [4, 3, 2] }, 2]);
  assert.deepEqual(valuesOf((await readRuns(directory, { keepDiscarded: true })).get(".")), {
    loss: [4, 3, 99, 98, 2],
  });
});

const first = [...curve("a", [1, 2, 3]), ...curve("b", [7], 2)];
for (const [name, files, expected] of [
  ["a point discards its tag's from its step on", [[version(), first, curve("a", [9], 1)]], { a: [1, 9], b: [7] }],
  ["a step that repeats is replaced", [[version(), first, curve("a", [9], 2)]], { a: [1, 2, 9], b: [7] }],
  ["a later file discards too", [[version(), first], [curve("b", [8], 0)]], { a: [1, 2, 3], b: [8] }],
  ["a later restart goes further back", [[first, curve("a", [8], 2), curve("a", [9], 0)]], { a: [9], b: [7] }],
  [
    "a later restart spares earlier steps",
    [[first, curve("a", [8, 9], 1), curve("a", [5], 2)]],
    { a: [1, 8, 5], b: [7] },
  ],
  ["START discards nothing", [[version(), first, start(0)]], { a: [1, 2, 3], b: [7] }],
]) {
  test(`restarts: ${name}`, async () => assert.deepEqual(valuesOf(await runOf(...files)), expected));
}

test("readRuns gives both forms of histogram the same buckets", async () => {
  const old = { min: 0.5, max: 2.5, bucketLimit: [0, 1, 2, 3, 1e300], bucket: [0, 4, 0, 6, 0] };
  const rows = Float64Array.of(0.5, 1, 4, 1, 2, 0, 2, 2.5, 6);
  const { histograms, scalars } = await runOf(
    [version(), summary(0, { tag: "old", value: { case: "histo", value: old } })],
    [summary(0, tensor("new", "histograms", "float64", [0, 3], new Float64Array()))],
    [summary(1, tensor("new", "", "float64", [3, 3], rows)), summary(2, tensor("new", "", "float64", [3, 3], rows))],
    [summary(1, tensor("new", "", "float64", [3, 3], rows))],
  );
  const buckets = [
    { left: 0.5, right: 1, count: 4 },
    { left: 1, right: 2, count: 0 },
    { left: 2, right: 2.5, count: 6 },
  ];
  assert.deepEqual(histograms.get("old"), [{ tag: "old", step: 0n, wallTime: 10, buckets }]);
  assert.deepEqual(
    histograms.get("new").map((point) => point.buckets),
    [[], buckets],
  );
  assert.equal(scalars.size, 0);
});

test("a run's first hyperparameters count, and outlast a restart", async () => {
  const sizes = { case: "listValue", value: { values: [{ kind: { case: "numberValue", value: 8 } }] } };
  const run = await runOf(
    [version(), hparams({ sizes, rate: { case: "numberValue", value: 0.1 } })],
    [start(0), hparams({ rate: { case: "numberValue", value: 0.2 } })],
  );
  assert.deepEqual([...run.hparams].flat(), ["rate", 0.1, "sizes", "[8]"]);
});

test("eventWriter logs hyperparameters once, and refuses values that TensorBoard cannot show", async () => {
  const directory = memoryDirectory();
  const log = eventWriter(directory, { run: "try" });
  assert.throws(() => log.hparams({ layers: [1, 2] }), { name: "EncodeError", message: /hparams\.layers/ });
  assert.throws(() => log.hparams("rate"), { name: "EncodeError" });
  const values = { bias: false, name: "", rate: 0 };
  log.hparams(values);
  assert.throws(() => log.hparams({ more: 1 }), { code: "EXISTS" });
  await log.close();
  assert.deepEqual(Object.fromEntries((await readRuns(directory)).get("try").hparams), values);
});

test("readRuns reads a file that is still being written", async () => {
  const log = await eventFile(version(), curve("x", [1, 2]));
  assert.deepEqual(valuesOf((await readRuns(memoryDirectory({ tfevents: log.slice(0, -3) }))).get(".")), { x: [1] });
});

test("readRuns throws damage with its place, or reports it and goes on", async () => {
  const flipped = await eventFile(curve("x", [1, 2, 3]));
  flipped[flipped.length >> 1] ^= 1;
  const misshapen = summary(0, tensor("h", "histograms", "float64", [2], Float64Array.of(1, 2)));
  const directory = memoryDirectory({
    "a/tfevents": flipped,
    "b/tfevents": await eventFile(misshapen, summary(1, simple("x", 5))),
    "c/tfevents": await recordsOf([Uint8Array.of(10, 0), Uint8Array.of(10, 0)]),
  });
  await assert.rejects(readRuns(directory), { code: "BAD_CHECKSUM", file: "a/tfevents", record: 1 });
  const faults = [];
  const runs = await readRuns(directory, { onDamage: ({ file, code }) => faults.push(`${file} ${code}`) });
  assert.deepEqual(faults, ["a/tfevents BAD_CHECKSUM", "b/tfevents BAD_FORMAT", "c/tfevents BAD_FORMAT"]);
  assert.deepEqual([...runs.values()].map(valuesOf), [{ x: [1, 3] }, { x: [5] }, {}]);
});

test("readRuns refuses what it cannot use, and heeds its limits", async () => {
  const directory = memoryDirectory(await restartedRun());
  await assert.rejects(readRuns("logs"), /localDirectory/);
  await assert.rejects(readRuns({ open: () => undefined }), { code: "UNSUPPORTED" });
  await assert.rejects(readRuns(directory, { keepDiscarded: "no" }), /keepDiscarded/);
  await assert.rejects(readRuns(directory, { maxBytes: 4 }), { code: "TOO_LARGE" });
  await assert.rejects(readRuns(directory, { signal: AbortSignal.abort() }), { name: "AbortError" });
});

test("a folder that may not be listed, a broken link and an odd name hide no run", async () => {
  const log = await eventFile(curve("x", [1]));
  const odd = process.platform === "win32" ? "odd" : "a\\b";
  const folder = folderWith({ "good/tfevents": log, [`${odd}/tfevents`]: log, "lost+found/x": "" });
  symlinkSync(join(folder, "absent"), join(folder, "broken"), "junction");
  const disk = localDirectory(folder);
  const denied = new FileError("IO", "permission denied", { file: "lost+found" }, { code: "EACCES" });
  const entries = (path) => (path === "lost+found" ? Promise.reject(denied) : disk.entries(path));
  const runs = await readRuns({ ...disk, entries });
  assert.deepEqual([[...runs.keys()].sort(), runs.skipped], [[odd, "good"].sort(), [denied]]);
});

test.run();
