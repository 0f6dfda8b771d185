import assert from "node:assert/strict";
import { test } from "uvu";
import {
  httpDirectory,
  memoryDirectory,
  openCheckpoint,
  updateCheckpoint,
  writeCheckpoint,
} from "../../../src/files/index.ts";
import { localDirectory } from "../../../src/fs/index.ts";
import { casePath } from "../../support/cases.ts";
import { inMemory, KERAS_EXPORT, readEvery } from "../../support/checkpoints.ts";
import { countingDirectory } from "../../support/directories.ts";
import { fixturePath } from "../../support/files.ts";
import { fileHandler, withServer } from "../../support/http-server.ts";
import { float32 } from "../../support/tensors.ts";

const zeros = (count) => ({ dtype: "float32", shape: [count], data: new Float32Array(count) });
const DATA = "c.data-00000-of-00001";

async function written(tensors) {
  const directory = memoryDirectory();
  await writeCheckpoint(directory, "c", tensors);
  return directory;
}

test("readMany gives what read gives, whatever the format", async () => {
  const cases = ["dtypes", "many_shards", "objects", "slices"].map((name) => casePath(`checkpoint/${name}`));
  for (const path of [...cases, fixturePath("models/v1_sharded")]) {
    const checkpoint = await openCheckpoint(localDirectory(path));
    assert.deepEqual(
      Object.fromEntries(await checkpoint.readMany(checkpoint.entries.keys())),
      await readEvery(checkpoint),
    );
  }
});

test("opening 200 variables over HTTP and reading them all takes under ten requests, and so does copying them", async () => {
  const tensors = Array.from({ length: 200 }, (_, at) => [
    `w${at}`,
    { ...zeros(999), data: new Float32Array(999).fill(at) },
  ]);
  const asked = new Map(tensors.toReversed());
  for (const use of [
    async (checkpoint) => assert.deepEqual([...(await checkpoint.readMany(asked.keys()))], [...asked]),
    (checkpoint) => updateCheckpoint(checkpoint, memoryDirectory(), "c", {}),
  ]) {
    await withServer(fileHandler((await written(tensors)).files), async ({ url, requests }) => {
      await use(await openCheckpoint(httpDirectory(url)));
      assert.ok(requests.length < 10, `${requests.length} requests`);
    });
  }
});

test("readMany passes over a small gap, and not over a large one", async () => {
  const [a, b, c] = [float32(1), float32(2), float32(3)];
  const directory = countingDirectory(await written({ a, small: zeros(10), b, large: zeros(100_000), c }));
  const tensors = await (await openCheckpoint(directory)).readMany(["c", "a", "b"]);
  assert.deepEqual([...tensors.values()], [c, a, b]);
  assert.deepEqual(
    directory.reads.filter(({ path }) => path === DATA).map(({ length }) => length),
    [48, 4],
  );
});

test("each tensor of readMany has memory of its own", async () => {
  const checkpoint = await openCheckpoint(inMemory(KERAS_EXPORT));
  const tensors = [...(await checkpoint.readMany(["net/out/bias", "variables/7", "net/out/kernel"])).values()];
  assert.deepEqual(
    tensors.map(({ data }) => data.buffer.byteLength),
    [4, 4, 8],
  );
  assert.notEqual(tensors[0].data.buffer, tensors[1].data.buffer);
});

test("readMany refuses what is no list of names, and reports damage and replacement", async () => {
  const directory = await written({ a: float32(1), b: float32(2) });
  const checkpoint = await openCheckpoint(directory);
  for (const names of ["a", undefined, checkpoint.entries])
    await assert.rejects(checkpoint.readMany(names), { code: "BAD_VALUE" });
  await assert.rejects(checkpoint.readMany(["a", "x"]), { code: "NOT_FOUND", message: /"x"/ });
  await assert.rejects(checkpoint.readMany(["a"], { signal: AbortSignal.abort() }), { name: "AbortError" });
  directory.files.get(DATA)[7] ^= 1;
  await assert.rejects(checkpoint.readMany(["a", "b"]), { code: "BAD_CHECKSUM", message: /tensor "b"/ });
  const earlier = await openCheckpoint(directory);
  await writeCheckpoint(directory, "c", { a: float32(5) });
  await assert.rejects(earlier.readMany(["a", "b"]), { code: "CHANGED" });
});

test("a large tensor is copied a part at a time, and still checked", async () => {
  const source = await written({ big: zeros(5_000_000), empty: zeros(0), last: float32(1) });
  const [directory, copy] = [countingDirectory(source), memoryDirectory()];
  const checkpoint = await openCheckpoint(directory);
  await updateCheckpoint(checkpoint, copy, "c", {});
  assert.ok(directory.reads.every(({ length }) => length <= 2 ** 24));
  assert.equal(Buffer.compare(copy.files.get(DATA), source.files.get(DATA)), 0);
  source.files.get(DATA)[9] = 1;
  await assert.rejects(updateCheckpoint(checkpoint, copy, "d", {}), { code: "BAD_CHECKSUM", message: /"big"/ });
  assert.equal(copy.files.size, 3);
});

test.run();
