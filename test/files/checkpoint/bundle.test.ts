import assert from "node:assert/strict";
import { test } from "uvu";
import { maskedCrc } from "../../../src/files/checksums.ts";
import { BundleHeaderProto_Endianness, DataType } from "../../../src/index.ts";
import { hex, join, utf8 } from "../../support/bytes.ts";
import { casePath } from "../../support/cases.ts";
import {
  blockOf,
  entryRow,
  headerRow,
  openBundleOf,
  readEvery,
  shapeProto,
  tableOf,
  u32,
} from "../../support/checkpoints.ts";
import { readBytes } from "../../support/files.ts";
import { float32 } from "../../support/tensors.ts";

const DATA = hex("0000803f 00000040");
const FOUR = join(DATA, hex("00004040 00008040"));
/** What TensorFlow writes for w = [1, 2]. */
const INDEX = hex(
  "00000608011a02080100010f770801120412020802280835593ce5350000000001000000000921adc3000000000100000000c0f2a1b0" +
    `000102780024000000000100000000ab30707f2908360e${"00".repeat(36)}57fb808b247547db`,
);

const openRows = (rows, data, header?) => openBundleOf(tableOf(blockOf([headerRow(header), ...rows])), data);
const readW = async (rows, data, header?) => (await openRows(rows, data, header)).read("w");

/** The rows of a vector `w`. A slice is `start,length`, each below 64, then `@offset` if it is stored. */
function slicedRows(size, text) {
  const slices = text.split(" ").map((slice) => slice.split(/[,@]/).map(Number));
  const stored = slices.filter(([, , offset]) => offset !== undefined).sort(([a], [b]) => a - b);
  const rows = stored.map(([start, length, offset]) => {
    const key = join(hex("00 77 0001 0101"), Uint8Array.of(128 + start, 128 + length));
    return entryRow(key, FOUR.subarray(offset, offset + 4 * length), { offset });
  });
  const extents = slices.map(([start, length]) => ({ extent: [{ start, length }] }));
  return [...rows, entryRow("w", hex(""), { shape: shapeProto(size), slices: extents })];
}

test("openCheckpoint opens a checkpoint whose data is cut, and read says so", async () => {
  assert.deepEqual(await (await openBundleOf(INDEX, DATA)).read("w"), float32(1, 2));
  const cut = await openBundleOf(INDEX, DATA.subarray(0, 4));
  const message = 'c.data-00000-of-00001, byte 0: tensor "w": expected 8 bytes here, found a file of 4 bytes';
  await assert.rejects(cut.read("w"), { code: "TRUNCATED", message });
});

test("read notices a change to any byte of the data, whatever the dtype", async () => {
  const [index, data] = ["index", "data-00000-of-00001"].map((end) =>
    readBytes(casePath(`checkpoint/dtypes/model.${end}`)),
  );
  const checkpoint = await openBundleOf(index, data);
  for (let at = 0; at < data.length; at++) {
    data[at] ^= 1;
    await assert.rejects(readEvery(checkpoint), { name: "FileError", message: /tensor "\w+"/ }, `byte ${at}`);
    data[at] ^= 1;
  }
});

test("read refuses an entry that does not fit its data, and allocates nothing for it", async () => {
  for (const [entry, code, message] of [
    [{ crc32c: 1 }, "BAD_CHECKSUM", /tensor "w"/],
    [{ size: 2 ** 40, shape: shapeProto(2 ** 38) }, "TRUNCATED", /found a file of 8 bytes/],
    [{ offset: -4 }, "TRUNCATED", /found a file of 8 bytes/],
    [{ shape: shapeProto(2 ** 38) }, "BAD_FORMAT", /expected 1099511627776 bytes/],
    [{ dtype: DataType.DT_STRING, shape: shapeProto(2 ** 38) }, "BAD_FORMAT", /expected 274877906944 strings/],
    [{ dtype: DataType.DT_VARIANT, size: 0 }, "BAD_FORMAT", /expected 2 variants, found 0/],
    [{ dtype: DataType.DT_RESOURCE }, "BAD_FORMAT", /found resource/],
    [{ shardId: 1 }, "BAD_FORMAT", /expected a shard below 1, found 1/],
    [{ dtype: 77 }, "BAD_FORMAT", /^c\.index: tensor "w": .*found 77/],
    [{ shape: shapeProto(-1) }, "BAD_FORMAT", /^c\.index: tensor "w": .*found \[-1\]/],
  ]) {
    await assert.rejects(readW([entryRow("w", DATA, entry)], DATA), { name: "FileError", code, message });
  }
});

test("openCheckpoint refuses an index with no header, or one for a later reader", async () => {
  await assert.rejects(openBundleOf(tableOf(blockOf([entryRow("w", DATA)])), DATA), {
    message: /header .* found none/,
  });
  await assert.rejects(openRows([], DATA, { version: { minConsumer: 2 } }), { code: "UNSUPPORTED", file: "c.index" });
});

test("openCheckpoint lists a key that is not UTF-8 in escapes", async () => {
  const checkpoint = await openRows([entryRow(hex("77ff"), DATA)], DATA);
  assert.deepEqual(await readEvery(checkpoint), { "w\\377": float32(1, 2) });
});

test("read swaps the bytes of a big-endian checkpoint", async () => {
  const header = { endianness: BundleHeaderProto_Endianness.BIG };
  const floats = hex("3f800000 40000000");
  assert.deepEqual(await readW([entryRow("w", floats)], floats, header), float32(1, 2));
  const lengths = hex("00000002");
  const rest = join(u32(maskedCrc([lengths])).reverse(), utf8("hi"));
  const strings = join(hex("02"), rest);
  const entry = { dtype: DataType.DT_STRING, shape: shapeProto(), crc32c: maskedCrc([lengths, rest]) };
  assert.deepEqual((await readW([entryRow("w", strings, entry)], strings, header)).data, [utf8("hi")]);
});

test("read puts slices together in any order", async () => {
  assert.deepEqual(await readW(slicedRows(4, "2,2@8 0,2@0"), FOUR), float32(1, 2, 3, 4));
});

test("read refuses slices that do not make the whole tensor", async () => {
  for (const [size, slices, message] of [
    [4, "0,2@0", /expected slices with 4 elements in all, found 2/],
    [2 ** 40, "0,2@0", /expected slices with 1099511627776 elements/],
    [4, "0,2@0 2,2", /expected a slice at \[2\], found none/],
    [4, "0,2@0 3,2@8", /expected a slice within \[4\], found \[2\] at \[3\]/],
    [4, "0,2@0 1,2@8", /do not overlap/],
    [4, "0,2@0 0,2", /do not overlap/],
    [8, "0,4@0 4,4@0", /expected 32 bytes of slices, found 16/],
  ]) {
    await assert.rejects(readW(slicedRows(size, slices), FOUR), { name: "FileError", message });
  }
});

test.run();
