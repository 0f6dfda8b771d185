import type { CardinalityOptions_ComputeLevel } from "../../messages/data/dataset-options.ts";
import { parseOptions } from "../../options/options.ts";
import type { Columns } from "../../tensor/example-parser/example-parser.ts";
import type { ColumnSpec } from "../../tensor/example-parser/spec.ts";
import { refuseValue } from "../../wire/errors.ts";
import { FileError, hasCode, notFound, throwError } from "../file-error.ts";
import type { ShardPath } from "../find/dataset-info.ts";
import { findDataset, lostShard } from "../find/datasets.ts";
import { type Finder, finding } from "../find/finder.ts";
import { parseShardName } from "../find/names.ts";
import type { AbortOptions } from "../io/abort.ts";
import { mapLimited } from "../io/concurrency.ts";
import type { AnyDirectory } from "../io/directory.ts";
import { baseName, portablePath } from "../io/paths.ts";
import { type RandomAccessFile, READ_OPTIONS, type ReadOptions } from "../io/source.ts";
import { blameReplacement, reopener, replaced, versionCheck } from "../io/versions.ts";
import { ColumnBatches } from "../records/columns.ts";
import { FRAME_BYTES, HEADER_BYTES } from "../records/framing.ts";
import {
  mayReadHeaders,
  type RecordAtOptions,
  recordCardinality,
  UNKNOWN_CARDINALITY,
} from "../records/random-access.ts";
import { BATCH_OPTIONS, type Batching, batchesFrom, recordBatches } from "../records/read.ts";
import { COMPRESSION_OPTIONS, RECORD_OPTIONS } from "../records/scan.ts";
import { CursorKeeper } from "./cursor.ts";
import {
  PASS_OPTIONS,
  type PassRun,
  type PassSettings,
  passRuns,
  type ShardBatchOptions,
  type ShardRecordOptions,
} from "./pass.ts";
import type { ShardFile } from "./reader.ts";

/** The options of `openShards`. They hold for each later call that does not give its own. */
export type OpenShardsOptions = RecordAtOptions;

/** TFRecord files that are read as one dataset. Each call that yields starts a pass of its own. */
export interface Shards {
  /** The files' paths in the directory, in the order in which they are read. */
  readonly names: readonly string[];
  /** Yields each record in memory of its own. */
  records(options?: ShardRecordOptions): AsyncGenerator<Uint8Array>;
  /** Yields arrays of records, which is faster. */
  batches(options?: ShardBatchOptions): AsyncGenerator<Uint8Array[]>;
  /** Yields what `exampleParser(spec)` gives for each batch. */
  columns<const Spec extends Record<string, ColumnSpec>>(
    spec: Spec,
    options?: ShardBatchOptions,
  ): AsyncGenerator<Columns<Spec>>;
  /** The number of records that `dataset_info.json` states, or else the sum of each file's `recordCardinality`. */
  cardinality(level?: CardinalityOptions_ComputeLevel, options?: OpenShardsOptions): Promise<number>;
}

function patternsOf(pattern: string | readonly string[]): readonly string[] {
  const patterns = Array.isArray(pattern) ? pattern : [pattern];
  if (patterns.length > 0 && patterns.every((each) => typeof each === "string")) return patterns;
  return refuseValue("pattern", 'a pattern such as "train-*" or "train@8", or an array of some', pattern);
}

const SUBJECT = "set of shards";

/** A file that does not stream may be held in memory. Beyond this total, such files are let go and opened again. */
const MOST_KEPT_BYTES = 0x2000000;

/** Apart, so that the function which it gives keeps nothing else alive. */
function keeping(file: RandomAccessFile): ShardFile["open"] {
  return async () => file;
}

/**
 * Nothing in a set names its version. So all its files are opened at the start, and each keeps to what it was then.
 * One that is absent goes to `onLost`.
 */
export async function openShardFiles(
  finder: Finder,
  paths: readonly ShardPath[],
  onLost: (error: FileError) => void,
): Promise<ShardFile[]> {
  const { directory, settings } = finder;
  let kept = 0;
  async function open(shard: ShardPath): Promise<ShardFile[]> {
    const { path } = shard;
    const file = await finder.open(path);
    if (!file) {
      const count = parseShardName(baseName(path))?.count;
      onLost(count ? lostShard(path, count) : notFound(path));
      return [];
    }
    if (!file.stream) kept += file.size;
    const isKept = file.stream || kept <= MOST_KEPT_BYTES;
    return [
      {
        ...shard,
        size: file.size,
        open: isKept ? keeping(file) : await reopener(directory, path, file, SUBJECT, settings),
      },
    ];
  }

  const [first] = paths.length > 0 ? await open(paths[0]) : [];
  const file = first && paths.length > 1 ? await first.open(settings) : undefined;
  const checkFirst = file && (await versionCheck(directory, first.path, file, SUBJECT, settings));
  const others = await mapLimited(paths.slice(1), open);
  // A writer removes the first file before it replaces any. If that one still stands, all are of its version.
  await checkFirst?.(settings);
  return [first ?? [], ...others].flat();
}

