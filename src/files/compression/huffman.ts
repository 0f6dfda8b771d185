import { FileError } from "../file-error.ts";

export const MAX_CODE_BITS = 15;
/**
 * Codes up to this long take one lookup. A table for all 15 bits would cost more to build than a block takes to
 * decode.
 */
export const TABLE_BITS = 11;

export function badDeflate(found: string): FileError {
  return new FileError("BAD_FORMAT", `expected deflate data, found ${found}`);
}

/** One of deflate's prefix codes. Entries are `(symbol << 4) | bits`. */
export class HuffmanCode {
  /** By the next `TABLE_BITS` bits of input. Zero means a longer code, or none. */
  readonly table: Uint16Array = new Uint16Array(1 << TABLE_BITS);
  readonly #counts = new Uint16Array(MAX_CODE_BITS + 1);
  readonly #symbols = new Uint16Array(288);

  /** Sets the code from each symbol's number of bits. */
  load(lengths: Uint8Array): void {
    const counts = this.#counts.fill(0);
    for (const bits of lengths) counts[bits]++;
    const starts = [0, 0];
    let unused = 1;
    for (let bits = 1; bits <= MAX_CODE_BITS; bits++) {
      starts.push(starts[bits] + counts[bits]);
      unused = 2 * unused - counts[bits];
      if (unused < 0) throw badDeflate("a code with too many symbols");
    }
    const used = lengths.length - counts[0];
    if (unused > 0 && used > counts[1]) throw badDeflate("a code with too few symbols");
    for (let symbol = 0; symbol < lengths.length; symbol++) {
      if (lengths[symbol] > 0) this.#symbols[starts[lengths[symbol]]++] = symbol;
    }
    this.#fillTable();
  }

  /** The entry for the code at the low end of `input`, bit by bit. Zero if there is none. */
  search(input: number): number {
    for (let bits = 1, code = 0, index = 0; bits <= MAX_CODE_BITS; bits++) {
      code = 2 * code + ((input >>> (bits - 1)) & 1);
      if (code < this.#counts[bits]) return (this.#symbols[index + code] << 4) | bits;
      code -= this.#counts[bits];
      index += this.#counts[bits];
    }
    return 0;
  }

  #fillTable(): void {
    const { table } = this;
    table[0] = 0;
    // Codes arrive low bit first, so `reversed` counts up with its bits mirrored.
    for (let bits = 1, reversed = 0, index = 0; bits <= TABLE_BITS; bits++) {
      table.copyWithin(1 << (bits - 1), 0, 1 << (bits - 1));
      for (let left = this.#counts[bits]; left > 0; left--) {
        table[reversed] = (this.#symbols[index++] << 4) | bits;
        let carry = 1 << (bits - 1);
        for (; reversed & carry; carry >>= 1) reversed ^= carry;
        reversed |= carry;
      }
    }
  }
}
