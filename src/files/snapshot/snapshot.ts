import { type CompressionOption, compressionOption, integerOption, refuseOption } from "../../graph/options.ts";
import type { CardinalityOptions_ComputeLevel } from "../../messages/data/dataset-options.ts";
import type { Tensor } from "../../tensor/dtypes.ts";
import { FileError } from "../file-error.ts";
import type { AbortOptions } from "../io/abort.ts";
import { type Directory, openFile } from "../io/directory.ts";
import type { ReadOptions } from "../io/source.ts";
import { mayReadHeaders, UNKNOWN_CARDINALITY } from "../records/cardinality.ts";
import { countDataFile, type DataFormat, readDataFile } from "./data-file.ts";
import { componentSpecs, type Element, type ElementSpec } from "./element.ts";
import { interleave } from "./interleave.ts";
import type { Layout, Shard, SnapshotFlavor } from "./layout.ts";
import { nester } from "./nest.ts";

export interface SnapshotReadOptions extends ReadOptions {
  /** Shards read in turn. TensorFlow's default is its machine's CPU count; ours is 1, one shard after another. */
  cycleLength?: number;
  /** Reads only this worker's part. Between them, workers 0 to `count - 1` get each element once. */
  shard?: { index: number; count: number };
}

/** Read options given here are the defaults of `elements` and `components`. */
export interface OpenSnapshotOptions extends SnapshotReadOptions {
  /** Which snapshot, if the directory holds several: its folder, or a legacy snapshot's name. */
  name?: string;
  /** By default it is detected. */
  compression?: CompressionOption;
  /** The structure of the elements, for a snapshot that does not store it. */
  elementSpec?: ElementSpec;
  /** Reads what an unfinished or failed snapshot holds so far. */
  allowUnfinished?: boolean;
}

export interface Snapshot {
  readonly flavor: SnapshotFlavor;
  readonly elementSpec: ElementSpec;
  /** The paths of the data files, in the order in which they are read by default. */
  readonly files: readonly string[];
  elements(options?: SnapshotReadOptions): AsyncGenerator<Element>;
  /** Each element as the flat list of tensors that stores it. */
  components(options?: SnapshotReadOptions): AsyncGenerator<Tensor[]>;
  /**
   * The elements of the whole snapshot, or `UNKNOWN_CARDINALITY`. The low level, the default, reads nothing more.
   * The moderate level may hop over record headers.
   */
  cardinality(level?: CardinalityOptions_ComputeLevel, options?: AbortOptions): Promise<number>;
}

function checkCount(recorded: number | undefined, found: number, file: string | undefined): void {
  if (recorded === undefined || recorded === found) return;
  throw new FileError(found < recorded ? "TRUNCATED" : "BAD_FORMAT", `expected ${recorded} elements, found ${found}`, {
    file,
  });
}

/** `readAhead` is how many elements of each open shard are read before they are asked for. */
export function snapshotOf(
  directory: Directory,
  layout: Layout,
  opening: OpenSnapshotOptions,
  readAhead = 0,
): Snapshot {
  const elementSpec = opening.elementSpec ?? layout.spec;
  const wanted = componentSpecs(elementSpec);
  // Without a shard function, Dataset.snapshot stores each element behind its index.
  const dropsIndex = layout.flavor === "snapshot" && componentSpecs(layout.spec).length === wanted.length + 1;
  const format: DataFormat = {
    version: layout.version,
    compression: opening.compression === undefined ? layout.compression : compressionOption(opening.compression),
    components: dropsIndex ? [{ dtype: "int64", shape: [] }, ...wanted] : wanted,
  };
  const files = layout.shards.flatMap((shard) => shard.files);

  async function* readShard<T>(
    shard: Shard,
    options: ReadOptions,
    convert: (components: Tensor[]) => T,
  ): AsyncGenerator<T> {
    let count = 0;
    for (const path of shard.files) {
      const file = await openFile(directory, path, options);
      for await (const value of readDataFile(file, format, options, (all) =>
        convert(dropsIndex ? all.slice(1) : all),
      )) {
        count++;
        yield value;
      }
    }
    checkCount(shard.count, count, shard.files[0]);
  }

  async function* read<T>(options: SnapshotReadOptions, convert: (components: Tensor[]) => T): AsyncGenerator<T> {
    const cycleLength = integerOption("cycleLength", options.cycleLength ?? 1, 1);
    const workers = integerOption("shard.count", options.shard ? options.shard.count : 1, 1);
    const worker = integerOption("shard.index", options.shard ? options.shard.index : 0, 0);
    if (worker >= workers) refuseOption("shard.index", `a number below ${workers}`, worker);
    // With a shard for everyone, workers read different files. Otherwise all read everything and take turns.
    const splitsFiles = workers > 1 && layout.shards.length >= workers;
    const shards = layout.shards.filter((_, index) => !splitsFiles || index % workers === worker);
    let count = 0;
    for await (const value of interleave(
      shards.map((shard) => () => readShard(shard, options, convert)),
      cycleLength,
      readAhead,
    )) {
      options.signal?.throwIfAborted();
      if (count++ % workers === worker || splitsFiles) yield value;
    }
    if (!splitsFiles) checkCount(layout.count, count, files.at(-1));
  }

  return {
    flavor: layout.flavor,
    elementSpec,
    files,
    components: (options) => read({ ...opening, ...options }, (components) => components),
    elements(options) {
      const settings = { ...opening, ...options };
      const nest = nester(elementSpec, settings);
      return read(settings, (components) => nest(components.values()));
    },
    async cardinality(level, { signal } = opening) {
      const mayRead = mayReadHeaders(level);
      if (layout.count !== undefined || !mayRead) return layout.count ?? UNKNOWN_CARDINALITY;
      let total = 0;
      for (const shard of layout.shards) {
        for (const path of shard.files) {
          const count =
            shard.count ?? (await countDataFile(await openFile(directory, path, { signal }), format, { signal }));
          if (count === UNKNOWN_CARDINALITY) return count;
          total += count;
        }
      }
      return total;
    },
  };
}
