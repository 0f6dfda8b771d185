import assert from "node:assert/strict";
import { gunzipSync } from "node:zlib";
import { test } from "uvu";
import { memoryDirectory, snapshotDataset } from "../../../src/files/index.ts";
import { join } from "../../support/bytes.ts";
import { decompressed } from "../../support/compression.ts";
import { countingDirectory } from "../../support/directories.ts";
import { counting, INT64_SPEC, int64s, numberOf, numbers, range } from "../../support/elements.ts";
import { drain, toArray } from "../../support/iterate.ts";
import { pathsIn, tensorRecords } from "../../support/snapshots.ts";
import { settle, watched } from "../../support/sources.ts";

const FIRST_FILE = "custom-n/custom/00000000.snapshot";
const DATA = /\.snapshot$/;
const pass = (input, directory, options) => snapshotDataset(input, directory, { snapshotName: "n", ...options });
const reread = (directory, options) => numbers(pass(assert.fail, directory, options));

async function written(elements, options) {
  const directory = memoryDirectory();
  await toArray(pass(elements, directory, options));
  return directory;
}

test("compression sets how files are stored", async () => {
  const fileWith = async (compression) => (await written(counting(9), { compression })).files.get(FIRST_FILE);
  const plain = tensorRecords(counting(9));
  assert.deepEqual(await fileWith(""), plain);
  assert.deepEqual(join(gunzipSync(await fileWith("GZIP"))), plain);
  assert.deepEqual(await decompressed(await fileWith("SNAPPY"), "SNAPPY"), { bytes: plain });
});

test("snapshotName keeps snapshots apart, and has to be a name", async () => {
  const directory = await written(counting(1));
  await toArray(pass(counting(2), directory, { snapshotName: "other" }));
  assert.deepEqual([await reread(directory), await reread(directory, { snapshotName: "other" })], [[0], [0, 1]]);
  for (const snapshotName of [undefined, "", "a/../../b"]) {
    await assert.rejects(reread(directory, { snapshotName }), { path: "options.snapshotName" });
  }
});

test("shardSizeBytes starts a new file once one has reached it", async () => {
  const size = tensorRecords(counting(1)).length - 16;
  const directory = await written(counting(7), { shardSizeBytes: 3 * size });
  assert.deepEqual([pathsIn(directory, DATA).length, await reread(directory)], [3, range(7)]);
});

test("numWriterThreads is the number of files being written at once", async () => {
  const directory = memoryDirectory();
  const writes = { open: 0, most: 0 };
  async function write(path, chunks) {
    writes.most = Math.max(writes.most, ++writes.open);
    await directory.write(path, chunks);
    writes.open--;
  }
  await toArray(pass(counting(7), { ...directory, write }, { numWriterThreads: 3 }));
  assert.deepEqual([writes.most, await reread(directory)], [3, [0, 3, 6, 1, 4, 2, 5]]);
});

test("numReaderThreads is the number of files being read at once", async () => {
  const directory = await written(counting(7), { numWriterThreads: 3 });
  for (const numReaderThreads of [1, 2, 3]) {
    const opened = [];
    const open = (path) => (DATA.test(path) ? new Promise(() => opened.push(path)) : directory.open(path));
    const stop = new AbortController();
    const reading = reread({ ...directory, open }, { numReaderThreads, signal: stop.signal });
    await settle();
    assert.equal(opened.length, numReaderThreads);
    stop.abort();
    await assert.rejects(reading, { name: "AbortError" });
  }
  assert.deepEqual(await reread(directory, { numReaderThreads: 3 }), range(7));
});

test("writerBufferSize is how far the consumer may run ahead of a slow disk", async () => {
  for (const writerBufferSize of [1, 5]) {
    const directory = memoryDirectory();
    let release: () => void;
    const held = new Promise((resolve) => {
      release = resolve;
    });
    const write = (path, chunks, { like }) =>
      (DATA.test(like) ? held : Promise.resolve()).then(() => directory.write(path, chunks));
    const input = watched(counting(9));
    const passing = toArray(pass(input, { ...directory, write }, { writerBufferSize }));
    await settle();
    assert.equal(input.taken, writerBufferSize + 1);
    release();
    await passing;
    assert.deepEqual(await reread(directory), range(9));
  }
});

