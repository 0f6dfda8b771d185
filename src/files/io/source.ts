import type { SizeOptions } from "../../options/limits.ts";
import { bytesOf } from "../../wire/bytes.ts";
import { classOf, isBytes } from "../../wire/kinds.ts";
import { FileError } from "../file-error.ts";
import { type AbortOptions, abortable } from "./abort.ts";

export interface ReadOptions extends AbortOptions, SizeOptions {}

/** A file that can be read at any place. */
export interface RandomAccessFile {
  /** For error messages. */
  readonly name?: string | undefined;
  readonly size: number;
  read(offset: number, length: number, options?: AbortOptions): Promise<Uint8Array> | Uint8Array;
  /** Everything from `offset` on, where one long read is cheaper than many calls of `read`. */
  stream?(offset: number, options?: AbortOptions): AsyncIterable<Uint8Array>;
}

export type Stream = Response | ReadableStream<Uint8Array> | AsyncIterable<Uint8Array> | Iterable<Uint8Array>;

/** The bytes of a file. A stream may reuse its chunks' memory: each is copied before the next is asked for. */
export type Source = Uint8Array | ArrayBuffer | Blob | RandomAccessFile | Stream;

export function bytesFile(bytes: Uint8Array, name?: string): RandomAccessFile {
  const plain = bytesOf(bytes);
  return { name, size: plain.length, read: (offset, length) => plain.subarray(offset, offset + length) };
}

/** The source as a file that can be read at any place, if it is of such a kind. */
export function randomAccess(source: Source): RandomAccessFile | undefined {
  if (isBytes(source)) return bytesFile(source);
  if (classOf(source)?.endsWith("ArrayBuffer")) return bytesFile(new Uint8Array(source as ArrayBuffer));
  if (typeof source !== "object" || source === null || !("size" in source)) return undefined;
  if ("read" in source) return source;
  if (!("slice" in source)) return undefined;
  return {
    name: nameOf(source),
    size: source.size,
    read: async (offset, length) => new Uint8Array(await source.slice(offset, offset + length).arrayBuffer()),
  };
}

/** A URL's query may hold a credential, so it stays out of error messages. */
export function nameOf(source: Source): string | undefined {
  const { name, url } = Object(source) as { name?: string; url?: string };
  return name || url?.split("?")[0] || undefined;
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
  const bytes = await abortable(file.read(offset, length, { signal: options?.signal }), options?.signal);
  if (bytes.length !== length) {
    throw new FileError("TRUNCATED", `expected ${length} bytes, found ${bytes.length}`, place);
  }
  return bytesOf(bytes);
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
