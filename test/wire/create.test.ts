import assert from "node:assert/strict";
import { test } from "uvu";
import { clone, Example, fromJson, fromText, NodeDef, TensorProto, TensorShapeProto_Dim } from "../../src/index.ts";
import { defineMessage, STRING } from "../../src/wire/index.ts";
import { Timestamp } from "../../src/wkt/index.ts";
import { hex, toHex } from "../support/bytes.ts";

test("create keeps unknown fields as they are, in a copy", () => {
  for (const given of ["7a05", "0a0162"]) {
    const $unknown = hex(given);
    const node = NodeDef.create({ name: "a", $unknown });
    $unknown.fill(0);
    assert.deepEqual([node.name, toHex(node.$unknown)], ["a", given]);
  }
  assert.deepEqual(NodeDef.create({ $unknown: hex("") }), NodeDef.create());
});

test("a small field does not keep its large sibling's memory", () => {
  const init = { tensorContent: new Uint8Array(2 ** 20), float8Val: Buffer.from("a"), int64Val: [1], floatVal: [1] };
  const decoded = TensorProto.decode(TensorProto.encode(TensorProto.create(init)));
  for (const tensor of [TensorProto.create(init), TensorProto.create(decoded), clone(TensorProto, decoded)]) {
    const sizes = [tensor.float8Val, tensor.int64Val, tensor.floatVal].map(({ buffer }) => buffer.byteLength);
    assert.deepEqual(sizes, [1, 8, 4]);
    assert.equal(tensor.float8Val.constructor, Uint8Array);
  }
});

test("create, clone and the JSON and text parsers go by the table, and never run the serializer", () => {
  const unused = () => assert.fail("the serializer ran");
  const Named = defineMessage({ typeName: "Named", fields: () => ({ a: [1, "string"] }), read: unused, write: unused });
  const made = [
    Named.create({ a: "x" }),
    clone(Named, { a: "x" }),
    fromJson(Named, { a: "x" }),
    fromText(Named, 'a:"x"'),
  ];
  for (const message of made) assert.deepEqual(message, { a: "x" });
  assert.deepEqual(Named.create(), { a: STRING.empty });
});

test("create gives each number as decoding would", () => {
  const tensor = TensorProto.create({ dtype: -0, versionNumber: -0, doubleVal: [-0], floatVal: Float64Array.of(0.1) });
  assert.deepEqual(tensor, TensorProto.decode(TensorProto.encode(tensor)));
  assert.ok(Object.is(tensor.doubleVal[0], -0));
});

test("create takes an instance of a class, with its getters", () => {
  class Dim {
    name = "batch";
    get size() {
      return 3;
    }
  }
  assert.deepEqual(TensorShapeProto_Dim.create(new Dim()), { size: 3n, name: "batch" });
});

for (const [kind, value] of Object.entries({
  Date: new Date(),
  Promise: Promise.resolve({}),
  Map: new Map([["seconds", 1]]),
  RegExp: /a/,
  Error: new Error("a"),
  Uint8Array: hex("0801"),
  String: Object("a"),
})) {
  test(`create and encode refuse a ${kind} for a message`, () => {
    const refusal = {
      name: "EncodeError",
      message: new RegExp(`expected an object with the fields of .*, found ${kind}`),
    };
    assert.throws(() => Timestamp.create(value), refusal);
    assert.throws(() => Example.create({ features: value }), refusal);
    assert.throws(() => Example.encode(value), refusal);
  });
}

test("create refuses a DataView for a list, and a Date for a map", () => {
  assert.throws(() => NodeDef.create({ input: new DataView(new ArrayBuffer(1)) }), { path: "NodeDef.input" });
  assert.throws(() => NodeDef.create({ attr: new Date() }), { path: "NodeDef.attr" });
});

test("a maxDepth that is no number of levels is refused", () => {
  const node = NodeDef.create();
  for (const maxDepth of [Number.NaN, -1, "10", 10n]) {
    for (const run of [
      () => NodeDef.create({}, { maxDepth }),
      () => NodeDef.decode(hex(""), { maxDepth }),
      () => NodeDef.encode(node, { maxDepth }),
      () => clone(NodeDef, node, { maxDepth }),
      () => fromText(NodeDef, "", { maxDepth }),
    ]) {
      assert.throws(run, { name: "EncodeError", path: "options.maxDepth" });
    }
  }
});

test.run();
