// Which files of records a name stands for. A name that could stand for two datasets is refused.

import { sameBytes } from "../../wire/bytes.ts";
import { EMPTY_BYTES } from "../../wire/empty.ts";
import { show } from "../../wire/errors.ts";
import { isTable } from "../checkpoint/table.ts";
import { groupBy } from "../collections.ts";
import { FileError } from "../file-error.ts";
import { cannotList } from "../io/directory.ts";
import { baseName, childPath, joinPath, parentOf } from "../io/paths.ts";
import { readUpTo } from "../io/source.ts";
import { isText, lookAlike, TEXT_HEAD_BYTES } from "../look-alikes.ts";
import { readRecords } from "../records/read.ts";
import {
  DATASET_INFO,
  type DatasetInfo,
  findDatasetInfo,
  type ShardPath,
  splitNames,
  splitPaths,
} from "./dataset-info.ts";
import { type Finder, holdsRecords } from "./finder.ts";
import {
  countedPaths,
  DATA_SHARD,
  familyOf,
  groupNames,
  hasRecordsName,
  hasTellingEnding,
  hasWildcard,
  isEventFileName,
  lostShards,
  MOST_SHARDS,
  type NameGroup,
  patternFor,
  patternKey,
  type ShardSet,
  shardName,
  unshardedName,
} from "./names.ts";

/** Files of records that are read as one. */
export interface Dataset {
  /** Those that were named without a listing may turn out to be absent. */
  files: ShardPath[];
  /** A fault for each shard that the names of the others call for, and that is not there. */
  lost: FileError[];
}

/** One of the things that a name may mean. */
interface Meaning {
  /** A pattern that means only this. */
  pattern: string;
  find(): Promise<Dataset>;
}

/** A name may claim any count, so only this many of a set's lost shards are named. */
const NAMED_LOSSES = 100;

const NAMED_CHOICES = 5;

const DEEPEST_ONLY_FOLDER = 8;

/** The error for a shard that its set lacks. */
export function lostShard(file: string, count: number, more = 0): FileError {
  const rest = more > 0 ? ` (and ${more} more are lost)` : "";
  return new FileError("NOT_FOUND", `expected this file as one of ${count} shards, found none${rest}`, { file });
}

function ambiguous(folder: string, choices: readonly string[]): FileError {
  const listed =
    choices.slice(0, NAMED_CHOICES).map(show).join(", ") + (choices.length > NAMED_CHOICES ? " and more" : "");
  return new FileError("AMBIGUOUS", `expected one dataset, found ${listed} (name one of them)`, { file: folder });
}

function noMatch(file: string, hint = ""): FileError {
  return new FileError("NOT_FOUND", `expected TFRecord files, found none${hint}`, { file });
}

function datasetOf(paths: readonly string[], lost: FileError[] = []): Dataset {
  return { files: paths.map((path) => ({ path })), lost };
}

/** The shards that a set lacks. A pattern may leave some out on purpose, so only those that it `matches` are lost. */
export function lossesOf(folder: string, set: ShardSet | undefined, matches = (_name: string) => true): FileError[] {
  const losses: FileError[] = [];
  let tried = 0;
  for (const name of set ? lostShards(set) : []) {
    const { count, names } = set as ShardSet;
    const isLast = losses.length + 1 === NAMED_LOSSES;
    if (matches(name))
      losses.push(lostShard(childPath(folder, name), count, isLast ? count - names.size - NAMED_LOSSES : 0));
    if (losses.length === NAMED_LOSSES || ++tried > MOST_SHARDS) break;
  }
  return losses;
}

/** Whether the files of a group should hold records: they are named so, or one of them does. */
export async function expectsRecords(finder: Finder, folder: string, { names }: NameGroup): Promise<boolean> {
  if (hasRecordsName(names[0])) return true;
  for (const name of names) if (await holdsRecords(finder, childPath(folder, name))) return true;
  return false;
}

/** Like `expectsRecords`, but numbered files also count if nothing shows them to be anything else. */
export async function mayBeRecords(finder: Finder, folder: string, group: NameGroup): Promise<boolean> {
  if (await expectsRecords(finder, folder, group)) return true;
  const [first] = group.names;
  if (!(group.set || /\d$/.test(first)) || hasTellingEnding(first) || DATA_SHARD.test(first)) return false;
  const file = await finder.open(childPath(folder, first));
  if (!file || file.size === 0) return true;
  const head = await readUpTo(file, 0, TEXT_HEAD_BYTES, finder.settings);
  if (isText(head)) return lookAlike(head) !== undefined;
  // Other bytes may be a shard whose start is damaged, unless the name says what they are.
  return !!group.set && /\d$/.test(first) && !(await isTable(file, finder.settings));
}

