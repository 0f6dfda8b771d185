import type { TensorInput } from "../../tensor/dtypes.ts";
import { encodeUtf8 } from "../../wire/utf8.ts";
import type { ReadOptions } from "../io/source.ts";
import type { WritableDirectory } from "../io/writable-directory.ts";
import type { Named } from "../named.ts";
import { type Change, changesByKey, copyChanges } from "./changes.ts";
import type { Contents } from "./contents.ts";
import { type Checkpoint, contentsOf } from "./open-checkpoint.ts";
import { type Bundle, type BundleItem, tensorItems } from "./write-bundle.ts";
import { publishCheckpoint, type WriteCheckpointOptions } from "./write-checkpoint.ts";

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
  return async function* () {
    const copied: string[] = [];
    for (const [name, { stored }] of contents.variables) {
      const key = stored?.key ?? encodeUtf8(name);
      const change = changes.get(name);
      if (change) yield* [{ key, entry: change.entry }, ...change.parts];
      else if (stored?.isPlain) copied.push(name);
      else yield* tensorItems(key, await contents.read(name, options), name);
    }
    yield* copiedItems(contents, copied, options);
  };
}

/**
 * Writes a copy of a checkpoint in which some variables have new values, under any names that `read` takes. The copy
 * may replace the checkpoint itself. An unknown name, another dtype or another shape is refused before any write.
 */
export function updateCheckpoint(
  checkpoint: Checkpoint,
  directory: WritableDirectory,
  prefix: string,
  changes: Named<TensorInput>,
  options: WriteCheckpointOptions = {},
): Promise<void> {
  return publishCheckpoint(directory, prefix, options, () => {
    const contents = contentsOf(checkpoint);
    const signal = options.signal ?? contents.opening.signal;
    return updatedBundle(contents, copyChanges(changes, "changes"), { ...contents.opening, signal });
  });
}
