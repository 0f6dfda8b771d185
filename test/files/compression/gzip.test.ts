import assert from "node:assert/strict";
import { deflateSync, gzipSync } from "node:zlib";
import { test } from "uvu";
import { hex, join, utf8 } from "../../support/bytes.ts";
import { decompressed } from "../../support/compression.ts";
import { reusedChunks } from "../../support/sources.ts";

const TEXT = utf8("to be or not to be");
const GZIP = gzipSync(TEXT);
const ZLIB = deflateSync(TEXT);
const flip = (bytes, fromEnd) => bytes.map((byte, at) => (at === bytes.length - fromEnd ? byte ^ 1 : byte));

test("inflateMembers reads every member, empty ones too", async () => {
  const bytes = join(TEXT, TEXT);
  assert.deepEqual(await decompressed(join(GZIP, gzipSync(""), GZIP), "GZIP"), { bytes });
  assert.deepEqual(await decompressed(join(ZLIB, deflateSync(""), ZLIB), "ZLIB"), { bytes });
});

test("inflateMembers skips a header's extra field, name, comment and checksum", async () => {
  const member = join(hex("1f8b081e000000000003 0300 010203"), utf8("name\0\0"), hex("abcd"), GZIP.subarray(10));
  for (const size of [1, 3, 100])
    assert.deepEqual(await decompressed(reusedChunks(member, size), "GZIP"), { bytes: TEXT });
});

for (const [what, input, format, code] of [
  ["a wrong CRC", flip(GZIP, 8), "GZIP", "BAD_CHECKSUM"],
  ["a wrong size", flip(GZIP, 4), "GZIP", "BAD_CHECKSUM"],
  ["a wrong Adler sum", flip(ZLIB, 1), "ZLIB", "BAD_CHECKSUM"],
  ["a cut trailer", GZIP.subarray(0, -3), "GZIP", "TRUNCATED"],
  ["a cut second header", join(GZIP, hex("1f8b0808000000000003 61")), "GZIP", "TRUNCATED"],
  ["junk after a member", join(GZIP, TEXT), "GZIP", "BAD_FORMAT"],
  ["junk after a stream", join(ZLIB, TEXT), "ZLIB", "BAD_FORMAT"],
]) {
  test(`inflateMembers gives the data before ${what}, then refuses it`, async () => {
    const { bytes, error } = await decompressed(input, format);
    assert.deepEqual([bytes, error?.code], [TEXT, code]);
  });
}

test.run();
