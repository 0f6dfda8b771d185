// From a file to whole lines of UTF-8.

import { isUtf8 } from "node:buffer";
import { crc32c } from "../../files/checksums.ts";
import { decompress, HEAD_BYTES } from "../../files/compression/compression.ts";
import { isGzip } from "../../files/compression/gzip.ts";
import { FileError } from "../../files/file-error.ts";
import { dataViewOf, GrowingBuffer } from "../../files/io/buffers.ts";
import { queueOf } from "../../files/io/byte-queue.ts";
import { openSource, type RandomAccessFile } from "../../files/io/source.ts";
import { maxBytesOf, overLimit, type SizeOptions } from "../../options/limits.ts";
import { NEWLINE, RETURN } from "../../reflect/ascii.ts";
import { badRow, changedInput } from "./rows.ts";

/** A row is held whole, and a record cannot be much larger. */
const MAX_ROW_BYTES = 0x10000000;

const BYTE_ORDER_MARK = "\xef\xbb\xbf";

const ENCODING_HINT = "--encoding names another, such as windows-1252 or utf-16le";

/** A text file, gzipped or not. Every reading of all of it must find the same bytes. */
export class TextFile {
  readonly #file: RandomAccessFile;
  readonly #encoding: string | undefined;
  readonly #limits: SizeOptions;
  readonly #isRemote: boolean;
  #first: { size: number; checksum: number } | undefined;

  constructor(file: RandomAccessFile, isRemote: boolean, encoding: string | undefined, limits: SizeOptions) {
    this.#isRemote = isRemote;
    this.#file = file;
    this.#encoding = encoding;
    this.#limits = limits;
  }

