import assert from "node:assert/strict";
import { test } from "uvu";
import {
  Example,
  exampleFrom,
  exampleParser,
  inferSpec,
  SequenceExample,
  sequenceExampleFrom,
} from "../../src/index.ts";
import { hex } from "../support/bytes.ts";

const recordsOf = (...rows) => rows.map((row) => Example.encode(exampleFrom(row)));

test("inferSpec gives a shape only where every record has as many values", () => {
  const none = new Float32Array(0);
  const records = recordsOf(
    { one: 1n, pair: [1, 2], uneven: ["a"], early: 1, kindless: [], hollow: none, gap: [] },
    { one: 2n, pair: [3, 4], uneven: ["a", "b"], late: 1n, kindless: [], hollow: none, gap: 1 },
  );
  const spec = inferSpec(records);
  assert.deepEqual(Object.entries(spec), [
    ["early", { dtype: "float32" }],
    ["gap", { dtype: "float32" }],
    ["hollow", { dtype: "float32" }],
    ["late", { dtype: "int64" }],
    ["one", { dtype: "int64", shape: [] }],
    ["pair", { dtype: "float32", shape: [2] }],
    ["uneven", { dtype: "string" }],
  ]);
  assert.deepEqual(exampleParser(spec)(records).pair.data, Float32Array.of(1, 2, 3, 4));
});

test("inferSpec takes no records, and any name", () => {
  assert.deepEqual(inferSpec([]), {});
  assert.deepEqual(Object.keys(inferSpec(recordsOf(JSON.parse('{ "__proto__": 1, "": 2 }')))), ["", "__proto__"]);
});

test("inferSpec names the records at fault", () => {
  const sequence = SequenceExample.encode(sequenceExampleFrom({ featureLists: { s: [1] } }));
  for (const [records, code, message] of [
    [
      recordsOf({}, { a: 1n }, { a: 2n }, { a: 3 }),
      "BAD_VALUE",
      /^records\[3\]\["a"\]: expected int64 as in records\[1\], found float32/,
    ],
    [[hex(""), hex("0a05")], "TRUNCATED", /^records\[1\]: /],
    [[sequence], "BAD_VALUE", /^records\[0\]: .* SequenceExample/],
    [[exampleFrom({})], "BAD_INPUT", /^records\[0\]: expected a Uint8Array/],
    [hex("0a00"), "BAD_INPUT", /an array of serialized Examples/],
  ]) {
    assert.throws(() => inferSpec(records), { name: "DecodeError", code, message });
  }
});

test.run();
