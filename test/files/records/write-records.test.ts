import assert from "node:assert/strict";
import { gunzipSync, inflateSync } from "node:zlib";
import { test } from "uvu";
import { readRecords, writeRecords } from "../../../src/files/index.ts";
import { join, toHex, utf8 } from "../../support/bytes.ts";
import { streamBytes, toArray } from "../../support/iterate.ts";
import { randomBytes } from "../../support/random.ts";
import { frames } from "../../support/records.ts";
import { BROKEN, reusedChunks, settle, thenBreaks, thenStalls, watched } from "../../support/sources.ts";

const NOISE = randomBytes(100_000);
const RECORDS = [utf8("a"), new Uint8Array(0), NOISE, new Uint8Array(300_000), utf8("z")];

test("writeRecords writes the bytes that TensorFlow does", async () => {
  assert.equal(toHex(await streamBytes(writeRecords([utf8("a")]))), "01000000000000000175de4161786ee428");
  assert.equal(toHex(await streamBytes(writeRecords([utf8("")]))), "000000000000000029039807d8ea82a2");
  assert.equal(toHex(await streamBytes(writeRecords([]))), "");
});

test("writeRecords compresses so that node:zlib gets the frames back", async () => {
  for (const records of [RECORDS, []]) {
    const written = (compression) => streamBytes(writeRecords(records, { compression }));
    assert.deepEqual(join(gunzipSync(await written("GZIP"))), frames(records));
    assert.deepEqual(join(inflateSync(await written("ZLIB"))), frames(records));
  }
});

test("writeRecords copies each record before it takes the next", async () => {
  const records = await toArray(readRecords(writeRecords(reusedChunks(utf8("aabbc"), 2))));
  assert.deepEqual(records, ["aa", "bb", "c"].map(utf8));
});

test("writeRecords copies the records of a generator too, and waits for promises among them", async () => {
  const reused = new Uint8Array(1);
  function* records() {
    for (const byte of [1, 2]) yield reused.fill(byte);
    yield Promise.resolve(Uint8Array.of(3));
  }
  assert.deepEqual(await streamBytes(writeRecords(records())), frames([1, 2, 3].map((byte) => Uint8Array.of(byte))));
});

test("writeRecords refuses what is no record", async () => {
  await assert.rejects(toArray(writeRecords([utf8("a"), "b"])), { name: "EncodeError", path: "records[1]" });
});

for (const compression of ["NONE", "GZIP", "ZLIB", "SNAPPY"]) {
  test(`writeRecords with ${compression} is read back without being told`, async () => {
    for (const records of [RECORDS, RECORDS.slice(2), []]) {
      assert.deepEqual(await toArray(readRecords(writeRecords(records, { compression }))), records);
    }
  });

  test(`writeRecords with ${compression} takes records as it is read, and lets go when cancelled`, async () => {
    const input = watched(Array(500).fill(NOISE));
    const reader = writeRecords(input, { compression }).getReader();
    await reader.read();
    await settle();
    await reader.cancel();
    await settle();
    assert.ok(input.taken < 5 && input.isClosed);
  });

  test(`writeRecords with ${compression} fails when its input does, or on an abort`, async () => {
    await assert.rejects(toArray(writeRecords(thenBreaks(RECORDS), { compression })), BROKEN);
    const stop = new AbortController();
    const reading = toArray(writeRecords(thenStalls(RECORDS), { compression, signal: stop.signal }));
    await settle();
    stop.abort();
    await assert.rejects(reading, { name: "AbortError" });
  });
}

test.run();
