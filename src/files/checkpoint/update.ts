// New values for some of a checkpoint's variables, and the keys that they go under.

import { parseOptions } from "../../options/options.ts";
import type { TensorInput } from "../../tensor/dtypes.ts";
import { encodeUtf8, sameBytes } from "../../wire/bytes.ts";
import { EMPTY_BYTES } from "../../wire/empty.ts";
import { EncodeError, show } from "../../wire/errors.ts";
import { entriesOf, type Named } from "../collections.ts";
import { FileError, wrongArgument } from "../file-error.ts";
import { findAtPath } from "../find/checkpoints.ts";
import type { WritableDirectory } from "../io/directory.ts";
import { baseName } from "../io/paths.ts";
import type { ReadOptions } from "../io/source.ts";
import type { Contents } from "./contents.ts";
import { shortKey } from "./names.ts";
import type { Checkpoint } from "./open.ts";
import type { Row } from "./variables.ts";
import {
  type Bundle,
  type BundleItem,
  CHECKPOINT_OPTIONS,
  publishCheckpoint,
  targetPrefix,
  tensorItems,
  type WriteCheckpointOptions,
} from "./write.ts";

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

function ambiguous(keys: readonly string[], { name }: Change): FileError {
  const reason = `expected to know which copy belongs to ${show(name)}, found variables of the same name and values`;
  const hint = `give them all one value, or give a value for each of ${keys.map(shortKey).map(show).join(", ")}`;
  return new FileError("AMBIGUOUS", `${reason} (${hint})`);
}

/** The change for each key, with every copy of a changed variable among them. */
async function changesByKey(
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
  const { weights, ambiguities } = await contents.naming(options);
  const spelledOut = new Set(ambiguities.filter((keys) => keys.every((key) => changes.has(key))).flat());
  for (const { keys } of weights.values()) {
    const change = keys.map((key) => changes.get(key)).find(Boolean);
    if (change && !spelledOut.has(keys[0])) for (const key of keys) assign(changes, key, change);
  }
  // The model computes with the copies, so a wrong guess would change another layer.
  for (const keys of ambiguities.filter(([first]) => !spelledOut.has(first))) {
    const change = keys.map((key) => changes.get(key)).find(Boolean);
    if (change && !keys.every((key) => isSame(changes.get(key), change))) throw ambiguous(keys, change);
  }
  return changes;
}

/** Copies tensors as they are stored, slices included, a little at a time. */
async function* copiedItems(contents: Contents, keys: string[], options: ReadOptions): AsyncGenerator<BundleItem> {
  for (const key of keys) {
    const { stored } = contents.variable(key);
    if (stored?.entry.slices.length) yield stored;
  }
  for await (const { range, bytes, isFirst } of contents.chunks(keys, options)) {
    if (isFirst) yield range;
    yield bytes;
  }
}

/** All of a checkpoint, with these changes. It refuses those that do not fit. */
export async function updatedBundle(
  contents: Contents,
  given: readonly Change[],
  options: ReadOptions,
): Promise<Bundle> {
  const changes = await changesByKey(contents, given, options);
  return (async function* () {
    const copied: string[] = [];
    for (const [name, { stored }] of contents.variables) {
      const key = stored?.key ?? encodeUtf8(name);
      const change = changes.get(name);
      if (change) yield* [{ key, entry: change.entry }, ...change.parts];
      else if (stored?.isPlain) copied.push(name);
      else yield* tensorItems(key, await contents.read(name, options), name);
    }
    yield* copiedItems(contents, copied, options);
  })();
}

/**
 * Writes a copy of a checkpoint in which some variables have new values, under any names that `read` takes. The copy
 * may replace the checkpoint itself. An unknown name, another dtype or another shape is refused before any write.
 */
export async function updateCheckpoint(
  checkpoint: Checkpoint,
  directory: WritableDirectory,
  prefix: string,
  changes: Named<TensorInput>,
  options: WriteCheckpointOptions = {},
): Promise<void> {
  const path = targetPrefix(directory, prefix);
  const contents = checkpoint?.contents;
  if (!contents) throw wrongArgument("a checkpoint from openCheckpoint or model.variables()", checkpoint);
  const { signal = contents.opening.signal, updateState } = parseOptions(options, CHECKPOINT_OPTIONS);
  const reading = { ...contents.opening, signal };
  const bundle = await updatedBundle(contents, copyChanges(changes, "changes"), reading);
  // Training resumes from the latest checkpoint, which an old one must not become by being changed.
  const isInPlace = async (): Promise<boolean> =>
    baseName(path) === baseName(checkpoint.prefix) && (await findAtPath(directory, path, reading)) !== undefined;
  await publishCheckpoint(directory, path, bundle, { signal, updateState: updateState ?? !(await isInPlace()) });
}
