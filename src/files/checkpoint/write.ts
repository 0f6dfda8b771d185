// Lays out the files of a V2 checkpoint.

import { BundleEntryProto, BundleHeaderProto } from "../../messages/files/tensor-bundle.ts";
import { abortSignal, flag, parseOptions } from "../../options/options.ts";
import { checkTensor } from "../../tensor/content.ts";
import type { TensorInput } from "../../tensor/dtypes.ts";
import { shapeToProto } from "../../tensor/shape.ts";
import { encodeUtf8 } from "../../wire/bytes.ts";
import { EMPTY_BYTES } from "../../wire/empty.ts";
import { mismatch, refuseValue, show } from "../../wire/errors.ts";
import { STRING } from "../../wire/scalars.ts";
import { entriesOf, type Named } from "../collections.ts";
import { FileError } from "../file-error.ts";
import { prefixPath } from "../find/checkpoints.ts";
import { parseShardName } from "../find/names.ts";
import type { AbortOptions } from "../io/abort.ts";
import { copiedChunks } from "../io/byte-queue.ts";
import { findFile, listNames, openFile, type WritableDirectory } from "../io/directory.ts";
import type { Step } from "../io/journal.ts";
import { baseName, joinPath, parentOf } from "../io/paths.ts";
import { checkLockable, type Replacement, replacing } from "../io/replace.ts";
import { BUNDLE_VERSION } from "./bundle.ts";
import { findState, markLatest } from "./state.ts";
import { type TableEntry, writeTable } from "./table.ts";
import { storeTensor } from "./tensor-bytes.ts";
import { type Row, shardPath } from "./variables.ts";

/** What `writeCheckpoint` and `updateCheckpoint` take. */
export interface WriteCheckpointOptions extends AbortOptions {
  /** Names this checkpoint as the latest in its folder's `checkpoint` file. Default true, but for a change in place. */
  updateState?: boolean;
}

/** Each row of the index comes before its bytes, and gets its offset as it is written. */
export type BundleItem = Row | Uint8Array;

/** All that a checkpoint is to hold. */
export type Bundle = AsyncIterable<BundleItem> | Iterable<BundleItem>;

export const CHECKPOINT_OPTIONS = { signal: abortSignal, updateState: flag };

/** A tensor's row and a copy of its bytes. `path` names it in errors. */
export function tensorItems(key: Uint8Array, tensor: TensorInput, path: string): [Row, ...Uint8Array[]] {
  const { dataType } = checkTensor(tensor, path);
  const { parts, checksum } = storeTensor(tensor, path);
  const size = parts.reduce((sum, part) => sum + part.length, 0);
  const entry = BundleEntryProto.create({ dtype: dataType, shape: shapeToProto(tensor.shape), size, crc32c: checksum });
  return [{ key, entry }, ...parts];
}

/** It takes the directory's own listing, in which a prefix that starts with a dot is not hidden. */
export async function dataFiles(
  directory: WritableDirectory,
  prefix: string,
  { signal }: AbortOptions,
): Promise<string[]> {
  const stem = `${baseName(prefix)}.data-`;
  const names = await listNames(directory, parentOf(prefix), { signal });
  return names
    .filter((name) => name.startsWith(stem) && /^\d+-of-\d+$/.test(name.slice(stem.length)))
    .map((name) => joinPath(parentOf(prefix), name));
}

/**
 * Stages a checkpoint, and gives the steps that put it in the place of the one at its prefix. With `staysReadable`, one
 * whole version is there after each step, even for a program that knows no journal. That costs a second copy of the data.
 */
export async function stageBundle(
  replacement: Replacement,
  prefix: string,
  bundle: Bundle,
  { signal, staysReadable }: AbortOptions & { staysReadable: boolean },
): Promise<Step[]> {
  const { directory } = replacement;
  const [indexPath, dataPath] = [`${prefix}.index`, shardPath(prefix, 0, 1)];
  const earlier = await dataFiles(directory, prefix, { signal });
  const stale = new Set(earlier);
  const rows: TableEntry[] = [];

  async function* chunks(): AsyncGenerator<Uint8Array> {
    let offset = 0;
    for await (const item of bundle) {
      if ("entry" in item) {
        const start = BigInt(item.entry.slices.length > 0 ? 0 : offset);
        rows.push([item.key, BundleEntryProto.encode({ ...item.entry, shardId: 0, offset: start })]);
      } else {
        offset += item.length;
        yield item;
      }
    }
  }

  function stageIndex(numShards: number): Promise<Step> {
    const header = BundleHeaderProto.create({ numShards, version: { producer: BUNDLE_VERSION } });
    return replacement.put(indexPath, [writeTable([[EMPTY_BYTES, BundleHeaderProto.encode(header)], ...rows])]);
  }

  const data = await replacement.stage(chunks(), earlier[0] ?? prefix);
  const steps: Step[] = [];
  // The earlier index points into the data file that is to be replaced. A data file's name holds the shard count, so
  // publishing first with another count frees that name.
  if (staysReadable && stale.has(dataPath) && (await findFile(directory, indexPath, { signal }))) {
    let count = 2;
    while (earlier.some((path) => parseShardName(path)?.count === count)) count++;
    for (let shard = 0; shard < count; shard++) {
      const path = shardPath(prefix, shard, count);
      steps.push(await replacement.put(path, shard === 0 ? copiedChunks(await openFile(directory, data)) : [], data));
      stale.add(path);
    }
    steps.push(await stageIndex(count));
  }
  stale.delete(dataPath);
  return [...steps, { path: dataPath, staged: data }, await stageIndex(1), ...Array.from(stale, (path) => ({ path }))];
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
  return [...items.values()].flat();
}

/** The path of the prefix that a writer was given. */
export function targetPrefix(directory: WritableDirectory, prefix: string): string {
  checkLockable(directory);
  const path = prefixPath(prefix);
  if (path === "") throw new FileError("BAD_PATH", mismatch('a prefix such as "model"', prefix));
  return path;
}

export async function publishCheckpoint(
  directory: WritableDirectory,
  prefix: string,
  bundle: Bundle,
  { signal, updateState = true }: WriteCheckpointOptions,
): Promise<void> {
  // A state file that cannot be read is refused before anything changes.
  if (updateState) await findState(directory, parentOf(prefix), { signal });
  await replacing(directory, `${prefix}.index`, { signal }, async (replacement) =>
    replacement.commit(await stageBundle(replacement, prefix, bundle, { signal, staysReadable: true })),
  );
  if (updateState) await markLatest(directory, prefix, { signal });
}

/**
 * Writes a V2 checkpoint of one shard, from a copy of the tensors as they are at the call. If the write dies, an
 * earlier checkpoint of the same prefix stays whole. While another call writes that prefix, this is a `CONFLICT`.
 */
export async function writeCheckpoint(
  directory: WritableDirectory,
  prefix: string,
  tensors: Named<TensorInput>,
  options: WriteCheckpointOptions = {},
): Promise<void> {
  const path = targetPrefix(directory, prefix);
  const settings = parseOptions(options, CHECKPOINT_OPTIONS);
  await publishCheckpoint(directory, path, layOut(tensors), settings);
}
