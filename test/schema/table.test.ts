// What the loops of table-made codecs do only for wide, busy or reordered messages.
import assert from "node:assert/strict";
import { test } from "uvu";
import { messageFrom } from "../../src/schema/index.ts";
import { OPTIONAL, REPEATED, REQUIRED } from "../../src/wire/index.ts";
import { field, hex, join, tag, toHex } from "../support/bytes.ts";
import { Order } from "../wire/proto2-messages.ts";

const times = (count, make) => Array.from({ length: count }, (_, index) => make(index + 1));
const tableOf = (count, ...row) =>
  messageFrom({ typeName: "Wide", fields: Object.fromEntries(times(count, (n) => [`f${n}`, [n, ...row]])) });

test("each of many lists is its own array, and grows when its field comes again", () => {
  const Wide = tableOf(70, "string", REPEATED);
  const odd = join(...times(35, (n) => field(2 * n - 1, hex("61"))));
  const message = Wide.decode(join(odd, odd));
  assert.deepEqual(
    Object.values(message),
    times(70, (n) => (n % 2 === 1 ? ["a", "a"] : [])),
  );
  assert.equal(new Set([...Object.values(message), ...Object.values(Wide.decode(odd))]).size, 140);
});

test("any one of many required fields is missed", () => {
  const Wide = tableOf(40, "bool", REQUIRED);
  const fields = times(40, (n) => join(tag(n, 0), hex("01")));
  const whole = Wide.decode(join(...fields));
  for (const n of times(40, (each) => each)) {
    assert.throws(() => Wide.decode(join(...fields.filter((_, index) => index !== n - 1))), { path: `Wide.f${n}` });
    assert.throws(() => Wide.encode({ ...whole, [`f${n}`]: undefined }), { path: `Wide.f${n}` });
  }
});

test("a required field is missed in a hand-written message and in a map's absent value, and found in a later part", () => {
  const Pair = tableOf(2, "bool", REQUIRED);
  const fields = { order: [1, Order], pairs: [2, Pair, { mapKey: "bool" }], pair: [3, Pair] };
  const Outer = messageFrom({ typeName: "Outer", fields });
  assert.throws(() => Outer.decode(hex("0a00")), { path: "Outer.order.id" });
  assert.throws(() => Outer.encode(Outer.create({ order: {} })), { path: "Outer.order.id" });
  assert.throws(() => Outer.decode(hex("1200")), { path: "Outer.pairs[false].f1" });
  assert.deepEqual(Outer.decode(hex("1a020801 1a021001")).pair, { f1: true, f2: true });
});

test("busy types and fields give the same values, also once there are too many of them for a function each", () => {
  for (const count of times(60, (n) => 1 + (n % 5))) {
    const Wide = tableOf(count, "int32", OPTIONAL);
    const bytes = join(...times(count, (n) => join(tag(n, 0), Uint8Array.of(n))));
    const results = times(1002, () => Wide.decode(bytes));
    for (const at of [0, 999, 1000, 1001])
      assert.deepEqual(
        Object.values(results[at]),
        times(count, (n) => n),
      );
    assert.notEqual(results[1000], results[1001]);
  }
});

test("fields are written in the order of their numbers, whatever the order of the properties", () => {
  const kind = { oneof: "kind" };
  const fields = { a: [1, "int32", kind], b: [2, "int32"], c: [3, "int32", kind], d: [4, "int32", OPTIONAL] };
  const Mixed = messageFrom({ typeName: "Mixed", fields });
  const parts = [{ kind: { case: "c", value: 3 } }, { b: 2 }, { d: 4 }, { $unknown: hex("2805") }];
  for (const order of ["0123", "3210", "1302", "0132", "3012"]) {
    const message = Object.assign({}, ...Array.from(order, (index) => parts[index]));
    assert.equal(toHex(Mixed.encode(message)), "1002180320042805");
  }
  assert.equal(toHex(Mixed.encode({ b: 2, kind: { case: "a", value: 1 } })), "08011002");
});

test.run();
