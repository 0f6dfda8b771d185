import type { Dirent } from "node:fs";
import { readdir, realpath, stat } from "node:fs/promises";
import { dirname, join, sep } from "node:path";
import { type FileStream, sourceChunks } from "../files/io/byte-queue.ts";
import type { FolderEntry, WritableDirectory } from "../files/io/directory.ts";
import { joinPath, portablePath } from "../files/io/paths.ts";
import type { Source } from "../files/io/source.ts";
import { onDisk, onDiskNow, pathOf, unlessAbsent } from "./errors.ts";
import { openVersion } from "./file.ts";
import { isLock, lockPath, removeOrphans } from "./lock.ts";
import { appendNow, moveFile, removeFile, replaceFile } from "./write.ts";
import { THREADED_ZLIB } from "./zlib.ts";

async function entryOf(folder: string, entry: Dirent): Promise<FolderEntry> {
  const { name } = entry;
  const isPlain = entry.isFile() || entry.isDirectory();
  const found = isPlain ? entry : await stat(join(folder, name)).catch(() => undefined);
  return { name, kind: found?.isFile() ? "file" : found?.isDirectory() ? "folder" : "other" };
}

/** It takes the chunks only once reading starts, since after an earlier failure they may get another reader. */
async function* chunksToStore(source: Source): AsyncGenerator<Uint8Array> {
  yield* (source as Partial<FileStream> | undefined)?.lend?.(THREADED_ZLIB) ?? sourceChunks(source);
}

/** A folder on disk, made at the first write. A file is written under a temporary name, synced, then renamed. */
export function localDirectory(root: string | URL): Required<Omit<WritableDirectory, "singleWriter">> {
  const folder = pathOf(root);
  const resolve = (path: string): string => join(folder, sep === "/" ? joinPath(path) : portablePath("", path));
  /** The folders in which what dead writers left has been removed. Once is enough, and keeps many writes linear. */
  const cleared = new Set<string>();
  return {
    async open(path) {
      const name = resolve(path);
      return unlessAbsent(name, openVersion(name));
    },
    async list(path) {
      const names = await unlessAbsent(resolve(path), readdir(resolve(path)));
      return (names ?? []).filter((name) => !isLock(name));
    },
    async entries(path) {
      const inside = resolve(path);
      const entries = (await unlessAbsent(inside, readdir(inside, { withFileTypes: true }))) ?? [];
      return Promise.all(entries.filter(({ name }) => !isLock(name)).map((entry) => entryOf(inside, entry)));
    },
    async realPath(path) {
      const name = resolve(path);
      if (!(await unlessAbsent(name, stat(name)))?.isDirectory()) return undefined;
      return (await onDisk(name, realpath(name))).replaceAll(sep, "/");
    },
    async write(path, chunks, options) {
      const target = resolve(path);
      const parent = dirname(target);
      if (!cleared.has(parent) && cleared.add(parent)) removeOrphans(parent, await readdir(parent).catch(() => []));
      await replaceFile(target, chunksToStore(chunks), resolve(options?.like ?? path));
    },
    async remove(path) {
      await unlessAbsent(resolve(path), removeFile(resolve(path)));
    },
    async rename(from, to) {
      await onDisk(resolve(to), moveFile(resolve(from), resolve(to)));
    },
    append(path, bytes) {
      onDiskNow(resolve(path), () => appendNow(resolve(path), bytes));
    },
    async lock(path, options) {
      return onDisk(resolve(path), lockPath(resolve(path), options?.steal ?? false));
    },
    zlib: THREADED_ZLIB,
  };
}
