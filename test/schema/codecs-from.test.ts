import assert from "node:assert/strict";
import { test } from "uvu";
import {
  clone,
  equals,
  fromJson,
  fromJsonString,
  fromText,
  toJson,
  toJsonString,
  toText,
  withDefaults,
} from "../../src/index.ts";
import { codecsFrom, FileDescriptorSet } from "../../src/schema/index.ts";
import { Timestamp } from "../../src/wkt/index.ts";
import { field, hex, join, toHex, utf8 } from "../support/bytes.ts";
import { fixturePath, readBytes } from "../support/files.ts";
import { shop } from "./shop.ts";

const bytesOf = (name) => readBytes(fixturePath(`schemas/${name}`));

test("it takes bytes, a decoded set, or sets that were joined", () => {
  const all = bytesOf("all.binpb");
  for (const input of [
    all,
    all.buffer,
    FileDescriptorSet.decode(all),
    join(all, bytesOf("shop2023-alone.binpb"), all),
  ]) {
    const schema = codecsFrom(input);
    assert.deepEqual(schema.messageNames, shop.messageNames);
    assert.equal(schema.message("shop2.Order").fields.length, 8);
  }
  assert.equal(shop.message(".shop.Item"), shop.codecFor("shop.Item"));
  assert.deepEqual(shop.enum("shop2.Grade"), { GOOD: 3, POOR: 1 });
});

test("a comment in Latin-1 does not matter", () => {
  const file = field(1, field(4, field(1, utf8("M"))), field(9, field(1, field(3, hex("e9")))));
  assert.deepEqual(codecsFrom(file).messageNames, ["M"]);
});

test("what is no descriptor set is refused, with the way to make one", () => {
  for (const input of [bytesOf("shop.proto"), hex(""), "all.binpb", undefined]) {
    assert.throws(() => codecsFrom(input), /protoc -o or buf build/);
  }
});

test("a type that the set lacks is named, and the rest of the set can be used", () => {
  const schema = codecsFrom(bytesOf("shop2023-alone.binpb"));
  const lacking = { name: "EncodeError", path: "shop2023.Box.delimited", message: /shop\.Item.*--include_imports/ };
  assert.throws(() => schema.message("shop2023.Box"), lacking);
  assert.throws(() => schema.message("shop2023.Box"), lacking);
  assert.deepEqual(schema.enum("shop2023.Shut"), { SHUT_ONE: 1 });
  assert.throws(() => shop.message("item"), /the message item.*the set has shop\.Item/);
  assert.throws(() => shop.enum("shop.Item"), /the enum shop\.Item/);
  assert.equal(shop.codecFor("shop.None"), undefined);
});

test("well-known types keep their JSON forms, and an Any opens with the schema's types", () => {
  const Receipt = shop.message("shop.Receipt");
  assert.equal(Receipt.fields[0].type, Timestamp);
  const json = { time: "1970-01-01T00:00:01Z", subject: { "@type": "a/shop.Item", priceCents: "5" }, register: 0 };
  const receipt = fromJson(Receipt, json, { types: shop.codecFor });
  assert.deepEqual([receipt.till, toHex(receipt.subject.value)], [0, "1005"]);
  assert.deepEqual(toJson(Receipt, receipt, { types: shop.codecFor }), json);
  assert.equal(fromJson(Receipt, { till: 3 }).till, 3);
});

test("defaults are read as protoc writes them", () => {
  const Defaults = shop.message("shop2.Defaults");
  assert.deepEqual(withDefaults(Defaults, Defaults.create()), {
    ...{ low: Number.NEGATIVE_INFINITY, tenth: Math.fround(0.1), nothing: Number.NaN, most: 2n ** 64n - 1n },
    ...{ mask: -16, on: true, text: 'a\\"é', raw: hex("00ff5c6e"), named: 1, first: 3, zero: 0n },
  });
});

