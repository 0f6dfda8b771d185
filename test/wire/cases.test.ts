import assert from "node:assert/strict";
import { test } from "uvu";
import * as tf from "../../src/index.ts";
import { hex, join, toHex } from "../support/bytes.ts";
import { wireCases } from "./samples.ts";

const again = (codec, input, options) => toHex(codec.encode(codec.decode(hex(input)), options));

for (const { name, type, input, output } of wireCases) {
  test(`decode and encode agree with Python protobuf on ${name}`, () => {
    if (output === null) assert.throws(() => tf.codecFor(type).decode(hex(input)), tf.DecodeError);
    else assert.equal(again(tf.codecFor(type), input), output);
  });
}

const feature = (kind) => ({ features: { feature: kind } });

// What other libraries have been seen to get wrong: the input, the message, and its encoding if that differs.
for (const [behaviour, codec, input, message, output = input] of [
  ["keeps 64 bits", tf.Int64List, "0a088180808080808010", { value: [9007199254740993n] }],
  ["reads a negative int64", tf.TensorShapeProto, "120b08ffffffffffffffffff01", { dim: [{ size: -1 }] }],
  ["reads a negative int32", tf.TensorProto, "08033a0affffffffffffffffff01", { dtype: 3, intVal: [-1] }],
  ["keeps an unknown field", tf.QueueRunnerDef, "0a0171980607", { queueName: "q", $unknown: hex("980607") }],
  [
    "mixes packed and unpacked",
    tf.QueueRunnerDef,
    "280b2a0101280b",
    { queueClosedExceptionTypes: [11, 1, 11] },
    "2a030b010b",
  ],
  ["keeps an unlisted enum number", tf.QueueRunnerDef, "2a0163", { queueClosedExceptionTypes: [99] }],
  ["keeps a oneof's 0", tf.AttrValue, "1800", { value: { case: "i", value: 0 } }],
  ["keeps a oneof's false", tf.AttrValue, "2800", { value: { case: "b", value: false } }],
  ["keeps a oneof's empty message", tf.AttrValue, "0a00", { value: { case: "list", value: {} } }],
  ["keeps a oneof's empty bytes", tf.AttrValue, "1200", { value: { case: "s", value: hex("") } }],
  ["takes a oneof's last member", tf.AttrValue, "18052801", { value: { case: "b", value: true } }, "2801"],
  ["fills in a map's value", tf.Example, "0a050a030a0161", feature({ a: {} }), "0a070a050a01611200"],
  ["fills in a map's key", tf.Example, "0a040a021200", feature({ "": {} }), "0a060a040a001200"],
  ["fills in a map's scalar", tf.FunctionDef, "22030a0161", { ret: { a: "" } }, "22050a01611200"],
  ["keeps U+FEFF", tf.NodeDef, "0a04efbbbf61", { name: "\ufeffa" }],
  ["keeps characters past U+FFFF", tf.NodeDef, "0a04f09f9880", { name: "\u{1f600}" }],
  ["takes any bytes as bytes", tf.AttrValue, "1201ff", { value: { case: "s", value: hex("ff") } }],
  ["takes a bool from any bit", tf.TensorShapeProto, "188080808010", { unknownRank: true }, "1801"],
  ["takes a padded tag and length", tf.NodeDef, "8a80808000818080800061", { name: "a" }, "0a0161"],
]) {
  test(`decode ${behaviour}`, () => {
    assert.deepEqual(codec.decode(hex(input)), codec.create(message));
    assert.equal(again(codec, input), output);
  });
}

test("encode sorts map keys on request: numbers by value, strings by their UTF-8", () => {
  assert.equal(
    again(tf.Example, "0a0e0a050a016212000a050a01611200", { deterministic: true }),
    "0a0e0a050a016112000a050a01621200",
  );
  const sorted = (codec, name, keys) => {
    const message = codec.create({ [name]: new Map(keys.toReversed().map((key) => [key, {}])) });
    assert.deepEqual([...codec.decode(codec.encode(message, { deterministic: true }))[name].keys()], keys);
  };
  sorted(tf.Features, "feature", ["", "10", "9", "B", "a", "ab", "b", "\uff21", "\u{1f600}"]);
  sorted(tf.ModelProto, "nodes", [-5n, 9n, 10n]);
});

test("decode takes a Buffer, an ArrayBuffer or a view at any offset, and gives plain views", () => {
  const bytes = hex("1203010203");
  for (const input of [Buffer.from(bytes), bytes.buffer, join(hex("ff"), bytes, hex("ff")).subarray(1, 6)]) {
    const { value } = tf.AttrValue.decode(input).value;
    assert.deepEqual(value, hex("010203"));
    assert.equal(value.buffer, input.buffer ?? input);
  }
});

test("decode drops unknown fields at every level on request", () => {
  assert.deepEqual(
    tf.GraphDef.decode(hex("0a03980607980607"), { discardUnknown: true }),
    tf.GraphDef.create({ node: [{}] }),
  );
});

test.run();
