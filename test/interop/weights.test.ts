import assert from "node:assert/strict";
import { test } from "uvu";
import {
  openCheckpoint,
  openSafetensors,
  openSavedModel,
  updateCheckpoint,
  writeSafetensors,
  writeSavedModel,
} from "../../src/files/index.ts";
import { storedName } from "../../src/files/safetensors/header.ts";
import { localDirectory, localFile } from "../../src/fs/index.ts";
import { GraphDef, graphConstants } from "../../src/index.ts";
import { matrix, readEvery } from "../support/checkpoints.ts";
import { succeeds } from "../support/command.ts";
import { readBytes, temporaryFolder } from "../support/files.ts";
import { EVERY_DTYPE, float32, tensorBytes } from "../support/tensors.ts";
import { runPython } from "./python.ts";

const described = (tensors) =>
  Object.fromEntries(
    Array.from(tensors, ([name, each]) => [
      name,
      { dtype: each.dtype, shape: each.shape, hex: tensorBytes(each).toString("hex") },
    ]),
  );

const TENSORS = [
  ...Object.entries(EVERY_DTYPE).filter(([dtype]) => storedName(dtype)),
  ["empty", float32()],
  ["sc\u00e4lar", { ...float32(1), shape: [] }],
];
const CHANGES = new Map([
  ["net/out/kernel", matrix(4, 1, 2, 3, 4, 5, 6, 7, 8)],
  ["net/hidden/bias", float32(1, -1, 2, -2)],
  ["net/norm/moving_mean", float32(0.5, 0.5, 1, 1)],
]);

const folder = temporaryFolder();
const directory = localDirectory(folder);
const original = runPython("weights.py", { step: "make", folder, tensors: described(TENSORS) });

const model = await openSavedModel(localDirectory(`${folder}/export`));
const variables = await model.variables();
const read = described(await variables.readMany((await variables.weights()).keys()));
await succeeds(["export", `${folder}/export`, "--output", `${folder}/exported`]);

const signatureDef = new Map(model.metaGraph.signatureDef);
signatureDef.set("renamed", signatureDef.get("serving_default"));
for (const name of ["copy", "export"]) {
  const metaGraph = { ...model.metaGraph, signatureDef };
  await writeSavedModel(localDirectory(`${folder}/${name}`), model, { metaGraph, weights: CHANGES });
}
await updateCheckpoint(await openCheckpoint(directory, "training/ckpt"), directory, "training/ckpt", CHANGES);
const sliced = await openCheckpoint(directory, "sliced/ckpt");
await updateCheckpoint(sliced, directory, "sliced/kept", { step: { ...float32(2), shape: [] } });
await updateCheckpoint(sliced, directory, "sliced/changed", { wide: float32(...Array(400).fill(1)) });
await directory.write("ours.safetensors", writeSafetensors(TENSORS, { metadata: { format: "pt" } }));

const seen = runPython("weights.py", { step: "load", folder, changes: described(CHANGES) });

function assertPredicts(found) {
  const isNear = (expected) => expected.flat().every((value, at) => Math.abs(value - found.flat()[at]) < 1e-4);
  assert.deepEqual([isNear(seen.expected), isNear(seen.before)], [true, false], `${found} against ${seen.expected}`);
}

test("weights gives a Keras 3 export's variables as Keras names them", () => {
  assert.deepEqual(Object.entries(read), Object.entries(original));
});

test("TensorFlow predicts with the weights that writeSavedModel changed, in a copy and in place", () => {
  assert.equal(seen.copy.length + seen.inPlace.length, 6);
  for (const found of [...seen.copy, ...seen.inPlace]) assertPredicts(found);
});

test("TensorFlow restores what updateCheckpoint changed, and the slices that it kept or replaced", () => {
  assertPredicts(seen.restored);
  assert.deepEqual(seen.sliced, [
    [79_800, 2],
    [400, 1],
  ]);
});

test("graphConstants finds each weight in the graph that TensorFlow froze", () => {
  const constants = Object.values(described(graphConstants(GraphDef.decode(readBytes(`${folder}/frozen.pb`)))));
  for (const [name, weight] of Object.entries(original)) {
    assert.ok(
      constants.some((each) => each.hex === weight.hex && `${each.shape}` === `${weight.shape}`),
      name,
    );
  }
});

test("Python's safetensors reads our files", () => {
  const expected = Object.entries(described(TENSORS)).map(([name, { shape, hex }]) => [name, { shape, hex }]);
  assert.deepEqual([seen.ours, seen.metadata], [Object.fromEntries(expected), { format: "pt" }]);
  assert.deepEqual(seen.exported, original);
});

test("we read the file of Python's safetensors, and agree with it on the name of each dtype", async () => {
  const file = await openSafetensors(localFile(`${folder}/theirs.safetensors`));
  assert.deepEqual([await readEvery(file), file.metadata], [Object.fromEntries(TENSORS), { format: "np" }]);
});

test.run();
