// Lays out the files of a V2 checkpoint, so that at every moment its prefix holds one whole version.
import { BundleEntryProto, BundleHeaderProto } from "../../messages/files/tensor-bundle.ts";
import { checkTensor } from "../../tensor/content.ts";
import type { TensorInput } from "../../tensor/dtypes.ts";
import { shapeToProto } from "../../tensor/shape.ts";
import { EMPTY_BYTES } from "../../wire/empty.ts";
import { crc32c, dataViewOf } from "../checksums.ts";
import { type AbortOptions, untilAborted } from "../io/abort.ts";
import { sourceChunks } from "../io/chunks.ts";
import { type Claim, conflict } from "../io/claim.ts";
import { listNames, openFile } from "../io/directory.ts";
import { baseName, joinPath, parentOf } from "../io/paths.ts";
import { hasCode } from "../io/versions.ts";
import type { WritableDirectory } from "../io/writable-directory.ts";
import { BUNDLE_VERSION } from "./bundle.ts";
import type { Row } from "./pieces.ts";
import type { TableEntry } from "./table.ts";
import { storeTensor } from "./tensor-bytes.ts";
import { shardPath } from "./variables.ts";
import { writeTable } from "./write-table.ts";

/** Each row of the index comes before its bytes, and gets its offset as it is written. */
export type BundleItem = Row | Uint8Array;

/** Gives all that a checkpoint is to hold, anew at each call. */
export type Bundle = () => AsyncIterable<BundleItem> | Iterable<BundleItem>;

interface BundleOptions extends AbortOptions {
  /** Runs the step that makes the new version the current one, for a caller that has other files to change with it. */
  commit?(publishIndex: () => Promise<void>): Promise<void>;
}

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

/** Without a lock, a rival's data may have landed over ours. Only reading it back shows that. */
async function checkData(claim: Claim, path: string, expectedCrc: number): Promise<void> {
  await claim.check();
  if (claim.isBlind) return;
  let crc = 0;
  try {
    for await (const chunk of sourceChunks(await openFile(claim.directory, path))) {
      crc = crc32c(dataViewOf(chunk), 0, chunk.length, crc);
    }
    if (crc === expectedCrc) return;
  } catch (error) {
    if (!hasCode(error, "NOT_FOUND", "CHANGED", "TRUNCATED")) throw error;
  }
  throw conflict(path, "that another has changed this file");
}

/** Writes a data file, and gives its rows. Its CRC is worked out only where `checkData` will need it. */
async function writeData(
  claim: Claim,
  path: string,
  bundle: Bundle,
  { signal }: AbortOptions,
): Promise<{ rows: TableEntry[]; crc: number }> {
  const rows: TableEntry[] = [];
  let [offset, crc] = [0, 0];
  async function* chunks(): AsyncGenerator<Uint8Array> {
    for await (const item of untilAborted(bundle(), signal)) {
      if ("entry" in item) {
        const start = BigInt(item.entry.slices.length > 0 ? 0 : offset);
        rows.push([item.key, BundleEntryProto.encode({ ...item.entry, shardId: 0, offset: start })]);
      } else {
        offset += item.length;
        if (!claim.isAlone) crc = crc32c(dataViewOf(item), 0, item.length, crc);
        yield item;
      }
    }
  }
  await claim.write(path, chunks());
  return { rows, crc };
}

/** The claim must watch the prefix's index. The earlier version's data stays until the bundle has been read. */
export async function writeBundle(claim: Claim, prefix: string, bundle: Bundle, options: BundleOptions): Promise<void> {
  const stale = new Set(await dataFiles(claim.directory, prefix, options));
  const [indexPath, dataPath] = [`${prefix}.index`, shardPath(prefix, 0, 1)];

  async function writeShards(numShards: number, commit: BundleOptions["commit"]): Promise<number> {
    const { rows, crc } = await writeData(claim, shardPath(prefix, 0, numShards), bundle, options);
    for (let shard = 1; shard < numShards; shard++) await claim.write(shardPath(prefix, shard, numShards), []);
    for (let shard = 0; shard < numShards; shard++) stale.add(shardPath(prefix, shard, numShards));
    const header = BundleHeaderProto.create({ numShards, version: { producer: BUNDLE_VERSION } });
    const index = writeTable([[EMPTY_BYTES, BundleHeaderProto.encode(header)], ...rows]);
    const publishIndex = (): Promise<void> => claim.put(indexPath, index);
    options.signal?.throwIfAborted();
    await (commit ? commit(publishIndex) : publishIndex());
    return crc;
  }

  // The earlier index points into the data file that is to be replaced. A data file's name holds the shard count,
  // so publishing first with another count frees that name.
  const isTaken = stale.has(dataPath) && claim.seen(indexPath);
  if (isTaken) {
    let count = 2;
    while (stale.has(shardPath(prefix, 0, count))) count++;
    await writeShards(count, options.commit);
  }
  const crc = await writeShards(1, isTaken ? undefined : options.commit);
  stale.delete(dataPath);
  // A file that cannot be removed does no harm, and the next writer tries again.
  for (const path of stale) await claim.remove(path).catch(() => {});
  if (!claim.isAlone) await checkData(claim, dataPath, crc);
}
