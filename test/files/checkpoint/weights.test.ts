import assert from "node:assert/strict";
import { test } from "uvu";
import { memoryDirectory, openCheckpoint, writeCheckpoint } from "../../../src/files/index.ts";
import { localDirectory } from "../../../src/fs/index.ts";
import { casePath } from "../../support/cases.ts";
import { KERAS_EXPORT, keyOf, matrix, readEvery } from "../../support/checkpoints.ts";
import { fixturePath } from "../../support/files.ts";
import { float32 } from "../../support/tensors.ts";

const open = (path) => openCheckpoint(localDirectory(path));

test("weights gives each variable of a Keras 3 export once, under its own name and in the model's order", async () => {
  const checkpoint = await open(KERAS_EXPORT);
  const weights = await checkpoint.weights();
  const twins = ["kernel@variables/2", "bias@variables/3", "kernel@variables/4", "bias@variables/5"];
  assert.deepEqual(
    [...weights.keys()],
    ["net/hidden/kernel", "net/hidden/bias", ...twins.map((name) => `twin/${name}`), "net/out/kernel", "net/out/bias"],
  );
  const listed = [...weights.values()].flatMap(({ keys }) => keys);
  assert.deepEqual([...listed, "_CHECKPOINTABLE_OBJECT_GRAPH"].sort(), [...checkpoint.entries.keys()].sort());
  for (const [name, { keys, dtype, shape }] of weights) {
    const { data } = await checkpoint.read(name);
    assert.equal(keys.length, 2);
    for (const key of keys) assert.deepEqual(await checkpoint.read(key), { dtype, shape, data });
  }
  assert.deepEqual(await checkpoint.read("net/hidden/kernel"), matrix(3, 0, 1, 2, 3, 4, 5));
  assert.deepEqual(await checkpoint.read("twin/kernel@variables/4"), matrix(2, 20, 21, 22, 23));
});

test("variables that share a name stay apart, and an object path keeps its meaning", async () => {
  const checkpoint = await open(fixturePath("models/namesakes"));
  const tables = ["table/.ATTRIBUTES/table-keys", "table/.ATTRIBUTES/table-values"];
  assert.deepEqual([...(await checkpoint.weights()).keys()], ["Variable@a", "Variable@b", "a@c", ...tables]);
  assert.deepEqual([await checkpoint.read("a"), await checkpoint.read("a@c")], [float32(0), float32(3)]);
  await assert.rejects(checkpoint.read("Variable"), { code: "AMBIGUOUS", message: /"Variable@a" or "Variable@b"/ });
});

test("a copy that has other values than its original is a variable of its own", async () => {
  const [checkpoint, directory] = [await open(KERAS_EXPORT), memoryDirectory()];
  const [original, copy] = (await checkpoint.weights()).get("net/out/bias").keys;
  await writeCheckpoint(directory, "c", { ...(await readEvery(checkpoint)), [original]: float32(1) });
  const weights = [...(await (await openCheckpoint(directory)).weights())];
  const biases = weights.filter(([name]) => name.startsWith("net/out/bias@"));
  assert.deepEqual(biases.map(([, { keys }]) => keys).sort(), [[copy], [original]]);
});

test("weights covers every key of any checkpoint, with names that read takes", async () => {
  const paths = ["checkpoint/objects", "checkpoint/slices", "graph/tf1", "saved_model/tf2"].map(casePath);
  for (const path of [...paths, fixturePath("models/v1_sharded")]) {
    const checkpoint = await open(path);
    const weights = await checkpoint.weights();
    assert.equal(weights.size, checkpoint.entries.size - Number(!!(await checkpoint.objectGraph())));
    for (const [name, { keys }] of weights)
      assert.deepEqual(await checkpoint.read(name), await checkpoint.read(keys[0]));
  }
});

test("a change to what weights gave reaches no later call", async () => {
  const checkpoint = await open(KERAS_EXPORT);
  const first = await checkpoint.weights();
  first.get("net/out/bias").keys.length = 0;
  first.clear();
  assert.equal((await checkpoint.weights()).get("net/out/bias").keys[0], keyOf("variables/7"));
});

test.run();
