import type { TrackableObjectGraph } from "../../messages/model/trackable-object-graph.ts";
import type { DType, OwnedTensor } from "../../tensor/dtypes.ts";
import { refuseValue } from "../../wire/errors.ts";
import type { AnyDirectory } from "../io/directory.ts";
import { laterOptions } from "../io/later-options.ts";
import { wrongKind } from "../io/open-source.ts";
import { search } from "../io/search.ts";
import { checkReadOptions, type ReadOptions } from "../io/source.ts";
import { reopening } from "../io/versions.ts";
import { openBundle } from "./bundle.ts";
import { Contents } from "./contents.ts";
import { findCheckpoint } from "./find-checkpoint.ts";
import { openSliceTables } from "./slice-tables.ts";
import { keyExpansionOf, type OpenCheckpointOptions } from "./table.ts";
import type { Variables } from "./variables.ts";
import type { Weight } from "./weights.ts";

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
}

const opened = /* @__PURE__ */ new WeakMap<Checkpoint, Contents>();

/** What stands behind a checkpoint that this library opened. */
export function contentsOf(checkpoint: Checkpoint): Contents {
  const contents = opened.get(checkpoint);
  if (contents) return contents;
  throw wrongKind("a checkpoint from openCheckpoint or model.variables()", checkpoint);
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
  const checkpoint: Checkpoint = {
    prefix,
    version,
    entries: new Map([...variables].map(([key, { dtype, shape }]) => [key, { dtype, shape: [...shape] }])),
    async weights(options) {
      const { weights } = await contents.naming(laterOptions(opening, options));
      return new Map(
        Array.from(weights, ([name, { keys, dtype, shape }]) => [name, { keys: [...keys], dtype, shape: [...shape] }]),
      );
    },
    read: async (name, options) => contents.read(name, laterOptions(opening, options)),
    readMany: async (names, options) => contents.readMany(nameList(names), laterOptions(opening, options)),
    objectGraph: async (options) => contents.objectGraph(laterOptions(opening, options)),
    keyOf: async (path, options) =>
      contents.keyOf(Array.isArray(path) ? path : String(path).split("/"), laterOptions(opening, options)),
  };
  opened.set(checkpoint, contents);
  return checkpoint;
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
