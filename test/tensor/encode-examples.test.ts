import assert from "node:assert/strict";
import fc from "fast-check";
import { test } from "uvu";
import { Example, encodeExamples, exampleFrom, exampleParser, exampleValues, tensorFrom } from "../../src/index.ts";
import { utf8 } from "../support/bytes.ts";
import { check } from "../support/random.ts";

const VALUES = {
  // As bits, so that every NaN is among them.
  float32: (length) =>
    fc.int32Array({ minLength: length, maxLength: length }).map(({ buffer }) => new Float32Array(buffer)),
  int64: (length) =>
    fc
      .array(fc.tuple(fc.bigInt(-(2n ** 63n), 2n ** 63n - 1n), fc.bigInt(0n, 63n)), {
        minLength: length,
        maxLength: length,
      })
      .map((pairs) => BigInt64Array.from(pairs, ([value, shift]) => value >> shift)),
  string: (length) =>
    fc.array(fc.uint8Array({ maxLength: 140, size: "max" }), { minLength: length, maxLength: length }),
};

const columnOf = (rows) =>
  fc.constantFrom(...Object.keys(VALUES)).chain((dtype) =>
    fc.oneof(
      fc.constantFrom([], [], [0], [2, 3], [40]).chain((shape) =>
        VALUES[dtype](shape.reduce((a, b) => a * b, rows)).map((data) => ({
          spec: { dtype, shape },
          column: { dtype, shape: [rows, ...shape], data },
        })),
      ),
      fc.array(fc.nat(3), { minLength: rows, maxLength: rows }).chain((lengths) => {
        const rowSplits = Int32Array.from([0, ...lengths]);
        for (let row = 0; row < rows; row++) rowSplits[row + 1] += rowSplits[row];
        return VALUES[dtype](rowSplits[rows]).map((values) => ({ spec: { dtype }, column: { values, rowSplits } }));
      }),
    ),
  );

const names = fc.oneof(
  fc.string({ unit: "grapheme" }),
  fc.integer({ min: 105, max: 130 }).map((size) => "n".repeat(size)),
);

test("columns go to records and back, and the records are those that encode writes", () => {
  const tables = fc
    .nat(4)
    .chain((rows) =>
      fc.uniqueArray(fc.tuple(names, columnOf(rows)), { minLength: 1, maxLength: 4, selector: ([name]) => name }),
    );
  check(
    fc.property(tables, (entries) => {
      const [spec, columns] = ["spec", "column"].map((part) =>
        Object.fromEntries(entries.map(([name, each]) => [name, each[part]])),
      );
      const records = encodeExamples(columns);
      assert.deepEqual(exampleParser(spec)(records), columns);
      for (const record of records) assert.deepEqual(record, Example.encode(Example.decode(record)));
    }),
    300,
  );
});

test("text, int32, and the other dtypes of numbers are stored as exampleFrom stores them", () => {
  const records = encodeExamples({
    text: { dtype: "string", shape: [2], data: ["é", ""] },
    small: tensorFrom([-1, 2 ** 31 - 1], "int32"),
    pairs: tensorFrom(
      [
        [-1, 2],
        [3, -4],
      ],
      "int32",
    ),
    flag: tensorFrom([true, false]),
    wide: tensorFrom([0.1, 2], "float64"),
    words: { values: ["a", "b"], rowSplits: BigInt64Array.of(0n, 2n, 2n) },
    pixels: { values: Uint8Array.of(7, 8), rowSplits: [0, 1, 2] },
  });
  const first = { text: "é", small: -1n, pairs: [-1n, 2n], flag: true, wide: 0.1, words: ["a", "b"], pixels: 7n };
  assert.deepEqual(records[0], Example.encode(exampleFrom(first)));
  const { small, words } = exampleValues(Example.decode(records[1]));
  assert.deepEqual([small, words], [BigInt64Array.of(2n ** 31n - 1n), []]);
});

test("the records of one call share a buffer, and those of two calls do not", () => {
  const [one, other] = [0, 1].map(() => encodeExamples({ a: tensorFrom([1, 2]) }));
  assert.equal(one[0].buffer, one[1].buffer);
  assert.notEqual(one[0].buffer, other[0].buffer);
});

const floats = Float32Array.of(1, 2);
for (const [columns, path] of [
  [[], "columns"],
  [{}, "columns"],
  [{ a: floats }, 'columns["a"]'],
  [{ a: tensorFrom([1]), b: tensorFrom([1, 2]) }, 'columns["b"]'],
  [{ "\ud800": tensorFrom([1]) }, 'columns["\\ud800"].data'],
  [{ a: tensorFrom(1) }, 'columns["a"].shape'],
  [{ a: tensorFrom([1], "float16") }, 'columns["a"].dtype'],
  [{ a: { dtype: "int64", shape: [2], data: floats } }, 'columns["a"].data'],
  [{ a: { dtype: "string", shape: [2], data: [utf8("a")] } }, 'columns["a"].data'],
  [{ a: { dtype: "string", shape: [1], data: "a" } }, 'columns["a"].data'],
  [{ a: { dtype: "string", shape: [1], data: [1] } }, 'columns["a"].data'],
  [{ a: tensorFrom([2n ** 63n], "uint64") }, 'columns["a"].data'],
  [{ a: { values: 1, rowSplits: [0, 1] } }, 'columns["a"].values'],
  [{ a: { values: floats, rowSplits: 2 } }, 'columns["a"].rowSplits'],
  [{ a: { values: floats, rowSplits: [1, 2] } }, 'columns["a"].rowSplits[0]'],
  [{ a: { values: floats, rowSplits: [0, 3, 2] } }, 'columns["a"].rowSplits[2]'],
  [{ a: { values: floats, rowSplits: [0, 0.5, 2] } }, 'columns["a"].rowSplits[1]'],
  [{ a: { values: floats, rowSplits: [0, 1] } }, 'columns["a"].rowSplits[1]'],
]) {
  test(`encodeExamples refuses a bad ${path}`, () =>
    assert.throws(() => encodeExamples(columns), { name: "EncodeError", path }));
}

test.run();
