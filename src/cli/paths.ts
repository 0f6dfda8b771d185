// What the user may type for a path: a file or a folder, a URL, a pattern, or a dash.
import { join, parse, sep } from "node:path";
import { FileError } from "../files/file-error.ts";
import { urlName } from "../files/io/http-client.ts";
import { hideSecrets } from "../files/io/secrets.ts";
import { countedPaths } from "../files/shards/find-shards.ts";
import { globOf, hasWildcard } from "../files/shards/glob.ts";
import { localDirectory } from "../fs/index.ts";
import { explained, faultOf, isDataError } from "../inspect/faults.ts";
import { type Place, sourcePlace } from "../inspect/places/place.ts";
import { urlPlace } from "../inspect/places/url.ts";
import { show } from "../wire/errors.ts";
import { diskPlace, statOf } from "./disk.ts";
import { UsageError } from "./errors.ts";
import type { Terminal } from "./terminal.ts";

export function isUrl(path: string): boolean {
  return /^https?:\/\//i.test(path);
}

function urlOf(path: string): URL {
  if (URL.canParse(path)) return new URL(path);
  throw new UsageError(`${show(hideSecrets(path))} is no valid URL`);
}

/** A URL is shown without its query and its password. */
export function displayName(path: string): string {
  if (isUrl(path)) return URL.canParse(path) ? urlName(new URL(path)) : hideSecrets(path);
  return path === "-" ? "standard input" : path;
}

export function placeOf(path: string, { stdin }: Terminal): Place {
  if (isUrl(path)) return urlPlace(urlOf(path));
  return path === "-" ? sourcePlace(stdin, displayName(path), path) : diskPlace(path);
}

/** The paths that exist and match, in order. Any of a pattern's names may hold wildcards. */
async function matchesOf(pattern: string): Promise<string[]> {
  const { root } = parse(pattern);
  let paths = [root];
  for (const name of pattern.slice(root.length).split(sep === "/" ? sep : /[/\\]/)) {
    const found: string[][] = [];
    for (const folder of paths) {
      const isLiteral = (await statOf(join(folder, name))) !== undefined;
      const glob = !isLiteral && hasWildcard(name) ? globOf(name) : undefined;
      const inside = glob ? (await localDirectory(folder || ".").list("")).filter((each) => glob.test(each)) : [];
      found.push((isLiteral ? [name] : inside.sort()).map((each) => join(folder, each)));
    }
    paths = found.flat();
  }
  return paths;
}

function urlsOf(url: URL): string[] | undefined {
  if (url.pathname.includes("*")) {
    throw new UsageError("HTTP cannot list a folder, so a URL takes no *: name the shards as in train.tfrecord@8");
  }
  return countedPaths(url.pathname)?.map((pathname) => Object.assign(new URL(url), { pathname }).href);
}

/** The paths that a pattern stands for, or undefined if this is none. A file's or a checkpoint's own name is none. */
async function expand(path: string): Promise<string[] | undefined> {
  if (isUrl(path)) return urlsOf(urlOf(path));
  const mayBePattern = hasWildcard(path) || path.includes("@");
  if (!mayBePattern || (await statOf(path)) || (await statOf(`${path}.index`))) return undefined;
  if (/[*?]/.test(path)) return matchesOf(path.replace(/@\*(?=(\.[^/@]*)?$)/, "-*-of-*"));
  const paths = countedPaths(path) ?? (await matchesOf(path));
  return paths.length > 0 ? paths : undefined;
}

/** Whether an operand leads to any file. It may be a tensor's name, and so no valid path or pattern at all. */
export async function namesFiles(path: string): Promise<boolean> {
  if (path === "-" || isUrl(path)) return true;
  const found = await expand(path)
    .then((paths) => statOf(paths?.[0] ?? path))
    .catch(faultOf);
  return found !== undefined && !isDataError(found);
}

/** `isPlain` says that there was one operand, and no pattern. */
export async function expandPaths(paths: string[], terminal: Terminal): Promise<{ places: Place[]; isPlain: boolean }> {
  if (paths.indexOf("-") !== paths.lastIndexOf("-")) throw new UsageError("standard input can be read only once");
  if (paths.includes("")) throw new UsageError("a path cannot be empty");
  const expanded: (string[] | undefined)[] = [];
  for (const path of paths) {
    const matches = await expand(path);
    if (matches?.length === 0)
      throw explained(new FileError("NOT_FOUND", "no such file, and none matches", { file: path }), "");
    expanded.push(matches);
  }
  const places = expanded.flatMap((matches, at) => matches ?? paths[at]).map((path) => placeOf(path, terminal));
  return { places, isPlain: paths.length === 1 && !expanded[0] };
}
