import { LEN } from "../constants.ts";
import { isString, scalar } from "../descriptors.ts";
import { recentString } from "../fast/recent-strings.ts";
import { asciiInWindow } from "../fast/text-window.ts";
import type { Reader } from "../reader.ts";
import { MAX_RECENT_BYTES, SHORT_IN_SMALL_INPUT, SHORT_STRING, SHORT_WRITE, SMALL_INPUT_BYTES } from "../thresholds.ts";
import type { DescribedScalar } from "../types.ts";
import { decodeUtf8, utf8Encoder } from "../utf8.ts";
import { refuseField, type Writer } from "../writer.ts";

function decodeStrict(r: Reader, start: number, length: number): string {
  return decodeUtf8(r.input.subarray(start, start + length)) ?? r.fail("BAD_UTF8", "expected UTF-8, found other bytes");
}

function decodeNearby(r: Reader, start: number, length: number): string {
  return asciiInWindow(r, start, length) ?? decodeStrict(r, start, length);
}

function writeUtf8(w: Writer, number: number, value: string): void {
  const start = w.open(number);
  w.reserve(3 * value.length);
  const { written } = utf8Encoder().encodeInto(value, new Uint8Array(w.buffer, start));
  // `encodeInto` silently replaces what is not well formed. ASCII always is.
  if (written > value.length && !isString(value)) refuseField(number, "string", value);
  w.length += written;
  w.close(start);
}

/** The fast path, which takes 2 ns a character where `writeUtf8` takes 90 in all. It writes nothing unless all is ASCII. */
function wroteShortAscii(w: Writer, number: number, value: string): boolean {
  const count = value.length;
  const before = w.length;
  w.reserve(count);
  w.tag(number, LEN);
  const { bytes, length } = w;
  let bits = 0;
  for (let i = 0; i < count; i++) {
    const code = value.charCodeAt(i);
    bytes[length + 1 + i] = code;
    bits |= code;
  }
  bytes[length] = count;
  w.length = bits < 128 ? length + 1 + count : before;
  return bits < 128;
}

function writeString(w: Writer, number: number, value: string, always?: boolean): void {
  if (value === "" && !always) return;
  if (typeof value !== "string") refuseField(number, "string", value);
  if (value.length > SHORT_WRITE || !wroteShortAscii(w, number, value)) writeUtf8(w, number, value);
}

/** Reads and writes a `string`: strict UTF-8, with U+FEFF kept. */
export const STRING: DescribedScalar<string> = /* @__PURE__ */ scalar("string", {
  wireType: LEN,
  read(r) {
    const length = r.length();
    const start = r.pos;
    r.pos = start + length;
    const isShort = length <= (r.input.length > SMALL_INPUT_BYTES ? SHORT_STRING : SHORT_IN_SMALL_INPUT);
    return isShort ? recentString(r, r.input, start, length, decodeNearby) : decodeNearby(r, start, length);
  },
  write: writeString,
});

/** The same as `STRING`, and faster for text that recurs, as the keys of a map do. */
export const STRING_KEY: DescribedScalar<string> = /* @__PURE__ */ scalar("string", {
  wireType: LEN,
  read(r) {
    const length = r.length();
    const start = r.pos;
    r.pos = start + length;
    if (length > MAX_RECENT_BYTES) return decodeStrict(r, start, length);
    return recentString(r, r.input, start, length, decodeStrict);
  },
  write: writeString,
});
