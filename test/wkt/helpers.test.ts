import assert from "node:assert/strict";
import { test } from "uvu";
import { toJson } from "../../src/index.ts";
import { Any, Duration, packAny, Timestamp, timestampFrom, timestampToDate, unpackAny } from "../../src/wkt/index.ts";

test("a date becomes a timestamp and comes back, before 1970 too", () => {
  assert.deepEqual(timestampFrom(new Date(-1)), { seconds: -1n, nanos: 999_000_000 });
  for (const text of ["0001-01-01T00:00:00Z", "1969-12-31T23:59:59.250Z", "9999-12-31T23:59:59.999Z"]) {
    const timestamp = timestampFrom(new Date(text));
    assert.equal(toJson(Timestamp, timestamp), text);
    assert.deepEqual(timestampToDate(timestamp), new Date(text));
  }
  assert.equal(timestampToDate({ seconds: -1n, nanos: 999_999_999 }).getTime(), -1);
});

test("what is no moment of the years 1 to 9999 is refused", () => {
  for (const date of [new Date(Number.NaN), new Date("+010000-01-01"), 0, "2020-01-01", undefined]) {
    assert.throws(() => timestampFrom(date), { name: "EncodeError", path: "date" });
  }
  for (const [seconds, nanos] of [
    [2n ** 40n, 0],
    [0n, -1],
    [0n, 1e9],
  ]) {
    assert.throws(() => timestampToDate({ seconds, nanos }), { name: "DecodeError", code: "BAD_VALUE" });
  }
  assert.throws(() => timestampToDate(undefined), { name: "EncodeError", path: "timestamp" });
});

test("an Any gives its message to the codec of its type only", () => {
  const message = { seconds: 3n, nanos: 0 };
  const any = packAny(Duration, message);
  assert.deepEqual(toJson(Any, any, { types: [Duration] }), {
    "@type": "type.googleapis.com/google.protobuf.Duration",
    value: "3s",
  });
  assert.deepEqual(unpackAny(Duration, { ...any, typeUrl: "a/b/google.protobuf.Duration" }), message);
  assert.equal(unpackAny(Timestamp, any), undefined);
  assert.equal(unpackAny(Duration, { ...any, typeUrl: "a/my.google.protobuf.Duration" }), undefined);
  assert.equal(unpackAny(Duration, undefined), undefined);
  assert.throws(() => unpackAny(Duration, { ...any, value: Uint8Array.of(8) }), { code: "TRUNCATED" });
  assert.throws(() => unpackAny(Duration, message), { path: "any" });
  assert.throws(() => packAny(message, Duration), { path: "codec" });
});

test.run();
