import { crc32c, dataViewOf, mask } from "../checksums.ts";
import { setUint64 } from "../io/little-endian.ts";

// A record is its length as a u64, that length's checksum, the data, and the data's checksum.
export const HEADER_BYTES = 12;
export const FRAME_BYTES = 16;

export function isRecordHeader(view: DataView, at: number): boolean {
  return at + HEADER_BYTES <= view.byteLength && mask(crc32c(view, at, at + 8)) === view.getUint32(at + 8, true);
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
    setUint64(this.#bytes, at, record.length);
    this.#view.setUint32(at + 8, mask(crc32c(this.#view, at, at + 8)), true);
    this.#bytes.set(record, at + HEADER_BYTES);
    this.#view.setUint32(end, mask(crc32c(this.#view, at + HEADER_BYTES, end)), true);
  }

  /** Empties the buffer, and returns what it held. */
  take(): Uint8Array {
    const frames = this.#bytes.slice(0, this.size);
    this.size = 0;
    return frames;
  }
}
