import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "uvu";
import { casePath } from "../../support/cases.ts";
import { fails, fileWith, folderWith, jsonLines, LFS_POINTER, succeeds, tfwire } from "../../support/command.ts";
import { curve, eventFile, restartedRun } from "../../support/logs.ts";

/** An event file with one point of this tag at each step. */
const logOf = (tag, values) => eventFile(curve(tag, values));

const csvOf = async (...args) => (await succeeds(["scalars", "--csv", ...args])).stdout.split("\n").slice(1, -1);

test("scalars writes TensorFlow's logs as CSV and as JSON Lines", async () => {
  const expected = `run,tag,step,wall_time,value
tf1,loss,1,1700000000.5,0.5
tf2,train/loss,0,1700000000.25,0.5
tf2,train/loss,1,1700000000.5,NaN
tf2,train/loss,9007199254740993,1700000000.75,-Infinity
`;
  assert.equal((await succeeds(["scalars", casePath("events"), "--csv"])).stdout, expected);
  const last = jsonLines((await succeeds(["scalars", casePath("events/tf2"), "--json"])).stdout).at(-1);
  assert.deepEqual(last, {
    run: ".",
    tag: "train/loss",
    step: "9007199254740993",
    wallTime: 1700000000.75,
    value: "-Infinity",
  });
});

test("scalars draws each run's curve to the terminal's width", async () => {
  const folder = folderWith({
    "a/train/tfevents": await logOf("loss", [4, 2, 1]),
    "b/tfevents": await logOf("loss", [3, Number.NaN]),
    notes: "Hi",
  });
  const { stdout } = await succeeds(["scalars", folder], { terminal: { columns: 60 } });
  assert.match(
    stdout,
    /^loss in a\/train: 1 at step 2, 3 points\n +4 ┤[\s\S]*\n\nloss in b: NaN at step 1, 2 points \(1 not finite\)/,
  );
  assert.equal(Math.max(...stdout.split("\n").map(({ length }) => length)), 59);
});

test("scalars reads a file that is still being written, at any length", async () => {
  const log = await logOf("x", [1, 2]);
  for (let length = 0; length < log.length; length += 5) {
    const path = join(folderWith({ "events.out.tfevents.1": log.subarray(0, length) }), "events.out.tfevents.1");
    const { status, stdout } = await tfwire(["scalars", path, "--json"]);
    assert.deepEqual([status, jsonLines(stdout).length], [0, length < 16 + log[0] ? 0 : 1], `${length} bytes`);
  }
});

test("scalars picks tags in any letter case, and says when none is left", async () => {
  assert.equal((await csvOf(casePath("events"), "--tag", "TRAIN")).length, 3);
  await fails(["scalars", casePath("events"), "--tag", "accuracy"], 0, /no scalars with "accuracy"/);
});

test("scalars shows the sound runs beside a broken one, then fails", async () => {
  const folder = folderWith({ "a/x.tfevents": LFS_POINTER, "b/x.tfevents": await logOf("x", [1]) });
  const { status, stdout, stderr } = await tfwire(["scalars", folder]);
  assert.deepEqual([status, stdout], [1, "x in b: 1 at step 0, 1 point\n"]);
  assert.match(stderr, /Git LFS pointer/);
  assert.match((await tfwire(["scalars", join(folder, "b"), "--max-bytes", "1"])).stderr, /--max-bytes/);
});

test("scalars says what it found in place of events", async () => {
  await fails(["scalars", casePath("example/batch")], 1, /expected an event file.*found a TFRecord file of Example/);
  await fails(["scalars", casePath("saved_model/tf2")], 1, /tfevents in their names, found none/);
});

test("scalars leaves out what a restart discards, and says how much", async () => {
  const files = await restartedRun();
  const folder = folderWith(files);
  const stdin = Buffer.concat(Object.values(files));
  const note = /restarts discarded 2 points \(--keep-discarded/;
  const valuesIn = ({ stdout }) => jsonLines(stdout).map(({ value }) => value);
  for (const path of [folder, "-"]) {
    assert.match((await fails(["scalars", path], 0, note, { stdin })).stdout, /^loss: 2 at step 2, 3 points/);
    assert.deepEqual(valuesIn(await fails(["scalars", path, "--json"], 0, note, { stdin })), [4, 3, 2]);
    const keeping = ["scalars", path, "--keep-discarded"];
    assert.match((await succeeds(keeping, { stdin })).stdout, /^loss: 2 at step 2, 5 points/);
    assert.deepEqual(valuesIn(await succeeds([...keeping, "--json"], { stdin })), [4, 3, 99, 98, 2]);
  }
  await fails(["scalars", folder, "--tag", "accuracy"], 0, /no scalars/);
});

test("scalars cannot follow a pipe, or what is not there", async () => {
  await fails(["scalars", "-", "--follow"], 2, /not a pipe/);
  await fails(["scalars", join(folderWith({}), "absent"), "--follow"], 1, /absent/);
});

for (const [tag, cell] of [
  ["=1+1", "'=1+1"],
  ["@SUM(A1)", "'@SUM(A1)"],
  [" -2", "' -2"],
  ['a,"b"', '"a,""b"""'],
  ["a;=1", `"a;'=1"`],
  ["\t=1\r\n", "\\u0009=1\\u000d\\u000a"],
]) {
  test(`scalars keeps the tag ${JSON.stringify(tag)} text in CSV, and the value a number`, async () => {
    assert.deepEqual(await csvOf(fileWith(await logOf(tag, [-1]))), [`.,${cell},0,10,-1`]);
  });
}

test.run();
