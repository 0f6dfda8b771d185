const CASTAGNOLI = 0x82f63b78;
const IEEE = 0xedb88320;
const IEEE_START = 16 * 256;

/** Sixteen tables for CRC32C, then eight for CRC32. One constant array needs no bounds checks, which gains 50%. */
const tables = /* @__PURE__ */ new Int32Array(IEEE_START + 8 * 256);

function fillTables(start: number, end: number, polynomial: number): void {
  for (let byte = 0; byte < 256; byte++) {
    let crc = byte;
    for (let bit = 0; bit < 8; bit++) crc = (crc >>> 1) ^ (crc & 1 ? polynomial : 0);
    tables[start + byte] = crc;
  }
  for (let i = start + 256; i < end; i++) tables[i] = foldByte(tables[i - 256], start);
}

const foldByte = (crc: number, table: number): number => (crc >>> 8) ^ tables[table + (crc & 255)];

const foldWord = (word: number, table: number): number =>
  tables[table + 768 + (word & 255)] ^
  tables[table + 512 + ((word >> 8) & 255)] ^
  tables[table + 256 + ((word >> 16) & 255)] ^
  tables[table + (word >>> 24)];

export function dataViewOf(bytes: Uint8Array): DataView {
  return new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
}

/** The CRC32C of part of a view, going on from `previous`. */
export function crc32c(view: DataView, start = 0, end: number = view.byteLength, previous = 0): number {
  if (tables[1] === 0) fillTables(0, IEEE_START, CASTAGNOLI);
  let crc = ~previous;
  let pos = start;
  for (; (end - pos) & 15; pos++) crc = foldByte(crc ^ view.getUint8(pos), 0);
  for (; pos < end; pos += 16) {
    // The lookups that wait for the last step's result come last, so that the others overlap with it.
    // Loading one word's bytes singly spares shifts, and gains 8%.
    crc =
      tables[768 + view.getUint8(pos + 12)] ^
      tables[512 + view.getUint8(pos + 13)] ^
      tables[256 + view.getUint8(pos + 14)] ^
      tables[view.getUint8(pos + 15)] ^
      foldWord(view.getInt32(pos + 8, true), 1024) ^
      foldWord(view.getInt32(pos + 4, true), 2048) ^
      foldWord(view.getInt32(pos, true) ^ crc, 3072);
  }
  return ~crc;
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
  if (tables[IEEE_START + 1] === 0) fillTables(IEEE_START, tables.length, IEEE);
  const view = dataViewOf(bytes);
  let crc = ~previous;
  let pos = 0;
  for (; pos < bytes.length % 8; pos++) crc = foldByte(crc ^ bytes[pos], IEEE_START);
  for (; pos < bytes.length; pos += 8) {
    crc =
      foldWord(view.getInt32(pos + 4, true), IEEE_START) ^ foldWord(view.getInt32(pos, true) ^ crc, IEEE_START + 1024);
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
