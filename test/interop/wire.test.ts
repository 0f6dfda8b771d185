import assert from "node:assert/strict";
import { test } from "uvu";
import { DecodeError, equals } from "../../src/index.ts";
import { mutate } from "../fuzz/mutate.ts";
import { hex, toHex } from "../support/bytes.ts";
import { randomBelow } from "../support/random.ts";
import { wireSamples } from "../wire/samples.ts";
import { runPython } from "./python.ts";

function decodeOrRefuse(codec, bytes) {
  try {
    return codec.decode(bytes, { discardUnknown: true });
  } catch (error) {
    assert.ok(error instanceof DecodeError, error);
    return error;
  }
}

test("decode accepts, refuses and reads mutated messages as Python protobuf does", () => {
  const below = randomBelow();
  const samples = wireSamples.filter(({ codec }) => codec.typeName.startsWith("tensorflow."));
  const donors = samples.map(({ bytes }) => bytes);
  const inputs = Array.from({ length: 100_000 }, () => samples[below(samples.length)]).map(({ codec, bytes }) => ({
    codec,
    bytes: mutate(bytes, below, donors),
  }));
  const answers = runPython(
    "wire.py",
    inputs.map(({ codec, bytes }) => [codec.typeName, toHex(bytes)]),
  );
  const differences = inputs.flatMap(({ codec, bytes }, index) => {
    const ours = decodeOrRefuse(codec, bytes);
    // Python lets a proto2 string hold any bytes. A JavaScript string cannot.
    if (ours.code === "BAD_UTF8" && /debugInfo/i.test(ours.path)) return [];
    const theirs = answers[index] === null ? undefined : decodeOrRefuse(codec, hex(answers[index]));
    const isSame = ours instanceof Error ? !theirs : theirs && equals(codec, ours, theirs);
    return isSame ? [] : `${codec.typeName} ${toHex(bytes)} ${ours.code} ${answers[index]}`;
  });
  assert.deepEqual(differences, []);
  assert.ok(answers.filter(Boolean).length > inputs.length / 20);
});

test.run();
