import { closeSync, open, openSync, read as readAt, statSync } from "node:fs";
import { promisify } from "node:util";
import { FileError } from "../files/file-error.ts";
import { CHUNK_BYTES } from "../files/io/byte-queue.ts";
import { inBackground, Limiter } from "../files/io/concurrency.ts";
import type { RandomAccessFile, StreamOptions } from "../files/io/source.ts";
import { onDisk, onDiskNow, pathOf } from "./errors.ts";
import { FileVersion } from "./version.ts";
import { THREADED_ZLIB } from "./zlib.ts";

/** The most that one system call is asked for. Node refuses 2 GiB. */
const MOST_PER_CALL = 0x40000000;

/** Each read takes a trip to a thread. With reads of this size in place of a chunk's, records come 20% faster. */
const LONG_READ_BYTES = 0x100000;

// Not `fs/promises`, whose handles take another trip to a thread to close. That shows on sets of many small files.
const openLater = promisify(open);
const readLater = promisify(readAt);

/** Each read holds a descriptor, however many readers there are. */
const READS = /* @__PURE__ */ new Limiter();

interface Reading {
  version: FileVersion;
  /** Whether one pass over the whole file may take a later version, since it mixes none. */
  mayRestart: boolean;
  isGrowing: boolean;
}

/** No descriptor is kept between reads, so there is nothing for the user to close. */
function fileAt(name: string, reading: Reading): RandomAccessFile {
  async function readChecked(descriptor: number, version: FileVersion, offset: number, into: Uint8Array) {
    for (let filled = 0; ; ) {
      const wanted = Math.min(into.length - filled, MOST_PER_CALL);
      const { bytesRead } = await readLater(descriptor, into, filled, wanted, offset + filled);
      filled += bytesRead;
      // Afterwards, so that a change during the read counts too.
      const size = await version.check(descriptor, reading.isGrowing);
      if (bytesRead === 0 || filled === into.length || offset + filled >= size) return into.subarray(0, filled);
    }
  }

  async function versionFor(descriptor: number, start: number): Promise<FileVersion> {
    try {
      await reading.version.check(descriptor, reading.isGrowing);
      return reading.version;
    } catch (error) {
      if (start > 0 || !reading.mayRestart) throw error;
      const later = new FileVersion(name);
      later.note(descriptor);
      return later;
    }
  }

  /** Each chunk is read while the one before is being used. With a pool, two buffers are used alternately. */
  async function* stream(start: number, { pool }: StreamOptions = {}): AsyncGenerator<Uint8Array> {
    // At once: an answer from a thread would wait until the reader stalls, and so would a file that is fetched ahead.
    const descriptor = onDiskNow(name, () => openSync(name, "r"));
    const buffers: Uint8Array[] = [];
    let next: Promise<Uint8Array> | undefined;
    try {
      const version = await onDisk(name, versionFor(descriptor, start));
      const step = pool && version.size - start >= CHUNK_BYTES ? LONG_READ_BYTES : CHUNK_BYTES;
      function chunkAt(offset: number): Promise<Uint8Array> {
        const slot = ((offset - start) / step) % 2;
        if (!(pool && buffers[slot])) buffers[slot] = pool?.take(step) ?? new Uint8Array(step);
        return inBackground(onDisk(name, readChecked(descriptor, version, offset, buffers[slot].subarray(0, step))));
      }
      next = chunkAt(start);
      for (let offset = start + step; ; offset += step) {
        const chunk: Uint8Array = await next;
        const isLast = chunk.length < step;
        if (!isLast) next = chunkAt(offset);
        if (chunk.length > 0) yield chunk;
        if (isLast) return;
      }
    } finally {
      await Promise.allSettled([next]);
      closeSync(descriptor);
      for (const buffer of buffers) pool?.give(buffer);
    }
  }

  async function read(offset: number, length: number): Promise<Uint8Array> {
    const descriptor = await openLater(name, "r");
    return readChecked(descriptor, reading.version, offset, new Uint8Array(length)).finally(() =>
      closeSync(descriptor),
    );
  }

  const file: RandomAccessFile = {
    name,
    // Asked anew each time, so that one source can follow a file that grows.
    get size() {
      return onDiskNow(name, () => statSync(name)).size;
    },
    read: (offset, length) =>
      onDisk(
        name,
        READS.run(() => read(offset, length)),
      ),
    stream,
    async latest() {
      // A copy with a `read` of its own, such as one that decrypts, must not be bypassed.
      return this.read === file.read ? fileAt(name, { ...reading, isGrowing: true }) : this;
    },
    zlib: THREADED_ZLIB,
  };
  return file;
}

/**
 * A file on disk, as a source. Throws `FileError` if there is none. It keeps to the version that it first read: the
 * file may grow, but reading part of one that has replaced it is a `FileError` with the code `CHANGED`.
 */
export function localFile(path: string | URL): RandomAccessFile {
  const name = pathOf(path);
  const stats = onDiskNow(name, () => statSync(name));
  if (stats.isFile()) return fileAt(name, { version: new FileVersion(name), mayRestart: true, isGrowing: false });
  const found = stats.isDirectory() ? "a directory" : "a pipe or a device";
  throw new FileError("UNSUPPORTED", `expected a file, found ${found}`, { file: name });
}

/** The version that is at a path now, and no other. Undefined for a folder or a device. */
export async function openVersion(name: string): Promise<RandomAccessFile | undefined> {
  if (!statSync(name).isFile()) return undefined;
  const version = new FileVersion(name);
  const descriptor = openSync(name, "r");
  try {
    version.note(descriptor);
  } finally {
    closeSync(descriptor);
  }
  return fileAt(name, { version, mayRestart: false, isGrowing: false });
}
