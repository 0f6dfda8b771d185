// The bytes of one file, in each form that a caller may give them.

import { depthLimit, type SizeOptions } from "../../options/limits.ts";
import { abortSignal, limit, parseOptions } from "../../options/options.ts";
import { bytesOf, concatBytes } from "../../wire/bytes.ts";
import { mismatch } from "../../wire/errors.ts";
import { classOf, isBytes } from "../../wire/kinds.ts";
import type { DepthOptions } from "../../wire/types.ts";
import { maskedCrc } from "../checksums.ts";
import { checkSize, FileError, hideSecrets, wrongArgument } from "../file-error.ts";
import type { AbortOptions } from "./abort.ts";
import type { BufferPool } from "./buffers.ts";
import { type Limiter, limiterOf } from "./concurrency.ts";
import { httpError, isEncoded } from "./http/response.ts";

/** What every reader takes. */
export interface ReadOptions extends AbortOptions, SizeOptions, DepthOptions {}

export const READ_OPTIONS = { signal: abortSignal, maxBytes: limit, maxDepth: depthLimit };

/** The settings of a later call on something open: its own options, and for the rest those given when opening. */
export function laterSettings<Settings extends ReadOptions>(opening: Settings, own: ReadOptions | undefined): Settings {
  return { ...opening, ...parseOptions(own, READ_OPTIONS) };
}

export type Chunks = AsyncIterable<Uint8Array> | Iterable<Uint8Array>;

/** A faster gzip and zlib than the portable ones, such as one that runs on other threads. */
export interface Zlib {
  /** It gives all the bytes or throws, but need not say what is wrong. It keeps the chunks of `stored`. */
  inflate(stored: AsyncIterable<Uint8Array>, format: "GZIP" | "ZLIB"): AsyncIterable<Uint8Array>;
  /** It is done with each chunk before it asks for the next. */
  deflate(chunks: AsyncIterable<Uint8Array>, format: "GZIP" | "ZLIB"): AsyncGenerator<Uint8Array>;
}

/** What a file's `stream` gets. */
export interface StreamOptions extends AbortOptions {
  /** @internal With a pool, a chunk needs to be valid only until the next is asked for. */
  pool?: BufferPool | undefined;
}

/** A file that can be read at any place. */
export interface RandomAccessFile {
  /** For error messages. */
  readonly name?: string | undefined;
  readonly size: number;
  /** It may give fewer bytes than were asked for, and is then called again for the rest. */
  read(offset: number, length: number, options?: AbortOptions): Promise<Uint8Array> | Uint8Array;
  /** Everything from `offset` on, where one long read is cheaper than many calls of `read`. */
  stream?(offset: number, options?: StreamOptions): AsyncIterable<Uint8Array>;
  /** The file as it is now, and free to grow further. Readers call it for the option `growing`. */
  latest?(options?: AbortOptions): Promise<RandomAccessFile>;
  /** A text that differs for each content of this path, such as an ETag. */
  readonly version?: string | undefined;
  /** Readers inflate the file with this. */
  readonly zlib?: Zlib | undefined;
  /** `fetch` may have undone a compression that the stored file has. */
  readonly isDecoded?: boolean | undefined;
}

type Stream = Response | ReadableStream<Uint8Array> | Chunks;

/** The bytes of a file. A stream may reuse its chunks' memory: each is copied before the next is asked for. */
export type Source = Uint8Array | ArrayBuffer | Blob | RandomAccessFile | Stream;

/** A source whose kind has been told: a file that can be read at any place, or chunks that can be read once. */
export type OpenedSource = {
  name: string | undefined;
  /** `fetch` may have undone a compression that the stored file has. */
  isDecoded?: boolean | undefined;
} & ({ file: RandomAccessFile; stream?: undefined } | { file?: undefined; stream: Chunks });

export function bytesFile(bytes: Uint8Array, name?: string): RandomAccessFile {
  const plain = bytesOf(bytes);
  return { name, size: plain.length, read: (offset, length) => plain.subarray(offset, offset + length) };
}

