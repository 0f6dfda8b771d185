import assert from "node:assert/strict";
import { test } from "uvu";
import { Example, exampleFrom, GraphDef } from "../../../src/index.ts";
import { hex } from "../../support/bytes.ts";
import { casePath, casesOf } from "../../support/cases.ts";
import { fails, fileWith, folderWith, inspected, recordsOf, succeeds } from "../../support/command.ts";
import { readBytes } from "../../support/files.ts";
import { curve, eventFile } from "../../support/logs.ts";

const shown = async (...args) => (await succeeds(["inspect", ...args])).stdout;
const graphOf = (ops) => GraphDef.encode(GraphDef.create({ node: ops.map((op, at) => ({ name: `n${at}`, op })) }));

test("inspect lays a checkpoint out in aligned columns, and suggests what to run next", async () => {
  const path = casePath("checkpoint/slices/model");
  const [text, next] = (await shown(path)).split("Next:");
  const expected = `${path}: a checkpoint in format V2
  prefix          model
  data files      1
  variable count  2
  values          144
  data size       576 B

Variables
  NAME     DTYPE  SHAPE    VALUES   SIZE
  columns  int32  [2, 2]        4   16 B
  rows     int32  [70, 2]     140  560 B

`;
  assert.equal(text, expected);
  assert.match(next, /tfwire cat .* columns\n +tfwire verify /);
});

test("inspect lists each checkpoint's variables as TensorFlow does", async () => {
  for (const { path, tensors } of casesOf("checkpoint").filter(({ name }) => !name.includes("two_blocks"))) {
    const expected = tensors
      .filter(({ key }) => key[0] !== "_")
      .map(({ key, tensor }) => [key, tensor.dtype, tensor.shape]);
    const { variables } = await inspected(path);
    assert.deepEqual(
      variables.map(({ keys, dtype, shape }) => [keys[0], dtype, shape]),
      expected,
    );
  }
});

test("inspect names a folder's earlier checkpoints, and an index without data", async () => {
  const { prefix, otherPrefixes } = await inspected(casePath("checkpoint/objects"));
  assert.deepEqual([prefix, otherPrefixes], ["ckpt-3", ["ckpt-2"]]);
  const folder = folderWith({ "a.index": readBytes(casePath("checkpoint/slices/model.index")) });
  assert.match(await shown(folder), /only the index/);
});

test("inspect shows a SavedModel's signatures, assets and every graph", async () => {
  assert.match(
    await shown(casePath("saved_model/tf2")),
    /vocabulary.txt[\s\S]*serving_default +input +x +float32 +\[\?, 2\]/,
  );
  for (const { path, meta_graphs } of casesOf("saved_model")) {
    const { graphs } = await inspected(path);
    assert.deepEqual(
      graphs.map(({ tags, nodes }) => [tags, nodes]),
      meta_graphs.map(({ tags, nodes }) => [tags, nodes.length]),
    );
  }
});

test("inspect shows the graphs of a SavedModel whose variables are missing, then fails", async () => {
  const folder = folderWith({ "saved_model.pb": readBytes(casePath("saved_model/tf2/saved_model.pb")) });
  assert.match((await fails(["inspect", folder], 1, /variables.index/)).stdout, /serving_default/);
});

test("inspect says that saved_model.pb is no GraphDef", async () => {
  const path = casePath("saved_model/tf2/saved_model.pb");
  assert.match(await shown(path), /a SavedModel, not a GraphDef[\s\S]*Next: tfwire inspect /);
  await fails(["inspect", path, "--type", "GraphDef"], 1, /expected a GraphDef, found a SavedModel/);
});

test("inspect counts a graph's ops and lists its queue runners", async () => {
  const [{ path, nodes, queue_runners }] = casesOf("meta_graph");
  const { ops, queueRunners } = await inspected(path);
  for (const { op, count } of ops) assert.equal(count, nodes.filter((node) => node[1] === op).length, op);
  assert.deepEqual(
    queueRunners.map(({ queue, closesOn }) => [queue, closesOn]),
    queue_runners.map((runner) => [runner.queue_name, runner.queue_closed_exception_types]),
  );
});

test("inspect finds a bare graph's inputs and outputs, and reads an old graph's empty shape as any", async () => {
  const nodes = `node { name: "x" op: "Placeholder" attr { key: "dtype" value { type: DT_INT64 } } attr { key: "shape" value { shape {} } } }
    node { name: "y" op: "Neg" input: "x:0" } node { name: "z" op: "Neg" input: "y" }`;
  for (const [producer, shape] of [
    [21, null],
    [22, []],
  ]) {
    const { inputs, likelyOutputs } = await inspected(fileWith(`${nodes} versions { producer: ${producer} }`));
    assert.deepEqual([inputs, likelyOutputs], [[{ name: "x", dtype: "int64", shape }], [{ name: "z", op: "Neg" }]]);
  }
});

