import assert from "node:assert/strict";
import { test } from "uvu";
import { memoryDirectory, openShards, writeShards } from "../../../src/files/index.ts";
import { localDirectory } from "../../../src/fs/index.ts";
import { countingDirectory } from "../../support/directories.ts";
import { range } from "../../support/elements.ts";
import { temporaryFolder } from "../../support/files.ts";
import { drain, toArray } from "../../support/iterate.ts";
import { randomBelow } from "../../support/random.ts";
import { frames } from "../../support/records.ts";
import { ascending, numbered, numberIn, numbersIn, readSet, writtenSet } from "../../support/shards.ts";
import { BROKEN, reusedChunks, settle, thenBreaks, thenStalls } from "../../support/sources.ts";

/** The same files, with `stream` in place of their own. It gets a file's bytes from the offset on, and its path. */
const streamed = (directory, stream) => ({
  list: directory.list,
  async open(path) {
    const file = await directory.open(path);
    return file && { ...file, stream: (offset) => stream(directory.files.get(path).subarray(offset), path) };
  },
});

/** Files of these numbers of records, which are numbered through. */
function unevenSet(lengths) {
  let next = 0;
  return memoryDirectory(
    lengths.map((length, at) => {
      next += length;
      return [`part-${at}`, frames(numbered(length, next - length))];
    }),
  );
}

test("batches run on across files, and share no memory", async () => {
  const shards = await openShards(unevenSet([3, 0, 1, 6]));
  const batches = await toArray(shards.batches({ batchSize: 4 }));
  assert.deepEqual(batches, [numbered(4), numbered(4, 4), numbered(2, 8)]);
  const buffers = batches.flatMap((batch) => [...new Set(batch.map(({ buffer }) => buffer))]);
  assert.equal(new Set(buffers).size, buffers.length);
  assert.deepEqual((await toArray(shards.batches())).flat(), numbered(10));
  for (const record of await toArray(shards.records())) assert.equal(record.buffer.byteLength, record.length);
});

test("workers get each record once, whatever their number and seeds", async () => {
  const shards = await openShards(unevenSet([20, 0, 7, 1, 12]));
  for (const count of [1, 2, 3, 5, 6, 9, 11, 64]) {
    for (const isShuffled of [false, true]) {
      const parts = range(count).map((index) =>
        numbersIn(
          shards.records({ shard: { index, count }, shuffle: isShuffled ? { seed: index, buffer: 4 } : undefined }),
        ),
      );
      assert.deepEqual(ascending((await Promise.all(parts)).flat()), range(40));
    }
  }
});

test("a worker fetches only its own files, and shares one only if there are too few", async () => {
  const directory = countingDirectory(await writtenSet(numbered(12), { count: 4 }));
  const shards = await openShards(directory);
  directory.reads.length = 0;
  assert.deepEqual(await numbersIn(shards.records({ shard: { index: 1, count: 2 } })), [3, 4, 5, 9, 10, 11]);
  assert.deepEqual(await numbersIn(shards.records({ shard: { index: 1, count: 8 } })), [3, 5]);
  assert.deepEqual([...new Set(directory.reads.map(({ path }) => path))], [shards.names[1], shards.names[3]]);
});

test("a seed fixes the order, which stored cursors count on", async () => {
  const directory = await writtenSet(numbered(12), { count: 6 });
  const shuffle = { seed: 7, buffer: 5 };
  assert.deepEqual(await readSet(directory, "", { shuffle }), [0, 6, 4, 5, 8, 2, 7, 9, 10, 1, 11, 3]);
  const orders = [0, 1, -1, 2 ** 32, 2 ** 53 - 1].map((seed) => readSet(directory, "", { shuffle: { seed } }));
  assert.equal(new Set((await Promise.all(orders)).map(String)).size, 5);
});

test("a shuffle mixes files even with a small buffer, and is even with a large one", async () => {
  const shards = await openShards(await writtenSet(numbered(1600), { count: 16 }));
  const firstFiles = new Set();
  for (const seed of range(40)) {
    const [batch] = await toArray(shards.batches({ shuffle: { seed, buffer: 16 }, batchSize: 16 }));
    const files = batch.map((record) => Math.floor(numberIn(record) / 100));
    assert.equal(new Set(files).size, 4);
    for (const file of files) firstFiles.add(file);
  }
  assert.equal(firstFiles.size, 16);

  const three = await openShards(unevenSet([3]));
  const counts = new Map();
  for (const seed of range(1200)) {
    const order = String(await numbersIn(three.records({ shuffle: { seed } })));
    counts.set(order, (counts.get(order) ?? 0) + 1);
  }
  assert.equal(counts.size, 6);
  for (const count of counts.values()) assert.ok(count > 150 && count < 250, `${count} of 1,200`);
});

