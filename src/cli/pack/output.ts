// Where the records go: one file or a set of shards, for each split.

import { realpath } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import { compress, isLendable } from "../../files/compression/compression.ts";
import { isPattern } from "../../files/find/datasets.ts";
import { unshardedName } from "../../files/find/names.ts";
import { childSignal } from "../../files/io/abort.ts";
import type { Step } from "../../files/io/journal.ts";
import { type Replacement, replacing } from "../../files/io/replace.ts";
import { Cutter, shardsKey, stageShardSet } from "../../files/shards/write.ts";
import { localDirectory } from "../../fs/directory.ts";
import { THREADED_ZLIB } from "../../fs/zlib.ts";
import type { Place } from "../../inspect/place.ts";
import type { Compression } from "../../options/compression.ts";
import { show } from "../../wire/errors.ts";
import type { CommandContext } from "../command.ts";
import { UsageError } from "../errors.ts";
import { checkNoInput, interruptible, writeOutput } from "../output/save.ts";
import { pathWord } from "../output/text.ts";
import { isUrl, statOf } from "../paths.ts";

const SPLIT = "{split}";
const ALL = Number.POSITIVE_INFINITY;

/** A file, or the start of some shards' names. */
export interface Target {
  /** Undefined without --split. */
  split: string | undefined;
  path: string;
}

/** Refuses what can be told before any input is read. */
export async function targetsOf({ options, terminal }: CommandContext): Promise<Target[]> {
  const { output, shards, split } = options;
  if (!output) throw new UsageError("pack needs --output PATH");
  if (isUrl(output)) throw new UsageError("--output takes a path on this machine, not a URL");
  if (output.includes(SPLIT) !== (split !== undefined)) {
    throw new UsageError(`--split and an --output that holds ${SPLIT} go together, as in -o 'data/${SPLIT}.tfrecord'`);
  }
  if (output === "-") {
    if (shards !== undefined || options.json) throw new UsageError("--output - leaves no room for --shards or --json");
    if (terminal.isInteractive)
      throw new UsageError("records would garble the terminal: pass --output FILE, or redirect it");
    return [{ split: undefined, path: output }];
  }
  const targets = [...(split?.keys() ?? [undefined])].map((name) => ({
    split: name,
    path: output.replaceAll(SPLIT, name ?? ""),
  }));
  for (const { path } of targets) {
    const stats = await statOf(path);
    if (stats?.isDirectory() || /[/\\]$/.test(path) || (split && stats && !stats.isFile())) {
      throw new UsageError(`--output takes a file's name, such as ${pathWord(join(path, "train.tfrecord"))}`);
    }
    if (shards !== undefined && isPattern(basename(path))) {
      throw new UsageError(
        `--output takes the start of the shards' names, not a pattern such as ${show(basename(path))}`,
      );
    }
  }
  return targets;
}

export async function checkTargets(
  targets: readonly Target[],
  inputs: readonly Place[],
  context: CommandContext,
): Promise<void> {
  for (const { path } of targets.filter((target) => target.path !== "-")) {
    const names = context.options.shards === undefined ? undefined : await localDirectory(dirname(path)).list("");
    const earlier = names?.filter((name) => unshardedName(name) === basename(path));
    await checkNoInput(earlier?.map((name) => join(dirname(path), name)) ?? [path], inputs, context);
  }
}

/** Whole counts that add up to `total`. The records that rounding down leaves go to the greatest remainders. */
export function countsOf(total: number, shares: readonly number[]): number[] {
  const sum = BigInt(shares.reduce((a, b) => a + b));
  const parts = shares.map((share) => BigInt(share) * BigInt(total));
  const counts = parts.map((part) => Number(part / sum));
  const byRemainder = [...parts.keys()].sort((a, b) => Number((parts[b] % sum) - (parts[a] % sum)));
  for (const at of byRemainder.slice(0, total - counts.reduce((a, b) => a + b))) counts[at]++;
  return counts;
}

export interface Job {
  /** Chunks of whole frames, each valid until the next is asked for. */
  frames: AsyncGenerator<Uint8Array>;
  targets: readonly Target[];
  /** The records of each target. */
  counts: readonly number[];
  compression: Compression;
}

/** Gives the paths that it wrote for each target. A new split beside an old one could share records, so all are stored first. */
export async function writeTargets(
  { frames, targets, counts, compression }: Job,
  context: CommandContext,
): Promise<string[][]> {
  const { shards, split } = context.options;
  const cutter = new Cutter(frames);
  // The last takes the rest, so that the inputs are read to their end and checked there.
  const take = (at: number, isLent: boolean) => cutter.take(at === targets.length - 1 ? ALL : counts[at], ALL, isLent);
  // A file is done with each chunk before it takes the next, and standard output may not be.
  const lends = targets[0].path !== "-" || isLendable(compression, THREADED_ZLIB);
  const fileChunks = (at: number) => compress(take(at, lends), compression, THREADED_ZLIB);
  const written: string[][] = [];
  const staged: [Replacement, Step[]][] = [];

  async function stageFrom(at: number, stop: ReturnType<typeof childSignal>): Promise<void> {
    const { signal } = stop;
    if (at === targets.length) {
      signal.throwIfAborted();
      // From here on, Ctrl-C waits until all are in place.
      stop.release();
      for (const [replacement, steps] of staged) await replacement.commit(steps);
      return;
    }
    const { path } = targets[at];
    const target = shards === undefined && (await statOf(path)) ? await realpath(path) : path;
    const [folder, prefix] = [dirname(target), basename(target)];
    const key = shards === undefined ? prefix : shardsKey({ prefix });
    await replacing(localDirectory(folder), key, { signal }, async (replacement) => {
      const job = {
        prefix,
        count: shards,
        total: counts[at],
        compression,
        signal,
        frames: (isLent: boolean) => take(at, isLent),
      };
      const set = shards === undefined ? undefined : await stageShardSet(replacement, job);
      staged.push([replacement, set?.steps ?? [await replacement.put(prefix, fileChunks(at))]]);
      written.push(set?.paths.map((name) => join(folder, name)) ?? [path]);
      await stageFrom(at + 1, stop);
    });
  }

  if (shards === undefined && !split) {
    await writeOutput(fileChunks(0), [], context);
    return [[targets[0].path]];
  }
  await interruptible((signal) => stageFrom(0, childSignal(signal)));
  return written;
}
