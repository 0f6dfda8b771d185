const CASTAGNOLI = 0x82f63b78;
const IEEE = 0xedb88320;

function tableFor(polynomial: number): Int32Array {
  const table = new Int32Array(16 * 256);
  for (let byte = 0; byte < 256; byte++) {
    let crc = byte;
    for (let bit = 0; bit < 8; bit++) crc = (crc >>> 1) ^ (crc & 1 ? polynomial : 0);
    table[byte] = crc;
  }
  for (let i = 256; i < table.length; i++) table[i] = (table[i - 256] >>> 8) ^ table[table[i - 256] & 255];
  return table;
}

let castagnoliTable: Int32Array | undefined;
let ieeeTable: Int32Array | undefined;

/** Slice-by-16: each step takes four words and sixteen independent lookups. */
function update(table: Int32Array, previous: number, view: DataView, start: number, end: number): number {
  let crc = ~previous;
  let pos = start;
  for (; pos + 16 <= end; pos += 16) {
    const a = crc ^ view.getInt32(pos, true);
    const b = view.getInt32(pos + 4, true);
    const c = view.getInt32(pos + 8, true);
    const d = view.getInt32(pos + 12, true);
    // The lookups that wait for the last step's result come last, so that the others overlap with it.
    crc =
      table[0x300 | (d & 255)] ^
      table[0x200 | ((d >>> 8) & 255)] ^
      table[0x100 | ((d >>> 16) & 255)] ^
      table[d >>> 24] ^
      table[0x700 | (c & 255)] ^
      table[0x600 | ((c >>> 8) & 255)] ^
      table[0x500 | ((c >>> 16) & 255)] ^
      table[0x400 | (c >>> 24)] ^
      table[0xb00 | (b & 255)] ^
      table[0xa00 | ((b >>> 8) & 255)] ^
      table[0x900 | ((b >>> 16) & 255)] ^
      table[0x800 | (b >>> 24)] ^
      (table[0xf00 | (a & 255)] ^
        table[0xe00 | ((a >>> 8) & 255)] ^
        (table[0xd00 | ((a >>> 16) & 255)] ^ table[0xc00 | (a >>> 24)]));
  }
  for (; pos < end; pos++) crc = (crc >>> 8) ^ table[(crc ^ view.getUint8(pos)) & 255];
  return ~crc;
}

export function dataViewOf(bytes: Uint8Array): DataView {
  return new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
}

/** The CRC32C of part of a view, going on from `previous`. */
export function crc32c(view: DataView, start = 0, end: number = view.byteLength, previous = 0): number {
  castagnoliTable ??= tableFor(CASTAGNOLI);
  return update(castagnoliTable, previous, view, start, end);
}

/** TensorFlow stores a CRC32C rotated and offset, so that the checksum of data that holds checksums stays strong. */
export function mask(crc: number): number {
  return (((crc >>> 15) | (crc << 17)) + 0xa282ead8) >>> 0;
}

/** The masked CRC32C of these parts, joined. */
export function maskedCrc(parts: Iterable<Uint8Array>): number {
  let crc = 0;
  for (const part of parts) crc = crc32c(dataViewOf(part), 0, part.length, crc);
  return mask(crc);
}

/** gzip's checksum, going on from `previous`, which starts as 0. */
export function crc32(bytes: Uint8Array, previous: number): number {
  ieeeTable ??= tableFor(IEEE);
  return update(ieeeTable, previous, dataViewOf(bytes), 0, bytes.length) >>> 0;
}

/** zlib's checksum, going on from `previous`, which starts as 1. */
export function adler32(bytes: Uint8Array, previous: number): number {
  let low = previous & 0xffff;
  let high = previous >>> 16;
  for (let pos = 0; pos < bytes.length; ) {
    // The longest run whose sums stay within 31 bits.
    for (const stop = Math.min(bytes.length, pos + 3800); pos < stop; pos++) {
      low += bytes[pos];
      high += low;
    }
    low %= 65521;
    high %= 65521;
  }
  return ((high << 16) | low) >>> 0;
}

export function checksumMismatch(what: string, stored: number, computed: number): string {
  const hex = (value: number): string => `0x${value.toString(16).padStart(8, "0")}`;
  return `expected ${what} with the checksum ${hex(stored)}, found ${hex(computed)}`;
}