// While it replaced a set, release 0.1.0 kept all new records in one plain hidden file. Those that it left still open.

/** The name of the file that stands in for a family's shards. */
export function standInName(family: string): string {
  return `.${baseName(family)}.new`;
}

/** The family of a stand-in, as a group. */
function standInGroups(names: Iterable<string>): NameGroup[] {
  return groupNames([...names].flatMap((name) => /^\.(.*00000-of-00001.*)\.new$/s.exec(name)?.[1] ?? []));
}

/** Whether a set's first shard starts as the stand-in does, as one that was cut from it would. */
async function isCutFrom(finder: Finder, standIn: string, shard: string): Promise<boolean> {
  async function firstRecord(path: string): Promise<Uint8Array> {
    const file = await finder.open(path);
    for await (const record of file ? readRecords(file, { ...finder.settings, onDamage() {} }) : []) return record;
    return EMPTY_BYTES;
  }
  return sameBytes(await firstRecord(standIn), await firstRecord(shard));
}

/** The stand-in, unless there is one whole set, or shards that another program has written since. */
async function standInFor(
  finder: Finder,
  folder: string,
  family: string,
  sets: readonly ShardSet[],
): Promise<Dataset | undefined> {
  const path = childPath(folder, standInName(family));
  const whole = sets.filter((set) => lostShards(set).next().done);
  if (!(await finder.listing(folder)).has(baseName(path)) || whole.length === 1) return undefined;
  const strangers: ShardSet[] = [];
  for (const set of sets) {
    const first = set.names.get(0);
    if (first && !(await isCutFrom(finder, path, childPath(folder, first)))) strangers.push(set);
  }
  // One whole set may be the earlier version.
  const isOurs = strangers.length === 0 || (strangers.length === 1 && whole.includes(strangers[0]));
  return isOurs ? { files: [{ path, isStandIn: true }], lost: [] } : undefined;
}

/** The dataset of a group, or of the sets of one family, which differ only in their counts. */
async function familyDataset(
  finder: Finder,
  folder: string,
  groups: readonly NameGroup[],
  matches?: (name: string) => boolean,
): Promise<Dataset> {
  const listing = await finder.listing(folder);
  const family = familyOf(groups[0].names[0]);
  let present = groups.filter(({ names }) => listing.has(names[0]));
  if (family && listing.has(standInName(family))) {
    const sets = present.flatMap(({ set }) => set ?? []);
    // It holds all the records, so it cannot serve a pattern that picks some of the shards.
    const takesAll = sets.every((set) => numberedFrom(set).every((name) => matches?.(name) ?? true));
    const standIn = takesAll && (await standInFor(finder, folder, family, sets));
    if (standIn) return standIn;
    const whole = present.filter(({ set }) => lossesOf(folder, set).length === 0);
    if (whole.length === 1) present = whole;
  }
  if (present.length > 1) throw ambiguous(folder, present.map(patternFor));
  const [{ names, set }] = present;
  return datasetOf(
    names.map((name) => childPath(folder, name)),
    lossesOf(folder, set, matches),
  );
}

function numberedFrom(set: ShardSet): string[] {
  return Array.from({ length: Math.min(set.count, MOST_SHARDS) }, (_, index) => shardName(set, index));
}

/** Each list holds one group, or the sets of one family. */
function byFamily(groups: readonly NameGroup[]): NameGroup[][] {
  return [...groupBy(groups, ({ names }) => familyOf(names[0]) ?? names[0]).values()];
}

/** The datasets of a folder whose names are `wanted`. Other files are told by their content, and left out. */
async function datasetsIn(finder: Finder, folder: string, wanted = (_name: string) => true): Promise<Meaning[]> {
  const standIns = standInGroups((await finder.listing(folder)).keys());
  const candidates = [...(await finder.groups(folder)), ...standIns].filter(({ names }) => wanted(names[0]));
  const groups: NameGroup[] = [];
  for (const group of candidates)
    if (standIns.includes(group) || (await mayBeRecords(finder, folder, group))) groups.push(group);
  const data = groups.filter(({ names }) => !isEventFileName(names[0]));
  // A job's event files are no part of the data beside them, and are one series whatever their hosts.
  const events = groups.flatMap(({ names }) => names).sort();
  if (data.length === 0 && events.length > 0) {
    return [{ pattern: "*tfevents*", find: async () => datasetOf(events.map((name) => childPath(folder, name))) }];
  }
  return byFamily(data).map((family) => ({
    pattern: patternFor(family[0]),
    find: () => familyDataset(finder, folder, family),
  }));
}

