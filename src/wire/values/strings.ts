import { LEN } from "../constants.ts";
import { failToRead, type Reader, readLength, take, viewOf } from "../reader.ts";
import type { Scalar } from "../types.ts";
import { decodeUtf8, utf8Encoder } from "../utf8.ts";
import { refuse, reserve, type Writer, writeHeader, writeRaw } from "../writer.ts";

const SHORT_STRING = 12;
const WINDOW_BYTES = 1024;
const windowBuffer = /* @__PURE__ */ new ArrayBuffer(WINDOW_BYTES);
const windowWords = /* @__PURE__ */ new Int32Array(windowBuffer);
const windowViews: Uint8Array[] = [];
const recent: (string | undefined)[] = /* @__PURE__ */ new Array(4096);

function readStrict(r: Reader, length: number): string {
  return (
    decodeUtf8(viewOf(r, take(r, length), length)) ?? failToRead(r, "BAD_UTF8", "expected UTF-8, found other bytes")
  );
}

function readFromWindow(r: Reader, length: number): string {
  const { pos, input } = r;
  const end = pos + length;
  if (end > r.asciiEnd) {
    if (end > r.textStart + r.text.length && length < WINDOW_BYTES / 2) {
      r.textStart = input.length > WINDOW_BYTES ? pos : 0;
      const size = Math.min(input.length - r.textStart, WINDOW_BYTES);
      const view = (windowViews[size] ??= new Uint8Array(windowBuffer, 0, size));
      view.set(r.textStart ? viewOf(r, pos, size) : input);
      for (let i = size >> 2; i >= 0; i--) {
        const high = windowWords[i] & 0x80808080;
        windowWords[i] = (windowWords[i] | (high - (high >>> 7))) & 0x7f7f7f7f;
      }
      r.text = decodeUtf8(view) as string;
    }
    const stop = r.text.indexOf("\x7f", pos - r.textStart);
    r.asciiEnd = r.textStart + (stop < 0 ? r.text.length : stop);
    if (end > r.asciiEnd) return readStrict(r, length);
  }
  r.pos = end;
  return r.text.slice(pos - r.textStart, end - r.textStart);
}

function readRecent(r: Reader, length: number, read: (r: Reader, length: number) => string): string {
  const { pos, input } = r;
  let slot = length;
  for (let i = 0; i < length; i++) slot = (31 * slot + input[pos + i]) & 4095;
  let text = recent[slot] ?? "";
  let same = 0;
  if (text.length === length) while (same < length && text.charCodeAt(same) === input[pos + same]) same++;
  if (same === length && text.length === length) r.pos += length;
  else if ((text = read(r, length)).length === length) recent[slot] = text;
  return text;
}

function writeString(w: Writer, number: number, value: string, always?: boolean): void {
  if (typeof value !== "string") return refuse(w, number, "string", value, always);
  const { length } = value;
  if (length === 0 && !always) return;
  const before = w.length;
  writeHeader(w, number, length);
  reserve(w, length);
  const { bytes, length: pos } = w;
  let seen = 0;
  if (length < 64) {
    for (let i = 0; i < length; i++) seen |= bytes[pos + i] = value.charCodeAt(i);
  } else if (utf8Encoder.encodeInto(value, bytes.subarray(pos, pos + length)).read < length) seen = 128;
  w.length = seen < 128 ? pos + length : before;
  if (seen < 128) return;
  if (!value.isWellFormed()) refuse(w, number, "string", value, always);
  const encoded = utf8Encoder.encode(value);
  writeHeader(w, number, encoded.length);
  writeRaw(w, encoded);
}

export const STRING: Scalar<string> = {
  wireType: LEN,
  empty: "",
  read(r) {
    const length = readLength(r);
    return length > SHORT_STRING ? readFromWindow(r, length) : readRecent(r, length, readFromWindow);
  },
  write: writeString,
};

export const STRING_KEY: Scalar<string> = {
  wireType: LEN,
  empty: "",
  read(r) {
    const length = readLength(r);
    return length > 64 ? readStrict(r, length) : readRecent(r, length, readStrict);
  },
  write: writeString,
};
