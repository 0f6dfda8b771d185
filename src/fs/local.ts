import { type Stats, statSync } from "node:fs";
import { appendFile, type FileHandle, mkdir, open, readdir, rename, rm, stat } from "node:fs/promises";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { FileError } from "../files/file-error.ts";
import { CHUNK_BYTES, sourceChunks } from "../files/io/chunks.ts";
import { notFound } from "../files/io/directory.ts";
import { joinPath } from "../files/io/paths.ts";
import type { RandomAccessFile } from "../files/io/source.ts";
import type { WritableDirectory } from "../files/io/writable-directory.ts";

/** The most that one system call is asked for. Node refuses 2 GiB. */
const MOST_PER_CALL = 0x40000000;

function isAbsent(error: unknown): boolean {
  return ["ENOENT", "ENOTDIR"].includes((error as NodeJS.ErrnoException).code ?? "");
}

function diskError(error: unknown, file: string): FileError {
  return isAbsent(error) ? notFound(file) : new FileError("IO", (error as Error).message, { file }, error);
}

/** Reports a failed system call as a `FileError`. */
function onDisk<T>(file: string, work: Promise<T>): Promise<T> {
  return work.catch((error) => {
    throw diskError(error, file);
  });
}

function unlessAbsent<T>(file: string, work: Promise<T>): Promise<T | undefined> {
  return work.catch((error) => {
    if (isAbsent(error)) return undefined;
    throw diskError(error, file);
  });
}

async function readInto(handle: FileHandle, bytes: Uint8Array, offset: number): Promise<Uint8Array> {
  let filled = 0;
  while (filled < bytes.length) {
    const wanted = Math.min(bytes.length - filled, MOST_PER_CALL);
    const { bytesRead } = await handle.read(bytes, filled, wanted, offset + filled);
    if (bytesRead === 0) break;
    filled += bytesRead;
  }
  return bytes.subarray(0, filled);
}

function statsOf(name: string): Stats {
  try {
    return statSync(name);
  } catch (error) {
    throw diskError(error, name);
  }
}

/** No handle is kept between reads, so there is nothing for the user to close. */
function fileAt(name: string): RandomAccessFile {
  return {
    name,
    // Asked anew each time, so that one source can follow a file that grows.
    get size() {
      return statsOf(name).size;
    },
    async read(offset, length) {
      const handle = await onDisk(name, open(name));
      return onDisk(name, readInto(handle, new Uint8Array(length), offset)).finally(() => handle.close());
    },
    async *stream(start) {
      const handle = await onDisk(name, open(name));
      try {
        for (let offset = start; ; offset += CHUNK_BYTES) {
          const chunk = await onDisk(name, readInto(handle, new Uint8Array(CHUNK_BYTES), offset));
          if (chunk.length > 0) yield chunk;
          if (chunk.length < CHUNK_BYTES) return;
        }
      } finally {
        await handle.close();
      }
    },
  };
}

function pathOf(path: string | URL): string {
  return typeof path === "string" ? path : fileURLToPath(path);
}

/** A file on disk, as a source. Throws `FileError` if there is none. */
export function localFile(path: string | URL): RandomAccessFile {
  const name = pathOf(path);
  const stats = statsOf(name);
  if (stats.isFile()) return fileAt(name);
  const found = stats.isDirectory() ? "a directory" : "a pipe or a device";
  throw new FileError("UNSUPPORTED", `expected a file, found ${found}`, { file: name });
}

async function writeAtomically(target: string, chunks: AsyncIterable<Uint8Array>): Promise<void> {
  const temporary = join(dirname(target), `.${crypto.randomUUID()}.tmp`);
  await onDisk(target, mkdir(dirname(target), { recursive: true }));
  const handle = await onDisk(target, open(temporary, "wx"));
  try {
    try {
      for await (const chunk of chunks) await onDisk(target, handle.writeFile(chunk));
      // Otherwise a crash could keep the rename and lose the data.
      await onDisk(target, handle.sync());
    } finally {
      await handle.close();
    }
    await onDisk(target, rename(temporary, target));
  } catch (error) {
    await rm(temporary, { force: true });
    throw error;
  }
}

/** A folder on disk, made at the first write. A file is written under a temporary name, then renamed. */
export function localDirectory(root: string | URL): Required<WritableDirectory> {
  const resolve = (path: string): string => join(pathOf(root), joinPath(path));
  return {
    async open(path) {
      const name = resolve(path);
      const stats = await unlessAbsent(name, stat(name));
      return stats?.isFile() ? fileAt(name) : undefined;
    },
    async list(path) {
      return (await unlessAbsent(resolve(path), readdir(resolve(path)))) ?? [];
    },
    async write(path, chunks) {
      await writeAtomically(resolve(path), sourceChunks(chunks));
    },
    async remove(path) {
      await unlessAbsent(resolve(path), rm(resolve(path)));
    },
    async append(path, bytes) {
      await onDisk(resolve(path), appendFile(resolve(path), bytes));
    },
  };
}
