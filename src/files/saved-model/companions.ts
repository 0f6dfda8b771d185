// The files of a SavedModel besides its graph, its variables and its fingerprint.
import type { SavedModel } from "../../messages/model/saved-model.ts";
import { sameBytes } from "../../wire/bytes.ts";
import type { AbortOptions } from "../io/abort.ts";
import { CHUNK_BYTES } from "../io/chunks.ts";
import { type AnyDirectory, type Directory, findFile, listFolder, notFound } from "../io/directory.ts";
import { joinPath } from "../io/paths.ts";
import { search } from "../io/search.ts";
import { type RandomAccessFile, readUpTo } from "../io/source.ts";
import { ASSETS_FOLDER, assetsOf } from "./open-saved-model.ts";

/** Files that describe one model, and would mislead beside another. They are found without a listing. */
export const DESCRIPTIONS: readonly string[] = [
  "keras_metadata.pb",
  "debug/saved_model_debug_info.pb",
  "assets.extra/tf_serving_warmup_requests",
];

type Files = Map<string, RandomAccessFile>;

/** Adds a file, or all files below a folder, and tells whether there were any. */
async function addFiles(files: Files, directory: Directory, path: string, options: AbortOptions): Promise<boolean> {
  const file = files.get(path) ?? (await findFile(directory, path, options));
  if (file) files.set(path, file);
  const names = !file && directory.list ? await listFolder(directory, path, options) : [];
  for (const name of names) await addFiles(files, directory, joinPath(path, name), options);
  return !!file || names.length > 0;
}

/** The files to copy, by path. An asset that a graph names must be in the source, or else in the target already. */
export function companionsOf(
  source: AnyDirectory,
  { metaGraphs }: SavedModel,
  target: Directory,
  options: AbortOptions,
): Promise<Files> {
  return search(source, async (searched) => {
    const files: Files = new Map();
    for (const asset of new Set(metaGraphs.flatMap(assetsOf))) {
      const path = joinPath(ASSETS_FOLDER, asset);
      if (await addFiles(files, searched, path, options)) continue;
      if (!(await addFiles(new Map(), target, path, options))) throw notFound(path);
    }
    for (const folder of searched.list ? [ASSETS_FOLDER, "assets.extra"] : []) {
      for (const name of await listFolder(searched, folder, options)) {
        await addFiles(files, searched, joinPath(folder, name), options);
      }
    }
    for (const path of DESCRIPTIONS) await addFiles(files, searched, path, options);
    return files;
  });
}

/** Compares two files a little at a time. */
export async function sameFile(a: RandomAccessFile, b: RandomAccessFile, options: AbortOptions): Promise<boolean> {
  if (a.size !== b.size) return false;
  for (let offset = 0; offset < a.size; offset += CHUNK_BYTES) {
    // The two may be one file, whose next read reuses its memory.
    const first = (await readUpTo(a, offset, CHUNK_BYTES, options)).slice();
    if (!sameBytes(first, await readUpTo(b, offset, CHUNK_BYTES, options))) return false;
  }
  return true;
}
