import assert from "node:assert/strict";
import fc from "fast-check";
import { test } from "uvu";
import { decodeSnappy, encodeSnappy } from "../../../src/files/compression/snappy.ts";
import { writeRecords } from "../../../src/files/index.ts";
import { hex, join, utf8 } from "../../support/bytes.ts";
import { casePath } from "../../support/cases.ts";
import { decompressed } from "../../support/compression.ts";
import { readBytes } from "../../support/files.ts";
import { streamBytes } from "../../support/iterate.ts";
import { check, randomBytes } from "../../support/random.ts";

test("decodeSnappy reads every kind of item", () => {
  for (const [block, text] of [
    ["00", ""],
    ["02 04 6162", "ab"],
    ["02 f0 01 6162", "ab"],
    ["02 fc 01000000 6162", "ab"],
    ["07 04 6162 05 02", "abababa"],
    ["04 04 6162 06 0100", "abbb"],
    ["03 04 6162 03 02000000", "aba"],
  ]) {
    assert.deepEqual(decodeSnappy(hex(block)), utf8(text));
  }
});

for (const [what, block] of [
  ["no length", ""],
  ["a cut literal", "02 04 61"],
  ["a cut literal length", "02 f4 01"],
  ["a cut distance", "04 04 6162 06 01"],
  ["a distance of 0", "06 04 6162 01 00"],
  ["a distance before the start", "06 04 6162 01 03"],
  ["more than its length", "01 04 6162"],
  ["far less than its length", "ffffff7f 04 6162"],
]) {
  test(`decodeSnappy refuses a block with ${what}`, () => {
    assert.throws(() => decodeSnappy(hex(block)), { name: "FileError", code: "BAD_FORMAT" });
  });
}

test("decodeSnappy refuses a length past the limit, naming the option", () => {
  assert.throws(() => decodeSnappy(hex("ffffffff0f")), { code: "TOO_LARGE", message: /1073741824 \(option maxBytes/ });
  assert.throws(() => decodeSnappy(hex("02 04 6162"), { maxBytes: 1 }), { code: "TOO_LARGE" });
});

test("encodeSnappy is undone by decodeSnappy", () => {
  const run = fc.tuple(fc.uint8Array({ maxLength: 300, size: "max" }), fc.nat(30));
  const input = fc.array(run).map((runs) => join(...runs.flatMap(([bytes, times]) => Array(times).fill(bytes))));
  check(fc.property(input, (bytes) => assert.deepEqual(decodeSnappy(encodeSnappy(bytes)), bytes)));
  const distant = join(randomBytes(70_000), randomBytes(70_000));
  assert.deepEqual(decodeSnappy(encodeSnappy(distant)), distant);
});

test("encodeSnappy compresses about as well as TensorFlow does", async () => {
  const theirs = readBytes(casePath("tfrecord/long_snappy"));
  const { bytes } = await decompressed(theirs, "SNAPPY");
  assert.ok(encodeSnappy(bytes).length < 1.1 * theirs.length);
  assert.ok(theirs.length < bytes.length / 5);
});

test("encodeSnappyBlocks keeps each block within what TensorFlow reads", async () => {
  const file = Buffer.from(await streamBytes(writeRecords([randomBytes(600_000)], { compression: "SNAPPY" })));
  const sizes = [];
  for (let at = 0; at < file.length; at += 4 + sizes.at(-1)) sizes.push(file.readUint32BE(at));
  assert.ok(sizes.length > 2 && Math.max(...sizes) <= 262_144);
});

for (const [what, tail, text, code] of [
  ["a cut size", "0000", "ab", "TRUNCATED"],
  ["a cut block", "00000009 07 18 6364656667", "abcdefg", "TRUNCATED"],
  ["a bad block", "00000005 05 00 63 01 09", "abc", "BAD_FORMAT"],
  ["a size of gigabytes", "ffffffff", "ab", "TOO_LARGE"],
]) {
  test(`decodeSnappyBlocks gives what is sound before ${what}`, async () => {
    const { bytes, error } = await decompressed(hex(`00000004 02 04 6162 ${tail}`), "SNAPPY");
    assert.deepEqual([bytes, error?.code], [utf8(text), code]);
  });
}

test.run();
