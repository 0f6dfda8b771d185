// The names and the metadata of a snapshot's files.

import { SnapshotMetadataRecord } from "../../messages/data/snapshot.ts";
import type { Compression } from "../../options/compression.ts";
import type { Init } from "../../wire/types.ts";
import { FileError, inFile } from "../file-error.ts";
import type { AbortOptions } from "../io/abort.ts";
import { joinPath } from "../io/paths.ts";
import { currentBytes, type DirectoryView } from "../io/versions.ts";
import { lookAlike } from "../look-alikes.ts";
import { RECORD_VERSION } from "./data-file.ts";
import type { ElementSpec } from "./element.ts";

export const METADATA_FILE = "snapshot.metadata";
export const SPEC_FILE = "dataset_spec.pb";
export const DONE_FILE = "DONE";
export const ERROR_FILE = "ERROR";
export const CHUNKS_FOLDER = "chunks";
/** The run of a named legacy snapshot, and the start of its folder's name. */
export const NAMED_RUN = "custom";
export function namedFolder(snapshotName: string): string {
  return `${NAMED_RUN}-${snapshotName}`;
}

export function shardFolder(index: number): string {
  return `${String(index).padStart(8, "0")}.shard`;
}

export function dataFile(index: number): string {
  return `${String(index).padStart(8, "0")}.snapshot`;
}

/** What wrote a snapshot: the `SnapshotDataset` op, `Dataset.snapshot`, `Dataset.save`, or `distributed_save`. */
export type SnapshotFlavor = "legacy" | "snapshot" | "saved" | "distributed";

/** Data files that are read one after another. */
export interface Shard {
  files: string[];
  /** Its elements, where a name tells. */
  count?: number | undefined;
}

/** All that a snapshot's metadata and names say. */
export interface SnapshotLayout {
  flavor: SnapshotFlavor;
  version: number;
  spec: ElementSpec;
  /** Undefined unless it was recorded. */
  compression: Compression | undefined;
  shards: Shard[];
  /** All elements, where that was recorded. */
  count: number | undefined;
  /** A 403 that was taken for the end of the shards. It is the error to report if too few elements come. */
  denial?: FileError | undefined;
}

export function unfinished(file: string): FileError {
  const reason = "the snapshot is unfinished: it is still being written, or its writer died";
  return new FileError("UNFINISHED", reason, { file, option: "allowUnfinished" });
}

let microseconds: number | undefined;

export function decodeMetadata(bytes: Uint8Array, folder: string): SnapshotMetadataRecord {
  const place = { file: joinPath(folder, METADATA_FILE) };
  const other = lookAlike(bytes);
  if (other) throw new FileError("BAD_FORMAT", `expected a snapshot's metadata, found ${other}`, place);
  return inFile(place, () => SnapshotMetadataRecord.decode(bytes));
}

/** The metadata's bytes. A writer that replaces a snapshot first removes it or marks it as unfinished. */
export async function currentMetadata(
  view: DirectoryView,
  folder: string,
  options: AbortOptions,
): Promise<Uint8Array | undefined> {
  const path = joinPath(folder, METADATA_FILE);
  const bytes = await currentBytes(view, path, options);
  const isSettled = bytes && (isDistributedMetadata(bytes) || decodeMetadata(bytes, folder).finalized);
  return !isSettled && (await view.applyJournal(path, options)) ? currentBytes(view, path, options) : bytes;
}

/** Only a distributed snapshot keeps its metadata in text format. */
export function isDistributedMetadata(bytes: Uint8Array): boolean {
  return /\belement_spec\s*:/.test(new TextDecoder().decode(bytes));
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
