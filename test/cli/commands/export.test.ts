import assert from "node:assert/strict";
import { readdirSync, writeFileSync } from "node:fs";
import { test } from "uvu";
import { openCheckpoint, openSafetensors, toMemmapped } from "../../../src/files/index.ts";
import { localDirectory, localFile } from "../../../src/fs/index.ts";
import { GraphDef } from "../../../src/index.ts";
import { casePath } from "../../support/cases.ts";
import { checkpointWith, frozenGraph, KERAS_EXPORT, readEvery } from "../../support/checkpoints.ts";
import { fails, fileWith, succeeds, tfwire } from "../../support/command.ts";
import { fixturePath, temporaryFolder } from "../../support/files.ts";
import { EVERY_DTYPE, float32 } from "../../support/tensors.ts";

const exported = async (path) => readEvery(await openSafetensors((await succeeds(["export", path])).bytes));

test("export writes each weight once, under its own name", async () => {
  for (const path of [KERAS_EXPORT, casePath("checkpoint/slices"), fixturePath("models/v1_sharded")]) {
    const checkpoint = await openCheckpoint(localDirectory(path));
    assert.deepEqual(
      await exported(path),
      Object.fromEntries(await checkpoint.readMany((await checkpoint.weights()).keys())),
    );
  }
});

test("export takes a frozen graph, a memmapped package and a safetensors file", async () => {
  const tensors = { small: float32(1), large: float32(1, 2, 3) };
  const graph = frozenGraph(tensors);
  const { bytes } = await succeeds(["export", "-"], { stdin: graph });
  for (const content of [graph, toMemmapped(GraphDef.decode(graph), { minBytes: 8 }), bytes]) {
    assert.deepEqual(await exported(fileWith(content)), tensors);
  }
});

test("export names each tensor that it leaves out", async () => {
  const { string, qint8, bool } = EVERY_DTYPE;
  const output = `${temporaryFolder()}/w.safetensors`;
  const { status, stdout, stderr } = await tfwire([
    "export",
    await checkpointWith({ string, qint8, bool }),
    "-o",
    output,
    "--json",
  ]);
  assert.equal(status, 0);
  assert.match(stderr, /"qint8", as safetensors has no qint8\n.*"string", as safetensors has no string\n$/);
  assert.deepEqual(
    JSON.parse(stdout).leftOut.map(({ name }) => name),
    ["qint8", "string"],
  );
  assert.deepEqual(await readEvery(await openSafetensors(localFile(output))), { bool });
});

test("export takes only the weights that --only names", async () => {
  const names = ["dense/kernel", "dense/bias", "dense_1/kernel", "table[0]"];
  const prefix = await checkpointWith(Object.fromEntries(names.map((name) => [name, float32(1)])));
  async function chosen(...patterns) {
    const { bytes } = await succeeds(["export", prefix, ...patterns.flatMap((pattern) => ["--only", pattern])]);
    return [...(await openSafetensors(bytes)).entries.keys()].sort();
  }
  assert.deepEqual(await chosen("dense"), ["dense/bias", "dense/kernel"]);
  assert.deepEqual(await chosen("*kernel", "table[0]"), ["dense/kernel", "dense_1/kernel", "table[0]"]);
  await fails(["export", prefix, "--only", "dense", "--only", "bias"], 1, /matches "bias".*such as "dense\//);
});

test("export warns of a graph that is not frozen", async () => {
  assert.match((await tfwire(["export", casePath("graph/graph.pbtxt")])).stderr, /not frozen/);
});

test("export leaves no file if the weights are damaged", async () => {
  const [prefix, folder] = [await checkpointWith({ w: float32(1) }), temporaryFolder()];
  writeFileSync(`${prefix}.data-00000-of-00001`, "1234");
  await fails(["export", prefix, "-o", `${folder}/out`], 1, /tensor "w".*checksum/);
  assert.deepEqual(readdirSync(folder), []);
});

test("export refuses what has no weights, and outputs that make no sense", async () => {
  await fails(["export", `${KERAS_EXPORT}/saved_model.pb`], 1, /expected weights.*pass its folder/);
  await fails(["export", KERAS_EXPORT], 2, /--output/, { terminal: { isTTY: true } });
  await fails(["export", KERAS_EXPORT, "--json"], 2, /--output/);
  await fails(["export", KERAS_EXPORT, "-o", `${temporaryFolder()}/w.npz`], 2, /only safetensors/);
});

test("export refuses an output that is one of its input's files", async () => {
  const prefix = await checkpointWith({ w: float32(1) });
  for (const ending of [".index", ".data-00000-of-00001"])
    await fails(["export", prefix, "-o", prefix + ending], 2, /input/);
  assert.deepEqual(await exported(prefix), { w: float32(1) });
});

test.run();
