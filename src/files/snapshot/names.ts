export const METADATA_FILE = "snapshot.metadata";
export const SPEC_FILE = "dataset_spec.pb";
export const DONE_FILE = "DONE";
export const ERROR_FILE = "ERROR";
export const CHUNKS_FOLDER = "chunks";
/** The run of a named legacy snapshot, and the start of its folder's name. */
export const NAMED_RUN = "custom";
/** Holds a whole new snapshot while it is being copied over an old one. */
export const STAGING_FOLDER = "staging";

export function namedFolder(snapshotName: string): string {
  return `${NAMED_RUN}-${snapshotName}`;
}

export function shardFolder(index: number): string {
  return `${String(index).padStart(8, "0")}.shard`;
}

export function dataFile(index: number): string {
  return `${String(index).padStart(8, "0")}.snapshot`;
}
