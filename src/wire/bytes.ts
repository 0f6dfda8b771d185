import type { NumberList, OwnedBytes } from "./types.ts";

/** The memory of a typed array, as plain bytes. */
export function bytesOf(array: ArrayBufferView): Uint8Array {
  return new Uint8Array(array.buffer, array.byteOffset, array.byteLength);
}

export function sameBytes(a: Uint8Array, b: Uint8Array): boolean {
  if (a.length !== b.length) return false;
  for (let i = 0; i < a.length; i++) if (a[i] !== b[i]) return false;
  return true;
}

export function concatBytes(parts: readonly Uint8Array[]): OwnedBytes {
  const joined = new Uint8Array(parts.reduce((size, part) => size + part.length, 0));
  let at = 0;
  for (const part of parts) {
    joined.set(part, at);
    at += part.length;
  }
  return joined;
}

/** The lists that `append` made and has not yet grown past: the rest of their buffer is free. */
const growable = /* @__PURE__ */ new WeakSet<object>();

/** Joins two typed arrays. Capacity doubles, so that any series of appends takes linear time. */
export function append<T extends NumberList | Uint8Array>(list: T, more: T): T {
  if (list.length === 0) return more;
  const List = more.constructor as new (buffer: ArrayBufferLike, byteOffset: number, length: number) => T;
  const size = list.byteLength + more.byteLength;
  const inPlace = growable.delete(list) && size <= list.buffer.byteLength;
  const joined = new List(inPlace ? list.buffer : new ArrayBuffer(2 * size), 0, list.length + more.length);
  if (!inPlace) joined.set(list as never);
  joined.set(more as never, list.length);
  growable.add(joined);
  return joined;
}

/** The four bytes at `pos`. A `DataView` of the input would cost 70 ns for each decode. */
export function wordAt(input: Uint8Array, pos: number): number {
  return input[pos] | (input[pos + 1] << 8) | (input[pos + 2] << 16) | (input[pos + 3] << 24);
}

/** Writes the varint of a 64-bit number given as two halves, and returns the position after it. */
export function putVarint(bytes: Uint8Array, pos: number, low: number, high: number): number {
  while (high !== 0 || low >>> 7 !== 0) {
    bytes[pos++] = low | 128;
    low = (low >>> 7) | (high << 25);
    high >>>= 7;
  }
  bytes[pos] = low;
  return pos + 1;
}

// One 8-byte cell seen as each number type: storing through one view and loading through another converts
// between bits and numbers. Like every typed array, it takes the host to be little-endian.
const cell = /* @__PURE__ */ new ArrayBuffer(8);

export const cellWords: Int32Array = /* @__PURE__ */ new Int32Array(cell);
export const cellFloat: Float32Array = /* @__PURE__ */ new Float32Array(cell);
export const cellDouble: Float64Array = /* @__PURE__ */ new Float64Array(cell);
export const cellInt64: BigInt64Array = /* @__PURE__ */ new BigInt64Array(cell);
export const cellUint64: BigUint64Array = /* @__PURE__ */ new BigUint64Array(cell);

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
