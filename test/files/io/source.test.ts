import assert from "node:assert/strict";
import { getEventListeners } from "node:events";
import { Readable } from "node:stream";
import { test } from "uvu";
import { openShards, readRecords } from "../../../src/files/index.ts";
import { seekable } from "../../../src/files/io/byte-queue.ts";
import { findBytes, listFolder } from "../../../src/files/io/directory.ts";
import { readRange } from "../../../src/files/io/source.ts";
import { join, utf8 } from "../../support/bytes.ts";
import { casePath } from "../../support/cases.ts";
import { readBytes } from "../../support/files.ts";
import { drain, toArray } from "../../support/iterate.ts";
import { randomBytes } from "../../support/random.ts";
import { frame, frames } from "../../support/records.ts";
import { reusedChunks, settle } from "../../support/sources.ts";

const RECORDS = [utf8("a"), randomBytes(300_000), utf8("z")];
const BYTES = frames(RECORDS);

for (const [kind, source] of Object.entries({
  "a view within a buffer": () => join(utf8("x"), BYTES).subarray(1),
  "a Buffer": () => Buffer.from(BYTES),
  "an ArrayBuffer": () => BYTES.slice().buffer,
  "a Blob": () => new Blob([BYTES]),
  "a Response": () => new Response(BYTES),
  "a ReadableStream": () => new Blob([BYTES]).stream(),
  "a Node stream": () => Readable.from([Buffer.from(BYTES)]),
  "an iterable that reuses its chunk": () => reusedChunks(BYTES, 999),
  "an array of chunks": () => [BYTES.subarray(0, 5), new Uint8Array(0), BYTES.subarray(5)],
  "a size and a read function": () => ({ size: BYTES.length, read: async (at, size) => BYTES.slice(at, at + size) }),
  "a read function that gives ArrayBuffers": () => ({
    size: BYTES.length,
    read: (at, size) => BYTES.slice(at, at + size).buffer,
  }),
  "a read function that gives less than it is asked for, in one buffer": () => {
    const buffer = new Uint8Array(999);
    function read(at, size) {
      const part = BYTES.subarray(at, at + Math.min(size, buffer.length));
      buffer.set(part);
      return buffer.subarray(0, part.length);
    }
    return { size: BYTES.length, read };
  },
})) {
  test(`a source can be ${kind}`, async () => {
    assert.deepEqual(await toArray(readRecords(source())), RECORDS);
    assert.deepEqual(await readRange(await seekable(source()), 12, 1), utf8("a"));
  });

  test(`a directory's open can give ${kind}`, async () => {
    for (const open of [source, async () => source()]) assert.deepEqual(await findBytes({ open }, "f"), BYTES);
  });
}

test("a directory's open can say that a file is absent with null or a Response", async () => {
  for (const answer of [null, new Response("gone", { status: 404 })]) {
    assert.equal(await findBytes({ open: () => answer }, "f"), undefined);
  }
});

test("a wrong argument is told what to pass instead", async () => {
  const used = new Response(BYTES);
  await used.arrayBuffer();
  for (const [source, message] of [
    [Promise.resolve(BYTES), /await it first/],
    ["https://127.0.0.1/f", /await fetch\(url\)/],
    [new URL("https://127.0.0.1/f"), /await fetch\(url\)/],
    [{ open() {} }, /directory.open\(path\)/],
    [new Float32Array(0), /expected a Uint8Array.*found Float32Array/],
    [used, /has had a reader/],
    [{ size: Number.NaN, read() {} }, /size as a whole number, found NaN/],
    [{ size: 20, read: () => "text" }, /a Uint8Array from the file's read/],
  ]) {
    await assert.rejects(toArray(readRecords(source)), { code: "UNSUPPORTED", message });
  }
  await assert.rejects(openShards(BYTES), /memoryDirectory\(\{ name: bytes \}\)/);
  await assert.rejects(listFolder({ open() {}, list: () => "a" }, ""), /an array of names/);
  await assert.rejects(listFolder({ open() {}, list: () => [{ name: "a" }] }, ""), /each name from list as a string/);
});

test("a file whose stream or reads end between two records, but before its size, is cut", async () => {
  const read = (at) => BYTES.subarray(at, 17);
  for (const stream of [undefined, (at) => [read(at)]]) {
    await assert.rejects(toArray(readRecords({ size: 34, read, stream })), { code: "TRUNCATED" });
  }
});

test("a source can be split at any byte, in every compression", async () => {
  for (const name of ["basic_none", "multi_member_gzip", "basic_zlib", "split_blocks_snappy"]) {
    const bytes = readBytes(casePath(`tfrecord/${name}`));
    const whole = await toArray(readRecords(bytes));
    for (let at = 0; at < bytes.length; at++) {
      assert.deepEqual(await toArray(readRecords([bytes.subarray(0, at), bytes.subarray(at)])), whole);
    }
  }
});

test("what is no source is refused with a hint", async () => {
  for (const source of ["train.tfrecord", undefined, null, {}, { size: 1 }]) {
    await assert.rejects(toArray(readRecords(source)), { code: "UNSUPPORTED", message: /localFile\(path\)/ });
  }
  await assert.rejects(toArray(readRecords(["text"])), /expected a chunk of bytes/);
});

test("a Response counts by its status", async () => {
  await assert.rejects(toArray(readRecords(new Response("gone", { status: 404 }))), { code: "NOT_FOUND" });
  await assert.rejects(toArray(readRecords(new Response(BYTES, { status: 500 }))), { code: "IO", message: /500/ });
  assert.deepEqual(await toArray(readRecords(new Response(null))), []);
});

test("a file that gives less than its size is cut, and the error has its name", async () => {
  const file = { name: "short", size: 99, read: () => frame(utf8("a")) };
  await assert.rejects(toArray(readRecords(file)), { code: "TRUNCATED", file: "short" });
});

/** A stream that gives one record and then waits. */
function stalledStream() {
  const stream = new ReadableStream({
    start: (controller) => controller.enqueue(frame(utf8("a"))),
    cancel() {
      stream.isCancelled = true;
    },
  });
  return stream;
}

test("a stream is cancelled and unlocked when the loop is left", async () => {
  const stream = stalledStream();
  const { signal } = new AbortController();
  for await (const _ of readRecords(stream, { signal })) break;
  assert.deepEqual([stream.isCancelled, stream.locked, getEventListeners(signal, "abort")], [true, false, []]);
});

test("an abort ends a read that has stalled, and frees the stream", async () => {
  const stream = stalledStream();
  const stop = new AbortController();
  const reading = drain(readRecords(stream, { signal: stop.signal }));
  await settle();
  stop.abort("enough");
  assert.deepEqual(await reading, { values: [utf8("a")], error: "enough" });
  assert.deepEqual([stream.isCancelled, stream.locked], [true, false]);
});

test("an abort stops records that have been read already", async () => {
  const stop = new AbortController();
  const records = readRecords(frames([utf8("a"), utf8("b")]), { signal: stop.signal });
  await records.next();
  stop.abort();
  await assert.rejects(records.next(), { name: "AbortError" });
});

test.run();
