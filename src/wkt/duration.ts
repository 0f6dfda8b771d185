import { defineMessage } from "../wire/define.ts";
import { type Codec, INT32, INT64, type JsonForm, type Message, VARINT } from "../wire/index.ts";
import { fractionOf, MAX_NANOS, nanosOf } from "./nanos.ts";

/** A signed span of time. In JSON, seconds with a suffix: `"1.500s"`. */
export interface Duration extends Message {
  seconds: bigint;
  /** Under a second, and never of the other sign than `seconds`. */
  nanos: number;
}

/** Ten thousand years. */
const MAX_SECONDS = 315_576_000_000;

const json: JsonForm<Duration> = {
  toJson({ seconds, nanos }, context) {
    const whole = Number(seconds);
    if (Math.abs(whole) > MAX_SECONDS || Math.abs(nanos) > MAX_NANOS || whole * nanos < 0) {
      return context.fail("at most 10,000 years, with nanos under a second and of the same sign");
    }
    return `${whole < 0 || nanos < 0 ? "-" : ""}${Math.abs(whole)}${fractionOf(Math.abs(nanos))}s`;
  },
  fromJson(value, context) {
    const match = typeof value === "string" && /^(-?)(\d+)(?:\.(\d{1,9}))?s$/.exec(value);
    if (!match || Number(match[2]) > MAX_SECONDS) return context.fail('a duration of at most 10,000 years, such as "1.5s"');
    const sign = match[1] ? -1 : 1;
    return { seconds: BigInt(sign * Number(match[2])), nanos: (sign * nanosOf(match[3])) | 0 };
  },
};

export const Duration: Codec<Duration> = /* @__PURE__ */ defineMessage<Duration>({
  typeName: "google.protobuf.Duration",
  fields: () => ({
    seconds: [1, "int64"],
    nanos: [2, "int32"],
  }),
  json,
  read(r, m = { seconds: 0n, nanos: 0 }) {
    for (const outer = r.enter(); r.more(outer); ) switch (r.tag()) {
      case (1 << 3) | VARINT: m.seconds = INT64.read(r); break;
      case (2 << 3) | VARINT: m.nanos = INT32.read(r); break;
      default: r.unknown(m);
    }
    return m;
  },
  write(w, m) {
    INT64.write(w, 1, m.seconds);
    INT32.write(w, 2, m.nanos);
    w.unknown(m.$unknown);
  },
});
