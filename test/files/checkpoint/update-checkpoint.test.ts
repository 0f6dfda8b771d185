import assert from "node:assert/strict";
import { cpSync, readdirSync } from "node:fs";
import fc from "fast-check";
import { test } from "uvu";
import { memoryDirectory, openCheckpoint, updateCheckpoint, writeCheckpoint } from "../../../src/files/index.ts";
import { localDirectory } from "../../../src/fs/index.ts";
import { hex } from "../../support/bytes.ts";
import { casePath } from "../../support/cases.ts";
import {
  blockOf,
  entryRow,
  headerRow,
  inMemory,
  KERAS_EXPORT,
  keyOf,
  matrix,
  openBundleOf,
  readEvery,
  tableOf,
} from "../../support/checkpoints.ts";
import { failEachChange, withoutRename } from "../../support/directories.ts";
import { fixturePath, temporaryFolder } from "../../support/files.ts";
import { interleaved } from "../../support/interleaving.ts";
import { check, randomBelow } from "../../support/random.ts";
import { float32 } from "../../support/tensors.ts";

const keras = await openCheckpoint(localDirectory(KERAS_EXPORT));
const weights = await keras.weights();
const readAll = async (directory, prefix?) => readEvery(await openCheckpoint(directory, prefix));

async function updated(checkpoint, changes) {
  const directory = memoryDirectory();
  await updateCheckpoint(checkpoint, directory, "new", changes);
  return readAll(directory);
}

test("any name that read takes changes every copy, and nothing else", async () => {
  const { keys } = weights.get("net/out/kernel");
  const expected = { ...(await readEvery(keras)), [keys[0]]: matrix(2, 7, 8), [keys[1]]: matrix(2, 7, 8) };
  for (const name of ["net/out/kernel", "variables/6", "trainable_variables/6", ...keys]) {
    assert.deepEqual(await updated(keras, { [name]: matrix(2, 7, 8) }), expected, name);
  }
});

test("a namesake with equal values is left alone", async () => {
  const all = await updated(await openCheckpoint(localDirectory(fixturePath("models/namesakes"))), { b: float32(1) });
  assert.deepEqual([all[keyOf("a")], all[keyOf("b")]], [float32(0), float32(1)]);
});

test("where copies cannot be told apart, a change must not depend on which is whose", async () => {
  const [first, second] = ["twin/bias@variables/3", "twin/bias@variables/5"];
  for (const changes of [{ [first]: float32(1, 2) }, { [first]: float32(1, 2), [second]: float32(3, 4) }]) {
    await assert.rejects(updated(keras, changes), { code: "AMBIGUOUS", message: /"_all_variables\/\d"/ });
  }
  const keys = [first, second].flatMap((name) => weights.get(name).keys);
  const same = await updated(keras, { [first]: float32(1, 2), [second]: float32(1, 2) });
  for (const key of keys) assert.deepEqual(same[key], float32(1, 2));
  const each = await updated(
    keras,
    keys.map((key, at) => [key, float32(at, 0)]),
  );
  for (const [at, key] of keys.entries()) assert.deepEqual(each[key], float32(at, 0));
});

test("what does not fit is refused before anything is written", async () => {
  const directory = memoryDirectory();
  const bias = "net/out/bias";
  for (const [changes, code, message] of [
    [{ missing: float32(1) }, "NOT_FOUND", /"missing"/],
    [{ [bias]: float32(1, 2) }, "BAD_VALUE", /expected float32 \[1\], found float32 \[2\]/],
    [{ [bias]: { dtype: "int32", shape: [1], data: Int32Array.of(1) } }, "BAD_VALUE", /found int32/],
    [{ [bias]: [1] }, "BAD_VALUE", /expected a tensor/],
    [{ [bias]: float32(1), [weights.get(bias).keys[1]]: float32(2) }, "BAD_VALUE", /one value for each variable/],
    [Promise.resolve({}), "BAD_VALUE", /await it first/],
  ]) {
    await assert.rejects(updateCheckpoint(keras, directory, "c", changes), { code, message });
  }
  await assert.rejects(updateCheckpoint(Promise.resolve(keras), directory, "c", {}), /await it first/);
  await assert.rejects(updateCheckpoint(keras, directory, "c", {}, { signal: AbortSignal.abort() }), {
    name: "AbortError",
  });
  assert.equal(directory.files.size, 0);
});

