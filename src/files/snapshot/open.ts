import type { CardinalityOptions_ComputeLevel } from "../../messages/data/dataset-options.ts";
import { anyCompression, type CompressionOption } from "../../options/compression.ts";
import { flag, integer, type Parsed, parseOptions, text, workerShard } from "../../options/options.ts";
import type { OwnedTensor, Tensor } from "../../tensor/dtypes.ts";
import { FileError, hasCode, notFound, throwError } from "../file-error.ts";
import type { AbortOptions } from "../io/abort.ts";
import { type AnyDirectory, type Directory, listFolder, openFile } from "../io/directory.ts";
import { baseName, childPath, joinPath, portablePath } from "../io/paths.ts";
import { laterSettings, type RandomAccessFile, READ_OPTIONS, type ReadOptions } from "../io/source.ts";
import { blameReplacement, type DirectoryView, search } from "../io/versions.ts";
import { mayReadHeaders, UNKNOWN_CARDINALITY } from "../records/random-access.ts";
import { nester } from "./composite.ts";
import { countDataFile, type DataFormat, readDataFile } from "./data-file.ts";
import { componentSpecs, type Element, type ElementSpec, flatSpec } from "./element.ts";
import { type FoundLayout, findLayout } from "./find-layout.ts";
import { checkIndex, hasIndexComponent, INDEX_SPEC } from "./index-component.ts";
import { interleave } from "./interleave.ts";
import { METADATA_FILE, namedFolder, type SnapshotFlavor } from "./layout.ts";
import { checkedSpec } from "./spec.ts";