function openPatterns(
  directory: AnyDirectory,
  patterns: readonly string[],
  settings: ReadOptions,
): Promise<ShardFile[]> {
  return finding(directory, settings, async (finder) => {
    const files = new Map<string, ShardFile>();
    for (const pattern of patterns) {
      const { files: paths, lost } = await findDataset(finder, portablePath("", pattern));
      if (lost.length > 0) throw lost[0];

      /** A file that was there and has gone may have been replaced by a set with other names. */
      async function checkPaths(): Promise<void> {
        const now = await finding(directory, settings, (again) => findDataset(again, pattern));
        const isWhole = await finding(directory, settings, (again) => openShardFiles(again, now.files, throwError));
        if (isWhole && now.lost.length === 0) throw replaced(SUBJECT, pattern);
      }

      const opening = openShardFiles(finder, paths, throwError);
      for (const file of await opening.catch((error) => blameReplacement(error, checkPaths, settings))) {
        if (files.has(file.path)) {
          throw new FileError("AMBIGUOUS", "expected each file once, found this one twice", { file: file.path });
        }
        files.set(file.path, file);
      }
    }
    return [...files.values()];
  });
}

async function countRecords(
  files: readonly ShardFile[],
  level: CardinalityOptions_ComputeLevel | undefined,
  settings: OpenShardsOptions,
): Promise<number> {
  mayReadHeaders(level);
  let total = 0;
  for (const { length, isStandIn, open } of files) {
    const compression = isStandIn ? "" : settings.compression;
    const count = length ?? (await recordCardinality(await open(settings), level, { ...settings, compression }));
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
  options?: OpenShardsOptions,
): Promise<Shards> {
  const opening = parseOptions(options, READ_OPTIONS, COMPRESSION_OPTIONS);
  const { compression: _, ...reading } = opening;
  const patterns = patternsOf(pattern);
  const files = await openPatterns(directory, patterns, reading);

  /** A file that is gone is lost, unless the patterns now give a whole set that has it again or has others. */
  async function checkVersion({ signal }: AbortOptions): Promise<void> {
    const now = await openPatterns(directory, patterns, { ...reading, signal });
    const sizes = new Map(files.map(({ path, size }) => [path, size]));
    if (now.length >= files.length || now.some(({ path, size }) => sizes.get(path) !== size)) {
      throw replaced(SUBJECT, patterns.join(", "));
    }
  }

  function runsOf(keeper: CursorKeeper, settings: PassSettings): AsyncGenerator<PassRun> {
    const explain = async (error: unknown): Promise<never> =>
      hasCode(error, "NOT_FOUND") ? blameReplacement(error, checkVersion, settings) : throwError(error);
    return passRuns(files, keeper, settings, explain);
  }

  function batching(own: ShardBatchOptions | undefined): Batching<PassRun> {
    const settings = { ...opening, ...parseOptions(own, READ_OPTIONS, RECORD_OPTIONS, PASS_OPTIONS, BATCH_OPTIONS) };
    const keeper = new CursorKeeper();
    return {
      settings,
      runs: runsOf(keeper, settings),
      onTaken: (run, count) => keeper.move(run.place, run.skip + count),
    };
  }

  return {
    names: files.map(({ path }) => path),

    async *records(own) {
      const settings = { ...opening, ...parseOptions(own, READ_OPTIONS, RECORD_OPTIONS, PASS_OPTIONS) };
      const keeper = new CursorKeeper();
      for await (let { frames, lengths, place, skip } of runsOf(keeper, settings)) {
        let start = HEADER_BYTES;
        for (const length of lengths) {
          settings.signal?.throwIfAborted();
          keeper.move(place, ++skip);
          yield frames.slice(start, start + length);
          start += FRAME_BYTES + length;
        }
      }
    },

    batches: (own) => batchesFrom(() => batching(own), recordBatches),

    columns: (spec, own) =>
      batchesFrom(
        () => batching(own),
        (settings) => new ColumnBatches(spec, settings),
      ),

    cardinality: async (level, own) =>
      countRecords(files, level, { ...opening, ...parseOptions(own, READ_OPTIONS, COMPRESSION_OPTIONS) }),
  };
}