  /** Starts at the first line. The caller closes it. */
  open(): Lines {
    const chunks = this.#encoding ? recoded(this.#bytes(), this.#encoding) : this.#bytes();
    return new Lines(chunks, this.#limits);
  }

  async *#bytes(): AsyncGenerator<Uint8Array> {
    const stored = queueOf(openSource(this.#file));
    await stored.fill(HEAD_BYTES);
    let [size, checksum] = [0, 0];
    // A file on disk keeps to its version, but may grow. A server need not name a version at all.
    for await (const chunk of decompress(stored, isGzip(stored.bytes) ? "GZIP" : "", this.#limits).drain()) {
      size += chunk.length;
      if (this.#isRemote) checksum = crc32c(dataViewOf(chunk), 0, chunk.length, checksum);
      if (this.#first && size > this.#first.size) throw changedInput();
      yield chunk;
    }
    this.#first ??= { size, checksum };
    if (size !== this.#first.size || checksum !== this.#first.checksum) throw changedInput();
  }
}

async function* recoded(chunks: AsyncIterable<Uint8Array>, encoding: string): AsyncGenerator<Uint8Array> {
  const decoder = new TextDecoder(encoding, { fatal: true });
  function decode(chunk?: Uint8Array): Uint8Array {
    try {
      return Buffer.from(decoder.decode(chunk, { stream: chunk !== undefined }));
    } catch {
      throw new FileError("BAD_FORMAT", `expected ${encoding} text, found other bytes (--encoding names another)`);
    }
  }
  for await (const chunk of chunks) yield decode(chunk);
  yield decode();
}

/** Where the line that holds `pos` ends, before its LF, CRLF or CR. */
export function lineEnd(bytes: Uint8Array, pos: number): number {
  let at = pos;
  while (bytes[at] !== NEWLINE && bytes[at] !== RETURN) at++;
  return at;
}

/** Where the next line starts, given a `lineEnd`. */
export function nextLine(bytes: Uint8Array, end: number): number {
  return end + (bytes[end] === RETURN && bytes[end + 1] === NEWLINE ? 2 : 1);
}

/** A window of whole lines. The last has a line ending too, so a loop that stops at one needs no other bound. */
export class Lines {
  /** A reader may change the bytes that it has passed. */
  bytes: Buffer = Buffer.alloc(0);
  pos = 0;
  /** The line at `pos`, counted from 1. */
  line = 1;
  /** Whether the window reaches the end of the input. */
  isLast = false;
  readonly #chunks: AsyncGenerator<Uint8Array>;
  readonly #buffer = new GrowingBuffer();
  readonly #mostBytes: number;

  constructor(chunks: AsyncGenerator<Uint8Array>, limits: SizeOptions) {
    this.#chunks = chunks;
    this.#mostBytes = Math.min(maxBytesOf(limits), MAX_ROW_BYTES);
  }

  checkRowSize(size: number, hint = ""): void {
    const most = this.#mostBytes;
    if (size <= most) return;
    const option = most < MAX_ROW_BYTES ? "maxBytes" : undefined;
    const reason = option ? overLimit("a row", size, most) : "expected a row of at most 256 MiB, found more";
    throw new FileError("TOO_LARGE", `line ${this.line}: ${reason}${hint}`, { option });
  }

  /**
   * Drops what lies before `pos`, and adds lines. What was unread is a row whose quote is still open. The window then
   * doubles, so that reading that row again each time stays linear. Resolves to false at the end.
   */
  async more(): Promise<boolean> {
    if (this.isLast) return false;
    const buffer = this.#buffer;
    const isFirst = this.bytes.length === 0;
    const unread = this.bytes.length - this.pos;
    const hint = unread > 0 ? "; a closing quote may be missing, and --no-quotes reads quotes as plain characters" : "";
    this.checkRowSize(unread, hint);
    buffer.memory.copyWithin(0, this.pos, buffer.size);
    buffer.size -= this.pos;
    let end = unread;
    while (!this.isLast && (end === unread || (end < 2 * unread && end <= this.#mostBytes))) {
      this.checkRowSize(buffer.size - end - 1, hint);
      end = Math.max(end, await this.#fetch());
    }
    this.bytes = this.#view(end);
    this.pos = isFirst && this.bytes.toString("latin1", 0, 3) === BYTE_ORDER_MARK ? 3 : 0;
    // UTF-16 with no byte order mark is valid UTF-8, but for its zeros.
    if (isFirst && end > 0 && this.bytes.subarray(0, lineEnd(this.bytes, 0)).includes(0)) this.#refuseEncoding();
    if (!isUtf8(this.bytes)) {
      while (isUtf8(this.bytes.subarray(this.pos, lineEnd(this.bytes, this.pos)))) this.skipLine();
      this.#refuseEncoding();
    }
    return true;
  }

  skipLine(): void {
    this.pos = nextLine(this.bytes, lineEnd(this.bytes, this.pos));
    this.line++;
  }

  /** Whether a line is at `pos`, if need be after `more`. */
  async hasLine(): Promise<boolean> {
    while (this.pos === this.bytes.length) if (!(await this.more())) return false;
    return true;
  }

  async skipTo(line: number): Promise<void> {
    while ((await this.hasLine()) && this.line < line) this.skipLine();
  }

  async close(): Promise<void> {
    await this.#chunks.return(undefined);
  }

  /** Adds a chunk, and gives the end of the last line in it, or 0. */
  async #fetch(): Promise<number> {
    const buffer = this.#buffer;
    const from = Math.max(0, buffer.size - 1);
    const { done, value } = await this.#chunks.next();
    if (done) {
      this.isLast = true;
      if (buffer.size > 0 && buffer.memory[from] !== NEWLINE) buffer.append(Uint8Array.of(NEWLINE));
      return buffer.size;
    }
    buffer.append(value);
    const added = this.#view(buffer.size).subarray(from);
    // Only the next chunk tells whether a last CR is half of a CRLF.
    const last = Math.max(added.lastIndexOf(NEWLINE), added.subarray(0, -1).lastIndexOf(RETURN));
    return last < 0 ? 0 : from + last + 1;
  }

  #view(size: number): Buffer {
    return Buffer.from(this.#buffer.memory.buffer, 0, size);
  }

  #refuseEncoding(): never {
    throw badRow({ line: this.line }, "expected UTF-8 text, found other bytes", ENCODING_HINT);
  }
}

/** The first lines of a file that are not blank, and some after them. */
export interface Sample {
  bytes: Buffer;
  /** The first one's number. */
  line: number;
}

const SAMPLE_BYTES = 0x40000;

/** Undefined if only blank lines follow `from`. */
export async function sampleOf(file: TextFile, from: number): Promise<Sample | undefined> {
  const lines = file.open();
  try {
    await lines.skipTo(from);
    const isBlank = ({ bytes, pos }: Lines): boolean => bytes.toString("utf8", pos, lineEnd(bytes, pos)).trim() === "";
    while ((await lines.hasLine()) && isBlank(lines)) lines.skipLine();
    const { line } = lines;
    const parts: Buffer[] = [];
    for (let size = 0; size < SAMPLE_BYTES && (await lines.hasLine()); ) {
      // The same lines, however the bytes arrive.
      const start = lines.pos;
      while (lines.pos < lines.bytes.length && size + lines.pos - start < SAMPLE_BYTES) lines.skipLine();
      parts.push(Buffer.from(lines.bytes.subarray(start, lines.pos)));
      size += lines.pos - start;
    }
    return parts.length > 0 ? { bytes: Buffer.concat(parts), line } : undefined;
  } finally {
    await lines.close();
  }
}
