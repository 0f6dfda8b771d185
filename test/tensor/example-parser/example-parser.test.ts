import assert from "node:assert/strict";
import { test } from "uvu";
import { readRecords } from "../../../src/files/index.ts";
import { localFile } from "../../../src/fs/index.ts";
import { Example, exampleFrom, exampleParser } from "../../../src/index.ts";
import { field, hex, join, utf8 } from "../../support/bytes.ts";
import { casesOf } from "../../support/cases.ts";
import { toArray } from "../../support/iterate.ts";
import { tensorJson } from "../../support/tensor-json.ts";

const recordsOf = (...rows) => rows.map((row) => Example.encode(exampleFrom(row)));
const entry = (name, feature) => field(1, field(1, utf8(name)), field(2, feature));

/** A ragged column in the form in which the fixtures record a sparse tensor. */
function sparseJson(dtype, { values, rowSplits }) {
  const lengths = Array.from(rowSplits.subarray(1), (end, row) => end - rowSplits[row]);
  const indices = lengths.flatMap((length, row) => Array.from({ length }, (_, at) => [row, at]).flat());
  const int64 = (shape, data) => tensorJson({ dtype: "int64", shape, data: data.map(BigInt) });
  const sparse = {
    indices: int64([values.length, 2], indices),
    values: tensorJson({ dtype, shape: [values.length], data: values }),
    dense_shape: int64([2], [lengths.length, Math.max(0, ...lengths)]),
  };
  return { sparse };
}

test("exampleParser reads lists of any length as tf.io.parse_example does", async () => {
  const { path, var_len } = casesOf("examples").find((facts) => facts.var_len);
  const records = await toArray(readRecords(localFile(path)));
  const expected = Object.entries(var_len.dict);
  const spec = Object.fromEntries(expected.map(([name, { sparse }]) => [name, { dtype: sparse.values.dtype }]));
  const columns = exampleParser(spec)(records);
  for (const [name, column] of expected) assert.deepEqual(sparseJson(spec[name].dtype, columns[name]), column);
});

const ODD_SPECS = {
  "FixedLen([2])": { shape: [2] },
  "FixedLen([2], default=[8, 9])": { shape: [2], default: [8, 9] },
  "FixedLenSequence([2])": { shape: [-1, 2] },
  VarLen: {},
};
/** Where TensorFlow's parser departs from protobuf, the record that means the same by protobuf's rules. */
const SAME_AS = { duplicate_no_kind: "no_kind", two_packed_runs: "plain" };

test("exampleParser reads odd records as tf.io.parse_example does, or else as protobuf does", async () => {
  const { path, key, dtype, batches_of_one: batches } = casesOf("examples").find((facts) => facts.batches_of_one);
  const records = await toArray(readRecords(localFile(path)));
  batches.forEach(({ name }, index) => {
    const { parsed } = batches.find((batch) => batch.name === (SAME_AS[name] ?? name));
    for (const [label, expected] of Object.entries(parsed)) {
      const parse = () => exampleParser({ [key]: { dtype, ...ODD_SPECS[label] } })([records[index]])[key];
      if (expected.error) assert.throws(parse, { name: "DecodeError" }, `${name}, ${label}`);
      else assert.deepEqual(expected.sparse ? sparseJson(dtype, parse()) : tensorJson(parse()), expected, name);
    }
  });
});

test("exampleParser takes the default for a feature with no kind, but not for an empty list", () => {
  const [emptyList, noKind] = [hex("0a090a070a016112021a00"), hex("0a070a050a01611200")];
  const parse = exampleParser({ a: { dtype: "int64", shape: [], default: 7 } });
  assert.deepEqual(parse([noKind]).a, { dtype: "int64", shape: [1], data: BigInt64Array.of(7n) });
  assert.throws(() => parse([emptyList]), { message: /expected 1 values for the shape \[\], found 0/ });
  const ragged = exampleParser({ a: { dtype: "int64" } })([emptyList, noKind]).a;
  assert.deepEqual(ragged, { values: new BigInt64Array(0), rowSplits: Int32Array.of(0, 0, 0) });
});

test("exampleParser pads rows to the longest, with the default or else with zeros", () => {
  const records = recordsOf({ f: [1, 2, 3, 4], s: "a", t: "a" }, { f: [5, 6], i: 1n });
  const parse = exampleParser({
    f: { dtype: "float32", shape: [-1, 2], default: -1 },
    i: { dtype: "int64", shape: [-1] },
    s: { dtype: "string", shape: [-1] },
    t: { dtype: "string", shape: [-1], default: "pad" },
  });
  assert.deepEqual(parse(records), {
    f: { dtype: "float32", shape: [2, 2, 2], data: Float32Array.of(1, 2, 3, 4, 5, 6, -1, -1) },
    i: { dtype: "int64", shape: [2, 1], data: BigInt64Array.of(0n, 1n) },
    s: { dtype: "string", shape: [2, 1], data: ["a", ""].map(utf8) },
    t: { dtype: "string", shape: [2, 1], data: ["a", "pad"].map(utf8) },
  });
});

test("exampleParser takes an empty batch and an empty spec", () => {
  assert.deepEqual(exampleParser({ a: { dtype: "float32", shape: [2] }, b: { dtype: "string" } })([]), {
    a: { dtype: "float32", shape: [0, 2], data: new Float32Array(0) },
    b: { values: [], rowSplits: Int32Array.of(0) },
  });
  assert.deepEqual(exampleParser({})(recordsOf({ a: 1 })), {});
});

test("exampleParser does not look inside features that the spec leaves out", () => {
  const record = field(1, entry("broken", hex("ffff")), entry("a", hex("1a030a0105")));
  for (const bytes of [record, join(record, hex("1801"))]) {
    assert.deepEqual(exampleParser({ a: { dtype: "int64" } })([bytes]).a.values, BigInt64Array.of(5n));
  }
});

