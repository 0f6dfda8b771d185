// A hand-written message with a field for each of proto2's rules. fixtures/schemas/shop2.proto declares the same.
import {
  ALWAYS,
  closedEnum,
  defineMessage,
  EMPTY_INT32,
  GROUP,
  INT32,
  INT32_LIST,
  INT64,
  LEN,
  MAP,
  OPTIONAL,
  push,
  REPEATED,
  REQUIRED,
  START_GROUP,
  STRING,
  STRING_KEY,
  VARINT,
} from "../../src/wire/index.ts";

export const Size = { SMALL: 0, LARGE: 2 };
export const Grade = { GOOD: 3, POOR: 1 };
const SIZE = closedEnum(Size);
const GRADE = closedEnum(Grade);

// biome-ignore format: one line a field
export const Order_Line = defineMessage({
  typeName: "shop2.Order.Line",
  fields: () => ({
    sku: [1, "string", REQUIRED],
    count: [2, "int32", { optional: true, default: 1 }],
  }),
  read(r, m = { sku: undefined, count: undefined }) {
    for (const outer = r.enter(); r.more(outer); ) switch (r.tag()) {
      case (1 << 3) | LEN: m.sku = STRING.read(r); break;
      case (2 << 3) | VARINT: m.count = INT32.read(r); break;
      default: r.unknown(m);
    }
    return m;
  },
  write(w, m) {
    if (m.sku !== undefined) STRING.write(w, 1, m.sku, ALWAYS);
    if (m.count !== undefined) INT32.write(w, 2, m.count, ALWAYS);
    w.unknown(m.$unknown);
  },
});

// biome-ignore format: one line a field
export const Order_Note = defineMessage({
  typeName: "shop2.Order.Note",
  fields: () => ({
    order: [1, Order],
  }),
  read(r, m = { order: undefined }) {
    for (const outer = r.enter(); r.more(outer); ) switch (r.tag()) {
      case (1 << 3) | LEN: m.order = Order.read(r, m.order); break;
      default: r.unknown(m);
    }
    return m;
  },
  write(w, m) {
    w.message(1, Order, m.order);
    w.unknown(m.$unknown);
  },
});

// biome-ignore format: one line a field
export const Order = defineMessage({
  typeName: "shop2.Order",
  fields: () => ({
    id: [1, "int64", REQUIRED],
    line: [2, Order_Line, { repeated: true, group: true }],
    note: [3, Order_Note, { group: true }],
    grade: [4, Grade, { optional: true, closed: true }],
    grades: [5, Grade, { repeated: true, closed: true }],
    sizes: [6, Size, { mapKey: "string", closed: true }],
    codes: [7, "int32", { ...REPEATED, packed: false }],
    "[shop2.giftText]": [100, "string", OPTIONAL],
  }),
  read(r, m = { id: undefined, line: [], note: undefined, grade: undefined, grades: [], sizes: new Map(), codes: EMPTY_INT32, "[shop2.giftText]": undefined }) {
    for (const outer = r.enter(); r.more(outer); ) switch (r.tag()) {
      case (1 << 3) | VARINT: m.id = INT64.read(r); break;
      case (2 << 3) | START_GROUP: m.line = push(GROUP.read(r, Order_Line), m.line); break;
      case (3 << 3) | START_GROUP: m.note = GROUP.read(r, Order_Note, m.note); break;
      case (4 << 3) | VARINT: if (GRADE.accepts(r, m)) m.grade = GRADE.read(r); break;
      case (5 << 3) | LEN: case (5 << 3) | VARINT: m.grades = GRADE.readList(r, m.grades, m); break;
      case (6 << 3) | LEN: SIZE.readEntry(r, STRING_KEY, m.sizes, m); break;
      case (7 << 3) | LEN: case (7 << 3) | VARINT: m.codes = INT32_LIST.read(r, m.codes); break;
      case (100 << 3) | LEN: m["[shop2.giftText]"] = STRING.read(r); break;
      default: r.unknown(m);
    }
    return m;
  },
  write(w, m) {
    if (m.id !== undefined) INT64.write(w, 1, m.id, ALWAYS);
    GROUP.writeList(w, 2, Order_Line, m.line);
    GROUP.write(w, 3, Order_Note, m.note);
    if (m.grade !== undefined) GRADE.write(w, 4, m.grade, ALWAYS);
    GRADE.writeList(w, 5, m.grades);
    MAP.write(w, 6, STRING_KEY, SIZE, m.sizes);
    w.repeated(7, INT32, m.codes);
    if (m["[shop2.giftText]"] !== undefined) STRING.write(w, 100, m["[shop2.giftText]"], ALWAYS);
    w.unknown(m.$unknown);
  },
});
