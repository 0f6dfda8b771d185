import assert from "node:assert/strict";
import { test } from "uvu";
import { memoryDirectory, openSafetensors, writeSafetensors } from "../../../src/files/index.ts";
import { hex, join, utf8 } from "../../support/bytes.ts";
import { readEvery, safetensorsOf } from "../../support/checkpoints.ts";
import { fails, fileWith, folderWith, LFS_POINTER, succeeds } from "../../support/command.ts";
import { countingDirectory } from "../../support/directories.ts";
import { streamBytes } from "../../support/iterate.ts";
import { EVERY_DTYPE, float32 } from "../../support/tensors.ts";

const LACKING = /^(q|string|complex128|u?int4|float8_e4m3b11fnuz)/;
const SHARED = Object.entries(EVERY_DTYPE).filter(([dtype]) => !LACKING.test(dtype));
const entry = (start, end, more = {}) => ({ dtype: "U8", shape: [end - start], data_offsets: [start, end], ...more });

test("a file is the header's size, the header padded with spaces, and the widest tensors first", async () => {
  const stream = writeSafetensors({ b: { dtype: "uint8", shape: [], data: Uint8Array.of(7) }, w: float32(1) });
  const header =
    '{"b":{"dtype":"U8","shape":[],"data_offsets":[4,5]},"w":{"dtype":"F32","shape":[1],"data_offsets":[0,4]}}';
  assert.deepEqual(await streamBytes(stream), safetensorsOf(header.padEnd(112), hex("0000803f07")));
});

test("every dtype that the format has, any name, an empty tensor and metadata come back", async () => {
  const tensors = [...SHARED, ["__proto__", float32(1)], ["", float32()], ['"\u{1f600}\n', float32(2)]];
  const file = await openSafetensors(writeSafetensors(tensors, { metadata: { format: "pt" } }));
  assert.deepEqual([[...file.entries.keys()], file.metadata], [tensors.map(([name]) => name), { format: "pt" }]);
  for (const [name, tensor] of tensors) assert.deepEqual(await file.read(name), tensor);
  assert.equal((await openSafetensors(writeSafetensors({}))).entries.size, 0);
});

test("writeSafetensors names a tensor whose dtype the format lacks, and refuses bad names and metadata", () => {
  for (const [dtype, tensor] of Object.entries(EVERY_DTYPE).filter(([dtype]) => LACKING.test(dtype))) {
    assert.throws(() => writeSafetensors({ odd: tensor }), { code: "BAD_VALUE", message: RegExp(`"odd".*${dtype}`) });
  }
  const one = float32(1);
  for (const tensors of [{ __metadata__: one }, { "\ud800": one }, Array(2).fill(["a", one]), Promise.resolve({})]) {
    assert.throws(() => writeSafetensors(tensors), { code: "BAD_VALUE" });
  }
  assert.throws(() => writeSafetensors({}, { metadata: { step: 1 } }), { code: "BAD_VALUE", message: /step/ });
});

test("writeSafetensors copies each tensor as it is given, and stops at an abort", async () => {
  function* refilled(tensor) {
    for (const name of "ab") {
      tensor.data[0]++;
      yield [name, tensor];
    }
  }
  const file = await openSafetensors(writeSafetensors(refilled(float32(0))));
  assert.deepEqual(await readEvery(file), { a: float32(1), b: float32(2) });
  await assert.rejects(streamBytes(writeSafetensors({}, { signal: AbortSignal.abort() })), { name: "AbortError" });
});

test("read fetches one tensor's bytes, aligned or not, into memory of its own", async () => {
  const bytes = safetensorsOf({ a: entry(0, 1), w: entry(1, 5, { dtype: "F32", shape: [1] }) }, hex("070000803f"));
  const directory = countingDirectory(memoryDirectory({ bytes }));
  const file = await openSafetensors(await directory.open("bytes"));
  (await file.read("w")).data.fill(9);
  assert.deepEqual([await file.read("w"), directory.reads.at(-1).length], [float32(1), 4]);
  await assert.rejects(file.read("toString"), { code: "NOT_FOUND" });
});

test("a dtype that tfwire lacks fails only its own read", async () => {
  const file = await openSafetensors(
    safetensorsOf({ a: entry(0, 1), b: entry(1, 4, { dtype: "F6_E2M3", shape: [4] }) }, hex("07000000")),
  );
  assert.deepEqual([file.entries.get("b").dtype, (await file.read("a")).data], ["unknown(F6_E2M3)", Uint8Array.of(7)]);
  await assert.rejects(file.read("b"), { code: "UNSUPPORTED", message: /"b".*F6_E2M3/ });
});

