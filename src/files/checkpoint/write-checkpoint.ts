import { checkOptionTypes } from "../../options/checks.ts";
import type { TensorInput } from "../../tensor/dtypes.ts";
import { mismatch, refuseValue, show } from "../../wire/errors.ts";
import { encodeUtf8 } from "../../wire/utf8.ts";
import { STRING } from "../../wire/values/strings.ts";
import { FileError } from "../file-error.ts";
import { type AbortOptions, checkAbortOptions } from "../io/abort.ts";
import { publish } from "../io/claim.ts";
import { parentOf } from "../io/paths.ts";
import { checkWritable, type WritableDirectory } from "../io/writable-directory.ts";
import { entriesOf, type Named } from "../named.ts";
import { prefixPath } from "./find-checkpoint.ts";
import { findState, markLatest } from "./state.ts";
import { type Bundle, type BundleItem, tensorItems, writeBundle } from "./write-bundle.ts";

/** What `writeCheckpoint` and `updateCheckpoint` take. */
export interface WriteCheckpointOptions extends AbortOptions {
  /** Names this checkpoint as the latest in its folder's `checkpoint` file. Default true. */
  updateState?: boolean;
}

function layOut(tensors: Named<TensorInput>): Bundle {
  const items = new Map<string, BundleItem[]>();
  for (const [name, tensor] of entriesOf(tensors, "tensors")) {
    // The empty key is the header's, and keys that start with a zero byte are slices'.
    if (!STRING.fits(name) || name === "" || name[0] === "\0" || items.has(name)) {
      refuseValue("tensors", "a new name that is not empty", name);
    }
    items.set(name, tensorItems(encodeUtf8(name), tensor, `tensors[${show(name)}]`));
  }
  return () => [...items.values()].flat();
}

/** Checks the arguments, then calls `prepare` at once, and publishes what that gives. */
export async function publishCheckpoint(
  directory: WritableDirectory,
  prefix: string,
  options: WriteCheckpointOptions,
  prepare: () => Bundle | Promise<Bundle>,
): Promise<void> {
  checkWritable(directory);
  checkAbortOptions(options);
  checkOptionTypes(options, { updateState: "boolean" });
  const path = prefixPath(prefix);
  if (path === "") throw new FileError("BAD_PATH", mismatch('a prefix such as "model"', prefix));
  const { updateState = true, signal } = options;
  const bundle = await prepare();
  // A state file that cannot be read is refused before anything changes.
  if (updateState) await findState(directory, parentOf(path), { signal });
  await publish(directory, [`${path}.index`], { signal, waits: false }, (claim) =>
    writeBundle(claim, path, bundle, { signal }),
  );
  if (updateState) await markLatest(directory, path, { signal });
}

/**
 * Writes a V2 checkpoint of one shard, from a copy of the tensors as they are at the call. If the write dies, an
 * earlier checkpoint of the same prefix stays whole. While another call writes that prefix, this is a `CONFLICT`.
 */
export function writeCheckpoint(
  directory: WritableDirectory,
  prefix: string,
  tensors: Named<TensorInput>,
  options: WriteCheckpointOptions = {},
): Promise<void> {
  return publishCheckpoint(directory, prefix, options, () => layOut(tensors));
}
