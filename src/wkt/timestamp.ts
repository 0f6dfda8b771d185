import { defineMessage } from "../wire/define.ts";
import { DecodeError, refuseValue } from "../wire/errors.ts";
import { type Codec, INT32, INT64, type JsonForm, type Message, VARINT } from "../wire/index.ts";
import { kindOf } from "../wire/kinds.ts";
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

const VALID = "a time in the years 1 to 9999, with nanos under a second";

function isValid({ seconds, nanos }: Timestamp): boolean {
  return inRange(Number(seconds)) && nanos >= 0 && nanos <= MAX_NANOS;
}

function clockText(milliseconds: number): string {
  return new Date(milliseconds).toISOString().slice(0, 19);
}

const json: JsonForm<Timestamp> = {
  toJson({ seconds, nanos }, context) {
    if (!isValid({ seconds, nanos })) return context.fail(VALID);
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

/** The moment of a `Date`. Throws `EncodeError` for one that is invalid, or outside the years 1 to 9999. */
export function timestampFrom(date: Date): Timestamp {
  const milliseconds = kindOf(date) === "Date" ? date.getTime() : Number.NaN;
  const seconds = Math.floor(milliseconds / 1000);
  if (!inRange(seconds)) refuseValue("date", "a valid Date in the years 1 to 9999", date);
  return { seconds: BigInt(seconds), nanos: (milliseconds - seconds * 1000) * 1e6 };
}

/** The `Date` of a moment, without the parts of a millisecond. Throws `DecodeError` for one that is out of range. */
export function timestampToDate(timestamp: Timestamp): Date {
  if (typeof timestamp?.seconds !== "bigint" || !INT32.fits(timestamp.nanos)) refuseValue("timestamp", "a Timestamp", timestamp);
  const { seconds, nanos } = timestamp;
  if (!isValid(timestamp)) throw new DecodeError("BAD_VALUE", `expected ${VALID}, found ${seconds} s and ${nanos} ns`, "Timestamp");
  return new Date(Number(seconds) * 1000 + Math.floor(nanos / 1e6));
}
