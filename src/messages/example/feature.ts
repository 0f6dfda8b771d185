import { defineMessage } from "../../wire/define.ts";
import { ALWAYS, BYTES, type Codec, EMPTY_FLOAT32, EMPTY_INT64, FLOAT_LIST, I32, INT64_LIST, LEN, MAP, type Message, member, push, REPEATED, STRING_KEY, VARINT } from "../../wire/index.ts";

/** The values of a feature of strings or other bytes. */
export interface BytesList extends Message {
  value: Uint8Array[];
}

export const BytesList: Codec<BytesList> = /* @__PURE__ */ defineMessage<BytesList>({
  typeName: "tensorflow.BytesList",
  fields: () => ({
    value: [1, "bytes", REPEATED],
  }),
  read(r, m = { value: [] }) {
    for (const outer = r.enter(); r.more(outer); ) switch (r.tag()) {
      case (1 << 3) | LEN: m.value = push(BYTES.read(r), m.value); break;
      default: r.unknown(m);
    }
    return m;
  },
  write(w, m) {
    w.repeated(1, BYTES, m.value);
    w.unknown(m.$unknown);
  },
});

/** The values of a float32 feature. */
export interface FloatList extends Message {
  value: Float32Array;
}

export const FloatList: Codec<FloatList> = /* @__PURE__ */ defineMessage<FloatList>({
  typeName: "tensorflow.FloatList",
  fields: () => ({
    value: [1, "float", REPEATED],
  }),
  read(r, m = { value: EMPTY_FLOAT32 }) {
    for (const outer = r.enter(); r.more(outer); ) switch (r.tag()) {
      case (1 << 3) | LEN: case (1 << 3) | I32: m.value = FLOAT_LIST.read(r, m.value); break;
      default: r.unknown(m);
    }
    return m;
  },
  write(w, m) {
    FLOAT_LIST.write(w, 1, m.value);
    w.unknown(m.$unknown);
  },
});

/** The values of an int64 feature. */
export interface Int64List extends Message {
  value: BigInt64Array;
}

export const Int64List: Codec<Int64List> = /* @__PURE__ */ defineMessage<Int64List>({
  typeName: "tensorflow.Int64List",
  fields: () => ({
    value: [1, "int64", REPEATED],
  }),
  read(r, m = { value: EMPTY_INT64 }) {
    for (const outer = r.enter(); r.more(outer); ) switch (r.tag()) {
      case (1 << 3) | LEN: case (1 << 3) | VARINT: m.value = INT64_LIST.read(r, m.value); break;
      default: r.unknown(m);
    }
    return m;
  },
  write(w, m) {
    INT64_LIST.write(w, 1, m.value);
    w.unknown(m.$unknown);
  },
});

/** One column's values in one record. A feature with no kind counts as missing. */
export interface Feature extends Message {
  kind:
    | { case: "bytesList"; value: BytesList }
    | { case: "floatList"; value: FloatList }
    | { case: "int64List"; value: Int64List }
    | undefined;
}

export const Feature: Codec<Feature> = /* @__PURE__ */ defineMessage<Feature>({
  typeName: "tensorflow.Feature",
  fields: () => ({
    bytesList: [1, BytesList, { oneof: "kind" }],
    floatList: [2, FloatList, { oneof: "kind" }],
    int64List: [3, Int64List, { oneof: "kind" }],
  }),
  read(r, m = { kind: undefined }) {
    for (const outer = r.enter(); r.more(outer); ) switch (r.tag()) {
      case (1 << 3) | LEN: m.kind = { case: "bytesList", value: BytesList.read(r, member(m.kind, "bytesList")) }; break;
      case (2 << 3) | LEN: m.kind = { case: "floatList", value: FloatList.read(r, member(m.kind, "floatList")) }; break;
      case (3 << 3) | LEN: m.kind = { case: "int64List", value: Int64List.read(r, member(m.kind, "int64List")) }; break;
      default: r.unknown(m);
    }
    return m;
  },
  write(w, m) {
    switch (m.kind?.case) {
      case "bytesList": w.message(1, BytesList, m.kind.value, ALWAYS); break;
      case "floatList": w.message(2, FloatList, m.kind.value, ALWAYS); break;
      case "int64List": w.message(3, Int64List, m.kind.value, ALWAYS); break;
      default: w.unset(m.kind);
    }
    w.unknown(m.$unknown);
  },
});

/** A record's features, by name. */
export interface Features extends Message {
  feature: Map<string, Feature>;
}

export const Features: Codec<Features> = /* @__PURE__ */ defineMessage<Features>({
  typeName: "tensorflow.Features",
  fields: () => ({
    feature: [1, Feature, { mapKey: "string" }],
  }),
  read(r, m = { feature: new Map() }) {
    for (const outer = r.enter(); r.more(outer); ) switch (r.tag()) {
      case (1 << 3) | LEN: MAP.read(r, STRING_KEY, Feature, m.feature); break;
      default: r.unknown(m);
    }
    return m;
  },
  write(w, m) {
    MAP.write(w, 1, STRING_KEY, Feature, m.feature);
    w.unknown(m.$unknown);
  },
});

/** One feature at each step of a sequence. */
export interface FeatureList extends Message {
  feature: Feature[];
}

export const FeatureList: Codec<FeatureList> = /* @__PURE__ */ defineMessage<FeatureList>({
  typeName: "tensorflow.FeatureList",
  fields: () => ({
    feature: [1, Feature, REPEATED],
  }),
  read(r, m = { feature: [] }) {
    for (const outer = r.enter(); r.more(outer); ) switch (r.tag()) {
      case (1 << 3) | LEN: m.feature = push(Feature.read(r), m.feature); break;
      default: r.unknown(m);
    }
    return m;
  },
  write(w, m) {
    w.repeated(1, Feature, m.feature);
    w.unknown(m.$unknown);
  },
});

/** A record's sequences, by name. */
export interface FeatureLists extends Message {
  featureList: Map<string, FeatureList>;
}

export const FeatureLists: Codec<FeatureLists> = /* @__PURE__ */ defineMessage<FeatureLists>({
  typeName: "tensorflow.FeatureLists",
  fields: () => ({
    featureList: [1, FeatureList, { mapKey: "string" }],
  }),
  read(r, m = { featureList: new Map() }) {
    for (const outer = r.enter(); r.more(outer); ) switch (r.tag()) {
      case (1 << 3) | LEN: MAP.read(r, STRING_KEY, FeatureList, m.featureList); break;
      default: r.unknown(m);
    }
    return m;
  },
  write(w, m) {
    MAP.write(w, 1, STRING_KEY, FeatureList, m.featureList);
    w.unknown(m.$unknown);
  },
});
