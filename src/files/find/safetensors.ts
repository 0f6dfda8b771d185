// Which safetensors files are one set of weights: those that an index lists, or those that are named as shards.

import { mismatch, show } from "../../wire/errors.ts";
import { isPlainObject } from "../../wire/kinds.ts";
import { groupBy } from "../collections.ts";
import { FileError, inFile, notFound } from "../file-error.ts";
import { mapLimited } from "../io/concurrency.ts";
import { baseName, childPath, parentOf, portablePath } from "../io/paths.ts";
import { readJson } from "../io/source.ts";
import { lossesOf } from "./datasets.ts";
import type { Finder } from "./finder.ts";
import { groupNames, hasSafetensorsName, starredName } from "./names.ts";

/** The files of one set of weights. */
export interface WeightFiles {
  /** The path of the index, or a pattern, or the path of the only file. */
  path: string;
  /** The path of each file, with the tensors that the index says it has. */
  files: Map<string, string[]>;
  /** A fault for each file that the names of the others call for, and that is not there. */
  lost: FileError[];
}

const USUAL_NAMES = ["model.safetensors.index.json", "model.safetensors"];

/** Diffusers puts a variant into the name, as in `model.safetensors.index.fp16.json`. */
export function isWeightIndex(name: string): boolean {
  return /\.safetensors\.index(\.\w+)?\.json$/i.test(name);
}

export async function readWeightIndex(finder: Finder, path: string): Promise<WeightFiles> {
  const file = await finder.open(path);
  if (!file) throw notFound(path);
  const { weight_map: map } = Object(await readJson(file, finder.settings));
  if (!isPlainObject(map) || !Object.values(map).every((name) => typeof name === "string")) {
    throw new FileError("BAD_FORMAT", mismatch("a weight_map of each tensor's file", map), { file: file.name });
  }
  const pathOf = (tensor: string): string =>
    inFile({ file: file.name }, () => portablePath(parentOf(path), map[tensor] as string));
  return {
    path,
    files: new Map([...groupBy(Object.keys(map), pathOf)].sort(([a], [b]) => (a < b ? -1 : 1))),
    lost: [],
  };
}

/** The sets that some safetensors files of a folder make up by their names. A file with no shard's name stands alone. */
function namedWeightFiles(folder: string, names: readonly string[]): WeightFiles[] {
  const filesOf = (each: readonly string[]): WeightFiles["files"] =>
    new Map(each.map((name) => [childPath(folder, name), []]));
  return groupNames(names).flatMap((group) =>
    group.set
      ? { path: childPath(folder, starredName(group)), files: filesOf(group.names), lost: lossesOf(folder, group.set) }
      : group.names.map((name) => ({ path: childPath(folder, name), files: filesOf([name]), lost: [] })),
  );
}

/** Every set of weights in a folder. */
export async function weightFilesIn(finder: Finder, folder: string): Promise<WeightFiles[]> {
  const names = await finder.names(folder);
  for (const name of finder.canList ? [] : USUAL_NAMES) {
    if (names.length === 0 && (await finder.open(childPath(folder, name)))) names.push(name);
  }
  const indexed = await mapLimited(names.filter(isWeightIndex), (name) =>
    readWeightIndex(finder, childPath(folder, name)),
  );
  const others = names.filter(
    (name) => hasSafetensorsName(name) && !indexed.some(({ files }) => files.has(childPath(folder, name))),
  );
  return [...indexed, ...namedWeightFiles(folder, others)];
}

/** The one set of weights in a folder. An index counts before files that it does not list, such as a merged copy. */
export async function findWeightFiles(finder: Finder, folder: string): Promise<WeightFiles> {
  const all = await weightFilesIn(finder, folder);
  const usual = all.filter(({ path }) => baseName(path) === USUAL_NAMES[0]);
  const isStale = all.some(({ path }) => baseName(path) === USUAL_NAMES[1]);
  const sets = usual.length > 0 && !isStale ? usual : all;
  if (sets.length === 1) return sets[0];
  if (sets.length === 0)
    throw new FileError("NOT_FOUND", `expected ${USUAL_NAMES[0]} or safetensors files, found none`, { file: folder });
  const choices = sets.map(({ path }) => show(baseName(path))).join(", ");
  throw new FileError("AMBIGUOUS", `expected one set of weights, found ${choices}`, { file: folder });
}
