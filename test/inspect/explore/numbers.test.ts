import assert from "node:assert/strict";
import { test } from "uvu";
import { writeSafetensors } from "../../../src/files/index.ts";
import { tensorSummary } from "../../../src/inspect/explore/numbers.ts";
import { explore, TASK } from "../../support/explorer.ts";
import { fixturePath, readBytes } from "../../support/files.ts";
import { streamBytes } from "../../support/iterate.ts";

async function summaryOf(dtype, data, shape = [data.length]) {
  const file = await streamBytes(writeSafetensors({ w: { dtype, shape, data } }));
  return explore("f", { f: file }).tensor("w", TASK);
}

const counts = ({ histogram }) =>
  Object.fromEntries(histogram.flatMap(({ count }, at) => (count ? [[at, count]] : [])));

test("the figures and the histogram cover the finite values, and the others are counted", async () => {
  const summary = await summaryOf("float32", Float32Array.of(-2, 0, 0, 6, NaN, Infinity));
  assert.deepEqual(summary.numbers, { min: -2, mean: 1, max: 6, nans: 1, infinities: 1, zeros: 2 });
  assert.deepEqual(counts(summary), { 0: 1, 10: 2, 39: 1 });
  assert.deepEqual([summary.histogram[10].left, summary.histogram[39].right], [0, 6]);
  assert.equal(summary.first, "[-2, 0, 0, 6, NaN, Infinity]");
});

test("narrow floats, 64-bit integers, complex numbers and the widest range are right", async () => {
  assert.equal((await summaryOf("bfloat16", Uint16Array.of(0x3fc0, 0x7fc0))).numbers.max, 1.5);
  assert.equal((await summaryOf("int64", BigInt64Array.of(0n, 2n ** 63n - 1n))).numbers.max, "9223372036854775807");
  assert.equal((await summaryOf("complex64", Float32Array.of(3, 4), [1])).numbers.max, 5);
  const wide = await summaryOf("float64", Float64Array.of(-1.7e308, 1.7e308, 1.7e308, 1.7e308));
  assert.deepEqual(counts(wide), { 0: 1, 39: 3 });
  assert.equal(wide.numbers.mean.toPrecision(3), "8.50e+307");
});

test("a tensor without a spread has one bucket or none", async () => {
  assert.deepEqual((await summaryOf("int8", Int8Array.of(3, 3))).histogram, [{ left: 3, right: 3, count: 2 }]);
  assert.deepEqual((await summaryOf("float32", Float32Array.of(NaN))).histogram, []);
  assert.equal((await summaryOf("float32", new Float32Array(0))).first, "[]");
});

test("a large tensor is never read whole, reports its progress, and can be given up", async () => {
  const chunk = new Uint8Array(new Float32Array(2 ** 18).map((_, at) => at % 2).buffer);
  async function* chunks() {
    for (let at = 0; at < 40; at++) yield chunk;
  }
  const entry = { dtype: "float32", shape: [40 * 2 ** 18], read: assert.fail, stored: { size: 40 * 2 ** 20, chunks } };
  const shares = [];
  const summary = await tensorSummary("w", entry, {
    limits: {},
    onProgress: ({ done, total }) => shares.push(done / total),
  });
  assert.deepEqual(counts(summary), { 0: 20 * 2 ** 18, 39: 20 * 2 ** 18 });
  assert.deepEqual(shares, [0.4, 0.5, 0.9, 1]);
  await assert.rejects(tensorSummary("w", entry, { limits: { signal: AbortSignal.abort() } }), { name: "AbortError" });
});

test("every dtype of a checkpoint has a summary, and strings have no figures", async () => {
  const explorer = explore("cases/checkpoint/dtypes");
  const { tensors } = await explorer.weights();
  assert.ok(tensors.length > 10);
  for (const { name, dtype } of tensors) {
    const { numbers, first } = await explorer.tensor(name, TASK);
    assert.deepEqual([!numbers, first !== ""], [["string", "variant"].includes(dtype), true], name);
  }
  await assert.rejects(explorer.tensor("absent", TASK), { code: "NOT_FOUND" });
});

test("an index without its data still lists its variables", async () => {
  const explorer = explore("", { "ckpt-2.index": readBytes(fixturePath("cases/checkpoint/objects/ckpt-2.index")) });
  const { tensors, problem } = await explorer.weights();
  assert.ok(
    tensors.some(({ name }) => name === "save_counter"),
    String(tensors.map(({ name }) => name)),
  );
  assert.match(problem, /ckpt-2\.data-00000-of-00001/);
});

test.run();
