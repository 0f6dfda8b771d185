import {
  TrackableObjectGraph,
  type TrackableObjectGraph_TrackableObject,
} from "../../messages/model/trackable-object-graph.ts";
import type { DType, Tensor } from "../../tensor/dtypes.ts";
import { mismatch } from "../../wire/errors.ts";
import { FileError, inFile } from "../file-error.ts";
import type { Directory } from "../io/directory.ts";
import type { ReadOptions } from "../io/source.ts";
import { openBundle } from "./bundle.ts";
import { findCheckpoint } from "./find-checkpoint.ts";
import { openSliceTables } from "./slice-tables.ts";
import type { Variables } from "./variables.ts";

export interface Checkpoint {
  /** The path that its files start with, within the directory. */
  readonly prefix: string;
  readonly version: 1 | 2;
  /** The tensors, by key. */
  readonly entries: ReadonlyMap<string, { dtype: DType; shape: number[] }>;
  /** Reads one tensor's bytes and no others, and checks them. It takes a key, or an object path as `keyOf` does. */
  read(name: string, options?: ReadOptions): Promise<Tensor>;
  /** How TensorFlow 2's objects hold one another. Undefined for a checkpoint of plain names. */
  objectGraph(options?: ReadOptions): Promise<TrackableObjectGraph | undefined>;
  /** The key of the variable at the end of any chain of attributes, such as `model/dense/kernel`, if there is one. */
  keyOf(objectPath: string | readonly string[], options?: ReadOptions): Promise<string | undefined>;
}

const OBJECT_GRAPH_KEY = "_CHECKPOINTABLE_OBJECT_GRAPH";

/** Keys write `.` as `..` and `/` as `.S` inside a name. A path may use either spelling. */
function unescapeName(name: string): string {
  return name.replace(/\.([.S])/g, (_, escaped) => (escaped === "S" ? "/" : "."));
}

function followPath({ nodes }: TrackableObjectGraph, names: readonly string[]): string | undefined {
  let node: TrackableObjectGraph_TrackableObject | undefined = nodes[0];
  for (const name of names) {
    const children: TrackableObjectGraph_TrackableObject["children"] = node?.children ?? [];
    const child =
      children.find(({ localName }) => localName === name) ??
      children.find(({ localName }) => localName === unescapeName(name));
    node = child && nodes[child.nodeId];
  }
  return node?.attributes.find(({ name }) => name === "VARIABLE_VALUE")?.checkpointKey;
}

export function checkpointOf(prefix: string, version: 1 | 2, variables: Variables, opening: ReadOptions): Checkpoint {
  let graph: TrackableObjectGraph | undefined;

  async function objectGraph(options?: ReadOptions): Promise<TrackableObjectGraph | undefined> {
    const tensor = await variables.get(OBJECT_GRAPH_KEY)?.read({ ...opening, ...options });
    return tensor && inFile({ file: prefix }, () => TrackableObjectGraph.decode(tensor.data[0] as Uint8Array));
  }

  async function keyOf(objectPath: string | readonly string[], options?: ReadOptions): Promise<string | undefined> {
    graph ??= await objectGraph(options);
    return graph && followPath(graph, typeof objectPath === "string" ? objectPath.split("/") : objectPath);
  }

  return {
    prefix,
    version,
    entries: new Map(
      Array.from(variables, ([key, { info, shape }]) => [key, { dtype: info.dtype, shape: [...shape] }]),
    ),
    objectGraph,
    keyOf,
    async read(name, options) {
      const variable = variables.get(name) ?? variables.get((await keyOf(name, options)) ?? name);
      if (!variable)
        throw new FileError("NOT_FOUND", mismatch("a key or an object path of this checkpoint", name), {
          file: prefix,
        });
      return variable.read({ ...opening, ...options });
    },
  };
}

/**
 * Opens a checkpoint of format V2 or V1 by its index. `prefix` may also be the name of any of its files, or a folder;
 * in a folder, the `checkpoint` file picks the latest.
 */
export async function openCheckpoint(
  directory: Directory,
  prefix = "",
  options: ReadOptions = {},
): Promise<Checkpoint> {
  const found = await findCheckpoint(directory, prefix, options);
  const variables =
    found.version === 2
      ? await openBundle(directory, found.prefix, found.tables[0], options)
      : await openSliceTables(found.tables, options);
  return checkpointOf(found.prefix, found.version, variables, options);
}
