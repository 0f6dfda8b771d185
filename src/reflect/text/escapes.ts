import { encodeUtf8, utf8Encoder } from "../../wire/bytes.ts";
import { BACKSLASH, digitValue } from "../ascii.ts";
import { UNPRINTABLE } from "../printable.ts";

const LETTERS = "abfnrtv\\?'\"";
const MEANINGS = "\x07\b\f\n\r\t\v\\?'\"";

let byteEscapes: string[] | undefined;

function escapeByte(byte: number): string {
  const char = String.fromCharCode(byte);
  if ("\n\r\t\\'\"".includes(char)) return `\\${LETTERS[MEANINGS.indexOf(char)]}`;
  return byte >= 32 && byte < 127 ? char : `\\${byte.toString(8).padStart(3, "0")}`;
}

export function escapeBytes(bytes: Uint8Array): string {
  byteEscapes ??= Array.from({ length: 256 }, (_, byte) => escapeByte(byte));
  const escapes = byteEscapes;
  const pieces: string[] = [];
  // Joined a piece at a time, as one array of a large tensor's escapes would be many times its size.
  for (let at = 0; at < bytes.length; at += 4096) {
    pieces.push(Array.from(bytes.subarray(at, at + 4096), (byte) => escapes[byte]).join(""));
  }
  return pieces.join("");
}

/** Printable characters stay as they are, in any script. */
export function escapeString(text: string): string {
  return text.replace(/[\\'"]/g, "\\$&").replace(UNPRINTABLE, (char) => escapeBytes(encodeUtf8(char)));
}

/** Turns the content of a quoted string into its bytes. For a bad escape, returns its index. */
export function unescapeBytes(quoted: Uint8Array): Uint8Array | number {
  const bytes = new Uint8Array(quoted.length);
  let size = 0;
  let pos = 0;

  function digits(radix: number, least: number, most: number): number {
    let value = 0;
    let count = 0;
    for (; count < most && digitValue(quoted[pos]) < radix; count++) value = value * radix + digitValue(quoted[pos++]);
    return count < least ? Number.NaN : value;
  }

  while (pos < quoted.length) {
    const start = pos++;
    if (quoted[start] !== BACKSLASH) {
      bytes[size++] = quoted[start];
      continue;
    }
    const letter = String.fromCharCode(quoted[pos]);
    if (letter === "u" || letter === "U") {
      pos++;
      const point = letter === "u" ? digits(16, 4, 4) : digits(16, 8, 8);
      if (!(point <= 0x10ffff) || (point >= 0xd800 && point <= 0xdfff)) return start;
      size += utf8Encoder().encodeInto(String.fromCodePoint(point), bytes.subarray(size)).written;
    } else if (LETTERS.includes(letter)) {
      pos++;
      bytes[size++] = MEANINGS.charCodeAt(LETTERS.indexOf(letter));
    } else {
      const isHex = letter === "x" || letter === "X";
      if (isHex) pos++;
      const byte = isHex ? digits(16, 1, 2) : digits(8, 1, 3);
      if (!(byte <= 255)) return start;
      bytes[size++] = byte;
    }
  }
  return size === bytes.length ? bytes : bytes.slice(0, size);
}
