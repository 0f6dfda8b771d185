import assert from "node:assert/strict";
import fc from "fast-check";
import { test } from "uvu";
import { Example, exampleParser } from "../../../src/index.ts";
import { mutate } from "../../fuzz/mutate.ts";
import { join, toHex } from "../../support/bytes.ts";
import { check, randomBelow } from "../../support/random.ts";
import { tensorBytes } from "../../support/tensors.ts";
import { exampleMaker } from "./example-bytes.ts";

const NAMES = ["", "a", "b", "ab", "count_1", "count_2", "\u00e9\u{1f600}", "__proto__", "long/".repeat(30)];
const KINDS = { string: "bytesList", float32: "floatList", int64: "int64List" };
const DEFAULTS = { string: Uint8Array.of(7), float32: 7, int64: 7n };
const DEFAULT_BITS = { string: "07", float32: "0000e040", int64: "0700000000000000" };

const featureArbitrary = fc.record({
  name: fc.constantFrom(...NAMES),
  dtype: fc.constantFrom(...Object.keys(KINDS)),
  count: fc.constantFrom(undefined, undefined, undefined, 0, 1, 1, 3, 16, 17, 70),
  isRequested: fc.constantFrom(true, true, true, false),
});
const batchArbitrary = fc.record({
  features: fc.uniqueArray(featureArbitrary, { selector: ({ name }) => name, minLength: 1, maxLength: 6 }),
  oddness: fc.constantFrom(0, 0, 60, 15, 4),
  seed: fc.nat(),
});

function specOf(features) {
  const specFor = ({ dtype, count }) =>
    count === undefined ? { dtype } : { dtype, shape: [count], default: Array(count).fill(DEFAULTS[dtype]) };
  return Object.fromEntries(features.filter((each) => each.isRequested).map((each) => [each.name, specFor(each)]));
}

/** Records that now and then change their order, lack a feature or its kind, and start anywhere in their buffer. */
function makeRecords({ features, oddness }, below) {
  const make = exampleMaker(below, oddness);
  const anyLength = () => (below(60) === 0 ? below(3000) : below(below(4) === 0 ? 40 : 4));
  return Array.from({ length: 1 + below(5) }, () => {
    const present = features
      .filter(() => below(6) > 0)
      .map((feature) => ({ ...feature, count: below(8) === 0 ? undefined : (feature.count ?? anyLength()) }));
    if (below(3) === 0) present.push(...present.splice(0, below(present.length)).reverse());
    const offset = below(8);
    return join(new Uint8Array(offset), make(present), Uint8Array.of(0x0a)).subarray(offset, -1);
  });
}

/** Each value's bits, so that NaNs are compared too. */
function bitsOf(data) {
  if (Array.isArray(data)) return data.map(toHex);
  return toHex(tensorBytes({ data })).match(data instanceof Float32Array ? /.{8}/g : /.{16}/g) ?? [];
}

function parsedRows({ values, rowSplits, shape, data }) {
  const bits = bitsOf(values ?? data);
  const splits = rowSplits ?? Array.from({ length: shape[0] + 1 }, (_, row) => row * shape[1]);
  assert.equal(bits.length, splits.at(-1));
  return Array.from(splits.slice(1), (end, row) => bits.slice(splits[row], end));
}

/** Undefined where the feature does not fit its spec. */
function decodedRow(example, name, { dtype, shape }) {
  const kind = example.features?.feature.get(name)?.kind;
  if (!kind) return Array(shape?.[0] ?? 0).fill(DEFAULT_BITS[dtype]);
  const fits = kind.case === KINDS[dtype] && (!shape || shape[0] === kind.value.value.length);
  return fits ? bitsOf(kind.value.value) : undefined;
}

function assertAgrees(parse, spec, records) {
  const examples = records.map((record) => Example.decode(record));
  const expected = Object.entries(spec).map(([name, each]) =>
    examples.map((example) => decodedRow(example, name, each)),
  );
  if (expected.flat().includes(undefined)) assert.throws(() => parse(records), { code: "BAD_VALUE" });
  else assert.deepEqual(Object.values(parse(records)).map(parsedRows), expected);
}

function isValid(record) {
  try {
    return Boolean(Example.decode(record));
  } catch {
    return false;
  }
}

test("exampleParser agrees with Example.decode, whatever the order, the packing and the batch before", () => {
  const property = fc.property(batchArbitrary, (batch) => {
    const below = randomBelow(batch.seed);
    const spec = specOf(batch.features);
    const parse = exampleParser(spec);
    for (let call = 0; call < 2; call++) assertAgrees(parse, spec, makeRecords(batch, below));
  });
  check(property, 300);
});

test("exampleParser agrees with Example.decode on damaged records that are still valid", () => {
  const property = fc.property(batchArbitrary, (batch) => {
    const below = randomBelow(batch.seed);
    const spec = specOf(batch.features);
    const parse = exampleParser(spec);
    const [record] = makeRecords(batch, below);
    const damaged = Array.from({ length: 20 }, () => mutate(record, below));
    for (const each of damaged.filter(isValid)) assertAgrees(parse, spec, [record, each, record]);
  });
  check(property, 100);
});

test.run();
