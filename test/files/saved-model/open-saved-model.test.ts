import assert from "node:assert/strict";
import { cpSync } from "node:fs";
import { test } from "uvu";
import { memoryDirectory, openSavedModel } from "../../../src/files/index.ts";
import { localDirectory } from "../../../src/fs/index.ts";
import { FingerprintDef, fromText, GraphDef, SavedModel, SignatureDef, TensorInfo } from "../../../src/index.ts";
import { hex, utf8 } from "../../support/bytes.ts";
import { casePath, casesOf } from "../../support/cases.ts";
import { checkpointJson } from "../../support/checkpoint-json.ts";
import { countingDirectory } from "../../support/directories.ts";
import { fixturePath, readBytes, temporaryFolder } from "../../support/files.ts";
import { metaGraphJson, nodesJson, protoJson } from "../../support/meta-graph-json.ts";
import { float32 } from "../../support/tensors.ts";

const TEXT_MODEL = fixturePath("models/text_model");

const modelOf = (...metaGraphs) =>
  memoryDirectory({ "saved_model.pb": SavedModel.encode(SavedModel.create({ metaGraphs })) });
const tagged = (...tagSets) => modelOf(...tagSets.map((tags) => ({ metaInfoDef: { tags: tags.split(",") } })));

for (const { name, path, meta_graphs, variables, fingerprint } of casesOf("saved_model")) {
  test(`openSavedModel reads what TensorFlow does from ${name}`, async () => {
    for (const { assets, signatures, ...graph } of meta_graphs) {
      const model = await openSavedModel(localDirectory(path), { tags: graph.tags });
      assert.deepEqual(metaGraphJson(model.metaGraph), graph);
      assert.deepEqual(
        model.tagSets,
        meta_graphs.map(({ tags }) => tags),
      );
      assert.deepEqual(
        model.assets,
        assets.map(({ filename }) => filename),
      );
      const stored = [...model.metaGraph.signatureDef].map(([key, each]) => [key, protoJson(SignatureDef, each)]);
      assert.deepEqual(Object.fromEntries(stored), signatures);
      assert.deepEqual(await checkpointJson(await model.variables()), variables);
    }
    if (!fingerprint) return;
    assert.deepEqual(
      protoJson(FingerprintDef, FingerprintDef.decode(readBytes(`${path}/fingerprint.pb`))),
      fingerprint,
    );
  });
}

test("fromText reads the nodes of a text graph", () => {
  for (const { path, nodes } of casesOf("graph_text"))
    assert.deepEqual(nodesJson(fromText(GraphDef, readBytes(path))), nodes);
});

test("openSavedModel gives the real signatures as plain values, and reads the graph alone", async () => {
  const directory = countingDirectory(localDirectory(casePath("saved_model/tf2")));
  const matrix = { kind: "tensor", dtype: "float32", shape: [-1, 2] };
  const signature = {
    methodName: "tensorflow/serving/predict",
    inputs: { x: { ...matrix, name: "serving_default_x:0" } },
    outputs: { y: { ...matrix, name: "StatefulPartitionedCall:0" } },
  };
  assert.deepEqual((await openSavedModel(directory)).signatures, new Map([["serving_default", signature]]));
  assert.deepEqual(directory.opened, ["saved_model.pb"]);
});

test("openSavedModel lists a signature of any dtype, even one that it does not know", async () => {
  const stored = ["0a03783a301009", "0a03783a301004", "0a03783a30104d"];
  const inputs = Object.fromEntries(stored.map((bytes, index) => [index, TensorInfo.decode(hex(bytes))]));
  const { signatures } = await openSavedModel(modelOf({ signatureDef: { s: { inputs } } }));
  const expected = ["int64", "uint8", undefined].map((dtype) => ({
    kind: "tensor",
    name: "x:0",
    dtype,
    shape: undefined,
  }));
  assert.deepEqual(Object.values(signatures.get("s").inputs), expected);
});

test("openSavedModel reads a text model of TensorFlow 1, with its assets and variables", async () => {
  const model = await openSavedModel(localDirectory(TEXT_MODEL));
  const { inputs, outputs } = model.signatures.get("predict");
  assert.deepEqual(inputs, {
    ids: { kind: "tensor", name: "ids:0", dtype: "int64", shape: [-1, 2] },
    pixels: { kind: "tensor", name: "pixels:0", dtype: "uint8", shape: undefined },
    sparse: { kind: "sparse", name: undefined, dtype: "float32", shape: [-1, -1] },
    ragged: { kind: "composite", name: undefined, dtype: undefined, shape: undefined },
  });
  assert.deepEqual(outputs, { bias: { kind: "tensor", name: "bias:0", dtype: "float32", shape: [2] } });
  assert.deepEqual(model.assets, ["words.txt"]);
  assert.deepEqual(await model.readAsset("words.txt"), utf8("one\ntwo\n"));
  assert.deepEqual(await (await model.variables()).read("bias"), float32(1.5, -2));
});

test("openSavedModel reads a text model with a BOM, CRLF, comments and newer fields", async () => {
  const text = new TextDecoder().decode(readBytes(`${TEXT_MODEL}/saved_model.pbtxt`));
  const edited = `\ufeff# edited\n${text}later_field: 1\n`.replaceAll("\n", "\r\n");
  const model = await openSavedModel(memoryDirectory({ "saved_model.pbtxt": utf8(edited) }));
  assert.deepEqual(model.metaGraph, (await openSavedModel(localDirectory(TEXT_MODEL))).metaGraph);
});