test("readerBufferSize is how far reading runs ahead of the consumer", async () => {
  const source = await written(Array(9).fill(int64s(range(40_000))));
  const elementsRead = [];
  for (const readerBufferSize of [1, 4, 2 ** 40]) {
    const directory = countingDirectory(source);
    const elements = pass(assert.fail, directory, { readerBufferSize });
    await elements.next();
    await settle();
    elementsRead.push(Math.floor(directory.bytesRead() / 320_000));
    await elements.return();
  }
  // Besides those that wait, one has been handed over and one is ready for a free place.
  assert.deepEqual(elementsRead, [3, 6, 9]);
});

test("reading ahead yields every whole element before damage", async () => {
  const directory = await written(counting(5));
  directory.files.set(FIRST_FILE, directory.files.get(FIRST_FILE).subarray(0, -1));
  const { values, error } = await drain(pass(assert.fail, directory, { readerBufferSize: 100 }));
  assert.deepEqual([values.map(numberOf), error.code], [range(4), "TRUNCATED"]);
});

test("shuffleOnRead shuffles files and not their elements, by the sum of seed and seed2", async () => {
  const directory = await written(counting(40), { numWriterThreads: 20 });
  const shuffled = (seed, seed2) => reread(directory, { shuffleOnRead: true, seed, seed2 });
  const [plain, order] = [await reread(directory, { seed: 1 }), await shuffled(1, 2)];
  assert.deepEqual(
    plain,
    range(20).flatMap((first) => [first, first + 20]),
  );
  assert.notDeepEqual(order, plain);
  assert.deepEqual(
    order,
    order.filter((value) => value < 20).flatMap((first) => [first, first + 20]),
  );
  assert.deepEqual(order.toSorted(), plain.toSorted());
  assert.deepEqual(await shuffled(3n, 0), order);
  assert.notDeepEqual(await shuffled(2, 2), order);
  assert.notDeepEqual(await shuffled(1, 3), order);
  assert.notDeepEqual(await shuffled(0, 0), await shuffled(0, 0));
});

test("writerPathPrefix moves the data and not the metadata, and readerPathPrefix finds it", async () => {
  const directory = await written(counting(2), { path: "/p", writerPathPrefix: "/fast" });
  assert.deepEqual(pathsIn(directory, /snapshot/), [`fast/p/${FIRST_FILE}`, "p/custom-n/snapshot.metadata"]);
  assert.deepEqual(await reread(directory, { path: "p", readerPathPrefix: "/fast/" }), [0, 1]);
  await assert.rejects(reread(directory, { path: "p" }), { code: "NOT_FOUND" });
});

test("readerPathPrefix opens the files that are listed without it", async () => {
  const directory = await written(counting(2));
  for (const name of [FIRST_FILE, `${FIRST_FILE}2`])
    directory.files.set(`mirror/${name}`, tensorRecords(counting(1, 7)));
  assert.deepEqual(await reread(directory, { readerPathPrefix: "mirror" }), [7]);
});

test("no path or prefix leads out of the directory", async () => {
  for (const options of [{ path: "../p" }, { writerPathPrefix: "/../p" }]) {
    await assert.rejects(written(counting(1), options), { code: "BAD_PATH" });
  }
  await assert.rejects(reread(await written(counting(1)), { readerPathPrefix: ".." }), { code: "BAD_PATH" });
});

test("elementSpec is checked when writing, and gives the structure when reading", async () => {
  await assert.rejects(written([int64s([1])], { elementSpec: INT64_SPEC }), { name: "EncodeError" });
  const elementSpec = { kind: "tuple", items: [INT64_SPEC] };
  assert.deepEqual(await toArray(pass(assert.fail, await written(counting(1)), { elementSpec })), [counting(1)]);
});

test.run();
