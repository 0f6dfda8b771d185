import assert from "node:assert/strict";
import fc from "fast-check";
import { test } from "uvu";
import {
  SequenceExample,
  sequenceExampleFrom,
  sequenceExampleParser,
  sequenceExampleValues,
} from "../../../src/index.ts";
import { mutate } from "../../fuzz/mutate.ts";
import { field, hex, join, utf8 } from "../../support/bytes.ts";
import { check, randomBelow } from "../../support/random.ts";

const recordsOf = (...rows) => rows.map((row) => SequenceExample.encode(sequenceExampleFrom(row)));
const listsOf = (...rows) => recordsOf(...rows.map((featureLists) => ({ featureLists })));
const entry = (name, ...parts) =>
  field(1, field(1, utf8(name)), ...parts.map((steps) => field(2, ...steps.map((step) => field(1, hex(step))))));

test("sequenceExampleParser gives the context, the lists and their lengths", () => {
  const parse = sequenceExampleParser({
    context: { id: { dtype: "int64", as: "int32", shape: [] } },
    featureLists: {
      frames: { dtype: "float32", shape: [2], allowMissing: true, default: -1 },
      words: { dtype: "string", as: "text" },
    },
  });
  const records = recordsOf(
    {
      context: { id: 7n },
      featureLists: {
        frames: [
          [1, 2],
          [3, 4],
        ],
        other: [1],
      },
    },
    { context: { id: 8n }, featureLists: { words: [["a", "b"], [], "c"] } },
  );
  assert.deepEqual(parse(records), {
    context: { id: { dtype: "int32", shape: [2], data: Int32Array.of(7, 8) } },
    featureLists: {
      frames: { dtype: "float32", shape: [2, 2, 2], data: Float32Array.of(1, 2, 3, 4, -1, -1, -1, -1) },
      words: { values: ["a", "b", "c"], rowSplits: [Int32Array.of(0, 0, 3), Int32Array.of(0, 2, 2, 3)] },
    },
    lengths: { frames: Int32Array.of(2, 0), words: Int32Array.of(0, 3) },
  });
  assert.deepEqual(parse([]).featureLists.frames.shape, [0, 0, 2]);
});

test("sequenceExampleParser follows protobuf: the last entry wins, and the parts of one join", () => {
  const [packed, unpacked, twoRuns, noKind] = ["1a030a0101", "1a020802", "1a060a01030a0104", ""];
  const record = join(field(2, entry("s", [packed])), field(2, entry("s", [packed, unpacked], [twoRuns, noKind])));
  assert.deepEqual(sequenceExampleParser({ featureLists: { s: { dtype: "int64" } } })([record]).featureLists.s, {
    values: BigInt64Array.of(1n, 2n, 3n, 4n),
    rowSplits: [Int32Array.of(0, 4), Int32Array.of(0, 1, 2, 4, 4)],
  });
});

test("sequenceExampleParser agrees with SequenceExample.decode on damaged records that are still valid", () => {
  const featureLists = { i: { dtype: "int64" }, f: { dtype: "float32" }, s: { dtype: "string" } };
  const classes = { i: BigInt64Array, f: Float32Array, s: Array };
  const parse = sequenceExampleParser({ featureLists });
  const [record] = listsOf({ i: [[1n, 300n, -1n], [], 70000n], f: [[1, 2], 3], s: ["a", ["", "bc"]] });
  const property = fc.property(fc.nat(), (seed) => {
    const damaged = mutate(record, randomBelow(seed));
    let lists = {};
    try {
      lists = sequenceExampleValues(SequenceExample.decode(damaged)).featureLists;
    } catch {
      return;
    }
    const isOtherKind = (name) => lists[name]?.some((step) => step.length > 0 && !(step instanceof classes[name]));
    if (Object.keys(classes).some(isOtherKind)) return assert.throws(() => parse([damaged]), { code: "BAD_VALUE" });
    for (const [name, { values, rowSplits }] of Object.entries(parse([damaged]).featureLists)) {
      const steps = Array.from(rowSplits[1].subarray(1), (end, step) => [...values.slice(rowSplits[1][step], end)]);
      assert.deepEqual(steps, lists[name]?.map((step) => [...step]) ?? []);
    }
  });
  check(property, 1000);
});

test("sequenceExampleParser names the record, the list and the step at fault, and works again afterwards", () => {
  const parse = sequenceExampleParser({ featureLists: { s: { dtype: "int64", shape: [2] } } });
  const [good] = listsOf({ s: [[1n, 2n]] });
  for (const [bad, code, message] of [
    [...listsOf({}), "BAD_VALUE", /^records\[1\]\["s"\]: expected this feature list or allowMissing/],
    [...listsOf({ s: [[1n, 2n], [3n], [4n]] }), "BAD_VALUE", /^records\[1\]\["s"\]\[1\]: expected 2 values .* found 1/],
    [...listsOf({ s: [[1, 2]] }), "BAD_VALUE", /^records\[1\]\["s"\]\[0\]: expected int64, found float32/],
    [field(2, entry("s", ["1a040a020180"])), "TRUNCATED", /^records\[1\]\["s"\]\[0\]: /],
    [good.subarray(0, -1), "TRUNCATED", /^records\[1\]: /],
    ["text", "BAD_INPUT", /^records\[1\]: expected a Uint8Array/],
  ]) {
    assert.throws(() => parse([good, bad]), { name: "DecodeError", code, message });
    assert.deepEqual(parse([good]).featureLists.s.data, BigInt64Array.of(1n, 2n));
  }
});

test("sequenceExampleParser refuses a spec that cannot work", () => {
  for (const [s, message] of [
    [{ dtype: "int64", shape: [-1] }, /the shape of one step/],
    [{ dtype: "int64", shape: [], allow_missing: true }, /found "allow_missing"/],
    [{ dtype: "int64", shape: [], allowMissing: "no" }, /true or false/],
    [{ dtype: "int64", allowMissing: false }, /a shape beside allowMissing/],
    [{ dtype: "int64", shape: [2], default: [1, 2] }, /a default of 1 values/],
  ]) {
    assert.throws(() => sequenceExampleParser({ featureLists: { s } }), { name: "EncodeError", message });
  }
});

test("sequenceExampleParser refuses a small batch that padding would make large", () => {
  const parse = sequenceExampleParser({ featureLists: { s: { dtype: "int64", shape: [] } } }, { maxBytes: 100 });
  assert.throws(() => parse(listsOf({ s: Array(10).fill(1n) }, { s: [] })), { code: "TOO_LARGE" });
});

test.run();
