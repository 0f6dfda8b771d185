import assert from "node:assert/strict";
import { test } from "uvu";
import {
  Any,
  AttrValue,
  codecFor,
  fromJson,
  fromText,
  GraphDebugInfo_FileLineCol,
  NodeDef,
  QueueRunnerDef,
  TensorProto,
  toJson,
  toJsonString,
} from "../../../src/index.ts";
import { TestAllTypesProto3 as AllTypes } from "../../conformance/messages/test-all-types.ts";
import { hex } from "../../support/bytes.ts";
import { randomBytes } from "../../support/random.ts";

test("toJson keeps infinities, NaN and 64-bit integers", () => {
  const text = String.raw`float_val: [-inf, nan, 0.1] int64_val: 9007199254740993 tensor_content: "\377"`;
  assert.equal(
    JSON.stringify(toJson(TensorProto, fromText(TensorProto, text))),
    '{"tensorContent":"/w==","floatVal":["-Infinity","NaN",0.1],"int64Val":["9007199254740993"]}',
  );
});

test("toJson follows its options, and leaves unknown fields out", () => {
  const runner = QueueRunnerDef.decode(hex("0a0171 2a020b63 3001"));
  const usual = { queueName: "q", queueClosedExceptionTypes: ["OUT_OF_RANGE", 99] };
  const rows = [
    [{}, usual],
    [{ protoNames: true }, { queue_name: "q", queue_closed_exception_types: ["OUT_OF_RANGE", 99] }],
    [{ enumsAsNumbers: true }, { ...usual, queueClosedExceptionTypes: [11, 99] }],
    [{ emitDefaults: true }, { ...usual, enqueueOpName: [], closeOpName: "", cancelOpName: "" }],
  ];
  for (const [options, json] of rows) assert.deepEqual(toJson(QueueRunnerDef, runner, options), json);
});

test("toJson writes a field with presence exactly when it is set", () => {
  for (const options of [{}, { emitDefaults: true }]) {
    assert.deepEqual(toJson(AttrValue, AttrValue.create(), options), {});
    assert.deepEqual(toJson(AttrValue, AttrValue.decode(hex("1800")), options), { i: "0" });
    const frame = GraphDebugInfo_FileLineCol.create({ line: 0 });
    assert.deepEqual(toJson(GraphDebugInfo_FileLineCol, frame, options), { line: 0 });
  }
});

test("toJson writes map keys of every type as properties", () => {
  const text = "map_bool_bool {} map_sint64_sint64 { key: -1 } map_string_string { key: '__proto__' value: 'a' }";
  assert.equal(
    toJsonString(AllTypes, fromText(AllTypes, text)),
    '{"mapSint64Sint64":{"-1":"0"},"mapBoolBool":{"false":false},"mapStringString":{"__proto__":"a"}}',
  );
});

test("toJson writes bytes of any length in base64", () => {
  for (const length of [1, 2, 3, 6143, 6144, 6145, 200_000]) {
    const value = randomBytes(length);
    const json = toJson(AttrValue, { value: { case: "s", value } });
    assert.deepEqual(json, { s: Buffer.from(value).toString("base64") });
    assert.deepEqual(fromJson(AttrValue, json).value.value, value);
  }
});

test("toJson opens an Any that it can, keeps the bytes of any other, and fromJson takes both back", () => {
  const rows = [
    ["x/tensorflow.VersionDef", "0807", { producer: 7 }],
    ["x/google.protobuf.Duration", "0807", { value: "7s" }],
    ["x/google.protobuf.Any", "", { value: {} }],
    ["x/tensorflow.VersionDef", "08", { "@bytes": "CA==" }],
    ["x/tensorflow.Future", "0807", { "@bytes": "CAc=" }],
    ["tensorflow.VersionDef", "", { "@bytes": "" }],
  ];
  for (const [typeUrl, bytes, content] of rows) {
    const [any, json] = [
      { typeUrl, value: hex(bytes) },
      { "@type": typeUrl, ...content },
    ];
    assert.deepEqual(toJson(Any, any, { types: codecFor }), json);
    assert.deepEqual(fromJson(Any, json, { types: codecFor }), any);
  }
});

test("toJson refuses a value that does not fit, and names its place", () => {
  const node = NodeDef.create();
  node.attr.set("T", { value: { case: "i", value: 1 } });
  assert.throws(() => toJson(NodeDef, node), { name: "EncodeError", code: "BAD_VALUE", path: 'NodeDef.attr["T"].i' });
});

test("toJsonString indents as JSON.stringify does", () => {
  const node = fromText(NodeDef, "input: ['a', 'b'] attr { key: 'T' value { list { b: true } } } attr {}");
  for (const indent of [undefined, 2]) {
    const options = { indent, emitDefaults: true };
    assert.equal(toJsonString(NodeDef, node, options), JSON.stringify(toJson(NodeDef, node, options), null, indent));
  }
});

test("toJsonString keeps the sign of zero, and escapes what a terminal would act on", () => {
  assert.equal(toJsonString(AttrValue, fromText(AttrValue, "f: -0")), '{"f":-0.0}');
  const node = NodeDef.create({ name: "é\x1b\x7f\x9b\u202e" });
  assert.equal(toJsonString(NodeDef, node), String.raw`{"name":"é\u001b\u007f\u009b\u202e"}`);
});

test.run();
