import { checksumMismatch, crc32c, dataViewOf, mask, maskedCrc } from "../checksums.ts";
import { FileError, type FilePlace } from "../file-error.ts";
import { getUint32, getUint64 } from "../io/little-endian.ts";

// A record is its length as a u64, that length's checksum, the data, and the data's checksum.
export const HEADER_BYTES = 12;
export const FRAME_BYTES = 16;

export function isRecordHeader(view: DataView, at: number): boolean {
  return at + HEADER_BYTES <= view.byteLength && mask(crc32c(view, at, at + 8)) === view.getUint32(at + 8, true);
}

export function badLength(place: FilePlace, hint = ""): FileError {
  return new FileError("BAD_CHECKSUM", `expected a record's length and its checksum, found other bytes${hint}`, place);
}

/** The length that a record's header gives, once its checksum has been checked. */
export function lengthInHeader(header: Uint8Array, place: FilePlace): number {
  if (!isRecordHeader(dataViewOf(header), 0)) throw badLength(place);
  return getUint64(header, 0);
}

/** What is wrong with a record's data and the checksum behind it, if anything is. */
export function dataFault(body: Uint8Array, place: FilePlace): FileError | undefined {
  const stored = getUint32(body, body.length - 4);
  const computed = maskedCrc([body.subarray(0, -4)]);
  if (stored === computed) return undefined;
  return new FileError("BAD_CHECKSUM", checksumMismatch("a record", stored, computed), place);
}

/** Frames records into one array. */
export class FrameBuffer {
  #bytes = new Uint8Array(0);
  #view = dataViewOf(this.#bytes);
  size = 0;

  add(record: Uint8Array): void {
    const at = this.size;
    const end = at + HEADER_BYTES + record.length;
    this.size = end + 4;
    if (this.size > this.#bytes.length) {
      const larger = new Uint8Array(2 * at + FRAME_BYTES + record.length);
      larger.set(this.#bytes.subarray(0, at));
      this.#bytes = larger;
      this.#view = dataViewOf(larger);
    }
    this.#view.setUint32(at, record.length, true);
    this.#view.setUint32(at + 4, record.length / 2 ** 32, true);
    this.#view.setUint32(at + 8, mask(crc32c(this.#view, at, at + 8)), true);
    this.#bytes.set(record, at + HEADER_BYTES);
    this.#view.setUint32(end, mask(crc32c(this.#view, at + HEADER_BYTES, end)), true);
  }

  /** Empties the buffer, and returns what it held. That is valid until the next `add`. */
  lend(): Uint8Array {
    const frames = this.#bytes.subarray(0, this.size);
    this.size = 0;
    return frames;
  }

  /** Like `lend`, in memory of its own. */
  take(): Uint8Array {
    return this.lend().slice();
  }
}
