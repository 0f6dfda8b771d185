import { mismatch } from "../../wire/errors.ts";
import { FileError } from "../file-error.ts";
import type { AbortOptions } from "./abort.ts";
import type { Directory } from "./directory.ts";

export interface WritableDirectory extends Directory {
  list(path: string, options?: AbortOptions): Promise<string[]>;
  /** Makes or replaces a file, all at once: if the chunks or the write fail, what was there must stay. */
  write(path: string, chunks: AsyncIterable<Uint8Array> | Iterable<Uint8Array>): Promise<void>;
  /** Removes a file, if it is there. */
  remove(path: string): Promise<void>;
  /** Adds to the end of a file. Without it, `eventWriter` starts a new file at each flush. */
  append?(path: string, bytes: Uint8Array): Promise<void>;
}

export function checkWritable(directory: Directory): asserts directory is WritableDirectory {
  if (typeof (directory as WritableDirectory | undefined)?.write === "function") return;
  const expected = "a directory that can be written, such as localDirectory(path)";
  throw new FileError("UNSUPPORTED", mismatch(expected, directory));
}

/** Tidies up after a failure, which is the error to report even if this fails too. */
export async function removeQuietly(directory: WritableDirectory, paths: readonly string[]): Promise<void> {
  await Promise.allSettled(paths.map(async (path) => directory.remove(path)));
}
