export function getUint32(bytes: Uint8Array, at: number): number {
  return (bytes[at] | (bytes[at + 1] << 8) | (bytes[at + 2] << 16) | (bytes[at + 3] << 24)) >>> 0;
}

/** Values past 2^53 come out rounded, and are far past every limit. */
export function getUint64(bytes: Uint8Array, at: number): number {
  return getUint32(bytes, at) + getUint32(bytes, at + 4) * 2 ** 32;
}

export function setUint32(bytes: Uint8Array, at: number, value: number): void {
  for (let i = 0; i < 4; i++) bytes[at + i] = value >>> (8 * i);
}

export function setUint64(bytes: Uint8Array, at: number, value: number): void {
  setUint32(bytes, at, value);
  setUint32(bytes, at + 4, value / 2 ** 32);
}

export function uint32Bytes(value: number): Uint8Array {
  return uint64Bytes(value).subarray(0, 4);
}

export function uint64Bytes(value: number): Uint8Array {
  const bytes = new Uint8Array(8);
  setUint64(bytes, 0, value);
  return bytes;
}
