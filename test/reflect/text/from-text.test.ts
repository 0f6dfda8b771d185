import assert from "node:assert/strict";
import { test } from "uvu";
import {
  Any,
  AttrValue,
  codecFor,
  fromText,
  GraphDef,
  NodeDef,
  SavedObject,
  TensorProto,
  VersionDef,
} from "../../../src/index.ts";
import { TestAllTypesProto3 as AllTypes } from "../../conformance/messages/test-all-types.ts";
import { toHex, utf8 } from "../../support/bytes.ts";

const encoded = (codec, text, options) => toHex(codec.encode(fromText(codec, text, options)));

const ACCEPTED = [
  [AttrValue, String.raw`s: "\000\377\x41" "b"`, "120400ff4162"],
  [AttrValue, String.raw`s: '\a\b\f\n\r\t\v\\\?\'\"'`, "120b07080c0a0d090b5c3f2722"],
  [AttrValue, String.raw`s: "\0\18\1234\xF\X0fa"`, "12080001385334 0f0f61"],
  [AttrValue, String.raw`s: "é\u00e9\U0001F600#"`, "1209c3a9c3a9f09f988023"],
  [AttrValue, String.raw`placeholder: "\303" # joined before it is checked${"\n"}'\251'`, "4a02c3a9"],
  [AttrValue, "type: DT_RESOURCE", "3014"],
  [AttrValue, "type: -1", "30ffffffffffffffffff01"],
  [AttrValue, "i: 0", "1800"],
  [AttrValue, "i: -0x8000000000000000", "1880808080808080808001"],
  [AttrValue, "i: 017;", "180f"],
  [AttrValue, "f: 1e39", "250000807f"],
  [AttrValue, "f: -0", "2500000080"],
  [AttrValue, "list: < b: [true, True, t, 1, false, False, f, 0], i: [] >", "0a0a2a080101010100000000"],
  [TensorProto, "double_val: [inf, -inf, nan]", "3218000000000000f07f000000000000f0ff000000000000f87f"],
  [TensorProto, "float_val: [Infinity, -NAN, .5, 1.f, 2E+0F]", "2a14 0000807f 0000c07f 0000003f 0000803f 00000040"],
  [TensorProto, "int_val: 1 dtype: 3 int_val: [2, 3] int_val: - 0", "0803 3a0401020300"],
  [TensorProto, "uint64_val: 18446744073709551615", "8a010affffffffffffffffff01"],
  [GraphDef, "node [{}, <name: 'a'>] node: {}", "0a00 0a030a0161 0a00"],
  [NodeDef, "attr { value { i: 1 } key: 'a' } attr { key: 'a' } attr {}", "2a050a01611200 2a040a001200"],
  [NodeDef, `name: "${"n".repeat(65)}"`, `0a41${"6e".repeat(65)}`],
  [SavedObject, "attributes { a: 1 } registered_name: 'r'", "6a0172"],
  [Any, "type_url: 'x/y' value: '\\1'", "0a03782f79120101"],
  [GraphDef, " # nothing but a comment", ""],
];

for (const [codec, text, bytes] of ACCEPTED) {
  test(`fromText reads ${text}`, () => assert.equal(encoded(codec, text), bytes.replaceAll(" ", "")));
}

