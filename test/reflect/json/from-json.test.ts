import assert from "node:assert/strict";
import { test } from "uvu";
import {
  Any,
  AttrValue,
  fromJson,
  fromJsonString,
  fromText,
  GraphDef,
  NodeDef,
  TensorProto,
} from "../../../src/index.ts";
import { defineMessage, REPEATED } from "../../../src/wire/index.ts";
import { TestAllTypesProto3 as AllTypes } from "../../conformance/messages/test-all-types.ts";
import { utf8 } from "../../support/bytes.ts";

/** JSON, and the same message in text format. */
const ACCEPTED = [
  [TensorProto, '{"version_number": "1", "tensorShape": null, "floatVal": null}', "version_number: 1"],
  [TensorProto, '{"intVal": [1e2, "1.0", "-1.5e1", "100e-2", -0, "0e999"]}', "int_val: [100, 1, -15, 1, 0, 0]"],
  [
    TensorProto,
    '{"int64Val": [9007199254740991, "-9223372036854775808"]}',
    "int64_val: [0x1fffffffffffff, -0x8000000000000000]",
  ],
  [TensorProto, '{"floatVal": ["NaN", "-Infinity", "0.1", -0, 1e19]}', "float_val: [nan, -inf, 0.1, -0, 1e19]"],
  [TensorProto, '{"stringVal": ["+/8=", "-_8", ""]}', String.raw`string_val: ["\373\377", "\373\377", ""]`],
  [AttrValue, '{"list": {"type": ["DT_FLOAT", 2, "3", 999]}}', "list { type: [1, 2, 3, 999] }"],
  [AttrValue, '{"i": null, "b": false}', "b: false"],
  [NodeDef, '{"attr": {"__proto__": {}, "toString": {}}}', "attr [{ key: '__proto__' }, { key: 'toString' }]"],
  [NodeDef, String.raw`{"name": "\ud83d\ude00\/\"é"}`, `name: '😀/"é'`],
  [
    AllTypes,
    '{"mapBoolBool": {"true": true}, "mapUint64Uint64": {"1": 2}}',
    "map_bool_bool { key: t value: t } map_uint64_uint64 { key: 1 value: 2 }",
  ],
  [AllTypes, '{"optionalValue": null, "oneofNullValue": null}', "optional_value { null_value: 0 } oneof_null_value: 0"],
  [Any, "{}", ""],
];

for (const [codec, json, text] of ACCEPTED) {
  test(`fromJson and fromJsonString read ${json}`, () => {
    assert.deepEqual(fromJson(codec, JSON.parse(json)), fromText(codec, text));
    assert.deepEqual(fromJsonString(codec, json), fromText(codec, text));
  });
}

