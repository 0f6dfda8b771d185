import assert from "node:assert/strict";
import { test } from "uvu";
import {
  Example,
  exampleFrom,
  exampleParser,
  exampleValues,
  sequenceExampleFrom,
  sequenceExampleParser,
  sequenceExampleValues,
  TensorProto,
  tensorFromProto,
  tensorToProto,
} from "../../src/index.ts";
import { float32 } from "../support/tensors.ts";

const proto = tensorToProto(float32(1));
const example = exampleFrom({ a: 1 });

test("an argument that would be ignored is refused", () => {
  for (const [call, message] of [
    [() => tensorFromProto(TensorProto.encode(proto)), /such as TensorProto.decode gives/],
    [() => tensorFromProto(proto, { maxBytes: Number.NaN }), /^options.maxBytes/],
    [() => tensorFromProto(proto, "float32"), /an object of options/],
    [() => exampleFrom({ a: 1 }, { a: "int64" }), /options \(dtypes\), found "a"/],
    [() => exampleFrom({ a: 1 }, { dtype: { a: "int64" } }), /options \(dtypes\), found "dtype"/],
    [() => exampleFrom({ a: 1 }, { dtypes: new Map([["a", "int64"]]) }), /^options.dtypes/],
    [() => exampleFrom({ a: 1 }, { dtypes: "int64" }), /^options/],
    [() => exampleValues(Example.encode(example)), /such as Example.decode gives/],
    [() => exampleValues(sequenceExampleFrom({})), /pass it to sequenceExampleValues/],
    [() => sequenceExampleValues(example), /pass it to exampleValues/],
    [() => sequenceExampleFrom(new Map()), /an object with context or featureLists/],
    [() => exampleParser({}, { maxBytes: "1MB" }), /^options.maxBytes/],
    [() => exampleParser({ a: { dtype: "int64", shape: [-1], default_value: 1 } }), /found "default_value"/],
    [() => sequenceExampleParser({ a: { dtype: "int64" } }), /expected context or featureLists, found "a"/],
  ]) {
    assert.throws(call, { name: "EncodeError", message });
  }
});

test("the converters can be given to map, which passes them an index", () => {
  assert.deepEqual([proto, proto].map(tensorFromProto), [float32(1), float32(1)]);
  assert.deepEqual([{ a: 1 }, { a: 1 }].map(exampleFrom), [example, example]);
});

test("a parser keeps the spec that it was made with", () => {
  const a = { dtype: "float32", shape: [1], default: Float32Array.of(1) };
  const parse = exampleParser({ a });
  a.shape.push(2);
  a.default[0] = 2;
  assert.deepEqual(parse([new Uint8Array(0)]).a, { ...float32(1), shape: [1, 1] });
});

test.run();
