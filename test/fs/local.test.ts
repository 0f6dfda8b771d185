import assert from "node:assert/strict";
import { existsSync, mkdirSync, readdirSync, rmSync } from "node:fs";
import { devNull } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { test } from "uvu";
import { readRecords, writeRecords } from "../../src/files/index.ts";
import { localDirectory, localFile } from "../../src/fs/index.ts";
import { utf8 } from "../support/bytes.ts";
import { fileWith } from "../support/command.ts";
import { temporaryFolder } from "../support/files.ts";
import { drain, toArray } from "../support/iterate.ts";
import { frame, frames } from "../support/records.ts";
import { settle } from "../support/sources.ts";

const RECORDS = Array(5).fill(new Uint8Array(200_000).fill(7));

test("localDirectory makes its folder at the first write, and takes a stream and a URL", async () => {
  const root = join(temporaryFolder(), "new");
  await localDirectory(pathToFileURL(root)).write("r", writeRecords(RECORDS));
  assert.deepEqual(await toArray(readRecords(localFile(pathToFileURL(join(root, "r"))))), RECORDS);
});

test("localDirectory shows no file under its name until all is written", async () => {
  const root = temporaryFolder();
  function* chunks() {
    yield utf8("a");
    assert.match(readdirSync(root).join(), /^\..*\.tmp$/);
  }
  await localDirectory(root).write("file", chunks());
  assert.deepEqual(readdirSync(root), ["file"]);
});

test("localDirectory reports what the system refuses, and leaves no temporary file", async () => {
  const root = temporaryFolder();
  mkdirSync(join(root, "taken"));
  await assert.rejects(localDirectory(root).write("taken", [utf8("a")]), { name: "FileError", code: "IO" });
  await assert.rejects(localDirectory(root).remove("taken"), { name: "FileError", code: "IO" });
  assert.deepEqual(readdirSync(root), ["taken"]);
});

test("localFile refuses what is missing or no file", async () => {
  assert.throws(() => localFile(join(temporaryFolder(), "absent")), { code: "NOT_FOUND", file: /absent$/ });
  assert.throws(() => localFile(temporaryFolder()), /found a directory/);
  assert.throws(() => localFile(devNull), { name: "FileError" });
  const file = localFile(fileWith(frames(RECORDS)));
  rmSync(file.name);
  await assert.rejects(file.read(0, 1), { code: "NOT_FOUND" });
});

test("localFile gives every record of a file that ends at or beside the end of a read", async () => {
  for (const size of [2 ** 18, 2 ** 20, 2 ** 21].flatMap((size) => [size - 1, size, size + 1])) {
    const records = [utf8("a"), new Uint8Array(size - 50).fill(size % 251), utf8("z")];
    const file = localFile(fileWith(frames(records)));
    assert.equal(file.size, size);
    assert.deepEqual(await toArray(readRecords(file)), records);
    assert.deepEqual(await toArray(readRecords(file, { offset: 17 })), records.slice(1));
  }
});

test("localFile follows a file that grows", async () => {
  const root = temporaryFolder();
  await localDirectory(root).write("log", []);
  const file = localFile(join(root, "log"));
  const cursor = { offset: 0 };
  for (const text of ["a", "b", "c"]) {
    await localDirectory(root).append("log", frame(utf8(text)));
    assert.deepEqual(await toArray(readRecords(file, { cursor, growing: true })), [utf8(text)]);
  }
});

// Windows has no folder that lists the open files.
if (existsSync("/dev/fd")) {
  test("localFile leaves no handle open, however the reading ends", async () => {
    // Long enough that a read is under way when the reading ends.
    const path = fileWith(frames(Array(3).fill(RECORDS).flat()).with(500_000, 0));
    const before = readdirSync("/dev/fd").length;
    for await (const _ of readRecords(localFile(path))) break;
    assert.equal((await drain(readRecords(localFile(path)))).error.code, "BAD_CHECKSUM");
    assert.ok(readdirSync("/dev/fd").length <= before);
    const stop = new AbortController();
    const records = readRecords(localFile(path), { signal: stop.signal });
    await records.next();
    stop.abort();
    await assert.rejects(records.next(), { name: "AbortError" });
    // After an abort the file closes in the background, once that read has ended.
    do await settle();
    while (process.getActiveResourcesInfo().includes("FSReqCallback"));
    assert.ok(readdirSync("/dev/fd").length <= before);
  });
}

test.run();
