import { fstatSync, readSync, type Stats } from "node:fs";
import { maskedCrc } from "../files/checksums.ts";
import { FileError } from "../files/file-error.ts";
import { sleep } from "../files/io/abort.ts";

const SAMPLE_BYTES = 4096;
/** An append moves a file's time just before its size. */
const APPEND_MS = 20;

interface Sample {
  offset: number;
  length: number;
  checksum: number;
}

interface Sighting extends Pick<Stats, "ino" | "size" | "mtimeMs"> {
  /** The file's two ends. They tell a file that grew from a longer one in its place, which may even get its inode. */
  samples: Sample[];
}

const scratch = /* @__PURE__ */ new Uint8Array(SAMPLE_BYTES);

/** The bytes are valid until the next call. */
function bytesAt(descriptor: number, offset: number, length: number): Uint8Array {
  return scratch.subarray(0, readSync(descriptor, scratch, 0, length, offset));
}

/** Zeros at the end are left out, as a network disk may have extended the file and not yet filled it. */
function sampleAt(descriptor: number, offset: number): Sample {
  const bytes = bytesAt(descriptor, offset, SAMPLE_BYTES);
  const length = bytes.findLastIndex((byte) => byte !== 0) + 1;
  return { offset, length, checksum: maskedCrc([bytes.subarray(0, length)]) };
}

/** Keeps the reads of one path to the version of the file that the first of them saw. That version may grow. */
export class FileVersion {
  readonly #name: string;
  #seen: Sighting | undefined;

  constructor(name: string) {
    this.#name = name;
  }

  /** The size that the file was last seen to have. */
  get size(): number {
    return this.#seen?.size ?? 0;
  }

  /** Takes the open file for the version to keep to, and gives its size. */
  note(descriptor: number, { ino, size, mtimeMs }: Stats = fstatSync(descriptor)): number {
    const offsets = size > SAMPLE_BYTES ? [0, size - SAMPLE_BYTES] : [0];
    this.#seen = { ino, size, mtimeMs, samples: offsets.map((offset) => sampleAt(descriptor, offset)) };
    return size;
  }

  /**
   * Gives the open file's size, or throws `CHANGED` if it is another version. One that `isGrowing` may also be filled in
   * where it had zeros, or be replaced by a longer copy, as a program that mirrors a log does.
   */
  async check(descriptor: number, isGrowing: boolean): Promise<number> {
    const seen = this.#seen;
    if (!seen) return this.note(descriptor);
    const { ino, size, mtimeMs } = seen;
    let stats = fstatSync(descriptor);
    const isSameFile = stats.ino === ino;
    if (isSameFile && stats.size === size && stats.mtimeMs === mtimeMs) return size;
    // A bucket mount gives a file that it has forgotten a new inode, and may have stored only whole seconds of its time.
    const isRenumbered =
      !isSameFile && stats.size === size && [mtimeMs, mtimeMs - (mtimeMs % 1000)].includes(stats.mtimeMs);
    if (isSameFile && stats.size === size && !isGrowing)
      stats = await sleep(APPEND_MS).then(() => fstatSync(descriptor));
    const mayHaveGrown = stats.size > size ? isSameFile || isGrowing : isSameFile && isGrowing;
    const isKept = ({ offset, length, checksum }: Sample): boolean =>
      maskedCrc([bytesAt(descriptor, offset, length)]) === checksum;
    if ((mayHaveGrown || isRenumbered) && seen.samples.every(isKept)) return this.note(descriptor, stats);
    const reason = "expected the file as it was when first read, found that it has been replaced (open it again)";
    throw new FileError("CHANGED", reason, { file: this.#name });
  }
}
