import { type CompressionOption, compressionAmong } from "../options/compression.ts";
import { flag, integer, oneOf, parseOptions, type Rule, refuseOption, text } from "../options/options.ts";
import { INT64 } from "../wire/scalars.ts";

/** The attributes of the `SnapshotDataset` op. For the sizes, the counts and the expiry, -1 means the default. */
export interface SnapshotDatasetOptions {
  /** None, GZIP or SNAPPY. Default none. */
  compression?: Exclude<CompressionOption, "ZLIB" | "zlib">;
  /** `auto` reads a finished snapshot, passes through while another is being written, and otherwise writes. */
  mode?: "auto" | "read" | "write" | "passthrough";
  /** Files read at once. Default 1. */
  numReaderThreads?: number;
  /** Files written at once. Default 1. */
  numWriterThreads?: number;
  /** The age at which an unfinished snapshot counts as abandoned. Default 86,400. */
  pendingSnapshotExpirySeconds?: number;
  /** Elements read ahead of the consumer. Default 1. */
  readerBufferSize?: number;
  /** Put before the path of each data file that is read. */
  readerPathPrefix?: string;
  /** Only the sum of the two seeds counts. With both 0, each shuffle differs. */
  seed?: bigint | number;
  seed2?: bigint | number;
  /** The size after which a new data file starts. Default 10 GiB. */
  shardSizeBytes?: number;
  /** Shuffles the list of files, never the elements within one. */
  shuffleOnRead?: boolean;
  /** Names the snapshot, in place of a hash of the graph. */
  snapshotName?: string;
  /** Elements that may wait for each file being written. Default 1. */
  writerBufferSize?: number;
  /** Put before the path of each data file that is written. */
  writerPathPrefix?: string;
}

/** Every option, with its default filled in. */
export interface SnapshotDatasetSettings extends Required<SnapshotDatasetOptions> {
  compression: "" | "GZIP" | "SNAPPY";
  seed: bigint;
  seed2: bigint;
}

export const DEFAULT_SETTINGS: Readonly<SnapshotDatasetSettings> = {
  compression: "",
  mode: "auto",
  numReaderThreads: 1,
  numWriterThreads: 1,
  pendingSnapshotExpirySeconds: 86_400,
  readerBufferSize: 1,
  readerPathPrefix: "",
  seed: 0n,
  seed2: 0n,
  shardSizeBytes: 10_737_418_240,
  shuffleOnRead: false,
  snapshotName: "",
  writerBufferSize: 1,
  writerPathPrefix: "",
};

/** The op takes -1 for the default. */
function countOrDefault(given: unknown, name: string): number {
  const isDefault = given === -1 || given === -1n;
  return isDefault ? (DEFAULT_SETTINGS[name as keyof SnapshotDatasetSettings] as number) : integer(1)(given, name);
}

function seed(given: unknown, name: string): bigint {
  const value = Number.isSafeInteger(given) ? BigInt(given as number) : given;
  return INT64.fits(value) ? (value as bigint) : refuseOption(name, "int64", given);
}

export const SNAPSHOT_DATASET_OPTIONS = {
  compression: /* @__PURE__ */ compressionAmong(["GZIP", "SNAPPY"]) as Rule<SnapshotDatasetSettings["compression"]>,
  mode: /* @__PURE__ */ oneOf(["auto", "read", "write", "passthrough"]),
  numReaderThreads: countOrDefault,
  numWriterThreads: countOrDefault,
  pendingSnapshotExpirySeconds: countOrDefault,
  readerBufferSize: countOrDefault,
  readerPathPrefix: text,
  seed,
  seed2: seed,
  shardSizeBytes: countOrDefault,
  shuffleOnRead: flag,
  snapshotName: text,
  writerBufferSize: countOrDefault,
  writerPathPrefix: text,
};

/** Checks the options and fills in the defaults. Throws `EncodeError`. */
export function snapshotDatasetSettings(options: SnapshotDatasetOptions): SnapshotDatasetSettings {
  return { ...DEFAULT_SETTINGS, ...parseOptions(options, SNAPSHOT_DATASET_OPTIONS) };
}
