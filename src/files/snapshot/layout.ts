import type { Compression } from "../../options/compression.ts";
import { FileError } from "../file-error.ts";
import type { ElementSpec } from "./element.ts";

/** What wrote a snapshot: the `SnapshotDataset` op, `Dataset.snapshot`, `Dataset.save`, or `distributed_save`. */
export type SnapshotFlavor = "legacy" | "snapshot" | "saved" | "distributed";

/** Data files that are read one after another. */
export interface Shard {
  files: string[];
  /** Its elements, where a name tells. */
  count?: number | undefined;
}

/** All that a snapshot's metadata and names say. */
export interface Layout {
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
  return new FileError("UNFINISHED", `${reason} (option allowUnfinished reads what is there)`, { file });
}
