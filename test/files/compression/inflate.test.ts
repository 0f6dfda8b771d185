import assert from "node:assert/strict";
import { constants, deflateRawSync, deflateSync, gzipSync, inflateRawSync } from "node:zlib";
import { test } from "uvu";
import { hex, join, utf8 } from "../../support/bytes.ts";
import { decompressed } from "../../support/compression.ts";
import { randomBelow, randomBytes } from "../../support/random.ts";
import { reusedChunks } from "../../support/sources.ts";

const below = randomBelow();
const WORDS = Array.from({ length: 300 }, () => randomBytes(1 + below(12), below));
const words = (count) => new Uint8Array(Buffer.concat(Array.from({ length: count }, () => WORDS[below(300)])));
/** Each byte is half as common as the one before, which makes for codes of up to 15 bits. */
const skewed = (size) => new Uint8Array(size).map(() => Math.clz32(below(2 ** 32)));
const far = randomBytes(32_500);
const MIXED = join(words(2000), skewed(60_000), far, far, new Uint8Array(300_000), utf8("abc".repeat(999)), words(50));
const SHORT = join(words(40), skewed(150), new Uint8Array(300));
const GZIP_HEADER = hex("1f8b0800000000000003");
const { Z_DEFAULT_STRATEGY, Z_FILTERED, Z_HUFFMAN_ONLY, Z_RLE, Z_FIXED } = constants;

test("inflate reads what node:zlib writes at every level and strategy", async () => {
  for (const strategy of [Z_DEFAULT_STRATEGY, Z_FILTERED, Z_HUFFMAN_ONLY, Z_RLE, Z_FIXED]) {
    for (let level = 0; level <= 9; level++) {
      const [format, pack] = level % 2 ? ["GZIP", gzipSync] : ["ZLIB", deflateSync];
      const packed = pack(MIXED, { level, strategy, memLevel: 1 + below(9) });
      assert.deepEqual(await decompressed(reusedChunks(packed, 500 + below(9000)), format), { bytes: MIXED });
    }
  }
});

test("inflate reads input that is split at any byte, or at all", async () => {
  for (const options of [{}, { level: 0 }, { strategy: Z_FIXED }]) {
    const packed = gzipSync(SHORT, options);
    assert.deepEqual(await decompressed(reusedChunks(packed, 1), "GZIP"), { bytes: SHORT });
    for (let at = 0; at < Math.min(packed.length, 300); at++) {
      assert.deepEqual(await decompressed([packed.subarray(0, at), packed.subarray(at)], "GZIP"), { bytes: SHORT });
    }
  }
});

for (const flush of ["Z_PARTIAL_FLUSH", "Z_SYNC_FLUSH", "Z_FULL_FLUSH"]) {
  test(`inflate takes a ${flush} for an end`, async () => {
    for (let size = 0; size < SHORT.length; size += size < 40 ? 1 : 17) {
      const bytes = SHORT.slice(0, size);
      assert.deepEqual(await decompressed([gzipSync(bytes, { finishFlush: constants[flush] })], "GZIP"), { bytes });
    }
  });
}

test("inflate gives as much of a cut stream as node:zlib does, then says that it is cut", async () => {
  for (const options of [{}, { strategy: Z_FIXED }, { memLevel: 1 }]) {
    const packed = deflateRawSync(SHORT, options);
    for (let size = 0; size < packed.length; size++) {
      const cut = packed.subarray(0, size);
      const { bytes, error } = await decompressed([GZIP_HEADER, cut], "GZIP");
      assert.deepEqual(bytes, new Uint8Array(inflateRawSync(cut, { finishFlush: constants.Z_SYNC_FLUSH })));
      assert.equal(error?.code, "TRUNCATED");
    }
  }
});

test("inflate refuses a stream with one bit flipped exactly when node:zlib does", async () => {
  const packed = deflateRawSync(skewed(400));
  for (let bit = 0; bit < 8 * packed.length; bit++) {
    const flipped = packed.map((byte, at) => (at === bit >> 3 ? byte ^ (1 << (bit & 7)) : byte));
    const { bytes, error } = await decompressed([GZIP_HEADER, flipped], "GZIP");
    // What follows an early last block is no trailer, and that is not deflate's concern.
    if (error && !/trailer|GZIP data/.test(error.message)) assert.throws(() => inflateRawSync(flipped));
    else assert.deepEqual(bytes, new Uint8Array(inflateRawSync(flipped)));
  }
});

for (const [input, found] of [
  ["07", /no known type/],
  ["01 0100 0000 00", /two lengths differ/],
  ["03 02 0000", /a distance/],
  ["fd ff 000000000000000000", /too many symbols/],
]) {
  test(`inflate names the fault in ${input}`, async () => {
    const { error } = await decompressed([GZIP_HEADER, hex(input)], "GZIP");
    assert.equal(error.code, "BAD_FORMAT");
    assert.match(error.message, found);
  });
}

test.run();
