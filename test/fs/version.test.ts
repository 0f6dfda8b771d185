import assert from "node:assert/strict";
import { appendFileSync, statSync, utimesSync, writeFileSync } from "node:fs";
import { join as joinPaths } from "node:path";
import { test } from "uvu";
import { openMemmapped, readRecords, writeMemmapped } from "../../src/files/index.ts";
import { localDirectory, localFile } from "../../src/fs/index.ts";
import { join, utf8 } from "../support/bytes.ts";
import { temporaryFolder } from "../support/files.ts";
import { drain, toArray } from "../support/iterate.ts";
import { frames } from "../support/records.ts";

const filled = (length, value) => new Uint8Array(length).fill(value);
const records = (text) => [...text].map(utf8);

function holding(bytes) {
  const root = temporaryFolder();
  const path = joinPaths(root, "file");
  writeFileSync(path, bytes);
  // The disk's clock is too coarse to tell two writes that follow at once.
  utimesSync(path, 1, 1);
  return { directory: localDirectory(root), path };
}

const REPLACEMENTS = {
  "by a rename": ({ directory }, bytes) => directory.write("file", [bytes]),
  "by two renames, which may bring its inode back": async ({ directory }, bytes) => {
    await directory.write("file", []);
    await directory.write("file", [bytes]);
  },
  "in place": ({ path }, bytes) => writeFileSync(path, bytes),
};

for (const [how, replace] of Object.entries(REPLACEMENTS)) {
  test(`a package that is replaced ${how} gives no region of the new one`, async () => {
    const packageOf = (middle) => writeMemmapped({ a: filled(9000, 1), b: middle, c: filled(9000, 1) });
    for (const length of [10, 6400, 12_800]) {
      const place = holding(packageOf(filled(6400, 2)));
      const sources = [localFile(place.path), await place.directory.open("file")];
      const packages = await Promise.all(sources.map((source) => openMemmapped(source)));
      await replace(place, packageOf(filled(length, 3)));
      for (const opened of packages) {
        for (const name of "bc") await assert.rejects(opened.region(name), { code: "CHANGED", file: place.path });
      }
    }
  });

  test(`a cursor does not go on in a file that was replaced ${how}, and a new pass reads it whole`, async () => {
    for (const growing of [true, false]) {
      const place = holding(frames(records("ab")));
      const [file, cursor] = [localFile(place.path), { offset: 0 }];
      await toArray(readRecords(file, { cursor, growing }));
      await replace(place, frames(records("xyz")));
      await assert.rejects(toArray(readRecords(file, { cursor, growing })), { code: "CHANGED" });
      assert.deepEqual(await toArray(readRecords(file)), records("xyz"));
    }
  });

  test(`a pass over a file that is replaced ${how} yields none of the new records`, async () => {
    // Longer than what is read ahead.
    const fileOf = (value) => frames(Array(21).fill(filled(200_000, value)));
    const place = holding(fileOf(1));
    const reading = readRecords(localFile(place.path));
    await reading.next();
    await replace(place, fileOf(2));
    const { values, error } = await drain(reading);
    assert.ok(values.every((record) => record.every((byte) => byte === 1)));
    assert.equal(error?.code ?? values.length, how === "in place" ? "CHANGED" : 20);
  });

  test(`growing follows a file that is replaced ${how} with a longer copy`, async () => {
    const place = holding(frames(records("ab")));
    const [file, cursor] = [localFile(place.path), { offset: 0 }];
    await toArray(readRecords(file, { cursor, growing: true }));
    await replace(place, frames(records("abc")));
    assert.deepEqual(await toArray(readRecords(file, { cursor, growing: true })), records("c"));
  });
}

test("a cursor goes on in a file that was appended to", async () => {
  const { path } = holding(frames(records("ab")));
  const [file, cursor] = [localFile(path), { offset: 0 }];
  await toArray(readRecords(file, { cursor }));
  appendFileSync(path, frames(records("c")));
  assert.deepEqual(await toArray(readRecords(file, { cursor })), records("c"));
});

test("growing follows a file whose zeros are filled in", async () => {
  const { path } = holding(join(frames(records("a")), new Uint8Array(17)));
  const [file, cursor, { size }] = [localFile(path), { offset: 0 }, statSync(path)];
  await toArray(readRecords(file, { cursor, growing: true }));
  writeFileSync(path, frames(records("ab")), { flag: "r+" });
  assert.deepEqual([file.size, await toArray(readRecords(file, { cursor, growing: true }))], [size, records("b")]);
});

test.run();
