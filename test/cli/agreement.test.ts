// The command and the library turn a name into the same records, or both refuse it.
import assert from "node:assert/strict";
import { join } from "node:path";
import fc from "fast-check";
import { test } from "uvu";
import { openShards, readRuns } from "../../src/files/index.ts";
import { localDirectory } from "../../src/fs/index.ts";
import { folderWith, inspected, jsonLines, tfwire } from "../support/command.ts";
import { range } from "../support/elements.ts";
import { curve, eventFile, start, version } from "../support/logs.ts";
import { check } from "../support/random.ts";
import { frames } from "../support/records.ts";
import { numbered, readSet } from "../support/shards.ts";

const RUNS = Number(process.env.TEST_RUNS ?? 150);
const five = (number) => String(number).padStart(5, "0");

const NAMINGS = [
  (stem) => [stem],
  (stem) => [`${stem}.tfrecord`],
  (stem, count) => range(count).map((at) => `${stem}-${five(at)}-of-${five(count)}`),
  (stem, count) => range(count).map((at) => `${stem}_${five(at)}-of-${five(count)}.tfrecord`),
  (stem, count) => range(count).map((at) => `${stem}-${at}.tfrecords`),
  (stem, count) => range(count).map((at) => `${stem}/part-r-${five(at)}`),
];

const dataset = fc.record({
  stem: fc.constantFrom("train", "test", "license_plates", "train-b"),
  naming: fc.nat(NAMINGS.length - 1),
  count: fc.integer({ min: 1, max: 3 }),
  lacks: fc.nat(9),
});

const OTHERS = {
  "README.md": "# Data\n",
  _SUCCESS: "",
  ".train.crc": "crc",
  "train.tmp": "half",
  "labels.csv": "a,b\n",
};

/** Each file of records holds one number. Undefined if a name is both a file's and a folder's. */
function filesOf(datasets, others) {
  const names = datasets.flatMap(({ stem, naming, count, lacks }) =>
    NAMINGS[naming](stem, count).filter((_, at) => count === 1 || at !== lacks),
  );
  if (names.some((name) => names.some((other) => other.startsWith(`${name}/`)))) return undefined;
  const records = names.map((name, at) => [name, frames(numbered(1, at))]);
  return Object.fromEntries([...records, ...others.map((name) => [name, OTHERS[name]])]);
}

test("cat prints what openShards reads, and verify passes no dataset that it finds incomplete", async () => {
  const outcomes = new Set();
  const patterns = fc.constantFrom("", "train", "test", "train-0*", "train@2", "train@*", "*.tfrecord", "t*/part-*");
  await check(
    fc.asyncProperty(
      fc.array(dataset, { minLength: 1, maxLength: 3 }),
      fc.subarray(Object.keys(OTHERS)),
      patterns,
      async (datasets, others, pattern) => {
        const files = filesOf(datasets, others);
        fc.pre(files !== undefined);
        const folder = folderWith(files);
        const path = join(folder, pattern);
        const read = await readSet(localDirectory(folder), pattern).catch((error) => error);
        const { status, stdout, stderr } = await tfwire(["cat", path, "--type", "bytes"]);
        outcomes.add(read.code);
        if (!read.code) {
          assert.deepEqual([status, jsonLines(stdout).map(Number)], [0, read], stderr);
          const { faults } = JSON.parse((await tfwire(["verify", path, "--json"])).stdout);
          // A folder is checked whole, with the datasets that are not this one.
          if (/[*@]/.test(pattern)) assert.deepEqual(faults, []);
          return;
        }
        assert.deepEqual([status, stdout], [1, ""], read.message);
        if (read.code === "AMBIGUOUS") assert.ok(stderr.includes(read.reason), stderr);
        else if (/shards/.test(read.reason)) assert.equal((await tfwire(["verify", path])).status, 1);
      },
    ),
    RUNS,
  );
  assert.deepEqual([...outcomes].sort(), ["AMBIGUOUS", "NOT_FOUND", undefined]);
});

const stretch = fc.record({ tag: fc.constantFrom("a", "b"), from: fc.nat(5), length: fc.integer({ min: 1, max: 4 }) });
const log = fc.record({
  run: fc.constantFrom("", "train/", "x/eval/", ".hidden/"),
  name: fc.constantFrom("events.out.tfevents.1", "events.out.tfevents.2", "tfevents", "renamed.log"),
  stretches: fc.array(stretch, { minLength: 1, maxLength: 3 }),
});

test("scalars prints the points that readRuns gives, and inspect counts them", () =>
  check(
    fc.asyncProperty(fc.array(log, { minLength: 1, maxLength: 4 }), async (logs) => {
      const files = {};
      let value = 0;
      for (const { run, name, stretches } of logs) {
        const curves = stretches.map(({ tag, from, length }) => curve(tag, range(length, 10 * ++value), from));
        files[run + name] = await eventFile(version(), start(0), ...curves);
      }
      const folder = folderWith(files);
      const runs = await readRuns(localDirectory(folder));
      const points = [...runs].flatMap(([run, { scalars }]) =>
        [...scalars.values()].flat().map(({ tag, step, value }) => `${run} ${tag} ${step} ${value}`),
      );
      const { stdout } = await tfwire(["scalars", folder, "--json"]);
      const printed = jsonLines(stdout).map(({ run, tag, step, value }) => `${run} ${tag} ${step} ${value}`);
      assert.deepEqual(printed.sort(), points.sort());

      const [only, other] = Object.keys(files);
      if (other || runs.size === 0) return;
      const counts = [...[...runs.values()][0].scalars].map(([tag, { length }]) => [tag, length]);
      const { scalars } = await inspected(join(folder, only));
      assert.deepEqual(scalars.map(({ tag, points }) => [tag, points]).sort(), counts.sort());
    }),
    RUNS / 2,
  ));

test("a folder of TensorFlow Datasets gives each split to both", async () => {
  const info = {
    name: "d",
    fileFormat: "tfrecord",
    splits: [
      { name: "train", shardLengths: ["2", "1"] },
      { name: "test", shardLengths: ["1"] },
    ],
  };
  const files = {
    "dataset_info.json": JSON.stringify(info),
    "d-train.tfrecord-00000-of-00002": frames(numbered(2)),
    "d-train.tfrecord-00001-of-00002": frames(numbered(1, 2)),
    "d-test.tfrecord-00000-of-00001": frames(numbered(1, 9)),
  };
  const folder = folderWith(files);
  for (const [split, expected] of Object.entries({ train: [0, 1, 2], test: [9] })) {
    assert.deepEqual(await readSet(localDirectory(folder), split), expected);
    assert.deepEqual(
      jsonLines((await tfwire(["cat", join(folder, split), "-t", "bytes"])).stdout).map(Number),
      expected,
    );
  }
  await assert.rejects(openShards(localDirectory(folder)), { code: "AMBIGUOUS" });
  assert.match((await tfwire(["cat", folder])).stderr, /"train", "test"/);

  const { "d-test.tfrecord-00000-of-00001": _, ...withoutTest } = files;
  const short = { ...files, "d-train.tfrecord-00000-of-00002": frames(numbered(1)) };
  for (const [spoiled, expected] of [
    [files, []],
    [withoutTest, ["NOT_FOUND"]],
    [short, ["TRUNCATED"]],
  ]) {
    const { faults } = JSON.parse((await tfwire(["verify", folderWith(spoiled), "--json"])).stdout);
    assert.deepEqual(
      faults.map(({ code }) => code),
      expected,
    );
  }
});

test.run();