/** The options of a snapshot's `elements` and `components`. */
export interface SnapshotReadOptions extends ReadOptions {
  /**
   * Shards read in turn. TensorFlow's default is its machine's CPU count. Ours is 1, one shard after another, except
   * where the elements are stored behind their index: then it is all shards, which gives the order they were put in.
   */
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

/** An open snapshot, whose elements have the type `T`. */
export interface Snapshot<T = Element<OwnedTensor>> {
  readonly flavor: SnapshotFlavor;
  readonly elementSpec: ElementSpec;
  /** The paths of the data files, shard by shard. */
  readonly files: readonly string[];
  elements(options?: SnapshotReadOptions): AsyncGenerator<T>;
  /** Each element as the flat list of tensors that stores it, with the index that `Dataset.snapshot` may add. */
  components(options?: SnapshotReadOptions): AsyncGenerator<OwnedTensor[]>;
  /**
   * The elements of the whole snapshot, or `UNKNOWN_CARDINALITY`. The low level, the default, reads nothing more.
   * The moderate level may hop over record headers.
   */
  cardinality(level?: CardinalityOptions_ComputeLevel, options?: AbortOptions): Promise<number>;
}

const ORDER_OPTIONS = { cycleLength: /* @__PURE__ */ integer(1), shard: workerShard };

const OPEN_OPTIONS = { name: text, compression: anyCompression, elementSpec: checkedSpec, allowUnfinished: flag };

export type SnapshotSettings = Parsed<[typeof READ_OPTIONS, typeof ORDER_OPTIONS, typeof OPEN_OPTIONS]>;

type Convert<T> = (components: Tensor[]) => T;

function checkCount(recorded: number | undefined, found: number, file: string | undefined): void {
  if (recorded === undefined || recorded === found) return;
  const code = found < recorded ? "TRUNCATED" : "BAD_FORMAT";
  throw new FileError(code, `expected ${recorded} elements, found ${found}`, { file });
}

/** `readAhead` is how many elements of each open shard are read before they are asked for. */
export async function snapshotOf(
  directory: Directory,
  { layout, checkVersion }: FoundLayout,
  opening: SnapshotSettings,
  readAhead = 0,
): Promise<Snapshot> {
  const compression = opening.compression ?? layout.compression;
  const stored = componentSpecs(layout.spec);
  const isIndexInferred =
    !opening.elementSpec &&
    (await hasIndexComponent(directory, layout, compression, opening).catch((error) =>
      blameReplacement(error, checkVersion, opening),
    ));
  const ownSpec = isIndexInferred ? flatSpec(stored.slice(1).map(({ dtype }) => dtype)) : layout.spec;
  const elementSpec = opening.elementSpec ?? ownSpec;
  const wanted = componentSpecs(elementSpec);
  const hasIndex = layout.flavor === "snapshot" && stored.length === wanted.length + 1;
  const components = hasIndex ? [INDEX_SPEC, ...wanted] : wanted;
  const format: DataFormat = { version: layout.version, compression, components };
  const files = layout.shards.flatMap((shard) => shard.files);
  // The other flavors put each version in a run of its own, which stays as it is.
  const reusesPaths = layout.flavor === "legacy" || layout.flavor === "distributed";

  /** An open file keeps to its version, so it is the snapshot's if that still stands afterwards. */
  async function openData(path: string, options: AbortOptions): Promise<RandomAccessFile> {
    const file = await openFile(directory, path, options);
    if (reusesPaths) await checkVersion(options);
    return file;
  }

  async function* readShard<T>(at: number, options: ReadOptions, convert: Convert<T>): AsyncGenerator<T> {
    const shard = layout.shards[at];
    let count = 0;
    function accept(components: Tensor[]): T {
      if (isIndexInferred) checkIndex(components, at + count * layout.shards.length);
      count++;
      return convert(components);
    }
    for (const path of shard.files) {
      yield* readDataFile(await openData(path, options), format, options, accept);
    }
    checkCount(shard.count, count, shard.files[0]);
  }

  async function* read<T>(
    own: SnapshotReadOptions | undefined,
    converter: (options: ReadOptions) => Convert<T>,
  ): AsyncGenerator<T> {
    const options = { ...opening, ...parseOptions(own, READ_OPTIONS, ORDER_OPTIONS) };
    const convert = converter(options);
    const {
      cycleLength = (hasIndex && files.length) || 1,
      shard: { index: worker, count: workers } = { index: 0, count: 1 },
    } = options;
    // With a shard for everyone, workers read different files. Otherwise all read everything and take turns,
    // as they must without a listing, where only the total shows that no shard was missed.
    const splitsFiles = workers > 1 && layout.shards.length >= workers && directory.list !== undefined;
    const shards = [...layout.shards.keys()].filter((at) => !splitsFiles || at % workers === worker);
    const inputs = shards.map((at) => () => readShard(at, options, convert));
    let count = 0;
    try {
      for await (const value of interleave(inputs, cycleLength, readAhead)) {
        options.signal?.throwIfAborted();
        if (count++ % workers === worker || splitsFiles) yield value;
      }
      if (layout.denial && count < (layout.count ?? 0)) throw layout.denial;
      if (!splitsFiles) checkCount(layout.count, count, files.at(-1));
    } catch (error) {
      await blameReplacement(error, checkVersion, options);
    }
    // A user's own directory may read by path, and so follow a replacement within one file.
    if (reusesPaths) await checkVersion(options);
  }

  async function countFiles(options: ReadOptions): Promise<number> {
    let total = 0;
    for (const shard of layout.shards) {
      for (const path of shard.files) {
        const count = shard.count ?? (await countDataFile(await openData(path, options), format, options));
        if (count === UNKNOWN_CARDINALITY) return count;
        total += count;
      }
    }
    return total;
  }

  return {
    flavor: layout.flavor,
    elementSpec,
    files,
    components: (own) => read(own, () => (components) => components as OwnedTensor[]),
    elements: (own) =>
      read(own, (options) => {
        const nest = nester(elementSpec, options);
        return (components) => nest((hasIndex ? components.slice(1) : components).values());
      }),
    async cardinality(level, own) {
      const options = laterSettings(opening, own);
      const mayRead = mayReadHeaders(level);
      if (layout.count !== undefined || !mayRead) return layout.count ?? UNKNOWN_CARDINALITY;
      return countFiles(options).catch((error) => blameReplacement(error, checkVersion, options));
    },
  };
}

/** The folders right inside a folder that hold a snapshot, as the two caching flavors make them. */
export async function snapshotFolders(view: DirectoryView, folder: string, options: AbortOptions): Promise<string[]> {
  const folders: string[] = [];
  for (const name of view.list ? await listFolder(view, folder, options) : []) {
    const path = childPath(folder, name);
    // One odd name does not hide the snapshot beside it.
    const metadata = await view
      .open(childPath(path, METADATA_FILE), options)
      .catch((error) => (hasCode(error, "BAD_PATH") ? undefined : throwError(error)));
    if (metadata) folders.push(path);
  }
  return folders;
}

/** Opens the snapshot in a folder, or the one right inside it. */
export async function openSnapshotIn<T = Element<OwnedTensor>>(
  view: DirectoryView,
  root: string,
  settings: SnapshotSettings,
): Promise<Snapshot<T>> {
  const { name } = settings;
  let found: FoundLayout | undefined;
  for (const folder of name === undefined ? [""] : [name, namedFolder(name)]) {
    found ??= await findLayout(view, portablePath(root, folder), settings);
  }
  const folders = found || name !== undefined ? [] : await snapshotFolders(view, root, settings);
  if (folders.length > 1) {
    throw new FileError("AMBIGUOUS", `expected one snapshot, found ${folders.map(baseName).join(", ")}`, {
      option: "name",
    });
  }
  if (folders.length === 1) found = await findLayout(view, folders[0], settings);
  if (!found) throw notFound(joinPath(root, name ?? "", METADATA_FILE));
  return (await snapshotOf(view, found, settings)) as Snapshot<T>;
}

/**
 * Opens a tf.data snapshot of any flavor. An unfinished or failed one is a `FileError`, never a wait.
 * `T` is the type of its elements, which is not checked.
 */
export async function openSnapshot<T = Element<OwnedTensor>>(
  directory: AnyDirectory,
  options: OpenSnapshotOptions = {},
): Promise<Snapshot<T>> {
  const settings = parseOptions(options, READ_OPTIONS, ORDER_OPTIONS, OPEN_OPTIONS);
  return search(directory, (view) => openSnapshotIn<T>(view, "", settings));
}