/** Valid JSON that is no valid message, with the column of the fault. */
const REFUSED = [
  [NodeDef, " []", "BAD_VALUE", 2, /an object for tensorflow\.NodeDef, found an array/],
  [NodeDef, "null", "BAD_VALUE", 1, /found null/],
  [NodeDef, '{"op": "a", "future": 1}', "UNKNOWN_NAME", 13, /"future" \(option ignoreUnknown/],
  [NodeDef, '{"name": 1}', "BAD_VALUE", 2, /NodeDef\.name: expected string, found 1/],
  [NodeDef, '{"name": "\\ud800"}', "BAD_VALUE", 2, /expected string/],
  [NodeDef, '{"input": "a"}', "BAD_VALUE", 2, /expected an array/],
  [NodeDef, '{"input": ["a", null]}', "BAD_VALUE", 17, /input\[1\]/],
  [NodeDef, '{"attr": []}', "BAD_VALUE", 2, /expected an object/],
  [NodeDef, '{"attr": {"a": {}, "T": null}}', "BAD_VALUE", 20, /attr\["T"\]/],
  [GraphDef, '{"node": [{"name": "a"}, 5]}', "BAD_VALUE", 26, /node\[1\]/],
  [AttrValue, '{"type": "DT_FUTURE"}', "UNKNOWN_NAME", 2, /such as DT_FLOAT/],
  [AttrValue, '{"i": 1, "b": true}', "DUPLICATE", 10, /found b as well/],
  [AttrValue, '{"i": 1.5}', "BAD_VALUE", 2, /expected int64/],
  [AttrValue, '{"i": " 1"}', "BAD_VALUE", 2, /expected int64/],
  [AttrValue, '{"i": "1e999999999"}', "BAD_VALUE", 2, /expected int64/],
  [AttrValue, '{"i": "9223372036854775808"}', "BAD_VALUE", 2, /expected int64/],
  [AttrValue, '{"f": 1e39}', "BAD_VALUE", 2, /expected float/],
  [AttrValue, '{"f": ""}', "BAD_VALUE", 2, /expected float/],
  [AttrValue, '{"b": "true"}', "BAD_VALUE", 2, /expected bool/],
  [AttrValue, '{"s": "a"}', "BAD_VALUE", 2, /base64/],
  [AttrValue, '{"s": [1]}', "BAD_VALUE", 2, /base64/],
  [TensorProto, '{"intVal": [], "int_val": []}', "DUPLICATE", 16, /one value for intVal/],
  [AllTypes, '{"mapInt32Int32": {"x": 1}}', "BAD_VALUE", 20, /a key of type int32/],
  [AllTypes, '{"mapInt32Int32": {"1": 1, "01": 1}}', "DUPLICATE", 28, /the key 1 once/],
  [Any, '{"value": {}}', "BAD_VALUE", 1, /"@type"/],
  [Any, '{"@type": 1}', "BAD_VALUE", 2, /expected string/],
  [Any, '{"@type": "x/a.Future"}', "UNKNOWN_NAME", 1, /option types/],
  [Any, '{"@type": "x/a.B", "@bytes": "", "c": 1}', "UNKNOWN_NAME", 34, /the key "@bytes", found "c"/],
  [Any, '{"@type": "x/google.protobuf.Any"}', "BAD_VALUE", 1, /found undefined/],
];

for (const [codec, json, code, column, message] of REFUSED) {
  test(`fromJson and fromJsonString refuse ${json}`, () => {
    const expected = { name: "ParseError", code, message };
    assert.throws(() => fromJson(codec, JSON.parse(json)), { ...expected, line: undefined, column: undefined });
    assert.throws(() => fromJsonString(codec, json), { ...expected, line: 1, column });
  });
}

const MALFORMED = [
  ["", "SYNTAX", 1, /found the end of the input/],
  ['{"op": "a", "op": "a"}', "DUPLICATE", 13, /the key "op" once/],
  ['{"op": "a",}', "SYNTAX", 12, /a trailing comma/],
  ['{"op": "a" "name": "b"}', "SYNTAX", 12, /"," or "}"/],
  ["{'op': 'a'}", "SYNTAX", 2, /a string in double quotes/],
  ['{"op": "\\x41"}', "SYNTAX", 8, /a bad escape/],
  ['{"op": "a', "SYNTAX", 8, /a closing quote/],
  ['{"op": NaN}', "SYNTAX", 8, /"NaN" in quotes/],
  ['{"op": - 1}', "SYNTAX", 8, /found "- 1"/],
  ['{"op": 01}', "SYNTAX", 8, /found "01"/],
  ['{"op": 1e999}', "BAD_VALUE", 8, /a double/],
  ["{ // a node", "SYNTAX", 3, /a comment, which JSON does not have/],
  ["{} {}", "SYNTAX", 4, /expected the end of the input/],
];

for (const [json, code, column, message] of MALFORMED) {
  test(`fromJsonString refuses ${json}`, () => {
    assert.throws(() => fromJsonString(NodeDef, json), { name: "ParseError", code, line: 1, column, message });
  });
}

test("fromJsonString reads a bare 64-bit number exactly, where fromJson refuses one that may be rounded", () => {
  const json = '{"i": 9007199254740993}';
  assert.equal(fromJsonString(AttrValue, json).value.value, 9007199254740993n);
  assert.throws(() => fromJson(AttrValue, JSON.parse(json)), { code: "BAD_VALUE", message: /as a string/ });
});

test("fromJsonString reads a file alike with a BOM or any line ends, as a string or as bytes", () => {
  const lines = ['{"node": [', '  {"input": ["é"]},', '  {"input": ["é", VALUE]}', "]}", ""];
  const clean = GraphDef.create({ node: [{ input: ["é"] }, { input: ["é", "b"] }] });
  const fault = { message: "3:19: GraphDef.node[1].input[1]: expected string, found 1" };
  for (const text of [lines.join("\n"), `\ufeff${lines.join("\r\n")}`]) {
    for (const as of [String, utf8]) {
      assert.deepEqual(fromJsonString(GraphDef, as(text.replace("VALUE", '"b"'))), clean);
      assert.throws(() => fromJsonString(GraphDef, as(text.replace("VALUE", "1"))), fault);
    }
  }
});

test("fromJson skips undefined properties, and unlisted names with ignoreUnknown", () => {
  const json = {
    future: { a: [1] },
    optionalString: undefined,
    oneofEnum: "FUTURE",
    repeatedNestedEnum: ["BAR", "FUTURE"],
    mapStringNestedEnum: { a: "FUTURE", b: "BAR", c: undefined },
  };
  const known = fromText(AllTypes, "repeated_nested_enum: BAR map_string_nested_enum { key: 'b' value: BAR }");
  assert.deepEqual(fromJson(AllTypes, json, { ignoreUnknown: true }), known);
});

test("fromJsonString places a fault at the message whose own JSON form reshaped the value", () => {
  // It reads `[x]` or `{ "a": x }` as the NodeDef x, so the way to a fault in x is not all in the text.
  const Boxed = defineMessage({
    ...NodeDef,
    fields: () => ({ nodes: [1, NodeDef, REPEATED] }),
    json: { fromJson: (json, context) => ({ nodes: context.field("nodes", [{}, {}, ...Object.values(json)]) }) },
  });
  for (const json of [' [{"name": 1}]', ' {"a": {"name": 1}}']) {
    assert.throws(() => fromJsonString(Boxed, json), { path: "NodeDef[2].name", line: 1, column: 2 });
  }
});

test.run();
