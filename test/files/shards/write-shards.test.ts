import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import { test } from "uvu";
import { memoryDirectory, openShards, writeShards } from "../../../src/files/index.ts";
import { localDirectory } from "../../../src/fs/index.ts";
import { DISK_FULL, failEachChange, failingDirectory, stallingDirectory } from "../../support/directories.ts";
import { range } from "../../support/elements.ts";
import { temporaryFolder } from "../../support/files.ts";
import { interleaved } from "../../support/interleaving.ts";
import { drain } from "../../support/iterate.ts";
import { runUntilKilled } from "../../support/killed.ts";
import { randomBelow } from "../../support/random.ts";
import { frames } from "../../support/records.ts";
import { directoryOf, numbered, numberIn, readSet, writtenSet } from "../../support/shards.ts";
import { BROKEN, thenBreaks, thenStalls } from "../../support/sources.ts";

const pathsOf = (directory) => [...directory.files.keys()].sort();

test("by count, shards keep the order and differ by at most one record", async () => {
  const directory = memoryDirectory();
  const names = await writeShards(directory, "data/train.tfrecord", numbered(8), { count: 3 });
  assert.deepEqual(
    names,
    range(3).map((index) => `data/train.tfrecord-0000${index}-of-00003`),
  );
  assert.deepEqual(pathsOf(directory), names);
  assert.deepEqual(
    names.map((name) => directory.files.get(name)),
    [numbered(3), numbered(3, 3), numbered(2, 6)].map(frames),
  );
});

test("by size, a shard holds what fits, and a larger record lies alone", async () => {
  const records = [24, 24, 200, 0, 1, 60].map((length) => new Uint8Array(length).fill(length));
  const directory = await writtenSet(records, { shardSizeBytes: 80 });
  assert.deepEqual(
    pathsOf(directory).map((name) => directory.files.get(name)),
    [records.slice(0, 2), [records[2]], records.slice(3, 5), [records[5]]].map(frames),
  );
});

test("too few records leave empty shards", async () => {
  for (const compression of ["", "gzip", "zlib", "snappy"]) {
    assert.deepEqual(await readSet(await writtenSet(numbered(2), { count: 5, compression }), "train@5"), [0, 1]);
    assert.deepEqual(await readSet(await writtenSet([], { shardSizeBytes: 9, compression }), "train@1"), []);
  }
});

test("each shard is compressed on its own, and takes the suffix", async () => {
  const directory = await writtenSet(numbered(4), { count: 2, compression: "gzip", suffix: ".gz" });
  assert.deepEqual(new Uint8Array(gunzipSync(directory.files.get("train-00001-of-00002.gz"))), frames(numbered(2, 2)));
  assert.deepEqual(await readSet(directory, "train@2.gz"), range(4));
});

test("a source may refill one buffer, and may be the set that is replaced", async () => {
  async function* refilled() {
    const buffer = new Uint8Array(6);
    for (const number of range(40_000, 100_000)) yield buffer.fill(0).map((_, at) => String(number).charCodeAt(at));
  }
  const directory = localDirectory(temporaryFolder());
  await writeShards(directory, "train", refilled(), { count: 3 });
  for (const options of [{ count: 3, compression: "gzip" }, { shardSizeBytes: 100_000 }]) {
    const names = await writeShards(directory, "train", (await openShards(directory)).records(), options);
    assert.deepEqual((await directory.list("")).sort(), names);
    assert.deepEqual(await readSet(directory), range(40_000, 100_000));
  }
});

test("it removes only the shards of its prefix and suffix", async () => {
  const others = ["notes.txt", "train", "train-00000-of-00002.gz", "train-b-00000-of-00001", "x/train-00000-of-00001"];
  const directory = directoryOf("train-00000-of-00002", "train-00001-of-00002", "train-00004-of-00009", ...others);
  const names = await writeShards(directory, "train", numbered(3), { count: 1 });
  assert.deepEqual(pathsOf(directory), [...others, ...names].sort());
});

test("a source that fails or is aborted changes nothing", async () => {
  for (const directory of [memoryDirectory(), await writtenSet(numbered(4), { count: 2 })]) {
    const before = new Map(directory.files);
    await assert.rejects(writeShards(directory, "train", thenBreaks(numbered(9)), { count: 2 }), BROKEN);
    await assert.rejects(writeShards(directory, "train", [...numbered(3), "3"], { count: 2 }), /records\[3\]/);
    const controller = new AbortController();
    function* aborting() {
      yield* numbered(3);
      controller.abort(BROKEN);
    }
    const options = { count: 2, signal: controller.signal };
    await assert.rejects(writeShards(directory, "train", thenStalls(aborting()), options), BROKEN);
    assert.deepEqual(new Map(directory.files), before);
  }
});

test("after a failure at any change, a first set is whole or does not open", async () => {
  const write = (directory) => writeShards(directory, "train", numbered(6), { count: 3 });
  const failures = await failEachChange(memoryDirectory, write, async (directory, error, how) => {
    if (error && !how.dies) assert.deepEqual(pathsOf(directory), []);
    for (const pattern of ["", "train", "train-*", "train@3"]) {
      const found = await readSet(directory, pattern).catch(({ code }) => code);
      if (found !== "NOT_FOUND" || !error) assert.deepEqual(found, range(6));
    }
    const names = await write(directory);
    assert.deepEqual(pathsOf(directory), names);
  });
  assert.ok(failures > 20);
});

