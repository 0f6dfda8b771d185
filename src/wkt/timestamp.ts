import { defineMessage } from "../wire/define.ts";
import { type Codec, INT32, INT64, type JsonForm, type Message, VARINT } from "../wire/index.ts";
import { fractionOf, MAX_NANOS, nanosOf } from "./nanos.ts";

/** A moment in the years 1 to 9999. In JSON, RFC 3339 text: `"1970-01-01T00:00:00Z"`. */
export interface Timestamp extends Message {
  /** Since the start of 1970, UTC. */
  seconds: bigint;
  /** Under a second, and never negative. */
  nanos: number;
}

const RFC_3339 = /^(\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d)(?:\.(\d{1,9}))?(Z|[+-]\d\d:\d\d)$/;

function inRange(seconds: number): boolean {
  return seconds >= -62_135_596_800 && seconds <= 253_402_300_799;
}

function clockText(milliseconds: number): string {
  return new Date(milliseconds).toISOString().slice(0, 19);
}

const json: JsonForm<Timestamp> = {
  toJson({ seconds, nanos }, context) {
    if (!inRange(Number(seconds)) || nanos < 0 || nanos > MAX_NANOS) {
      return context.fail("a time in the years 1 to 9999, with nanos under a second");
    }
    return `${clockText(Number(seconds) * 1000)}${fractionOf(nanos)}Z`;
  },
  fromJson(value, context) {
    const [, clock, fraction, zone] = (typeof value === "string" && RFC_3339.exec(value)) || [];
    const seconds = Date.parse(`${clock}${zone}`) / 1000;
    // Date.parse rolls 30 February over into March, so the date is printed back and compared.
    if (!inRange(seconds) || clockText(Date.parse(`${clock}Z`)) !== clock) {
      return context.fail('a time in the years 1 to 9999, such as "1970-01-01T00:00:00Z"');
    }
    return { seconds: BigInt(seconds), nanos: nanosOf(fraction) };
  },
};

export const Timestamp: Codec<Timestamp> = /* @__PURE__ */ defineMessage<Timestamp>({
  typeName: "google.protobuf.Timestamp",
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
