import { defineMessage } from "../../wire/define.ts";
import { type Codec, ENUM, INT64, type Message, VARINT } from "../../wire/index.ts";

/** Whether a check of the graph runs. */
export const VerifierConfig_Toggle = {
  DEFAULT: 0,
  ON: 1,
  OFF: 2,
} as const;
export type VerifierConfig_Toggle = number;

/** The checks that a rewritten graph must pass. */
export interface VerifierConfig extends Message {
  /** For all checks together. */
  verificationTimeoutInMs: bigint;
  /** The check that the graph is well formed. */
  structureVerifier: VerifierConfig_Toggle;
}

export const VerifierConfig: Codec<VerifierConfig> = /* @__PURE__ */ defineMessage<VerifierConfig>({
  typeName: "tensorflow.VerifierConfig",
  fields: () => ({
    verificationTimeoutInMs: [1, "int64"],
    structureVerifier: [2, VerifierConfig_Toggle],
  }),
  read(r, m = { verificationTimeoutInMs: 0n, structureVerifier: 0 }) {
    for (const outer = r.enter(); r.more(outer); ) switch (r.tag()) {
      case (1 << 3) | VARINT: m.verificationTimeoutInMs = INT64.read(r); break;
      case (2 << 3) | VARINT: m.structureVerifier = ENUM.read(r); break;
      default: r.unknown(m);
    }
    return m;
  },
  write(w, m) {
    INT64.write(w, 1, m.verificationTimeoutInMs);
    ENUM.write(w, 2, m.structureVerifier);
    w.unknown(m.$unknown);
  },
});
