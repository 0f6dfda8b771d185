/**
 * Decodes a run of varints into zeroed `words`, two each from index `at`, so that no `bigint` is made. The run's
 * last byte must end a varint. Returns the next free index, or -1 for a varint of over 10 bytes.
 */
export function unpackVarints(view: DataView, pos: number, end: number, words: Int32Array, at: number): number {
  while (pos < end) {
    // The four bytes that end at `pos + 4`, or at the end of the run. A run has at least three bytes before it.
    const word =
      pos + 4 <= end ? view.getInt32(pos, true) : (view.getInt32(end - 4, true) >>> (8 * (pos + 4 - end))) | (1 << 31);
    if ((word & 0x80808080) === 0) {
      if (word !== 0) {
        words[at] = word & 127;
        words[at + 2] = (word >> 8) & 127;
        words[at + 4] = (word >> 16) & 127;
        words[at + 6] = word >> 24;
      }
      pos += 4;
      at += 8;
    } else if ((word & 0x80) === 0) {
      words[at] = word & 127;
      pos++;
      at += 2;
    } else if ((word & 0x808000) !== 0x808000) {
      // Token ids take two or three bytes at random, so a mask tells which, and no branch.
      const hasThird = (word << 16) >> 31;
      words[at] = (word & 127) | ((word >> 1) & 0x3f80) | ((word >> 2) & 0x1fc000 & hasThird);
      pos += 2 - hasThird;
      at += 2;
    } else {
      for (let shift = 0, byte = 128; byte > 127; shift += 7) {
        if (shift > 63) return -1;
        byte = view.getUint8(pos++);
        if (shift < 32) words[at] |= (byte & 127) << shift;
        if (shift > 21) words[at + 1] |= shift > 28 ? (byte & 127) << (shift - 32) : (byte & 127) >> 4;
      }
      at += 2;
    }
  }
  return at;
}