test("exampleParser tells apart thousands of similar names", () => {
  const names = Array.from({ length: 3000 }, (_, index) => `feature_${index}_count`);
  const parse = exampleParser(Object.fromEntries(names.map((name) => [name, { dtype: "float32", shape: [] }])));
  const columns = parse(recordsOf(Object.fromEntries(names.map((name, index) => [name, index]).reverse())));
  assert.deepEqual(
    names.map((name) => columns[name].data[0]),
    [...names.keys()],
  );
});

test("exampleParser tells apart names of one length that differ in any one byte", () => {
  for (let length = 1; length < 50; length++) {
    const name = "a".repeat(length);
    const parse = exampleParser({ [name]: { dtype: "int64", shape: [], default: 0 } });
    const others = Array.from(name, (_, at) => `${name.slice(0, at)}b${name.slice(at + 1)}`);
    const records = recordsOf(
      ...others.flatMap((other) => [{ [name]: 300n }, { [name]: 1n }, { [other]: 300n }, { [other]: 1n }]),
    );
    assert.deepEqual(
      [...parse(records)[name].data],
      others.flatMap(() => [300n, 1n, 0n, 0n]),
    );
  }
});

test("exampleParser names the record and the feature at fault, and works again afterwards", () => {
  const parse = exampleParser({ a: { dtype: "int64", shape: [2] }, b: { dtype: "float32", shape: [-1, 2] } });
  const [good] = recordsOf({ a: [1n, 2n] });
  for (const [bad, code, message] of [
    [...recordsOf({}), "BAD_VALUE", /^records\[1\]\["a"\]: expected this feature or a default/],
    [...recordsOf({ a: [1, 2] }), "BAD_VALUE", /^records\[1\]\["a"\]: expected int64, found float32/],
    [...recordsOf({ a: [1n, 2n, 3n] }), "BAD_VALUE", /^records\[1\]\["a"\]: expected 2 values .* found 3/],
    [...recordsOf({ b: [1, 2, 3] }), "BAD_VALUE", /^records\[1\]\["b"\]: expected a multiple of 2 values/],
    [field(1, entry("a", field(3, field(1, hex("0180"))))), "TRUNCATED", /^records\[1\]\["a"\]: /],
    [field(1, entry("a", field(3, field(1, hex(`01${"80".repeat(10)}01`))))), "BAD_VARINT", /^records\[1\]\["a"\]: /],
    [field(1, entry("b", field(2, field(1, hex("000000"))))), "TRUNCATED", /^records\[1\]\["b"\]: /],
    [good.subarray(0, -1), "TRUNCATED", /^records\[1\]: /],
    ["text", "BAD_INPUT", /^records\[1\]: expected a Uint8Array/],
  ]) {
    assert.throws(() => parse([good, bad]), { name: "DecodeError", code, message });
    assert.deepEqual(parse([good]).a.data, BigInt64Array.of(1n, 2n));
  }
  assert.throws(() => parse(good), { code: "BAD_INPUT", message: /an array of serialized Examples/ });
});

test("exampleParser refuses a spec that cannot work", () => {
  for (const [a, message] of [
    [undefined, /the dtype float32, int64 or string/],
    [{ dtype: "int32" }, /the dtype float32, int64 or string/],
    [{ dtype: "int64", shape: 3 }, /a shape with -1 first or nowhere/],
    [{ dtype: "int64", shape: [2, -1] }, /a shape with -1 first or nowhere/],
    [{ dtype: "int64", shape: [-1, 0] }, /rows that hold values/],
    [{ dtype: "int64", default: 1 }, /a shape beside the default/],
    [{ dtype: "int64", shape: [2], default: 1 }, /a default of 2 values/],
    [{ dtype: "int64", shape: [], default: "x" }, /expected int64/],
  ]) {
    assert.throws(() => exampleParser({ a }), { name: "EncodeError", path: 'spec["a"]', message });
  }
  assert.throws(() => exampleParser(undefined), { name: "EncodeError", path: "spec" });
});

test("exampleParser refuses a small batch that would fill gigabytes", () => {
  const tooLarge = { code: "TOO_LARGE", path: 'spec["a"]', message: /limit of 1073741824 \(option maxBytes\)/ };
  const records = [...recordsOf({ a: new Int8Array(20_000) }), ...Array(20_000).fill(hex(""))];
  for (const shape of [[-1], [20_000]]) {
    assert.throws(() => exampleParser({ a: { dtype: "int64", shape } })(records), tooLarge);
  }
  const limited = exampleParser({ a: { dtype: "int64", shape: [-1] } }, { maxBytes: 100 });
  assert.throws(() => limited(records.slice(0, 2)), { code: "TOO_LARGE" });
});

test("exampleParser shares no buffer between columns or calls, defaults included", () => {
  const parse = exampleParser({
    fixed: { dtype: "float32", shape: [2], default: Float32Array.of(1, 2) },
    ragged: { dtype: "int64" },
    padded: { dtype: "int64", shape: [-1] },
    text: { dtype: "string", shape: [], default: "none" },
  });
  const records = recordsOf({ ragged: [1n, 2n], padded: 3n });
  const arrays = [parse(records), parse(records)].flatMap(({ fixed, ragged, padded, text }) => [
    fixed.data,
    ragged.values,
    ragged.rowSplits,
    padded.data,
    text.data[0],
  ]);
  assert.equal(new Set(arrays.map(({ buffer }) => buffer)).size, arrays.length);
  for (const array of arrays) assert.equal(array.byteLength, array.buffer.byteLength);
});

test.run();
