import { decodeUtf8 } from "../../wire/utf8.ts";
import { shorten, sizeText } from "../output/format.ts";

const PREVIEW_CHARS = 32;

/** A glimpse of a byte string: some of its text, or for binary data its size. */
export function previewOf(bytes: Uint8Array): string {
  const text = decodeUtf8(bytes);
  const isBinary = text === undefined || /[^\P{Cc}\s]/u.test(text);
  return isBinary ? `<${sizeText(bytes.length)} of binary>` : JSON.stringify(shorten(text, PREVIEW_CHARS));
}
