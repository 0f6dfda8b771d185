import { integer, type Parsed, parseOptions, refuseOption, text } from "../../options/options.ts";
import { EMPTY_BYTES } from "../../wire/empty.ts";
import { mismatch } from "../../wire/errors.ts";
import { compress, isLendable } from "../compression/compression.ts";
import { FileError } from "../file-error.ts";
import { standInName } from "../find/datasets.ts";
import { familyOf, MOST_SHARDS, numberedNames } from "../find/names.ts";
import { closeIterator } from "../io/abort.ts";
import { getUint64 } from "../io/buffers.ts";
import { listNames, openFile, type WritableDirectory } from "../io/directory.ts";
import type { Step } from "../io/journal.ts";
import { baseName, childPath, parentOf, portablePath } from "../io/paths.ts";
import { checkLockable, type Replacement, replacing } from "../io/replace.ts";
import { openSource } from "../io/source.ts";
import { FRAME_BYTES } from "../records/framing.ts";
import { scanRecords } from "../records/scan.ts";
import { frameRecords, WRITE_OPTIONS, type WriteRecordsOptions } from "../records/write.ts";

/** The options of `writeShards`. Give either `count` or `shardSizeBytes`. */
export interface WriteShardsOptions extends WriteRecordsOptions {
  /** The number of shards. Their numbers of records differ by at most one. */
  count?: number | undefined;
  /** The most bytes in a shard, before compression. A larger record gets a shard of its own. */
  shardSizeBytes?: number | undefined;
  /** What follows the count in each name, such as `".gz"`. Default nothing. */
  suffix?: string | undefined;
}

const SHARD_OPTIONS = {
  count: /* @__PURE__ */ integer(1, MOST_SHARDS),
  shardSizeBytes: /* @__PURE__ */ integer(1),
  suffix: text,
};

/** What to write. Where the number of records is known beforehand, they need not be stored first to be counted. */
export interface ShardJob extends Parsed<[typeof WRITE_OPTIONS, typeof SHARD_OPTIONS]> {
  prefix: string;
  /** Chunks of whole frames. With `lends`, each needs to be valid only until the next is asked for. */
  frames(lends: boolean): AsyncGenerator<Uint8Array>;
  total?: number | undefined;
}

/** Hands out chunks of whole frames, a shard at a time. */
export class Cutter {
  readonly #chunks: AsyncGenerator<Uint8Array>;
  #rest: Uint8Array = EMPTY_BYTES;

  constructor(chunks: AsyncGenerator<Uint8Array>) {
    this.#chunks = chunks;
  }

