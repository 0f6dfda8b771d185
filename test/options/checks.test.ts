import assert from "node:assert/strict";
import { test } from "uvu";
import * as files from "../../src/files/index.ts";
import { Example } from "../../src/index.ts";
import { toArray } from "../support/iterate.ts";
import { frame } from "../support/records.ts";

// An empty file shows that an option is refused for itself, and not when some record meets it.
const EMPTY = new Uint8Array(0);
const NO_LIMITS = [Number.NaN, "1MB", "100", -1, {}, true];
const OF_ALL = { maxBytes: NO_LIMITS, maxDepth: NO_LIMITS, signal: [new AbortController(), 1000] };
const OF_RECORDS = {
  ...OF_ALL,
  compression: ["zstd", true],
  growing: ["false", 1],
  onDamage: ["skip", true],
  offset: [-1, 1.5, "0", Number.NaN],
  cursor: [16, { offset: "0" }],
};

for (const [name, read, wrong] of [
  ["readRecords", (options) => toArray(files.readRecords(EMPTY, options)), OF_RECORDS],
  ["readEvents", (options) => toArray(files.readEvents(EMPTY, options)), OF_RECORDS],
  ["readScalars", (options) => toArray(files.readScalars(EMPTY, options)), OF_RECORDS],
  ["indexRecords", (options) => files.indexRecords(EMPTY, options), OF_RECORDS],
  [
    "readRecordBatches",
    (options) => toArray(files.readRecordBatches(EMPTY, options)),
    { ...OF_RECORDS, batchSize: [0, "8"] },
  ],
  ["readRecordAt", (options) => files.readRecordAt(EMPTY, 0, options), { ...OF_ALL, compression: ["zstd"] }],
  ["recordCardinality", (options) => files.recordCardinality(EMPTY, 0, options), { ...OF_ALL, compression: ["zstd"] }],
  [
    "readDelimited",
    (options) => toArray(files.readDelimited(Example, EMPTY, options)),
    { ...OF_ALL, discardUnknown: ["no"] },
  ],
  [
    "writeRecords",
    async (options) => files.writeRecords([], options),
    { signal: OF_ALL.signal, compression: ["zstd"] },
  ],
]) {
  test(`${name} refuses each option that it cannot use`, async () => {
    for (const [option, values] of Object.entries(wrong)) {
      const refusal = { code: "BAD_VALUE", path: new RegExp(`^options.${option}`) };
      for (const value of values) await assert.rejects(read({ [option]: value }), refusal);
    }
    for (const options of ["GZIP", 100, null, new AbortController().signal]) {
      await assert.rejects(read(options), { code: "BAD_VALUE", path: "options" });
    }
  });
}

test("a limit may be Infinity or a bigint", async () => {
  const read = (maxBytes) => toArray(files.readRecords(frame(new Uint8Array(9)), { maxBytes }));
  for (const maxBytes of [Infinity, 9n, undefined]) assert.equal((await read(maxBytes)).length, 1);
  await assert.rejects(read(8n), { code: "TOO_LARGE" });
});

test("an offset that the cursor would overrule is refused", async () => {
  await assert.rejects(files.indexRecords(EMPTY, { offset: 16, cursor: { offset: 0 } }), { path: "options.offset" });
});

test("arguments in the wrong place are refused", async () => {
  await assert.rejects(toArray(files.readDelimited(EMPTY, Example)), /expected a codec/);
  for (const records of [EMPTY, "", undefined, Promise.resolve([])]) {
    await assert.rejects(toArray(files.writeRecords(records)), { path: "records" });
  }
});

test.run();
