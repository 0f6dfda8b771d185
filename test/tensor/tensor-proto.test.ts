import assert from "node:assert/strict";
import { test } from "uvu";
import { readRecords } from "../../src/files/index.ts";
import { localFile } from "../../src/fs/index.ts";
import {
  DataType,
  dtypeOf,
  ResourceHandleProto,
  TensorProto,
  tensorFromProto,
  tensorToProto,
  toFloat32,
  VariantTensorDataProto,
} from "../../src/index.ts";
import { hex, join, toHex, utf8, varint } from "../support/bytes.ts";
import { casesOf } from "../support/cases.ts";
import { shapeProto } from "../support/checkpoints.ts";
import { toArray } from "../support/iterate.ts";
import { tensorJson } from "../support/tensor-json.ts";
import { EVERY_DTYPE, float32, NEWER_DTYPES } from "../support/tensors.ts";

const fromBytes = (bytes) => tensorFromProto(TensorProto.decode(bytes));
const toBytes = (tensor) => TensorProto.encode(tensorToProto(tensor));
const protoOf = (dtype, shape, values = {}) =>
  TensorProto.create({ dtype, tensorShape: shapeProto(...shape), ...values });

for (const { name, path, tensors } of casesOf("tensor_protos")) {
  test(`tensorFromProto reads what TensorFlow does from ${name}`, async () => {
    const records = await toArray(readRecords(localFile(path)));
    assert.equal(records.length, tensors.length);
    tensors.forEach(({ name, tensor, error }, index) => {
      if (error) assert.throws(() => fromBytes(records[index]), { name: "DecodeError", code: "BAD_VALUE" }, name);
      else assert.deepEqual(tensorJson(fromBytes(records[index])), tensor, name);
    });
  });
}

test("tensorToProto writes the bytes that tf.io.serialize_tensor does", async () => {
  const { path } = casesOf("tensor_protos").find(({ name }) => name.endsWith("serialize_tensor"));
  for await (const record of readRecords(localFile(path)))
    assert.equal(toHex(toBytes(fromBytes(record))), toHex(record));
});

test("tensorToProto and tensorFromProto keep every dtype", () => {
  const variant = VariantTensorDataProto.create({ typeName: "list", tensors: [tensorToProto(float32(1))] });
  const handle = ResourceHandleProto.create({ name: "table" });
  const tensors = [
    ...Object.values({ ...EVERY_DTYPE, ...NEWER_DTYPES }),
    { dtype: "variant", shape: [], data: [variant] },
    { dtype: "resource", shape: [1], data: [handle] },
  ];
  for (const tensor of tensors) assert.deepEqual(fromBytes(toBytes(tensor)), tensor);
  const known = Object.values(DataType).map(dtypeOf).filter(Boolean);
  assert.deepEqual(new Set(tensors.map(({ dtype }) => dtype)), new Set(known));
});

test("tensorToProto takes only its own part of a larger buffer", () => {
  const data = Float32Array.of(9, 1, 2, 9).subarray(1, 3);
  assert.deepEqual(fromBytes(toBytes({ dtype: "float32", shape: [2], data })), float32(1, 2));
});

test("tensorFromProto repeats the last value, or fills with zeros", () => {
  for (const [bytes, values] of [
    ["08011204120208042a080000803f00000040", [1, 2, 2, 2]],
    ["0801120412020802", [0, 0]],
    ["08131204120208016a028078", [1]],
    ["080e1204120208016a02807f", [1]],
  ]) {
    assert.deepEqual([...toFloat32(fromBytes(hex(bytes)))], values);
  }
  const complex = tensorFromProto(protoOf(DataType.DT_COMPLEX64, [5], { scomplexVal: [1, 2, 3, 4] }));
  assert.deepEqual([...complex.data], [1, 2, 3, 4, 3, 4, 3, 4, 3, 4]);
  const strings = tensorFromProto(protoOf(DataType.DT_STRING, [3], { stringVal: [utf8("a"), utf8("b")] }));
  assert.deepEqual(strings.data, ["a", "b", "b"].map(utf8));
});

test("tensorFromProto reads variants in tensor_content, and narrow integers by their low bits", () => {
  const variant = VariantTensorDataProto.create({ typeName: "list" });
  const bytes = VariantTensorDataProto.encode(variant);
  const read = (dtype, shape, tensorContent) => [...tensorFromProto(protoOf(dtype, shape, { tensorContent })).data];
  assert.deepEqual(read(DataType.DT_VARIANT, [], join(varint(bytes.length), bytes)), [variant]);
  assert.deepEqual(read(DataType.DT_INT4, [3], hex("08ff17")), [-8, -1, 7]);
  assert.deepEqual(read(DataType.DT_UINT4, [2], hex("08ff")), [8, 15]);
  assert.deepEqual(read(DataType.DT_INT2, [4], hex("0203ff15")), [-2, -1, -1, 1]);
  assert.deepEqual(read(DataType.DT_UINT2, [2], hex("02ff")), [2, 3]);
});

