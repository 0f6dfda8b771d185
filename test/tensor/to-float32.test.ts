import assert from "node:assert/strict";
import { test } from "uvu";
import { toFloat32 } from "../../src/index.ts";
import { EVERY_DTYPE } from "../support/tensors.ts";

const widen = (dtype, data) => toFloat32({ dtype, shape: [data.length], data });

test("toFloat32 widens the least, the greatest and the special patterns of each narrow float", () => {
  for (const [dtype, bits, values] of [
    ["float16", Uint16Array.of(1, 0x7bff, 0x8000, 0xfc00, 0x7e00), [2 ** -24, 65504, -0, -Infinity, NaN]],
    ["float8_e5m2", Uint8Array.of(1, 0x7b, 0x80, 0xfc, 0x7d), [2 ** -16, 57344, -0, -Infinity, NaN]],
    ["float8_e4m3fn", Uint8Array.of(1, 0x7e, 0x80, 0x7f, 0xff), [2 ** -9, 448, -0, NaN, NaN]],
    ["float8_e4m3fnuz", Uint8Array.of(1, 0xff, 0x80), [2 ** -10, -240, NaN]],
    ["float8_e4m3b11fnuz", Uint8Array.of(1, 0xff, 0x80), [2 ** -13, -30, NaN]],
    ["float8_e5m2fnuz", Uint8Array.of(1, 0xff, 0x80), [2 ** -17, -57344, NaN]],
    ["float4_e2m1fn", Uint8Array.of(1, 2, 3, 4, 5, 6, 7, 8, 15), [0.5, 1, 1.5, 2, 3, 4, 6, -0, -6]],
  ]) {
    assert.deepEqual([...widen(dtype, bits)], values, dtype);
  }
});

test("toFloat32 reads every bfloat16 as the top half of a float32", () => {
  const bits = new Uint16Array(65536).map((_, index) => index);
  const floats = new Float32Array(Uint32Array.from(bits, (half) => half << 16).buffer);
  assert.deepEqual([...widen("bfloat16", bits)], [...floats]);
});

test("toFloat32 converts other numbers into a new array", () => {
  assert.deepEqual([...toFloat32(EVERY_DTYPE.int64)], [-(2 ** 63), -1, 2 ** 53, 2 ** 63]);
  assert.deepEqual([...toFloat32(EVERY_DTYPE.bool)], [1, 0, 0, 1]);
  assert.notEqual(toFloat32(EVERY_DTYPE.float32).buffer, EVERY_DTYPE.float32.data.buffer);
});

test("toFloat32 refuses what is no real number", () => {
  for (const tensor of [EVERY_DTYPE.string, EVERY_DTYPE.complex64]) {
    assert.throws(() => toFloat32(tensor), { name: "EncodeError", message: /expected real numbers/ });
  }
});

test.run();
