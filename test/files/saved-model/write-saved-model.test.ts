import assert from "node:assert/strict";
import { cpSync } from "node:fs";
import { isDeepStrictEqual } from "node:util";
import { test } from "uvu";
import { httpDirectory, memoryDirectory, openSavedModel, writeSavedModel } from "../../../src/files/index.ts";
import { localDirectory } from "../../../src/fs/index.ts";
import { AssetFileDef, clone, MetaGraphDef, SavedModel } from "../../../src/index.ts";
import { utf8 } from "../../support/bytes.ts";
import { casePath } from "../../support/cases.ts";
import { inMemory, KERAS_EXPORT, readEvery } from "../../support/checkpoints.ts";
import { failEachChange, stallingDirectory } from "../../support/directories.ts";
import { fixturePath, pathsBelow, readBytes, temporaryFolder } from "../../support/files.ts";
import { fileHandler, withServer } from "../../support/http-server.ts";
import { float32 } from "../../support/tensors.ts";

const TF2 = casePath("saved_model/tf2");
const VARIABLES = ["variables/variables.data-00000-of-00001", "variables/variables.index"];
const weights = { "net/out/bias": float32(9) };
const pathsOf = ({ files }) => [...files.keys()].sort();

async function contentOf(directory) {
  const model = await openSavedModel(directory);
  const assets = await Promise.all(model.assets.map((name) => model.readAsset(name)));
  return { metaGraph: model.metaGraph, assets, variables: await readEvery(await model.variables()) };
}

function renamed({ metaGraph }) {
  const copy = clone(MetaGraphDef, metaGraph);
  copy.signatureDef.set("another", copy.signatureDef.get("serving_default"));
  return copy;
}

test("a copy has the graphs, variables and assets of a model of any kind", async () => {
  for (const path of [TF2, casePath("saved_model/tf1"), fixturePath("models/text_model"), KERAS_EXPORT]) {
    const [source, copy] = [localDirectory(path), memoryDirectory()];
    await writeSavedModel(copy, await openSavedModel(source));
    assert.deepEqual(await contentOf(copy), await contentOf(source));
  }
});

test("a copy has the files that go with the model, and neither the fingerprint nor strays", async () => {
  const [source, copy] = [inMemory(TF2), memoryDirectory({ "fingerprint.pb": utf8("stale") })];
  const known = ["assets.extra/tf_serving_warmup_requests", "keras_metadata.pb"];
  const listed = ["assets.extra/notes/a.txt", "assets/unnamed.txt"];
  for (const path of [...known, ...listed, "README.md"]) source.files.set(path, utf8(path));
  const always = ["assets/vocabulary.txt", "saved_model.pb", ...VARIABLES, ...known];
  await writeSavedModel(copy, await openSavedModel(source));
  assert.deepEqual(pathsOf(copy), [...always, ...listed].sort());
  await withServer(fileHandler(source.files, { absent: 403 }), async ({ url }) => {
    const download = memoryDirectory();
    await writeSavedModel(download, await openSavedModel(httpDirectory(url)));
    assert.deepEqual(pathsOf(download), always.sort());
  });
});

test("new weights go in place on disk, and leave the graph's file alone", async () => {
  const folder = temporaryFolder();
  cpSync(KERAS_EXPORT, folder, { recursive: true });
  const directory = localDirectory(folder);
  const model = await openSavedModel(directory);
  await writeSavedModel(directory, model, { weights });
  assert.deepEqual(await (await model.variables()).read("net/out/bias"), float32(9));
  assert.deepEqual(pathsBelow(folder).sort(), ["saved_model.pb", ...VARIABLES]);
  assert.deepEqual(readBytes(`${folder}/saved_model.pb`), readBytes(`${KERAS_EXPORT}/saved_model.pb`));
});

