import type { OwnedBytes } from "./types.ts";

// Made on first use: some test environments, such as Jest's jsdom, have neither class at import.
let strictDecoder: TextDecoder | undefined;
let encoder: TextEncoder | undefined;

export function utf8Encoder(): TextEncoder {
  encoder ??= new TextEncoder();
  return encoder;
}

export function encodeUtf8(text: string): OwnedBytes {
  return utf8Encoder().encode(text);
}

/** Decodes UTF-8, keeping U+FEFF. Returns undefined for invalid bytes. */
export function decodeUtf8(bytes: Uint8Array): string | undefined {
  strictDecoder ??= new TextDecoder("utf-8", { fatal: true, ignoreBOM: true });
  try {
    return strictDecoder.decode(bytes);
  } catch {
    return undefined;
  }
}

/** Orders strings by their UTF-8 bytes, which puts surrogate pairs after every other character. */
export function compareUtf8(a: string, b: string): number {
  let at = 0;
  while (at < a.length && a[at] === b[at]) at++;
  return (a.codePointAt(at) ?? -1) - (b.codePointAt(at) ?? -1);
}
