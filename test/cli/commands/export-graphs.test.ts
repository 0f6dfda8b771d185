import assert from "node:assert/strict";
import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { test } from "uvu";
import { freezeModel, openMemmapped, openSavedModel, toTfjs } from "../../../src/files/index.ts";
import { localDirectory } from "../../../src/fs/index.ts";
import { equals, GraphDef } from "../../../src/index.ts";
import { casePath } from "../../support/cases.ts";
import { KERAS_EXPORT } from "../../support/checkpoints.ts";
import { fails, fileWith, folderWith, succeeds } from "../../support/command.ts";
import { readBytes, readJson, temporaryFolder } from "../../support/files.ts";
import { constant, graphOf, INPUT, modelFiles, node } from "../../support/graphs.ts";

const MODEL = casePath("saved_model/tf2");
const OPS = folderWith(modelFiles("ops"));
const frozen = await freezeModel(await openSavedModel(localDirectory(MODEL)));

/** A file with a graph that adds so many floats to `x`. */
function adding(count, value = 1) {
  const weights = constant("w", "DT_FLOAT", `tensor_shape { dim { size: ${count} } } float_val: ${value}`);
  return fileWith(GraphDef.encode(graphOf([INPUT, weights, node("y", "AddV2", ["x", "w"])])));
}

const toFolder = (path, folder, ...flags) => ["export", path, "--to", "tfjs", "-o", folder, ...flags];

test("export writes what toTfjs gives, and prints how to load it", async () => {
  const folder = `${temporaryFolder()}/new/web`;
  const { stdout } = await succeeds(toFolder(MODEL, folder));
  assert.match(stdout, /Inputs\n.*\n {2}x +float32 +\[\?, 2\]\n\nOutputs\n.*\n {2}y /);
  assert.ok(
    stdout.includes(
      `loadGraphModel("${folder}/model.json");\n  const output = model.execute({ x: tf.zeros([1, 2]) }, "y");`,
    ),
  );
  const { weightsManifest, ...description } = readJson(`${folder}/model.json`);
  const [{ paths, weights }] = weightsManifest;
  const weightData = readBytes(`${folder}/${paths[0]}`).buffer;
  assert.deepEqual({ ...description, weightSpecs: weights, weightData }, await toTfjs(frozen));
});

test("the printed lines wait for a model with conditions, and keep a name as text", async () => {
  const codeOf = async (path, ...flags) =>
    JSON.parse((await succeeds(toFolder(path, temporaryFolder(), "--json", ...flags))).stdout).code;
  assert.match(await codeOf(OPS, "--signature", "loops"), /const outputs = await model.executeAsync\(.*\["out00", /);
  assert.match(await codeOf(OPS, "--signature", "strings"), /ids: tf.zeros\(\[1, 6\], "int32"\), words: tf.fill/);
  const odd = graphOf([
    node("</script>", "Placeholder", [], { dtype: "type: DT_FLOAT" }),
    node("y", "Neg", ["</script>"]),
  ]);
  assert.match(await codeOf(fileWith(GraphDef.encode(odd)), "--outputs", "y"), /\["\\u003c\/script>"\]/);
});

test("weights go into shards of 4 MiB, and another export replaces them all", async () => {
  const folder = folderWith({ "notes.bin": "mine" });
  const shards = () => readJson(`${folder}/model.json`).weightsManifest[0].paths;
  await succeeds(toFolder(adding(2 ** 21 + 1), folder, "--outputs", "y"));
  const first = shards();
  assert.deepEqual(
    first.map((path) => readFileSync(`${folder}/${path}`).length),
    [2 ** 22, 2 ** 22, 4],
  );
  for (const _ of ["another model", "the same again"]) {
    await succeeds(toFolder(adding(2 ** 21 + 1, 2), folder, "--outputs", "y"));
    assert.ok(shards().every((path) => !first.includes(path)));
    assert.deepEqual(readdirSync(folder).sort(), ["model.json", "notes.bin", ...shards()]);
  }
});

test("a refusal writes nothing, and a model.json of another kind stays", async () => {
  const folder = `${temporaryFolder()}/web`;
  await fails(toFolder(OPS, folder, "--signature", "unknown_ops"), 1, /Lgamma \(node "gamma"\).*Digamma/);
  assert.ok(!existsSync(folder));
  for (const content of ['{"class_name":"Sequential"}', "not JSON"]) {
    const keras = folderWith({ "model.json": content });
    await fails(toFolder(MODEL, keras), 1, /model.json: expected a model of TensorFlow.js/);
    assert.deepEqual([readdirSync(keras), readFileSync(`${keras}/model.json`, "utf8")], [["model.json"], content]);
  }
});

test("export writes a frozen graph, which it takes in turn", async () => {
  const { bytes } = await succeeds(["export", MODEL, "--to", "FROZEN"]);
  assert.ok(equals(GraphDef, GraphDef.decode(bytes), frozen.graph));
  const output = `${temporaryFolder()}/frozen.pb`;
  const { stdout } = await succeeds(["export", "-", "--to", "frozen", "--outputs", "y:0", "-o", output, "--json"], {
    stdin: bytes,
  });
  assert.deepEqual(JSON.parse(stdout).inputs, [{ name: "x", dtype: "float32", shape: [-1, 2], tensor: "x:0" }]);
  await fails(["export", output, "--to", "frozen", "--outputs", "y", "-o", output], 2, /input/);
  await fails(["export", output, "--to", "frozen"], 2, /needs --outputs, such as "y"/);
});

test("export writes a memmapped package", async () => {
  const opened = await openMemmapped(
    (await succeeds(["export", adding(5000), "--to", "memmapped", "--outputs", "y"])).bytes,
  );
  assert.deepEqual((await opened.tensor("w")).data, new Float32Array(5000).fill(1));
  // An AddV2 may write over its input.
  const inputs = Object.fromEntries((await opened.graph()).node.map(({ op, input }) => [op, input]));
  assert.deepEqual([inputs.AddV2, inputs.DeepCopy], [["x", "w/copy"], ["w"]]);
});

test("export refuses flags and paths that do not fit the format", async () => {
  const folder = temporaryFolder();
  writeFileSync(`${folder}/file`, "");
  for (const [args, status, pattern] of [
    [[MODEL, "--to", "onnx"], 2, /--to takes safetensors, tfjs, frozen or memmapped/],
    [[MODEL, "--to", "tfjs"], 2, /--output FOLDER/],
    [[MODEL, "--to", "tfjs", "-o", `${folder}/file`], 2, /names a file/],
    [[MODEL, "--to", "tfjs", "-o", `${folder}/model.json`], 2, /names a file/],
    [[MODEL, "--to", "tfjs", "-o", "https://example.com/web"], 2, /not a URL/],
    [[MODEL, "--to", "frozen", "-o", `${folder}/graph.pbtxt`], 2, /binary GraphDef/],
    [[MODEL, "--to", "frozen", "--only", "a"], 2, /--only/],
    [[MODEL, "--signature", "a"], 2, /--signature needs --to/],
    [[MODEL, "--to", "frozen", "--outputs", "y"], 2, /takes --signature/],
    [[adding(1), "--to", "frozen", "--signature", "a"], 2, /takes --outputs/],
    [[MODEL, "--to", "frozen", "--signature", "a"], 1, /"serving_default".* \(--signature\)/],
    [[`${KERAS_EXPORT}/saved_model.pb`, "--to", "frozen"], 1, /pass its folder/],
    [[casePath("checkpoint/slices"), "--to", "frozen"], 1, /found a checkpoint/],
  ]) {
    await fails(["export", ...args], status, pattern);
  }
});

test.run();
