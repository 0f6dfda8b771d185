import assert from "node:assert/strict";
import { test } from "uvu";
import { openMemmapped, toMemmapped, writeMemmapped } from "../../../src/files/index.ts";
import { clone, DataType, GraphDef, tensorToProto } from "../../../src/index.ts";
import { hex } from "../../support/bytes.ts";
import { casePath } from "../../support/cases.ts";
import { shapeProto } from "../../support/checkpoints.ts";
import { readBytes } from "../../support/files.ts";
import { nodesJson } from "../../support/meta-graph-json.ts";
import { constNode, EVERY_DTYPE, float32 } from "../../support/tensors.ts";

const graphOf = (tensors) =>
  GraphDef.create({ node: Object.entries(tensors).map(([name, each]) => constNode(name, tensorToProto(each))) });
const filled = (name, size) =>
  constNode(name, { dtype: DataType.DT_FLOAT, tensorShape: shapeProto(size), floatVal: [2] });

test("writeMemmapped holds what TensorFlow's package does, with each region at a multiple of 64", async () => {
  const theirs = await openMemmapped(readBytes(casePath("memmapped/package")));
  const regions = { weights: await theirs.tensor("weights"), "ids_1.x": await theirs.region("ids_1.x") };
  const ours = await openMemmapped(writeMemmapped({ ...regions, "memmapped_package://.": await theirs.graph() }));
  assert.deepEqual(ours.names, theirs.names);
  assert.deepEqual(
    [...ours.regions.values()].map(({ offset }) => offset),
    [0, 64, 128],
  );
  for (const name of theirs.names) assert.deepEqual(await ours.region(name), await theirs.region(name));
});

test("writeMemmapped stores each value of a generator that refills one buffer", async () => {
  function* regions() {
    const tensor = float32(0);
    for (const name of ["a", "b"]) {
      tensor.data[0]++;
      yield [name, tensor];
    }
  }
  const opened = await openMemmapped(writeMemmapped(regions()));
  assert.deepEqual([await opened.region("a"), await opened.region("b")], [hex("0000803f"), hex("00000040")]);
});

test("writeMemmapped refuses what TensorFlow could not read", () => {
  for (const [regions, message] of [
    [{}, /at least one region/],
    [{ "a/b": hex("00") }, /letters, digits/],
    [{ "": hex("00") }, /letters, digits/],
    [{ a: hex("00"), "memmapped_package://a": hex("00") }, /a new name/],
    [{ a: float32() }, /some bytes, found none/],
    [{ ".": GraphDef.create() }, /some bytes, found none/],
    [{ a: EVERY_DTYPE.string }, /a dtype of fixed width/],
    [{ a: Float32Array.of(1) }, /^regions\["a"\]: expected a tensor/],
  ]) {
    assert.throws(() => writeMemmapped(regions), { name: "EncodeError", message });
  }
});

test("toMemmapped moves constants of every fixed width, and leaves the graph as it was", async () => {
  const graph = graphOf(EVERY_DTYPE);
  const before = clone(GraphDef, graph);
  const opened = await openMemmapped(toMemmapped(graph, { minBytes: 0 }));
  assert.deepEqual(graph, before);
  const { string: _, ...moved } = EVERY_DTYPE;
  for (const [name, tensor] of Object.entries(moved)) assert.deepEqual(await opened.tensor(name), tensor);
  assert.deepEqual((await opened.graph()).node.at(-1), graph.node.at(-1));
});

test("toMemmapped leaves small constants and other nodes in the graph", async () => {
  const graph = GraphDef.create({ node: [filled("small", 2499), filled("large", 2500), { name: "x", op: "NoOp" }] });
  const opened = await openMemmapped(toMemmapped(graph));
  assert.deepEqual(
    nodesJson(await opened.graph()).map(([, op]) => op),
    ["Const", "ImmutableConst", "NoOp"],
  );
  assert.deepEqual((await opened.tensor("large")).data, new Float32Array(2500).fill(2));
});

test("toMemmapped gives each constant a region of its own, whatever its name", async () => {
  const tensors = Object.fromEntries(["a/b", "a_b", "a-b", "a_b_2", "."].map((name, index) => [name, float32(index)]));
  const opened = await openMemmapped(toMemmapped(graphOf(tensors), { minBytes: 1 }));
  for (const [name, tensor] of Object.entries(tensors)) assert.deepEqual(await opened.tensor(name), tensor);
});

test("toMemmapped refuses a small graph whose constants would together fill more than the limit", () => {
  const limit = { code: "TOO_LARGE", message: /\(option maxBytes\)/ };
  assert.throws(() => toMemmapped(GraphDef.create({ node: [filled("a", 2 ** 40)] })), limit);
  const two = GraphDef.create({ node: [filled("a", 5000), filled("b", 5000)] });
  assert.throws(() => toMemmapped(two, { maxBytes: 30_000 }), { ...limit, path: "GraphDef.node[1]" });
});

test("toMemmapped refuses the graph of a package, whose regions it would lose", async () => {
  const graph = await (await openMemmapped(readBytes(casePath("memmapped/package")))).graph();
  assert.throws(() => toMemmapped(graph), { name: "EncodeError", message: /reads another package/ });
});

test.run();
