import assert from "node:assert/strict";
import { gzipSync } from "node:zlib";
import { test } from "uvu";
import { readRecordBatches, readRecords } from "../../../src/files/index.ts";
import { localFile } from "../../../src/fs/index.ts";
import { hex, join, utf8 } from "../../support/bytes.ts";
import { casesOf } from "../../support/cases.ts";
import { readBytes } from "../../support/files.ts";
import { drain, toArray } from "../../support/iterate.ts";
import { frame, frames } from "../../support/records.ts";
import { reusedChunks } from "../../support/sources.ts";
import { blobJson } from "../../support/tensor-json.ts";

/** Where TensorFlow ends silently, or cannot read its own file. */
const BETTER = {
  "tfrecord/cut_in_header": { error: "TRUNCATED" },
  "tfrecord/oversize_block_snappy": { error: undefined, records: [blobJson(new Uint8Array(300_000))] },
};

for (const recorded of casesOf("tfrecord")) {
  const { name, path, compression, records, error } = { ...recorded, ...BETTER[recorded.name] };
  test(`readRecords reads ${name}, told its compression or not`, async () => {
    for (const [source, options] of [
      [localFile(path), {}],
      [readBytes(path), { compression }],
      [reusedChunks(readBytes(path), name.includes("long") ? 101 : 1), {}],
    ]) {
      const read = await drain(readRecords(source, options));
      assert.deepEqual(read.values.map(blobJson), records);
      assert.equal(read.error?.name, error && "FileError");
    }
  });
}

const ZLIB_A = hex("789c63648000c6d27b8e8915794f3400126a03ea");

test("readRecords takes a compression in any letter case, and refuses an unknown one", async () => {
  assert.deepEqual(await toArray(readRecords(ZLIB_A, { compression: "zlib" })), [utf8("a")]);
  await assert.rejects(toArray(readRecords(ZLIB_A, { compression: "zstd" })), /options.compression: expected one of/);
});

test("readRecords says when it was told the wrong compression", async () => {
  await assert.rejects(toArray(readRecords(ZLIB_A, { compression: "GZIP" })), /expected a gzip header/);
  await assert.rejects(toArray(readRecords(ZLIB_A, { compression: "none" })), /found ZLIB data/);
});

test("readRecords is not fooled by a length that looks like a magic number", async () => {
  for (const length of [0x8b1f, 0x088b1f, 0x9c78]) {
    assert.deepEqual(await toArray(readRecords(frame(new Uint8Array(length)))), [new Uint8Array(length)]);
  }
});

test("readRecords reads every gzip member", async () => {
  const members = join(gzipSync(frame(utf8("a"))), gzipSync(frame(utf8("b"))));
  assert.deepEqual(await toArray(readRecords(members)), [utf8("a"), utf8("b")]);
});

test("readRecords names what it was handed in place of records", async () => {
  for (const [text, found] of [
    ["version https://git-lfs.github.com/spec/v1\n", /Git LFS pointer/],
    ["<!DOCTYPE html><title>404</title>", /web page/],
    ["PK\x03\x04 and the rest of it", /zip archive/],
    ["\x1c\0\0\0TFL3 and the rest of it", /TensorFlow Lite/],
    ["label,text\n1,hello\n", /is no TFRecord file/],
  ]) {
    await assert.rejects(toArray(readRecords(utf8(text))), found);
  }
});

const RECORDS = ["a", "bb", "", "dddd", "e"].map(utf8);

test("readRecords gives each record a buffer of its own", async () => {
  for await (const record of readRecords(frames(RECORDS))) assert.equal(record.buffer.byteLength, record.length);
});

test("readRecordBatches fills each batch but the last, whatever the chunks", async () => {
  for (const size of [1, 20, 40, 1000]) {
    const batches = await toArray(readRecordBatches(reusedChunks(frames(RECORDS), size), { batchSize: 2 }));
    assert.deepEqual(batches, [RECORDS.slice(0, 2), RECORDS.slice(2, 4), RECORDS.slice(4)]);
    assert.deepEqual((await toArray(readRecordBatches(reusedChunks(frames(RECORDS), size)))).flat(), RECORDS);
  }
  await assert.rejects(toArray(readRecordBatches(frames(RECORDS), { batchSize: 0 })), /options.batchSize/);
});

test("readRecordBatches hands over a short batch before damage, and moves the cursor past it", async () => {
  const cursor = { offset: 0 };
  const { values, error } = await drain(readRecordBatches(frames(RECORDS).subarray(0, -1), { batchSize: 3, cursor }));
  assert.deepEqual(values, [RECORDS.slice(0, 3), [RECORDS[3]]]);
  assert.deepEqual([error.code, cursor.offset], ["TRUNCATED", frames(RECORDS.slice(0, 4)).length]);
});

test("an option of another reader is refused, not ignored", async () => {
  for (const [read, options] of [
    [readRecordBatches, { shard: { index: 0, count: 2 } }],
    [readRecords, { shuffle: { seed: 1 } }],
    [readRecords, { batchSize: 2 }],
    [readRecords, { compresion: "GZIP" }],
  ]) {
    const path = `options.${Object.keys(options)}`;
    await assert.rejects(toArray(read(frame(utf8("a")), options)), { name: "EncodeError", path });
  }
});

test.run();