test("an edition's features decide presence, packing, groups and closed enums", () => {
  const Box = shop.message("shop2023.Box");
  const item = { name: "a" };
  const init = {
    explicit: 0,
    implicit: 0,
    needed: 0,
    expanded: [1, 2],
    packed: [1, 2],
    delimited: item,
    prefixed: item,
  };
  // From protoc --encode.
  const expected = "0800 1800 2001 2002 2a020102 33 0a0161 34 3a030a0161 4207080112030a0161 4807";
  assert.equal(toHex(Box.encode(Box.create({ ...init, items: { 1: item }, open: 7 }))), toHex(hex(expected)));
  assert.equal(toHex(Box.decode(hex("1800 5007")).$unknown), "5007");
  assert.throws(() => Box.decode(hex("")), { path: "Box.needed" });
});

test("an edition that is not known is refused", () => {
  const file = join(hex("0a0161 6208"), utf8("editions"), hex("70 d00f"));
  assert.throws(() => codecsFrom(join(Uint8Array.of(10, file.length), file)), /an edition that tfwire knows/);
});

test("names that mean something to JavaScript stay data", () => {
  const Names = shop.message("shop2.Names");
  const empty = Names.create({});
  assert.deepEqual(Object.keys(empty), ["constructor", "Proto", "toString", "a_b", "aB", "valueOf", "kind"]);
  assert.deepEqual([empty.constructor, empty.valueOf, Names.encode(empty).length], [undefined, undefined, 0]);
  const text = 'constructor: "c"\n__proto__: 1\nto_string: "t"\na_b: 2\naB: 3\nleft: 4\nkind: typeName\n';
  const message = fromText(Names, text);
  assert.equal(toHex(Names.encode(message)), "0a016310011a01742002280330044001");
  assert.equal(toText(Names, message), text);
  assert.match(toJsonString(Names, message), /^{"constructor":"c","__proto__":1,/);
  const json = toJsonString(Names, message, { protoNames: true });
  for (const copy of [fromJsonString(Names, json), clone(Names, message), Names.create(structuredClone(message))]) {
    assert.ok(equals(Names, copy, message) && Object.getPrototypeOf(copy) === Object.prototype);
  }
  assert.deepEqual(fromJson(Names, toJson(Names, message)), message);
});

test("a message set holds its extensions as groups, in either order", () => {
  const Bag = shop.message("shop2.Bag");
  for (const input of ["0b 10e807 1a030a0161 0c 0b 1005 1a00 0c", "0b 1005 1a00 0c 0b 1a030a0161 10e807 0c"]) {
    const bag = Bag.decode(hex(input));
    assert.deepEqual(bag["[shop2.Coin.coin]"], { mint: "a" });
    assert.equal(toHex(Bag.encode(bag)), toHex(hex("0b 10e807 1a030a0161 0c 0b 1005 1a00 0c")));
  }
});

test("json_name holds where it is another field's own name", () => {
  const text = (name, number, jsonName) => ({ name, number, jsonName, label: 1, type: 9 });
  const messageType = [{ name: "Item", field: [text("old_name", 1, "name"), text("name", 2, "title")] }];
  const Item = codecsFrom({ file: [{ syntax: "proto3", messageType }] }).message("Item");
  const item = { oldName: "a", name: "b" };
  assert.deepEqual(toJson(Item, item), { name: "a", title: "b" });
  assert.deepEqual(fromJson(Item, { name: "a", title: "b" }), item);
  assert.deepEqual(fromText(Item, 'old_name: "a" name: "b"'), item);
});

test("a delimited field goes by its type's name only if the type is declared beside it", () => {
  const options = { features: { messageEncoding: 2 } };
  const delimited = (name, number, typeName) => ({ name, number, label: 1, type: 11, typeName, options });
  const field = [delimited("item", 1, ".Item"), delimited("line", 2, ".Order.Line")];
  const messageType = [{ name: "Item" }, { name: "Order", field, nestedType: [{ name: "Line" }] }];
  const codec = codecsFrom({ file: [{ syntax: "editions", edition: 1000, messageType }] }).message("Order");
  const order = { item: {}, line: {} };
  assert.match(toText(codec, order), /^item \{\s*\}\s+Line \{/);
  for (const text of ["item {} Line {}", "Item {} line {}"]) assert.deepEqual(fromText(codec, text), order);
});

test.run();
