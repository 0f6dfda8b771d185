import type { CardinalityOptions_ComputeLevel } from "../../messages/data/dataset-options.ts";
import { compressionOption } from "../../options/compression.ts";
import { refuseValue } from "../../wire/errors.ts";
import { FileError } from "../file-error.ts";
import type { AbortOptions } from "../io/abort.ts";
import { type AnyDirectory, findFile } from "../io/directory.ts";
import { laterOptions } from "../io/later-options.ts";
import { joinPath } from "../io/paths.ts";
import { search } from "../io/search.ts";
import { checkReadOptions } from "../io/source.ts";
import { blameReplacement, hasCode, reopening, replaced } from "../io/versions.ts";
import { mayReadHeaders, recordCardinality, UNKNOWN_CARDINALITY } from "../records/cardinality.ts";
import type { RecordAtOptions } from "../records/record-index.ts";
import type { CursorKeeper } from "./cursor.ts";
import type { ShardPath } from "./dataset-info.ts";
import { findShards } from "./find-shards.ts";
import { batchesOf, recordsOf } from "./hand-over.ts";
import { familyOf, standsInFor, workFile } from "./names.ts";
import { type Stretch, stretchesOf } from "./pass.ts";
import type { ShardBatchOptions, ShardRecordOptions } from "./pass-options.ts";
import { openShardFiles, type ShardFile } from "./shard-files.ts";

/** The options of `openShards`. They hold for each later call that does not give its own. */
export type OpenShardsOptions = RecordAtOptions;

/** TFRecord files that are read as one dataset. Each call of `records` or `batches` starts a pass of its own. */
export interface Shards {
  /** The files' paths in the directory, in the order in which they are read. */
  readonly names: readonly string[];
  /** Yields each record in memory of its own. */
  records(options?: ShardRecordOptions): AsyncGenerator<Uint8Array>;
  /** Yields arrays of records, which is faster. */
  batches(options?: ShardBatchOptions): AsyncGenerator<Uint8Array[]>;
  /** The number of records that `dataset_info.json` states, or else the sum of each file's `recordCardinality`. */
  cardinality(level?: CardinalityOptions_ComputeLevel, options?: OpenShardsOptions): Promise<number>;
}

function patternsOf(pattern: string | readonly string[]): readonly string[] {
  const patterns = Array.isArray(pattern) ? pattern : [pattern];
  if (patterns.length > 0 && patterns.every((each) => typeof each === "string")) return patterns;
  return refuseValue("pattern", 'a pattern such as "train-*" or "train@8", or an array of some', pattern);
}

/** What a pattern may mean if it turns out to lack a file: one that has an `@` in its name, or a set's stand-in. */
async function otherPath(
  directory: AnyDirectory,
  pattern: string,
  [{ path }]: readonly ShardPath[],
  options: AbortOptions,
): Promise<string | undefined> {
  const family = familyOf(path);
  if (!family || !/@\d+[^/]*$/.test(pattern)) return undefined;
  for (const other of [joinPath(pattern), workFile(family, "new")]) {
    if (await findFile(directory, other, options)) return other;
  }
  return undefined;
}

async function openPattern(directory: AnyDirectory, pattern: string, options: OpenShardsOptions): Promise<ShardFile[]> {
  const paths = await findShards(directory, pattern, options);
  return openShardFiles(directory, paths, options).catch(async (error) => {
    const path = hasCode(error, "NOT_FOUND") && (await otherPath(directory, pattern, paths, options));
    if (path) return openShardFiles(directory, [{ path }], options);
    return blameReplacement(error, () => checkPaths(directory, pattern, paths, options), options);
  });
}

/** Throws `CHANGED` if the pattern now stands for other files. */
async function checkPaths(
  directory: AnyDirectory,
  pattern: string,
  paths: readonly ShardPath[],
  options: OpenShardsOptions,
): Promise<void> {
  const now = await findShards(directory, pattern, options);
  const known = new Set(paths.map(({ path }) => path));
  if (now.some(({ path }) => !known.has(path))) throw replaced("set of shards", pattern);
}

async function openFiles(
  directory: AnyDirectory,
  patterns: readonly string[],
  options: OpenShardsOptions,
): Promise<ShardFile[]> {
  const files = new Map<string, ShardFile>();
  for (const pattern of patterns) {
    const opened = await reopening(() => search(directory, (searched) => openPattern(searched, pattern, options)));
    for (const file of opened) {
      if (files.has(file.path)) {
        throw new FileError("AMBIGUOUS", "expected each file once, found this one twice", { file: file.path });
      }
      files.set(file.path, file);
    }
  }
  return [...files.values()];
}

async function countRecords(
  files: readonly ShardFile[],
  level: CardinalityOptions_ComputeLevel | undefined,
  options: OpenShardsOptions,
): Promise<number> {
  mayReadHeaders(level);
  let total = 0;
  for (const { path, length, open } of files) {
    const compression = standsInFor(path) ? "" : options.compression;
    const count = length ?? (await recordCardinality(await open(options), level, { ...options, compression }));
    if (count === UNKNOWN_CARDINALITY) return count;
    total += count;
  }
  return total;
}

/**
 * Opens TFRecord files as one dataset. The pattern is one such as `train-*` or `train@8`, a prefix, a folder, or a split
 * of a TensorFlow Datasets folder. By default it is the whole directory. A shard that is lost is a `NOT_FOUND`.
 */
export async function openShards(
  directory: AnyDirectory,
  pattern: string | readonly string[] = "",
  options: OpenShardsOptions = {},
): Promise<Shards> {
  checkReadOptions(options);
  if (options.compression !== undefined) compressionOption(options.compression);
  for (const name of ["shard", "shuffle", "cursor", "batchSize", "onDamage", "growing", "offset"]) {
    const given = (options as Record<string, unknown>)[name];
    if (given !== undefined) refuseValue(`options.${name}`, "this option in a call of records or batches", given);
  }
  const patterns = patternsOf(pattern);
  const files = await openFiles(directory, patterns, options);

  async function checkVersion({ signal }: AbortOptions): Promise<void> {
    const now = await openFiles(directory, patterns, { ...options, signal });
    // A file that is gone is lost, unless the patterns now give a whole set that has it again or has others.
    const sizes = new Map(files.map(({ path, size }) => [path, size]));
    if (now.length >= files.length || now.some(({ path, size }) => sizes.get(path) !== size)) {
      throw replaced("set of shards", patterns.join(", "));
    }
  }

  async function* pass(keeper: CursorKeeper, reading: ShardRecordOptions): AsyncGenerator<Stretch> {
    try {
      yield* stretchesOf(files, keeper, reading);
    } catch (error) {
      if (hasCode(error, "NOT_FOUND")) await blameReplacement(error, checkVersion, reading);
      throw error;
    }
  }

  return {
    names: files.map(({ path }) => path),
    records: (own) => recordsOf({ opening: options, pass }, own),
    batches: (own) => batchesOf({ opening: options, pass }, own),
    cardinality: async (level, own) => countRecords(files, level, laterOptions(options, own)),
  };
}