/** All files that a pattern matches, by name. Each set among them must be of one version. */
async function matchedDataset(finder: Finder, start: string, pattern: string): Promise<Dataset> {
  const parts: Dataset[] = [];
  for (const { folder, names, matches } of await finder.glob(start, pattern)) {
    const standIns = standInGroups((await finder.listing(folder)).keys()).filter((group) => matches(group.names[0]));
    const families = byFamily([...groupNames(names.filter((name) => familyOf(name))), ...standIns]);
    const found: [string, Dataset][] = [];
    for (const family of families) {
      const [first] = family[0].names;
      const single = unshardedName(first);
      if (
        single &&
        matches(single) &&
        (await finder.listing(folder)).has(single) &&
        (await finder.open(childPath(folder, single)))
      ) {
        throw ambiguous(folder, [onlyFile(single), patternFor(family[0])]);
      }
      found.push([first, await familyDataset(finder, folder, family, matches)]);
    }
    for (const name of names.filter((each) => !familyOf(each))) {
      const path = childPath(folder, name);
      // One that looks like a file and cannot be opened is kept, to be reported.
      const isFile = !(await finder.isFolder(path)) && (/[.\d]/.test(name) || (await finder.open(path)));
      if (isFile) found.push([name, datasetOf([path])]);
    }
    parts.push(...found.sort(([a], [b]) => (a < b ? -1 : 1)).map(([, dataset]) => dataset));
  }
  if (parts.length === 0) throw new FileError("NOT_FOUND", "no such file", { file: childPath(start, pattern) });
  return { files: parts.flatMap(({ files }) => files), lost: parts.flatMap(({ lost }) => lost) };
}

/** A pattern that matches a file, and not the shards that start with its name. */
function onlyFile(name: string): string {
  return name.replace(/(\w)(\W*)$/, "[$1]$2");
}

/** The shards of `name@8`. It needs no listing, unless a writer was killed here. */
async function countedDataset(finder: Finder, path: string, shards: readonly string[]): Promise<Dataset> {
  const [first, family] = [shards[0], familyOf(shards[0]) as string];
  const hasEnds = async (): Promise<boolean> =>
    !!(await finder.open(first)) && !!(await finder.open(shards[shards.length - 1]));
  if ((await hasEnds()) || (await finder.directory.applyJournal(family, finder.settings))) return datasetOf(shards);
  if (await finder.open(path)) return datasetOf([path]);
  const standIn = childPath(parentOf(path), standInName(family));
  if (!(await finder.open(standIn))) return datasetOf(shards);
  const [meaning] = finder.canList
    ? await datasetsIn(finder, parentOf(path), (name) => familyOf(name) === baseName(family))
    : [];
  const found = await meaning?.find();
  return !found || found.files[0].isStandIn
    ? { files: [{ path: standIn, isStandIn: true }], lost: [] }
    : datasetOf(shards);
}

function splitMeanings(info: DatasetInfo, name?: string): Meaning[] {
  const splits = info.splits.filter((split) => name === undefined || split.name === name);
  return splits.map((split) => ({
    pattern: split.name,
    find: async () => ({ files: splitPaths(info, split), lost: [] }),
  }));
}

/** What a folder means: its splits, if it is one of TensorFlow Datasets, and otherwise its datasets. One that holds only a folder means what that does. */
async function folderMeanings(finder: Finder, folder: string, depth = 0): Promise<Meaning[]> {
  const mayHaveInfo = !finder.canList || (await finder.listing(folder)).has(DATASET_INFO);
  const info = mayHaveInfo && (await findDatasetInfo(finder, folder));
  if (info) return splitMeanings(info);
  const [only, other] = await finder.names(folder);
  if (
    only === undefined ||
    other !== undefined ||
    depth === DEEPEST_ONLY_FOLDER ||
    !(await finder.isFolder(childPath(folder, only)))
  ) {
    return finder.canList ? datasetsIn(finder, folder) : [];
  }
  const inside = await folderMeanings(finder, childPath(folder, only), depth + 1);
  return inside.map((each) => ({ ...each, pattern: `${only}/${each.pattern}` }));
}

function pick(folder: string, meanings: readonly Meaning[]): Promise<Dataset> {
  if (meanings.length === 1) return meanings[0].find();
  throw ambiguous(
    folder,
    meanings.map(({ pattern }) => pattern),
  );
}

