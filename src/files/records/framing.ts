import { checksumMismatch, crc32c, mask, maskedCrc } from "../checksums.ts";
import { FileError, type FilePlace } from "../file-error.ts";
import { dataViewOf, GrowingBuffer, getUint32, getUint64 } from "../io/buffers.ts";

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
  readonly #buffer = new GrowingBuffer();
  #memory = this.#buffer.memory;
  #view: DataView = new DataView(new ArrayBuffer(0));
  /** Records often have one length, and then their headers one checksum. */
  #lastLength = -1;
  #lengthChecksum = 0;

  get size(): number {
    return this.#buffer.size;
  }

  add(record: Uint8Array): void {
    const buffer = this.#buffer;
    const { length } = record;
    buffer.reserve(FRAME_BYTES + length);
    if (buffer.memory !== this.#memory) {
      this.#memory = buffer.memory;
      this.#view = dataViewOf(buffer.memory);
    }
    const view = this.#view;
    const at = buffer.size;
    const end = at + HEADER_BYTES + length;
    view.setUint32(at, length, true);
    view.setUint32(at + 4, length / 2 ** 32, true);
    if (length !== this.#lastLength) {
      this.#lastLength = length;
      this.#lengthChecksum = mask(crc32c(view, at, at + 8));
    }
    view.setUint32(at + 8, this.#lengthChecksum, true);
    this.#memory.set(record, at + HEADER_BYTES);
    view.setUint32(end, mask(crc32c(view, at + HEADER_BYTES, end)), true);
    buffer.size = end + 4;
  }

  /** Empties the buffer, and returns what it held. That is valid until the next `add`. */
  take(): Uint8Array {
    return this.#buffer.take();
  }
}

/** Records as a file stores them, each between its header and its checksum. */
export interface Frames {
  frames: Uint8Array;
  lengths: readonly number[];
}

/** Adds a view of each record in `frames` to `records`. */
export function recordsIn({ frames, lengths }: Frames, records: Uint8Array[] = []): Uint8Array[] {
  const { buffer } = frames;
  let start = frames.byteOffset + HEADER_BYTES;
  for (const length of lengths) {
    records.push(new Uint8Array(buffer, start, length));
    start += FRAME_BYTES + length;
  }
  return records;
}

/** The bytes that records of these lengths take in a file. */
export function framedSize(lengths: readonly number[]): number {
  return lengths.reduce((sum, length) => sum + FRAME_BYTES + length, 0);
}

/** Collects copies of framed records, in memory that it uses again once it is emptied. */
export class FrameStore {
  readonly #buffer = new GrowingBuffer();
  #starts: number[] = [];
  #lengths: number[] = [];

  get size(): number {
    return this.#buffer.size;
  }

  get count(): number {
    return this.#lengths.length;
  }

  add(frame: Uint8Array): void {
    this.#starts.push(this.#buffer.size);
    this.#lengths.push(frame.length - FRAME_BYTES);
    this.#buffer.append(frame);
  }

  frame(at: number): Uint8Array {
    return this.#buffer.memory.subarray(this.#starts[at], this.#starts[at] + FRAME_BYTES + this.#lengths[at]);
  }

  /** Empties the store. What it held is valid until the next `add`. */
  take(): Frames {
    const taken = { frames: this.#buffer.take(), lengths: this.#lengths };
    this.#starts = [];
    this.#lengths = [];
    return taken;
  }
}