test("metaGraph replaces the graph that was opened, and the others stay", async () => {
  const metaGraphs = ["train", "serve"].map((tag) => MetaGraphDef.create({ metaInfoDef: { tags: [tag] } }));
  const directory = memoryDirectory({ "saved_model.pb": SavedModel.encode(SavedModel.create({ metaGraphs })) });
  const metaGraph = MetaGraphDef.create({ metaInfoDef: { tags: ["serve", "gpu"] } });
  await writeSavedModel(directory, await openSavedModel(directory), { metaGraph });
  assert.deepEqual((await openSavedModel(directory)).tagSets, [["train"], ["serve", "gpu"]]);
  assert.deepEqual(pathsOf(directory), ["saved_model.pb"]);
});

test("what cannot be written is refused before anything changes", async () => {
  const [model, directory] = [await openSavedModel(inMemory(KERAS_EXPORT)), memoryDirectory()];
  const withAsset = (filename) => ({
    metaGraph: { ...model.metaGraph, assetFileDef: [AssetFileDef.create({ filename })] },
  });
  for (const [options, code] of [
    [weights, "BAD_VALUE"],
    [new Map(Object.entries(weights)), "BAD_VALUE"],
    [{ metaGraph: model.metaGraph.graphDef }, "BAD_VALUE"],
    [{ weights: { missing: float32(1) } }, "NOT_FOUND"],
    [withAsset("absent.txt"), "NOT_FOUND"],
    [withAsset("../saved_model.pb"), "BAD_PATH"],
  ]) {
    await assert.rejects(writeSavedModel(directory, model, options), { code });
  }
  await assert.rejects(writeSavedModel(directory, Promise.resolve(model)), /await it first/);
  assert.equal(directory.files.size, 0);
});

test("a second writer is refused, and the first is unharmed", async () => {
  const model = await openSavedModel(inMemory(KERAS_EXPORT));
  const directory = stallingDirectory(memoryDirectory(), /saved_model/);
  const first = writeSavedModel(directory, model, { weights });
  await directory.reached;
  await assert.rejects(writeSavedModel(directory, model), { code: "CONFLICT" });
  directory.resume();
  await first;
  assert.deepEqual(await (await (await openSavedModel(directory)).variables()).read("net/out/bias"), float32(9));
});

function otherModel() {
  const directory = inMemory(TF2);
  directory.files.set("assets/vocabulary.txt", utf8("other words"));
  return directory;
}

const inPlace = (optionsOf) => async (directory) => {
  const model = await openSavedModel(directory);
  await writeSavedModel(directory, model, optionsOf(model));
};
const copying = (path) => async (directory) => writeSavedModel(directory, await openSavedModel(inMemory(path)));
const keras = () => inMemory(KERAS_EXPORT);

for (const [what, prepare, write, _isOneStep] of [
  ["new weights", keras, inPlace(() => ({ weights })), true],
  ["a new graph", keras, inPlace((model) => ({ metaGraph: renamed(model) })), true],
  ["a new graph and weights", keras, inPlace((model) => ({ metaGraph: renamed(model), weights })), false],
  ["another asset", otherModel, copying(TF2), true],
  ["another model over one in text", () => inMemory(fixturePath("models/text_model")), copying(TF2), false],
]) {
  test(`a write of ${what} that fails at any step leaves no mix, no stale fingerprint and no loss`, async () => {
    const [before, after] = [prepare(), prepare()];
    await write(after);
    assert.deepEqual(
      pathsOf(after).filter((path) => /^(saved_model|fingerprint)/.test(path)),
      ["saved_model.pb"],
    );
    const [earlier, later] = [await contentOf(before), await contentOf(after)];
    assert.notDeepEqual(earlier, later);
    await failEachChange(prepare, write, async (directory) => {
      const found = await contentOf(directory);
      if (isDeepStrictEqual(found, earlier)) return;
      assert.deepEqual([found, directory.files.has("fingerprint.pb")], [later, false]);
    });
  });
}

test("a first write that fails leaves no graph, or a whole model", async () => {
  const whole = await contentOf(inMemory(TF2));
  await failEachChange(memoryDirectory, copying(TF2), async (directory) => {
    if (directory.files.has("saved_model.pb")) assert.deepEqual(await contentOf(directory), whole);
    await copying(TF2)(directory);
    assert.deepEqual(await contentOf(directory), whole);
  });
});

test.run();
