import assert from "node:assert/strict";
import { test } from "uvu";
import { readDelimited } from "../../src/files/index.ts";
import { QueueRunnerDef } from "../../src/index.ts";
import { field, hex, join, utf8, varint } from "../support/bytes.ts";
import { drain, toArray } from "../support/iterate.ts";
import { BROKEN, reusedChunks, thenBreaks, watched } from "../support/sources.ts";

const NAMES = ["q", "", "x".repeat(300)];
const BYTES = join(...NAMES.map((name) => field(1, utf8(name))).flatMap((body) => [varint(body.length), body]));
const namesOf = (messages) => messages.map(({ queueName }) => queueName);

test("readDelimited yields each message, in chunks of any size", async () => {
  for (const size of [1, 2, 7, 1000]) {
    assert.deepEqual(namesOf(await toArray(readDelimited(QueueRunnerDef, reusedChunks(BYTES, size)))), NAMES);
  }
});

for (const [what, tail, code] of [
  ["a cut length", "80", "TRUNCATED"],
  ["a cut message", "05 0a03", "TRUNCATED"],
  ["a bad message", "01 00", "BAD_FORMAT"],
  ["a length that never ends", "ff".repeat(11), "BAD_FORMAT"],
  ["a length of gigabytes", "ffffffff0f", "TOO_LARGE"],
]) {
  test(`readDelimited yields what comes before ${what}, then tells its place`, async () => {
    const { values, error } = await drain(readDelimited(QueueRunnerDef, join(BYTES, hex(tail))));
    assert.deepEqual(namesOf(values), NAMES);
    assert.deepEqual([error.name, error.code, error.record, error.offset], ["FileError", code, 3, BYTES.length]);
  });
}

test("readDelimited passes on its source's own error, wherever it comes", async () => {
  for (const size of [0, 2, 4, 8]) {
    assert.equal((await drain(readDelimited(QueueRunnerDef, thenBreaks([BYTES.subarray(0, size)])))).error, BROKEN);
  }
});

test("readDelimited lets go of its source when the loop is left", async () => {
  const source = watched([BYTES, BYTES]);
  for await (const _ of readDelimited(QueueRunnerDef, source)) break;
  assert.deepEqual([source.taken, source.isClosed], [1, true]);
});

test.run();
