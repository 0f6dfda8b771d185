import assert from "node:assert/strict";
import { test } from "uvu";
import { memoryDirectory, openShards, readColumns, readRecordBatches, writeShards } from "../../../src/files/index.ts";
import { Example, exampleFrom, exampleParser } from "../../../src/index.ts";
import { recordsOf } from "../../support/command.ts";

const NUMBERS = {
  id: { dtype: "int64", shape: [] },
  list: { dtype: "int64", as: "int32" },
  padded: { dtype: "float32", shape: [-1] },
  rare: { dtype: "float32", shape: [], default: -1 },
};
const ALL = { ...NUMBERS, name: { dtype: "string", shape: [] }, words: { dtype: "string", as: "text" } };
const rowOf = (at) => ({
  id: BigInt(at) << 40n,
  list: new Int32Array(at % 4).fill(at),
  padded: new Float32Array(at % 3).fill(at),
  rare: at % 7 ? undefined : at,
  name: `row ${at}`,
  words: ["a", "é"].slice(at % 2),
});
const encoded = (row) => Example.encode(exampleFrom(row));
const RECORDS = Array.from({ length: 100 }, (_, at) => encoded(rowOf(at)));

async function all(items, found = []) {
  for await (const item of items) found.push(item);
  return found;
}

/** Chunks that all lie in one piece of memory. */
function* lent(bytes, size) {
  const memory = new Uint8Array(size);
  for (let at = 0; at < bytes.length; at += size) {
    memory.set(bytes.subarray(at, at + size));
    yield memory.subarray(0, Math.min(size, bytes.length - at));
  }
}

test("readColumns gives what exampleParser gives for each batch, however the bytes arrive", async () => {
  const file = await recordsOf(RECORDS);
  for (const spec of [NUMBERS, ALL, {}]) {
    for (const batchSize of [1, 32, 2 ** 40, undefined]) {
      for (const size of [50, 1000, file.length]) {
        const expected = (await all(readRecordBatches(lent(file, size), { batchSize }))).map(exampleParser(spec));
        assert.deepEqual(await all(readColumns(lent(file, size), spec, { batchSize })), expected);
      }
    }
  }
});

test("the records before damage come as a last batch, and a cursor resumes after a batch", async () => {
  const file = await recordsOf(RECORDS);
  const found = [];
  await assert.rejects(all(readColumns(file.subarray(0, -1), ALL, { batchSize: 64 }), found), { code: "TRUNCATED" });
  assert.deepEqual(
    found.map(({ id }) => id.shape[0]),
    [64, 35],
  );
  const cursor = { offset: 0 };
  await readColumns(file, ALL, { batchSize: 64, cursor }).next();
  assert.deepEqual(await all(readColumns(file, ALL, { batchSize: 64, cursor })), [
    exampleParser(ALL)(RECORDS.slice(64)),
  ]);
});

for (const [bad, pattern] of [
  [{ id: 0.5 }, /Example\["id"\]: expected int64, found float32/],
  [{ list: 2n ** 40n }, /Example\["list"\]: expected int32/],
]) {
  test(`a record that does not fit is named by its place, and moves no cursor: ${pattern.source}`, async () => {
    const records = RECORDS.with(70, encoded({ ...rowOf(70), ...bad }));
    const offsetOf = (count) => records.slice(0, count).reduce((sum, { length }) => sum + 16 + length, 0);
    const [cursor, found] = [{ offset: 0 }, []];
    const reading = all(readColumns(lent(await recordsOf(records), 500), NUMBERS, { batchSize: 32, cursor }), found);
    await assert.rejects(reading, {
      name: "FileError",
      code: "BAD_FORMAT",
      record: 70,
      offset: offsetOf(70),
      message: pattern,
    });
    assert.deepEqual([found.length, cursor.offset], [2, offsetOf(64)]);
    const directory = memoryDirectory();
    await writeShards(directory, "a", records, { count: 2 });
    const columns = (await openShards(directory, "a")).columns(NUMBERS, { batchSize: 90 });
    await assert.rejects(all(columns), { file: "a-00001-of-00002", record: 20, message: pattern });
  });
}

test("readColumns refuses a bad spec or option, and a batch past maxBytes", async () => {
  const file = await recordsOf(RECORDS);
  await assert.rejects(all(readColumns(file, { id: { dtype: "int8" } })), { path: 'spec["id"]' });
  await assert.rejects(all(readColumns(file, ALL, { shuffle: { seed: 1 } })), /shuffle/);
  await assert.rejects(all(readColumns(file, NUMBERS, { maxBytes: 300 })), { code: "TOO_LARGE", option: "maxBytes" });
});

test("shards.columns follows shards.batches, with shuffle, shard and the cursor", async () => {
  const directory = memoryDirectory();
  await writeShards(directory, "a", RECORDS, { count: 3 });
  const shards = await openShards(directory, "a");
  for (const order of [{}, { shuffle: { seed: 5, buffer: 20 } }, { shard: { index: 1, count: 5 } }]) {
    const options = { ...order, batchSize: 8 };
    const expected = (await all(shards.batches(options))).map(exampleParser(ALL));
    const cursor = {};
    const first = shards.columns(ALL, { ...options, cursor });
    const { value } = await first.next();
    await first.return();
    assert.deepEqual(await all(shards.columns(ALL, { ...options, cursor }), [value]), expected);
  }
});

test.run();
