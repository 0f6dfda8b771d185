import assert from "node:assert/strict";
import fc from "fast-check";
import { test } from "uvu";
import {
  Any,
  AttrValue,
  codecFor,
  fromText,
  NodeDef,
  QueueRunnerDef,
  TensorProto,
  toText,
} from "../../../src/index.ts";
import { TestAllTypesProto3 as AllTypes } from "../../conformance/messages/test-all-types.ts";
import { messageArbitrary } from "../../support/arbitrary.ts";
import { field, hex, utf8 } from "../../support/bytes.ts";
import { check } from "../../support/random.ts";

const lines = (...list) => `${list.join("\n")}\n`;
const attr = (name, value) => toText(AttrValue, { value: { case: name, value } });

test("toText prints one value a line, in the order of field numbers", () => {
  const node = fromText(NodeDef, "attr { key: 'T' value { list { type: [1, 999] } } } input: ['x', ''] name: 'a'");
  const entry = ['  key: "T"', "  value {", "    list {", "      type: DT_FLOAT", "      type: 999", "    }", "  }"];
  assert.equal(toText(NodeDef, node), lines('name: "a"', 'input: "x"', 'input: ""', "attr {", ...entry, "}"));
  assert.equal(toText(NodeDef, NodeDef.create()), "");
});

test("toText prints the fewest digits that give a float back", () => {
  const floats = [
    [0.1, "0.1"],
    [1 / 3, "0.33333334"],
    [16777216, "16777216"],
    [3.4028234663852886e38, "3.4028235e+38"],
    [1e-45, "1e-45"],
    [0, "0"],
    [-0, "-0"],
    [Number.NEGATIVE_INFINITY, "-inf"],
    [Number.NaN, "nan"],
  ];
  for (const [value, text] of floats) assert.equal(attr("f", value), `f: ${text}\n`);
  assert.equal(toText(TensorProto, TensorProto.create({ doubleVal: [1 / 3] })), "double_val: 0.3333333333333333\n");
});

test("toText escapes bytes, quotes and whatever a terminal would act on", () => {
  assert.equal(attr("s", hex("00 37 0a 0d 09 22 27 5c 7f ff")), lines(String.raw`s: "\0007\n\r\t\"\'\\\177\377"`));
  const escaped = String.raw`placeholder: "é😀\"\\\n\033\302\233\342\200\256"`;
  assert.equal(attr("placeholder", 'é😀"\\\n\x1b\x9b\u202e'), lines(escaped));
});

test("toText keeps a map's order, or sorts it with deterministic", () => {
  const node = NodeDef.create({ attr: { b: {}, ab: {}, a: {} } });
  const keys = (options) => toText(NodeDef, node, options).match(/".*"/g).join();
  assert.deepEqual([keys(), keys({ deterministic: true })], ['"b","ab","a"', '"a","ab","b"']);
});

test("toText shows unknown fields only when asked", () => {
  const runner = QueueRunnerDef.decode(hex("3007 390100000000000000 4201ff 42020801 4200 4b0d010000004c 0a0171"));
  const unknown = [
    "6: 7",
    "7: 0x0000000000000001",
    '8: "\\377"',
    "8 {",
    "  1: 1",
    "}",
    '8: ""',
    "9 {",
    "  1: 0x00000001",
    "}",
  ];
  assert.equal(toText(QueueRunnerDef, runner), lines('queue_name: "q"'));
  assert.equal(toText(QueueRunnerDef, runner, { showUnknown: true }), lines('queue_name: "q"', ...unknown));
});

test("toText stops taking unknown bytes for messages after ten levels", () => {
  let bytes = hex("0801");
  for (let level = 0; level < 500; level++) bytes = field(9, bytes);
  assert.equal(toText(QueueRunnerDef, QueueRunnerDef.decode(bytes), { showUnknown: true }).match(/\{$/gm).length, 10);
});

test("toText opens an Any if it knows the type and the bytes are one", () => {
  const typeUrl = "a.com/tensorflow.VersionDef";
  const options = { types: codecFor, showUnknown: true };
  const any = { typeUrl, value: hex("0807"), $unknown: hex("1801") };
  assert.equal(toText(Any, any, options), lines(`[${typeUrl}] {`, "  producer: 7", "}", "3: 1"));
  assert.equal(toText(Any, any), lines(`type_url: "${typeUrl}"`, 'value: "\\010\\007"'));
  assert.equal(toText(Any, { typeUrl, value: hex("08") }, options), lines(`type_url: "${typeUrl}"`, 'value: "\\010"'));
  assert.match(toText(Any, { typeUrl: `] ${typeUrl}`, value: hex("") }, options), /^type_url: /);
});

test("toText refuses a value that does not fit, and names its place", () => {
  const node = { ...NodeDef.create(), input: ["a", 1] };
  assert.throws(() => toText(NodeDef, node), { name: "EncodeError", code: "BAD_VALUE", path: "NodeDef.input[1]" });
});

test("toText prints long lists and long bytes whole", () => {
  const tensor = TensorProto.create({
    intVal: Array.from({ length: 10_000 }, (_, index) => index),
    tensorContent: utf8("é".repeat(10_000)),
  });
  assert.deepEqual(fromText(TensorProto, toText(TensorProto, tensor)), tensor);
});

test("toText and fromText give back fields of every protobuf type", () => {
  const property = fc.property(messageArbitrary(AllTypes, { unknown: false }), (message) => {
    assert.deepEqual(fromText(AllTypes, toText(AllTypes, message)), message);
  });
  check(property, 300);
});

test.run();
