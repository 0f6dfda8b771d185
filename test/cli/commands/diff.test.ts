import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { test } from "uvu";
import { tensorFrom } from "../../../src/index.ts";
import { casePath } from "../../support/cases.ts";
import { checkpointWith, frozenGraph, KERAS_EXPORT, matrix } from "../../support/checkpoints.ts";
import { fails, fileWith, succeeds } from "../../support/command.ts";
import { EVERY_DTYPE, float32 } from "../../support/tensors.ts";

async function differences(a, b) {
  const { stdout } = await fails(
    ["diff", await checkpointWith(a), await checkpointWith(b), "--json"],
    1,
    /differences/,
  );
  return JSON.parse(stdout);
}

test("diff exits with 0 for the same weights, in whatever format", async () => {
  const { bytes } = await succeeds(["export", KERAS_EXPORT]);
  assert.match(
    (await succeeds(["diff", KERAS_EXPORT, "-"], { stdin: bytes })).stdout,
    /the same weights\n +unchanged +8\n/,
  );
  await succeeds(["diff", await checkpointWith(EVERY_DTYPE), fileWith(frozenGraph(EVERY_DTYPE))]);
  await succeeds(["diff", casePath("checkpoint/dtypes"), casePath("checkpoint/dtypes")]);
});

test("diff lists what is added, removed, reshaped and changed", async () => {
  const { result, unchanged, added, removed, reshaped, changed } = await differences(
    { same: float32(1), old: float32(1), turned: float32(1, 2), w: float32(1, 2, 3) },
    { same: float32(1), new: float32(1), turned: matrix(2, 1, 2), w: float32(1.5, 0, 3) },
  );
  const dtype = "float32";
  assert.deepEqual([result, unchanged], ["different", 1]);
  assert.deepEqual([added, removed], [[{ name: "new", dtype, shape: [1] }], [{ name: "old", dtype, shape: [1] }]]);
  assert.deepEqual(reshaped, [{ name: "turned", dtype, shape: [2], newShape: [2, 1] }]);
  assert.deepEqual(changed, [{ name: "w", dtype, shape: [3], changedValues: 2, greatestDifference: 2 }]);
});

test("diff measures by value, in every kind of dtype", async () => {
  const complex = (...parts) => ({ dtype: "complex64", shape: [1], data: Float32Array.from(parts) });
  for (const [a, b, expected] of [
    [tensorFrom([1, 2], "float16"), tensorFrom([1, 2.5], "float16"), [1, 0.5]],
    [tensorFrom([1, 2], "float32"), tensorFrom([1, 2], "bfloat16"), [0, 0]],
    [tensorFrom([2n ** 60n], "int64"), tensorFrom([2n ** 60n + 1n], "int64"), [1, 1]],
    [complex(0, 0), complex(3, 4), [1, 5]],
    [float32(Number.NaN, 1), float32(0, 9), [2, "NaN"]],
    [tensorFrom(["a", "b"]), tensorFrom(["a", "c"]), [1, undefined]],
    [tensorFrom(["a"]), float32(1), [undefined, undefined]],
  ]) {
    const [{ changedValues, greatestDifference }] = (await differences({ w: a }, { w: b })).changed;
    assert.deepEqual([changedValues, greatestDifference], expected);
  }
});

test("diff names the path that is at fault, and needs two", async () => {
  const [sound, damaged] = [await checkpointWith({ w: float32(1) }), await checkpointWith({ w: float32(1) })];
  writeFileSync(`${damaged}.data-00000-of-00001`, "1234");
  for (const bad of [damaged, `${sound}-absent`, fileWith("some text")]) {
    for (const paths of [
      [sound, bad],
      [bad, sound],
    ]) {
      const { stderr } = await fails(["diff", ...paths], 1, /./);
      assert.ok(stderr.startsWith(`tfwire: ${bad}`), stderr);
    }
  }
  for (const paths of [[sound], [sound, sound, sound], ["-", "-"]]) await fails(["diff", ...paths], 2, /A B|only once/);
});

test("diff tells 0 from -0", async () => {
  assert.match(JSON.stringify(await differences({ w: float32(0, 1) }, { w: float32(-0, 1) })), /"w"/);
});

test.run();
