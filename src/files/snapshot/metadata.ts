// The binary metadata of all flavors but the distributed one.
import { SnapshotMetadataRecord } from "../../messages/data/snapshot.ts";
import type { Init } from "../../wire/types.ts";
import { FileError, inFile } from "../file-error.ts";
import type { AbortOptions } from "../io/abort.ts";
import { type Directory, findBytes } from "../io/directory.ts";
import { joinPath } from "../io/paths.ts";
import type { WritableDirectory } from "../io/writable-directory.ts";
import { lookAlike } from "../look-alikes.ts";
import { RECORD_VERSION } from "./data-file.ts";
import { METADATA_FILE, STAGING_FOLDER } from "./names.ts";

export function decodeMetadata(bytes: Uint8Array, folder: string): SnapshotMetadataRecord {
  const place = { file: joinPath(folder, METADATA_FILE) };
  const other = lookAlike(bytes);
  if (other) throw new FileError("BAD_FORMAT", `expected a snapshot's metadata, found ${other}`, place);
  return inFile(place, () => SnapshotMetadataRecord.decode(bytes));
}

export async function findMetadata(
  directory: Directory,
  folder: string,
  options?: AbortOptions,
): Promise<SnapshotMetadataRecord | undefined> {
  const bytes = await findBytes(directory, joinPath(folder, METADATA_FILE), options);
  return bytes && decodeMetadata(bytes, folder);
}

/** The metadata of a whole snapshot that waits to be copied over the one in this folder. */
export async function findStaged(
  directory: Directory,
  folder: string,
  options?: AbortOptions,
): Promise<SnapshotMetadataRecord | undefined> {
  const staged = await findMetadata(directory, joinPath(folder, STAGING_FOLDER), options);
  return staged?.finalized ? staged : undefined;
}

export function writeMetadata(
  directory: WritableDirectory,
  folder: string,
  fields: Init<SnapshotMetadataRecord>,
): Promise<void> {
  const creationTimestamp = Date.now() * 1000;
  const metadata = SnapshotMetadataRecord.create({ ...fields, creationTimestamp, version: RECORD_VERSION });
  return directory.write(joinPath(folder, METADATA_FILE), [SnapshotMetadataRecord.encode(metadata)]);
}
