import { LEN } from "../constants.ts";
import type { Reader } from "../reader.ts";
import { recentString } from "../recent-strings.ts";
import {
  MAX_RECENT_BYTES,
  SHORT_IN_SMALL_INPUT,
  SHORT_STRING,
  SHORT_WRITE,
  SMALL_INPUT_BYTES,
  WINDOW_BYTES,
} from "../thresholds.ts";
import type { Scalar } from "../types.ts";
import { decodeUtf8, utf8Encoder } from "../utf8.ts";
import type { Writer } from "../writer.ts";

const windowBuffer = /* @__PURE__ */ new ArrayBuffer(WINDOW_BYTES);
const windowWords = /* @__PURE__ */ new Int32Array(windowBuffer);
/** Deno's fatal decoder is four times slower, and a window needs no check. */
const asciiDecoder = /* @__PURE__ */ new TextDecoder();

function decodeStrict(r: Reader, start: number, length: number): string {
  return decodeUtf8(r.input.subarray(start, start + length)) ?? r.fail("BAD_UTF8", "expected UTF-8, found other bytes");
}

/** Decodes a window of the input with each byte over 127 made 127, so that characters and bytes line up. */
function moveWindow(r: Reader, start: number): void {
  const { input } = r;
  r.textStart = input.length > WINDOW_BYTES ? start : 0;
  const size = Math.min(input.length - r.textStart, WINDOW_BYTES);
  const window = new Uint8Array(windowBuffer, 0, size);
  window.set(r.textStart ? input.subarray(start, start + size) : input);
  for (let i = 0; 4 * i < size; i++) {
    windowWords[i] = (windowWords[i] | Math.imul((windowWords[i] >> 7) & 0x01010101, 127)) & 0x7f7f7f7f;
  }
  r.text = asciiDecoder.decode(window);
}

/** A call of `TextDecoder` takes 150 ns and a slice 12, so one call serves all the ASCII strings nearby. */
function decodeInWindow(r: Reader, start: number, length: number): string {
  const end = start + length;
  if (end > r.asciiEnd) {
    if (end > r.textStart + r.text.length && length < WINDOW_BYTES / 2) moveWindow(r, start);
    const stop = r.text.indexOf("\x7f", start - r.textStart);
    r.asciiEnd = r.textStart + (stop < 0 ? r.text.length : stop);
    if (end > r.asciiEnd) return decodeStrict(r, start, length);
  }
  return r.text.slice(start - r.textStart, end - r.textStart);
}

function writeString(w: Writer, number: number, value: string, always?: boolean): void {
  if (typeof value !== "string") w.refuse(number, "string", value, always);
  else if (value !== "" || always) {
    const { length } = value;
    w.open(number);
    w.reserve(3 * length);
    const { bytes, length: pos } = w;
    let code = length > SHORT_WRITE ? 128 : 0;
    for (let i = 0; i < length && code < 128; i++) {
      code = value.charCodeAt(i);
      bytes[pos + i] = code;
    }
    const size = code < 128 ? length : utf8Encoder().encodeInto(value, new Uint8Array(w.buffer, pos)).written;
    w.length += size;
    // `encodeInto` would silently replace half a surrogate pair.
    if (size > length && !value.isWellFormed()) w.refuse(0, "string", value);
    w.close();
  }
}

/** Strict UTF-8, with U+FEFF kept. */
export const STRING: Scalar<string> = {
  wireType: LEN,
  empty: "",
  read(r) {
    const length = r.length();
    const start = r.pos;
    r.pos += length;
    return length > (r.input.length > SMALL_INPUT_BYTES ? SHORT_STRING : SHORT_IN_SMALL_INPUT)
      ? decodeInWindow(r, start, length)
      : recentString(r, r.input, start, length, decodeInWindow);
  },
  write: writeString,
};

/** The same as `STRING`, and faster for text that recurs, as the keys of a map do. */
export const STRING_KEY: Scalar<string> = {
  wireType: LEN,
  empty: "",
  read(r) {
    const length = r.length();
    const start = r.pos;
    r.pos += length;
    return length > MAX_RECENT_BYTES
      ? decodeStrict(r, start, length)
      : recentString(r, r.input, start, length, decodeStrict);
  },
  write: writeString,
};
