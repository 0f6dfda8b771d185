import assert from "node:assert/strict";
import fc from "fast-check";
import { test } from "uvu";
import { fromJson, fromText, toJson } from "../../src/index.ts";
import * as wkt from "../../src/wkt/index.ts";
import { messageArbitrary } from "../support/arbitrary.ts";
import { hex, toHex } from "../support/bytes.ts";
import { check } from "../support/random.ts";

const { Duration, FieldMask, ListValue, Struct, Timestamp, Value } = wkt;

/** A type, a message in binary, its JSON, then other JSON that means the same. */
const FORMS = [
  [Timestamp, "", "1970-01-01T00:00:00Z", "1970-01-01T05:30:00.0+05:30", "1969-12-31T16:00:00-08:00"],
  [Timestamp, "0801 1080cab5ee01", "1970-01-01T00:00:01.500Z", "1970-01-01T00:00:01.5Z"],
  [Timestamp, "10e807", "1970-01-01T00:00:00.000001Z"],
  [Timestamp, "088092b8c398feffffff01", "0001-01-01T00:00:00Z"],
  [Timestamp, "08ff82d1ffaf07 10ff93ebdc03", "9999-12-31T23:59:59.999999999Z"],
  [Duration, "", "0s", "-0.0s"],
  [Duration, "0801 1080cab5ee01", "1.500s", "1.5s"],
  [Duration, "10ffffffffffffffffff01", "-0.000000001s"],
  [Duration, "0880bcaece9709", "315576000000s"],
  [FieldMask, "", ""],
  [FieldMask, "0a05615f622e63 0a0164", "aB.c,d"],
  [Value, "0800", null],
  [Value, "11000000000000f03f", 1],
  [Value, "1a034e614e", "NaN"],
  [Value, "2000", false],
  [Value, "2a00", {}],
  [Value, "3200", []],
  [Struct, "0a07 0a0161 12020800", { a: null }],
  [ListValue, "0a020800 0a023200", [null, []]],
  [wkt.Empty, "", {}],
  [wkt.BoolValue, "", false],
  [wkt.BytesValue, "0a01ff", "/w=="],
  [wkt.DoubleValue, "09000000000000f07f", "Infinity"],
  [wkt.FloatValue, "0dcdcccc3d", 0.1],
  [wkt.Int32Value, "0801", 1, "1"],
  [wkt.Int64Value, "0801", "1", 1],
  [wkt.StringValue, "0a0161", "a"],
  [wkt.UInt32Value, "08ffffffff0f", 2 ** 32 - 1],
  [wkt.UInt64Value, "", "0"],
];

for (const [codec, bytes, json, ...alike] of FORMS) {
  test(`${codec.typeName} has the JSON form ${JSON.stringify(json)}`, () => {
    const message = codec.decode(hex(bytes));
    assert.equal(toHex(codec.encode(message)), toHex(hex(bytes)));
    assert.deepEqual(toJson(codec, message), json);
    for (const input of [json, ...alike]) assert.deepEqual(fromJson(codec, input), message);
  });
}

test("fromJson refuses what is not of a type's form", () => {
  const rows = [
    [Timestamp, 0, "1970-01-01", "1970-01-01T00:00:00", "1970-01-01t00:00:00z", "1970-01-01T00:00:00.0000000001Z"],
    [Timestamp, "2023-02-29T00:00:00Z", "1970-13-01T00:00:00Z", "1970-01-01T24:00:00Z", "1970-01-01T00:00:60Z"],
    [Timestamp, "0000-12-31T23:59:59Z", "9999-12-31T23:59:59-00:01", "1970-01-01T00:00:00+25:00"],
    [Duration, 1, "1", "s", "1e3s", "315576000001s", "0.0000000001s"],
    [FieldMask, ["a"], "a_b"],
    [Struct, [], null],
    [ListValue, {}],
    [Value, undefined, Number.NaN],
    [wkt.Int32Value, { value: 1 }],
  ];
  for (const [codec, ...inputs] of rows) {
    for (const json of inputs)
      assert.throws(() => fromJson(codec, json), { name: "ParseError", code: "BAD_VALUE" }, `${json}`);
  }
});

test("toJson refuses a message that its type's form cannot hold", () => {
  const rows = [
    [Timestamp, "seconds: 253402300800", "seconds: -62135596801", "nanos: -1", "nanos: 1000000000"],
    [Duration, "seconds: -315576000001", "nanos: 1000000000", "seconds: 1 nanos: -1"],
    [FieldMask, "paths: 'aB'", "paths: 'a_1'", "paths: 'a,b'", "paths: ''"],
    [Value, "number_value: nan", "number_value: inf"],
  ];
  for (const [codec, ...texts] of rows) {
    for (const text of texts) {
      assert.throws(() => toJson(codec, fromText(codec, text)), { name: "EncodeError", code: "BAD_VALUE" }, text);
    }
  }
});

test("a Value holds any JSON, and is null when empty", () => {
  check(
    fc.property(fc.json(), (text) => {
      const bytes = Value.encode(fromJson(Value, JSON.parse(text)));
      assert.deepEqual(toJson(Value, Value.decode(bytes)), JSON.parse(text));
    }),
  );
  assert.equal(toJson(Value, Value.create()), null);
});

test("every well-known type comes back from binary, with its unknown fields", () => {
  for (const codec of Object.values(wkt).filter(({ typeName }) => typeName)) {
    const property = fc.property(messageArbitrary(codec), (message) => {
      assert.deepEqual(codec.decode(codec.encode(message)), message);
    });
    check(property, 30);
  }
});

test.run();
