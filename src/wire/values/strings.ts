import { LEN } from "../constants.ts";
import type { Reader } from "../reader.ts";
import type { Scalar } from "../types.ts";
import { decodeUtf8, utf8Encoder } from "../utf8.ts";
import type { Writer } from "../writer.ts";

const SHORT_STRING = 12;
const WINDOW_BYTES = 1024;
const windowBuffer = /* @__PURE__ */ new ArrayBuffer(WINDOW_BYTES);
const windowWords = /* @__PURE__ */ new Int32Array(windowBuffer);
const asciiDecoder = /* @__PURE__ */ new TextDecoder();
const windowViews: Uint8Array[] = [];
const recent: (string | undefined)[] = /* @__PURE__ */ new Array(4096);

function readStrict(r: Reader, length: number): string {
  return decodeUtf8(r.view(length)) ?? r.fail("BAD_UTF8", "expected UTF-8, found other bytes");
}

function readFromWindow(r: Reader, length: number): string {
  const { pos, input } = r;
  const end = pos + length;
  if (end > r.asciiEnd) {
    if (end > r.textStart + r.text.length && length < WINDOW_BYTES / 2) {
      r.textStart = input.length > WINDOW_BYTES ? pos : 0;
      const size = Math.min(input.length - r.textStart, WINDOW_BYTES);
      const view = (windowViews[size] ??= new Uint8Array(windowBuffer, 0, size));
      const words = windowWords;
      view.set(r.textStart ? input.subarray(pos, pos + size) : input);
      for (let i = 0; 4 * i < size; i += 4) {
        if ((words[i] | words[i + 1] | words[i + 2] | words[i + 3]) & 0x80808080) {
          for (let j = i; j < i + 4; j++) words[j] = (words[j] | (((words[j] >> 7) & 0x01010101) * 127)) & 0x7f7f7f7f;
        }
      }
      r.text = asciiDecoder.decode(view);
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
  for (let i = 0; i < length; i++) slot = Math.imul(slot ^ input[pos + i], 0x9e3779b1);
  slot >>>= 20;
  let text = recent[slot] ?? "";
  let same = 0;
  if (text.length === length) while (same < length && text.charCodeAt(same) === input[pos + same]) same++;
  if (same === length && text.length === length) r.pos += length;
  else if ((text = read(r, length)).length === length) recent[slot] = text;
  return text;
}

function writeString(w: Writer, number: number, value: string, always?: boolean): void {
  if (typeof value !== "string") w.refuse(number, "string", value, always);
  else if (value !== "" || always) {
    const { length } = value;
    w.open(number);
    w.reserve(3 * length);
    const { bytes, length: pos } = w;
    let seen = length > 24 ? 128 : 0;
    for (let i = 0; i < length && seen < 128; i++) seen = bytes[pos + i] = value.charCodeAt(i);
    const size = seen < 128 ? length : utf8Encoder.encodeInto(value, new Uint8Array(w.buffer, pos)).written;
    w.length += size;
    if (size > length && !value.isWellFormed()) w.refuse(0, "string", value);
    w.close();
  }
}

export const STRING: Scalar<string> = {
  wireType: LEN,
  empty: "",
  read(r) {
    const length = r.length();
    return length > (r.input.length > 96 ? SHORT_STRING : 32)
      ? readFromWindow(r, length)
      : readRecent(r, length, readFromWindow);
  },
  write: writeString,
};

export const STRING_KEY: Scalar<string> = {
  wireType: LEN,
  empty: "",
  read(r) {
    const length = r.length();
    return length > 64 ? readStrict(r, length) : readRecent(r, length, readStrict);
  },
  write: writeString,
};
