import { concatBytes } from "../../wire/bytes.ts";
import { putVarint } from "../../wire/writer.ts";
import { maskedCrc } from "../checksums.ts";
import { uint32Bytes } from "../io/little-endian.ts";
import { compareBytes, FOOTER_BYTES, MAGIC, type TableEntry } from "./table.ts";

/** TensorFlow ends a block once it passes this. */
const BLOCK_BYTES = 0x40000;
/** The type of a block that is not compressed. */
const PLAIN = 0;

export function varints(numbers: readonly number[]): Uint8Array {
  const bytes = new Uint8Array(8 * numbers.length);
  const size = numbers.reduce((pos, number) => putVarint(bytes, pos, number | 0, (number / 2 ** 32) | 0), 0);
  return bytes.subarray(0, size);
}

/** Lays out a table. Every key is spelled out in full, so every entry is a restart point. */
export function writeTable(entries: readonly TableEntry[]): Uint8Array {
  const parts: Uint8Array[] = [];
  let size = 0;

  /** Returns the block's handle. */
  function addBlock(rows: readonly TableEntry[]): Uint8Array {
    const encoded = rows.map(([key, value]) => concatBytes([varints([0, key.length, value.length]), key, value]));
    const restarts = [0];
    for (const row of encoded.slice(0, -1)) restarts.push(restarts[restarts.length - 1] + row.length);
    const block = concatBytes([...encoded, ...[...restarts, restarts.length].map(uint32Bytes), Uint8Array.of(PLAIN)]);
    const handle = varints([size, block.length - 1]);
    parts.push(block, uint32Bytes(maskedCrc([block])));
    size += block.length + 4;
    return handle;
  }

  const sorted = entries.toSorted(([a], [b]) => compareBytes(a, b));
  const index: TableEntry[] = [];
  for (let start = 0, end = 0; start < sorted.length; start = end) {
    for (let bytes = 0; end < sorted.length && bytes < BLOCK_BYTES; end++) {
      bytes += sorted[end][0].length + sorted[end][1].length;
    }
    index.push([sorted[end - 1][0], addBlock(sorted.slice(start, end))]);
  }
  const footer = new Uint8Array(FOOTER_BYTES);
  footer.set(concatBytes([addBlock([]), addBlock(index)]));
  footer.set(MAGIC, FOOTER_BYTES - MAGIC.length);
  return concatBytes([...parts, footer]);
}
