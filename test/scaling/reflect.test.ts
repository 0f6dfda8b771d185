import assert from "node:assert/strict";
import { test } from "uvu";
import * as tfwire from "../../src/index.ts";
import { assertLinear } from "../support/scaling.ts";

const { fromJsonString, fromText, GraphDef, NodeDef, TensorProto, toJsonString, toText } = tfwire;
const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));
const node = (index) => ({ name: `n${index}`, input: ["a"], attr: { T: { value: { case: "type", value: 1 } } } });

/** For each way in which a message can be large: its codec, a size, and how to make one. */
const SHAPES = {
  "many messages": [GraphDef, 2000, (size) => ({ node: times(size, node) })],
  "many map entries": [NodeDef, 4000, (size) => ({ attr: new Map(times(size, (index) => [`k${index}`, {}])) })],
  "many numbers": [
    TensorProto,
    10_000,
    (size) => ({ floatVal: times(size, Math.sqrt), int64Val: times(size, Number) }),
  ],
  "long bytes": [TensorProto, 200_000, (size) => ({ tensorContent: new Uint8Array(size).map((_, index) => index) })],
  "a long string": [NodeDef, 20_000, (size) => ({ name: 'é"\n'.repeat(size) })],
};

for (const [shape, [codec, size, init]] of Object.entries(SHAPES)) {
  const make = (count) => codec.create(init(count));
  for (const [print, parse] of [
    [toText, fromText],
    [toJsonString, fromJsonString],
  ]) {
    test(`${print.name} and ${parse.name} are linear in ${shape}`, async () => {
      await assertLinear(size, make, (message) => print(codec, message));
      await assertLinear(
        size,
        (count) => print(codec, make(count)),
        (text) => parse(codec, text),
      );
    });
  }

  test(`clone, equals and hash are linear in ${shape}`, () =>
    assertLinear(size, make, (message) => {
      assert.ok(tfwire.equals(codec, tfwire.clone(codec, message), message));
      return tfwire.hash(codec, message);
    }));
}

test("merge is linear in the number of merges", () => {
  const source = TensorProto.decode(Uint8Array.of(0x38, 1, 0x42, 0, 0xf8, 0x7f, 1));
  return assertLinear(3000, Number, (count) => {
    const target = TensorProto.create();
    for (let done = 0; done < count; done++) tfwire.merge(TensorProto, target, source);
    return target;
  });
});

const ODD_TEXT = {
  "lists that take turns": (size) => "int_val: 1 float_val: [1] ".repeat(size),
  "joined strings": (size) => `tensor_content: ${"'a' ".repeat(size)}`,
  comments: (size) => "# a comment\r\n".repeat(10 * size),
  "the digits of a number": (size) => `double_val: 0.${"1".repeat(50 * size)}`,
  "skipped fields": (size) => "future { a: 'b' } ".repeat(size),
};

for (const [what, make] of Object.entries(ODD_TEXT)) {
  test(`fromText is linear in ${what}`, () =>
    assertLinear(10_000, make, (text) => fromText(TensorProto, text, { ignoreUnknown: true })));
}

const LATE_FAULTS = [
  ["after many values", fromText, (size) => `${"int_val: 1\n".repeat(size)}?`],
  ["in a long number", fromText, (size) => `double_val: ${"1".repeat(50 * size)}x`],
  ["after many values", fromJsonString, (size) => `{"intVal": [${"1,\n".repeat(size)}true]}`],
  ["in a long number", fromJsonString, (size) => `{"int64Val": ["${"1".repeat(50 * size)}x"]}`],
];

for (const [where, parse, make] of LATE_FAULTS) {
  test(`${parse.name} is linear with a fault ${where}`, () =>
    assertLinear(10_000, make, (text) => assert.throws(() => parse(TensorProto, text), { name: "ParseError" })));
}

test.run();