test("openSafetensors says what is wrong with a file", async () => {
  const two = hex("0102");
  for (const [bytes, code, message] of [
    [new Uint8Array(0), "BAD_FORMAT", /an empty file/],
    [utf8(LFS_POINTER), "BAD_FORMAT", /Git LFS/],
    [join(hex("ffffffff00000000"), utf8("{}")), "BAD_FORMAT", /expected a safetensors file/],
    [safetensorsOf({ a: entry(0, 2) }, two).subarray(0, 20), "TRUNCATED", /20 bytes/],
    [safetensorsOf({ a: entry(0, 3) }, two), "TRUNCATED", /expected a file of/],
    [safetensorsOf({ a: entry(0, 1) }, two), "BAD_FORMAT", /expected a file of/],
    [safetensorsOf({ a: entry(1, 2) }, two), "BAD_FORMAT", /"a": expected it at/],
    [safetensorsOf({ a: entry(0, 2), b: entry(1, 2) }, two), "BAD_FORMAT", /"b": expected it at/],
    [safetensorsOf({ a: entry(0, 2, { shape: [3] }) }, two), "BAD_FORMAT", /expected 3 bytes/],
    [safetensorsOf({ a: entry(0, 2, { shape: [-2] }) }, two), "BAD_FORMAT", /a shape/],
    [safetensorsOf({ a: entry(0, 2, { data_offsets: [2, 0] }) }, two), "BAD_FORMAT", /a start and an end/],
    [safetensorsOf({ a: null }), "BAD_FORMAT", /a dtype/],
    [safetensorsOf({ __metadata__: { a: 1 } }), "BAD_FORMAT", /only strings/],
    [safetensorsOf('{"a"'), "BAD_FORMAT", /JSON/],
  ]) {
    await assert.rejects(openSafetensors(bytes), { name: "FileError", code, message });
  }
  await assert.rejects(openSafetensors(safetensorsOf({}), { maxBytes: 1 }), { code: "TOO_LARGE" });
});

const PARTS = ["model-00001-of-00002.safetensors", "model-00002-of-00002.safetensors"];
const severalFiles = async () => ({
  [PARTS[0]]: await streamBytes(writeSafetensors({ a: float32(1) })),
  [PARTS[1]]: await streamBytes(writeSafetensors({ b: float32(2) })),
  "model.safetensors.index.json": utf8(JSON.stringify({ weight_map: { a: PARTS[0], b: PARTS[1] } })),
});

test("the files of an index open, compare and verify as one set of weights", async () => {
  const files = await severalFiles();
  const weights = { a: float32(1), b: float32(2) };
  assert.deepEqual(await readEvery(await openSafetensors(memoryDirectory(files))), weights);
  await succeeds(["diff", folderWith(files), fileWith(await streamBytes(writeSafetensors(weights)))]);
  await succeeds(["verify", folderWith(files)]);
});

test("a lost file of an index is one fault", async () => {
  const { [PARTS[1]]: _, ...rest } = await severalFiles();
  await assert.rejects(openSafetensors(memoryDirectory(rest)), { code: "NOT_FOUND", file: PARTS[1] });
  await fails(["verify", folderWith(rest)], 1, /1 fault found in .*00002-of-00002/);
});

test("an index cannot name a file outside its folder", async () => {
  const index = utf8(JSON.stringify({ weight_map: { a: "../a.safetensors" } }));
  await assert.rejects(openSafetensors(memoryDirectory({ "model.safetensors.index.json": index })), {
    code: "BAD_PATH",
  });
});

test("a dtype that tfwire lacks is compared and exported as its bytes", async () => {
  const fileOf = (data) => fileWith(safetensorsOf({ x: entry(0, 2, { dtype: "F4", shape: [4] }) }, hex(data)));
  const { bytes } = await succeeds(["export", fileOf("2143")]);
  assert.match(Buffer.from(bytes).toString("latin1"), /"dtype":"F4","shape":\[4\].*\x21\x43$/);
  await succeeds(["diff", fileOf("2143"), fileWith(bytes)]);
  await fails(["diff", fileOf("2143"), fileOf("2144")], 1, /differences/);
});

test.run();
