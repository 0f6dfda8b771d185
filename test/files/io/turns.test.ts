import assert from "node:assert/strict";
import { test } from "uvu";
import { openShards, readRecordAt } from "../../../src/files/index.ts";
import { Limiter } from "../../../src/files/io/concurrency.ts";
import { utf8 } from "../../support/bytes.ts";
import { frame } from "../../support/records.ts";

const BYTES = frame(utf8("a"));
const many = (call) => Promise.all(Array.from({ length: 200 }, call));

test("any file and any directory get at most 16 calls at once", async () => {
  let [running, most] = [0, 0];
  async function slowly(value) {
    most = Math.max(most, ++running);
    await new Promise(setImmediate);
    running--;
    return value;
  }
  const file = { size: BYTES.length, read: (at, size) => slowly(BYTES.subarray(at, at + size)) };
  const directory = { open: () => slowly({ ...file }) };
  await many(() => readRecordAt(file, 0));
  await many((_, at) => openShards(directory, `${at}`));
  assert.equal(most, 16);
});

test("calls that were aborted, running or waiting, hold up no later one", async () => {
  const limiter = new Limiter();
  const stalled = Array.from({ length: 20 }, () => {
    const own = new AbortController();
    queueMicrotask(() => own.abort());
    return assert.rejects(
      limiter.run(() => new Promise(() => {}), own.signal),
      { name: "AbortError" },
    );
  });
  const later = many((_, at) => limiter.run(() => at, undefined));
  await Promise.all(stalled);
  assert.deepEqual(await later, [...Array(200).keys()]);
});

test.run();