  async hasMore(): Promise<boolean> {
    if (this.#rest.length === 0) this.#rest = (await this.#chunks.next()).value ?? EMPTY_BYTES;
    return this.#rest.length > 0;
  }

  /** Up to `count` records, within `bytes` unless the first is larger. With `lends`, a chunk is valid until the next. */
  async *take(count: number, bytes: number, lends: boolean): AsyncGenerator<Uint8Array> {
    for (let [taken, size, isFull] = [0, 0, false]; !isFull && taken < count && (await this.hasMore()); ) {
      let end = 0;
      for (; end < this.#rest.length && taken < count; taken++) {
        const frame = FRAME_BYTES + getUint64(this.#rest, end);
        isFull = taken > 0 && size + frame > bytes;
        if (isFull) break;
        size += frame;
        end += frame;
      }
      const chunk = this.#rest.subarray(0, end);
      this.#rest = this.#rest.subarray(end);
      if (end > 0) yield lends ? chunk : chunk.slice();
    }
  }
}

/** Stages all records in one plain file, to count them. */
async function spooled(
  replacement: Replacement,
  job: ShardJob,
  like: string | undefined,
): Promise<[AsyncGenerator<Uint8Array>, number]> {
  const { signal } = job;
  let total = 0;
  async function* counted(): AsyncGenerator<Uint8Array> {
    for await (const chunk of job.frames(false)) {
      for (let at = 0; at < chunk.length; at += FRAME_BYTES + getUint64(chunk, at)) total++;
      yield chunk;
    }
  }
  const file = await openFile(replacement.directory, await replacement.stage(counted(), like), { signal });
  async function* frames(): AsyncGenerator<Uint8Array> {
    const settings = { compression: "", maxBytes: Number.POSITIVE_INFINITY, signal } as const;
    for await (const run of scanRecords(openSource(file), settings)) yield run.frames;
  }
  return [frames(), total];
}

/** Stages the shards, and gives the names under which they wait. Each takes the permissions of an earlier one. */
async function stageShards(replacement: Replacement, job: ShardJob, earlier: readonly string[]): Promise<string[]> {
  const { count, shardSizeBytes = Number.POSITIVE_INFINITY, compression = "", signal } = job;
  const { zlib } = replacement.directory;
  const [frames, total = 0] =
    count !== undefined && count > 1 && job.total === undefined
      ? await spooled(replacement, job, earlier[0])
      : [job.frames(true), job.total];
  const cutter = new Cutter(frames);
  const staged: string[] = [];
  try {
    do {
      const index = staged.length;
      if (index === MOST_SHARDS) {
        throw new FileError("TOO_LARGE", `expected at most ${MOST_SHARDS} shards, found more`, {
          option: "shardSizeBytes",
        });
      }
      // The last takes the rest, so that no record is lost if there are more than were announced.
      const length =
        count === undefined || index === count - 1 ? Number.POSITIVE_INFINITY : Math.ceil((total - index) / count);
      const chunks = compress(cutter.take(length, shardSizeBytes, isLendable(compression, zlib)), compression, zlib);
      staged.push(await replacement.stage(chunks, earlier[index] ?? earlier[0]));
    } while (count === undefined ? await cutter.hasMore() : staged.length < count);
    return staged;
  } finally {
    await closeIterator(frames, signal);
  }
}

/** The key that a writer of these shards locks. */
export function shardsKey({ prefix, suffix = "" }: Pick<ShardJob, "prefix" | "suffix">): string {
  const [family] = numberedNames(prefix, 1, suffix);
  if (/^\d|[/\\\0*?]/.test(suffix) || familyOf(family) !== family)
    refuseOption("suffix", 'an ending such as ".gz"', suffix);
  return family;
}

/** Stages a set under its `shardsKey`. Gives its paths, and the steps that put it in place of the earlier one. */
export async function stageShardSet(
  replacement: Replacement,
  job: ShardJob,
): Promise<{ paths: string[]; steps: Step[] }> {
  const { prefix, suffix = "", signal } = job;
  const family = shardsKey(job);

  async function earlierFiles(): Promise<string[]> {
    const names = (await listNames(replacement.directory, parentOf(family), { signal })).sort();
    const shards = names.filter((name) => familyOf(name) === baseName(family));
    const standIns = names.filter((name) => name === standInName(family));
    return [...shards, ...standIns].map((name) => childPath(parentOf(family), name));
  }

  const staged = await stageShards(replacement, job, await earlierFiles());
  const paths = numberedNames(prefix, staged.length, suffix);
  const [first, ...others] = paths.map((path, index) => ({ path, staged: staged[index] }));
  const overwritten = new Set(paths.slice(others.length > 0 ? 1 : 0));
  const removals = (await earlierFiles()).filter((path) => !overwritten.has(path)).map((path) => ({ path }));
  // The first shard goes first and comes last, so that no mix of two versions ever looks like a whole set.
  return { paths, steps: [...removals, ...others, first] };
}

/**
 * Writes records, in their order, to files named like `prefix-00000-of-00008`, and resolves to those paths. It replaces
 * the earlier shards of that prefix and suffix. While another call writes them, this is a `CONFLICT`.
 */
export async function writeShards(
  directory: WritableDirectory,
  prefix: string,
  records: AsyncIterable<Uint8Array> | Iterable<Uint8Array>,
  options: WriteShardsOptions,
): Promise<string[]> {
  checkLockable(directory);
  const settings = parseOptions(options, WRITE_OPTIONS, SHARD_OPTIONS);
  const { count, shardSizeBytes } = settings;
  if (count === undefined && shardSizeBytes === undefined) refuseOption("count", "a count or shardSizeBytes", count);
  if (count !== undefined && shardSizeBytes !== undefined)
    refuseOption("shardSizeBytes", "no size beside a count", shardSizeBytes);
  const path = portablePath("", prefix);
  if (path === "" || /\/$|[*?]|@\d+$/.test(prefix)) {
    throw new FileError("BAD_PATH", mismatch('a prefix such as "data/train"', prefix));
  }
  const { signal } = settings;
  const total = Array.isArray(records) ? records.length : undefined;
  const job = { ...settings, prefix: path, total, frames: (lends: boolean) => frameRecords(records, signal, lends) };
  return replacing(directory, shardsKey(job), { signal }, async (replacement) => {
    const { paths, steps } = await stageShardSet(replacement, job);
    await replacement.commit(steps);
    return paths;
  });
}
