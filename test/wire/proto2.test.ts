// Each rule holds for the hand-written codec and for the one made from protoc's descriptors.
import assert from "node:assert/strict";
import { test } from "uvu";
import { clone, fromJson, fromText, mergeFrom, toJson, toText, withDefaults } from "../../src/index.ts";
import { Writer } from "../../src/wire/index.ts";
import { shop } from "../schema/shop.ts";
import { hex, repeat, toHex } from "../support/bytes.ts";
import { Order as HandWritten } from "./proto2-messages.ts";

const PARTIAL = { allowPartial: true };

for (const [kind, Order] of Object.entries({
  "hand-written": HandWritten,
  "table-made": shop.message("shop2.Order"),
})) {
  const decode = (text, options) => Order.decode(hex(text), options);

  test(`${kind}: a missing required field is refused at its place, unless allowPartial`, () => {
    const partial = Order.create({ id: 0, line: [{ sku: "" }, {}] });
    const place = { code: "BAD_VALUE", path: "Order.line[1].sku", message: /required .* allowPartial/ };
    const bytes = Order.encode(partial, PARTIAL);
    assert.equal(toHex(bytes), "0800130a00141314");
    assert.throws(() => Order.encode(partial), { name: "EncodeError", ...place });
    assert.throws(() => Order.write(new Writer(), partial), { name: "EncodeError", ...place });
    assert.throws(() => Order.decode(bytes), { name: "DecodeError", ...place });
    assert.throws(() => fromJson(Order, toJson(Order, partial)), { name: "ParseError", ...place });
    assert.throws(() => fromText(Order, toText(Order, partial)), { name: "ParseError", ...place });
    const copies = [
      Order.decode(bytes, PARTIAL),
      clone(Order, partial),
      fromText(Order, toText(Order, partial), PARTIAL),
    ];
    for (const copy of copies) assert.deepEqual(copy, partial);
  });

  test(`${kind}: a required field may come in a later part of its message`, () => {
    assert.equal(decode("0801 1b 0a00 1c 1b 0a020807 1c").note.order.id, 7n);
    assert.throws(() => decode("0801 1b 0a00 1c"), { path: "Order.note.order.id" });
    assert.equal(mergeFrom(Order, decode("0801"), hex("2003")).grade, 3);
  });

  test(`${kind}: an absent field stays absent, and withDefaults fills in a copy`, () => {
    const order = decode("0801 13 0a0161 14");
    assert.equal(order.line[0].count, undefined);
    const { line, grade, note } = withDefaults(Order, order);
    assert.deepEqual([line, grade, note], [[{ sku: "a", count: 1 }], 3, undefined]);
    assert.equal(toHex(Order.encode(order)), "0801130a016114");
  });

  test(`${kind}: a group goes by its type's name in text, and is no message with a length`, () => {
    const order = decode("0801 13 0a0161 1002 14");
    assert.equal(toText(Order, order), 'id: 1\nLine {\n  sku: "a"\n  count: 2\n}\n');
    assert.deepEqual(toJson(Order, order), { id: "1", line: [{ sku: "a", count: 2 }] });
    for (const name of ["Line", "line"])
      assert.deepEqual(fromText(Order, `id: 1 ${name} { sku: "a" count: 2 }`), order);
    assert.equal(toHex(decode("0801 1200").$unknown), "1200");
  });

  test(`${kind}: a fault in a group has its place`, () => {
    for (const [input, code, path] of [
      ["1314 13 0a01ff 14", "BAD_UTF8", "Order.line[1].sku"],
      ["13 0a0161", "TRUNCATED", "Order.line[0].sku"],
      ["13 1c", "BAD_TAG", "Order.line[0]"],
      ["1b 0a01 1c 1c", "BAD_TAG", "Order.note.order.note"],
    ]) {
      assert.throws(() => decode(input), { name: "DecodeError", code, path });
    }
    assert.throws(() => Order.decode(repeat(hex("1b"), 100_000)), { code: "TOO_DEEP" });
    assert.throws(() => decode("0801 1b 0a020801 1c", { maxDepth: 1 }), { code: "TOO_DEEP" });
    assert.throws(() => Order.encode({ ...decode("0801"), line: [{ sku: 1 }] }), { path: "Order.line[0].sku" });
  });

  test(`${kind}: numbers that a closed enum does not list become unknown fields`, () => {
    const order = decode("0801 2001 2007 2a03030901 2808 32050a01621005 32050a01631002");
    assert.deepEqual([order.grade, order.grades, [...order.sizes]], [1, [3, 1], [["c", 2]]]);
    assert.equal(toHex(order.$unknown), toHex(hex("2007 2809 2808 32050a01621005")));
    assert.equal(decode("0801 2007 2807 32021005", { discardUnknown: true }).$unknown, undefined);
  });

  test(`${kind}: such a number is refused wherever it is given`, () => {
    for (const [change, path] of [
      [{ grade: 0 }, "Order.grade"],
      [{ grades: [1, 2] }, "Order.grades[1]"],
      [{ sizes: new Map([["a", 1]]) }, 'Order.sizes["a"]'],
    ]) {
      assert.throws(() => Order.create(change), { name: "EncodeError", path });
      assert.throws(() => Order.encode({ ...decode("0801"), ...change }), { name: "EncodeError", path });
    }
    assert.throws(() => fromJson(Order, { id: 1, grade: 2 }), { name: "ParseError", path: "Order.grade" });
    assert.throws(() => fromText(Order, "id: 1 grades: [1, 2]"), { name: "ParseError", path: "Order.grades[1]" });
  });

  test(`${kind}: an extension is a property with its name in brackets, and a list is unpacked`, () => {
    const order = decode("0801 a2060161 3a020102");
    assert.deepEqual(toJson(Order, order), { id: "1", codes: [1, 2], "[shop2.giftText]": "a" });
    assert.deepEqual(fromJson(Order, toJson(Order, order)), order);
    assert.deepEqual(fromText(Order, 'id: 1 codes: [1, 2] [ shop2.giftText ]: "a"'), order);
    assert.equal(toHex(Order.encode(order)), "080138013802a2060161");
  });
}

test.run();
