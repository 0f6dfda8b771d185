import { defineMessage } from "../wire/define.ts";
import { type Codec, type JsonForm, LEN, type Message, push, REPEATED, STRING } from "../wire/index.ts";

/** A choice of fields. In JSON, one string of camel-case paths: `"user.displayName,photo"`. */
export interface FieldMask extends Message {
  /** `.proto` field names, joined by dots. */
  paths: string[];
}

const json: JsonForm<FieldMask> = {
  toJson({ paths }, context) {
    if (paths.some((path) => /^$|[A-Z,]|_(?![a-z])/.test(path))) return context.fail("paths that camel case can give back");
    return paths.join(",").replace(/_([a-z])/g, (_, letter: string) => letter.toUpperCase());
  },
  fromJson(value, context) {
    if (typeof value !== "string" || value.includes("_")) return context.fail("camel-case paths joined by commas");
    return { paths: value.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`).split(",").filter(Boolean) };
  },
};

export const FieldMask: Codec<FieldMask> = /* @__PURE__ */ defineMessage<FieldMask>({
  typeName: "google.protobuf.FieldMask",
  fields: () => ({
    paths: [1, "string", REPEATED],
  }),
  json,
  read(r, m = { paths: [] }) {
    for (const outer = r.enter(); r.more(outer); ) switch (r.tag()) {
      case (1 << 3) | LEN: m.paths = push(STRING.read(r), m.paths); break;
      default: r.unknown(m);
    }
    return m;
  },
  write(w, m) {
    w.repeated(1, STRING, m.paths);
    w.unknown(m.$unknown);
  },
});
