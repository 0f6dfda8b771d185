// What holds in every kind of directory.
import assert from "node:assert/strict";
import { test } from "uvu";
import { eventWriter, readRecords, readRuns, writeRecords } from "../../../src/files/index.ts";
import { findBytes } from "../../../src/files/io/directory.ts";
import { utf8 } from "../../support/bytes.ts";
import { range } from "../../support/elements.ts";
import { toArray } from "../../support/iterate.ts";
import { numbered } from "../../support/shards.ts";
import { BROKEN, reusedChunks, thenBreaks } from "../../support/sources.ts";
import { STORES } from "../../support/stores.ts";
import { WRITERS } from "../../support/writers.ts";

for (const [kind, withStore] of Object.entries(STORES)) {
  const testHere = (name, use) => test(`${kind}, ${name}`, () => withStore(use));

  testHere("files are written, listed, read and removed", async (directory) => {
    await directory.write("a/b/one", reusedChunks(utf8("hello"), 2));
    for (const name of ["two", "three", "x"]) await directory.write(`a/${name}`, []);
    assert.deepEqual((await directory.list("a")).sort(), ["b", "three", "two", "x"]);
    assert.deepEqual([await directory.list(""), await directory.list("absent")], [["a"], []]);
    const file = await directory.open("a/b/one");
    assert.deepEqual([file.size, await file.read(1, 3)], [5, utf8("ell")]);
    await directory.remove("a/two");
    await directory.remove("a/two");
    for (const path of ["a/two", "a", "a/b/one/more"]) assert.equal(await directory.open(path), undefined);
  });

  testHere("a write that fails leaves the old file, and nothing else", async (directory) => {
    await directory.write("file", [utf8("old")]);
    await assert.rejects(directory.write("file", thenBreaks([utf8("new")])), BROKEN);
    assert.deepEqual([await findBytes(directory, "file"), await directory.list("")], [utf8("old"), ["file"]]);
  });

  testHere("paths that lead outside are refused", async (directory) => {
    for (const path of ["..", "../x", "a/../../x", "/x", "C:/x", "a\\..\\x", "a\0"]) {
      for (const call of ["open", "list", "write", "remove", "lock"]) {
        await assert.rejects(directory[call](path, []), { code: "BAD_PATH" });
      }
    }
  });

  testHere("an opened file gives its own version or fails", async (directory) => {
    await directory.write("file", writeRecords(numbered(50_000)));
    const file = await directory.open("file");
    assert.equal((await toArray(readRecords(file))).length, 50_000);
    const start = (await file.read(12, 1)).slice();
    await directory.write("file", writeRecords(numbered(50_000, 1)));
    const later = await (async () => file.read(12, 1))().catch((error) => assert.equal(error.code, "CHANGED"));
    assert.deepEqual(later ?? start, utf8("0"));
  });

  testHere("a lock has one holder, until it is given up or stolen", async (directory) => {
    const held = (await Promise.all(["a/x", "a/x", "a/x"].map((path) => directory.lock(path)))).filter(Boolean);
    assert.deepEqual([held.length, await held[0].isHeld(), await directory.list("a")], [1, true, []]);
    await (await directory.lock("a/y"))();
    const stolen = await directory.lock("a/x", { steal: true });
    assert.equal(await held[0].isHeld(), false);
    await held[0]();
    assert.equal(await directory.lock("a/x"), undefined);
    await stolen();
    await (await directory.lock("a/x"))();
  });

  testHere("a log keeps each point once", async (directory) => {
    const log = eventWriter(directory, { run: "train" });
    for (const step of range(4)) {
      log.scalar("loss", step, step);
      await log.flush();
    }
    await log.close();
    const { scalars, discarded } = (await readRuns(directory)).get("train");
    assert.deepEqual([scalars.get("loss").map(({ value }) => value), discarded.scalars], [range(4), 0]);
  });

  for (const [format, { write, read, isWrittenOnce }] of Object.entries(WRITERS)) {
    testHere(`racing writers of ${format} leave the version of one that succeeded`, async (directory) => {
      if (!isWrittenOnce) await write(directory, 1);
      const outcomes = await Promise.allSettled([write(directory, 2), write(directory, 3)]);
      for (const { reason } of outcomes) if (reason) assert.match(reason.code, /^(CONFLICT|EXISTS)$/, reason);
      assert.equal(outcomes[(await read(directory)) - 2].status, "fulfilled");
    });
  }
}

test.run();
