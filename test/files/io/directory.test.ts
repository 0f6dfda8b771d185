import assert from "node:assert/strict";
import { test } from "uvu";
import { memoryDirectory, openSnapshot, saveSnapshot } from "../../../src/files/index.ts";
import { findBytes, listFolder } from "../../../src/files/io/directory.ts";
import { localDirectory } from "../../../src/fs/index.ts";
import { utf8 } from "../../support/bytes.ts";
import { temporaryFolder } from "../../support/files.ts";
import { BROKEN, reusedChunks, thenBreaks } from "../../support/sources.ts";

for (const [name, make] of Object.entries({
  memoryDirectory,
  localDirectory: () => localDirectory(temporaryFolder()),
})) {
  test(`${name} writes, lists, reads and removes`, async () => {
    const directory = make();
    await directory.write("a/b/one", reusedChunks(utf8("hello"), 2));
    await directory.write("a/two", []);
    assert.deepEqual((await directory.list("a")).sort(), ["b", "two"]);
    assert.deepEqual([await directory.list(""), await directory.list("absent")], [["a"], []]);
    const file = await directory.open("a/b/one");
    assert.deepEqual([file.size, await file.read(1, 3)], [5, utf8("ell")]);
    await directory.remove("a/two");
    await directory.remove("a/two");
    for (const path of ["a/two", "a", "a/b/one/more"]) assert.equal(await directory.open(path), undefined);
  });

  test(`${name} keeps the old file, and nothing else, when a write fails`, async () => {
    const directory = make();
    await directory.write("file", [utf8("old")]);
    await assert.rejects(directory.write("file", thenBreaks([utf8("new")])), BROKEN);
    assert.deepEqual([await findBytes(directory, "file"), await directory.list("")], [utf8("old"), ["file"]]);
  });

  test(`${name} refuses paths that lead outside`, async () => {
    const directory = make();
    for (const path of ["..", "../x", "a/../../x", "/x", "C:x", "a\\..\\x", "a\0"]) {
      for (const call of ["open", "list", "write", "remove"]) {
        await assert.rejects(directory[call](path, []), { code: "BAD_PATH" });
      }
    }
  });
}

test("listFolder sorts, and leaves out what file managers and unfinished writes leave", async () => {
  const names = ["b", ".DS_Store", "._a", "a.tmp", "Thumbs.db", "a"];
  assert.deepEqual(await listFolder(memoryDirectory(names.map((name) => [name, utf8("")])), ""), ["a", "b"]);
});

test("a path in place of a directory is refused with a hint", async () => {
  await assert.rejects(openSnapshot("data"), { code: "UNSUPPORTED", message: /localDirectory\(path\)/ });
  await assert.rejects(saveSnapshot("data", []), { code: "UNSUPPORTED", message: /can be written/ });
});

test("an abort ends the wait for a directory that does not answer", async () => {
  const stop = new AbortController();
  const opening = openSnapshot({ open: () => new Promise(() => {}) }, { signal: stop.signal });
  stop.abort();
  await assert.rejects(opening, { name: "AbortError" });
});

test.run();