for (const count of [1, 2, 3, 4]) {
  test(`after a failure at any change, 3 shards or the ${count} that replace them open whole`, async () => {
    const write = (directory) => writeShards(directory, "train", numbered(8, 10), { count, compression: "gzip" });
    const prepare = () => writtenSet(numbered(6), { count: 3, compression: "gzip" });
    await failEachChange(prepare, write, async (directory, error) => {
      const found = await readSet(directory);
      assert.deepEqual(found, error && found[0] === 0 ? range(6) : range(8, 10));
      for (const pattern of ["train", "train-*", `train@${found[0] === 0 ? 3 : count}`]) {
        assert.deepEqual(await readSet(directory, pattern, { compression: "gzip" }), found);
      }
      await assert.rejects(writeShards(directory, "train", thenBreaks(numbered(2)), { count }), BROKEN);
      assert.deepEqual(await readSet(directory), found);
      const names = await write(directory);
      assert.deepEqual(pathsOf(directory), names);
    });
  });
}

test("a failed write of another count leaves the earlier files as they were", async () => {
  const directory = await writtenSet(numbered(6), { count: 3 });
  const before = new Map(directory.files);
  await assert.rejects(writeShards(failingDirectory(directory, 5), "train", numbered(8), { count: 4 }), DISK_FULL);
  assert.deepEqual(new Map(directory.files), before);
});

test("a writer that is killed among its shards leaves a whole version, and the next one tidies up", async () => {
  const folder = temporaryFolder();
  await writeShards(localDirectory(folder), "train", numbered(6), { count: 3 });
  runUntilKilled(
    folder,
    `const rename = (from, to) => (to.startsWith("train-00002") ? die() : directory.rename(from, to));
    const records = ["7", "8", "9"].map((text) => Buffer.from(text));
    await files.writeShards({ ...directory, rename }, "train", records, { count: 3 });`,
  );
  assert.deepEqual(await readSet(localDirectory(folder), "train@3"), [7, 8, 9]);
  const names = await writeShards(localDirectory(folder), "train", numbered(2), { count: 2 });
  assert.deepEqual(readdirSync(folder).sort(), names);
});

test("of two writers, the second fails", async () => {
  const directory = memoryDirectory();
  const slow = stallingDirectory(directory, /^train-00001/);
  const first = writeShards(slow, "train", numbered(3), { count: 3 });
  await slow.reached;
  await assert.rejects(writeShards(directory, "train", numbered(2, 10), { count: 2 }), { code: "CONFLICT" });
  slow.resume();
  const names = await first;
  assert.deepEqual([pathsOf(directory), await readSet(directory)], [names, range(3)]);
});

test("whatever the order of writers, readers and failures, each reader gets one version", async () => {
  const below = randomBelow();
  const version = (number) => range(6, 10 * (number + 1));
  const outcomes = new Set();
  for (let run = 0; run < 150; run++) {
    const directory = await writtenSet(numbered(6, 10), { count: 3 });
    async function read(view, delay) {
      for (let turn = 0; turn < delay; turn++) await view.list("");
      const shards = await openShards(view, ["", "train-*", "train@3"][below(3)]);
      return drain(shards.records());
    }
    const settled = await interleaved(below, (through) => [
      ...[1, 2].map((number) => {
        const view = through(directory, { failsAt: 1 + below(25), dies: below(2) === 0, lands: below(2) === 0 });
        return writeShards(view, "train", numbered(6, version(number)[0]), { count: 2 + below(3) });
      }),
      ...range(3).map(() => read(through(directory), below(70))),
    ]);
    for (const { value, reason } of settled.slice(2)) {
      const numbers = value?.values.map(numberIn);
      outcomes.add(reason?.code ?? numbers[0]);
      if (reason) assert.match(reason.code, /^(CHANGED|NOT_FOUND)$/, reason);
      else assert.deepEqual(numbers, version(numbers[0] / 10 - 1));
    }
    const left = await readSet(directory);
    assert.deepEqual(left, version(left[0] / 10 - 1));
    if (settled.slice(0, 2).some(({ value }) => value)) assert.notEqual(left[0], 10);
  }
  assert.ok([10, 20, 30].every((first) => outcomes.has(first)));
});

test("bad arguments are refused before anything is written", async () => {
  const directory = failingDirectory(memoryDirectory(), 1);
  const cases = [
    ["train", undefined, /options\.count/],
    ["train", {}, /count or shardSizeBytes/],
    ["train", 4, /an object of options/],
    ["train", { count: 0 }, /options\.count/],
    ["train", { count: "4" }, /options\.count/],
    ["train", { count: 100_000 }, /from 1 to 99999/],
    ["train", { count: 2, shardSizeBytes: 9 }, /options\.shardSizeBytes/],
    ["train", { shardSizeBytes: "1MB" }, /options\.shardSizeBytes/],
    ["train", { count: 2, compression: "zip" }, /options\.compression/],
    ["train", { count: 2, suffix: "/x" }, /options\.suffix/],
    ["train", { count: 2, suffix: "1" }, /options\.suffix/],
    ...["", "data/", "../train", "train-*", "train@2", 7].map((prefix) => [prefix, { count: 2 }, { code: "BAD_PATH" }]),
  ];
  for (const [prefix, options, expected] of cases) {
    await assert.rejects(writeShards(directory, prefix, numbered(2), options), expected);
  }
  await assert.rejects(writeShards({ open: directory.open }, "train", [], { count: 1 }), /can be written/);
  assert.ok(!directory.hasFailed());
});

test.run();
