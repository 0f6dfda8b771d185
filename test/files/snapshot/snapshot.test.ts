import assert from "node:assert/strict";
import { test } from "uvu";
import { openSnapshot, UNKNOWN_CARDINALITY } from "../../../src/files/index.ts";
import { localDirectory } from "../../../src/fs/index.ts";
import { CardinalityOptions_ComputeLevel, DataType } from "../../../src/index.ts";
import { casePath } from "../../support/cases.ts";
import { countingDirectory } from "../../support/directories.ts";
import { counting, INT64_SPEC, int64, int64s, numbers, range } from "../../support/elements.ts";
import { drain, toArray } from "../../support/iterate.ts";
import { caseDirectory, shardedDirectory } from "../../support/snapshots.ts";

const { CARDINALITY_COMPUTE_LOW: LOW, CARDINALITY_COMPUTE_MODERATE: MODERATE } = CardinalityOptions_ComputeLevel;
const dealt = (items, shards) => range(shards).map((shard) => items.filter((_, at) => at % shards === shard));
const ascending = (list) => list.toSorted((a, b) => a - b);

test("cycleLength gives the orders that TensorFlow gives with that many processors", async () => {
  const snapshot = await openSnapshot(shardedDirectory(dealt(counting(12), 5)), { cycleLength: 2 });
  assert.deepEqual(await numbers(snapshot.elements()), [0, 1, 5, 6, 10, 11, 2, 3, 7, 8, 4, 9]);
  for (const cycleLength of [5, 2 ** 40])
    assert.deepEqual(await numbers(snapshot.elements({ cycleLength })), range(12));
});

test("shard gives each element to one worker, however many there are", async () => {
  const snapshot = await openSnapshot(shardedDirectory(dealt(counting(12), 3)));
  for (const count of [1, 2, 3, 5, 13]) {
    const parts = await Promise.all(
      range(count).map((index) => numbers(snapshot.elements({ shard: { index, count } }))),
    );
    assert.deepEqual(ascending(parts.flat()), range(12));
    assert.equal(parts.filter((part) => part.length > 0).length, Math.min(count, 12));
  }
});

test("shard reads only the worker's files if there are enough for all", async () => {
  const directory = countingDirectory(shardedDirectory(dealt(counting(12), 3)));
  const snapshot = await openSnapshot(directory, { shard: { index: 1, count: 3 } });
  directory.reads.length = 0;
  assert.deepEqual(await numbers(snapshot.elements()), [1, 4, 7, 10]);
  assert.deepEqual([...new Set(directory.reads.map(({ path }) => path))], [snapshot.files[1]]);
});

test("a shard that cannot be found without a listing is missed aloud, by workers too", async () => {
  const snapshot = await openSnapshot({ open: caseDirectory("save/many_shards").open });
  await assert.rejects(toArray(snapshot.elements({ shard: { index: 0, count: 2 } })), /expected 30 elements/);
});

test("elements refuses options that make no sense", async () => {
  const snapshot = await openSnapshot(shardedDirectory([counting(1)]));
  for (const options of [{ cycleLength: 0 }, { shard: { index: 2, count: 2 } }, { shard: { index: 0 } }]) {
    await assert.rejects(toArray(snapshot.elements(options)), { name: "EncodeError" });
  }
  await assert.rejects(openSnapshot(shardedDirectory([]), { elementSpec: "int64" }), { path: "options.elementSpec" });
});

test("elements closes every file when the loop is left, and stops on an abort", async () => {
  const directory = countingDirectory(localDirectory(casePath("save/many_shards")));
  const snapshot = await openSnapshot(directory, { cycleLength: 4 });
  for await (const _ of snapshot.elements()) if (directory.streams.open === 4) break;
  assert.deepEqual(directory.streams, { open: 0, most: 4 });
  const stop = new AbortController();
  const elements = snapshot.elements({ signal: stop.signal });
  await elements.next();
  stop.abort();
  await assert.rejects(elements.next(), { name: "AbortError" });
});

