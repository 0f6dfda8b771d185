import { FileError } from "../file-error.ts";
import type { AbortOptions } from "../io/abort.ts";
import { type Directory, findBytes, findFile, listFolder, notFound } from "../io/directory.ts";
import { joinPath } from "../io/paths.ts";
import { distributedLayout, isDistributedMetadata } from "./distributed-layout.ts";
import { decodeMetadata } from "./metadata.ts";
import { METADATA_FILE, namedFolder } from "./names.ts";
import { runLayout } from "./run-layout.ts";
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

/** Opens a tf.data snapshot of any flavor. An unfinished or failed one is a `FileError`, never a wait. */
export async function openSnapshot(directory: Directory, options: OpenSnapshotOptions = {}): Promise<Snapshot> {
  for (const folder of await candidateFolders(directory, options)) {
    const metadata = await findBytes(directory, joinPath(folder, METADATA_FILE), options);
    if (!metadata) continue;
    const layout = isDistributedMetadata(metadata)
      ? await distributedLayout(directory, folder, metadata, options)
      : await runLayout(directory, folder, decodeMetadata(metadata, folder), options);
    return snapshotOf(directory, layout, options);
  }
  throw notFound(joinPath(options.name ?? "", METADATA_FILE));
}
