import assert from "node:assert/strict";
import { test } from "uvu";
import { tensorFrom, tensorToArray, toFloat32 } from "../../src/index.ts";
import { hex, utf8 } from "../support/bytes.ts";
import { EVERY_DTYPE, NEWER_DTYPES } from "../support/tensors.ts";

const loop = [];
loop.push(loop);

test("tensorFrom goes by the type of the values, unless a dtype is chosen", () => {
  for (const [values, chosen, dtype, shape, data] of [
    [1, undefined, "float32", [], Float32Array.of(1)],
    [
      [
        [1, 2],
        [3, 0.5],
      ],
      undefined,
      "float32",
      [2, 2],
      Float32Array.of(1, 2, 3, 0.5),
    ],
    [[1n, -2n], undefined, "int64", [2], BigInt64Array.of(1n, -2n)],
    [[true, false], undefined, "bool", [2], Uint8Array.of(1, 0)],
    [["é", hex("ff")], undefined, "string", [2], [utf8("é"), hex("ff")]],
    [Buffer.of(1, 2), undefined, "string", [], [hex("0102")]],
    [[hex("0102")], "uint8", "uint8", [1, 2], hex("0102")],
    [[Int32Array.of(1), Int32Array.of(2)], undefined, "int32", [2, 1], Int32Array.of(1, 2)],
    [Uint8ClampedArray.of(255), undefined, "uint8", [1], hex("ff")],
    [BigUint64Array.of(2n ** 63n), undefined, "uint64", [1], BigUint64Array.of(2n ** 63n)],
    [[], undefined, "float32", [0], new Float32Array(0)],
    [[[], []], "string", "string", [2, 0], []],
    [[1, 2n, true], "int32", "int32", [3], Int32Array.of(1, 2, 1)],
    [2 ** 53 - 1, "int64", "int64", [], BigInt64Array.of(2n ** 53n - 1n)],
    [2 ** 24 + 1, "float32", "float32", [], Float32Array.of(2 ** 24)],
    [[[1, 2]], "complex64", "complex64", [1], Float32Array.of(1, 2)],
  ]) {
    assert.deepEqual(tensorFrom(values, chosen), { dtype, shape, data });
  }
});

test("tensorFrom copies its values", () => {
  const [floats, bytes] = [Float32Array.of(1), hex("01")];
  assert.notEqual(tensorFrom(floats).data.buffer, floats.buffer);
  assert.notEqual(tensorFrom(bytes).data[0].buffer, bytes.buffer);
});

test("tensorFrom rounds to the nearest narrow float, and to the even one at a tie", () => {
  const rounded = (values, dtype) => [...toFloat32(tensorFrom(values, dtype))];
  const ties = [0.25, 0.75, 1.25, 1.75, 2.5, 3.5, 5];
  assert.deepEqual(rounded([...ties, -0.1, 6.9], "float4_e2m1fn"), [0, 1, 1, 2, 2, 4, 4, -0, 6]);
  assert.deepEqual(rounded([0.1, 65519, -Infinity, NaN], "float16"), [0.0999755859375, 65504, -Infinity, NaN]);
  assert.deepEqual(rounded([-0, NaN], "float8_e4m3fnuz"), [0, NaN]);
});

test("tensorFrom names the value that does not fit", () => {
  for (const [values, dtype, message] of [
    [[[1, 2], [3]], undefined, /^values\[1\]: expected 2 items/],
    [[[1], 2], undefined, /^values\[1\]: expected an array of 1, found 2/],
    [[1, [2]], undefined, /^values\[1\]: expected float32, found an array/],
    [[[1, "a"]], undefined, /^values\[0\]\[1\]: expected float32, found "a"/],
    [[new Array(1e5), ...new Array(1e5)], undefined, /^values\[1\]: /],
    [[1700000001], undefined, /pass a bigint, or choose a dtype/],
    [1700000001, undefined, /^values: .*pass a bigint/],
    [1e39, undefined, /expected float32/],
    [null, undefined, /found null/],
    ["\ud800", undefined, /expected string/],
    [[1.5], "int32", /expected int32, found 1.5/],
    [[2 ** 31], "int32", /expected int32/],
    [[-1], "uint8", /expected uint8/],
    [[2 ** 53], "int64", /expected int64/],
    [[2n ** 63n], "int64", /expected int64/],
    [[2n ** 64n], "uint64", /expected uint64/],
    [[2], "bool", /expected bool/],
    [[8], "int4", /expected int4/],
    [[65520], "float16", /expected float16/],
    [[Infinity], "float8_e4m3fn", /expected float8_e4m3fn/],
    [[NaN], "float4_e2m1fn", /expected float4_e2m1fn/],
    [[1], "string", /expected string, found 1/],
    [[1, 2, 3], "complex64", /pairs/],
    [[1], "variant", /^dtype: /],
    [[1], [1], /^dtype: /],
    [loop, undefined, /at most 254 dimensions/],
  ]) {
    assert.throws(() => tensorFrom(values, dtype), { name: "EncodeError", message });
  }
});

test("tensorToArray gives plain values in the tensor's shape", () => {
  for (const [tensor, values] of [
    [{ dtype: "int64", shape: [], data: BigInt64Array.of(7n) }, 7n],
    [
      EVERY_DTYPE.bool,
      [
        [true, false],
        [false, true],
      ],
    ],
    [
      EVERY_DTYPE.float16,
      [
        [1, -0],
        [2 ** -24, -Infinity],
      ],
    ],
    [{ dtype: "complex64", shape: [1], data: Float32Array.of(1, 2) }, [[1, 2]]],
    [{ dtype: "string", shape: [1, 2], data: [utf8("\ufeffé"), utf8("")] }, [["\ufeffé", ""]]],
    [{ dtype: "int32", shape: [2, 0, 3], data: new Int32Array(0) }, [[], []]],
  ]) {
    assert.deepEqual(tensorToArray(tensor), values);
  }
});

test("tensorFrom undoes tensorToArray for the edge values of every dtype of numbers", () => {
  const { string: _, ...numeric } = { ...EVERY_DTYPE, ...NEWER_DTYPES };
  for (const tensor of Object.values(numeric)) {
    const values = tensorToArray(tensor);
    assert.deepEqual(tensorToArray(tensorFrom(values, tensor.dtype)), values, tensor.dtype);
  }
});

test("tensorToArray refuses bytes that are no text, and gigabytes of empty rows", () => {
  assert.throws(() => tensorToArray(EVERY_DTYPE.string), { code: "BAD_UTF8", path: "Tensor.data[2]" });
  assert.throws(() => tensorToArray({ dtype: "uint8", shape: [2 ** 40, 0], data: hex("") }), { code: "TOO_LARGE" });
});

test.run();
