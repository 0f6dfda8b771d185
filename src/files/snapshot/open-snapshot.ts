import { checkOptionTypes } from "../../options/checks.ts";
import type { OwnedTensor } from "../../tensor/dtypes.ts";
import { FileError } from "../file-error.ts";
import type { AbortOptions } from "../io/abort.ts";
import { type AnyDirectory, type Directory, findFile, listFolder, notFound } from "../io/directory.ts";
import { joinPath } from "../io/paths.ts";
import { type SearchedDirectory, search } from "../io/search.ts";
import { checkReadOptions } from "../io/source.ts";
import { reopening } from "../io/versions.ts";
import type { Element } from "./element.ts";
import { findLayout } from "./find-layout.ts";
import { METADATA_FILE, namedFolder } from "./names.ts";
import { type OpenSnapshotOptions, type Snapshot, snapshotOf } from "./snapshot.ts";

/** The folders right inside a directory that hold a snapshot, as the two caching flavors make them. */
export async function snapshotFolders(directory: Directory, options: AbortOptions): Promise<string[]> {
  const folders: string[] = [];
  for (const name of directory.list ? await listFolder(directory, "", options) : []) {
    if (!/[\\:]/.test(name) && (await findFile(directory, joinPath(name, METADATA_FILE), options))) folders.push(name);
  }
  return folders;
}

async function candidateFolders(directory: Directory, options: OpenSnapshotOptions): Promise<string[]> {
  if (options.name !== undefined) return [options.name, namedFolder(options.name)];
  if (await findFile(directory, METADATA_FILE, options)) return [""];
  const folders = await snapshotFolders(directory, options);
  if (folders.length < 2) return folders;
  throw new FileError("AMBIGUOUS", `expected one snapshot, found ${folders.join(", ")} (option name picks one)`);
}

async function openFound<T>(directory: SearchedDirectory, options: OpenSnapshotOptions): Promise<Snapshot<T>> {
  for (const folder of await candidateFolders(directory, options)) {
    const found = await findLayout(directory, folder, options);
    if (found) return (await snapshotOf(directory, found, options)) as Snapshot<T>;
  }
  throw notFound(joinPath(options.name ?? "", METADATA_FILE));
}

/**
 * Opens a tf.data snapshot of any flavor. An unfinished or failed one is a `FileError`, never a wait.
 * `T` is the type of its elements, which is not checked.
 */
export async function openSnapshot<T = Element<OwnedTensor>>(
  directory: AnyDirectory,
  options: OpenSnapshotOptions = {},
): Promise<Snapshot<T>> {
  checkReadOptions(options);
  checkOptionTypes(options, { name: "string", allowUnfinished: "boolean" });
  return reopening(() => search(directory, (searched) => openFound<T>(searched, options)));
}
