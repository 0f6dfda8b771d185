const MOST_KEPT = 16;
const MOST_BYTES = 0x200000;

/**
 * Working memory that the readers of one pass over many files hand on to one another. New memory costs a fault for
 * each page, so files of 1 MiB take a quarter longer without this. No result may be a view of it.
 */
export class Spares {
  readonly #free: Uint8Array[] = [];

  /** At least `size` bytes, which may hold anything. */
  take(size: number): Uint8Array {
    const at = this.#free.findIndex(({ length }) => length >= size && length <= 1.5 * size);
    return at < 0 ? new Uint8Array(size) : this.#free.splice(at, 1)[0];
  }

  /** The caller, and whatever it has shown the bytes to, must be done with them. */
  give(bytes: Uint8Array): void {
    if (bytes.length > MOST_BYTES || bytes.length === 0) return;
    if (this.#free.push(bytes) > MOST_KEPT) this.#free.shift();
  }
}

/** The option through which a pass lends its memory. */
export interface SpareOptions {
  spares?: Spares | undefined;
}
