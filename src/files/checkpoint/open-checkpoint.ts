import { TrackableObjectGraph } from "../../messages/model/trackable-object-graph.ts";
import type { DType, OwnedTensor } from "../../tensor/dtypes.ts";
import { mismatch } from "../../wire/errors.ts";
import { FileError, inFile } from "../file-error.ts";
import type { AnyDirectory } from "../io/directory.ts";
import { laterOptions } from "../io/later-options.ts";
import { search } from "../io/search.ts";
import { shared } from "../io/shared.ts";
import { checkReadOptions, type ReadOptions } from "../io/source.ts";
import { reopening } from "../io/versions.ts";
import { openBundle } from "./bundle.ts";
import { findCheckpoint } from "./find-checkpoint.ts";
import { keyFinder } from "./object-paths.ts";
import { openSliceTables } from "./slice-tables.ts";
import { keyExpansionOf, type OpenCheckpointOptions } from "./table.ts";
import { aboutTensor, type Variables } from "./variables.ts";

export interface Checkpoint {
  /** The path that its files start with, within the directory. */
  readonly prefix: string;
  readonly version: 1 | 2;
  /** The tensors, by key. A dtype that is newer than this release shows as `unknown(77)`, and cannot be read. */
  readonly entries: ReadonlyMap<string, { dtype: DType; shape: number[] }>;
  /** Reads one tensor's bytes and no others, and checks them. It takes a key, or an object path as `keyOf` does. */
  read(name: string, options?: ReadOptions): Promise<OwnedTensor>;
  /** How TensorFlow 2's objects hold one another. Undefined for a checkpoint of plain names. */
  objectGraph(options?: ReadOptions): Promise<TrackableObjectGraph | undefined>;
  /** The key of the variable at the end of any chain of attributes, such as `model/dense/kernel`, if there is one. */
  keyOf(objectPath: string | readonly string[], options?: ReadOptions): Promise<string | undefined>;
}

export const OBJECT_GRAPH_KEY = "_CHECKPOINTABLE_OBJECT_GRAPH";

export function checkpointOf(prefix: string, version: 1 | 2, variables: Variables, opening: ReadOptions): Checkpoint {
  const place = { file: prefix };

  async function read(name: string, options?: ReadOptions): Promise<OwnedTensor> {
    const reading = laterOptions(opening, options);
    const key = variables.has(name) ? name : await keyOf(name, options);
    const variable = variables.get(key ?? name);
    if (!variable) {
      throw new FileError("NOT_FOUND", mismatch("a key or an object path of this checkpoint", name), place);
    }
    try {
      return { ...((await variable.read(reading)) as OwnedTensor), shape: [...variable.shape] };
    } catch (error) {
      throw aboutTensor(name, error);
    }
  }

  async function objectGraph(options?: ReadOptions): Promise<TrackableObjectGraph | undefined> {
    const { maxDepth } = laterOptions(opening, options);
    if (!variables.has(OBJECT_GRAPH_KEY)) return undefined;
    const { data } = await read(OBJECT_GRAPH_KEY, options);
    return inFile(place, () => TrackableObjectGraph.decode(data[0] as Uint8Array, { maxDepth }));
  }

  const finderAt = shared(async (maxDepth: number | undefined, options) =>
    keyFinder(await objectGraph({ ...options, maxDepth })),
  );

  async function keyOf(objectPath: string | readonly string[], options?: ReadOptions): Promise<string | undefined> {
    const reading = laterOptions(opening, options);
    const findKey = await finderAt(reading.maxDepth, reading);
    return findKey(Array.isArray(objectPath) ? objectPath : String(objectPath).split("/"));
  }

  const entries = new Map([...variables].map(([key, { dtype, shape }]) => [key, { dtype, shape: [...shape] }]));
  return { prefix, version, entries, read, objectGraph, keyOf };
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
  checkReadOptions(options);
  keyExpansionOf(options);
  return reopening(() =>
    search(directory, async (searched) => {
      const found = await findCheckpoint(searched, prefix, options);
      const variables =
        found.version === 2
          ? await openBundle(searched, found.prefix, found.tables[0], options)
          : await openSliceTables(found.tables, options);
      return checkpointOf(found.prefix, found.version, variables, options);
    }),
  );
}