const REFUSED = [
  [AttrValue, "type: DT_FUTURE", "UNKNOWN_NAME", "1:7", /such as DT_FLOAT, found "DT_FUTURE"/],
  [NodeDef, 'name: "a" future_field: 1', "UNKNOWN_NAME", "1:11", /"future_field" \(option ignoreUnknown/],
  [TensorProto, "floatVal: 1", "UNKNOWN_NAME", "1:1", /the \.proto name float_val/],
  [NodeDef, "attr { kee: 'a' }", "UNKNOWN_NAME", "1:8", /a map entry/],
  [NodeDef, "[an.extension]: 1", "UNKNOWN_NAME", "1:1", /\[an\.extension\]/],
  [NodeDef, "name: 'é😀' op 'b'", "SYNTAX", "1:15", /expected ":"/],
  [NodeDef, "name: a", "SYNTAX", "1:7", /a quoted string/],
  [NodeDef, "name: ['a']", "SYNTAX", "1:7", /a quoted string/],
  [NodeDef, "name: 'a\nb'", "SYNTAX", "1:7", /closing quote, found the end of the line/],
  [NodeDef, "name: 'a\\", "SYNTAX", "1:7", /closing quote, found the end of the input/],
  [NodeDef, "name: 'a' 'b\\q'", "SYNTAX", "1:13", /escape/],
  [NodeDef, "name: '\\400'", "SYNTAX", "1:8", /escape/],
  [NodeDef, "name: '\\ud800'", "SYNTAX", "1:8", /escape/],
  [NodeDef, "name: '\\u12'", "SYNTAX", "1:8", /escape/],
  [NodeDef, "name: '\\377'", "BAD_VALUE", "1:7", /UTF-8/],
  [NodeDef, "name: 'a'\nname: 'b'", "DUPLICATE", "2:1", /NodeDef\.name/],
  [NodeDef, "attr { key: 'a' key: 'b' }", "DUPLICATE", "1:17", /key once/],
  [AttrValue, "i: 1 b: true", "DUPLICATE", "1:6", /found b after i/],
  [AttrValue, "i: 9223372036854775808", "BAD_VALUE", "1:4", /expected int64/],
  [AttrValue, "i: 1.0", "BAD_VALUE", "1:4", /found "1.0"/],
  [AttrValue, "i: 08", "BAD_VALUE", "1:4", /found "08"/],
  [AttrValue, "f: 0x1", "BAD_VALUE", "1:4", /expected float/],
  [AttrValue, "b: 2", "BAD_VALUE", "1:4", /expected bool/],
  [AttrValue, "b: -1", "BAD_VALUE", "1:4", /expected bool/],
  [TensorProto, "uint32_val: [1, -0]", "BAD_VALUE", "1:17", /uint32Val\[1\]: expected uint32/],
  [TensorProto, "int_val: [1,]", "SYNTAX", "1:13", /found "\]"/],
  [GraphDef, "node {\n  name: 'a'\n", "SYNTAX", "3:1", /or "}", found the end of the input/],
  [GraphDef, "node { >", "SYNTAX", "1:8", /or "}"/],
  [GraphDef, "node: 1", "SYNTAX", "1:7", /expected "{"/],
  [GraphDef, "node {} }", "SYNTAX", "1:9", /a field name/],
  [GraphDef, "// made by hand", "SYNTAX", "1:1", /a comment that does not start with "#"/],
  [Any, "[x/tensorflow.NodeDef] {}", "UNKNOWN_NAME", "1:1", /option types/],
  [Any, "[no_slash] {}", "BAD_VALUE", "1:1", /a type URL/],
  [Any, "[x/google.protobuf.Any", "SYNTAX", "1:23", /expected "\]"/],
  [Any, "value: 'a' [x/google.protobuf.Any] {}", "DUPLICATE", "1:12", /content of an Any/],
];

for (const [codec, text, code, place, message] of REFUSED) {
  test(`fromText refuses ${JSON.stringify(text)}`, () => {
    const [line, column] = place.split(":").map(Number);
    assert.throws(() => fromText(codec, text), { name: "ParseError", code, line, column, message });
  });
}

const GRAPH = ["# a graph", "node {}", "node {", "\tattr { key: 'T' value { i: VALUE } } # the type", "}"];

test("fromText reads a file alike with a BOM or any line ends, as a string or as bytes", () => {
  const clean = fromText(GraphDef, "node {} node { attr { key: 'T' value { i: 1 } } }");
  const fault = { message: '4:29: GraphDef.node[1].attr["T"].i: expected int64, found "VALUE"', line: 4, column: 29 };
  for (const bom of ["", "\ufeff"]) {
    for (const text of ["\n", "\r\n", "\r"].map((end) => bom + GRAPH.join(end))) {
      for (const as of [String, utf8, (string) => utf8(string).buffer]) {
        assert.deepEqual(fromText(GraphDef, as(text.replace("VALUE", "1"))), clean);
        assert.throws(() => fromText(GraphDef, as(text)), fault);
      }
    }
  }
});

test("fromText says so when its input is not text", () => {
  const inputs = [
    [GraphDef.encode(GraphDef.create({ node: [{ name: "a" }] })), /the input is binary/],
    [Buffer.from("\ufeffnode {}", "utf16le"), /text that is not UTF-8/],
    ["node { name: '\ud800' }", /well-formed text/],
    [undefined, /found undefined/],
  ];
  for (const [input, message] of inputs) assert.throws(() => fromText(GraphDef, input), { code: "SYNTAX", message });
});

test("fromText keeps what a terminal would act on out of its errors", () => {
  for (const text of ["\x1b[2J", "\u009b2J", "attr { key: '\u202e\u009b' value { i: x } }"]) {
    assert.throws(() => fromText(NodeDef, text), { name: "ParseError", message: /^[ -~]+$/ });
  }
});

test("fromText with ignoreUnknown skips unlisted names of every shape, and still checks their syntax", () => {
  const options = { ignoreUnknown: true };
  const skipped = [
    "future_field: 1",
    "future: -inf",
    "future: 'a}' \"b\"",
    "future: [1, NAME, 'a']",
    "future { a: 1 b < c: [] > }",
    "future: [{ a: 1 }, <>]",
    "[an.extension] { [x/a.B] {} }",
    "99: 0x01",
  ];
  for (const text of skipped) assert.equal(encoded(NodeDef, `${text} name: "a" ${text}`, options), "0a0161");
  assert.equal(encoded(AttrValue, "type: DT_FUTURE", options), "");
  assert.equal(encoded(AttrValue, "list { type: [DT_FLOAT, DT_FUTURE, DT_INT32] }", options), "0a0432020103");
  assert.equal(encoded(AllTypes, "map_string_nested_enum { key: 'a' value: FUTURE }", options), "");
  assert.equal(encoded(Any, "[x/a.Future] { a: 1 }", options), "");
  for (const text of ["future 1", "future:: 1", "future {", "future:"]) {
    assert.throws(() => fromText(NodeDef, text, options), { code: "SYNTAX" });
  }
});

test("fromText packs an Any whose type is in a list or a lookup", () => {
  for (const types of [[VersionDef], [GraphDef], codecFor]) {
    const any = fromText(Any, "[a.com/tensorflow.VersionDef] { producer: 7 }", { types });
    assert.deepEqual([any.typeUrl, toHex(any.value)], ["a.com/tensorflow.VersionDef", "0807"]);
  }
});

test.run();
