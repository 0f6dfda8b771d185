// A user's serializer as the first release of tfwire/wire had it, with one field of each kind. Never update its code.
import assert from "node:assert/strict";
import { test } from "uvu";
import { clone, equals, fromJson, fromText, toJson, toText } from "../../src/index.ts";
import * as wire from "../../src/wire/index.ts";
import { hex, toHex } from "../support/bytes.ts";

const { ALWAYS, BOOL, BYTES, EMPTY_BYTES, EMPTY_INT32, EMPTY_UINT32, ENUM, ENUM_LIST, FIXED32, FIXED32_LIST } = wire;
const { I32, INT32_LIST, LEN, MAP, member, push, REPEATED, SINT32, STRING, STRING_KEY, VARINT } = wire;

const Color = { RED: 0, GREEN: 1 };

/** A scalar of the user's own, with the four members that the interface has. */
const LABEL = {
  wireType: LEN,
  empty: "",
  read: (r) => STRING.read(r),
  write: (w, number, value, always) => STRING.write(w, number, value, always),
};

// biome-ignore format: one line a field
const Part = wire.defineMessage({
  typeName: "shop.Part",
  fields: () => ({
    scalar: [1, "sint32"],
    color: [2, Color],
    child: [3, Part],
    flag: [4, "bool", { optional: true }],
    packed: [5, "int32", REPEATED],
    unpacked: [6, "fixed32", REPEATED],
    colors: [7, Color, REPEATED],
    labels: [8, "string", REPEATED],
    parts: [9, Part, REPEATED],
    byName: [10, Part, { mapKey: "string" }],
    isOn: [11, "bool", { oneof: "kind" }],
    inner: [12, Part, { oneof: "kind" }],
    x1: [16, "bytes", { protoName: "x_1" }],
  }),
  read(r, m = {
    scalar: 0, color: 0, child: undefined, flag: undefined, packed: EMPTY_INT32, unpacked: EMPTY_UINT32, colors: [],
    labels: [], parts: [], byName: new Map(), kind: undefined, x1: EMPTY_BYTES,
  }) {
    for (const outer = r.enter(); r.more(outer); ) switch (r.tag()) {
      case (1 << 3) | VARINT: m.scalar = SINT32.read(r); break;
      case (2 << 3) | VARINT: m.color = ENUM.read(r); break;
      case (3 << 3) | LEN: m.child = Part.read(r, m.child); break;
      case (4 << 3) | VARINT: m.flag = BOOL.read(r); break;
      case (5 << 3) | LEN: case (5 << 3) | VARINT: m.packed = INT32_LIST.read(r, m.packed); break;
      case (6 << 3) | LEN: case (6 << 3) | I32: m.unpacked = FIXED32_LIST.read(r, m.unpacked); break;
      case (7 << 3) | LEN: case (7 << 3) | VARINT: m.colors = ENUM_LIST.read(r, m.colors); break;
      case (8 << 3) | LEN: m.labels = push(LABEL.read(r), m.labels); break;
      case (9 << 3) | LEN: m.parts = push(Part.read(r), m.parts); break;
      case (10 << 3) | LEN: MAP.read(r, STRING_KEY, Part, m.byName); break;
      case (11 << 3) | VARINT: m.kind = { case: "isOn", value: BOOL.read(r) }; break;
      case (12 << 3) | LEN: m.kind = { case: "inner", value: Part.read(r, member(m.kind, "inner")) }; break;
      case (16 << 3) | LEN: m.x1 = BYTES.read(r); break;
      default: r.unknown(m);
    }
    return m;
  },
  write(w, m) {
    SINT32.write(w, 1, m.scalar);
    ENUM.write(w, 2, m.color);
    w.message(3, Part, m.child);
    if (m.flag !== undefined) BOOL.write(w, 4, m.flag, ALWAYS);
    INT32_LIST.write(w, 5, m.packed);
    w.repeated(6, FIXED32, m.unpacked);
    ENUM_LIST.write(w, 7, m.colors);
    w.repeated(8, LABEL, m.labels);
    w.repeated(9, Part, m.parts);
    MAP.write(w, 10, STRING_KEY, Part, m.byName);
    switch (m.kind?.case) {
      case "isOn": BOOL.write(w, 11, m.kind.value, ALWAYS); break;
      case "inner": w.message(12, Part, m.kind.value, ALWAYS); break;
      default: w.unset(m.kind);
    }
    BYTES.write(w, 16, m.x1);
    w.unknown(m.$unknown);
  },
});

const part = Part.create({
  ...{ scalar: -2, color: Color.GREEN, child: { kind: { case: "isOn", value: false } }, flag: false },
  ...{ packed: [1, 300], unpacked: [1, 2], colors: [1, 0], labels: ["a"], parts: [{}], byName: { k: { scalar: 1 } } },
  ...{ kind: { case: "inner", value: {} }, x1: hex("ff") },
});
const BYTES_OF_PART = hex(
  "0803 1001 1a025800 2000 2a0301ac02 3501000000 3502000000 3a020100 420161 4a00 52070a016b12020802 6200 820101ff",
);

test("it writes and reads the bytes that it did", () => {
  assert.equal(toHex(Part.encode(part)), toHex(BYTES_OF_PART));
  assert.deepEqual(Part.decode(BYTES_OF_PART), part);
  assert.equal(toHex(Part.encode(Part.decode(hex("f80107 0803")))), "0803f80107");
});

test("it works with the operations, JSON and text format", () => {
  for (const copy of [clone(Part, part), fromJson(Part, toJson(Part, part)), fromText(Part, toText(Part, part))]) {
    assert.deepEqual(copy, part);
    assert.ok(equals(Part, copy, part));
  }
});

test("it works with a Reader and a Writer of the caller's, and its errors have their place", () => {
  const writer = new wire.Writer();
  Part.write(writer, Part.read(new wire.Reader(BYTES_OF_PART)));
  assert.deepEqual(writer.finish(), BYTES_OF_PART);
  assert.throws(() => Part.encode({ ...part, labels: ["a", 1] }), { path: "Part.labels[1]" });
  assert.throws(() => Part.decode(hex("1a03 4201ff")), { path: "Part.child.labels[0]" });
});

test.run();
