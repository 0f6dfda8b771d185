import assert from "node:assert/strict";
import { test } from "uvu";
import { FileError, memoryDirectory } from "../../../src/files/index.ts";
import { explore, TASK } from "../../support/explorer.ts";
import { curve, eventFile, hparams, restartedRun, summary, tensor } from "../../support/logs.ts";

const FILE = "a/events.out.tfevents.1";
const CHART = { tag: "loss", runs: ["a", "b", "."], smoothing: 0, isLog: false, columns: 100 };

async function updated(explorer, known) {
  await explorer.updateLogs(undefined, TASK);
  return explorer.logs(known);
}

const valuesOf = async (explorer) => (await explorer.chart(CHART)).lines.map(({ values }) => values);

test("each run has its hyperparameters and last values, and a chart spans all runs", async () => {
  const explorer = explore("", {
    [FILE]: await eventFile(hparams({ lr: { case: "numberValue", value: 0.5 } }), curve("loss", [3, 2])),
    "b/events.out.tfevents.1": await eventFile(curve("loss", [5], 7)),
  });
  const [run] = (await updated(explorer)).runs;
  assert.deepEqual(
    [run.hparams, run.scalars],
    [new Map([["lr", 0.5]]), new Map([["loss", { points: 2, step: 1, value: 2 }]])],
  );
  assert.deepEqual((await explorer.chart(CHART)).steps, { min: 0, max: 7 });
  assert.deepEqual(await valuesOf(explorer), [[3, 2], [5]]);
});

test("a restart discards points, as in TensorBoard", async () => {
  const explorer = explore("", await restartedRun());
  assert.equal((await updated(explorer)).discarded, 2);
  assert.deepEqual(await valuesOf(explorer), [[4, 3, 2]]);
});

test("the images and the text of TensorFlow 1 and 2 are read again when they are asked for", async () => {
  const explorer = explore("cases/events");
  const { runs, otherTags } = await updated(explorer);
  assert.deepEqual(otherTags, ["weights", "sound"]);
  for (const [{ name: run, images }, text] of runs.map((each, at) => [each, ["hello", "héllo"][at]])) {
    const [tag] = images.keys();
    assert.deepEqual(
      (await explorer.media({ run, kind: "images", tag, index: 0 })).images.map(({ type }) => type),
      ["image/png"],
    );
    assert.deepEqual(await explorer.media({ run, kind: "text", tag: "note", index: 0 }), {
      step: 1,
      images: [],
      rows: [[text]],
    });
  }
  await assert.rejects(explorer.media({ run: "tf1", kind: "text", tag: "note", index: 9 }), { code: "NOT_FOUND" });
});

test("a table of text keeps its rows, and only a tag's first value has to say what it is", async () => {
  const cells = [..."abcd"].map((cell) => new TextEncoder().encode(cell));
  const events = [
    summary(0, tensor("t", "text", "string", [4], cells)),
    summary(5, tensor("t", "", "string", [2, 2], cells)),
  ];
  const explorer = explore(FILE, { [FILE]: await eventFile(events) });
  await updated(explorer);
  const rows = async (index) => (await explorer.media({ run: ".", kind: "text", tag: "t", index })).rows;
  assert.deepEqual(
    [await rows(0), await rows(1)],
    [
      [["a"], ["b"], ["c"], ["d"]],
      [
        ["a", "b"],
        ["c", "d"],
      ],
    ],
  );
});

test("an update follows files that grow, come, are replaced and go, and otherwise changes nothing", async () => {
  const whole = await eventFile(curve("loss", [3, 2, 1]));
  const directory = memoryDirectory({ [FILE]: whole.subarray(0, -5) });
  const explorer = explore("", directory);
  const { version, problems } = await updated(explorer);
  assert.deepEqual([await valuesOf(explorer), problems, await updated(explorer, version)], [[[3, 2]], [], undefined]);
  directory.files.set(FILE, whole).set("b/events.out.tfevents.1", await eventFile(curve("loss", [8])));
  assert.equal((await updated(explorer, version)).runs.length, 2);
  assert.deepEqual(await valuesOf(explorer), [[3, 2, 1], [8]]);
  directory.files.set(FILE, await eventFile(curve("loss", [9, 9, 9, 9]))).delete("b/events.out.tfevents.1");
  await updated(explorer);
  assert.deepEqual(await valuesOf(explorer), [[9, 9, 9, 9]]);
});

test("damage is reported beside what can be read, and a lost connection loses no run", async () => {
  const file = await eventFile(curve("loss", [3, 2, 1]));
  file[20] ^= 1;
  const { open, list } = memoryDirectory({
    [FILE]: file,
    "b/events.out.tfevents.1": await eventFile(curve("loss", [8])),
  });
  let isLost = (_path) => false;
  const explorer = explore("", {
    open,
    list: (path) => (isLost(path) ? Promise.reject(new FileError("IO", "no connection")) : list(path)),
  });
  assert.match((await updated(explorer)).problems[0], /^a\/events\.out\.tfevents\.1, record 0, byte 0: /);
  isLost = () => true;
  await assert.rejects(updated(explorer), /no connection/);
  isLost = (path) => path === "b";
  assert.match((await updated(explorer)).problems[0], /no connection/);
  assert.deepEqual(await valuesOf(explorer), [[2, 1], [8]]);
});

test.run();
