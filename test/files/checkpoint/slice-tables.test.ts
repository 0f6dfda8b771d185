import assert from "node:assert/strict";
import { test } from "uvu";
import { memoryDirectory, openCheckpoint } from "../../../src/files/index.ts";
import { localDirectory } from "../../../src/fs/index.ts";
import { DataType, SavedTensorSlices } from "../../../src/index.ts";
import { hex } from "../../support/bytes.ts";
import { blockOf, headerRow, readEvery, shapeProto, tableOf } from "../../support/checkpoints.ts";
import { countingDirectory } from "../../support/directories.ts";
import { fixturePath } from "../../support/files.ts";
import { float32 } from "../../support/tensors.ts";

const models = localDirectory(fixturePath("models"));
const encode = (init) => SavedTensorSlices.encode(SavedTensorSlices.create(init));

/** Reads a vector `w` of this size, stored in one slice with these values. */
async function readVector(size, floatVal, slice = [{ extent: [{}] }]) {
  const meta = { tensor: [{ name: "w", type: DataType.DT_FLOAT, shape: shapeProto(size), slice }] };
  const rows = [["", encode({ meta })]];
  if (floatVal) rows.push([hex("00 77 0001 0101 80 7f"), encode({ data: { name: "w", data: { floatVal } } })]);
  return (await openCheckpoint(memoryDirectory({ model: tableOf(blockOf(rows)) }))).read("w");
}

test("openCheckpoint reads every dtype of a V1 checkpoint", async () => {
  const rows = {
    float16: Uint16Array.of(0, 0x3c00, 0x5640),
    float32: Float32Array.of(0, 1, 100),
    float64: Float64Array.of(0, 1, 100),
    int8: Int8Array.of(0, 1, 100),
    int16: Int16Array.of(0, 1, 100),
    int32: Int32Array.of(0, 1, 100),
    int64: BigInt64Array.of(0n, 1n, 100n),
    uint8: Uint8Array.of(0, 1, 100),
    uint16: Uint16Array.of(0, 1, 100),
    complex64: Float32Array.of(0, 0, 1, 0, 100, 0),
    complex128: Float64Array.of(0, 0, 1, 0, 100, 0),
    bool: Uint8Array.of(0, 1, 1),
  };
  const checkpoint = await openCheckpoint(models, "v1_dtypes/model.ckpt");
  assert.equal(checkpoint.version, 1);
  assert.deepEqual(await readEvery(checkpoint), {
    ...Object.fromEntries(Object.entries(rows).map(([dtype, data]) => [dtype, { dtype, shape: [1, 3], data }])),
    string: { dtype: "string", shape: [2], data: [hex(""), hex("ff00")] },
    scalar: { ...float32(0.5), shape: [] },
    qint32: { dtype: "qint32", shape: [1], data: Int32Array.of(-7) },
  });
});

test("read puts together V1 slices that cut both dimensions", async () => {
  const data = new Int32Array(300).map((_, index) => index);
  const tensors = await readEvery(await openCheckpoint(models, "v1_sliced/model"));
  assert.deepEqual(tensors, { grid: { dtype: "int32", shape: [100, 3], data } });
});

test("read puts together V1 slices from several shards", async () => {
  assert.deepEqual(await readEvery(await openCheckpoint(models, "v1_sharded")), {
    on_0: float32(0.5),
    on_1: float32(1.5),
    split: { dtype: "int32", shape: [4], data: Int32Array.of(0, 1, 2, 3) },
  });
});

test("read fetches a block of many V1 tensors once, and its results share nothing", async () => {
  const directory = countingDirectory(models);
  const checkpoint = await openCheckpoint(directory, "v1_dtypes/model.ckpt");
  const readsToOpen = directory.reads.length;
  (await readEvery(checkpoint)).string.data[1].fill(1);
  assert.deepEqual((await checkpoint.read("string")).data[1], hex("ff00"));
  assert.equal(directory.reads.length, readsToOpen);
  await assert.rejects(checkpoint.read("string", { signal: AbortSignal.abort() }), { name: "AbortError" });
});

test("read refuses a V1 slice that is missing, short or listed twice", async () => {
  assert.deepEqual(await readVector(2, [1, 2]), float32(1, 2));
  await assert.rejects(readVector(2, undefined), {
    code: "NOT_FOUND",
    message: /tensor "w": expected a slice at \[0\]/,
  });
  await assert.rejects(readVector(2 ** 28, [1]), { message: /expected 268435456 values in a slice, found 1/ });
  await assert.rejects(readVector(2, [1], Array(2).fill({ extent: [{ length: 1 }] })), { message: /do not overlap/ });
});

test("openCheckpoint tells a V2 index that has lost its ending", async () => {
  const directory = memoryDirectory({ model: tableOf(blockOf([headerRow({ numShards: 1 })])) });
  await assert.rejects(openCheckpoint(directory, "model"), { message: /a V2 index is named PREFIX\.index/ });
});

test.run();
