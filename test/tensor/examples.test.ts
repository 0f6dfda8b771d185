import assert from "node:assert/strict";
import { test } from "uvu";
import {
  Example,
  exampleFrom,
  exampleValues,
  SequenceExample,
  sequenceExampleFrom,
  sequenceExampleValues,
} from "../../src/index.ts";
import { hex, toHex, utf8 } from "../support/bytes.ts";

const reread = (values, options?) => exampleValues(Example.decode(Example.encode(exampleFrom(values, options))));
const SEQUENCE = "12160a140a0173120f0a051a030a01010a061a040a020203";

test("exampleFrom picks a dtype by the type of the values, unless one is chosen", () => {
  for (const [x, dtype, expected] of [
    [1, undefined, Float32Array.of(1)],
    [[0.1, NaN], undefined, Float32Array.of(0.1, NaN)],
    [Float64Array.of(2 ** 24 + 1), undefined, Float32Array.of(2 ** 24)],
    [new Float32Array(0), undefined, new Float32Array(0)],
    [-(2n ** 63n), undefined, BigInt64Array.of(-(2n ** 63n))],
    [[true, false], undefined, BigInt64Array.of(1n, 0n)],
    [Int16Array.of(-1), undefined, BigInt64Array.of(-1n)],
    [BigInt64Array.of(5n), undefined, BigInt64Array.of(5n)],
    ["h\u00e9", undefined, [hex("68c3a9")]],
    [Buffer.of(1, 2), undefined, [hex("0102")]],
    [["a", hex("ff")], undefined, [utf8("a"), hex("ff")]],
    [[], undefined, []],
    [[], "int64", new BigInt64Array(0)],
    [[1, 2 ** 53 - 1], "int64", BigInt64Array.of(1n, 2n ** 53n - 1n)],
    [hex("0102"), "int64", BigInt64Array.of(1n, 2n)],
    [2 ** 24 + 1, "float32", Float32Array.of(2 ** 24)],
  ]) {
    assert.deepEqual(reread({ x }, { dtypes: { x: dtype } }), { x: expected });
  }
});

test("exampleFrom refuses a value that it would have to change or drop", () => {
  for (const [x, dtype, message] of [
    [1700000001, undefined, /pass a bigint, or choose with the option dtypes/],
    [1e39, undefined, /expected float32/],
    [[1, 2n], undefined, /expected float32, found 2n/],
    [["a", 1], undefined, /all strings or all numbers, found 1/],
    [[[1]], undefined, /flat list/],
    [null, undefined, /found null/],
    [new DataView(new ArrayBuffer(4)), undefined, /found DataView/],
    ["\ud800", undefined, /found "\\ud800"/],
    [2n ** 63n, undefined, /expected int64/],
    [BigUint64Array.of(2n ** 63n), undefined, /expected int64/],
    [1.5, "int64", /expected int64, found 1.5/],
    [1, "string", /expected a string or a Uint8Array/],
    [1, "int32", /the dtype float32, int64 or string/],
  ]) {
    assert.throws(() => exampleFrom({ x }, { dtypes: { x: dtype } }), {
      name: "EncodeError",
      path: 'Example["x"]',
      message,
    });
  }
  assert.throws(() => exampleFrom(new Map([["x", 1]])), { name: "EncodeError", message: /an object of features/ });
});

test("exampleFrom leaves out undefined, and treats the names of Object's members as any other", () => {
  const values = reread({ ...JSON.parse('{ "__proto__": 1, "constructor": 2 }'), absent: undefined });
  assert.deepEqual(Object.entries(values), [
    ["__proto__", Float32Array.of(1)],
    ["constructor", Float32Array.of(2)],
  ]);
});

test("exampleValues gives no values for an empty list, no kind, or no features", () => {
  const valuesIn = (bytes) => exampleValues(Example.decode(hex(bytes)));
  assert.deepEqual(valuesIn("0a090a070a016112021a00"), { a: new BigInt64Array(0) });
  assert.deepEqual(valuesIn("0a070a050a01611200"), { a: [] });
  assert.deepEqual(valuesIn(""), {});
});

test("exampleValues refuses a SequenceExample, whose lists it would lose", () => {
  assert.throws(() => exampleValues(Example.decode(hex(SEQUENCE))), { message: /decode it as a SequenceExample/ });
  assert.deepEqual(exampleValues(Example.decode(hex("1801"))), {});
});

test("sequenceExampleValues gives each list step by step", () => {
  const featureLists = { s: [BigInt64Array.of(1n), BigInt64Array.of(2n, 3n)] };
  assert.deepEqual(sequenceExampleValues(SequenceExample.decode(hex(SEQUENCE))), { context: {}, featureLists });
  assert.deepEqual(sequenceExampleValues(SequenceExample.create()), { context: {}, featureLists: {} });
});

test("sequenceExampleFrom writes the chosen dtype, and gives an empty step the dtype of the others", () => {
  const example = sequenceExampleFrom({ featureLists: { s: [1, [2, 3]] } }, { dtypes: { s: "int64" } });
  assert.equal(toHex(SequenceExample.encode(example)), `0a00${SEQUENCE}`);
  assert.deepEqual(sequenceExampleValues(sequenceExampleFrom({ context: { id: "a" }, featureLists: { s: [[], 1] } })), {
    context: { id: [utf8("a")] },
    featureLists: { s: [new Float32Array(0), Float32Array.of(1)] },
  });
});

test("sequenceExampleFrom names the list or the step that does not fit", () => {
  for (const [input, message] of [
    [{ featureLists: { s: 1 } }, /featureLists\["s"\]: expected an array of steps/],
    [{ featureLists: { s: [1, 1n] } }, /featureLists\["s"\]: expected float32 at every step, found int64/],
    [{ featureLists: { s: [1, null] } }, /featureLists\["s"\]\[1\]: /],
    [{ label: 1 }, /expected context or featureLists, found "label"/],
  ]) {
    assert.throws(() => sequenceExampleFrom(input), { name: "EncodeError", message });
  }
});

test.run();