test("a stored cursor resumes any pass at any record, however the bytes arrive", async () => {
  const below = randomBelow();
  for (let run = 0; run < 120; run++) {
    const directory =
      below(3) === 0
        ? await writtenSet(numbered(below(60)), { count: 1 + below(7), compression: "gzip" })
        : unevenSet(range(1 + below(8)).map(() => below(12)));
    const count = 1 + below(2) * below(10);
    const shuffle = below(3) > 0 ? { seed: below(99), buffer: 1 + below(15) } : undefined;
    const options = { shard: { index: below(count), count }, shuffle };
    const expected = await readSet(directory, "", options);
    const found = [];
    let stored = "{}";
    for (let isOver = false; !isOver; ) {
      const shards = await openShards(streamed(directory, (bytes) => reusedChunks(bytes, 5 + below(90))));
      const cursor = JSON.parse(stored);
      const batchSize = below(4) || undefined;
      const pass = below(2)
        ? shards.records({ ...options, cursor })
        : shards.batches({ ...options, cursor, batchSize });
      let left = 1 + below(4);
      for await (const item of pass) {
        found.push(...[item].flat().map(numberIn));
        stored = JSON.stringify(cursor);
        if (--left === 0) break;
      }
      isOver = left > 0;
      if (!isOver) assert.equal(JSON.stringify(cursor), stored);
    }
    assert.deepEqual(found, expected);
    assert.deepEqual(await readSet(directory, "", { ...options, cursor: JSON.parse(stored) }), []);
  }
});

test("a cursor resumes within a buffer of many chunks, and reads no file that is done", async () => {
  const records = range(64).map((number) => new Uint8Array(30_000).fill(number));
  const directory = countingDirectory(await writtenSet(records, { count: 16 }));
  const shards = await openShards(directory);
  const shuffle = { seed: 1, buffer: 32 };
  const all = await toArray(shards.records({ shuffle }));
  const cursor = {};
  let seen = 0;
  for await (const _ of shards.records({ shuffle, cursor })) if (++seen === 55) break;
  assert.ok(JSON.stringify(cursor).length < 200);
  directory.reads.length = 0;
  assert.deepEqual(await toArray(shards.records({ shuffle, cursor })), all.slice(55));
  assert.ok(directory.bytesRead() < 36 * 30_000);
});

test("after a source has failed, the cursor loses no record", async () => {
  const directory = await writtenSet(numbered(50), { count: 5 });
  const failing = streamed(directory, (bytes, path) =>
    path.includes("00003-") ? thenBreaks([bytes.subarray(0, 100)]) : reusedChunks(bytes, 50),
  );
  for (const shuffle of [undefined, { seed: 3, buffer: 6 }]) {
    const cursor = {};
    const { values, error } = await drain((await openShards(failing)).batches({ shuffle, cursor, batchSize: 8 }));
    assert.equal(error, BROKEN);
    const rest = await readSet(directory, "", { shuffle, cursor });
    assert.deepEqual([...values.flat().map(numberIn), ...rest], await readSet(directory, "", { shuffle }));
  }
});

test("a cursor of another set or of other options is refused", async () => {
  const directory = await writtenSet(numbered(20, 10), { count: 2 });
  const options = { shard: { index: 0, count: 2 }, shuffle: { seed: 1, buffer: 4 } };
  const cursor = { offset: 0 };
  for await (const _ of (await openShards(directory)).records({ ...options, cursor })) break;
  const stored = JSON.stringify(cursor);
  const others = [
    { shard: { index: 1, count: 2 } },
    { shard: undefined },
    { shuffle: { seed: 2, buffer: 4 } },
    { shuffle: { seed: 1 } },
    { shuffle: undefined },
  ];
  for (const other of others) {
    await assert.rejects(readSet(directory, "", { ...options, ...other, cursor }), /options\.cursor.*this order/);
  }
  for (const [records, count] of [
    [numbered(20, 40), 2],
    [numbered(21, 10), 2],
    [numbered(20, 10), 4],
  ]) {
    const other = await writtenSet(records, { count });
    await assert.rejects(readSet(other, "", { ...options, cursor }), /options\.cursor.*this set/);
  }
  const spoiled = [{ skip: -1 }, { place: [9, 0] }, { place: [1, 0, 0] }, { place: [1, 0, 1, 0, 0] }, { place: "0" }];
  for (const bad of [stored, { offset: 40 }, ...spoiled.map((change) => ({ ...cursor, ...change }))]) {
    await assert.rejects(readSet(directory, "", { ...options, cursor: bad }), { code: "BAD_VALUE" });
  }
  assert.equal(JSON.stringify(cursor), stored);
  const moved = memoryDirectory(Array.from(directory.files, ([path, bytes]) => [`copy/${path}`, bytes]));
  assert.equal((await readSet(moved, "copy", { ...options, cursor })).length, 9);
});

