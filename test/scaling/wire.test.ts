import assert from "node:assert/strict";
import { test } from "uvu";
import { AttrValue, GraphDef, NodeDef, TensorProto } from "../../src/index.ts";
import { field, hex, join, repeat, utf8 } from "../support/bytes.ts";
import { assertLinear } from "../support/scaling.ts";

const node = field(1, field(1, utf8("layer/kernel")), field(5, field(1, utf8("T")), field(2, hex("3001"))));

/** Far more would near the limit of the heap, where the collector takes most of the time. */
const NODES = 3000;

for (const [input, codec, part] of [
  ["unpacked values between other fields", TensorProto, hex("2d0000803f 0801 5007 3803")],
  ["long runs of int64 between other fields", TensorProto, join(field(10, new Uint8Array(9)), hex("0801"))],
  ["a message merged many times", AttrValue, field(8, hex("2a040000803f 520107"))],
  ["unknown fields between known ones", NodeDef, hex("980607 0a0161")],
  ["strings that are not ASCII", NodeDef, field(3, utf8("épsilon/épsilon"))],
  ["nodes", GraphDef, node],
]) {
  test(`decode and encode are linear in ${input}`, () =>
    assertLinear(
      codec === GraphDef ? NODES : 20_000,
      (count) => repeat(part, count),
      (bytes) => codec.encode(codec.decode(bytes)),
    ));
}

test("finding the path of a fault is linear", () =>
  assertLinear(
    NODES,
    (count) => join(repeat(node, count), hex("0a")),
    (bytes) => assert.throws(() => GraphDef.decode(bytes), { code: "TRUNCATED" }),
  ));

test.run();
