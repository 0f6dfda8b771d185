import assert from "node:assert/strict";
import { test } from "uvu";
import { fromText, GraphDef, TensorProto, toJsonString } from "../../src/index.ts";
import { jsonPieces } from "../../src/reflect/json/json-pieces.ts";
import { PIECE_LENGTH } from "../../src/reflect/pieces.ts";
import { textPieces } from "../../src/reflect/text/to-text.ts";
import { Value } from "../../src/wkt/index.ts";

const LONG = PIECE_LENGTH * 100 + 1;

function graphOf(name, tensor) {
  const attr = new Map([["value", { value: { case: "tensor", value: TensorProto.create(tensor) } }]]);
  const graph = fromText(GraphDef, 'node { op: "Const" } node { name: "last" attr { key: "k" value { list {} } } }');
  Object.assign(graph.node[0], { name, attr });
  return graph;
}

const GRAPHS = {
  bytes: graphOf("a", { tensorContent: Uint8Array.from({ length: LONG }, (_, at) => at) }),
  "a string with pairs across every cut": graphOf(`\u202e"x${"😀".repeat(LONG)}`, {}),
  "a list of numbers": graphOf("a", { floatVal: Float32Array.from({ length: LONG }, (_, at) => -at / 4) }),
};

function joined(pieces) {
  const all = [...pieces];
  assert.ok(all.every((piece) => piece.length < PIECE_LENGTH * 40));
  return Buffer.concat(all.map((piece) => Buffer.from(piece))).toString();
}

for (const [name, graph] of Object.entries(GRAPHS)) {
  test(`textPieces cuts ${name} into short pieces that parse as the message`, () => {
    const parsed = fromText(GraphDef, joined(textPieces(GraphDef, graph)));
    assert.equal(Buffer.compare(GraphDef.encode(parsed), GraphDef.encode(graph)), 0);
  });

  test(`jsonPieces cuts ${name} into short pieces of toJsonString's text`, () => {
    for (const indent of [0, 2]) {
      assert.ok(joined(jsonPieces(GraphDef, graph, { indent })) === toJsonString(GraphDef, graph, { indent }));
    }
  });
}

test("jsonPieces prints a message whose form is no object", () => {
  assert.equal(joined(jsonPieces(Value, fromText(Value, 'string_value: "a"'))), '"a"');
  assert.equal(joined(jsonPieces(Value, fromText(Value, "list_value { values { null_value: 0 } }"))), "[null]");
});

test("the printers refuse a message before they give a piece", () => {
  for (const print of [textPieces, jsonPieces]) {
    assert.throws(
      () => print(GraphDef, GRAPHS.bytes, { maxDepth: 1 }),
      (error) => error.code === "TOO_DEEP",
    );
  }
});

test.run();
