import assert from "node:assert/strict";
import { deflateSync, gzipSync } from "node:zlib";
import { test } from "uvu";
import { adler32, crc32, crc32c, maskedCrc } from "../../src/files/checksums.ts";
import { dataViewOf } from "../../src/files/io/buffers.ts";
import { utf8 } from "../support/bytes.ts";
import { randomBytes } from "../support/random.ts";
import { frame } from "../support/records.ts";

const SAMPLES = [...Array(50).keys(), 3800, 3801, 70_000].flatMap((size) => [
  randomBytes(size),
  new Uint8Array(size).fill(255),
]);

test("crc32c gives the check value of its standard", () => {
  assert.equal(crc32c(dataViewOf(utf8("123456789"))) >>> 0, 0xe3069283);
});

test("maskedCrc agrees with a loop over single bytes, however the data is split", () => {
  for (const bytes of SAMPLES) {
    const expected = Buffer.from(frame(bytes)).readUint32LE(12 + bytes.length);
    assert.equal(maskedCrc([bytes.subarray(0, 3), bytes.subarray(3)]), expected);
  }
});

test("crc32 and adler32 agree with the trailers that node:zlib writes", () => {
  for (const bytes of SAMPLES) {
    const [head, tail] = [bytes.subarray(0, 5), bytes.subarray(5)];
    assert.equal(crc32(tail, crc32(head, 0)), gzipSync(bytes).subarray(-8).readUint32LE());
    assert.equal(adler32(tail, adler32(head, 1)), deflateSync(bytes).subarray(-4).readUint32BE());
  }
});

test.run();
