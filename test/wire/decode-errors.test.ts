import assert from "node:assert/strict";
import { test } from "uvu";
import * as tf from "../../src/index.ts";
import { field, hex, join, utf8, varint } from "../support/bytes.ts";

const attr = (key, ...value) => field(5, field(1, utf8(key)), field(2, ...value));
const node = (...parts) => field(1, ...parts);

for (const [fault, codec, input, code, path, offset] of [
  ["a cut string", tf.NodeDef, hex("0a0161 120561"), "TRUNCATED", "NodeDef.op", 3],
  ["a cut tag", tf.NodeDef, hex("0a0161 80"), "TRUNCATED", "NodeDef", 3],
  ["a missing value", tf.VersionDef, hex("08"), "TRUNCATED", "VersionDef.producer", 0],
  ["a claim of 4 GB", tf.TensorProto, hex("2affffffff0f"), "TRUNCATED", "TensorProto.floatVal", 0],
  ["a length of 33 bits", tf.NodeDef, hex("0a8080808010"), "TRUNCATED", "NodeDef.name", 0],
  ["a tag of six bytes", tf.NodeDef, hex("8a8080808000"), "BAD_VARINT", "NodeDef", 0],
  [
    "a varint of 11 bytes",
    tf.Int64List,
    hex(`0a16${"01".repeat(11)}${"80".repeat(10)}01`),
    "BAD_VARINT",
    "Int64List.value",
    0,
  ],
  [
    "a run that ends inside a varint",
    tf.Int64List,
    hex(`0a15${"01".repeat(20)}80 0801`),
    "TRUNCATED",
    "Int64List.value",
    0,
  ],
  ["a run that ends inside a float", tf.FloatList, field(1, new Uint8Array(401)), "TRUNCATED", "FloatList.value", 0],
  ["field 0", tf.NodeDef, hex("0001"), "BAD_TAG", "NodeDef", 0],
  ["wire type 7", tf.NodeDef, hex("0f"), "BAD_TAG", "NodeDef.name", 0],
  ["a group left open", tf.NodeDef, hex("9b06 0801"), "TRUNCATED", "NodeDef", 2],
  ["a bad string in a list", tf.NodeDef, hex("1a0161 1a00 1a01ff"), "BAD_UTF8", "NodeDef.input[2]", 5],
  ["a bad key", tf.NodeDef, hex("2a03 0a01ff"), "BAD_UTF8", 'NodeDef.attr[""]', 2],
  [
    "a fault deep down",
    tf.GraphDef,
    join(
      node(),
      hex("0801"),
      node(attr("a"), attr("T", field(10, field(2, field(1, utf8("in")), field(2, hex("18")))))),
    ),
    "TRUNCATED",
    'GraphDef.node[1].attr["T"].func.attr["in"].i',
    30,
  ],
  ["no bytes at all", tf.NodeDef, "0a0161", "BAD_INPUT", "", undefined],
]) {
  test(`decode names the place of ${fault}`, () => {
    assert.throws(() => codec.decode(input), {
      name: "DecodeError",
      code,
      path,
      offset,
      message: /expected .*, found /,
    });
  });
}

/** FullTypeDef inside its own `args`, built from the inside out. */
function nested(levels) {
  const headers = [];
  for (let size = 0; headers.length < levels; size += headers.at(-1).length)
    headers.push(join(hex("12"), varint(size)));
  return new Uint8Array(Buffer.concat(headers.reverse()));
}

const TOO_DEEP = { name: "DecodeError", code: "TOO_DEEP", message: /limit of 100 levels.* \(option maxDepth\)$/ };

test("decode takes 100 levels, and refuses more unless the limit is raised", () => {
  assert.equal(tf.FullTypeDef.decode(nested(100)).args.length, 1);
  assert.throws(() => tf.FullTypeDef.decode(nested(101)), TOO_DEEP);
  assert.equal(tf.FullTypeDef.decode(nested(101), { maxDepth: 101 }).args.length, 1);
});

test("decode refuses 100,000 levels of messages or groups, also with no limit", () => {
  for (const input of [nested(100_000), new Uint8Array(100_000).fill(0x7b)]) {
    assert.throws(() => tf.FullTypeDef.decode(input), TOO_DEEP);
    assert.throws(() => tf.FullTypeDef.decode(input, { maxDepth: 1e9 }), { name: "DecodeError", code: "TOO_LARGE" });
  }
});

test.run();
