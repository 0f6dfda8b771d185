import assert from "node:assert/strict";
import { constants, gzipSync } from "node:zlib";
import { test } from "uvu";
import { readRecords } from "../../../src/files/index.ts";
import { hex, join, utf8 } from "../../support/bytes.ts";
import { drain, toArray } from "../../support/iterate.ts";
import { frame, frames, recordHeader } from "../../support/records.ts";
import { BROKEN, reusedChunks, thenBreaks, watched } from "../../support/sources.ts";

const A = hex("01000000000000000175de4161786ee428");
const B = hex("01000000000000000175de4162d98f0c04");
const BAD_DATA = A.with(12, 0x63);
const BAD_LENGTH = A.with(0, 2);
const zeros = (count) => new Uint8Array(count);
const textOf = (records) => Buffer.concat(records).toString();

for (const [what, tail, code, isUnfinished] of [
  ["a cut header", B.subarray(0, 5), "TRUNCATED", true],
  ["a header alone", B.subarray(0, 12), "TRUNCATED", true],
  ["a cut checksum", B.subarray(0, 14), "TRUNCATED", true],
  ["zeros", zeros(16), "BAD_CHECKSUM", true],
  ["a record that ends in zeros", join(B.subarray(0, 12), zeros(40)), "BAD_CHECKSUM", true],
  ["zeros before a record", join(zeros(40), B), "BAD_CHECKSUM", false],
  ["changed data", BAD_DATA, "BAD_CHECKSUM", false],
  ["a changed length", BAD_LENGTH, "BAD_CHECKSUM", false],
]) {
  test(`readRecords tells the place of ${what}, which ${isUnfinished ? "ends" : "spoils"} a growing file`, async () => {
    for (const size of [1, 100]) {
      const { values, error } = await drain(readRecords(reusedChunks(join(A, tail), size)));
      assert.deepEqual([textOf(values), error.code, error.record, error.offset], ["a", code, 1, 17]);
      const grown = await drain(readRecords(reusedChunks(join(A, tail), size), { growing: true }));
      assert.deepEqual([textOf(grown.values), grown.error?.code], ["a", isUnfinished ? undefined : code]);
    }
  });
}

for (const [what, parts, text, offsets] of [
  ["changed data", [BAD_DATA, B], "b", [0]],
  ["a changed length", [A, BAD_LENGTH, B], "ab", [17]],
  ["two bad records in a row", [BAD_DATA, BAD_DATA, B], "b", [0, 17]],
  ["zeros before an empty record", [A, zeros(100), frame(zeros(0)), B], "ab", [17]],
  ["junk up to the end", [A, utf8("junk".repeat(9))], "a", [17]],
]) {
  test(`readRecords skips ${what} and reports it`, async () => {
    for (const size of [1, 1000]) {
      for (const growing of [false, true]) {
        const reported = [];
        const onDamage = (error) => reported.push(error.offset);
        const records = await toArray(readRecords(reusedChunks(join(...parts), size), { onDamage, growing }));
        assert.deepEqual([textOf(records), reported], [text, offsets]);
      }
    }
  });
}

test("readRecords does not take a failing source for damage or for an end", async () => {
  for (const bytes of [A, join(A, B.subarray(0, 5)), join(A, zeros(30)), gzipSync(join(A, B)).subarray(0, -12)]) {
    const { values, error } = await drain(readRecords(thenBreaks([bytes]), { growing: true, onDamage: assert.fail }));
    assert.deepEqual([textOf(values), error], ["a", BROKEN]);
  }
});

test("readRecords follows a file that grows by single bytes, and yields each record once", async () => {
  const plain = frames(["one", "", "three"].map(utf8));
  for (const file of [plain, gzipSync(plain), gzipSync(plain, { finishFlush: constants.Z_PARTIAL_FLUSH })]) {
    const cursor = { offset: 0 };
    const seen = [];
    for (let size = 0; size <= file.length; size++) {
      seen.push(...(await toArray(readRecords(file.subarray(0, size), { cursor, growing: true }))));
    }
    assert.deepEqual([seen, cursor.offset], [["one", "", "three"].map(utf8), plain.length]);
  }
});

test("readRecords starts at an offset, and refuses one past the end", async () => {
  for (const source of [() => join(A, B), () => gzipSync(join(A, B)), () => reusedChunks(join(A, B), 5)]) {
    assert.equal(textOf(await toArray(readRecords(source(), { offset: 17 }))), "b");
    await assert.rejects(toArray(readRecords(source(), { offset: 35 })), { code: "TRUNCATED" });
  }
});

test("readRecords refuses a record past the limit at once, even inside a bomb", async () => {
  const filling = gzipSync(zeros(2 ** 20));
  const bomb = watched([gzipSync(recordHeader(2 ** 32)), ...Array(4096).fill(filling)]);
  await assert.rejects(toArray(readRecords(bomb)), { code: "TOO_LARGE", message: /1073741824 \(option maxBytes\)/ });
  assert.deepEqual([bomb.taken, bomb.isClosed], [1, true]);
  await assert.rejects(toArray(readRecords(frame(zeros(9)), { maxBytes: 8 })), { code: "TOO_LARGE" });
});

/** The most that array buffers grew while the chunks were being read. */
async function growthWhileReading(chunks, options) {
  const before = process.memoryUsage().arrayBuffers;
  let most = 0;
  function* measured() {
    for (const chunk of chunks) {
      yield chunk;
      most = Math.max(most, process.memoryUsage().arrayBuffers - before);
    }
  }
  assert.deepEqual(await toArray(readRecords(measured(), options)), []);
  return most;
}

test("readRecords holds no memory for a claimed length, or for the zeros that end a growing file", async () => {
  assert.ok((await growthWhileReading([recordHeader(2 ** 30), A], { growing: true })) < 2 ** 22);
  assert.ok((await growthWhileReading(Array(64).fill(zeros(2 ** 18)), { growing: true })) < 2 ** 22);
});

test.run();
