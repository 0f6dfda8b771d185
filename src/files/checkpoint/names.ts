// The names of a checkpoint's variables: keys, object paths, and one own name for each however many keys it has.

import type { TrackableObjectGraph } from "../../messages/model/trackable-object-graph.ts";
import type { DType } from "../../tensor/dtypes.ts";
import { groupBy } from "../collections.ts";
import type { Variables } from "./variables.ts";

/** Follows attributes from the root object, and gives the key of the variable that they lead to. */
export type KeyFinder = (names: readonly string[]) => string | undefined;

/** TensorFlow 2 ends every variable's key with this. */
export const VALUE_SUFFIX = "/.ATTRIBUTES/VARIABLE_VALUE";

/** A key without the ending that all variables share. */
export function shortKey(key: string): string {
  return key.endsWith(VALUE_SUFFIX) ? key.slice(0, -VALUE_SUFFIX.length) : key;
}

/** Keys write `.` as `..` and `/` as `.S` inside a name. A path may use either spelling. */
function unescapeName(name: string): string {
  return name.replace(/\.([.S])/g, (_, escaped) => (escaped === "S" ? "/" : "."));
}

export function keyFinder(graph: TrackableObjectGraph | undefined): KeyFinder {
  const objects = (graph?.nodes ?? []).map(({ children, attributes }) => ({
    children: new Map(children.map(({ localName, nodeId }) => [localName, nodeId])),
    key: attributes.find(({ name }) => name === "VARIABLE_VALUE")?.checkpointKey,
  }));
  return (names) => {
    let object = objects.at(0);
    for (const name of names) {
      const id = object?.children.get(name) ?? object?.children.get(unescapeName(name));
      object = id === undefined ? undefined : objects[id];
    }
    return object?.key;
  };
}

/** One variable of a checkpoint. */
export interface Weight {
  /** The keys of `entries` that hold it. A Keras 3 export stores most variables twice. */
  keys: string[];
  dtype: DType;
  shape: number[];
}

/** What a checkpoint's object graph says of its variables. */
export interface Naming {
  weights: Map<string, Weight>;
  /** For a name that several variables were given, the names that they have in `weights`. */
  namesakes: Map<string, string[]>;
  /** Sets of keys among which nothing tells which is a copy of which. */
  ambiguities: string[][];
}

/** The key of the object graph itself. */
export const OBJECT_GRAPH_KEY = "_CHECKPOINTABLE_OBJECT_GRAPH";

interface Described {
  key: string;
  /** Empty if it has none. */
  ownName: string;
  mayBeCopy: boolean;
}

/**
 * Keras 3 lists its variables in `variables`, and in `_all_variables` the TensorFlow variables that they wrap, in
 * another order. Each is saved as an object of its own, with no link to the other.
 */
function wrappedIds({ nodes }: TrackableObjectGraph): Set<number> {
  const itemsOf = (name: string): number[] => {
    const lists = nodes.flatMap(({ children }) => children.filter(({ localName }) => localName === name));
    return [...new Set(lists.map(({ nodeId }) => nodeId))].flatMap(
      (list) => nodes[list]?.children.map(({ nodeId }) => nodeId) ?? [],
    );
  };
  const ids = new Set(itemsOf("_all_variables"));
  for (const id of itemsOf("variables")) ids.delete(id);
  return ids;
}

/** Sorts the items of a list by their numbers, which is the order of a model's layers. */
function inListOrder(keys: string[]): string[] {
  const padded = keys.map((key) => [key.replace(/(?<=\/)\d+(?=\/)/g, (digits) => digits.padStart(12, "0")), key]);
  return padded.sort(([a], [b]) => Number(a > b) - Number(a < b)).map(([, key]) => key);
}

function describe(variables: Variables, graph: TrackableObjectGraph | undefined): Described[] {
  const known = new Map<string, Described>();
  const wrapped = graph && wrappedIds(graph);
  for (const [id, { attributes }] of graph?.nodes.entries() ?? []) {
    for (const { name, fullName, checkpointKey: key } of attributes) {
      if (name === "VARIABLE_VALUE") known.set(key, { key, ownName: fullName, mayBeCopy: !!wrapped?.has(id) });
    }
  }
  const keys = [...variables.keys()].filter((key) => key !== OBJECT_GRAPH_KEY);
  return (graph ? inListOrder(keys) : keys).map((key) => known.get(key) ?? { key, ownName: "", mayBeCopy: false });
}

/** The sets of keys that agree in name, dtype, shape and values, where one of them may be a copy. */
async function lookAlikes(
  described: Described[],
  variables: Variables,
  checksumOf: (key: string) => Promise<number>,
): Promise<Described[][]> {
  const named = described.filter(({ ownName }) => ownName !== "");
  const alike = groupBy(named, ({ key, ownName }) => {
    const variable = variables.get(key);
    return `${variable?.dtype} ${variable?.shape} ${ownName}`;
  });
  const isMixed = (set: Described[]): boolean => set.some((each) => each.mayBeCopy !== set[0].mayBeCopy);
  const sets: Described[][] = [];
  for (const set of [...alike.values()].filter(isMixed)) {
    const checksums = new Map<Described, number>();
    for (const each of set) checksums.set(each, await checksumOf(each.key));
    for (const equal of groupBy(set, (each) => `${checksums.get(each)}`).values()) sets.push(equal);
  }
  return sets.filter(isMixed);
}

/** `keyFor` tells what a name means already, as a key or an object path. Such a name keeps its meaning. */
export async function nameWeights(
  variables: Variables,
  graph: TrackableObjectGraph | undefined,
  keyFor: (name: string) => string | undefined,
  checksumOf: (key: string) => Promise<number>,
): Promise<Naming> {
  const described = describe(variables, graph);
  const sets = await lookAlikes(described, variables, checksumOf);
  const copyOf = new Map<string, string>();
  for (const set of sets) {
    const copies = set.filter(({ mayBeCopy }) => mayBeCopy);
    const originals = set.filter(({ mayBeCopy }) => !mayBeCopy).slice(0, copies.length);
    for (const [at, { key }] of originals.entries()) copyOf.set(key, copies[at].key);
  }
  const copies = new Set(copyOf.values());
  const distinct = described.filter(({ key }) => !copies.has(key));
  const byOwnName = groupBy(distinct, ({ ownName }) => ownName);

  const weights = new Map<string, Weight>();
  const namesakes = new Map<string, string[]>();
  for (const { key, ownName } of distinct) {
    const keys = [key, copyOf.get(key)].filter((each) => each !== undefined);
    const isShared = ownName !== "" && byOwnName.get(ownName)?.length !== 1;
    const qualified = `${ownName}@${shortKey(key)}`;
    const choices = ownName === "" ? [shortKey(key)] : isShared ? [qualified] : [ownName, qualified];
    const name = choices.find((each) => !weights.has(each) && keys.includes(keyFor(each) ?? key)) ?? key;
    const { dtype, shape } = variables.get(key) as Pick<Weight, "dtype" | "shape">;
    weights.set(name, { keys, dtype, shape });
    if (isShared && !namesakes.get(ownName)?.push(name)) namesakes.set(ownName, [name]);
  }
  return {
    weights,
    namesakes,
    ambiguities: sets.filter(({ length }) => length > 2).map((set) => set.map(({ key }) => key)),
  };
}
