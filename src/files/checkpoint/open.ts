import type { TrackableObjectGraph } from "../../messages/model/trackable-object-graph.ts";
import { parseOptions } from "../../options/options.ts";
import type { DType, OwnedTensor } from "../../tensor/dtypes.ts";
import { refuseValue } from "../../wire/errors.ts";
import { type CheckpointFiles, findCheckpoint, prefixPath } from "../find/checkpoints.ts";
import type { AnyDirectory, Directory } from "../io/directory.ts";
import { laterSettings, READ_OPTIONS, type ReadOptions } from "../io/source.ts";
import { search } from "../io/versions.ts";
import { openBundle } from "./bundle.ts";
import { Contents } from "./contents.ts";
import type { Weight } from "./names.ts";
import { openSliceTables } from "./slice-tables.ts";
import { type OpenCheckpointOptions, TABLE_OPTIONS } from "./table.ts";
import type { Variables } from "./variables.ts";

/** An open checkpoint. Its tensors are read when they are asked for. */
export interface Checkpoint {
  /** The path that its files start with, within the directory. */
  readonly prefix: string;
  readonly version: 1 | 2;
  /** The tensors, by key. A dtype that is newer than this release shows as `unknown(77)`, and cannot be read. */
  readonly entries: ReadonlyMap<string, { dtype: DType; shape: number[] }>;
  /** Each variable once, under its own name. Variables that share a name become `name@object/path`. */
  weights(options?: ReadOptions): Promise<Map<string, Weight>>;
  /** Reads one tensor's bytes and no others, and checks them. It takes a name of `weights`, a key or an object path. */
  read(name: string, options?: ReadOptions): Promise<OwnedTensor>;
  /** Like `read` for several names. Tensors that lie close together are fetched in one request. */
  readMany(names: Iterable<string>, options?: ReadOptions): Promise<Map<string, OwnedTensor>>;
  /** How TensorFlow 2's objects hold one another. Undefined for a checkpoint of plain names. */
  objectGraph(options?: ReadOptions): Promise<TrackableObjectGraph | undefined>;
  /** The key of the variable at the end of any chain of attributes, such as `model/dense/kernel`, if there is one. */
  keyOf(objectPath: string | readonly string[], options?: ReadOptions): Promise<string | undefined>;
  /** @internal What the writers copy from. */
  readonly contents: Contents;
}

function nameList(names: Iterable<string>): string[] {
  if (typeof names !== "object" || !names?.[Symbol.iterator]) refuseValue("names", "an array of names", names);
  return Array.from(names, (name, at) =>
    typeof name === "string" ? name : refuseValue(`names[${at}]`, "a name (of a Map, pass its keys)", name),
  );
}

/** The public face of some variables. */
export function checkpointOf(prefix: string, version: 1 | 2, variables: Variables, opening: ReadOptions): Checkpoint {
  const contents = new Contents(prefix, variables, opening);
  return {
    contents,
    prefix,
    version,
    entries: new Map([...variables].map(([key, { dtype, shape }]) => [key, { dtype, shape: [...shape] }])),
    async weights(options) {
      const { weights } = await contents.naming(laterSettings(opening, options));
      return new Map(
        Array.from(weights, ([name, { keys, dtype, shape }]) => [name, { keys: [...keys], dtype, shape: [...shape] }]),
      );
    },
    read: async (name, options) => contents.read(name, laterSettings(opening, options)),
    readMany: async (names, options) => contents.readMany(nameList(names), laterSettings(opening, options)),
    objectGraph: async (options) => contents.objectGraph(laterSettings(opening, options)),
    keyOf: async (path, options) =>
      contents.keyOf(Array.isArray(path) ? path : String(path).split("/"), laterSettings(opening, options)),
  };
}

/**
 * Opens a checkpoint of format V2 or V1 by its index. `prefix` may also be the name of any of its files, or a folder;
 * in a folder, the `checkpoint` file picks the latest.
 */
export async function openCheckpoint(
  directory: AnyDirectory,
  prefix = "",
  options: OpenCheckpointOptions = {},
): Promise<Checkpoint> {
  const settings = parseOptions(options, READ_OPTIONS, TABLE_OPTIONS);
  const path = prefixPath(prefix);
  return search(directory, async (view) => openFound(view, await findCheckpoint(view, path, settings), settings));
}

/** Opens the checkpoint whose tables have been found. */
export async function openFound(
  directory: Directory,
  { prefix, version, tables }: CheckpointFiles,
  settings: OpenCheckpointOptions,
): Promise<Checkpoint> {
  const variables =
    version === 2 ? await openBundle(directory, prefix, tables[0], settings) : await openSliceTables(tables, settings);
  return checkpointOf(prefix, version, variables, settings);
}
