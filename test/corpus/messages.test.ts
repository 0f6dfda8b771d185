import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "uvu";
import { codecFor, equals, fromJsonString, fromText, toJsonString, toText } from "../../src/index.ts";
import { readBytes, readJson } from "../support/files.ts";
import { sha256 } from "../support/tensor-json.ts";

const FOLDER = process.env.TFWIRE_CORPUS;
assert.ok(FOLDER, "Set TFWIRE_CORPUS to the folder of public files.");
const READERS = { binary: (codec, bytes) => codec.decode(bytes), text: fromText };
const entries = readJson(join(FOLDER, "expected.json")).filter(({ check }) => check in READERS);

test("the corpus has messages in binary and in text format", () => {
  assert.deepEqual(new Set(entries.map(({ check }) => check)), new Set(["binary", "text"]));
});

for (const { check, path, type, sha256: expected } of entries) {
  const codec = codecFor(type);
  const read = () => READERS[check](codec, readBytes(join(FOLDER, path)));

  test(`${path} holds what TensorFlow reads`, () => {
    assert.equal(sha256(codec.encode(read(), { deterministic: true })), expected);
  });

  test(`${path} comes back from JSON and from text format`, () => {
    // Neither form has a place for unknown fields.
    const message = codec.decode(codec.encode(read()), { discardUnknown: true });
    assert.ok(equals(codec, fromJsonString(codec, toJsonString(codec, message)), message), "JSON");
    assert.ok(equals(codec, fromText(codec, toText(codec, message)), message), "text");
  });
}

test.run();
