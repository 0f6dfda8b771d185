/** How many varints end between `start` and `end`. */
export function countVarints(bytes: Uint8Array, start: number, end: number): number {
  let count = end - start;
  for (let pos = start; pos < end; pos++) count -= bytes[pos] >> 7;
  return count;
}

/**
 * Decodes a run of varints into `words`, two each from index `at`, so that no `bigint` is made. The run's
 * last byte must end a varint. Returns the next free index, or -1 for a varint of over 10 bytes.
 */
export function unpackVarints(bytes: Uint8Array, pos: number, end: number, words: Int32Array, at: number): number {
  for (; pos < end; at += 2) {
    let byte = bytes[pos++];
    let low = byte;
    let high = 0;
    if (byte > 127) {
      byte = bytes[pos++];
      low = (low & 127) | ((byte & 127) << 7);
      for (let shift = 14; byte > 127; shift += 7) {
        if (shift > 63) return -1;
        byte = bytes[pos++];
        if (shift < 32) low |= (byte & 127) << shift;
        if (shift > 21) high |= shift === 28 ? (byte & 127) >> 4 : (byte & 127) << (shift - 32);
      }
    }
    words[at] = low;
    words[at + 1] = high;
  }
  return at;
}

/** Writes the varint of a 64-bit number given as two halves, and returns the position after it. */
export function putVarint(bytes: Uint8Array, pos: number, low: number, high: number): number {
  while (high !== 0 || (low & -128) !== 0) {
    bytes[pos++] = low | 128;
    low = (low >>> 7) | (high << 25);
    high >>>= 7;
  }
  bytes[pos] = low;
  return pos + 1;
}

/** The bytes that a length takes as a varint. */
export function varintSize(length: number): number {
  return length < 128 ? 1 : ((38 - Math.clz32(length)) / 7) | 0;
}
