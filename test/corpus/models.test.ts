import assert from "node:assert/strict";
import { test } from "uvu";
import { openMemmapped, openSavedModel, toMemmapped } from "../../src/files/index.ts";
import { localDirectory } from "../../src/fs/index.ts";
import { GraphDef, MetaGraphDef, queueRunners, tensorFromProto } from "../../src/index.ts";
import { readEvery } from "../support/checkpoints.ts";
import { corpusEntries } from "../support/corpus.ts";
import { readBytes } from "../support/files.ts";

for (const { name, path, names } of corpusEntries("signatures")) {
  test(`openSavedModel finds the signatures, assets and variables of ${name}`, async () => {
    const model = await openSavedModel(localDirectory(path));
    assert.deepEqual([...model.signatures.keys()].sort(), names);
    for (const asset of model.assets) assert.ok((await model.readAsset(asset)).length > 0);
    assert.notDeepEqual(await readEvery(await model.variables()), {});
  });
}

for (const { name, path, names } of corpusEntries("queueRunners")) {
  test(`queueRunners finds the queues of ${name}`, () => {
    assert.deepEqual(
      queueRunners(MetaGraphDef.decode(readBytes(path))).map(({ queueName }) => queueName),
      names,
    );
  });
}

for (const { name, path } of corpusEntries("binary").filter(({ type }) => type === GraphDef.typeName)) {
  test(`toMemmapped keeps the constants of ${name}`, async () => {
    const graph = GraphDef.decode(readBytes(path));
    const opened = await openMemmapped(toMemmapped(graph, { minBytes: 1 }));
    for (const [index, node] of (await opened.graph()).node.entries()) {
      const original = graph.node[index];
      if (node.op === original.op) assert.deepEqual(node, original);
      else assert.deepEqual(await opened.tensor(node.name), tensorFromProto(original.attr.get("value").value.value));
    }
  });
}

test.run();