test("damage names its file, and comes in its turn", async () => {
  const directory = await writtenSet(numbered(9), { count: 3 });
  const file = "train-00001-of-00003";
  directory.files.get(file)[12] ^= 1;
  const shards = await openShards(directory);
  const { values, error } = await drain(shards.records());
  assert.deepEqual([values, error.code, error.file, error.record], [numbered(3), "BAD_CHECKSUM", file, 0]);
  const seen = [];
  for await (const record of shards.records({ onDamage: (damage) => seen.push(damage.file) })) {
    seen.push(numberIn(record));
    await settle();
  }
  assert.deepEqual(seen, [0, 1, 2, file, 4, 5, 6, 7, 8]);
  await assert.rejects(toArray(shards.records({ maxBytes: 0 })), { code: "TOO_LARGE", file: shards.names[0] });
});

test("the next files are fetched while one is read, few are open, and all are closed", async () => {
  const folder = streamed(await writtenSet(numbered(24), { count: 12 }), (bytes) => reusedChunks(bytes, 20));
  for (const [shuffle, most] of [
    [undefined, 3],
    [{ seed: 1, buffer: 2 }, 5],
  ]) {
    const directory = countingDirectory(folder);
    const shards = await openShards(directory);
    for await (const _ of shards.records({ shuffle })) {
      assert.equal(directory.streams.open, most);
      break;
    }
    assert.equal(directory.streams.open, 0);
    assert.equal((await toArray(shards.records({ shuffle }))).length, 24);
    assert.deepEqual(directory.streams, { open: 0, most });
  }
});

test("a stalled fetch holds up neither a break nor an abort", async () => {
  const directory = await writtenSet(numbered(4), { count: 2 });
  const shards = await openShards(
    streamed(directory, (bytes, path) => (path.includes("00001-") ? thenStalls([]) : reusedChunks(bytes, 99))),
  );
  for await (const record of shards.records()) if (numberIn(record) === 1) break;
  const controller = new AbortController();
  const draining = drain(shards.records({ signal: controller.signal }));
  await settle();
  controller.abort(BROKEN);
  assert.deepEqual(await draining, { values: numbered(2), error: BROKEN });
});

test("a set that is replaced during a pass is CHANGED, and a shard that goes is NOT_FOUND", async () => {
  const changes = [
    [(directory) => writeShards(directory, "train", numbered(8, 1), { count: 8 }), "CHANGED"],
    [(directory) => writeShards(directory, "train", numbered(8, 1), { count: 2 }), "CHANGED"],
    [(directory) => directory.remove("train-00006-of-00008"), "NOT_FOUND"],
  ];
  for (const [change, code] of changes) {
    const directory = localDirectory(temporaryFolder());
    await writeShards(directory, "train", numbered(8), { count: 8 });
    const pass = (await openShards(directory)).records();
    await pass.next();
    await change(directory);
    const { values, error } = await drain(pass);
    assert.deepEqual([values, error.code], [numbered(values.length, 1), code]);
  }
});

test("bad options are refused", async () => {
  const directory = unevenSet([1]);
  const cases = [
    [{ shard: 2 }, /options\.shard:/],
    [{ shard: { index: 2, count: 2 } }, /shard\.index.*from 0 to 1/],
    [{ shard: { index: 0.5, count: 2 } }, /shard\.index/],
    [{ shard: { index: 0 } }, /shard\.count/],
    [{ shuffle: true }, /options\.shuffle:/],
    [{ shuffle: {} }, /shuffle\.seed/],
    [{ shuffle: { seed: 0.5 } }, /shuffle\.seed/],
    [{ shuffle: { seed: 1, buffer: 0 } }, /shuffle\.buffer/],
    [{ shuffle: { seed: 1, bufferSize: 9 } }, /bufferSize/],
    [{ offset: 17 }, /options\.offset/],
    [{ growing: true, cursor: {} }, /options\.growing/],
    [{ batchSize: 2 }, /options\.batchSize: expected one of this call's/],
    [{ maxBytes: "1MB" }, /options\.maxBytes/],
  ];
  for (const [options, expected] of cases) await assert.rejects(readSet(directory, "", options), expected);
  await assert.rejects(toArray((await openShards(directory)).batches({ batchSize: 0 })), /options\.batchSize/);
  await assert.rejects(
    openShards(directory, "", { shuffle: { seed: 1 } }),
    /options\.shuffle: expected one of this call's/,
  );
  await assert.rejects(openShards(directory, { shuffle: { seed: 1 } }), /pattern/);
});

test.run();
