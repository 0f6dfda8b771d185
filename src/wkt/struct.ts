import { defineMessage } from "../wire/define.ts";
import { ALWAYS, BOOL, type Codec, DOUBLE, ENUM, I64, type JsonForm, type JsonValue, LEN, MAP, type Message, member, push, REPEATED, STRING, STRING_KEY, VARINT } from "../wire/index.ts";
import { bareField } from "./bare-field.ts";

/** JSON's `null`. */
export const NullValue = {
  NULL_VALUE: 0,
} as const;
export type NullValue = number;

/** A JSON object. */
export interface Struct extends Message {
  fields: Map<string, Value>;
}

export const Struct: Codec<Struct> = /* @__PURE__ */ defineMessage<Struct>({
  typeName: "google.protobuf.Struct",
  fields: () => ({
    fields: [1, Value, { mapKey: "string" }],
  }),
  json: /* @__PURE__ */ bareField("fields"),
  read(r, m = { fields: new Map() }) {
    for (const outer = r.enter(); r.more(outer); ) switch (r.tag()) {
      case (1 << 3) | LEN: MAP.read(r, STRING_KEY, Value, m.fields); break;
      default: r.unknown(m);
    }
    return m;
  },
  write(w, m) {
    MAP.write(w, 1, STRING_KEY, Value, m.fields);
    w.unknown(m.$unknown);
  },
});

/** Any JSON value. */
export interface Value extends Message {
  kind:
    | { case: "nullValue"; value: NullValue }
    | { case: "numberValue"; value: number }
    | { case: "stringValue"; value: string }
    | { case: "boolValue"; value: boolean }
    | { case: "structValue"; value: Struct }
    | { case: "listValue"; value: ListValue }
    | undefined;
}

function caseOf(json: JsonValue): NonNullable<Value["kind"]>["case"] {
  if (json === null) return "nullValue";
  if (typeof json === "string") return "stringValue";
  if (typeof json === "boolean") return "boolValue";
  if (typeof json === "object") return Array.isArray(json) ? "listValue" : "structValue";
  return "numberValue";
}

const valueJson: JsonForm<Value> = {
  takesNull: true,
  toJson({ kind }, context) {
    if (kind?.case === "numberValue" && !Number.isFinite(kind.value)) return context.fail("a finite number");
    return kind ? context.field(kind.case, kind.value) : null;
  },
  fromJson: (json, context) => ({ kind: { case: caseOf(json), value: context.field(caseOf(json), json) } }) as Value,
};

export const Value: Codec<Value> = /* @__PURE__ */ defineMessage<Value>({
  typeName: "google.protobuf.Value",
  fields: () => ({
    nullValue: [1, NullValue, { oneof: "kind" }],
    numberValue: [2, "double", { oneof: "kind" }],
    stringValue: [3, "string", { oneof: "kind" }],
    boolValue: [4, "bool", { oneof: "kind" }],
    structValue: [5, Struct, { oneof: "kind" }],
    listValue: [6, ListValue, { oneof: "kind" }],
  }),
  json: valueJson,
  read(r, m = { kind: undefined }) {
    for (const outer = r.enter(); r.more(outer); ) switch (r.tag()) {
      case (1 << 3) | VARINT: m.kind = { case: "nullValue", value: ENUM.read(r) }; break;
      case (2 << 3) | I64: m.kind = { case: "numberValue", value: DOUBLE.read(r) }; break;
      case (3 << 3) | LEN: m.kind = { case: "stringValue", value: STRING.read(r) }; break;
      case (4 << 3) | VARINT: m.kind = { case: "boolValue", value: BOOL.read(r) }; break;
      case (5 << 3) | LEN: m.kind = { case: "structValue", value: Struct.read(r, member(m.kind, "structValue")) }; break;
      case (6 << 3) | LEN: m.kind = { case: "listValue", value: ListValue.read(r, member(m.kind, "listValue")) }; break;
      default: r.unknown(m);
    }
    return m;
  },
  write(w, m) {
    switch (m.kind?.case) {
      case "nullValue": ENUM.write(w, 1, m.kind.value, ALWAYS); break;
      case "numberValue": DOUBLE.write(w, 2, m.kind.value, ALWAYS); break;
      case "stringValue": STRING.write(w, 3, m.kind.value, ALWAYS); break;
      case "boolValue": BOOL.write(w, 4, m.kind.value, ALWAYS); break;
      case "structValue": w.message(5, Struct, m.kind.value, ALWAYS); break;
      case "listValue": w.message(6, ListValue, m.kind.value, ALWAYS); break;
      default: w.unset(m.kind);
    }
    w.unknown(m.$unknown);
  },
});

/** A JSON array. */
export interface ListValue extends Message {
  values: Value[];
}

export const ListValue: Codec<ListValue> = /* @__PURE__ */ defineMessage<ListValue>({
  typeName: "google.protobuf.ListValue",
  fields: () => ({
    values: [1, Value, REPEATED],
  }),
  json: /* @__PURE__ */ bareField("values"),
  read(r, m = { values: [] }) {
    for (const outer = r.enter(); r.more(outer); ) switch (r.tag()) {
      case (1 << 3) | LEN: m.values = push(Value.read(r), m.values); break;
      default: r.unknown(m);
    }
    return m;
  },
  write(w, m) {
    w.repeated(1, Value, m.values);
    w.unknown(m.$unknown);
  },
});
