// A call of `TextDecoder` takes 150 ns and a slice of a string 12, so one call serves all the ASCII strings nearby.
import type { Reader } from "../reader.ts";
import { WINDOW_BYTES } from "../thresholds.ts";

/** A part of the input as text, at one character a byte. */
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
