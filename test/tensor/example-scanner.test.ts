import assert from "node:assert/strict";
import { test } from "uvu";
import { Example, exampleFrom, SequenceExample, sequenceExampleFrom, sequenceExampleValues } from "../../src/index.ts";
import { ExampleScanner } from "../../src/tensor/example-scanner.ts";
import { randomBelow } from "../support/random.ts";
import { exampleMaker } from "./example-parser/example-bytes.ts";

function valuesOf(scanner, { list, first, length }) {
  const places = Array.from({ length }, (_, index) => first + 2 * index);
  if (list === 2) return new Float32Array(Int32Array.from(places, (at) => scanner.words[at]).buffer);
  return list === 3
    ? BigInt64Array.from(places, (at) => scanner.int64At(at))
    : places.map((at) => scanner.stringAt(at));
}

function scanned(scanner, record) {
  scanner.scan(record);
  const lists = (scanner.featureLists ?? []).map(({ owner, steps }) => [
    owner,
    steps.map((step) => valuesOf(scanner, step)),
  ]);
  const context = scanner.features
    .slice(0, scanner.count)
    .map((feature) => [feature.owner, valuesOf(scanner, feature)]);
  return { context: Object.fromEntries(context), featureLists: Object.fromEntries(lists) };
}

const decoded = (record) => sequenceExampleValues(SequenceExample.decode(record));

function outcomeOf(read) {
  try {
    return read();
  } catch (error) {
    return error.message;
  }
}

test("the scanner agrees with decode on every layout, and on damaged records", () => {
  const below = randomBelow();
  const scanner = new ExampleScanner((name) => name);
  const NAMES = ["", "a", "b", "ab", "label", "lbbel", "a_long_name_1", "a_lung_name_1", "é".repeat(70)];
  const DTYPES = ["string", "float32", "int64"];
  for (let round = 0; round < 3000; round++) {
    const features = NAMES.filter(() => below(8) > 0).map((name, at) => ({
      name,
      dtype: DTYPES[below(10) === 0 ? below(3) : at % 3],
      count: [1, 1, 1, 1, 1, 2, 0, undefined, 90][below(9)],
    }));
    const record = exampleMaker(below, round % 4 === 0 ? 30 : 0)(features);
    if (round % 3 === 0) record[below(record.length)] ^= 1 << below(8);
    assert.deepEqual(
      outcomeOf(() => scanned(scanner, record)),
      outcomeOf(() => decoded(record)),
    );
  }
});

test("the scanner reads feature lists, whole or damaged", () => {
  const scanner = new ExampleScanner((name) => name);
  const record = SequenceExample.encode(
    sequenceExampleFrom({ context: { a: 1n }, featureLists: { a: [[1.5], []], b: ["x"] } }),
  );
  assert.deepEqual(scanned(scanner, record), decoded(record));
  for (let bit = 0; bit < 8 * record.length; bit++) {
    const damaged = record.with(bit >> 3, record[bit >> 3] ^ (1 << (bit & 7)));
    assert.deepEqual(
      outcomeOf(() => scanned(scanner, damaged)),
      outcomeOf(() => decoded(damaged)),
    );
  }
});

test("the scanner keeps to a lowered maxDepth", () => {
  const record = Example.encode(exampleFrom({ a: 1 }));
  assert.throws(() => new ExampleScanner(String, { maxDepth: 1 }).scan(record), { code: "TOO_DEEP" });
});

test.run();