for (const [name, low, moderate] of [
  ["save/gzip", 6, 6],
  ["save/empty", 0, 0],
  ["save/checkpointed", UNKNOWN_CARDINALITY, 5],
  ["distributed/auto", 6, 6],
  ["snapshot/none", UNKNOWN_CARDINALITY, 7],
  ["snapshot/auto", UNKNOWN_CARDINALITY, UNKNOWN_CARDINALITY],
  ["legacy/many_files", UNKNOWN_CARDINALITY, 30],
  ["legacy/snappy", UNKNOWN_CARDINALITY, 6],
  ["legacy/empty", UNKNOWN_CARDINALITY, 0],
  ["legacy/gzip", UNKNOWN_CARDINALITY, UNKNOWN_CARDINALITY],
  ["legacy/v0_snappy", UNKNOWN_CARDINALITY, UNKNOWN_CARDINALITY],
]) {
  test(`cardinality of ${name} is ${low} without reading, and ${moderate} from headers`, async () => {
    const directory = countingDirectory(caseDirectory(name));
    const snapshot = await openSnapshot(directory);
    const calls = directory.opened.length + directory.reads.length;
    assert.equal(await snapshot.cardinality(LOW), low);
    assert.equal(directory.opened.length + directory.reads.length, calls);
    // Only the search for an index looks into data files while opening.
    if (snapshot.flavor !== "snapshot") assert.ok(directory.reads.every(({ path }) => !snapshot.files.includes(path)));
    assert.equal(await snapshot.cardinality(MODERATE), moderate);
  });
}

test("cardinality at the moderate level reads the headers and not the data", async () => {
  const directory = countingDirectory(shardedDirectory([Array(10).fill(int64s(range(1000)))]));
  const snapshot = await openSnapshot(directory);
  directory.reads.length = 0;
  assert.deepEqual([await snapshot.cardinality(MODERATE), directory.bytesRead()], [10, 11 * 12]);
});

/** What `Dataset.snapshot` writes for elements of two int64 components. */
function cachedPairs(pairs, shards) {
  const tensors = dealt(pairs, shards).map((shard) => shard.flat().map(int64));
  return shardedDirectory(tensors, { graphHash: "1", dtype: [DataType.DT_INT64, DataType.DT_INT64] });
}

const indexed = (count) => range(count).map((index) => [index, 100 + index]);

test("elements drops the index of Dataset.snapshot, and keeps the order that it tells", async () => {
  for (const [count, shards] of [
    [1, 1],
    [3, 3],
    [4, 3],
    [20, 1],
    [20, 8],
  ]) {
    const snapshot = await openSnapshot(cachedPairs(indexed(count), shards));
    assert.deepEqual(await toArray(snapshot.elements()), counting(count, 100));
    assert.equal(snapshot.elementSpec.kind, "tensor");
  }
});

test("elements keeps a first component that is no index", async () => {
  const labelled = range(6).map((index) => [index % 2, index]);
  const elements = await toArray((await openSnapshot(cachedPairs(labelled, 2))).elements({ cycleLength: 2 }));
  assert.deepEqual(
    elements,
    labelled.map((pair) => pair.map(int64)),
  );
});

test("elements stops where what looked like an index is none, and elementSpec settles it", async () => {
  const directory = cachedPairs([...indexed(3), [9, 9]], 1);
  const { values, error } = await drain((await openSnapshot(directory)).elements());
  assert.deepEqual([values.length, error.code], [3, "AMBIGUOUS"]);
  const pairs = await openSnapshot(directory, { elementSpec: { kind: "tuple", items: [INT64_SPEC, INT64_SPEC] } });
  assert.deepEqual((await toArray(pairs.elements()))[3], [int64(9), int64(9)]);
  const named = await openSnapshot(directory, { elementSpec: { kind: "dict", fields: new Map([["x", INT64_SPEC]]) } });
  assert.deepEqual((await toArray(named.elements()))[3], { x: int64(9) });
});

test("an indexed snapshot that is cut opens, and gives what is whole", async () => {
  const directory = cachedPairs(indexed(2), 1);
  const [path] = (await openSnapshot(directory)).files;
  directory.files.set(path, directory.files.get(path).subarray(0, -1));
  const { values, error } = await drain((await openSnapshot(directory)).elements());
  assert.deepEqual([values, error.code], [[int64(100)], "TRUNCATED"]);
});

test.run();
