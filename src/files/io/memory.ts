import { bytesOf } from "../../wire/bytes.ts";
import { classOf, isBytes } from "../../wire/kinds.ts";
import { entriesOf, isLazy, type Named } from "../collections.ts";
import { inFile, notFound } from "../file-error.ts";
import { collect, seekable } from "./byte-queue.ts";
import type { Unlock, WritableDirectory } from "./directory.ts";
import { joinPath, PathIndex } from "./paths.ts";
import { bytesFile, openSource, type RandomAccessFile, type Source } from "./source.ts";

/** A directory whose files are in memory, or behind the sources that it was given. */
export interface MemoryDirectory extends WritableDirectory {
  /** The contents, by path: all that was written, or given as bytes. */
  readonly files: Map<string, Uint8Array>;
}

/** A plain `Map` that reports its changes, since callers may make them too. */
function watchedMap<V>(onSet: (key: string) => void, onDelete: (key: string) => void, onClear: () => void) {
  const map = new Map<string, V>();
  const before = <Method extends "set" | "delete" | "clear">(method: Method, report: (key: string) => void) => ({
    value(key: string, value: V) {
      report(key);
      return Reflect.apply(Map.prototype[method], map, [key, value]);
    },
  });
  return Object.defineProperties(map, {
    set: before("set", onSet),
    delete: before("delete", onDelete),
    clear: before("clear", onClear),
  });
}

/** A stream can be read only once, so all who open it share the outcome. */
function opener(source: Source): () => Promise<RandomAccessFile> {
  let opening: Promise<RandomAccessFile> | undefined;
  return () => {
    opening ??= seekable(source);
    return opening;
  };
}

function memoryLock(): Required<WritableDirectory>["lock"] {
  const holders = new Map<string, Unlock>();
  return async (given, options) => {
    const path = joinPath(given);
    if (holders.has(path) && !options?.steal) return undefined;
    const isHeld = (): boolean => holders.get(path) === unlock;
    const unlock: Unlock = Object.assign(() => void (isHeld() && holders.delete(path)), { isHeld });
    holders.set(path, unlock);
    return unlock;
  };
}

/** A directory in memory, empty or holding these sources, such as bytes or `File`s. A stream is read when opened. */
export function memoryDirectory(initial: Named<Source> = []): MemoryDirectory {
  const others = new Map<string, () => Promise<RandomAccessFile>>();
  const versions = new Map<string, number>();
  let changes = 0;
  let index = new PathIndex();
  const files = watchedMap<Uint8Array>(
    (path) => {
      others.delete(path);
      versions.set(path, ++changes);
      index.add(path);
    },
    (path) => {
      others.delete(path);
      versions.delete(path);
      index.delete(path);
    },
    () => {
      others.clear();
      index = new PathIndex();
    },
  );

  for (const [name, source] of entriesOf(initial, "files")) {
    const path = joinPath(name);
    // As in a Map, the last entry for a path stands.
    files.delete(path);
    inFile({ file: path }, () => openSource(source));
    const bytes = classOf(source)?.endsWith("ArrayBuffer") ? new Uint8Array(source as ArrayBuffer) : source;
    if (isBytes(bytes)) files.set(path, isLazy(initial) ? bytesOf(bytes).slice() : bytes);
    else others.set(path, opener(source));
    index.add(path);
  }

  return {
    files,
    async open(path) {
      const bytes = files.get(joinPath(path));
      return bytes
        ? { ...bytesFile(bytes, path), version: String(versions.get(joinPath(path))) }
        : others.get(joinPath(path))?.();
    },
    async list(path) {
      return index.list(joinPath(path));
    },
    async write(path, chunks) {
      files.set(joinPath(path), await collect(chunks));
    },
    async remove(path) {
      files.delete(joinPath(path));
    },
    async rename(from, to) {
      const bytes = files.get(joinPath(from));
      if (!bytes) throw notFound(from);
      files.set(joinPath(to), bytes).delete(joinPath(from));
    },
    lock: memoryLock(),
  };
}
