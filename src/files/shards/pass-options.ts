import { checkOptionTypes, integerOption, refuseOption } from "../../options/checks.ts";
import { compressionOption } from "../../options/compression.ts";
import { isPlainObject } from "../../wire/kinds.ts";
import type { RecordOptions } from "../records/scan.ts";
import type { ShardCursor } from "./cursor.ts";

/** The options of a pass over a set of shards. */
export interface ShardRecordOptions extends Omit<RecordOptions, "cursor" | "offset"> {
  /** Reads part `index` of `count` parts, which together hold each record once. */
  shard?: { index: number; count: number } | undefined;
  /** Mixes the files, and the records `buffer` at a time (default 1,000). The same seed gives the same order. */
  shuffle?: { seed: number; buffer?: number | undefined } | undefined;
  /** Start with `{}`. It is moved past each record that is handed over, so that a later pass can resume. */
  cursor?: ShardCursor | undefined;
}

/** The options of a pass in batches. */
export interface ShardBatchOptions extends ShardRecordOptions {
  /** The records in each batch but the last. By default, a batch is what a file has delivered. */
  batchSize?: number | undefined;
}

/** What decides the order of a pass. */
export interface PassOrder {
  index: number;
  count: number;
  shuffle: { seed: number; buffer: number } | undefined;
}

const DEFAULT_BUFFER = 1000;

function checkMembers(name: string, given: unknown, members: readonly string[]): void {
  const expected = `an object with ${members.join(" and ")}`;
  if (!isPlainObject(given)) refuseOption(name, expected, given);
  for (const member of Object.keys(given)) if (!members.includes(member)) refuseOption(name, expected, member);
}

function shuffleOf({ shuffle }: ShardRecordOptions): PassOrder["shuffle"] {
  if (shuffle === undefined || shuffle === null) return undefined;
  checkMembers("shuffle", shuffle, ["seed", "buffer"]);
  const seed = typeof shuffle.seed === "bigint" ? Number(shuffle.seed) : shuffle.seed;
  if (!Number.isSafeInteger(seed)) refuseOption("shuffle.seed", "a whole number of up to 53 bits", shuffle.seed);
  return { seed, buffer: integerOption("shuffle.buffer", shuffle.buffer ?? DEFAULT_BUFFER, 1) };
}

/** Checks the options of a pass, also where it has no file to read. */
export function orderOf(options: ShardRecordOptions): PassOrder {
  checkOptionTypes(options, { growing: "boolean", onDamage: "function" });
  if (options.compression !== undefined) compressionOption(options.compression);
  const { offset } = options as RecordOptions;
  if (offset) refuseOption("offset", "no offset, since a set has many files (pass a cursor)", offset);
  if (options.growing && options.cursor) refuseOption("growing", "a cursor only for files that are finished", true);
  const shard = options.shard ?? { index: 0, count: 1 };
  checkMembers("shard", shard, ["index", "count"]);
  const count = integerOption("shard.count", shard.count, 1);
  const index = integerOption("shard.index", shard.index, 0);
  if (index >= count) refuseOption("shard.index", `a whole number from 0 to ${count - 1}`, shard.index);
  return { index, count, shuffle: shuffleOf(options) };
}
