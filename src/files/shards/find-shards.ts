// What each kind of pattern means.
import { mismatch } from "../../wire/errors.ts";
import { FileError } from "../file-error.ts";
import { type AnyDirectory, findFile } from "../io/directory.ts";
import { baseName, joinPath, parentOf } from "../io/paths.ts";
import type { ReadOptions } from "../io/source.ts";
import { findDatasetInfo, type ShardPath, splitNames, splitPaths } from "./dataset-info.ts";
import { hasWildcard } from "./glob.ts";
import { folderPaths, globPaths } from "./listed-shards.ts";
import { MOST_SHARDS, numberedNames } from "./names.ts";

const asShards = (paths: readonly string[]): ShardPath[] => paths.map((path) => ({ path }));

function cannotList(file: string): FileError {
  const hint = "for httpDirectory, pass the option files";
  const reason = `expected a pattern such as "train@8", or a directory that can list its files (${hint})`;
  return new FileError("UNSUPPORTED", reason, { file });
}

function noMatch(file: string, hint = ""): FileError {
  return new FileError("NOT_FOUND", `expected TFRecord files, found none${hint}`, { file });
}

/** The paths that `name@8` or `name@8.gz` stands for, as in TensorFlow Datasets. Undefined for any other pattern. */
export function countedPaths(path: string): string[] | undefined {
  const [, prefix, digits, suffix] = /^(.*[^/])@(\d+)((?:\.[^/@]*)?)$/s.exec(path) ?? [];
  if (!digits) return undefined;
  const count = Number(digits);
  if (count >= 1 && count <= MOST_SHARDS) return numberedNames(prefix, count, suffix);
  throw new FileError("BAD_PATH", mismatch(`a count from 1 to ${MOST_SHARDS} after the @`, path));
}

/** A split, a folder, or the start of some names, in that order. */
async function namedShards(directory: AnyDirectory, path: string, options: ReadOptions): Promise<ShardPath[]> {
  const [folder, name] = [parentOf(path), baseName(path)];
  const outer = path === "" ? undefined : await findDatasetInfo(directory, folder, options);
  const split = outer?.splits.find((each) => each.name === name);
  if (outer && split) return splitPaths(outer, split);

  const inner = await findDatasetInfo(directory, path, options);
  if (inner?.splits.length === 1) return splitPaths(inner, inner.splits[0]);
  if (inner) {
    const reason = `expected the name of a split, found none (the splits are ${splitNames(inner)})`;
    throw new FileError("AMBIGUOUS", reason, { file: inner.file });
  }

  let paths = directory.list ? await folderPaths(directory, path, "", options) : [];
  if (directory.list && paths.length === 0 && path !== "") paths = await folderPaths(directory, folder, name, options);
  if (paths.length > 0) return asShards(paths);
  if (outer) throw noMatch(path, ` (the splits are ${splitNames(outer)})`);
  throw directory.list ? noMatch(path) : cannotList(path);
}

/** The files that one pattern stands for. Those that it names without a listing may turn out to be absent. */
export async function findShards(directory: AnyDirectory, pattern: string, options: ReadOptions): Promise<ShardPath[]> {
  const path = joinPath(pattern).replace(/@\*((?:\.[^/@]*)?)$/, "-*-of-*$1");
  if (/[*?]/.test(path)) return asShards(await matchedPaths(directory, path, options));
  const counted = countedPaths(path);
  if (counted) return asShards(counted);
  if (path !== "" && (await findFile(directory, path, options))) return [{ path }];
  return hasWildcard(path)
    ? asShards(await matchedPaths(directory, path, options))
    : namedShards(directory, path, options);
}

async function matchedPaths(directory: AnyDirectory, pattern: string, options: ReadOptions): Promise<string[]> {
  if (!directory.list) throw cannotList(pattern);
  const paths = await globPaths(directory, pattern, options);
  if (paths.length === 0) throw noMatch(pattern);
  return paths;
}
