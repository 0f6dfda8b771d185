import assert from "node:assert/strict";
import { runInNewContext } from "node:vm";
import { test } from "uvu";
import * as tf from "../../src/index.ts";
import { TestAllTypesProto3 } from "../conformance/messages/test-all-types.ts";
import { hex, toHex } from "../support/bytes.ts";

const refusal = (path, message = /expected .*, found /) => ({ name: "EncodeError", code: "BAD_VALUE", path, message });
const capital = (type) => type[0].toUpperCase() + type.slice(1);

const SIGNED_32 = [2 ** 31, -(2 ** 31) - 1, 0.5, Number.NaN, 1n, "1"];
const UNSIGNED_32 = [2 ** 32, -1, 0.5, 1n];
const SIGNED_64 = [2n ** 63n, -(2n ** 63n) - 1n, 2 ** 53, 0.5, "1"];
const UNSIGNED_64 = [2n ** 64n, -1n, -1];

for (const [type, misfits] of Object.entries({
  ...{ int32: SIGNED_32, sint32: SIGNED_32, sfixed32: SIGNED_32, uint32: UNSIGNED_32, fixed32: UNSIGNED_32 },
  ...{ int64: SIGNED_64, sint64: SIGNED_64, sfixed64: SIGNED_64, uint64: UNSIGNED_64, fixed64: UNSIGNED_64 },
  float: [1e39, "1", 1n],
  double: ["1", 1n],
  bool: [0, "true"],
  string: [1, "\ud800", `${"a".repeat(500)}\udc00`, hex("61")],
  bytes: ["a", [1], new ArrayBuffer(1), new Uint16Array(1)],
})) {
  test(`create and encode refuse what does not fit a ${type}`, () => {
    const [single, list] = [`optional${capital(type)}`, `repeated${capital(type)}`];
    for (const value of [...misfits, null, {}]) {
      const expected = refusal(`TestAllTypesProto3.${single}`);
      assert.throws(() => TestAllTypesProto3.create({ [single]: value }), expected);
      assert.throws(() => TestAllTypesProto3.encode({ ...TestAllTypesProto3.create(), [single]: value }), expected);
      assert.throws(() => TestAllTypesProto3.create({ [list]: [value] }), refusal(new RegExp(`\\.${list}(\\[0\\])?$`)));
    }
  });
}

const typo = { node: [{}, { attr: { a: {}, T: { value: { case: "list", value: { shape: [{ dims: [] }] } } } } }] };

for (const [fault, codec, init, path, message] of [
  ["a misspelt name", tf.GraphDef, typo, 'GraphDef.node[1].attr["T"].list.shape[0]', /a field of .*, found "dims"/],
  ["a misspelt case", tf.AttrValue, { value: { case: "int", value: 1 } }, "AttrValue", /found "int"/],
  ["a case without a value", tf.AttrValue, { value: { case: "i" } }, "AttrValue.i"],
  ["a hole in a list", tf.NodeDef, { input: ["a", undefined] }, "NodeDef.input[1]"],
  ["a string for a list", tf.NodeDef, { input: "a" }, "NodeDef.input"],
  ["a number for a packed list", tf.FloatList, { value: 1 }, "FloatList.value"],
  ["an array for a map", tf.NodeDef, { attr: [] }, "NodeDef.attr"],
  ["a key of another type", tf.ModelProto, { nodes: { first: {} } }, 'ModelProto.nodes["first"]', /found "first"/],
  ["an array for a message", tf.GraphDef, { versions: [] }, "GraphDef.versions"],
  ["null for a message", tf.GraphDef, null, "GraphDef"],
  ["text for unknown fields", tf.GraphDef, { $unknown: "0801" }, "GraphDef"],
  ["a fault after 200 bytes", tf.GraphDef, { node: [{ name: "n".repeat(200), op: 1 }] }, "GraphDef.node[0].op"],
]) {
  test(`create names the place of ${fault}`, () => assert.throws(() => codec.create(init), refusal(path, message)));
}

test("encode takes none of create's shorthands", () => {
  for (const [codec, change] of [
    [tf.TensorShapeProto_Dim, { size: 1 }],
    [tf.TensorShapeProto_Dim, { name: undefined }],
    [tf.FloatList, { value: [1] }],
    [tf.FloatList, { value: new Float64Array(1) }],
    [tf.Features, { feature: {} }],
  ]) {
    assert.ok(codec.create(change));
    assert.throws(
      () => codec.encode({ ...codec.create(), ...change }),
      refusal(new RegExp(`\\.${Object.keys(change)}$`)),
    );
  }
});

test("create turns property names into keys of every type, rounds floats, and copies", () => {
  const bytes = hex("01");
  const message = TestAllTypesProto3.create({
    mapBoolBool: { true: false, false: true },
    mapInt64Int64: { "-9007199254740993": 1 },
    mapUint32Uint32: { 4294967295: 2 },
    mapStringString: { "007": "" },
    optionalFloat: 0.1,
    optionalBytes: bytes,
  });
  bytes[0] = 2;
  const keys = ["mapBoolBool", "mapInt64Int64", "mapUint32Uint32", "mapStringString"].map((name) => [
    ...message[name].keys(),
  ]);
  assert.deepEqual(keys, [[true, false], [-9007199254740993n], [4294967295], ["007"]]);
  assert.deepEqual([message.optionalFloat, message.optionalBytes], [Math.fround(0.1), hex("01")]);
});

test("encode takes values from another realm", () => {
  const features = runInNewContext(
    '({ feature: new Map([["a", { kind: { case: "floatList", value: { value: Float32Array.of(1) } } }]]) })',
  );
  assert.equal(toHex(tf.Features.encode(features)), "0a0d0a0161120812060a040000803f");
});

test("create and encode refuse a message that contains itself, and work afterwards", () => {
  const message = tf.FullTypeDef.create();
  message.args.push(message);
  for (const write of [tf.FullTypeDef.create, tf.FullTypeDef.encode]) {
    const path = `FullTypeDef${".args[0]".repeat(101)}`;
    assert.throws(() => write(message), {
      name: "EncodeError",
      code: "TOO_DEEP",
      path,
      message: /100 levels \(option maxDepth\)/,
    });
    assert.throws(() => write(message, { maxDepth: 1e9 }), { name: "EncodeError", code: "TOO_LARGE" });
  }
  assert.equal(toHex(tf.FullTypeDef.encode(tf.FullTypeDef.create({ typeId: 1 }))), "0801");
});

test.run();
