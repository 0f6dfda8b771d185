import type { TrackableObjectGraph } from "../../messages/model/trackable-object-graph.ts";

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
