const CHUNK = 8;

/** A chunk that is NaN never matches, which is safe. So it stands in for 0, which -0 would match. */
function chunkAt(view: DataView, pos: number): number {
  return view.getFloat64(pos, true) || Number.NaN;
}

/**
 * The bytes that came before a feature's values last time: the tags, lengths and key of its entry. Records of one file
 * mostly repeat them, and comparing eight bytes at a time takes a quarter as long as parsing them.
 */
export class LastHeader {
  /** The size of the header, which is at least one chunk. */
  size = CHUNK;
  /** The size of the whole entry. */
  entrySize = 0x3fffffff;
  /** Whether the entry has the size of one short value, and its column takes one from each record. */
  isSingle = false;
  // Three chunks, which may overlap, cover a key of up to 14 bytes. A longer one has more between them.
  #first = Number.NaN;
  #second = Number.NaN;
  #last = Number.NaN;
  #secondAt = 0;
  readonly #between: number[] = [];

  /** Whether the entry at `pos` starts with this header, and ends within `limit`. */
  isAt(view: DataView, pos: number, limit: number): boolean {
    const lastAt = this.size - CHUNK;
    return (
      this.entrySize <= limit - pos &&
      this.#first === view.getFloat64(pos, true) &&
      this.#second === view.getFloat64(pos + this.#secondAt, true) &&
      this.#last === view.getFloat64(pos + lastAt, true) &&
      (lastAt <= 2 * CHUNK || this.#matchesBetween(view, pos + 2 * CHUNK, pos + lastAt))
    );
  }

  set(view: DataView, pos: number, values: number, end: number): void {
    const last = values - CHUNK;
    this.size = values - pos;
    this.entrySize = end - pos;
    this.#secondAt = Math.min(CHUNK, last - pos);
    this.#first = chunkAt(view, pos);
    this.#second = chunkAt(view, pos + this.#secondAt);
    this.#last = chunkAt(view, last);
    for (let at = pos + 2 * CHUNK, i = 0; at < last; at += CHUNK) this.#between[i++] = chunkAt(view, at);
  }

  #matchesBetween(view: DataView, start: number, last: number): boolean {
    for (let at = start, i = 0; at < last; at += CHUNK)
      if (this.#between[i++] !== view.getFloat64(at, true)) return false;
    return true;
  }
}
