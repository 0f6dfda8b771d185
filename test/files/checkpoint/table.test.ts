import assert from "node:assert/strict";
import { test } from "uvu";
import { encodeSnappy } from "../../../src/files/compression/snappy.ts";
import { hex, join, varint } from "../../support/bytes.ts";
import { blockOf, entryRow, headerRow, openBundleOf, tableOf, u32 } from "../../support/checkpoints.ts";

const DATA = hex("0000803f");
const [, ENTRY] = entryRow("", DATA);
const BLOCK = blockOf([headerRow(), ["layer/bias", ENTRY], ["kernel", ENTRY, 6]]);

const handle = (offset, size) => join(varint(offset), varint(size));
const keysIn = async (table, options?) => [...(await openBundleOf(table, DATA, options)).entries.keys()];

test("openCheckpoint reads keys that share their starts, from plain and Snappy blocks", async () => {
  for (const table of [tableOf(BLOCK), tableOf(encodeSnappy(BLOCK), { type: 1 })]) {
    assert.deepEqual(await keysIn(table), ["layer/bias", "layer/kernel"]);
  }
});

test("openCheckpoint notices a cut anywhere in the index, and a change to any byte of its blocks", async () => {
  const table = tableOf(BLOCK);
  for (let at = 0; at < table.length; at++) {
    await assert.rejects(keysIn(table.subarray(0, at)), { code: "BAD_FORMAT", message: /a cut file/ });
    if (at < table.length - 48) await assert.rejects(keysIn(table.with(at, table[at] ^ 1)), { code: "BAD_CHECKSUM" });
  }
});

test("openCheckpoint refuses a table whose checksums hold and whose layout does not", async () => {
  const whole = handle(0, BLOCK.length);
  for (const [table, message] of [
    [tableOf(hex("00")), /room for its restart points/],
    [tableOf(u32(2 ** 30)), /room for its restart points/],
    [tableOf(blockOf([["a", ENTRY, 1]])), /entries that fit their block/],
    [tableOf(join(hex("0000"), varint(2 ** 31), u32(0))), /entries that fit their block/],
    [tableOf(blockOf([entryRow("b", DATA), entryRow("a", DATA)])), /rising keys/],
    [tableOf(BLOCK, { type: 2 }), /plain or Snappy blocks/],
    [tableOf(BLOCK, { index: blockOf([..."xy"].map((key) => [key, whole])) }), /blocks that follow one another/],
    [tableOf(BLOCK, { index: blockOf([["x", handle(0, 2 ** 40)]]) }), /found a file of \d+ bytes/],
  ]) {
    await assert.rejects(keysIn(table), { name: "FileError", file: "c.index", message });
  }
});

test("openCheckpoint refuses a small index that would expand to gigabytes", async () => {
  const limit = { code: "TOO_LARGE", message: /limit of \d+ \(option maxBytes\)/ };
  await assert.rejects(keysIn(tableOf(varint(2 ** 31), { type: 1 })), limit);
  await assert.rejects(keysIn(tableOf(encodeSnappy(BLOCK), { type: 1 }), { maxBytes: 10 }), limit);
  const long = 100_000;
  const longer = Array.from({ length: 20_000 }, (_, index) => ["k", hex(""), long + index]);
  const table = tableOf(blockOf([["k".repeat(long), ENTRY], ...longer]));
  await assert.rejects(keysIn(table), { message: /keys of at most 64 times their block's size/ });
});

test("maxKeyExpansion moves the limit on keys that share their starts", async () => {
  const longer = Array.from({ length: 200 }, (_, index) => ["k", ENTRY, 10_000 + index]);
  const table = tableOf(blockOf([headerRow(), ["k".repeat(10_000), ENTRY], ...longer]));
  await assert.rejects(keysIn(table), { code: "TOO_LARGE", message: /option maxKeyExpansion/ });
  assert.equal((await keysIn(table, { maxKeyExpansion: 200 })).length, 201);
  await assert.rejects(keysIn(table, { maxKeyExpansion: NaN }), { path: "options.maxKeyExpansion" });
});

test("a tensor of an unknown dtype is listed, and fails only its own read", async () => {
  const rows = [headerRow(), entryRow("known", DATA), entryRow("newer", DATA, { dtype: 77 })];
  const checkpoint = await openBundleOf(tableOf(blockOf(rows)), DATA);
  assert.deepEqual(checkpoint.entries.get("newer"), { dtype: "unknown(77)", shape: [1] });
  assert.deepEqual((await checkpoint.read("known")).data, Float32Array.of(1));
  await assert.rejects(checkpoint.read("newer"), { name: "FileError", message: /tensor "newer".*found 77/ });
});

test.run();
