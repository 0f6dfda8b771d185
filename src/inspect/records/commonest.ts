const COUNTERS = 256;

/**
 * Finds the commonest strings in bounded memory, by the method of Misra and Gries. Counts are exact until more
 * strings have come than there are counters. After that, each is short by at most a 257th of all that were added.
 */
export class Commonest {
  isExact = true;
  readonly #counts = new Map<string, number>();

  add(text: string): void {
    const counts = this.#counts;
    const count = counts.get(text);
    if (count !== undefined || counts.size < COUNTERS) {
      counts.set(text, (count ?? 0) + 1);
      return;
    }
    this.isExact = false;
    for (const [other, left] of counts) {
      if (left > 1) counts.set(other, left - 1);
      else counts.delete(other);
    }
  }

  /** Once counts are short, a count of 1 says only that a string came late. */
  top(count: number): [text: string, count: number][] {
    const known = [...this.#counts].filter(([, seen]) => this.isExact || seen > 1);
    return known.sort(([a, inA], [b, inB]) => inB - inA || (a < b ? -1 : 1)).slice(0, count);
  }
}
