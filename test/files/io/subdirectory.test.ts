import assert from "node:assert/strict";
import { test } from "uvu";
import { memoryDirectory, readRecords, subdirectory, writeShards } from "../../../src/files/index.ts";
import { localDirectory } from "../../../src/fs/index.ts";
import { hex } from "../../support/bytes.ts";
import { pathsBelow, temporaryFolder } from "../../support/files.ts";
import { frames } from "../../support/records.ts";
import { directoryOf, numbered, numbersIn, readSet } from "../../support/shards.ts";

test("it opens and lists what is in the folder, at any depth", async () => {
  const inner = subdirectory(directoryOf("top", "a/x", "a/b/y"), "./a/");
  assert.deepEqual((await inner.list("")).sort(), ["b", "x"]);
  assert.equal(await inner.open("top"), undefined);
  assert.deepEqual(await readSet(subdirectory(inner, "b")), [2]);
});

test("it can do what its directory can, and no more", async () => {
  const readOnly = subdirectory({ open: (path) => (path === "a/x" ? new Blob([frames(numbered(2))]) : null) }, "a");
  assert.deepEqual(Object.keys(readOnly), ["open"]);
  assert.deepEqual(await numbersIn(readRecords(await readOnly.open("x"))), [0, 1]);

  const folder = temporaryFolder();
  const outer = localDirectory(folder);
  const inner = subdirectory(outer, "a");
  await writeShards(inner, "t", numbered(1), { count: 1 });
  await inner.append("log", hex("01"));
  assert.deepEqual(pathsBelow(folder).sort(), ["a/log", "a/t-00000-of-00001"]);
  const unlock = await inner.lock("log");
  assert.equal(await outer.lock("a/log"), undefined);
  await unlock();
});

test("no path leads out of it", async () => {
  const outer = memoryDirectory({ secret: hex("01") });
  assert.throws(() => subdirectory(outer, "../a"), { code: "BAD_PATH" });
  assert.throws(() => subdirectory("folder", "a"), { code: "UNSUPPORTED" });
  for (const method of ["open", "list", "write", "remove", "lock"]) {
    await assert.rejects(subdirectory(outer, "a")[method]("../secret"), { code: "BAD_PATH" });
  }
});

test.run();
