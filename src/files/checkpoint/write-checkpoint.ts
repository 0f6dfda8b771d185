import { CheckpointState } from "../../messages/files/checkpoint-state.ts";
import { BundleEntryProto, BundleHeaderProto } from "../../messages/files/tensor-bundle.ts";
import { fits } from "../../reflect/field-types.ts";
import { toText } from "../../reflect/text/to-text.ts";
import { checkTensor } from "../../tensor/content.ts";
import type { Tensor } from "../../tensor/dtypes.ts";
import { shapeToProto } from "../../tensor/shape.ts";
import { mismatch, refuseValue, show } from "../../wire/errors.ts";
import { EMPTY_BYTES } from "../../wire/lists.ts";
import { encodeUtf8 } from "../../wire/utf8.ts";
import { FileError } from "../file-error.ts";
import { type AbortOptions, untilAborted } from "../io/abort.ts";
import { findFile } from "../io/directory.ts";
import { baseName, joinPath, parentOf } from "../io/paths.ts";
import { checkWritable, removeQuietly, type WritableDirectory } from "../io/writable-directory.ts";
import { entriesOf, type Named } from "../named.ts";
import { BUNDLE_VERSION } from "./bundle.ts";
import { findState, prefixPath, STATE_FILE } from "./find-checkpoint.ts";
import type { TableEntry } from "./table.ts";
import { storeTensor } from "./tensor-bytes.ts";
import { shardPath } from "./variables.ts";
import { writeTable } from "./write-table.ts";

export interface WriteCheckpointOptions extends AbortOptions {
  /** Names this checkpoint as the latest in its folder's `checkpoint` file. Default true. */
  updateState?: boolean;
}

function layOut(tensors: Named<Tensor>): { rows: TableEntry[]; parts: Uint8Array[] } {
  const rows = new Map<string, TableEntry>();
  const parts: Uint8Array[] = [];
  let offset = 0;
  for (const [name, tensor] of entriesOf(tensors, "tensors")) {
    // The empty key is the header's, and keys that start with a zero byte are slices'.
    if (!fits("string", name) || name === "" || name[0] === "\0" || rows.has(name)) {
      refuseValue("tensors", "a new name that is not empty", name);
    }
    const path = `tensors[${show(name)}]`;
    const { dataType } = checkTensor(tensor, path);
    const stored = storeTensor(tensor, path);
    const size = stored.parts.reduce((sum, part) => sum + part.length, 0);
    const entry = BundleEntryProto.create({
      dtype: dataType,
      shape: shapeToProto(tensor.shape),
      offset,
      size,
      crc32c: stored.checksum,
    });
    rows.set(name, [encodeUtf8(name), BundleEntryProto.encode(entry)]);
    for (const part of stored.parts) parts.push(part);
    offset += size;
  }
  return { rows: [...rows.values()], parts };
}

/** It takes the directory's own listing, in which a prefix that starts with a dot is not hidden. */
async function dataFiles(directory: WritableDirectory, prefix: string, { signal }: AbortOptions): Promise<string[]> {
  const stem = `${baseName(prefix)}.data-`;
  const names = await directory.list(parentOf(prefix), { signal });
  return names
    .filter((name) => name.startsWith(stem) && /^\d+-of-\d+$/.test(name.slice(stem.length)))
    .map((name) => joinPath(parentOf(prefix), name));
}

async function markLatest(
  directory: WritableDirectory,
  folder: string,
  name: string,
  earlier = CheckpointState.create(),
): Promise<void> {
  const isKept = (_: unknown, index: number): boolean =>
    baseName(earlier.allModelCheckpointPaths[index] ?? name) !== name;
  const hasTimes = earlier.allModelCheckpointTimestamps.length > 0;
  const state = CheckpointState.create({
    ...earlier,
    modelCheckpointPath: name,
    allModelCheckpointPaths: [...earlier.allModelCheckpointPaths.filter(isKept), name],
    allModelCheckpointTimestamps: hasTimes
      ? [...earlier.allModelCheckpointTimestamps.filter(isKept), Date.now() / 1000]
      : [],
  });
  await directory.write(joinPath(folder, STATE_FILE), [encodeUtf8(toText(CheckpointState, state))]);
}

/** Writes a V2 checkpoint of one shard. If the write dies, an earlier checkpoint of the same prefix stays whole. */
export async function writeCheckpoint(
  directory: WritableDirectory,
  prefix: string,
  tensors: Named<Tensor>,
  options: WriteCheckpointOptions = {},
): Promise<void> {
  checkWritable(directory);
  const path = prefixPath(prefix);
  if (path === "") throw new FileError("BAD_PATH", mismatch('a prefix such as "model"', prefix));
  const { rows, parts } = layOut(tensors);
  const folder = parentOf(path);
  const { updateState = true, signal } = options;
  const state = updateState ? await findState(directory, folder, options) : undefined;
  const stale = new Set(await dataFiles(directory, path, options));

  async function publish(numShards: number): Promise<void> {
    for (let shard = 0; shard < numShards; shard++) {
      await directory.write(shardPath(path, shard, numShards), untilAborted(shard === 0 ? parts : [], signal));
      stale.add(shardPath(path, shard, numShards));
    }
    const header = BundleHeaderProto.create({ numShards, version: { producer: BUNDLE_VERSION } });
    const index = writeTable([[EMPTY_BYTES, BundleHeaderProto.encode(header)], ...rows]);
    await directory.write(`${path}.index`, untilAborted([index], signal));
  }

  // The earlier index points into the data file that is to be replaced. A data file's name holds the shard count,
  // so publishing first with another count frees that name.
  if (stale.has(shardPath(path, 0, 1)) && (await findFile(directory, `${path}.index`, options))) {
    let count = 2;
    while (stale.has(shardPath(path, 0, count))) count++;
    await publish(count);
  }
  await publish(1);
  stale.delete(shardPath(path, 0, 1));
  await removeQuietly(directory, [...stale]);
  if (updateState) await markLatest(directory, folder, baseName(path), state);
}
