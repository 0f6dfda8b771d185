import { maxBytesOf, type SizeOptions } from "../../options/limits.ts";
import { bytesOf, concatBytes } from "../../wire/bytes.ts";
import { maxDepthOf } from "../../wire/depth.ts";
import { mismatch } from "../../wire/errors.ts";
import { classOf, isBytes } from "../../wire/kinds.ts";
import type { DepthOptions } from "../../wire/types.ts";
import { FileError } from "../file-error.ts";
import { type AbortOptions, checkAbortOptions } from "./abort.ts";
import { hideSecrets } from "./secrets.ts";
import type { Spares } from "./spares.ts";
import { inTurn } from "./turns.ts";

/** What every reader takes. */
export interface ReadOptions extends AbortOptions, SizeOptions, DepthOptions {}

/** A reader calls this first, so that a bad option is refused whatever the file holds. */
export function checkReadOptions(options: ReadOptions | undefined): void {
  checkAbortOptions(options);
  maxBytesOf(options);
  maxDepthOf(options);
}

/** A file that can be read at any place. */
export interface RandomAccessFile {
  /** For error messages. */
  readonly name?: string | undefined;
  readonly size: number;
  /** It may give fewer bytes than were asked for, and is then called again for the rest. */
  read(offset: number, length: number, options?: AbortOptions): Promise<Uint8Array> | Uint8Array;
  /** Everything from `offset` on, where one long read is cheaper than many calls of `read`. */
  stream?(offset: number, options?: AbortOptions): AsyncIterable<Uint8Array>;
  /** @internal `fetch` may have undone a compression that the stored file has. */
  readonly isDecoded?: boolean | undefined;
  /** @internal Like `stream`, but each chunk is valid only until the next is asked for. */
  reusedChunks?(offset: number, spares?: Spares): AsyncIterable<Uint8Array>;
  /** @internal The whole file inflated, as `inflateMembers` gives it, where the platform has a faster way. */
  inflated?(format: "GZIP" | "ZLIB"): AsyncIterable<Uint8Array>;
  /** The file as it is now, and free to grow further. Readers call it for the option `growing`. */
  latest?(options?: AbortOptions): Promise<RandomAccessFile>;
}

/** Adds members that `{ ...file, read }` does not copy, since they would bypass the `read` and `stream` of such a wrapper. */
export function withShortcuts(file: RandomAccessFile, shortcuts: Partial<RandomAccessFile>): RandomAccessFile {
  return Object.setPrototypeOf(file, shortcuts);
}

export type Stream = Response | ReadableStream<Uint8Array> | AsyncIterable<Uint8Array> | Iterable<Uint8Array>;

/** The bytes of a file. A stream may reuse its chunks' memory: each is copied before the next is asked for. */
export type Source = Uint8Array | ArrayBuffer | Blob | RandomAccessFile | Stream;

export function bytesFile(bytes: Uint8Array, name?: string): RandomAccessFile {
  const plain = bytesOf(bytes);
  return { name, size: plain.length, read: (offset, length) => plain.subarray(offset, offset + length) };
}

function asBytes(value: unknown): Uint8Array | undefined {
  if (isBytes(value)) return bytesOf(value);
  return classOf(value)?.endsWith("ArrayBuffer") ? new Uint8Array(value as ArrayBuffer) : undefined;
}

/** The source as a file that can be read at any place, if it is of such a kind. */
export function randomAccess(source: Source): RandomAccessFile | undefined {
  const bytes = asBytes(source);
  if (bytes) return bytesFile(bytes);
  if (typeof source !== "object" || source === null || !("size" in source)) return undefined;
  if (!("read" in source || "slice" in source)) return undefined;
  const { size } = source;
  if (!(Number.isSafeInteger(size) && size >= 0)) {
    throw new FileError("UNSUPPORTED", mismatch("a file's size as a whole number", size), { file: nameOf(source) });
  }
  if ("read" in source) return source;
  return {
    name: nameOf(source),
    size,
    read: async (offset, length) => new Uint8Array(await source.slice(offset, offset + length).arrayBuffer()),
  };
}

/** What error messages call a source. */
export function nameOf(source: Source): string | undefined {
  const { name, url } = Object(source) as { name?: string; url?: string };
  return hideSecrets(String(name || url?.split("?")[0] || "")) || undefined;
}

/** Reads exactly this range. It is checked against the file's size first, since it often comes from the file itself. */
export async function readRange(
  file: RandomAccessFile,
  offset: number,
  length: number,
  options?: AbortOptions,
): Promise<Uint8Array> {
  options?.signal?.throwIfAborted();
  const place = { file: file.name, offset };
  if (!(offset >= 0 && length >= 0 && offset + length <= file.size)) {
    throw new FileError("TRUNCATED", `expected ${length} bytes here, found a file of ${file.size} bytes`, place);
  }
  if (length === 0) return new Uint8Array(0);
  const signal = options?.signal;
  const parts: Uint8Array[] = [];
  for (let filled = 0; filled < length; ) {
    const answer = await inTurn(file, () => file.read(offset + filled, length - filled, { signal }), signal);
    const part = asBytes(answer);
    if (!part) throw new FileError("UNSUPPORTED", mismatch("a Uint8Array from the file's read", answer), place);
    if (part.length === length && filled === 0) return part;
    filled += part.length;
    if (part.length === 0 || filled > length) {
      throw new FileError("TRUNCATED", `expected ${length} bytes, found ${filled}`, place);
    }
    // The next read may reuse this one's memory.
    parts.push(part.slice());
  }
  return concatBytes(parts);
}

/** Like `readRange`, but it stops at the end of the file. */
export function readUpTo(
  file: RandomAccessFile,
  offset: number,
  length: number,
  options?: AbortOptions,
): Promise<Uint8Array> {
  return readRange(file, offset, Math.min(length, file.size - offset), options);
}

export function readAll(file: RandomAccessFile, options?: AbortOptions): Promise<Uint8Array> {
  return readRange(file, 0, file.size, options);
}