/** Whether a file's name is `name`, apart from a shard's number and from endings such as `.tfrecord.gz`. */
function isNamed(name: string, file: string): boolean {
  const rest = file.slice(name.length).replace(/[-_.]\d+-of-\d+/, "");
  return file.startsWith(name) && /^(\.(tfrecords?|tfrec|records?|gz|gzip|zlib|snappy))*$/i.test(rest);
}

/** The file, the split, the folder or the shards of this name. Failing those, the dataset whose names start with it. */
async function namedDataset(finder: Finder, path: string): Promise<Dataset> {
  const [folder, name] = [parentOf(path), baseName(path)];
  // A file may lie in a folder that may not be listed.
  const listing = finder.canList
    ? await finder.listing(folder).catch(() => finder.settings.signal?.throwIfAborted())
    : undefined;
  const isFile = (!listing || listing.has(name)) && (await finder.open(path));
  if (isFile) {
    const hasShards = listing && (await finder.shardedNames(folder)).has(name);
    const rivals = hasShards ? await datasetsIn(finder, folder, (each) => unshardedName(each) === name) : [];
    return pick(folder, [{ pattern: onlyFile(name), find: async () => datasetOf([path]) }, ...rivals]);
  }

  const info = !listing || listing.has(DATASET_INFO) ? await findDatasetInfo(finder, folder) : undefined;
  const splits = info ? splitMeanings(info, name) : [];
  if (splits.length > 0) return splits[0].find();

  const inside = !listing || listing.has(name) ? await folderMeanings(finder, path) : [];
  const named = listing ? await datasetsIn(finder, folder, (each) => isNamed(name, each)) : [];
  if (inside.length > 0 && named.length === 0) return pick(path, inside);
  const meanings = [...inside.map((each) => ({ ...each, pattern: `${name}/${each.pattern}` })), ...named];
  if (meanings.length > 0) return pick(folder, meanings);

  const startsWithName = (each: string): boolean => each.startsWith(name) && /^[-_.]/.test(each.slice(name.length));
  const starting = listing ? await datasetsIn(finder, folder, startsWithName) : [];
  if (starting.length > 0) return pick(folder, starting);
  if (info) throw noMatch(path, ` (the splits are ${splitNames(info)})`);
  if (!finder.canList) throw cannotList(path, 'a pattern such as "train@8", or ');
  await finder.listing(folder);
  throw noMatch(path);
}

/** Whether a name is a pattern, such as `train-*` or `train@8`, unless a file has that very name. */
export function isPattern(name: string): boolean {
  return hasWildcard(name) || /@\d+(\.[^/@]*)?$/.test(name);
}

/** The files that one name or pattern stands for. `start` is the folder that it is relative to, and no pattern itself. */
export async function findDataset(finder: Finder, pattern: string, start = ""): Promise<Dataset> {
  const path = joinPath(start, pattern);
  if (joinPath(pattern) === "") {
    const meanings = await folderMeanings(finder, path);
    if (meanings.length > 0) return pick(path, meanings);
    throw finder.canList ? noMatch(path) : cannotList(path, 'a pattern such as "train@8", or ');
  }
  const counted = /[*?]/.test(pattern) ? undefined : countedPaths(path);
  if (counted) return countedDataset(finder, path, counted);
  const isLiteral =
    !hasWildcard(pattern) || (!/[*?]/.test(pattern) && ((await finder.open(path)) || (await finder.isFolder(path))));
  if (isLiteral) return namedDataset(finder, path);
  return matchedDataset(finder, start, joinPath(pattern).replace(/@\*((?:\.[^/@]*)?)$/, "-*-of-*$1"));
}

/**
 * The shards that are lost from the sets among some names of a folder, such as a shell makes of a pattern. One that is
 * only left out of the names is not lost. Two counts of one set are refused, as the pattern itself would be.
 */
export async function lossesAmong(finder: Finder, folder: string, names: readonly string[]): Promise<FileError[]> {
  const losses: FileError[] = [];
  const sets = groupNames(names).filter(({ set }) => set);
  const listed = new Map(
    (sets.length > 0 && finder.canList ? await finder.groups(folder) : []).map((group) => [
      patternKey(group.set),
      group,
    ]),
  );
  for (const family of byFamily(sets)) {
    const whole = listed.get(patternKey(family[0].set));
    if (!whole || !(await mayBeRecords(finder, folder, whole))) continue;
    if (family.length > 1) throw ambiguous(folder, family.map(patternFor));
    losses.push(...lossesOf(folder, whole.set));
  }
  return losses;
}
