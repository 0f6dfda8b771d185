// What Python protobuf printed for each message, as fixtures/make_protobuf.py recorded it.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "uvu";
import { codecFor, fromJson, fromJsonString, fromText, toJson } from "../../src/index.ts";
import { fixturePath, pythonSamples } from "../support/files.ts";
import { messages } from "./descriptors.ts";

const OPTIONS = { preserving_proto_field_name: "protoNames", use_integers_for_enums: "enumsAsNumbers" };
const types = codecFor;
const moreLines = readFileSync(fixturePath("protobuf/more-samples.jsonl"), "utf8").trim().split("\n");
const samples = [...pythonSamples(), ...moreLines.map((line) => JSON.parse(line))];

for (const { typeName } of messages) {
  test(`${typeName} agrees with Python in binary, JSON and text format`, () => {
    const codec = codecFor(typeName);
    const own = samples.filter(({ type }) => type === typeName);
    assert.notEqual(own.length, 0);
    for (const { binary, json, jsonOptions, text } of own) {
      const bytes = new Uint8Array(Buffer.from(binary, "base64"));
      const message = codec.decode(bytes);
      assert.deepEqual(codec.encode(message), bytes);
      assert.deepEqual(fromText(codec, text, { types }), message);
      assert.deepEqual(fromJsonString(codec, json, { types }), message);
      assert.deepEqual(fromJson(codec, JSON.parse(json), { types }), message);
      const options = Object.fromEntries(jsonOptions.map((name) => [OPTIONS[name], true]));
      assert.deepEqual(toJson(codec, message, { types, ...options }), JSON.parse(json));
    }
  });
}

test.run();
