// The binary metadata of all flavors but the distributed one.
import { SnapshotMetadataRecord } from "../../messages/data/snapshot.ts";
import type { Init } from "../../wire/types.ts";
import { FileError, inFile } from "../file-error.ts";
import type { AbortOptions } from "../io/abort.ts";
import type { AnyDirectory } from "../io/directory.ts";
import { joinPath } from "../io/paths.ts";
import { currentBytes } from "../io/versions.ts";
import { lookAlike } from "../look-alikes.ts";
import { RECORD_VERSION } from "./data-file.ts";
import { METADATA_FILE } from "./names.ts";

let microseconds: number | undefined;

export function decodeMetadata(bytes: Uint8Array, folder: string): SnapshotMetadataRecord {
  const place = { file: joinPath(folder, METADATA_FILE) };
  const other = lookAlike(bytes);
  if (other) throw new FileError("BAD_FORMAT", `expected a snapshot's metadata, found ${other}`, place);
  return inFile(place, () => SnapshotMetadataRecord.decode(bytes));
}

export async function findMetadata(
  directory: AnyDirectory,
  folder: string,
  options?: AbortOptions,
): Promise<SnapshotMetadataRecord | undefined> {
  const bytes = await currentBytes(directory, joinPath(folder, METADATA_FILE), options);
  return bytes && decodeMetadata(bytes, folder);
}

/** Now, in microseconds. The last digits count up, as it also tells one version of a named snapshot from the next. */
export function newTimestamp(): number {
  microseconds = ((microseconds ?? Math.floor(Math.random() * 1000)) + 1) % 1000;
  return Date.now() * 1000 + microseconds;
}

/** The metadata of a snapshot that we write. */
export function encodeMetadata(fields: Init<SnapshotMetadataRecord>): Uint8Array {
  return SnapshotMetadataRecord.encode(SnapshotMetadataRecord.create({ ...fields, version: RECORD_VERSION }));
}
