import { readdir } from "node:fs/promises";
import { join } from "node:path";
import { chunksOf } from "../files/io/chunks.ts";
import { makeOffer } from "../files/io/offers.ts";
import { openSource } from "../files/io/open-source.ts";
import { joinPath, parentOf } from "../files/io/paths.ts";
import type { Source } from "../files/io/source.ts";
import type { WritableDirectory } from "../files/io/writable-directory.ts";
import { deflateOnThreads } from "./deflate.ts";
import { onDisk, pathOf, unlessAbsent } from "./disk.ts";
import { openVersion } from "./local-file.ts";
import { isLock, lockPath } from "./lock.ts";
import { appendToFile, removeFile, replaceFile } from "./write.ts";

/** TensorFlow reads every file beside a `.snapshot` file as data, so a killed writer must leave nothing there. */
function scratchFolder(path: string): string {
  return path.endsWith(".snapshot") ? parentOf(parentOf(path)) : parentOf(path);
}

/** The offer is made only once reading starts, since after an earlier failure the chunks may get another reader. */
async function* withOffer(chunks: Source): AsyncGenerator<Uint8Array> {
  const opened = openSource(chunks);
  makeOffer(chunks, { deflate: deflateOnThreads });
  yield* chunksOf(opened);
}

/** A folder on disk, made at the first write. A file is written under a temporary name, synced, then renamed. */
export function localDirectory(root: string | URL): Required<WritableDirectory> {
  const folder = pathOf(root);
  const resolve = (path: string): string => join(folder, joinPath(path));
  return {
    async open(path) {
      const name = resolve(path);
      return unlessAbsent(name, openVersion(name));
    },
    async list(path) {
      const names = await unlessAbsent(resolve(path), readdir(resolve(path)));
      return (names ?? []).filter((name) => !isLock(name));
    },
    async write(path, chunks) {
      await replaceFile(resolve(path), withOffer(chunks), resolve(scratchFolder(joinPath(path))));
    },
    async remove(path) {
      await unlessAbsent(resolve(path), removeFile(resolve(path)));
    },
    async append(path, bytes) {
      await onDisk(resolve(path), appendToFile(resolve(path), bytes));
    },
    async lock(path, options) {
      return onDisk(resolve(path), lockPath(resolve(path), options?.steal ?? false));
    },
  };
}
