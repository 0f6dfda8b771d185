import type { AbortOptions } from "./abort.ts";
import type { AnyDirectory, Directory } from "./directory.ts";
import { wrongKind } from "./open-source.ts";

/** Gives up a lock. */
export type Unlock = () => Promise<void> | void;

/** A directory that the writers can use. */
export interface WritableDirectory extends Directory {
  list(path: string, options?: AbortOptions): Promise<string[]>;
  /** Makes or replaces a file, all at once: if the chunks or the write fail, what was there must stay. */
  write(path: string, chunks: AsyncIterable<Uint8Array> | Iterable<Uint8Array>): Promise<void>;
  /** Removes a file, if it is there. */
  remove(path: string): Promise<void>;
  /** Adds to the end of a file. Without it, `eventWriter` starts a new file at each flush. */
  append?(path: string, bytes: Uint8Array): Promise<void>;
  /**
   * Keeps other writers from locking this path, or resolves to undefined at once if one holds it. With `steal`, the
   * holder loses it. A lock must end soon after its process does. Without this, writers only check for one another.
   */
  lock?(path: string, options?: { steal?: boolean }): Promise<Unlock | undefined>;
}

/** A `lock` that holds within this process. */
export function memoryLock(): Required<WritableDirectory>["lock"] {
  const holders = new Map<string, Unlock>();
  return async (path, options) => {
    if (holders.has(path) && !options?.steal) return undefined;
    function unlock(): void {
      if (holders.get(path) === unlock) holders.delete(path);
    }
    holders.set(path, unlock);
    return unlock;
  };
}

/** Refuses a directory that a writer cannot use. */
export function checkWritable(directory: AnyDirectory): asserts directory is WritableDirectory {
  if (typeof (directory as WritableDirectory | undefined)?.write === "function") return;
  throw wrongKind("a directory that can be written, such as localDirectory(path)", directory);
}

/** Whether this is the path of a file that `localDirectory` was filling. */
export function isTemporary(path: string): boolean {
  return /(^|\/)\.[\da-f-]{36,}\.tmp$/.test(path);
}