export function asBytes(value: unknown): Uint8Array | undefined {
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

/** Unlike a stream's own iterator, this one can cancel while a read is waiting. */
export function streamChunks(stream: ReadableStream<Uint8Array>): AsyncIterable<Uint8Array> {
  return {
    [Symbol.asyncIterator]() {
      const reader = stream.getReader();
      return {
        next: () => reader.read() as Promise<IteratorResult<Uint8Array>>,
        async return() {
          const cancelling = reader.cancel();
          reader.releaseLock();
          // One branch of a tee settles its cancel only with the other, so this does not wait.
          cancelling.catch(() => {});
          return { done: true, value: undefined };
        },
      };
    },
  };
}

function refuseSource(found: unknown): never {
  const isUrl = found instanceof URL || (typeof found === "string" && /^https?:/i.test(found));
  const isDirectory = typeof (found as { open?: unknown } | undefined)?.open === "function";
  const hint = isUrl ? " (pass await fetch(url))" : isDirectory ? " (pass await directory.open(path))" : "";
  throw wrongArgument("a Uint8Array, a Blob, a Response, a stream or a file such as localFile(path)", found, hint);
}

function unread(stream: ReadableStream<Uint8Array>, file: string | undefined, isUsed = false): Chunks {
  if (!stream.locked && !isUsed) return streamChunks(stream);
  throw new FileError("UNSUPPORTED", "expected a stream that is unread, found one that has had a reader", { file });
}

function openStream(source: Stream, name: string | undefined): OpenedSource {
  if (typeof source !== "object" || source === null || ArrayBuffer.isView(source)) refuseSource(source);
  if ("getReader" in source) return { name, stream: unread(source, name) };
  if (Symbol.asyncIterator in source || Symbol.iterator in source) return { name, stream: source };
  if (!("ok" in source)) refuseSource(source);
  if (!source.ok) throw httpError(source, name);
  const stream = source.body ? unread(source.body, name, source.bodyUsed) : [];
  return { name, stream, isDecoded: source.headers && isEncoded(source) };
}

/** Tells a source's kind, or refuses it. A reader calls this once, at its entry. Nothing is read yet. */
export function openSource(source: Source): OpenedSource {
  const name = nameOf(source);
  const file = randomAccess(source);
  return file ? { name, file, isDecoded: file.isDecoded } : openStream(source as Stream, name);
}

/** The file under another name, and with the size that it has now. With a limiter, its reads count against that. */
export function wrapFile(file: RandomAccessFile, name: string | undefined, limiter?: Limiter): RandomAccessFile {
  const { size, version, zlib, isDecoded } = file;
  const read: RandomAccessFile["read"] = (offset, length, options) =>
    limiter
      ? limiter.run(() => file.read(offset, length, options), options?.signal)
      : file.read(offset, length, options);
  return {
    name,
    size,
    read,
    stream: file.stream?.bind(file),
    latest: file.latest?.bind(file),
    version,
    zlib,
    isDecoded,
  };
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
    const answer = await limiterOf(file).run(() => file.read(offset + filled, length - filled, { signal }), signal);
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

const SAMPLE_BYTES = 4096;

/** A checksum of a file's two ends, which tells it from others without reading all of it. Stored cursors hold it. */
export async function sampleOf(file: RandomAccessFile, options: AbortOptions): Promise<number> {
  const head = maskedCrc([await readUpTo(file, 0, SAMPLE_BYTES, options)]);
  const tailStart = Math.min(file.size, Math.max(SAMPLE_BYTES, file.size - SAMPLE_BYTES));
  return (head + maskedCrc([await readUpTo(file, tailStart, SAMPLE_BYTES, options)])) >>> 0;
}

/** A file's size and `sampleOf`. */
export async function fingerprintOf(file: RandomAccessFile, options: AbortOptions): Promise<string> {
  return `${file.size}:${await sampleOf(file, options)}`;
}

/** Parses a file of JSON that lists other files. It may start with a BOM. */
export async function readJson(file: RandomAccessFile, settings: ReadOptions): Promise<unknown> {
  const place = { file: file.name };
  checkSize("a file of JSON", file.size, settings, place);
  const text = new TextDecoder().decode(await readAll(file, settings));
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new FileError("BAD_FORMAT", `expected JSON, found other text (${(error as Error).message})`, place, error);
  }
}
