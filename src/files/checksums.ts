import { dataViewOf } from "./io/buffers.ts";

const CASTAGNOLI = 0x82f63b78;
const IEEE = 0xedb88320;

/** Tables of 256 entries. Each gives the effect of a byte that lies one place further from the end. */
function tablesFor(polynomial: number, count: number): Int32Array {
  const tables = new Int32Array(256 * count);
  for (let byte = 0; byte < 256; byte++) {
    let crc = byte;
    for (let bit = 0; bit < 8; bit++) crc = (crc >>> 1) ^ (crc & 1 ? polynomial : 0);
    tables[byte] = crc;
  }
  for (let i = 256; i < tables.length; i++) tables[i] = foldByte(tables, tables[i - 256]);
  return tables;
}

function foldByte(tables: Int32Array, crc: number): number {
  return (crc >>> 8) ^ tables[crc & 255];
}

function foldWord(tables: Int32Array, word: number, table: number): number {
  return (
    tables[table + 768 + (word & 255)] ^
    tables[table + 512 + ((word >> 8) & 255)] ^
    tables[table + 256 + ((word >> 16) & 255)] ^
    tables[table + (word >>> 24)]
  );
}

type Crc = (view: DataView, start: number, end: number, previous: number) => number;

/**
 * Lookups in a constant array need no bounds checks, which gains 20%. A bundler turns a module's constants into
 * variables, so this one is a closure's.
 */
function makeCrc32c(): Crc {
  const tables = tablesFor(CASTAGNOLI, 16);
  const fold = foldWord;
  return (view, start, end, previous) => {
    let crc = ~previous;
    let pos = start;
    for (; (end - pos) & 3; pos++) crc = foldByte(tables, crc ^ view.getUint8(pos));
    for (; (end - pos) & 15; pos += 4) crc = fold(tables, view.getInt32(pos, true) ^ crc, 0);
    for (; pos < end; pos += 16) {
      // The lookups that wait for the last step's result come last, so that the others overlap with it.
      crc =
        fold(tables, view.getInt32(pos + 12, true), 0) ^
        fold(tables, view.getInt32(pos + 8, true), 1024) ^
        fold(tables, view.getInt32(pos + 4, true), 2048) ^
        fold(tables, view.getInt32(pos, true) ^ crc, 3072);
    }
    return ~crc;
  };
}

let castagnoli: Crc | undefined;
let ieeeTables: Int32Array | undefined;

/** The CRC32C of part of a view, going on from `previous`. */
export function crc32c(view: DataView, start = 0, end: number = view.byteLength, previous = 0): number {
  castagnoli ??= makeCrc32c();
  return castagnoli(view, start, end, previous);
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
  ieeeTables ??= tablesFor(IEEE, 8);
  const tables = ieeeTables;
  const view = dataViewOf(bytes);
  let crc = ~previous;
  let pos = 0;
  for (; pos < bytes.length % 8; pos++) crc = foldByte(tables, crc ^ bytes[pos]);
  for (; pos < bytes.length; pos += 8) {
    crc = foldWord(tables, view.getInt32(pos + 4, true), 0) ^ foldWord(tables, view.getInt32(pos, true) ^ crc, 1024);
  }
  return ~crc >>> 0;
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
