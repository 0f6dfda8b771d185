import { constants, deflateRawSync, gzipSync } from "node:zlib";
import { test } from "uvu";
import { indexRecords, readDelimited, readRecordBatches, readRecords, writeRecords } from "../../src/files/index.ts";
import { QueueRunnerDef } from "../../src/index.ts";
import { hex, join, repeat, utf8 } from "../support/bytes.ts";
import { streamBytes, toArray } from "../support/iterate.ts";
import { randomBytes } from "../support/random.ts";
import { frame } from "../support/records.ts";
import { assertLinear } from "../support/scaling.ts";
import { reusedChunks } from "../support/sources.ts";

const RECORD = frame(utf8("a record"));
const records = (count) => repeat(RECORD, count);
const GZIP_HEADER = hex("1f8b0800000000000003");
const FLUSHED = deflateRawSync(RECORD, { finishFlush: constants.Z_FULL_FLUSH });
const read = (options) => (bytes) => toArray(readRecords(bytes, options));

for (const [what, size, makeInput, run] of [
  ["many records", 10_000, records, read()],
  ["one large batch", 20_000, records, (bytes) => toArray(readRecordBatches(bytes, { batchSize: 1e9 }))],
  ["an index", 20_000, records, indexRecords],
  [
    "one record in small chunks",
    2 ** 19,
    (size) => frame(new Uint8Array(size)),
    (bytes) => read()(reusedChunks(bytes, 100)),
  ],
  ["many gzip members", 1000, (count) => repeat(gzipSync(RECORD), count), read()],
  ["many deflate blocks", 5000, (count) => join(GZIP_HEADER, repeat(FLUSHED, count)), read()],
  ["junk that is skipped", 200_000, (size) => join(RECORD, randomBytes(size)), read({ onDamage() {} })],
  ["many damaged records", 1000, (count) => repeat(RECORD.with(12, 0), count), read({ onDamage() {} })],
  ["zeros at the end", 2 ** 20, (size) => new Uint8Array(size), read({ growing: true })],
  [
    "delimited messages",
    5000,
    (count) => repeat(hex("030a0171"), count),
    (bytes) => toArray(readDelimited(QueueRunnerDef, bytes)),
  ],
]) {
  test(`reading is linear for ${what}`, () => assertLinear(size, makeInput, run));
}

for (const compression of ["NONE", "GZIP", "SNAPPY"]) {
  test(`writing with ${compression} and reading back is linear`, async () => {
    const roundTrip = async (list) => indexRecords(await streamBytes(writeRecords(list, { compression })));
    await assertLinear(5000, (count) => Array(count).fill(randomBytes(100)), roundTrip);
  });
}

test.run();
