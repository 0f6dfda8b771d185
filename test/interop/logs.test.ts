import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "uvu";
import { eventWriter, readRuns } from "../../src/files/index.ts";
import { localDirectory } from "../../src/fs/index.ts";
import { folderWith, jsonLines, tfwire } from "../support/command.ts";
import { randomBelow } from "../support/random.ts";
import { runPython } from "./python.ts";

const TRIALS = { slow: { rate: 0.001, optimizer: "sgd", bias: false }, fast: { rate: 3, optimizer: "é", bias: true } };
let folder: string;
let found: Record<string, unknown>;

test.before(async () => {
  folder = folderWith({});
  for (const [run, hparams] of Object.entries(TRIALS)) {
    const log = eventWriter(localDirectory(join(folder, "written")), { run });
    log.scalar("loss", 0.5, 7);
    log.hparams(hparams);
    await log.close();
  }
  found = runPython("logs.py", { folder, seed: randomBelow()(2 ** 30) });
});

const mapValues = (map, change) => Object.fromEntries(Array.from(map, ([name, value]) => [name, change(value)]));

/** As logs.py prints them. TensorBoard rounds the buckets of TensorFlow 1 to 32 bits. */
async function runsIn(name, options?) {
  const rowsOf = (buckets) => buckets.map(({ left, right, count }) => [left, right, count].map(Math.fround));
  const pointOf = ({ step, wallTime, value, buckets }) => [Number(step), wallTime, value ?? rowsOf(buckets)];
  return mapValues(await readRuns(localDirectory(join(folder, name)), options), (run) => ({
    scalars: mapValues(run.scalars, (points) => points.map(pointOf)),
    histograms: mapValues(run.histograms, (points) => points.map(pointOf)),
    hparams: Object.fromEntries(run.hparams),
  }));
}

const countIn = (runs, kind = "") =>
  Object.entries(runs).flatMap(([name, run]) => (name.startsWith(kind) ? Object.values(run.scalars).flat() : []))
    .length;

test("readRuns agrees with TensorBoard's default loader on logs with restarts and hyperparameters", async () => {
  for (const kind of ["tf2", "v2", "v1"]) assert.ok(countIn(found.runs, kind) < countIn(found.unpurged, kind), kind);
  // Its two loaders trim a histogram differently, so only the other one judges the buckets.
  const kept = await runsIn("seeded");
  for (const { histograms } of Object.values(kept)) for (const point of Object.values(histograms).flat()) point.pop();
  assert.deepEqual(kept, found.runs);
  assert.deepEqual(await runsIn("seeded", { keepDiscarded: true }), found.unpurged);
});

test("scalars exports the points that TensorBoard keeps, and counts the others", async () => {
  const { stdout, stderr } = await tfwire(["scalars", join(folder, "seeded"), "--json"]);
  const lines = jsonLines(stdout);
  assert.equal(lines.length, countIn(found.runs));
  for (const [name, { scalars }] of Object.entries(found.runs)) {
    for (const [tag, points] of Object.entries(scalars)) {
      const ours = lines.filter((line) => line.run === name && line.tag === tag);
      assert.deepEqual(
        ours.map(({ step, wallTime, value }) => [Number(step), wallTime, value]),
        points,
      );
    }
  }
  assert.match(stderr, new RegExp(`discarded ${countIn(found.unpurged) - lines.length} points`));
});

test("TensorBoard's table of hyperparameters has a row for each run that eventWriter logs", () => {
  assert.deepEqual(
    found.table,
    mapValues(Object.entries(TRIALS), (hparams) => ({ hparams, metrics: { loss: 0.5 } })),
  );
});

test.run();
