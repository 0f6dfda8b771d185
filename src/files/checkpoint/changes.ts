// New values for some of a checkpoint's variables, and the keys that they go under.
import type { TensorInput } from "../../tensor/dtypes.ts";
import { sameBytes } from "../../wire/bytes.ts";
import { EMPTY_BYTES } from "../../wire/empty.ts";
import { EncodeError, show } from "../../wire/errors.ts";
import { FileError } from "../file-error.ts";
import type { ReadOptions } from "../io/source.ts";
import { entriesOf, type Named } from "../named.ts";
import type { Contents } from "./contents.ts";
import { shortKey } from "./object-paths.ts";
import type { Row } from "./pieces.ts";
import { tensorItems } from "./write-bundle.ts";

/** A new value, as it will be stored. */
export interface Change {
  name: string;
  /** Names the argument in errors. */
  path: string;
  /** Its dtype and shape. */
  layout: string;
  entry: Row["entry"];
  parts: Uint8Array[];
}

function layoutOf({ dtype, shape }: Pick<TensorInput, "dtype" | "shape">): string {
  return `${dtype} [${shape.join(", ")}]`;
}

function isSame(a: Change | undefined, b: Change | undefined): boolean {
  return a === b || (!!a && !!b && a.parts.every((part, at) => sameBytes(part, b.parts[at])));
}

/** Checks the tensors and copies them, so that the caller may go on to change them. */
export function copyChanges(tensors: Named<TensorInput>, argument: string): Change[] {
  return Array.from(entriesOf(tensors, argument), ([name, tensor]) => {
    const path = `${argument}[${show(name)}]`;
    const [{ entry }, ...parts] = tensorItems(EMPTY_BYTES, tensor, path);
    return { name, path, layout: layoutOf(tensor), entry, parts };
  });
}

function assign(changes: Map<string, Change>, key: string, change: Change): void {
  const other = changes.get(key) ?? change;
  if (!isSame(other, change)) {
    const reason = `expected one value for each variable, found another under ${show(other.name)}`;
    throw new EncodeError("BAD_VALUE", reason, change.path);
  }
  changes.set(key, change);
}

function tangled(keys: readonly string[], { name }: Change): FileError {
  const reason = `expected to know which copy belongs to ${show(name)}, found variables of the same name and values`;
  const hint = `give them all one value, or give a value for each of ${keys.map(shortKey).map(show).join(", ")}`;
  return new FileError("AMBIGUOUS", `${reason} (${hint})`);
}

/** The change for each key, with every copy of a changed variable among them. */
export async function changesByKey(
  contents: Contents,
  given: readonly Change[],
  options: ReadOptions,
): Promise<Map<string, Change>> {
  const changes = new Map<string, Change>();
  if (given.length === 0) return changes;
  for (const change of given) {
    const key = await contents.resolve(change.name, options);
    const expected = layoutOf(contents.variable(key));
    if (change.layout !== expected) {
      throw new EncodeError("BAD_VALUE", `expected ${expected}, found ${change.layout}`, change.path);
    }
    assign(changes, key, change);
  }
  const { weights, tangles } = await contents.naming(options);
  const spelledOut = new Set(tangles.filter((keys) => keys.every((key) => changes.has(key))).flat());
  for (const { keys } of weights.values()) {
    const change = keys.map((key) => changes.get(key)).find(Boolean);
    if (change && !spelledOut.has(keys[0])) for (const key of keys) assign(changes, key, change);
  }
  // The model computes with the copies, so a wrong guess would change another layer.
  for (const keys of tangles.filter(([first]) => !spelledOut.has(first))) {
    const change = keys.map((key) => changes.get(key)).find(Boolean);
    if (change && !keys.every((key) => isSame(changes.get(key), change))) throw tangled(keys, change);
  }
  return changes;
}
