import assert from "node:assert/strict";
import { test } from "uvu";
import { clone, fromJsonString, toJsonString } from "../../src/index.ts";
import { messageFrom } from "../../src/schema/index.ts";
import { REPEATED } from "../../src/wire/index.ts";
import { hex, toHex } from "../support/bytes.ts";

test("rows may come in any order, name their own message, and have the highest numbers", () => {
  const Tree = messageFrom({
    typeName: "Tree",
    fields: () => ({ last: [2 ** 29 - 1, "bool"], children: [2, Tree, REPEATED], weight: [1, "sint32"] }),
  });
  const tree = Tree.create({ last: true, weight: -1, children: [{}] });
  assert.equal(toHex(Tree.encode(tree)), "08011200f8ffffff0f01");
  assert.deepEqual(Tree.decode(hex("f8ffffff0f01 1200 0801")), tree);
});

test("a property named __proto__ is data", () => {
  const Odd = messageFrom({
    typeName: "Odd",
    fields: () => ({ ["__proto__"]: [1, Odd], hasOwnProperty: [2, "int32"] }),
  });
  const odd = Odd.decode(hex("0a021001"));
  const text = toJsonString(Odd, odd);
  assert.equal(text, '{"__proto__":{"hasOwnProperty":1}}');
  for (const copy of [odd, clone(Odd, odd), Odd.create(odd), Odd.create(JSON.parse(text)), fromJsonString(Odd, text)]) {
    assert.equal(Object.getPrototypeOf(copy), Object.prototype);
    assert.equal(toHex(Odd.encode(copy)), "0a021001");
  }
  assert.equal(Odd.encode(Odd.create({})).length, 0);
});

for (const [fault, fields, message] of [
  ["the number 0", { a: [0, "int32"] }, /field number/],
  ["a number past the last", { a: [2 ** 29, "int32"] }, /field number/],
  ["a number twice", { b: [1, "int32"], a: [1, "bool"] }, /no other field/],
  ["a misspelt type", { a: [1, "int"] }, /found "int"/],
  ["a type that every object seems to have", { a: [1, "constructor"] }, /found "constructor"/],
  ["a codec that is not made yet", { a: [1, undefined] }, /a codec, found undefined/],
  ["an object for a row", { a: { number: 1, type: "int32" } }, /a row such as/],
  ["a misspelt setting", { a: [1, "int32", { repeat: true }] }, /found "repeat"/],
  ["a setting of the wrong type", { a: [1, "int32", { repeated: "yes" }] }, /a boolean for repeated/],
  ["a float for a key", { a: [1, "int32", { mapKey: "float" }] }, /mapKey/],
  ["a list in a oneof", { a: [1, "int32", { repeated: true, oneof: "kind" }] }, /found "oneof"/],
  ["a type named like a method of every object", { a: [1, "toString"] }, /found "toString"/],
  ["packed strings", { a: [1, "string", { repeated: true, packed: true }] }, /found "packed"/],
  ["a group of numbers", { a: [1, "int32", { group: true }] }, /found "group"/],
  ["a default without presence", { a: [1, "int32", { default: 1 }] }, /found "default"/],
  ["a default of another type", { a: [1, "int32", { optional: true, default: "1" }] }, /default of type int32/],
  ["a oneof with a field's name", { b: [2, "bool"], a: [1, "int32", { oneof: "b" }] }, /holds nothing else/],
]) {
  test(`a table with ${fault} is refused`, () => {
    const refusal = { name: "EncodeError", path: "shop.Bad.a", message };
    assert.throws(() => messageFrom({ typeName: "shop.Bad", fields }), refusal);
    assert.throws(() => messageFrom({ typeName: "shop.Bad", fields: () => fields }).decode(hex("")), refusal);
  });
}

test("a table without its name, or with a serializer, is refused", () => {
  assert.throws(() => messageFrom({ fields: {} }), { path: "table.typeName" });
  assert.throws(() => messageFrom({ typeName: "A", fields: {}, read() {} }), /found "read"/);
  assert.throws(() => messageFrom({ typeName: "A", fields: [] }), /rows by name/);
});

test.run();
