// The fast paths of `string`. The plain ways, one call of `TextDecoder` or `TextEncoder`, are in `scalars.ts`.

import { LEN, RECENT_SLOT_BITS, WINDOW_BYTES } from "../constants.ts";
import type { Reader } from "../reader.ts";
import type { Writer } from "../writer.ts";

const recent: (string | undefined)[] = /* @__PURE__ */ new Array(1 << RECENT_SLOT_BITS);

/**
 * Map keys and short names come again and again. Handing back the string made last time takes 25 ns where decoding
 * takes 150, and a Map need not hash it again. `decode` makes the string when it is not a recent one.
 */
export function recentString<Source>(
  source: Source,
  input: Uint8Array,
  start: number,
  length: number,
  decode: (source: Source, start: number, length: number) => string,
): string {
  let slot = length;
  // With a cheaper hash, whole families of names such as `count_1` and `ratio_1` evict one another.
  for (let i = 0; i < length; i++) slot = Math.imul(slot ^ input[start + i], 0x9e3779b1);
  slot >>>= 32 - RECENT_SLOT_BITS;
  let text = recent[slot];
  if (text?.length === length) {
    let same = 0;
    while (same < length && text.charCodeAt(same) === input[start + same]) same++;
    if (same === length) return text;
  }
  text = decode(source, start, length);
  // Only in ASCII can characters be compared with bytes.
  if (text.length === length) recent[slot] = text;
  return text;
}

/**
 * A part of the input as text, at one character a byte. A call of `TextDecoder` takes 150 ns and a slice of a string
 * 12, so one call serves all the ASCII strings nearby.
 */
export interface TextWindow {
  /** Each byte over 127 stands as the character 127. */
  text: string;
  /** Where in the input the text starts. */
  start: number;
  /** Up to where in the input the bytes since the last string are known to be ASCII. */
  asciiEnd: number;
}

const NOT_ASCII = "\x7f";
const buffer = /* @__PURE__ */ new ArrayBuffer(WINDOW_BYTES);
const bufferWords = /* @__PURE__ */ new Int32Array(buffer);
let decoder: TextDecoder | undefined;

/** Turns each byte over 127 into 127. Most are ASCII already, and testing 16 at once gains 15% on queue runners. */
function clamp(words: Int32Array, byteCount: number): void {
  for (let i = 0; 4 * i < byteCount; i += 4) {
    if (((words[i] | words[i + 1] | words[i + 2] | words[i + 3]) & 0x80808080) === 0) continue;
    for (let at = i; at < i + 4; at++) {
      const isOver = (words[at] >> 7) & 0x01010101;
      words[at] = (words[at] | Math.imul(isOver, 127)) & 0x7f7f7f7f;
    }
  }
}

function windowAt(input: Uint8Array, from: number): TextWindow {
  const isWhole = input.length <= WINDOW_BYTES;
  const part = isWhole ? input : input.subarray(from, from + WINDOW_BYTES);
  const copy = new Uint8Array(buffer, 0, part.length);
  copy.set(part);
  clamp(bufferWords, part.length);
  // Not the strict decoder, which is four times slower in Deno. ASCII needs no check.
  decoder ??= new TextDecoder();
  return { text: decoder.decode(copy), start: isWhole ? 0 : from, asciiEnd: 0 };
}

/** The string at this place in the input, unless it is long or may not be ASCII. */
export function asciiInWindow(r: Reader, start: number, length: number): string | undefined {
  const end = start + length;
  let { window } = r;
  if (window === undefined || end > window.start + window.text.length) {
    if (length > WINDOW_BYTES / 2) return undefined;
    window = windowAt(r.input, start);
    r.window = window;
  }
  const { text } = window;
  if (end > window.asciiEnd) {
    const stop = text.indexOf(NOT_ASCII, start - window.start);
    window.asciiEnd = window.start + (stop < 0 ? text.length : stop);
    if (end > window.asciiEnd) return undefined;
  }
  return text.slice(start - window.start, end - window.start);
}

/**
 * A short word of another script. Sparing it a call of `TextDecoder` gains 40% on a tokenizer's vocabulary.
 * It gives up at a character of four bytes, and at all that is not UTF-8.
 */
export function shortText(input: Uint8Array, start: number, length: number): string | undefined {
  const end = start + length;
  const codes: number[] = [];
  for (let pos = start; pos < end; ) {
    let code = input[pos++];
    if (code > 127) {
      const more = code < 0xe0 ? 1 : 2;
      if (code < 0xc2 || code > 0xef || pos + more > end) return undefined;
      code &= 0x1f;
      for (let i = 0; i < more; i++) {
        if ((input[pos] & 0xc0) !== 0x80) return undefined;
        code = (code << 6) | (input[pos++] & 0x3f);
      }
      if (more === 2 && (code < 0x800 || (code >= 0xd800 && code <= 0xdfff))) return undefined;
    }
    codes.push(code);
  }
  return String.fromCharCode(...codes);
}

/** Takes 2 ns a character where `encodeInto` takes 90 in all. It writes nothing unless all is ASCII. */
export function wroteShortAscii(w: Writer, number: number, value: string): boolean {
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
