import assert from "node:assert/strict";
import { test } from "uvu";
import {
  AttrValue,
  clone,
  Example,
  encodeBatch,
  GraphDef,
  merge,
  mergeFrom,
  NodeDef,
  SavedModel,
  toJson,
  toText,
} from "../../src/index.ts";
import { select } from "../../src/schema/index.ts";
import { hex, toHex } from "../support/bytes.ts";
import { casePath } from "../support/cases.ts";
import { readBytes } from "../support/files.ts";
import { Order } from "../wire/proto2-messages.ts";

const model = readBytes(casePath("saved_model/tf2/saved_model.pb"));

/** A part without the marks that keep it from being encoded. */
function fieldsOf(value) {
  if (value instanceof Map) return new Map(Array.from(value, ([key, item]) => [key, fieldsOf(item)]));
  if (Array.isArray(value)) return value.map(fieldsOf);
  if (value?.constructor !== Object) return value;
  const entries = Object.entries(value).filter(([key, item]) => key !== "$unknown" || item !== null);
  return Object.fromEntries(entries.map(([key, item]) => [key, fieldsOf(item)]));
}

test("it gives the named fields as decode would, and no others", () => {
  const [{ signatureDef, graphDef }] = SavedModel.decode(model).metaGraphs;
  const node = graphDef.node.map(({ op }) => ({ op }));
  assert.ok(signatureDef.size > 0 && node.length > 0);
  const part = select(SavedModel, ["metaGraphs.signatureDef", "meta_graphs.graph_def.node.op"]).decode(model);
  assert.deepEqual(fieldsOf(part), { metaGraphs: [{ graphDef: { node }, signatureDef }] });
});

test("a path goes through maps and oneofs, and a shorter path takes in a longer one", () => {
  const node = NodeDef.create({
    name: "n",
    attr: { a: { value: { case: "i", value: 1 } }, b: { value: { case: "b", value: true } } },
  });
  const read = (...paths) => fieldsOf(select(NodeDef, paths).decode(NodeDef.encode(node)));
  const attr = new Map([
    ["a", node.attr.get("a")],
    ["b", { value: undefined }],
  ]);
  assert.deepEqual(read("attr.i"), { attr });
  for (const paths of [["attr.value"], ["attr", "attr.i"], ["attr.i", "attr"]]) {
    assert.deepEqual(read(...paths), { attr: node.attr });
  }
});

test("a later member of a oneof unsets a selected one", () => {
  assert.deepEqual(select(AttrValue, ["i"]).decode(hex("1801 2801")).value, undefined);
  assert.deepEqual(select(AttrValue, ["i"]).decode(hex("2801 1802")).value, { case: "i", value: 2n });
});

test("it takes groups and extensions, and asks only for the required fields that it reads", () => {
  const part = select(Order, ["line.count", "[shop2.giftText]"]).decode(hex("13 1002 14 a2060161"));
  assert.deepEqual(fieldsOf(part), { line: [{ count: 2 }], "[shop2.giftText]": "a" });
  assert.throws(() => select(Order, ["id"]).decode(hex("")), { path: "Order.id" });
});

test("damage in a field that it reads, or in the length of one that it steps over, has its place", () => {
  const Names = select(GraphDef, ["node.name"]);
  assert.throws(() => Names.decode(hex("0a00 0a030a01ff")), { code: "BAD_UTF8", path: "GraphDef.node[1].name" });
  assert.throws(() => Names.decode(hex("0a021205")), { code: "TRUNCATED", offset: 2 });
});

test("a wrong path is refused", () => {
  for (const [paths, path, message] of [
    [["nodes"], "GraphDef", /a field \(node, .*found "nodes"/],
    [["node", "node.nmae"], "GraphDef.node", /found "nmae"/],
    [["node.name.length"], "GraphDef.node.name", /holds no message/],
    [["node.attr.value.i"], "GraphDef.node.attr.value", /a member of this oneof/],
    [["node."], "GraphDef.node", /found ""/],
    [[], "paths", /one or more/],
    ["node", "paths", /an array/],
  ]) {
    assert.throws(() => select(GraphDef, paths), { name: "EncodeError", path, message });
  }
});

test("a part does not pass for a whole message, but can be printed and copied", () => {
  const Floats = select(Example, ["features.feature.floatList"]);
  const part = Floats.decode(hex("0a0c 0a0a 0a0161 1205 1a030a0107"));
  const refusal = { name: "EncodeError", message: /found a part that select read/ };
  for (const codec of [Floats, Example]) {
    const merged = [merge(codec, codec.create(), part), merge(codec, clone(codec, part), codec.create())];
    for (const message of [part, clone(codec, part), structuredClone(part), ...merged]) {
      assert.throws(() => codec.encode(message), refusal);
      assert.throws(() => encodeBatch(codec, [message]), refusal);
      assert.throws(() => codec.create(message), refusal);
    }
  }
  assert.throws(() => Example.encode(mergeFrom(Example, clone(Floats, part), hex("1001"))), refusal);
  assert.throws(() => Example.encode({ features: part.features }), refusal);
  assert.deepEqual(toJson(Floats, part), { features: { feature: { a: {} } } });
  assert.match(toText(Floats, part, { showUnknown: true }), /key: "a"/);
  assert.equal(toHex(Floats.encode(part, { allowPartial: true })), "0a070a050a01611200");
});

test.run();
