import { BundleEntryProto, BundleHeaderProto } from "../../messages/files/tensor-bundle.ts";
import { checkOptionTypes } from "../../options/checks.ts";
import { checkTensor } from "../../tensor/content.ts";
import type { TensorInput } from "../../tensor/dtypes.ts";
import { shapeToProto } from "../../tensor/shape.ts";
import { EMPTY_BYTES } from "../../wire/empty.ts";
import { mismatch, refuseValue, show } from "../../wire/errors.ts";
import { encodeUtf8 } from "../../wire/utf8.ts";
import { STRING } from "../../wire/values/strings.ts";
import { crc32c, dataViewOf, mask, maskedCrc } from "../checksums.ts";
import { FileError } from "../file-error.ts";
import { type AbortOptions, checkAbortOptions, untilAborted } from "../io/abort.ts";
import { sourceChunks } from "../io/chunks.ts";
import { type Claim, conflict, publish } from "../io/claim.ts";
import { listNames, openFile } from "../io/directory.ts";
import { baseName, joinPath, parentOf } from "../io/paths.ts";
import { hasCode } from "../io/versions.ts";
import { checkWritable, type WritableDirectory } from "../io/writable-directory.ts";
import { entriesOf, type Named } from "../named.ts";
import { BUNDLE_VERSION } from "./bundle.ts";
import { prefixPath } from "./find-checkpoint.ts";
import { findState, markLatest } from "./state.ts";
import type { TableEntry } from "./table.ts";
import { storeTensor } from "./tensor-bytes.ts";
import { shardPath } from "./variables.ts";
import { writeTable } from "./write-table.ts";

export interface WriteCheckpointOptions extends AbortOptions {
  /** Names this checkpoint as the latest in its folder's `checkpoint` file. Default true. */
  updateState?: boolean;
}

/** The index's rows, and the data file's bytes. */
interface Bundle {
  rows: TableEntry[];
  parts: Uint8Array[];
}

function layOut(tensors: Named<TensorInput>): Bundle {
  const rows = new Map<string, TableEntry>();
  const parts: Uint8Array[] = [];
  let offset = 0;
  for (const [name, tensor] of entriesOf(tensors, "tensors")) {
    // The empty key is the header's, and keys that start with a zero byte are slices'.
    if (!STRING.fits(name) || name === "" || name[0] === "\0" || rows.has(name)) {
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
  const names = await listNames(directory, parentOf(prefix), { signal });
  return names
    .filter((name) => name.startsWith(stem) && /^\d+-of-\d+$/.test(name.slice(stem.length)))
    .map((name) => joinPath(parentOf(prefix), name));
}

/** Without a lock, a rival's data may have landed over ours. Only reading it back shows that. */
async function checkData(claim: Claim, path: string, parts: readonly Uint8Array[]): Promise<void> {
  await claim.check();
  if (claim.isBlind) return;
  let crc = 0;
  try {
    for await (const chunk of sourceChunks(await openFile(claim.directory, path))) {
      crc = crc32c(dataViewOf(chunk), 0, chunk.length, crc);
    }
    if (mask(crc) === maskedCrc(parts)) return;
  } catch (error) {
    if (!hasCode(error, "NOT_FOUND", "CHANGED", "TRUNCATED")) throw error;
  }
  throw conflict(path, "that another has changed this file");
}

async function writeBundle(
  claim: Claim,
  prefix: string,
  { rows, parts }: Bundle,
  options: AbortOptions,
): Promise<void> {
  const stale = new Set(await dataFiles(claim.directory, prefix, options));
  const [indexPath, dataPath] = [`${prefix}.index`, shardPath(prefix, 0, 1)];

  async function writeShards(numShards: number): Promise<void> {
    for (let shard = 0; shard < numShards; shard++) {
      await claim.write(shardPath(prefix, shard, numShards), untilAborted(shard === 0 ? parts : [], options.signal));
      stale.add(shardPath(prefix, shard, numShards));
    }
    const header = BundleHeaderProto.create({ numShards, version: { producer: BUNDLE_VERSION } });
    options.signal?.throwIfAborted();
    await claim.put(indexPath, writeTable([[EMPTY_BYTES, BundleHeaderProto.encode(header)], ...rows]));
  }

  // The earlier index points into the data file that is to be replaced. A data file's name holds the shard count,
  // so publishing first with another count frees that name.
  if (stale.has(dataPath) && claim.seen(indexPath)) {
    let count = 2;
    while (stale.has(shardPath(prefix, 0, count))) count++;
    await writeShards(count);
  }
  await writeShards(1);
  stale.delete(dataPath);
  // A file that cannot be removed does no harm, and the next writer tries again.
  for (const path of stale) await claim.remove(path).catch(() => {});
  if (!claim.isAlone) await checkData(claim, dataPath, parts);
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
  checkWritable(directory);
  checkAbortOptions(options);
  checkOptionTypes(options, { updateState: "boolean" });
  const path = prefixPath(prefix);
  if (path === "") throw new FileError("BAD_PATH", mismatch('a prefix such as "model"', prefix));
  const bundle = layOut(tensors);
  const { updateState = true, signal } = options;
  // A state file that cannot be read is refused before anything changes.
  if (updateState) await findState(directory, parentOf(path), { signal });
  await publish(directory, [`${path}.index`], { signal, waits: false }, (claim) =>
    writeBundle(claim, path, bundle, { signal }),
  );
  if (updateState) await markLatest(directory, path, { signal });
}
