import assert from "node:assert/strict";
import { test } from "uvu";
import { memoryDirectory, openSnapshot, saveSnapshot } from "../../../src/files/index.ts";
import { listFolder } from "../../../src/files/io/directory.ts";
import { utf8 } from "../../support/bytes.ts";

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
