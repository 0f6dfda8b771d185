const strictDecoder = /* @__PURE__ */ new TextDecoder("utf-8", { fatal: true, ignoreBOM: true });
const asciiDecoder = /* @__PURE__ */ new TextDecoder();
export const utf8Encoder: TextEncoder = /* @__PURE__ */ new TextEncoder();

/** Decodes UTF-8, keeping U+FEFF. Returns undefined for invalid bytes. */
export function decodeUtf8(bytes: Uint8Array): string | undefined {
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

/** A string cut from a window keeps the window alive, so this is also the most that one string can pin. */
export const WINDOW_BYTES = 1024;
/** What stands in a window for each byte that is not ASCII. */
export const NOT_ASCII = "\x7f";

const windowBuffer = /* @__PURE__ */ new ArrayBuffer(WINDOW_BYTES);
const windowWords = /* @__PURE__ */ new Int32Array(windowBuffer);
const windowViews: Uint8Array[] = [];

/** Decodes up to `WINDOW_BYTES` of any bytes at one character a byte. */
export function decodeWindow(bytes: Uint8Array): string {
  const length = bytes.length;
  windowViews[length] ??= new Uint8Array(windowBuffer, 0, length);
  const view = windowViews[length];
  const words = windowWords;
  view.set(bytes);
  for (let i = (length - 1) >> 2; i >= 0; i--) {
    const high = words[i] & 0x80808080;
    if (high !== 0) words[i] = (words[i] | (high - (high >>> 7))) & 0x7f7f7f7f;
  }
  return asciiDecoder.decode(view);
}
