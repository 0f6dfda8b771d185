import assert from "node:assert/strict";
import { test } from "uvu";
import { openShards, writeShards } from "../../src/files/index.ts";
import { localDirectory } from "../../src/fs/index.ts";
import { Example, exampleFrom } from "../../src/index.ts";
import { range } from "../support/elements.ts";
import { temporaryFolder } from "../support/files.ts";
import { readSet } from "../support/shards.ts";
import { runPython } from "./python.ts";

const rowsOf = (count) => range(count).map((at) => ({ id: 2n ** 62n + BigInt(at), score: at / 8, name: `né ${at}` }));
const SETS = [
  ["by-count", 1000, { count: 7, compression: "" }],
  ["by-size", 9000, { shardSizeBytes: 300_000, compression: "GZIP" }],
  ["zlib", 50, { count: 2, compression: "ZLIB" }],
  ["some-empty", 2, { count: 4, compression: "" }],
  ["some-empty-gzip", 2, { count: 4, compression: "GZIP" }],
];
const PATTERNS = ["by-*", "*-0000[1-3]-of-*", "zlib-0000?-of-00002", "by-count-0000[!0-4]*", "by-count-0000[^0]*"];

const folder = temporaryFolder();
const directory = localDirectory(folder);
const sets = [];
for (const [prefix, count, options] of SETS) {
  const records = rowsOf(count).map((row) => Example.encode(exampleFrom(row)));
  // Each replaces an earlier set.
  await writeShards(directory, prefix, records.slice(1), { count: 4 });
  const names = await writeShards(directory, prefix, records, options);
  sets.push({ prefix, count: names.length, compression: options.compression });
}
const seen = runPython("shards.py", { folder, sets, patterns: PATTERNS });

for (const [at, [prefix, count]] of SETS.entries()) {
  test(`TensorFlow finds the set ${prefix} under its own names, and parses the same values`, () => {
    const rows = rowsOf(count).map(({ id, score, name }) => [String(id), score, name]);
    assert.deepEqual(seen.sets[at], { hasItsNames: true, rows });
  });
}

test("a set that TensorFlow named and wrote opens", async () => {
  for (const pattern of ["theirs", "theirs@3", "theirs-*"])
    assert.deepEqual(await readSet(directory, pattern), range(15));
});

test("a pattern matches what TensorFlow's does", async () => {
  for (const pattern of PATTERNS) assert.deepEqual((await openShards(directory, pattern)).names, seen.matches[pattern]);
});

test.run();