test("tensorFromProto reads the typed fields of the dtypes of 2 and 4 bits", () => {
  const read = (dtype, values) => [...toFloat32(tensorFromProto(protoOf(dtype, [3], values)))];
  assert.deepEqual(read(DataType.DT_INT2, { intVal: [1, -2] }), [1, -2, -2]);
  assert.deepEqual(read(DataType.DT_UINT2, { intVal: [3] }), [3, 3, 3]);
  assert.deepEqual(read(DataType.DT_FLOAT4_E2M1FN, { float8Val: hex("0701") }), [6, 0.5, 0.5]);
});

test("tensorToProto takes a Uint8ClampedArray as uint8, and as nothing else", () => {
  const pixels = { dtype: "uint8", shape: [2], data: Uint8ClampedArray.of(9, 0, 255).subarray(1) };
  assert.deepEqual(fromBytes(toBytes(pixels)), { ...pixels, data: Uint8Array.of(0, 255) });
  assert.throws(() => tensorToProto({ ...pixels, dtype: "int8" }), { path: "Tensor.data" });
});

test("tensorFromProto copies numbers, wherever they lie in the input", () => {
  for (let offset = 0; offset < 8; offset++) {
    const input = join(new Uint8Array(offset), toBytes(EVERY_DTYPE.float64));
    const tensor = fromBytes(input.subarray(offset));
    input.fill(0);
    assert.deepEqual(tensor, EVERY_DTYPE.float64);
  }
});

test("tensorFromProto refuses a few bytes that claim gigabytes", () => {
  const tooLarge = { name: "DecodeError", code: "TOO_LARGE", message: /limit of 1073741824 \(option maxBytes\)/ };
  for (const dtype of [DataType.DT_FLOAT, DataType.DT_STRING, DataType.DT_VARIANT]) {
    assert.throws(() => tensorFromProto(protoOf(dtype, [2 ** 20, 2 ** 20])), tooLarge);
    assert.throws(() => tensorFromProto(protoOf(dtype, [2 ** 40], { tensorContent: hex("00") })), {
      code: "BAD_VALUE",
    });
  }
  const filled = protoOf(DataType.DT_FLOAT, [10], { floatVal: [1] });
  assert.throws(() => tensorFromProto(filled, { maxBytes: 39 }), { code: "TOO_LARGE" });
  assert.equal(tensorFromProto(filled, { maxBytes: 40 }).data.length, 10);
});

test("tensorFromProto says what is wrong with a proto", () => {
  for (const [proto, message] of [
    [protoOf(DataType.DT_INVALID, []), /found DT_INVALID/],
    [protoOf(DataType.DT_FLOAT4_E2M1FN, [], { tensorContent: hex("17") }), /floats of 4 bits/],
    [protoOf(77, []), /found 77/],
    [protoOf(DataType.DT_FLOAT, Array(255).fill(1)), /found 255 dimensions/],
    [protoOf(DataType.DT_FLOAT, [2 ** 40, 2 ** 40]), /2\^53 elements/],
    [protoOf(DataType.DT_COMPLEX64, [2], { scomplexVal: [1, 2, 3] }), /expected pairs/],
    [protoOf(DataType.DT_STRING, [1], { tensorContent: hex("016162") }), /expected 2 bytes for 1 strings, found 3/],
  ]) {
    assert.throws(() => tensorFromProto(proto), { name: "DecodeError", message });
  }
});

test("tensorToProto names the part of a tensor that does not fit", () => {
  for (const [tensor, path] of [
    [Float32Array.of(1), "Tensor"],
    [{ ...float32(1), dtype: "float" }, "Tensor.dtype"],
    [{ ...float32(1), dtype: DataType.DT_FLOAT }, "Tensor.dtype"],
    [{ ...float32(1), shape: [-1] }, "Tensor.shape"],
    [{ ...float32(1), shape: [2] }, "Tensor.data"],
    [{ ...float32(1), data: [1] }, "Tensor.data"],
    [{ ...float32(1), dtype: "int32" }, "Tensor.data"],
    [{ dtype: "string", shape: [1], data: utf8("a") }, "Tensor.data"],
    [{ dtype: "string", shape: [1], data: ["a"] }, "Tensor.data[0]"],
    [{ dtype: "bool", shape: [2], data: Uint8Array.of(1, 2) }, "Tensor.data[1]"],
    [{ dtype: "int4", shape: [], data: Int8Array.of(-9) }, "Tensor.data[0]"],
    [{ dtype: "int2", shape: [], data: Int8Array.of(2) }, "Tensor.data[0]"],
    [{ dtype: "uint2", shape: [], data: Uint8Array.of(4) }, "Tensor.data[0]"],
    [{ dtype: "float4_e2m1fn", shape: [], data: Uint8Array.of(16) }, "Tensor.data[0]"],
    [{ dtype: "uint4", shape: [], data: Uint8Array.of(16) }, "Tensor.data[0]"],
  ]) {
    assert.throws(() => tensorToProto(tensor), { name: "EncodeError", path });
  }
});

test("dtypeOf names a DataType, or the one that it refers to", () => {
  const types = [DataType.DT_HALF, DataType.DT_INT64_REF, DataType.DT_INVALID, 77];
  assert.deepEqual(types.map(dtypeOf), ["float16", "int64", undefined, undefined]);
});

test.run();
