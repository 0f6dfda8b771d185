/**
 * The bytes that came before a feature's values last time: the tags, lengths and key of its entry. Records of one file
 * mostly repeat them, and comparing eight bytes at a time takes a quarter as long as parsing them.
 */
export class LastHeader {
  /** The size of the header, which is at least 8. */
  size = 8;
  /** The size of the whole entry. */
  entrySize = 0x3fffffff;
  readonly #chunks: number[] = [0.5];

  /** Whether the entry at `pos` starts with this header, and ends within `limit`. */
  isAt(view: DataView, pos: number, limit: number): boolean {
    if (this.entrySize > limit - pos) return false;
    // A chunk that is NaN never matches, which is safe. None is 0, which -0 would match.
    const chunks = this.#chunks;
    for (let at = pos + this.size - 8, i = 0; ; at -= 8) {
      if (at <= pos) return chunks[i] === view.getFloat64(pos, true);
      if (chunks[i++] !== view.getFloat64(at, true)) return false;
    }
  }

  set(view: DataView, pos: number, values: number, end: number): void {
    this.size = values - pos;
    this.entrySize = end - pos;
    for (let at = values - 8, i = 0; at > pos - 8; at -= 8) {
      this.#chunks[i++] = view.getFloat64(Math.max(at, pos), true) || Number.NaN;
    }
  }
}
