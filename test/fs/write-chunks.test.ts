import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "uvu";
import { localDirectory } from "../../src/fs/index.ts";
import { writeChunks } from "../../src/fs/write.ts";
import { temporaryFolder } from "../support/files.ts";
import { randomBytes } from "../support/random.ts";
import { reusedChunks, watched } from "../support/sources.ts";

const BYTES = Buffer.concat(Array(10).fill(randomBytes(999_983)));
const later = () => new Promise(setImmediate);

test("a block stays as it is until a slow disk has taken it", async () => {
  const taken = [];
  const handle = { writeFile: (block) => later().then(() => taken.push(Buffer.from(block))), datasync: later };
  await writeChunks(handle, reusedChunks(BYTES, 300_001), "file");
  assert.ok(Buffer.concat(taken).equals(BYTES));
});

test("a write or a sync that fails in the background fails the whole, even if it fails only once", async () => {
  for (const [call, nth] of [
    ["writeFile", 1],
    ["writeFile", 10],
    ["datasync", 1],
  ]) {
    let calls = 0;
    const failing = () => later().then(() => assert.notEqual(++calls, nth, "The disk is full."));
    const input = watched(reusedChunks(BYTES, 300_001));
    const writing = writeChunks({ writeFile: later, datasync: later, [call]: failing }, input, "file");
    await assert.rejects(writing, { code: "IO", file: "file", message: /disk is full/ });
    assert.ok(input.isClosed);
  }
});

test("a large file is replaced, and nothing else is left", async () => {
  const folder = temporaryFolder();
  for (const bytes of [BYTES, BYTES.subarray(1)]) {
    await localDirectory(folder).write("file", [bytes]);
    assert.ok(readFileSync(`${folder}/file`).equals(bytes));
  }
  assert.deepEqual(readdirSync(folder), ["file"]);
});

test.run();
