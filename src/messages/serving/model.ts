import { defineMessage } from "../../wire/define.ts";
import { ALWAYS, type Codec, LEN, type Message, member, STRING } from "../../wire/index.ts";
import { Int64Value } from "../../wkt/wrappers.ts";

/** Which of a server's models a call is for, or which one answered. */
export interface ModelSpec extends Message {
  name: string;
  /** A number, or a label that the server's settings give to one. Without either, the newest version answers. */
  versionChoice:
    | { case: "version"; value: Int64Value }
    | { case: "versionLabel"; value: string }
    | undefined;
  /** Empty means `serving_default`. */
  signatureName: string;
}

export const ModelSpec: Codec<ModelSpec> = /* @__PURE__ */ defineMessage<ModelSpec>({
  typeName: "tensorflow.serving.ModelSpec",
  fields: () => ({
    name: [1, "string"],
    version: [2, Int64Value, { oneof: "versionChoice" }],
    signatureName: [3, "string"],
    versionLabel: [4, "string", { oneof: "versionChoice" }],
  }),
  read(r, m = { name: "", versionChoice: undefined, signatureName: "" }) {
    for (const outer = r.enter(); r.more(outer); ) switch (r.tag()) {
      case (1 << 3) | LEN: m.name = STRING.read(r); break;
      case (2 << 3) | LEN: m.versionChoice = { case: "version", value: Int64Value.read(r, member(m.versionChoice, "version")) }; break;
      case (3 << 3) | LEN: m.signatureName = STRING.read(r); break;
      case (4 << 3) | LEN: m.versionChoice = { case: "versionLabel", value: STRING.read(r) }; break;
      default: r.unknown(m);
    }
    return m;
  },
  write(w, m) {
    STRING.write(w, 1, m.name);
    switch (m.versionChoice?.case) {
      case "version": w.message(2, Int64Value, m.versionChoice.value, ALWAYS); break;
      case "versionLabel": break;
      default: w.unset(m.versionChoice);
    }
    STRING.write(w, 3, m.signatureName);
    if (m.versionChoice?.case === "versionLabel") STRING.write(w, 4, m.versionChoice.value, ALWAYS);
    w.unknown(m.$unknown);
  },
});
