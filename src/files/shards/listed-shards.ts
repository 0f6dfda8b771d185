// Picks a dataset's files out of a folder's listing.
import { show } from "../../wire/errors.ts";
import { FileError } from "../file-error.ts";
import type { AbortOptions } from "../io/abort.ts";
import { type AnyDirectory, findFile, isClutter, listNames } from "../io/directory.ts";
import { joinPath } from "../io/paths.ts";
import { globOf, hasWildcard } from "./glob.ts";
import { familyOf, lostShards, MOST_SHARDS, type ShardSet, shardName, shardSets, standsInFor } from "./names.ts";

/** What Spark, Beam and people leave beside the data. */
const NO_DATA = /^_|^(readme|licen[cs]e)|\.(crc|csv|idx|index|jsonl?|md|md5|pbtxt|sha256|txt|ya?ml)$/i;
const RECORDS = /\.tfrec(ords?)?\b/i;

/** The error for a shard that its set lacks. */
export function lostShard(file: string, count: number): FileError {
  return new FileError("NOT_FOUND", `expected this file as one of ${count} shards, found none`, { file });
}

function ambiguous(folder: string, found: readonly string[]): FileError {
  const listed = found.slice(0, 5).map(show).join(", ") + (found.length > 5 ? " and more" : "");
  const reason = `expected one set of shards, found ${listed} (pass a pattern that matches one)`;
  return new FileError("AMBIGUOUS", reason, { file: folder });
}

/** A set as `name@8`. */
function patternOf({ before, count, after }: ShardSet): string {
  const isUsual = before.endsWith("-") && /^-of-\d{5}(?!\d)/.test(after);
  return isUsual ? `${before.slice(0, -1)}@${count}${after.replace(/^-of-\d+/, "")}` : `${before}*${after}`;
}

/** A pattern may leave shards out on purpose, so only one that it would have matched is lost. */
function firstLost(set: ShardSet, matches: (name: string) => boolean): string | undefined {
  let tried = 0;
  for (const name of lostShards(set)) {
    if (matches(name)) return name;
    if (++tried > MOST_SHARDS) break;
  }
  return undefined;
}

/** The names of each dataset among those that match. A dataset is one whole set, or else the file that stands in for it. */
function datasetsIn(folder: string, listing: readonly string[], matches: (name: string) => boolean): string[][] {
  const families = new Map<string | undefined, ShardSet[]>();
  for (const set of shardSets(listing.filter((name) => matches(name) && !standsInFor(name)))) {
    const family = familyOf(shardName(set, 0));
    families.set(family, [...(families.get(family) ?? []), set]);
  }
  const standIns = new Map(listing.map((name) => [standsInFor(name), name]));
  for (const family of standIns.keys())
    if (family && matches(family) && !families.has(family)) families.set(family, []);

  return Array.from(families, ([family, sets]) => {
    const lost = sets.length === 1 ? firstLost(sets[0], matches) : undefined;
    if (sets.length === 1 && !lost) return [...sets[0].names].sort(([a], [b]) => a - b).map(([, name]) => name);
    const standIn = standIns.get(family);
    // It holds all the records, so it cannot serve a pattern that picks some of the shards.
    const isWanted = sets.every((set) => takesAll(set, matches));
    if (standIn && isWanted) return [standIn];
    throw lost ? lostShard(joinPath(folder, lost), sets[0].count) : ambiguous(folder, sets.map(patternOf));
  });
}

function takesAll(set: ShardSet, matches: (name: string) => boolean): boolean {
  for (let index = 0; index < Math.min(set.count, MOST_SHARDS); index++)
    if (!matches(shardName(set, index))) return false;
  return true;
}

/** A listing does not tell files from folders. One that looks like a file and cannot be opened is kept, to be reported. */
async function isFolder(directory: AnyDirectory, path: string, options: AbortOptions): Promise<boolean> {
  if ((await listNames(directory, path, options)).length > 0) return true;
  return !/[.\d][^/]*$/.test(path) && !(await findFile(directory, path, options));
}

async function filesAmong(directory: AnyDirectory, paths: readonly string[], options: AbortOptions): Promise<string[]> {
  const files: string[] = [];
  for (const path of paths) if (!(await isFolder(directory, path, options))) files.push(path);
  return files;
}

/** The one dataset of a folder, among the names that start with `prefix` and go on with a dot or a dash. */
export async function folderPaths(
  directory: AnyDirectory,
  folder: string,
  prefix: string,
  options: AbortOptions,
): Promise<string[]> {
  const hasPrefix = (name: string): boolean =>
    prefix === "" || (name.startsWith(prefix) && /^[-.]/.test(name.slice(prefix.length)));
  const isData = (name: string): boolean =>
    hasPrefix(name) && !isClutter(name) && !NO_DATA.test(name.slice(prefix.length));
  // `train` means `train-00000-of-00002`, even beside `train-extra-00000-of-00002`.
  const isExact = (name: string): boolean =>
    name.startsWith(prefix) &&
    /^-\d+-of-\d+/.test(name.slice(prefix.length)) &&
    !NO_DATA.test(name.slice(prefix.length));
  const listing = (await listNames(directory, folder, options)).sort();
  const matches = prefix && listing.some((name) => isExact(standsInFor(name) ?? name)) ? isExact : isData;
  const datasets = datasetsIn(folder, listing, matches);
  const loose = listing.filter((name) => matches(name) && !familyOf(name));
  const inFolder = (name: string): string => joinPath(folder, name);
  if (datasets.length === 0) return filesAmong(directory, loose.map(inFolder), options);
  const rivals = loose.filter((name) => RECORDS.test(name));
  if (datasets.length === 1 && rivals.length === 0) return datasets[0].map(inFolder);
  throw ambiguous(folder, [...shardSets(datasets.flat()).map(patternOf), ...rivals]);
}

/** All files that a pattern matches, by name. Wildcards may stand in folders' names too. */
export async function globPaths(directory: AnyDirectory, pattern: string, options: AbortOptions): Promise<string[]> {
  const steps = pattern.split("/");
  const matcher = (step: string): ((name: string) => boolean) => {
    const glob = globOf(step);
    return (name) => glob.test(name) && (!isClutter(name) || isClutter(step));
  };
  const matches = matcher(steps.pop() as string);
  let folders = [""];
  for (const step of steps) {
    const next: string[] = [];
    for (const folder of folders) {
      const listing = hasWildcard(step) && (await listNames(directory, folder, options));
      for (const name of listing ? listing.filter(matcher(step)).sort() : [step]) next.push(joinPath(folder, name));
    }
    folders = next;
  }
  const paths: string[][] = [];
  for (const folder of folders) {
    const listing = (await listNames(directory, folder, options)).sort();
    const inFolder = (name: string): string => joinPath(folder, name);
    const loose = listing.filter((name) => matches(name) && !familyOf(name)).map(inFolder);
    const datasets = datasetsIn(folder, listing, matches).map((names) => names.map(inFolder));
    const files = (await filesAmong(directory, loose, options)).map((path) => [path]);
    paths.push([...datasets, ...files].sort(([a], [b]) => (a < b ? -1 : 1)).flat());
  }
  return paths.flat();
}
