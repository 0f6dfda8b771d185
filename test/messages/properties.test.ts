import assert from "node:assert/strict";
import fc from "fast-check";
import { test } from "uvu";
import {
  clone,
  codecFor,
  DecodeError,
  decodeDelimited,
  encodeDelimited,
  encodedSize,
  equals,
  fromJson,
  fromJsonString,
  fromText,
  hash,
  merge,
  mergeFrom,
  toJson,
  toJsonString,
  toText,
} from "../../src/index.ts";
import { Value } from "../../src/wkt/index.ts";
import { mutate } from "../fuzz/mutate.ts";
import { messageArbitrary, unknownArbitrary } from "../support/arbitrary.ts";
import { join, toHex } from "../support/bytes.ts";
import { check, randomBelow } from "../support/random.ts";
import { messages } from "./descriptors.ts";

const RUNS = Number(process.env.TEST_RUNS ?? 15);

/** Checks a property of every message type. It gets the codec and two messages. */
function testEveryMessage(name, property, { unknown = true, extra = fc.constant(undefined) } = {}) {
  test(name, () => {
    for (const { typeName } of messages) {
      const codec = codecFor(typeName);
      const pair = { a: messageArbitrary(codec, { unknown }), b: messageArbitrary(codec, { unknown }) };
      const input = fc.record({ typeName: fc.constant(typeName), ...pair, extra });
      check(
        fc.property(input, (values) => property(codec, values)),
        RUNS,
      );
    }
  });
}

testEveryMessage("decode gives back what encode wrote, in every framing", (codec, { a }) => {
  const bytes = codec.encode(a);
  assert.deepEqual(codec.decode(bytes), a);
  assert.deepEqual(codec.encode(codec.decode(bytes)), bytes);
  assert.deepEqual(codec.decode(codec.encode(a, { deterministic: true })), a);
  assert.deepEqual(decodeDelimited(codec, encodeDelimited(codec, a)), a);
  assert.equal(encodedSize(codec, a), bytes.length);
});

testEveryMessage("create, clone and structuredClone keep a message as it is", (codec, { a }) => {
  for (const copy of [codec.create(a), clone(codec, a), structuredClone(a)]) {
    assert.deepEqual(copy, a);
    assert.ok(equals(codec, copy, a));
    assert.equal(hash(codec, copy), hash(codec, a));
  }
});

testEveryMessage(
  "unknown fields survive wherever they stand, unless discarded",
  (codec, { a, extra }) => {
    const known = codec.encode(a);
    const input = join(extra, known, extra);
    assert.equal(toHex(codec.encode(codec.decode(input))), toHex(join(known, extra, extra)));
    assert.deepEqual(codec.decode(input, { discardUnknown: true }), a);
  },
  { unknown: false, extra: unknownArbitrary },
);

testEveryMessage("decoding two joined encodings equals merge and mergeFrom", (codec, { a, b }) => {
  const joined = codec.decode(join(codec.encode(a), codec.encode(b)));
  assert.deepEqual(merge(codec, clone(codec, a), b), joined);
  assert.deepEqual(mergeFrom(codec, clone(codec, a), codec.encode(b)), joined);
});

testEveryMessage("equals agrees with the deterministic encoding", (codec, { a, b }) => {
  const [left, right] = [a, b].map((message) => toHex(codec.encode(message, { deterministic: true })));
  assert.equal(equals(codec, a, b), left === right);
});

testEveryMessage(
  "cut or mutated bytes give a whole message or a DecodeError",
  (codec, { a, b, extra: seed }) => {
    const below = randomBelow(seed);
    const [bytes, donor] = [codec.encode(a), codec.encode(b)];
    for (const input of [bytes.subarray(0, below(bytes.length)), mutate(bytes, below, [donor])]) {
      try {
        const message = codec.decode(input);
        assert.ok(equals(codec, codec.decode(codec.encode(message)), message));
      } catch (error) {
        if (!(error instanceof DecodeError)) throw error;
      }
    }
  },
  { extra: fc.nat() },
);

/** JSON has no form for a google.protobuf.Value that is empty, not finite, or a null other than 0. */
function fitsJson(type, value) {
  if (!type.fields || value === undefined) return true;
  if (type === Value) {
    const { kind } = value;
    if (!kind || (kind.case === "nullValue" && kind.value !== 0)) return false;
    if (kind.case === "numberValue") return Number.isFinite(kind.value);
  }
  return type.fields.every(({ name, type, oneof, repeated, mapKey }) => {
    if (oneof) return value[oneof]?.case !== name || fitsJson(type, value[oneof].value);
    return (repeated || mapKey ? [...value[name].values()] : [value[name]]).every((item) => fitsJson(type, item));
  });
}

testEveryMessage(
  "JSON gives a message back, whatever the options",
  (codec, { a, extra: options }) => {
    fc.pre(fitsJson(codec, a));
    const text = toJsonString(codec, a, options);
    assert.deepEqual(JSON.parse(text), toJson(codec, a, options));
    assert.deepEqual(fromJson(codec, JSON.parse(text)), a);
    assert.deepEqual(fromJsonString(codec, text), a);
  },
  {
    unknown: false,
    extra: fc.record({
      protoNames: fc.boolean(),
      emitDefaults: fc.boolean(),
      enumsAsNumbers: fc.boolean(),
      indent: fc.nat(2),
    }),
  },
);

testEveryMessage(
  "text format gives a message back",
  (codec, { a }) => assert.deepEqual(codec.encode(fromText(codec, toText(codec, a))), codec.encode(a)),
  { unknown: false },
);

test.run();
