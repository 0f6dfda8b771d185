// A shard's name holds the count, a source may fail or be the very set that is replaced, and a directory cannot rename.
// So all records first go into one hidden file, which is then cut up. If there are earlier shards, readers take that
// file for the dataset for as long as no whole set is there.
import { checkOptionTypes, integerOption, refuseOption } from "../../options/checks.ts";
import { type Compression, compressionOption } from "../../options/compression.ts";
import { mismatch } from "../../wire/errors.ts";
import { encodeUtf8 } from "../../wire/utf8.ts";
import { compress } from "../compression/compression.ts";
import { FileError } from "../file-error.ts";
import { type AbortOptions, checkAbortOptions } from "../io/abort.ts";
import { type Claim, conflict, withClaim } from "../io/claim.ts";
import { listNames, openFile } from "../io/directory.ts";
import { joinPath, parentOf } from "../io/paths.ts";
import { checkWritable, type WritableDirectory } from "../io/writable-directory.ts";
import { recordChunks, type WriteRecordsOptions } from "../records/write-records.ts";
import { type CutRule, Cutter, Tally } from "./cut.ts";
import { familyOf, MOST_SHARDS, numberedNames, workFile } from "./names.ts";

/** The options of `writeShards`. Give either `count` or `shardSizeBytes`. */
export interface WriteShardsOptions extends WriteRecordsOptions {
  /** The number of shards. Their numbers of records differ by at most one. */
  count?: number | undefined;
  /** The most bytes in a shard, before compression. A larger record gets a shard of its own. */
  shardSizeBytes?: number | undefined;
  /** What follows the count in each name, such as `".gz"`. Default nothing. */
  suffix?: string | undefined;
}

interface Job extends AbortOptions {
  prefix: string;
  suffix: string;
  family: string;
  records: AsyncIterable<Uint8Array> | Iterable<Uint8Array>;
  rule: CutRule;
  compression: Compression;
}

function ruleOf({ count, shardSizeBytes }: WriteShardsOptions): CutRule {
  if (count === undefined && shardSizeBytes === undefined) refuseOption("count", "a count or shardSizeBytes", count);
  if (count === undefined) return { bytes: integerOption("shardSizeBytes", shardSizeBytes, 1) };
  if (shardSizeBytes !== undefined) refuseOption("shardSizeBytes", "no size beside a count", shardSizeBytes);
  const shards = integerOption("count", count, 1);
  return shards <= MOST_SHARDS ? { count: shards } : refuseOption("count", `at most ${MOST_SHARDS}`, count);
}

async function listPaths({ directory }: Claim, { family, signal }: Job): Promise<string[]> {
  const folder = parentOf(family);
  const names = await listNames(directory, folder, { signal });
  return names.sort().map((name) => (folder ? `${folder}/${name}` : name));
}

function shardsAmong(paths: readonly string[], { family }: Job): string[] {
  return paths.filter((path) => familyOf(path) === family);
}

async function cutUp(claim: Claim, staged: string, tally: Tally, names: readonly string[], job: Job): Promise<void> {
  const file = await openFile(claim.directory, staged, job);
  if (file.size !== tally.bytes) throw conflict(staged, "that another has changed this file");
  const cutter = new Cutter(file, { signal: job.signal });
  try {
    for (const [index, length] of tally.lengths().entries()) {
      job.signal?.throwIfAborted();
      await claim.add(names[index], compress(cutter.take(length), job.compression));
    }
  } finally {
    await cutter.close();
  }
}

async function writeSet(claim: Claim, job: Job): Promise<string[]> {
  const { prefix, suffix, family, signal } = job;
  const [standIn, scratch] = [workFile(family, "new"), workFile(family, "staged")];
  const found = await listPaths(claim, job);
  const hasStandIn = found.includes(standIn);
  const staged = hasStandIn || shardsAmong(found, job).length > 0 ? standIn : scratch;
  const tally = new Tally(job.rule);
  /** What to remove after a failure, in this order. Nothing, once the earlier version has lost a file. */
  let undo = hasStandIn ? [] : [staged];
  try {
    await claim.write(staged, tally.count(recordChunks(job.records, "", signal)));
    const names = numberedNames(prefix, tally.lengths().length, suffix);
    const own = new Set(names);
    // With these gone, first to last, no reader finds shards of two versions under one count.
    const inTheWay = shardsAmong(await listPaths(claim, job), job).filter((path) => own.has(path));
    signal?.throwIfAborted();
    undo = staged === standIn && (hasStandIn || inTheWay.length > 0) ? [] : [...names, staged];
    for (const path of inTheWay) await claim.remove(path);
    await cutUp(claim, staged, tally, names, job);
    undo = [];
    const left = await listPaths(claim, job);
    await claim.keepOnly(names, shardsAmong(left, job));
    // The set is whole, so one of these that stays does no harm.
    for (const path of [scratch, standIn]) {
      if (path === staged || left.includes(path)) await claim.remove(path).catch(() => {});
    }
    return names;
  } catch (error) {
    const reported = await claim.explain(error);
    await (async () => {
      for (const path of undo) await claim.remove(path);
    })().catch(() => {});
    throw reported;
  }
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
  checkWritable(directory);
  checkAbortOptions(options);
  checkOptionTypes(options, { suffix: "string" });
  const rule = ruleOf(options ?? {});
  const { suffix = "", compression = "", signal } = options;
  const path = joinPath(prefix);
  if (path === "" || /\/$|[*?]|@\d+$/.test(prefix)) {
    throw new FileError("BAD_PATH", mismatch('a prefix such as "data/train"', prefix));
  }
  if (/^\d|[/\\\0*?]/.test(suffix)) refuseOption("suffix", 'an ending such as ".gz"', suffix);
  const [family] = numberedNames(path, 1, suffix);
  if (familyOf(family) !== family) refuseOption("suffix", 'an ending such as ".gz"', suffix);
  const job = { prefix: path, suffix, family, records, rule, compression: compressionOption(compression), signal };
  const marker = workFile(family, "writer");
  let names: string[] = [];
  await withClaim(directory, [marker], { signal, waits: false }, async (claim) => {
    try {
      // Where there are no locks, this is how the earlier of two writers learns of the later.
      await claim.put(marker, encodeUtf8(String(Math.random())));
      names = await writeSet(claim, job);
    } finally {
      await claim.remove(marker).catch(() => {});
    }
  });
  return names;
}
