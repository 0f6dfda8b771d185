import assert from "node:assert/strict";
import { test } from "uvu";
import * as tfwire from "../../src/index.ts";
import { Value } from "../../src/wkt/index.ts";
import { field, join, utf8 } from "../support/bytes.ts";

const { Any, AttrValue, FullTypeDef, NameAttrList, fromJson, fromJsonString, fromText, toJsonString, toText } = tfwire;
const LEVELS = 100_000;
const tooDeep = (name) => ({ name, code: "TOO_DEEP", message: /limit of 100 levels \(option maxDepth\)/ });

function nest(levels, innermost, wrap) {
  let value = innermost;
  for (let level = 0; level < levels; level++) value = wrap(value);
  return value;
}

const nestedText = (levels) => "args {".repeat(levels) + "}".repeat(levels);
const nestedJsonText = (levels) => `${'{"args":['.repeat(levels)}{}${"]}".repeat(levels)}`;
const nestedJson = (levels) => nest(levels, {}, (inner) => ({ args: [inner] }));
const nestedMessage = (levels) =>
  nest(levels, FullTypeDef.create(), (inner) => ({ ...FullTypeDef.create(), args: [inner] }));

const OPERATIONS = {
  create: (codec, message, options) => codec.create(message, options),
  encode: (codec, message, options) => codec.encode(message, options),
  equals: (codec, message, options) => tfwire.equals(codec, message, message, options),
  merge: (codec, message, options) => tfwire.merge(codec, codec.create(), message, options),
  clone: tfwire.clone,
  hash: tfwire.hash,
  encodedSize: tfwire.encodedSize,
  encodeDelimited: tfwire.encodeDelimited,
  toJson: tfwire.toJson,
  toJsonString,
  toText,
};

for (const [name, run] of Object.entries(OPERATIONS)) {
  test(`${name} refuses a message that contains itself`, () => {
    // Held twice, so that a walk that went on after its first fault would take 2^100 steps.
    const inList = FullTypeDef.create();
    inList.args.push(inList, inList);
    assert.throws(() => run(FullTypeDef, inList), tooDeep("EncodeError"));
    const inMap = NameAttrList.create();
    inMap.attr.set("self", { value: { case: "func", value: inMap } });
    assert.throws(() => run(NameAttrList, inMap), tooDeep("EncodeError"));
  });

  test(`${name} takes 100 levels, and more with maxDepth`, () => {
    run(FullTypeDef, nestedMessage(100));
    assert.throws(() => run(FullTypeDef, nestedMessage(101)), tooDeep("EncodeError"));
    run(FullTypeDef, nestedMessage(101), { maxDepth: 101 });
  });

  test(`${name} gives its own error when maxDepth outruns the stack`, () => {
    const cycle = FullTypeDef.create();
    cycle.args.push(cycle);
    assert.throws(() => run(FullTypeDef, cycle, { maxDepth: LEVELS }), { name: "EncodeError" });
  });
}

for (const [parse, input] of [
  [fromText, nestedText],
  [fromJsonString, nestedJsonText],
  [fromJson, nestedJson],
]) {
  test(`${parse.name} takes 100 levels, and more with maxDepth`, () => {
    assert.deepEqual(parse(FullTypeDef, input(100)), nestedMessage(100));
    assert.throws(() => parse(FullTypeDef, input(101)), tooDeep("ParseError"));
    assert.throws(() => parse(FullTypeDef, input(LEVELS)), tooDeep("ParseError"));
    assert.deepEqual(parse(FullTypeDef, input(101), { maxDepth: 101 }), nestedMessage(101));
    assert.throws(() => parse(FullTypeDef, input(LEVELS), { maxDepth: LEVELS }), { name: "ParseError" });
  });
}

test("the parsers count a map entry as a level, as decode does", () => {
  const message = AttrValue.create({ value: { case: "func", value: { attr: { a: {} } } } });
  const parsers = [
    (options) => AttrValue.decode(AttrValue.encode(message), options),
    (options) => fromText(AttrValue, toText(AttrValue, message), options),
    (options) => fromJsonString(AttrValue, toJsonString(AttrValue, message), options),
  ];
  for (const parse of parsers) {
    assert.deepEqual(parse({ maxDepth: 3 }), message);
    assert.throws(() => parse({ maxDepth: 2 }), { code: "TOO_DEEP" });
  }
});

test("the parsers refuse deep input that they skip, or that a Value or an Any holds", () => {
  const ignoreUnknown = true;
  const anyUrl = "x/google.protobuf.Any";
  const cycle = {};
  cycle.self = cycle;
  const attempts = [
    () => fromText(FullTypeDef, "future <".repeat(LEVELS), { ignoreUnknown }),
    () => fromText(FullTypeDef, "future [{".repeat(LEVELS), { ignoreUnknown }),
    () => fromText(Any, `[${anyUrl}] {`.repeat(LEVELS)),
    () => fromJsonString(FullTypeDef, `{"future":${"[".repeat(LEVELS)}`, { ignoreUnknown }),
    () => fromJsonString(Value, '{"a":'.repeat(LEVELS)),
    () => fromJson(Value, cycle),
    () =>
      fromJson(
        Any,
        nest(LEVELS, {}, (value) => ({ "@type": anyUrl, value })),
      ),
  ];
  for (const attempt of attempts) assert.throws(attempt, tooDeep("ParseError"));
});

test("the printers refuse an Any inside an Any past the limit", () => {
  const typeUrl = field(1, utf8("x/google.protobuf.Any"));
  const message = Any.decode(nest(200, typeUrl, (inner) => join(typeUrl, field(2, inner))));
  for (const print of [toText, toJsonString]) assert.throws(() => print(Any, message), tooDeep("EncodeError"));
});

test.run();