test("the new values are those at the call", async () => {
  const bias = float32(1);
  const writing = updated(keras, { "net/out/bias": bias });
  bias.data[0] = 2;
  assert.deepEqual((await writing)[keyOf("variables/7")], float32(1));
});

test("shards, slices, every dtype and format V1 are carried over, and can be changed", async () => {
  const cases = ["dtypes", "many_shards", "slices"].map((name) => casePath(`checkpoint/${name}`));
  for (const path of [...cases, fixturePath("models/v1_sharded"), fixturePath("models/v1_dtypes")]) {
    const checkpoint = await openCheckpoint(localDirectory(path));
    const before = await readEvery(checkpoint);
    assert.deepEqual(await updated(checkpoint, {}), before);
    const changes = Object.entries(before).map(([key, each]) => [key, { ...each, data: each.data.toReversed() }]);
    assert.deepEqual(await updated(checkpoint, changes), Object.fromEntries(changes));
  }
});

test("big-endian values are turned round, and those of an unknown dtype are copied", async () => {
  const data = hex("3f800000");
  const bigEndian = await openBundleOf(tableOf(blockOf([headerRow({ endianness: 1 }), entryRow("w", data)])), data);
  assert.deepEqual(await updated(bigEndian, {}), { w: float32(1) });
  const directory = memoryDirectory();
  const newer = await openBundleOf(tableOf(blockOf([headerRow(), entryRow("w", data, { dtype: 77 })])), data);
  await updateCheckpoint(newer, directory, "c", {});
  assert.deepEqual(
    [(await openCheckpoint(directory)).entries, directory.files.get("c.data-00000-of-00001")],
    [newer.entries, data],
  );
});

test("a checkpoint on disk is updated in place, whatever its number of shards", async () => {
  for (const name of ["many_shards", "slices"]) {
    const folder = temporaryFolder();
    cpSync(casePath(`checkpoint/${name}`), folder, { recursive: true });
    const directory = localDirectory(folder);
    const before = await readAll(directory);
    const [key, tensor] = Object.entries(before)[0];
    const change = { [key]: { ...tensor, data: tensor.data.toReversed() } };
    await updateCheckpoint(await openCheckpoint(directory), directory, "model", change, { updateState: false });
    assert.deepEqual(await readAll(directory), { ...before, ...change });
    assert.deepEqual(readdirSync(folder).sort(), ["model.data-00000-of-00001", "model.index"]);
  }
});

test("an update in place that fails at any step leaves one whole version", async () => {
  const change = { "net/out/bias": float32(9) };
  const versions = [await readEvery(keras), await updated(keras, change)];
  const failures = await failEachChange(
    () => inMemory(`${KERAS_EXPORT}/variables`),
    async (directory) => updateCheckpoint(await openCheckpoint(directory), directory, "variables", change),
    async (directory) => {
      const found = await readAll(directory, "variables");
      assert.deepEqual(found, versions[Number(found[keyOf("variables/7")].data[0] === 9)]);
    },
  );
  assert.ok(failures > 12);
});

test("overlapping updates in place succeed or fail with a code, and one whole version remains", () =>
  check(
    fc.asyncProperty(fc.nat(), fc.boolean(), async (seed, canRename) => {
      const directory = memoryDirectory();
      await writeCheckpoint(directory, "c", { a: float32(0), b: float32(0), kept: float32(7) });
      const outcomes = await interleaved(randomBelow(seed), (through) =>
        [1, 2].map(async (id) => {
          const own = through(canRename ? directory : withoutRename(directory));
          await updateCheckpoint(await openCheckpoint(own, "c"), own, "c", { a: float32(id), b: float32(id) });
        }),
      );
      for (const { reason } of outcomes) if (reason) assert.match(reason.code, /^(CONFLICT|CHANGED)$/, reason);
      const { a, b, kept } = await readAll(directory, "c");
      assert.deepEqual([a, kept], [b, float32(7)]);
    }),
    Number(process.env.TEST_RUNS ?? 60),
  ));

test("changing an old checkpoint in place does not make it the latest", async () => {
  const directory = memoryDirectory();
  for (const step of [1, 9]) await writeCheckpoint(directory, `ckpt-${step}`, { w: float32(step) });
  await updateCheckpoint(await openCheckpoint(directory, "ckpt-1"), directory, "ckpt-1", { w: float32(2) });
  assert.deepEqual(
    [await readAll(directory), await readAll(directory, "ckpt-1")],
    [{ w: float32(9) }, { w: float32(2) }],
  );
});

test.run();
