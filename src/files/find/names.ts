// What the names of files say. The files of one dataset are named like `train.tfrecord-00001-of-00003`, with or
// without an ending after the count.

import { mismatch } from "../../wire/errors.ts";
import { groupBy } from "../collections.ts";
import { FileError } from "../file-error.ts";
import { baseName } from "../io/paths.ts";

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

/** The same for all shards of one set. */
export function patternKey(pattern: ShardPattern | undefined): string {
  return `${pattern?.before}\0${pattern?.after}`;
}

/** Sorts names into their sets, leaving out those that are no shard's. */
export function shardSets(names: Iterable<string>): ShardSet[] {
  const sets = new Map<string, ShardSet>();
  for (const name of names) {
    const shard = parseShardName(name);
    if (!shard) continue;
    const { index, ...pattern } = shard;
    const key = patternKey(pattern);
    const set = sets.get(key) ?? { ...pattern, names: new Map() };
    set.width = Math.min(set.width, pattern.width);
    set.names.set(index, name);
    sets.set(key, set);
  }
  return [...sets.values()];
}

/** The names that a set lacks, in order. TensorFlow counts from 0, but safetensors and any set that reaches its count from 1. */
export function* lostShards(set: ShardSet): Generator<string> {
  const first = (set.names.has(set.count) || hasSafetensorsName(set.after)) && !set.names.has(0) ? 1 : 0;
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

/** The name that a set would have had as one file: `train.gz` for `train-00001-of-00003.gz`. */
export function unshardedName(name: string): string | undefined {
  const shard = parseShardName(name);
  return shard && shard.before.replace(/[-_.]$/, "") + shard.after.replace(/^-of-\d+/, "");
}

/** Such as `a.tfrecord`, `a.tfrecords-00001-of-00002.gz` and `data_tfrecord-7`, but not `a.tfrecord.md5`. */
const RECORDS_NAME = /(\.(tfrecords?|tfrec|records?)|[_-]tfrecords?)([._-]\d+(-of-\d+)?)?(\.(gz|gzip|zlib))?$/i;

/** An event file's name ends in that of a host, which may look like any ending, so those of files about it are listed. */
const ABOUT_EVENTS = /\.(json|jsonl|csv|tsv|txt|log|png|html|zip|tar|tgz|gz|crc|md5|sha\d+|lock|sagemaker-\w+)$/i;

/** The data files of a checkpoint are named as shards are. */
export const DATA_SHARD = /\.data-\d+-of-\d+$/;

/** Whether TensorBoard takes a file of this name for part of a run. The profiler leaves one that only marks a folder. */
export function isEventFileName(name: string): boolean {
  return name.includes("tfevents") && !name.endsWith(".profile-empty");
}

/** Whether such a name may be that of a copy or a checksum beside an event file. */
export function mayBeAboutEvents(name: string): boolean {
  return ABOUT_EVENTS.test(name) || !/(^|\.)tfevents($|\.\d)/.test(name);
}

export function hasSafetensorsName(name: string): boolean {
  return /\.safetensors$/i.test(name);
}

export function hasRecordsName(name: string): boolean {
  return RECORDS_NAME.test(name) || (name.includes("tfevents") && !mayBeAboutEvents(name));
}

/** Whether a name ends like the file of some other program: `report.html`, but not `train.gz` or `part-0`. */
export function hasTellingEnding(name: string): boolean {
  return /\.(?!(gz|zlib|bin|data?)$)[a-z][a-z\d_]*$/i.test(name.replace(/[-_]\d+-of-\d+/, ""));
}

/** Files of one folder that belong together, going by their names. */
export interface NameGroup {
  /** A set's are in the order of their numbers, and others in that of their names. */
  names: string[];
  set: ShardSet | undefined;
}

/** A number, or an id such as Spark puts in the name of each part. */
const NUMBER = /[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}|[\da-f]{32,}|\d+/g;

/** Sorts names into sets of shards, and the others into groups whose names differ only in their numbers. */
export function groupNames(names: readonly string[]): NameGroup[] {
  const sets = shardSets(names).map((set) => ({
    set,
    names: [...set.names].sort(([a], [b]) => a - b).map(([, name]) => name),
  }));
  const loose = groupBy(names.filter((name) => !parseShardName(name)).sort(), (name) => name.replace(NUMBER, "0"));
  const groups: NameGroup[] = [...sets, ...Array.from(loose.values(), (each) => ({ names: each, set: undefined }))];
  return groups.sort((a, b) => (a.names[0] < b.names[0] ? -1 : 1));
}

/** The names of a group as one, with a star for each number that differs. */
export function starredName({ names: [first, ...others] }: NameGroup): string {
  const numbers = others.map((name) => name.match(NUMBER) ?? []);
  let at = -1;
  return first.replace(NUMBER, (digits) => {
    at++;
    return numbers.every((each) => each[at] === digits) ? digits : "*";
  });
}

/** A pattern that picks this group, such as `train@8`. */
export function patternFor(group: NameGroup): string {
  const { before = "", count, after = "" } = group.set ?? {};
  const isUsual = before.endsWith("-") && /^-of-\d{5}(?!\d)/.test(after);
  return isUsual ? `${before.slice(0, -1)}@${count}${after.replace(/^-of-\d+/, "")}` : starredName(group);
}

/** Whether a pattern holds `*`, `?` or a class such as `[0-3]`. */
export function hasWildcard(pattern: string): boolean {
  return /[*?]|\[[^/]+\]/.test(pattern);
}

function sourceOf(token: string): string {
  if (token[0] === "*") return ".*";
  if (token === "?") return ".";
  return token.length === 1 ? `\\${token}` : token.replace(/^\[!/, "[^");
}

/** Matches one name as `tf.io.gfile.glob` does, except that a hidden name has to be asked for. */
export function globOf(pattern: string): RegExp {
  const source = pattern.replace(/\*+|\?|\[[^\]]+\]|[$()+.[\]^{|}\\]/g, sourceOf);
  try {
    return new RegExp(`^${pattern[0] === "." ? "" : "(?!\\.)"}${source}$`, "su");
  } catch (error) {
    throw new FileError("BAD_PATH", mismatch("a pattern whose ranges ascend, such as [0-3]", pattern), {}, error);
  }
}

/** The paths that `name@8` or `name@8.gz` stands for, as in TensorFlow Datasets. Undefined for any other pattern. */
export function countedPaths(path: string): string[] | undefined {
  const [, prefix, digits, suffix] = /^(.*[^/])@(\d+)((?:\.[^/@]*)?)$/s.exec(path) ?? [];
  if (!digits) return undefined;
  const count = Number(digits);
  if (count >= 1 && count <= MOST_SHARDS) return numberedNames(prefix, count, suffix);
  throw new FileError("BAD_PATH", mismatch(`a count from 1 to ${MOST_SHARDS} after the @`, path));
}
