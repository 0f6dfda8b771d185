import { FRAME_BYTES, HEADER_BYTES } from "./framing.ts";

/** Records as a file stores them, each between its header and its checksum. */
export interface Frames {
  frames: Uint8Array;
  lengths: readonly number[];
}

/** Adds a view of each record in `frames` to `records`. */
export function addRecords(records: Uint8Array[], frames: Uint8Array, lengths: readonly number[]): Uint8Array[] {
  const { buffer } = frames;
  let start = frames.byteOffset + HEADER_BYTES;
  for (const length of lengths) {
    records.push(new Uint8Array(buffer, start, length));
    start += FRAME_BYTES + length;
  }
  return records;
}

/** Sound records that follow one another in a file. */
export class RecordRun {
  /** The source's name. */
  readonly file: string | undefined;
  /** Where the first one's header starts. */
  readonly offset: number;
  /** The first one's number. */
  readonly index: number;
  /** The records as they are stored, each between its header and its checksum. */
  readonly frames: Uint8Array;
  readonly lengths: readonly number[];
  #records: Uint8Array[] | undefined;

  constructor(file: string | undefined, offset: number, index: number, frames: Uint8Array, lengths: number[]) {
    this.file = file;
    this.offset = offset;
    this.index = index;
    this.frames = frames;
    this.lengths = lengths;
  }

  /** Views of `frames`. They are made on request, since one costs as much as checking a short record. */
  get records(): Uint8Array[] {
    this.#records ??= addRecords([], this.frames, this.lengths);
    return this.#records;
  }
}
