import { entriesOf, type Named } from "../named.ts";
import { collect } from "./byte-queue.ts";
import { sourceChunks } from "./chunks.ts";
import { childNames } from "./directory.ts";
import { joinPath } from "./paths.ts";
import { bytesFile } from "./source.ts";
import type { WritableDirectory } from "./writable-directory.ts";

export interface MemoryDirectory extends WritableDirectory {
  /** The contents, by path. */
  readonly files: Map<string, Uint8Array>;
}

/** A directory in memory, empty or holding these files. */
export function memoryDirectory(initial: Named<Uint8Array> = []): MemoryDirectory {
  const files = new Map(entriesOf(initial).map(([path, bytes]) => [joinPath(path), bytes]));
  return {
    files,
    async open(path) {
      const bytes = files.get(joinPath(path));
      return bytes && bytesFile(bytes, path);
    },
    async list(path) {
      return childNames(files.keys(), joinPath(path));
    },
    async write(path, chunks) {
      files.set(joinPath(path), await collect(sourceChunks(chunks)));
    },
    async remove(path) {
      files.delete(joinPath(path));
    },
  };
}
