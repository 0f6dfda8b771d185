import assert from "node:assert/strict";
import { test } from "uvu";
import { Example, exampleFrom, exampleParser } from "../../../src/index.ts";
import { hex } from "../../support/bytes.ts";

const recordsOf = (...rows) => rows.map((row) => Example.encode(exampleFrom(row)));
const INT32 = { dtype: "int64", as: "int32" };
const TEXT = { dtype: "string", as: "text" };

test("a column of any shape comes as int32", () => {
  const edges = [-(2n ** 31n), 2n ** 31n - 1n];
  const parse = exampleParser({
    a: { ...INT32, shape: [2], default: [-1, 0] },
    b: INT32,
    c: { ...INT32, shape: [-1], default: -1 },
  });
  assert.deepEqual(parse(recordsOf({ a: edges, c: 5n }, { b: edges })), {
    a: { dtype: "int32", shape: [2, 2], data: Int32Array.of(-(2 ** 31), 2 ** 31 - 1, -1, 0) },
    b: { values: Int32Array.from(edges, Number), rowSplits: Int32Array.of(0, 0, 2) },
    c: { dtype: "int32", shape: [2, 1], data: Int32Array.of(5, -1) },
  });
});

test("a column of any shape comes as text", () => {
  const parse = exampleParser({ a: { ...TEXT, shape: [], default: "none" }, b: TEXT, c: { ...TEXT, shape: [-1] } });
  assert.deepEqual(parse(recordsOf({ a: "\ufeffé", c: "😀" }, { b: ["", "x"] })), {
    a: { dtype: "string", shape: [2], data: ["\ufeffé", "none"] },
    b: { values: ["", "x"], rowSplits: Int32Array.of(0, 0, 2) },
    c: { dtype: "string", shape: [2, 1], data: ["😀", ""] },
  });
});

test("a value that would change is an error that names its record", () => {
  for (const shape of [undefined, [2], [-1]]) {
    for (const value of [2n ** 31n, -(2n ** 31n) - 1n, 2n ** 32n, -(2n ** 63n)]) {
      const records = recordsOf({ a: [1n, 2n] }, { a: [value, 3n] }, { a: [4n, 5n] });
      assert.throws(() => exampleParser({ a: { ...INT32, shape } })(records), {
        code: "BAD_VALUE",
        message: `records[1]["a"]: expected int32, found ${value}n`,
      });
    }
    const records = recordsOf({ a: ["a", "b"] }, { a: ["c", hex("ff")] });
    assert.throws(() => exampleParser({ a: { ...TEXT, shape } })(records), {
      code: "BAD_UTF8",
      path: 'records[1]["a"]',
    });
  }
});

test("a spec that cannot be converted is refused", () => {
  for (const [a, message] of [
    [{ dtype: "int32" }, /pass \{ dtype: "int64", as: "int32" \}/],
    [{ dtype: "text" }, /pass \{ dtype: "string", as: "text" \}/],
    [{ dtype: "float32", as: "int32" }, /^spec\["a"\]\.as: /],
    [{ ...INT32, shape: [], default: 2 ** 31 }, /a default of int32/],
    [{ ...TEXT, shape: [], default: hex("ff") }, /a default of UTF-8 text/],
  ]) {
    assert.throws(() => exampleParser({ a }), { name: "EncodeError", message });
  }
});

test.run();
