import assert from "node:assert/strict";
import { test } from "uvu";
import { openShards, writeShards } from "../../../src/files/index.ts";
import { BufferPool } from "../../../src/files/io/buffers.ts";
import { localDirectory } from "../../../src/fs/index.ts";
import { range } from "../../support/elements.ts";
import { temporaryFolder } from "../../support/files.ts";
import { toArray } from "../../support/iterate.ts";

test("memory is handed on once, and only where it fits", () => {
  const pool = new BufferPool();
  const bytes = pool.take(100);
  pool.give(bytes);
  assert.deepEqual([pool.take(101).length, pool.take(10).length], [101, 10]);
  assert.equal(pool.take(90), bytes);
  assert.notEqual(pool.take(90), bytes);
});

test("it keeps few buffers, and no large one", () => {
  const pool = new BufferPool();
  const given = [...range(40).map(() => new Uint8Array(8)), new Uint8Array(2 ** 22)];
  for (const bytes of given) pool.give(bytes);
  assert.equal(given.filter(({ length }) => given.includes(pool.take(length))).length, 16);
});

test("records outlive the memory that later files are read into", async () => {
  const records = range(120).map((number) => new Uint8Array(50_000 + number).fill(number));
  const directory = localDirectory(temporaryFolder());
  for (const compression of ["", "gzip", "snappy"]) {
    await writeShards(directory, "train", records, { count: 10, compression });
    const shards = await openShards(directory);
    assert.deepEqual((await toArray(shards.batches({ batchSize: 7 }))).flat(), records);
    const mixed = await toArray(shards.records({ shuffle: { seed: 1, buffer: 9 } }));
    assert.deepEqual(
      mixed.sort((a, b) => a[0] - b[0]),
      records,
    );
  }
});

test.run();
