// A folder of TensorFlow Datasets lists its splits in `dataset_info.json`, the JSON form of its DatasetInfo message.

import { mismatch, show } from "../../wire/errors.ts";
import { FileError } from "../file-error.ts";
import { childPath, portablePath } from "../io/paths.ts";
import { readJson } from "../io/source.ts";
import type { Finder } from "./finder.ts";
import { MOST_SHARDS } from "./names.ts";

/** A file of a set, with its number of records if something states that. */
export interface ShardPath {
  path: string;
  length?: number | undefined;
  /** It is plain, whatever the set's compression. */
  isStandIn?: boolean;
}

interface SplitInfo {
  name: string;
  filepathTemplate?: unknown;
  shardLengths?: unknown;
  /** Older files have only this. */
  numShards?: unknown;
}

/** What we use of the file. */
export interface DatasetInfo {
  folder: string;
  file: string;
  name: string;
  formats: unknown[];
  splits: SplitInfo[];
}

export const DATASET_INFO = "dataset_info.json";

const DEFAULT_TEMPLATE = "{DATASET}-{SPLIT}.{FILEFORMAT}-{SHARD_X_OF_Y}";

/** Undefined if the folder has no such file, or another library's: Hugging Face's has the same name. */
export async function findDatasetInfo(finder: Finder, folder: string): Promise<DatasetInfo | undefined> {
  const found = await finder.open(childPath(folder, DATASET_INFO));
  if (!found) return undefined;
  const file = found.name as string;
  const { name, splits, fileFormat, alternativeFileFormats = [] } = Object(await readJson(found, finder.settings));
  if (typeof name !== "string" || !Array.isArray(splits) || splits.length === 0) return undefined;
  const formats = [fileFormat || "tfrecord", alternativeFileFormats].flat();
  return { folder, file, name, formats, splits: splits.map((split) => Object(split)) };
}

/** The splits' names, for a message. */
export function splitNames({ splits }: DatasetInfo): string {
  return splits.map(({ name }) => show(name)).join(", ");
}

/** JSON holds a 64-bit integer as text. */
function countIn(file: string, value: unknown, most = Number.MAX_SAFE_INTEGER): number {
  if (typeof value !== "object" && /^\d+$/.test(String(value)) && Number(value) <= most) return Number(value);
  throw new FileError("BAD_FORMAT", mismatch("a split's count of records or of shards", value), { file });
}

/** The files of one split. */
export function splitPaths({ folder, file, name, formats }: DatasetInfo, split: SplitInfo): ShardPath[] {
  if (!formats.includes("tfrecord")) {
    throw new FileError("UNSUPPORTED", mismatch('a dataset in the format "tfrecord"', formats[0]), { file });
  }
  const lengths = [split.shardLengths ?? []].flat().map((length) => countIn(file, length));
  const count = lengths.length || countIn(file, split.numShards ?? 0, MOST_SHARDS);
  if (count === 0)
    throw new FileError("BAD_FORMAT", `expected the shards of ${show(split.name)}, found none`, { file });
  const padded = (number: number): string => String(number).padStart(Math.max(5, String(count).length), "0");
  const template = String(split.filepathTemplate || DEFAULT_TEMPLATE);
  return Array.from({ length: count }, (_, index) => {
    const values: Record<string, string> = {
      "{DATASET}": name,
      "{SPLIT}": split.name,
      "{FILEFORMAT}": "tfrecord",
      "{SHARD_INDEX}": padded(index),
      "{NUM_SHARDS}": padded(count),
      "{SHARD_X_OF_Y}": `${padded(index)}-of-${padded(count)}`,
    };
    const path = template.replace(/\{\w+\}/g, (variable) => values[variable] ?? variable);
    return { path: portablePath(folder, path), length: lengths[index] };
  });
}

/** The error for a shard that does not hold the number of records that is stated for it, if it does not. */
export function wrongLength({ path, length }: ShardPath, found: number): FileError | undefined {
  if (length === undefined || length === found) return undefined;
  const reason = `expected the ${length} records that ${DATASET_INFO} states, found ${found}`;
  return new FileError(found < length ? "TRUNCATED" : "BAD_FORMAT", reason, { file: path });
}
