// A folder of TensorFlow Datasets lists its splits in `dataset_info.json`, the JSON form of its DatasetInfo message.
import { mismatch, show } from "../../wire/errors.ts";
import { checkSize, FileError } from "../file-error.ts";
import { type AnyDirectory, findFile } from "../io/directory.ts";
import { joinPath } from "../io/paths.ts";
import { type ReadOptions, readAll } from "../io/source.ts";
import { MOST_SHARDS } from "./names.ts";

/** A file of a set, with its number of records if something states that. */
export interface ShardPath {
  path: string;
  length?: number | undefined;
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

const DEFAULT_TEMPLATE = "{DATASET}-{SPLIT}.{FILEFORMAT}-{SHARD_X_OF_Y}";

/** Undefined if the folder has no such file, or another library's: Hugging Face's has the same name. */
export async function findDatasetInfo(
  directory: AnyDirectory,
  folder: string,
  options: ReadOptions,
): Promise<DatasetInfo | undefined> {
  const found = await findFile(directory, joinPath(folder, "dataset_info.json"), options);
  if (!found) return undefined;
  const file = found.name as string;
  checkSize("a dataset's description", found.size, options, { file });
  const text = new TextDecoder().decode(await readAll(found, options));
  try {
    const { name, splits, fileFormat, alternativeFileFormats = [] } = Object(JSON.parse(text));
    if (typeof name !== "string" || !Array.isArray(splits) || splits.length === 0) return undefined;
    const formats = [fileFormat || "tfrecord", alternativeFileFormats].flat();
    return { folder, file, name, formats, splits: splits.map((split) => Object(split)) };
  } catch (error) {
    throw new FileError("BAD_FORMAT", `expected JSON, found other text (${(error as Error).message})`, { file }, error);
  }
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
    return { path: joinPath(folder, path), length: lengths[index] };
  });
}
