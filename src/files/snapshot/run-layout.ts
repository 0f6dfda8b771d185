// The three flavors whose binary metadata names a run: a folder with the data files.
import type { SnapshotMetadataRecord } from "../../messages/data/snapshot.ts";
import { storedDType } from "../../tensor/content.ts";
import { FileError, inFile } from "../file-error.ts";
import type { AbortOptions } from "../io/abort.ts";
import { type Directory, findBytes, findFile, listFolder } from "../io/directory.ts";
import { baseName, joinPath } from "../io/paths.ts";
import { RECORD_VERSION } from "./data-file.ts";
import { type ElementSpec, flatSpec } from "./element.ts";
import { type Layout, type Shard, unfinished } from "./layout.ts";
import { findStaged } from "./metadata.ts";
import { dataFile, METADATA_FILE, NAMED_RUN, namedFolder, SPEC_FILE, STAGING_FOLDER, shardFolder } from "./names.ts";
import { decodeSpec } from "./spec-proto.ts";

export interface RunOptions extends AbortOptions {
  allowUnfinished?: boolean;
  /** Put before the path of each data file. */
  dataPrefix?: string;
}

/** While a spec is being replaced, the run that it belongs to holds a copy, which comes first. */
async function findSpec(
  directory: Directory,
  folder: string,
  run: string,
  options: AbortOptions,
): Promise<ElementSpec | undefined> {
  for (const file of [joinPath(run, SPEC_FILE), joinPath(folder, SPEC_FILE)]) {
    const bytes = await findBytes(directory, file, options);
    if (bytes) return inFile({ file }, () => decodeSpec(bytes));
  }
  return undefined;
}

async function listShards(directory: Directory, run: string, names: string[], options: AbortOptions): Promise<Shard[]> {
  const shards: Shard[] = [];
  for (const name of names) {
    const all = await listFolder(directory, joinPath(run, name), options);
    const files = all.filter((file) => /^\d+\.snapshot$/.test(file));
    files.sort((a, b) => Number.parseInt(a, 10) - Number.parseInt(b, 10));
    shards.push({ files: files.map((file) => joinPath(run, name, file)) });
  }
  return shards;
}

/** Without a listing, shards numbered from 0 can still be found, and the recorded count shows if any were missed. */
async function probeShards(directory: Directory, run: string, options: AbortOptions): Promise<Shard[]> {
  const shards: Shard[] = [];
  for (;;) {
    const file = joinPath(run, shardFolder(shards.length), dataFile(0));
    if (!(await findFile(directory, file, options))) return shards;
    shards.push({ files: [file] });
  }
}

async function findShards(
  directory: Directory,
  run: string,
  count: number,
  options: RunOptions,
): Promise<{ shards: Shard[]; isFlat: boolean }> {
  if (!directory.list && count > 0) return { shards: await probeShards(directory, run, options), isFlat: false };
  const dataRun = joinPath(options.dataPrefix ?? "", run);
  let names = await listFolder(directory, run, options);
  if (names.length === 0 && dataRun !== run) names = await listFolder(directory, dataRun, options);
  const folders = names.filter((name) => name.endsWith(".shard"));
  if (folders.length > 0) return { shards: await listShards(directory, run, folders, options), isFlat: false };
  const shards = names.filter((name) => name !== SPEC_FILE).map((name) => ({ files: [joinPath(dataRun, name)] }));
  return { shards, isFlat: shards.length > 0 };
}

/** The op ignores the run id of a named snapshot. A saved dataset's folder may have such a name by chance. */
async function findRun(directory: Directory, folder: string, runId: string, options: AbortOptions): Promise<string> {
  const named = joinPath(folder, NAMED_RUN);
  if (runId === "" || runId === NAMED_RUN) return named;
  const mayBeNamed = baseName(folder).startsWith(namedFolder("")) && directory.list;
  if (mayBeNamed && (await listFolder(directory, named, options)).length > 0) return named;
  return inFile({ file: joinPath(folder, METADATA_FILE) }, () => joinPath(folder, runId));
}

export async function runLayout(
  directory: Directory,
  folder: string,
  metadata: SnapshotMetadataRecord,
  options: RunOptions,
): Promise<Layout> {
  const place = { file: joinPath(folder, METADATA_FILE) };
  if (!metadata.finalized) {
    const staged = await findStaged(directory, folder, options);
    if (staged) return runLayout(directory, joinPath(folder, STAGING_FOLDER), staged, options);
    if (!options.allowUnfinished) throw unfinished(place.file);
  }
  const version = Number(metadata.version);
  if (version < 0 || version > RECORD_VERSION) {
    throw new FileError("UNSUPPORTED", `expected file version 0, 1 or 2, found ${version}`, place);
  }
  const run = await findRun(directory, folder, metadata.runId, options);
  const recorded = metadata.finalized ? Number(metadata.numElements) : 0;
  const { shards, isFlat } = await findShards(directory, run, recorded, options);
  const storedSpec = await findSpec(directory, folder, run, options);
  const isLegacy = isFlat || version < RECORD_VERSION || (shards.length === 0 && baseName(run) === NAMED_RUN);
  if (shards.length === 0 && metadata.finalized && (recorded > 0 || isLegacy)) {
    throw new FileError("NOT_FOUND", "expected the snapshot's data files, found none", { file: run });
  }
  return {
    flavor: isLegacy ? "legacy" : storedSpec || !metadata.graphHash ? "saved" : "snapshot",
    version,
    spec: storedSpec ?? inFile(place, () => flatSpec(metadata.dtype.map((dataType) => storedDType(dataType).dtype))),
    compression: undefined,
    shards,
    // 0 also stands for "not recorded".
    count: recorded > 0 ? recorded : shards.length === 0 ? 0 : undefined,
  };
}
