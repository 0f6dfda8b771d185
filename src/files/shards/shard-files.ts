// Nothing in a set names its version. So all its files are opened at the start, and each keeps to what it was then.
import { maskedCrc } from "../checksums.ts";
import type { AbortOptions } from "../io/abort.ts";
import { type AnyDirectory, findFile, notFound, openFile } from "../io/directory.ts";
import { type RandomAccessFile, readUpTo } from "../io/source.ts";
import { replaced } from "../io/versions.ts";
import type { ShardPath } from "./dataset-info.ts";
import { lostShard } from "./listed-shards.ts";
import { parseShardName } from "./names.ts";
import { Stops } from "./stops.ts";

/** One file of an opened set. */
export interface ShardFile extends ShardPath {
  size: number;
  isOnDisk: boolean;
  /** The file as it was when the set was opened. */
  open(options: AbortOptions): Promise<RandomAccessFile>;
}

const OPENED_AT_ONCE = 16;
const SAMPLE_BYTES = 4096;
/** A file that does not stream may be held in memory. Beyond this total, such files are let go and opened again. */
const MOST_KEPT_BYTES = 0x2000000;

/** A checksum of a file's two ends. */
export async function sampleOf(file: RandomAccessFile, options: AbortOptions): Promise<number> {
  const head = maskedCrc([await readUpTo(file, 0, SAMPLE_BYTES, options)]);
  const tail = await readUpTo(
    file,
    Math.min(file.size, Math.max(SAMPLE_BYTES, file.size - SAMPLE_BYTES)),
    SAMPLE_BYTES,
    options,
  );
  return (head + maskedCrc([tail])) >>> 0;
}

/** Gives a function that opens the path anew, and fails if what it finds is not this file. */
async function reopener(
  directory: AnyDirectory,
  path: string,
  file: RandomAccessFile,
  options: AbortOptions,
): Promise<ShardFile["open"]> {
  const [{ size }, sample] = [file, await sampleOf(file, options)];
  return async (reading) => {
    const again = await openFile(directory, path, reading);
    if (again.size === size && (await sampleOf(again, reading)) === sample) return again;
    throw replaced("set of shards", path);
  };
}

function keeper(file: RandomAccessFile): ShardFile["open"] {
  return async () => file;
}

/** Opens the files, and reads none but the ends of the first. It throws for the first one that is absent. */
export async function openShardFiles(
  directory: AnyDirectory,
  paths: readonly ShardPath[],
  options: AbortOptions,
): Promise<ShardFile[]> {
  const files: ShardFile[] = [];
  const failures: { at: number; error: unknown }[] = [];
  let [next, kept] = [0, 0];

  async function openNext(opening: AbortOptions): Promise<RandomAccessFile> {
    const at = next++;
    const { path, length } = paths[at];
    const file = await findFile(directory, path, opening);
    if (!file) {
      const shard = parseShardName(path);
      throw shard ? lostShard(path, shard.count) : notFound(path);
    }
    if (!file.stream) kept += file.size;
    const isKept = file.stream || kept <= MOST_KEPT_BYTES;
    files[at] = {
      path,
      length,
      size: file.size,
      isOnDisk: file.reusedChunks !== undefined,
      open: isKept ? keeper(file) : await reopener(directory, path, file, opening),
    };
    return file;
  }

  async function work(signal: AbortSignal): Promise<void> {
    while (next < paths.length && failures.length === 0) {
      const at = next;
      await openNext({ signal }).catch((error) => failures.push({ at, error }));
    }
  }

  if (paths.length === 0) return files;
  const first = await openNext(options);
  if (paths.length === 1) return files;
  const reopenFirst = await reopener(directory, paths[0].path, first, options);
  const stops = new Stops(options.signal);
  await Promise.all(Array.from({ length: OPENED_AT_ONCE }, () => work(stops.add()[0]))).finally(() => stops.close());
  if (failures.length > 0) throw failures.sort((a, b) => a.at - b.at)[0].error;
  // `writeShards` removes the first file before it replaces any. If that one still stands, all are of its version.
  await reopenFirst(options);
  await readUpTo(first, 0, 1, options);
  return files;
}
