import assert from "node:assert/strict";
import { test } from "uvu";
import { DataType, GraphDef, graphConstants, MetaGraphDef, tensorToProto } from "../../src/index.ts";
import { shapeProto } from "../support/checkpoints.ts";
import { constNode, EVERY_DTYPE, float32 } from "../support/tensors.ts";

const filled = (name, count) =>
  constNode(name, { dtype: DataType.DT_FLOAT, tensorShape: shapeProto(count), floatVal: [2] });

test("graphConstants gives the tensor of each constant, and nothing for other nodes", () => {
  const constants = Object.entries(EVERY_DTYPE).map(([name, tensor]) => constNode(name, tensorToProto(tensor)));
  const graph = GraphDef.create({ node: [{ name: "x", op: "Placeholder" }, ...constants, filled("twos", 3)] });
  assert.deepEqual([...graphConstants(graph)], [...Object.entries(EVERY_DTYPE), ["twos", float32(2, 2, 2)]]);
});

test("maxBytes bounds all expanded constants together", () => {
  const graph = GraphDef.create({ node: [filled("a", 10), filled("b", 10)] });
  assert.equal(graphConstants(graph, { maxBytes: 80 }).size, 2);
  assert.throws(() => graphConstants(graph, { maxBytes: 79 }), { code: "TOO_LARGE", path: 'GraphDef.node["b"]' });
});

test("graphConstants names a faulty node, and refuses what is no graph", () => {
  assert.throws(() => graphConstants(GraphDef.create({ node: [filled("bad", -1)] })), {
    code: "BAD_VALUE",
    message: /"bad"/,
  });
  for (const other of [MetaGraphDef.create(), new Uint8Array(1), undefined]) {
    assert.throws(() => graphConstants(other), { name: "EncodeError", message: /a GraphDef/ });
  }
});

test.run();
