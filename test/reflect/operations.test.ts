import assert from "node:assert/strict";
import { test } from "uvu";
import {
  AttrValue,
  Code,
  clone,
  codecFor,
  decodeDelimited,
  encodeDelimited,
  enumName,
  enumNumber,
  equals,
  fromText,
  hash,
  merge,
  mergeFrom,
  NodeDef,
  QueueRunnerDef,
  TensorProto,
  unknownFields,
} from "../../src/index.ts";
import * as wkt from "../../src/wkt/index.ts";
import {
  TestAllTypesProto3_AliasedEnum as AliasedEnum,
  TestAllTypesProto3 as AllTypes,
} from "../conformance/messages/test-all-types.ts";
import { hex, join, toHex } from "../support/bytes.ts";

const allTypes = (text) => fromText(AllTypes, text);

test("equals and hash ignore map order, the kind of NaN and digits that a float drops", () => {
  const pairs = [
    [NodeDef, NodeDef.create({ attr: { a: {}, b: {} } }), NodeDef.create({ attr: { b: {}, a: {} } })],
    [TensorProto, TensorProto.decode(hex("2a04 0000c07f")), TensorProto.decode(hex("2a04 0100c0ff"))],
    [AttrValue, { value: { case: "f", value: 0.1 } }, { value: { case: "f", value: Math.fround(0.1) } }],
    [AttrValue, { value: { case: "type", value: -0 } }, { value: { case: "type", value: 0 } }],
    [AttrValue, { value: undefined, $unknown: hex("") }, { value: undefined }],
  ];
  for (const [codec, a, b] of pairs) {
    assert.ok(equals(codec, a, b));
    assert.equal(hash(codec, a), hash(codec, b));
  }
});

test("equals and hash tell apart messages that differ in one small way", () => {
  const texts = [
    "",
    "optional_int32: 1",
    "optional_uint32: 1",
    "optional_int64: 1",
    "optional_int64: 4294967297",
    "optional_double: -0",
    "optional_double: nan",
    "optional_float: -0",
    "optional_bytes: 'a'",
    "optional_bytes: 'b'",
    "optional_string: 'ab'",
    "optional_string: 'ba'",
    "optional_nested_message {}",
    "oneof_uint32: 0",
    "oneof_bool: false",
    "repeated_int32: [0]",
    "repeated_int32: [0, 0]",
    "repeated_int32: [1, 2]",
    "repeated_int32: [2, 1]",
    "repeated_double: [0]",
    "repeated_double: [-0]",
    "map_int32_int32 {}",
    "map_int32_int32 { key: 1 }",
    "map_int32_int32 { value: 1 }",
    "map_int32_int32 [{ key: 1 value: 2 }, { key: 3 value: 4 }]",
    "map_int32_int32 [{ key: 1 value: 4 }, { key: 3 value: 2 }]",
  ];
  const messages = [...texts.map(allTypes), AllTypes.decode(hex("f87f01")), AllTypes.decode(hex("f87f02"))];
  for (const a of messages) for (const b of messages) assert.equal(equals(AllTypes, a, b), a === b);
  const hashes = new Set(messages.map((message) => hash(AllTypes, message)));
  assert.equal(hashes.size, messages.length);
  for (const value of hashes) assert.equal(value, value >>> 0);
});

test("merge replaces scalars and map entries, extends lists and merges messages", () => {
  const rows = [
    ["optional_int32: 1 optional_string: 'a'", "optional_int32: 2", "optional_int32: 2 optional_string: 'a'"],
    [
      "repeated_int64: 1 repeated_bool: t",
      "repeated_int64: 2 repeated_bool: f",
      "repeated_int64: [1, 2] repeated_bool: [t, f]",
    ],
    ["oneof_uint32: 1", "oneof_string: ''", "oneof_string: ''"],
    [
      "oneof_nested_message { a: 1 }",
      "oneof_nested_message { corecursive {} }",
      "oneof_nested_message { a: 1 corecursive {} }",
    ],
    ["map_string_nested_message { value { a: 1 } }", "map_string_nested_message {}", "map_string_nested_message {}"],
  ];
  for (const [first, second, merged] of rows) {
    const target = allTypes(first);
    assert.equal(merge(AllTypes, target, allTypes(second)), target);
    assert.deepEqual(target, allTypes(merged));
  }
});

test("merge of a message into itself doubles its lists", () => {
  const message = allTypes("repeated_string: 'a' repeated_float: 1 map_bool_bool {}");
  const doubled = allTypes("repeated_string: ['a', 'a'] repeated_float: [1, 1] map_bool_bool {}");
  assert.deepEqual(merge(AllTypes, message, message), doubled);
});

