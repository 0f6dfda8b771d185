import assert from "node:assert/strict";
import fc from "fast-check";
import { test } from "uvu";
import { readMessages, writeMessages, writeRecords } from "../../../src/files/index.ts";
import { Example, exampleFrom, exampleValues, NodeDef, VersionDef } from "../../../src/index.ts";
import { messageArbitrary } from "../../support/arbitrary.ts";
import { hex, join, utf8 } from "../../support/bytes.ts";
import { streamBytes, toArray } from "../../support/iterate.ts";
import { check } from "../../support/random.ts";
import { frame } from "../../support/records.ts";
import { reusedChunks } from "../../support/sources.ts";

async function* oneByOne(items) {
  yield* items;
}

test("they write what writeRecords would, and read it back from a source that reuses its memory", () =>
  check(
    fc.asyncProperty(
      fc.array(messageArbitrary(Example)),
      fc.constantFrom("none", "gzip"),
      async (messages, compression) => {
        const records = messages.map((message) => Example.encode(message, { deterministic: true }));
        const expected = await streamBytes(writeRecords(records, { compression }));
        for (const source of [messages, oneByOne(messages)]) {
          assert.deepEqual(
            await streamBytes(writeMessages(Example, source, { compression, deterministic: true })),
            expected,
          );
        }
        assert.deepEqual(await toArray(readMessages(Example, reusedChunks(expected, 50))), messages);
      },
    ),
    25,
  ));

const values = (index) => ({ ids: new BigInt64Array(100).fill(BigInt(index)), text: [utf8(`row ${index}`)] });
const file = await streamBytes(
  writeMessages(
    Example,
    Array.from({ length: 700 }, (_, index) => exampleFrom(values(index))),
  ),
);

test("transferring a message's buffers spoils no later message", async () => {
  let index = 0;
  for await (const example of readMessages(Example, file)) {
    const { ids, text } = exampleValues(example);
    assert.deepEqual({ ids, text }, values(index++));
    if (index % 100 === 1) structuredClone(example, { transfer: [ids.buffer, text[0].buffer] });
  }
  assert.equal(index, 700);
});

test("the messages of one call share a few buffers, and those of two calls none", async () => {
  const buffersOf = async () => {
    const all = (await toArray(readMessages(Example, file))).map(exampleValues);
    return new Set(all.flatMap(({ ids, text }) => [ids.buffer, text[0].buffer]));
  };
  const [first, second] = [await buffersOf(), await buffersOf()];
  assert.ok(first.size < 20);
  assert.equal(new Set([file.buffer, ...first, ...second]).size, 1 + first.size + second.size);
});

test("a record that is no such message has its place, and the cursor stays before it", async () => {
  const cursor = { offset: 0 };
  const reading = readMessages(NodeDef, join(frame(hex("0a0161 f80101")), frame(hex("0a01ff"))), {
    cursor,
    discardUnknown: true,
  });
  assert.deepEqual((await reading.next()).value, NodeDef.create({ name: "a" }));
  await assert.rejects(reading.next(), {
    name: "FileError",
    code: "BAD_FORMAT",
    record: 1,
    offset: 22,
    message: /NodeDef\.name/,
  });
  assert.equal(cursor.offset, 22);
});

test("a message that does not fit is named by its index, and the source is closed", async () => {
  let closed = 0;
  function* versions() {
    try {
      yield* [VersionDef.create(), { ...VersionDef.create(), producer: "1" }, VersionDef.create()];
    } finally {
      closed++;
    }
  }
  for (const source of [versions(), oneByOne(versions())]) {
    await assert.rejects(streamBytes(writeMessages(VersionDef, source)), { path: "VersionDef[1].producer" });
  }
  assert.equal(closed, 2);
});

test("arguments in the wrong place are refused", async () => {
  await assert.rejects(readMessages(file).next(), { path: "codec" });
  assert.throws(() => writeMessages([Example.create()]), { path: "codec" });
  assert.throws(() => writeMessages(Example, Example.create()), { path: "messages" });
  assert.throws(() => writeMessages(Example, [], { deterministic: "yes" }), { path: "options.deterministic" });
});

test.run();
