import { chmod, realpath, writeFile } from "node:fs/promises";
import { basename, dirname } from "node:path";
import { localDirectory } from "../../fs/index.ts";
import { statOf } from "../identify/identify.ts";

/** Writes a file all at once or not at all. A link keeps pointing at it, and it keeps its permissions. */
export async function saveFile(path: string, chunks: Iterable<Uint8Array>): Promise<void> {
  const old = await statOf(path);
  // Renaming over a device or a pipe, such as /dev/null, would replace it.
  if (old && !old.isFile()) return writeFile(path, chunks);
  const target = old ? await realpath(path) : path;
  await localDirectory(dirname(target)).write(basename(target), chunks);
  if (old) await chmod(target, old.mode);
}
