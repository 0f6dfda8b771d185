import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { gunzipSync, gzipSync, inflateRawSync, inflateSync } from "node:zlib";
import { test } from "uvu";
import { writeRecords } from "../../src/files/index.ts";
import { localDirectory } from "../../src/fs/index.ts";
import { THREADED_ZLIB } from "../../src/fs/zlib.ts";
import { join } from "../support/bytes.ts";
import { temporaryFolder } from "../support/files.ts";
import { streamBytes, toArray } from "../support/iterate.ts";
import { randomBytes } from "../support/random.ts";
import { frames } from "../support/records.ts";
import { BROKEN, reusedChunks, thenBreaks, watched } from "../support/sources.ts";

// They repeat within deflate's window, so each block needs the end of the one before.
const RECORDS = Array(200).fill(randomBytes(10_000));
const PLAIN = frames(RECORDS);
const deflated = async (chunks, format) => Buffer.concat(await toArray(THREADED_ZLIB.deflate(chunks, format)));

test("blocks that are compressed apart make one gzip member or zlib stream", async () => {
  for (const size of [0, 1, 2 ** 18, 2 ** 18 + 1, PLAIN.length]) {
    const plain = PLAIN.subarray(0, size);
    const gzip = await deflated(reusedChunks(plain, 70_001), "GZIP");
    assert.deepEqual(join(gunzipSync(gzip)), plain);
    assert.deepEqual(join(inflateRawSync(gzip.subarray(10))), plain);
    assert.deepEqual(join(inflateSync(await deflated(reusedChunks(plain, 70_001), "ZLIB"))), plain);
    assert.ok(gzip.length < 1.05 * gzipSync(plain).length + 20);
  }
});

test("it takes only a few blocks ahead of its reader, and lets go of its input", async () => {
  const input = watched(Array(100).fill(new Uint8Array(2 ** 18)));
  const output = THREADED_ZLIB.deflate(input, "GZIP");
  await output.next();
  await output.next();
  await output.return();
  assert.deepEqual([input.taken, input.isClosed], [5, true]);
});

test("localDirectory compresses records this way, and keeps the file if they fail", async () => {
  const folder = temporaryFolder();
  const write = (records) => localDirectory(folder).write("file", writeRecords(records, { compression: "GZIP" }));
  await write(RECORDS);
  await assert.rejects(write(thenBreaks(RECORDS)), BROKEN);
  const stored = readFileSync(`${folder}/file`);
  assert.deepEqual(stored, await deflated([PLAIN], "GZIP"));
  assert.deepEqual(gunzipSync(stored), gunzipSync(await streamBytes(writeRecords(RECORDS, { compression: "GZIP" }))));
});

test.run();
