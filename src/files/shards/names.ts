// The files of one dataset are named like `train.tfrecord-00001-of-00003`, with or without an ending after the count.
import { baseName, joinPath, parentOf } from "../io/paths.ts";

/** What the names of a set's shards have in common. */
export interface ShardPattern {
  /** All that comes before a shard's number. */
  before: string;
  /** The digits to which the number is padded with zeros. */
  width: number;
  /** All that comes after the number, from `-of-` on. */
  after: string;
  count: number;
}

/** The shards of one set that were found among some names. */
export interface ShardSet extends ShardPattern {
  /** The name of each, by its number. */
  names: Map<number, string>;
}

/** TensorFlow gives a shard's number and the count five digits each. */
const DIGITS = 5;
export const MOST_SHARDS = 99_999;

/** Takes a shard's name apart. Returns undefined for any other name. */
export function parseShardName(name: string): (ShardPattern & { index: number }) | undefined {
  const [, before, digits, after, total] = /^(.*\D|)(\d{1,9})(-of-(\d{1,9})(?!\d).*)$/s.exec(name) ?? [];
  const [index, count] = [Number(digits), Number(total)];
  return count > 0 && index <= count ? { before, width: digits.length, after, count, index } : undefined;
}

/** The name of a set's shard with this number. */
export function shardName({ before, width, after }: ShardPattern, index: number): string {
  return before + String(index).padStart(width, "0") + after;
}

/** Sorts names into their sets, leaving out those that are no shard's. */
export function shardSets(names: Iterable<string>): ShardSet[] {
  const sets = new Map<string, ShardSet>();
  for (const name of names) {
    const shard = parseShardName(name);
    if (!shard) continue;
    const { index, ...pattern } = shard;
    const key = `${pattern.before}\0${pattern.after}`;
    const set = sets.get(key) ?? { ...pattern, names: new Map() };
    set.width = Math.min(set.width, pattern.width);
    set.names.set(index, name);
    sets.set(key, set);
  }
  return [...sets.values()];
}

/** The names that a set lacks, in order. TensorFlow counts from 0, but a set that reaches its count began at 1. */
export function* lostShards(set: ShardSet): Generator<string> {
  const first = set.names.has(set.count) && !set.names.has(0) ? 1 : 0;
  for (let index = first; index < first + set.count; index++) {
    if (!set.names.has(index)) yield shardName(set, index);
  }
}

/** The names that TensorFlow gives to a set of this many shards. */
export function numberedNames(prefix: string, count: number, suffix: string): string[] {
  const after = `-of-${String(count).padStart(DIGITS, "0")}${suffix}`;
  return Array.from({ length: count }, (_, index) =>
    shardName({ before: `${prefix}-`, width: DIGITS, after, count }, index),
  );
}

/** The path that a shard would have if its set were one file. All versions of a dataset share it, whatever their count. */
export function familyOf(path: string): string | undefined {
  const shard = parseShardName(baseName(path));
  if (!shard) return undefined;
  const folder = path.slice(0, -baseName(path).length);
  return `${folder}${shard.before}00000-of-00001${shard.after.replace(/^-of-\d+/, "")}`;
}

/** A hidden file that `writeShards` keeps beside a family's shards while it works. */
export function workFile(family: string, ending: "new" | "staged" | "writer"): string {
  return joinPath(parentOf(family), `.${baseName(family)}.${ending}`);
}

/** While shards are being replaced, one plain file stands in for them. This gives its family, if the path is of one. */
export function standsInFor(path: string): string | undefined {
  const name = /^\.(.*00000-of-00001.*)\.new$/s.exec(baseName(path))?.[1];
  return name && path.slice(0, -baseName(path).length) + name;
}
