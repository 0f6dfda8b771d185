import assert from "node:assert/strict";
import { test } from "uvu";
import { encodeBatch, Feature, Features, GraphDef, NodeDef, TensorProto, VersionDef } from "../../src/index.ts";
import { STRING, Writer } from "../../src/wire/index.ts";
import { hex } from "../support/bytes.ts";

const node = (change) => ({ ...NodeDef.create(), ...change });
const graph = (...nodes) => ({ ...GraphDef.create(), node: nodes });

for (const [fault, codec, message, path] of [
  [
    "a fault after a cut $unknown",
    GraphDef,
    graph(node({ $unknown: hex("0a05") }), node(), node({ op: 1 })),
    "GraphDef.node[2].op",
  ],
  ["a key of another type", Features, { feature: new Map([[7, Feature.create()]]) }, "Features.feature[7]"],
  ["a missing map value", Features, { feature: new Map([["a$&", undefined]]) }, 'Features.feature["a$&"]'],
  ["a value in a packed list", TensorProto, { ...TensorProto.create(), boolVal: [true, 0] }, "TensorProto.boolVal[1]"],
  ["half a surrogate pair", GraphDef, graph(node({ input: ["a", "\ud800"] })), "GraphDef.node[0].input[1]"],
  ["a member's value", Feature, { kind: { case: "bytesList", value: { value: [1] } } }, "Feature.bytesList.value[0]"],
]) {
  test(`create, encode and a reused Writer all name the place of ${fault}`, () => {
    const refusal = { name: "EncodeError", code: "BAD_VALUE", path };
    assert.throws(() => codec.create(message), refusal);
    assert.throws(() => codec.encode(message), refusal);
    assert.throws(() => encodeBatch(codec, [codec.create(), message]), { ...refusal, path: path.replace(".", "[1].") });
    const writer = new Writer();
    VersionDef.write(writer, VersionDef.create({ producer: 1 }));
    assert.throws(() => codec.write(writer, message), refusal);
  });
}

test("outside any message, a Writer names a field by its number", () => {
  assert.throws(() => STRING.write(new Writer(), 4, 1), { path: "#4" });
  assert.throws(() => new Writer().repeated(2, NodeDef, [node({ op: 1 })]), { path: "#2[0].op" });
});

test("keys of mixed types are refused also when they are sorted", () => {
  const feature = new Map(["a", 7, null].map((key) => [key, Feature.create()]));
  assert.throws(() => Features.encode({ feature }, { deterministic: true }), {
    name: "EncodeError",
    code: "BAD_VALUE",
  });
});

test("an error of the caller's own getter passes through", () => {
  const inner = { ...VersionDef.create(), producer: "1" };
  const withGetter = (get) => graph(Object.defineProperty(node(), "op", { get }));
  assert.throws(() => GraphDef.encode(withGetter(() => VersionDef.encode(inner))), { path: "VersionDef.producer" });
  assert.throws(() => GraphDef.encode(withGetter(() => JSON.parse("{"))), SyntaxError);
});

test.run();