test("openSavedModel picks a graph by its tags", async () => {
  for (const [directory, tags, expected] of [
    [tagged("train"), undefined, "train"],
    [tagged("serve,gpu", "serve"), undefined, "serve"],
    [tagged("train", "serve,gpu"), undefined, "serve,gpu"],
    [tagged("serve", "serve,gpu"), ["gpu", "serve"], "serve,gpu"],
    [tagged("serve", "serve,gpu"), "gpu, serve", "serve,gpu"],
  ]) {
    assert.equal((await openSavedModel(directory, { tags })).tags.join(), expected);
  }
  await assert.rejects(openSavedModel(tagged("train", "eval")), {
    code: "AMBIGUOUS",
    message: /\["train"\], \["eval"\]/,
  });
  await assert.rejects(openSavedModel(tagged("serve,gpu"), { tags: "serve" }), { code: "NOT_FOUND" });
});

test("openSavedModel says what it was given in place of a SavedModel", async () => {
  for (const [file, bytes, message] of [
    ["saved_model.pb", hex("0a090a017812044e6f4f70"), /found a bare graph/],
    ["saved_model.pb", hex("0a030a0178 12030a01ff"), /found a bare graph/],
    ["saved_model.pb", hex(""), /found an empty file/],
    ["saved_model.pb", hex("0801"), /found a message with no graphs/],
    ["saved_model.pb", hex("0801120d12"), /^saved_model\.pb: SavedModel\.metaGraphs\[0\]/],
    ["saved_model.pb", utf8("version https://git-lfs.github.com/spec/v1\n"), /Git LFS pointer/],
    ["saved_model.pbtxt", utf8('node { name: "x" }'), /found a message with no graphs/],
    ["saved_model.cpb", hex("00"), /a model in chunks/],
    ["other", hex("00"), /^saved_model\.pb: expected a file, found none/],
  ]) {
    await assert.rejects(openSavedModel(memoryDirectory({ [file]: bytes })), { name: "FileError", message });
  }
  await assert.rejects(openSavedModel(localDirectory(TEXT_MODEL), { maxDepth: 2 }), { message: /option maxDepth/ });
});

test("variables gives an empty checkpoint only to a model that needs none", async () => {
  const frozen = await openSavedModel(memoryDirectory({ "saved_model.pb": hex("0801120d120b0a090a017812044e6f4f70") }));
  assert.deepEqual(nodesJson(frozen.metaGraph.graphDef), [["x", "NoOp"]]);
  assert.equal((await frozen.variables()).entries.size, 0);
  const stripped = await openSavedModel(modelOf({ graphDef: { node: [{ op: "VarHandleOp" }] } }));
  await assert.rejects(stripped.variables(), { code: "NOT_FOUND", file: "variables/variables.index" });
});

test("readAsset never leaves the folder of assets, whatever the model names", async () => {
  const names = ["../saved_model.pb", "a/../../saved_model.pb", "/secret", "..\\secret", "C:secret"];
  const directory = countingDirectory(modelOf({ assetFileDef: names.map((filename) => ({ filename })) }));
  const model = await openSavedModel(directory);
  assert.deepEqual(model.assets, names);
  for (const name of names) await assert.rejects(model.readAsset(name), { code: "BAD_PATH" });
  assert.deepEqual(directory.opened, ["saved_model.pb"]);
  await assert.rejects(model.readAsset("absent"), { code: "NOT_FOUND", file: "assets/absent" });
});

test("readAsset reads an asset whose name starts like a drive", async () => {
  const directory = modelOf({ assetFileDef: [{ filename: "x:y.txt" }] });
  directory.files.set("assets/x:y.txt", utf8("words"));
  for (const each of [directory, { open: directory.open }]) {
    assert.deepEqual(await (await openSavedModel(each)).readAsset("x:y.txt"), utf8("words"));
  }
});

test("a model whose variables are all local needs no checkpoint", async () => {
  const graph = { metaInfoDef: { tags: ["serve"] }, graphDef: { node: [{ op: "VariableV2" }] } };
  const variablesOf = async (more) => (await openSavedModel(modelOf({ ...graph, ...more }))).variables();
  assert.equal((await variablesOf({ collectionDef: { local_variables: {} } })).entries.size, 0);
  for (const more of [{ saverDef: {} }, { collectionDef: { variables: {} } }]) {
    await assert.rejects(variablesOf(more), { code: "NOT_FOUND" });
  }
});

test("a model gives neither the variables nor the assets of one that replaced it", async () => {
  const folder = temporaryFolder();
  cpSync(TEXT_MODEL, folder, { recursive: true });
  const model = await openSavedModel(localDirectory(folder));
  const text = new TextDecoder().decode(readBytes(`${folder}/saved_model.pbtxt`));
  await localDirectory(folder).write("saved_model.pbtxt", [utf8(text.replaceAll("bias", "gain"))]);
  await assert.rejects(model.variables(), { code: "CHANGED" });
  await assert.rejects(model.readAsset("words.txt"), { code: "CHANGED" });
});

test("openSavedModel says what to pass in place of bytes, and refuses tags that are no text", async () => {
  const message = /memoryDirectory\({ "saved_model.pb": bytes }\)/;
  await assert.rejects(openSavedModel(hex("0801")), { code: "UNSUPPORTED", message });
  await assert.rejects(openSavedModel(tagged("serve"), { tags: new Set(["serve"]) }), { path: "options.tags" });
  await assert.rejects(openSavedModel(tagged("serve"), "serve"), { path: "options" });
});

test.run();
