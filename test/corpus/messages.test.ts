import assert from "node:assert/strict";
import { test } from "uvu";
import { codecFor, equals, fromJsonString, fromText, toJsonString, toText } from "../../src/index.ts";
import { corpusEntries } from "../support/corpus.ts";
import { readBytes } from "../support/files.ts";
import { sha256 } from "../support/tensor-json.ts";

const READERS = { binary: (codec, bytes) => codec.decode(bytes), text: fromText };
const entries = Object.keys(READERS).flatMap(corpusEntries);

test("the corpus has messages in binary and in text format", () => {
  assert.deepEqual(new Set(entries.map(({ check }) => check)), new Set(["binary", "text"]));
});

for (const { check, name, path, type, sha256: expected } of entries) {
  const codec = codecFor(type);
  const read = () => READERS[check](codec, readBytes(path));

  test(`${name} holds what TensorFlow reads`, () => {
    assert.equal(sha256(codec.encode(read(), { deterministic: true })), expected);
  });

  test(`${name} comes back from JSON and from text format`, () => {
    // Neither form has a place for unknown fields.
    const message = codec.decode(codec.encode(read()), { discardUnknown: true });
    assert.ok(equals(codec, fromJsonString(codec, toJsonString(codec, message)), message), "JSON");
    assert.ok(equals(codec, fromText(codec, toText(codec, message)), message), "text");
  });
}

test.run();
