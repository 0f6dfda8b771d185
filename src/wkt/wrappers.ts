import { defineMessage } from "../wire/define.ts";
import { BOOL, BYTES, type Codec, DOUBLE, EMPTY_BYTES, FLOAT, I32, I64, INT32, INT64, LEN, type Message, STRING, UINT32, UINT64, VARINT } from "../wire/index.ts";
import { bareField } from "./bare-field.ts";

/** A bool whose absence can be told from `false`. */
export interface BoolValue extends Message {
  value: boolean;
}

export const BoolValue: Codec<BoolValue> = /* @__PURE__ */ defineMessage<BoolValue>({
  typeName: "google.protobuf.BoolValue",
  fields: () => ({
    value: [1, "bool"],
  }),
  json: /* @__PURE__ */ bareField("value"),
  read(r, m = { value: false }) {
    for (const outer = r.enter(); r.more(outer); ) switch (r.tag()) {
      case (1 << 3) | VARINT: m.value = BOOL.read(r); break;
      default: r.unknown(m);
    }
    return m;
  },
  write(w, m) {
    BOOL.write(w, 1, m.value);
    w.unknown(m.$unknown);
  },
});

/** A double whose absence can be told from 0. */
export interface DoubleValue extends Message {
  value: number;
}

export const DoubleValue: Codec<DoubleValue> = /* @__PURE__ */ defineMessage<DoubleValue>({
  typeName: "google.protobuf.DoubleValue",
  fields: () => ({
    value: [1, "double"],
  }),
  json: /* @__PURE__ */ bareField("value"),
  read(r, m = { value: 0 }) {
    for (const outer = r.enter(); r.more(outer); ) switch (r.tag()) {
      case (1 << 3) | I64: m.value = DOUBLE.read(r); break;
      default: r.unknown(m);
    }
    return m;
  },
  write(w, m) {
    DOUBLE.write(w, 1, m.value);
    w.unknown(m.$unknown);
  },
});

/** A float whose absence can be told from 0. */
export interface FloatValue extends Message {
  value: number;
}

export const FloatValue: Codec<FloatValue> = /* @__PURE__ */ defineMessage<FloatValue>({
  typeName: "google.protobuf.FloatValue",
  fields: () => ({
    value: [1, "float"],
  }),
  json: /* @__PURE__ */ bareField("value"),
  read(r, m = { value: 0 }) {
    for (const outer = r.enter(); r.more(outer); ) switch (r.tag()) {
      case (1 << 3) | I32: m.value = FLOAT.read(r); break;
      default: r.unknown(m);
    }
    return m;
  },
  write(w, m) {
    FLOAT.write(w, 1, m.value);
    w.unknown(m.$unknown);
  },
});

/** An int64 whose absence can be told from 0. */
export interface Int64Value extends Message {
  value: bigint;
}

export const Int64Value: Codec<Int64Value> = /* @__PURE__ */ defineMessage<Int64Value>({
  typeName: "google.protobuf.Int64Value",
  fields: () => ({
    value: [1, "int64"],
  }),
  json: /* @__PURE__ */ bareField("value"),
  read(r, m = { value: 0n }) {
    for (const outer = r.enter(); r.more(outer); ) switch (r.tag()) {
      case (1 << 3) | VARINT: m.value = INT64.read(r); break;
      default: r.unknown(m);
    }
    return m;
  },
  write(w, m) {
    INT64.write(w, 1, m.value);
    w.unknown(m.$unknown);
  },
});

/** A uint64 whose absence can be told from 0. */
export interface UInt64Value extends Message {
  value: bigint;
}

export const UInt64Value: Codec<UInt64Value> = /* @__PURE__ */ defineMessage<UInt64Value>({
  typeName: "google.protobuf.UInt64Value",
  fields: () => ({
    value: [1, "uint64"],
  }),
  json: /* @__PURE__ */ bareField("value"),
  read(r, m = { value: 0n }) {
    for (const outer = r.enter(); r.more(outer); ) switch (r.tag()) {
      case (1 << 3) | VARINT: m.value = UINT64.read(r); break;
      default: r.unknown(m);
    }
    return m;
  },
  write(w, m) {
    UINT64.write(w, 1, m.value);
    w.unknown(m.$unknown);
  },
});

/** An int32 whose absence can be told from 0. */
export interface Int32Value extends Message {
  value: number;
}

export const Int32Value: Codec<Int32Value> = /* @__PURE__ */ defineMessage<Int32Value>({
  typeName: "google.protobuf.Int32Value",
  fields: () => ({
    value: [1, "int32"],
  }),
  json: /* @__PURE__ */ bareField("value"),
  read(r, m = { value: 0 }) {
    for (const outer = r.enter(); r.more(outer); ) switch (r.tag()) {
      case (1 << 3) | VARINT: m.value = INT32.read(r); break;
      default: r.unknown(m);
    }
    return m;
  },
  write(w, m) {
    INT32.write(w, 1, m.value);
    w.unknown(m.$unknown);
  },
});

/** A uint32 whose absence can be told from 0. */
export interface UInt32Value extends Message {
  value: number;
}

export const UInt32Value: Codec<UInt32Value> = /* @__PURE__ */ defineMessage<UInt32Value>({
  typeName: "google.protobuf.UInt32Value",
  fields: () => ({
    value: [1, "uint32"],
  }),
  json: /* @__PURE__ */ bareField("value"),
  read(r, m = { value: 0 }) {
    for (const outer = r.enter(); r.more(outer); ) switch (r.tag()) {
      case (1 << 3) | VARINT: m.value = UINT32.read(r); break;
      default: r.unknown(m);
    }
    return m;
  },
  write(w, m) {
    UINT32.write(w, 1, m.value);
    w.unknown(m.$unknown);
  },
});

/** A string whose absence can be told from `""`. */
export interface StringValue extends Message {
  value: string;
}

export const StringValue: Codec<StringValue> = /* @__PURE__ */ defineMessage<StringValue>({
  typeName: "google.protobuf.StringValue",
  fields: () => ({
    value: [1, "string"],
  }),
  json: /* @__PURE__ */ bareField("value"),
  read(r, m = { value: "" }) {
    for (const outer = r.enter(); r.more(outer); ) switch (r.tag()) {
      case (1 << 3) | LEN: m.value = STRING.read(r); break;
      default: r.unknown(m);
    }
    return m;
  },
  write(w, m) {
    STRING.write(w, 1, m.value);
    w.unknown(m.$unknown);
  },
});

/** Bytes whose absence can be told from none. */
export interface BytesValue extends Message {
  value: Uint8Array;
}

export const BytesValue: Codec<BytesValue> = /* @__PURE__ */ defineMessage<BytesValue>({
  typeName: "google.protobuf.BytesValue",
  fields: () => ({
    value: [1, "bytes"],
  }),
  json: /* @__PURE__ */ bareField("value"),
  read(r, m = { value: EMPTY_BYTES }) {
    for (const outer = r.enter(); r.more(outer); ) switch (r.tag()) {
      case (1 << 3) | LEN: m.value = BYTES.read(r); break;
      default: r.unknown(m);
    }
    return m;
  },
  write(w, m) {
    BYTES.write(w, 1, m.value);
    w.unknown(m.$unknown);
  },
});
