import assert from "node:assert/strict";
import { gzipSync } from "node:zlib";
import { test } from "uvu";
import {
  indexRecords,
  memoryDirectory,
  readRecordAt,
  recordCardinality,
  UNKNOWN_CARDINALITY,
} from "../../../src/files/index.ts";
import { CardinalityOptions_ComputeLevel } from "../../../src/index.ts";
import { utf8 } from "../../support/bytes.ts";
import { countingDirectory } from "../../support/directories.ts";
import { frames, recordHeader } from "../../support/records.ts";

const { CARDINALITY_COMPUTE_LOW: LOW, CARDINALITY_COMPUTE_MODERATE: MODERATE } = CardinalityOptions_ComputeLevel;
const TWO = frames([utf8("a"), utf8("b")]);
const LONG = frames(Array(20).fill(new Uint8Array(5000)));

async function counted(bytes) {
  const directory = countingDirectory(memoryDirectory({ file: bytes }));
  return { file: await directory.open("file"), directory };
}

test("indexRecords lists places that readRecordAt reads, plain or compressed", async () => {
  for (const file of [TWO, gzipSync(TWO)]) {
    const cursor = { offset: 0 };
    assert.deepEqual(await indexRecords(file, { cursor }), [
      { offset: 0, length: 1 },
      { offset: 17, length: 1 },
    ]);
    assert.deepEqual(await readRecordAt(file, 17), utf8("b"));
    await assert.rejects(readRecordAt(file, cursor.offset), { code: "TRUNCATED", offset: 34 });
    await assert.rejects(readRecordAt(file, 1), { code: "BAD_CHECKSUM", offset: 1 });
  }
});

test("readRecordAt reads only the record and the start of the file", async () => {
  const { file, directory } = await counted(LONG);
  assert.equal((await readRecordAt(file, 7 * 5016)).length, 5000);
  assert.equal(directory.bytesRead(), 12 + 5016);
});

test("readRecordAt refuses changed data, a claimed length and a bad offset", async () => {
  await assert.rejects(readRecordAt(TWO.with(12, 0), 0), { code: "BAD_CHECKSUM" });
  await assert.rejects(readRecordAt(recordHeader(2 ** 30), 0), { code: "TRUNCATED" });
  await assert.rejects(readRecordAt(recordHeader(2 ** 40), 0), { code: "TOO_LARGE" });
  await assert.rejects(readRecordAt(TWO, -1), /a whole number from 0/);
});

for (const [what, bytes, level, count, bytesRead] of [
  ["reads nothing by default", LONG, undefined, UNKNOWN_CARDINALITY, 0],
  ["reads nothing at the low level", LONG, LOW, UNKNOWN_CARDINALITY, 0],
  ["knows an empty file at the low level", new Uint8Array(0), LOW, 0, 0],
  ["reads only headers at the moderate level", LONG, MODERATE, 20, 12 + 20 * 12],
  ["does not inflate", gzipSync(LONG), MODERATE, UNKNOWN_CARDINALITY, 12],
]) {
  test(`recordCardinality ${what}`, async () => {
    const { file, directory } = await counted(bytes);
    assert.deepEqual([await recordCardinality(file, level), directory.bytesRead()], [count, bytesRead]);
  });
}

test("recordCardinality hops over many short records in few reads", async () => {
  const { file, directory } = await counted(frames(Array(3000).fill(utf8("short"))));
  assert.equal(await recordCardinality(file, MODERATE), 3000);
  assert.ok(directory.reads.length < 20);
});

test("recordCardinality leaves a stream unread", async () => {
  const response = new Response(TWO);
  assert.deepEqual([await recordCardinality(response, MODERATE), response.bodyUsed], [UNKNOWN_CARDINALITY, false]);
});

test("recordCardinality refuses a cut file, a bad header and an unknown level", async () => {
  for (const size of [20, 33])
    await assert.rejects(recordCardinality(TWO.slice(0, size), MODERATE), { code: "TRUNCATED" });
  await assert.rejects(recordCardinality(TWO.with(17, 9), MODERATE), { code: "BAD_CHECKSUM", offset: 17 });
  await assert.rejects(recordCardinality(TWO, 7), /options.level/);
});

test.run();