test("inspect cuts a long list with a note, unless given --all", async () => {
  const path = fileWith(graphOf(Array.from({ length: 1200 }, (_, at) => `Op${at}`)));
  assert.match(await shown(path), /nodes +1,200[\s\S]*… and 1,192 more \(--all shows them\)/);
  assert.match(await shown(path, "--all"), /Op1199 +1\n/);
});

test("inspect counts every snapshot's elements", async () => {
  for (const kind of ["legacy_snapshot", "snapshot", "saved_dataset", "distributed_snapshot"]) {
    for (const { name, path, elements, elements_past_errors = elements } of casesOf(kind)) {
      assert.equal((await inspected(path)).elements, elements_past_errors?.length, name);
    }
  }
});

test("inspect spells out a nested element spec", async () => {
  const text = await shown(casePath("save/nested"));
  assert.match(text, /element\["a"\]\[0\] +ragged +int32 +\[2, \?, \?\]/);
  assert.match(text, /element\["b"\]\.z +tensor[\s\S]*optional tensor/);
});

test("inspect shows a failed snapshot's spec and its error", async () => {
  const { stdout } = await fails(["inspect", casePath("distributed/failed")], 1, /INVALID_ARGUMENT.*on purpose/);
  assert.match(stdout, /Element spec/);
});

test("inspect lists a memmapped package's regions", async () => {
  const { path, directory } = casesOf("memmapped").find(({ origin }) => origin === "tensorflow");
  const expected = directory.element.map(({ name, offset = 0, length }) => ({ name, offset: +offset, size: +length }));
  assert.deepEqual((await inspected(path)).regions, expected);
});

test("inspect sums up features, with their lengths and a sample", async () => {
  const { records, features } = await inspected(casePath("example/batch"));
  assert.equal(records, 3);
  assert.deepEqual(features[1], {
    name: "f",
    dtype: "float32",
    records: 3,
    length: { min: 0, max: 6 },
    sample: "1.5, 0, NaN, …",
  });
  assert.match(await shown(casePath("example/odd")), /int64 or float32[\s\S]*1 record could not be read as Example/);
});

test("inspect sums up feature lists, though the first record has none", async () => {
  const lists = hex("12160a140a0173120f0a051a030a01010a061a040a020203");
  const report = await inspected(fileWith(await recordsOf([Example.encode(exampleFrom({ a: 1 })), lists])));
  assert.equal(report.type, "tensorflow.SequenceExample");
  assert.deepEqual(report.featureLists[0].steps, { min: 2, max: 2 });
});

test("inspect counts all records of a long file, and says how many it looked into", async () => {
  const [usual, rare] = [{ a: 1 }, { z: 1 }].map((values) => Example.encode(exampleFrom(values)));
  const path = fileWith(await recordsOf([...Array(10_000).fill(usual), rare], { compression: "GZIP" }));
  assert.match(await shown(path), /compression +GZIP\n +records +10,001[\s\S]*first 10,000 records/);
  assert.equal((await inspected(path, "--all")).features.length, 2);
});

test("inspect counts the records before one that passes the limit", async () => {
  const path = fileWith(await recordsOf([hex("01"), new Uint8Array(100)]));
  assert.match((await fails(["inspect", path, "--max-bytes", "50"], 1, /--max-bytes/)).stdout, /records +1\n/);
});

test("inspect lists an event file's tags, also while it is being written", async () => {
  const { path } = casesOf("events").find(({ name }) => name.includes("tf1"));
  const { scalars, otherSummaries } = await inspected(fileWith(readBytes(path).slice(0, -3)));
  assert.deepEqual(scalars, [{ tag: "loss", points: 1, steps: { min: "1", max: "1" }, last: 0.5 }]);
  assert.deepEqual(
    otherSummaries.map(({ kind }) => kind),
    ["histogram", "image", "text"],
  );
  assert.match(await shown(path), /written +2023-11-14 22:13:20 UTC\n +also holds +session log, graph def/);
});

test("inspect says what each item of a folder is, even beside a broken one", async () => {
  const folder = folderWith({ a: graphOf(["NoOp"]), b: "node { name: }", c: "" });
  const [a, b, c] = (await inspected(folder)).items;
  assert.deepEqual([a.is, b.kind, c.is], ["a GraphDef in binary", "unreadable", "an empty file"]);
  assert.match(
    await shown(folderWith({ "a/x.tfevents": await eventFile(curve("loss", [1])), "b/x.tfevents": "" })),
    /tfwire scalars /,
  );
});

test("inspect keeps control characters in names from the terminal", async () => {
  const path = fileWith(await recordsOf([Example.encode(exampleFrom({ "a\x1b[2J\u202e": "b\u202e" }))]));
  const text = await shown(path, "--type", "Example");
  assert.match(text, /a\\u001b\[2J\\u202e +string .*"b\\u202e"/);
  assert.doesNotMatch(text + (await shown(path, "--type", "Example", "--json")), /[^\P{Cc}\n]|\u202e/u);
});

test.run();
