import assert from "node:assert/strict";
import { test } from "uvu";
import {
  encodeExamples,
  SequenceExample,
  sequenceExampleFrom,
  sequenceExampleParser,
  tensorFrom,
  toFloat32,
} from "../../src/index.ts";
import { toHex } from "../support/bytes.ts";
import { range } from "../support/elements.ts";
import { randomBelow, randomBytes } from "../support/random.ts";
import { tensorJson } from "../support/tensor-json.ts";
import { runPython } from "./python.ts";

/** A spec and a batch for it. Now and then a record lacks a feature, or has a wrong count or dtype. */
function randomBatch(seed) {
  const below = randomBelow(seed);
  const pick = (list) => list[below(list.length)];
  const makers = {
    int64: () => BigInt.asIntN(pick([7, 20, 64]), new BigInt64Array(randomBytes(8, below).buffer)[0]),
    float32: () => (below(2000) - 1000) / 8,
    string: () => randomBytes(below(5), below),
  };
  const dtypes = Object.keys(makers);
  const countOf = (shape) => shape?.reduce((product, size) => product * size, 1) ?? below(4);
  const anySpec = () => ({ dtype: pick(dtypes), shape: pick([undefined, undefined, [], [3], [2, 2]]) });
  const context = { a: anySpec(), b: { dtype: "int64", shape: [], default: 7 } };
  const featureLists = Object.fromEntries(["s", "t", "u"].map((name) => [name, anySpec()]));
  for (const spec of Object.values(featureLists)) if (spec.shape) spec.allowMissing = below(4) > 0;

  const valuesFor = ({ dtype, shape }) => range(countOf(shape) + (below(80) === 0 ? 1 : 0)).map(makers[dtype]);
  const stepsFor = (spec) => {
    const dtype = below(80) === 0 ? pick(dtypes) : spec.dtype;
    return range(below(4)).map(() => valuesFor({ ...spec, dtype }));
  };
  const some = (specs, make) =>
    Object.fromEntries(Object.entries(specs).flatMap(([name, spec]) => (below(10) === 0 ? [] : [[name, make(spec)]])));
  // TensorFlow refuses an empty batch with a context, which we take.
  const records = range(1 + below(4)).map(() =>
    SequenceExample.encode(
      sequenceExampleFrom({ context: some(context, valuesFor), featureLists: some(featureLists, stepsFor) }),
    ),
  );
  return { context, featureLists, records };
}

const vectorJson = (dtype, data) => tensorJson({ dtype, shape: [data.length], data });

function columnsJson(columns, specs) {
  const columnJson = ({ values, rowSplits, ...tensor }, dtype) => {
    if (!values) return tensorJson(tensor);
    const splits = (Array.isArray(rowSplits) ? rowSplits : [rowSplits]).map((data) => vectorJson("int32", data));
    return { ragged: { flat_values: vectorJson(dtype, values), nested_row_splits: splits } };
  };
  return {
    dict: Object.fromEntries(
      Object.entries(specs).map(([name, { dtype }]) => [name, columnJson(columns[name], dtype)]),
    ),
  };
}

test("sequenceExampleParser gives what tf.io.parse_sequence_example does, and refuses what it does", () => {
  const batches = range(400).map(randomBatch);
  const jobs = batches.map((batch) => ({ job: "parse", ...batch, records: batch.records.map(toHex) }));
  const answers = runPython("tensors.py", jobs);
  for (const [seed, { records, ...spec }] of batches.entries()) {
    const parse = () => sequenceExampleParser(spec)(records);
    if (answers[seed].error) {
      assert.throws(parse, { name: "DecodeError", code: "BAD_VALUE" }, `seed ${seed}`);
      continue;
    }
    const { context, featureLists, lengths } = parse();
    const shaped = Object.entries(lengths).filter(([name]) => spec.featureLists[name].shape);
    const dict = Object.fromEntries(
      shaped.map(([name, data]) => [name, vectorJson("int64", BigInt64Array.from(data, BigInt))]),
    );
    const tuple = [columnsJson(context, spec.context), columnsJson(featureLists, spec.featureLists), { dict }];
    assert.deepEqual({ seed, tuple }, { seed, ...answers[seed] });
  }
  const refused = answers.filter(({ error }) => error).length;
  assert.ok(refused > 40 && refused < 200, `${refused} batches were refused`);
});

const FLOAT_BITS = {
  float16: 16,
  bfloat16: 16,
  float8_e5m2: 8,
  float8_e4m3fn: 8,
  float8_e4m3fnuz: 8,
  float8_e4m3b11fnuz: 8,
  float8_e5m2fnuz: 8,
  float4_e2m1fn: 4,
};

test("tensorFrom rounds as TensorFlow's dtypes do, at every value of a narrow float and between them", () => {
  const jobs = Object.entries(FLOAT_BITS).map(([dtype, bits]) => {
    const data = (bits > 8 ? Uint16Array : Uint8Array).from(range(2 ** (bits - 1)));
    const exact = [...toFloat32({ dtype, shape: [data.length], data })].filter(Number.isFinite);
    const near = exact
      .slice(1)
      .flatMap((high, at) => [1, 0.25, 0.5, 0.75].map((part) => exact[at] + part * (high - exact[at])));
    return { job: "narrow", dtype, values: near.flatMap((value) => [value, -value]) };
  });
  runPython("tensors.py", jobs).forEach((bits, at) => {
    const { dtype, values } = jobs[at];
    assert.equal(
      tensorFrom(values, dtype).data.findIndex((each, index) => each !== bits[index]),
      -1,
      dtype,
    );
  });
});

test("TensorFlow parses from encodeExamples' records the columns that went in", () => {
  const below = randomBelow();
  const ROWS = 200;
  const makers = {
    int64: (length) =>
      new BigInt64Array(randomBytes(8 * length, below).buffer).map((value) => value >> BigInt(below(64))),
    float32: (length) => Float32Array.from({ length }, () => (2 * below(2000) - 1999) / 8),
    string: (length) => range(length).map(() => randomBytes(below(200), below)),
  };
  const plain = (values) => Array.from(values, (value) => (typeof value === "object" ? toHex(value) : String(value)));
  const [spec, columns, expected] = [{}, {}, {}];
  for (const [dtype, make] of Object.entries(makers)) {
    for (const [name, shape, count] of [
      [dtype, [], 1],
      [`é ${dtype}`.repeat(20), [], 1],
      [`${dtype} grid`, [8, 5], 40],
    ]) {
      spec[name] = { dtype, shape };
      columns[name] = { dtype, shape: [ROWS, ...shape], data: make(ROWS * count) };
      expected[name] = plain(columns[name].data);
    }
    const [name, rowSplits] = [`${dtype} list`, [0]];
    for (let row = 0; row < ROWS; row++) rowSplits.push(rowSplits[row] + below(4));
    spec[name] = { dtype };
    columns[name] = { values: make(rowSplits[ROWS]), rowSplits };
    expected[name] = { values: plain(columns[name].values), rowSplits };
  }
  const records = encodeExamples(columns).map(toHex);
  assert.deepEqual(runPython("tensors.py", [{ job: "columns", records, spec }]), [expected]);
});

test.run();