test("clone shares nothing with the message or with the bytes it was decoded from", () => {
  const text = "tensor_content: 'ab' string_val: 'c' float_val: 1 tensor_shape { dim { size: 2 } }";
  const bytes = Buffer.concat([TensorProto.encode(fromText(TensorProto, text)), hex("f87f01")]);
  const original = TensorProto.decode(bytes);
  const copy = clone(TensorProto, original);
  const before = structuredClone(copy);
  for (const array of [bytes, original.floatVal, original.$unknown]) array.fill(0);
  original.tensorShape.dim[0].size = 0n;
  original.stringVal.pop();
  assert.deepEqual(copy, before);
  assert.equal(copy.tensorContent.buffer.byteLength, 2);
});

test("mergeFrom leaves its target unchanged when the bytes are bad", () => {
  const target = QueueRunnerDef.create({ queueName: "q" });
  assert.throws(() => mergeFrom(QueueRunnerDef, target, hex("0a0178 1205")), { code: "TRUNCATED", offset: 3 });
  assert.deepEqual(target, QueueRunnerDef.create({ queueName: "q" }));
});

test("encodeDelimited puts a varint length first", () => {
  const encode = (queueName) => toHex(encodeDelimited(QueueRunnerDef, QueueRunnerDef.create({ queueName })));
  assert.equal(encode(""), "00");
  assert.equal(encode("q"), "030a0171");
  assert.equal(encode("q".repeat(126)), `80010a7e${"71".repeat(126)}`);
});

test("decodeDelimited moves a cursor from one message to the next", () => {
  const bytes = hex("030a0161 00 030a0162");
  const cursor = { offset: 0 };
  const names = [];
  while (cursor.offset < bytes.length) names.push(decodeDelimited(QueueRunnerDef, bytes.buffer, { cursor }).queueName);
  assert.deepEqual(names, ["a", "", "b"]);
});

test("decodeDelimited places a fault in the whole input, and leaves the cursor before it", () => {
  const rows = [
    ["", { code: "TRUNCATED", offset: 4, path: "QueueRunnerDef" }],
    ["ffffffff07", { code: "TRUNCATED", offset: 4, path: "QueueRunnerDef" }],
    ["05 0a00 1a01ff", { code: "BAD_UTF8", offset: 7, path: "QueueRunnerDef.closeOpName" }],
  ];
  for (const [bad, expected] of rows) {
    const cursor = { offset: 4 };
    const bytes = join(hex("030a0161"), hex(bad));
    assert.throws(() => decodeDelimited(QueueRunnerDef, bytes, { cursor }), { name: "DecodeError", ...expected });
    assert.equal(cursor.offset, 4);
  }
});

test("unknownFields lists every wire type in order", () => {
  const bytes = hex("30ffffffffffffffffff01 0a0171 390100000000000080 4201ff 4b 0d01000000 1314 4c 55ffffffff");
  const group = [
    { number: 1, wireType: "i32", value: 1 },
    { number: 2, wireType: "group", value: [] },
  ];
  assert.deepEqual(unknownFields(QueueRunnerDef.decode(bytes)), [
    { number: 6, wireType: "varint", value: 2n ** 64n - 1n },
    { number: 7, wireType: "i64", value: 2n ** 63n + 1n },
    { number: 8, wireType: "len", value: hex("ff") },
    { number: 9, wireType: "group", value: group },
    { number: 10, wireType: "i32", value: 2 ** 32 - 1 },
  ]);
  assert.deepEqual(unknownFields(QueueRunnerDef.create()), []);
  assert.throws(() => unknownFields({ $unknown: hex("4b 54") }), { name: "DecodeError", code: "BAD_TAG" });
});

test("enumName and enumNumber know only what the enum lists", () => {
  assert.deepEqual([enumName(Code, 11), enumName(Code, 99)], ["OUT_OF_RANGE", undefined]);
  assert.deepEqual([enumNumber(Code, "OK"), enumNumber(Code, "toString")], [0, undefined]);
  assert.deepEqual([enumName(AliasedEnum, 2), enumNumber(AliasedEnum, "MOO")], ["ALIAS_BAZ", 2]);
});

test("codecFor finds the well-known types, and nothing by a name that is not a full one", () => {
  for (const codec of Object.values(wkt).filter(({ typeName }) => typeName))
    assert.equal(codecFor(codec.typeName), codec);
  for (const name of ["GraphDef", "tensorflow.DataType", "constructor", ""]) assert.equal(codecFor(name), undefined);
});

test.run();
