// Reads the metadata and the names of one version of a snapshot, which a writer may be replacing. In three flavors the
// metadata is binary, and names a run: a folder with the data files.

import type { SnapshotMetadataRecord } from "../../messages/data/snapshot.ts";
import { storedDType } from "../../tensor/content.ts";
import type { DType } from "../../tensor/dtypes.ts";
import { sameBytes } from "../../wire/bytes.ts";
import { FileError, inFile } from "../file-error.ts";
import type { AbortOptions } from "../io/abort.ts";
import { type Directory, findFile, listFolder } from "../io/directory.ts";
import { baseName, joinPath, portablePath } from "../io/paths.ts";
import type { ReadOptions } from "../io/source.ts";
import { blameReplacement, currentBytes, type DirectoryView, replaced, type VersionCheck } from "../io/versions.ts";
import { RECORD_VERSION, startsAsRecords } from "./data-file.ts";
import { distributedLayout } from "./distributed-layout.ts";
import { type ElementSpec, flatSpec } from "./element.ts";
import {
  currentMetadata,
  dataFile,
  decodeMetadata,
  isDistributedMetadata,
  METADATA_FILE,
  NAMED_RUN,
  namedFolder,
  type Shard,
  type SnapshotLayout,
  SPEC_FILE,
  shardFolder,
  unfinished,
} from "./layout.ts";
import { decodeSpec, type StoredSpec, storedDataTypes } from "./spec.ts";

export interface RunOptions extends ReadOptions {
  elementSpec?: ElementSpec | undefined;
  allowUnfinished?: boolean;
  /** Put before the path of each data file. */
  dataPrefix?: string;
}

/** Release 0.1.0 left a copy of a run's spec in that run, which counts before the one at the top. */
async function findSpec(
  directory: Directory,
  folder: string,
  run: string,
  options: ReadOptions,
): Promise<StoredSpec | undefined> {
  const [top, copy] = [joinPath(folder, SPEC_FILE), joinPath(run, SPEC_FILE)];
  const atTop = await currentBytes(directory, top, options);
  const inRun = await currentBytes(directory, copy, options);
  const bytes = inRun ?? atTop;
  return bytes && inFile({ file: inRun ? copy : top }, () => decodeSpec(bytes, options));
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
async function probeShards(directory: Directory, run: string, count: number, options: AbortOptions): Promise<Shard[]> {
  const shards: Shard[] = [];
  // Each shard holds an element, so there are no more shards than elements.
  while (shards.length < count) {
    const path = joinPath(run, shardFolder(shards.length), dataFile(0));
    const file = await findFile(directory, path, options);
    // A server may answer every path, so a later shard also has to start as a data file does.
    if (!file || (shards.length > 0 && !(await startsAsRecords(file, options)))) break;
    shards.push({ files: [path] });
  }
  return shards;
}

async function findShards(
  directory: Directory,
  run: string,
  count: number,
  options: RunOptions,
): Promise<{ shards: Shard[]; isFlat: boolean }> {
  if (!directory.list && count > 0) return { shards: await probeShards(directory, run, count, options), isFlat: false };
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
  return inFile({ file: joinPath(folder, METADATA_FILE) }, () => portablePath(folder, runId));
}

async function runLayout(
  directory: DirectoryView,
  folder: string,
  metadata: SnapshotMetadataRecord,
  options: RunOptions,
): Promise<SnapshotLayout> {
  const place = { file: joinPath(folder, METADATA_FILE) };
  if (!metadata.finalized && !options.allowUnfinished) throw unfinished(place.file);
  const version = Number(metadata.version);
  if (version < 0 || version > RECORD_VERSION) {
    throw new FileError("UNSUPPORTED", `expected file version 0, 1 or 2, found ${version}`, place);
  }
  const run = await findRun(directory, folder, metadata.runId, options);
  const recorded = metadata.finalized ? Number(metadata.numElements) : 0;
  const storedSpec = await findSpec(directory, folder, run, options);
  const { shards, isFlat } = await findShards(directory, run, recorded, options);
  const isLegacy = isFlat || version < RECORD_VERSION || (shards.length === 0 && baseName(run) === NAMED_RUN);
  if (shards.length === 0 && metadata.finalized && (recorded > 0 || isLegacy)) {
    throw new FileError("NOT_FOUND", "expected the snapshot's data files, found none", { file: run });
  }
  // A saved dataset has a spec, so a 403 for it is no sign of its absence.
  const specDenial = directory.denials.get(joinPath(folder, SPEC_FILE));
  if (specDenial && !storedSpec && !isLegacy && !metadata.graphHash && !options.elementSpec) throw specDenial;
  const dtypes = (): DType[] => metadata.dtype.map((dataType) => storedDType(dataType).dtype);
  const isGuessedWrongly = storedSpec?.isGuessed && String(storedDataTypes(storedSpec.spec)) !== String(metadata.dtype);
  return {
    flavor: isLegacy ? "legacy" : storedSpec || !metadata.graphHash ? "saved" : "snapshot",
    version,
    spec: storedSpec && !isGuessedWrongly ? storedSpec.spec : inFile(place, () => flatSpec(dtypes())),
    compression: undefined,
    shards,
    // 0 also stands for "not recorded".
    count: recorded > 0 ? recorded : shards.length === 0 ? 0 : undefined,
    denial: directory.denials.get(joinPath(run, shardFolder(shards.length), dataFile(0))),
  };
}

/** A layout, and the check that its files are still those of that version. */
export interface FoundLayout {
  layout: SnapshotLayout;
  checkVersion: VersionCheck;
}

/** A pending snapshot that has been finished since is still the same one. */
function isFinishedFrom(opened: Uint8Array, current: Uint8Array, folder: string): boolean {
  if (isDistributedMetadata(opened) || isDistributedMetadata(current)) return false;
  const [before, now] = [opened, current].map((bytes) => decodeMetadata(bytes, folder));
  return !before.finalized && before.runId === now.runId && before.creationTimestamp === now.creationTimestamp;
}

async function layoutFrom(
  directory: DirectoryView,
  folder: string,
  bytes: Uint8Array,
  options: RunOptions,
): Promise<FoundLayout> {
  const file = joinPath(folder, METADATA_FILE);
  const checker =
    (mayFinish: boolean): VersionCheck =>
    async (checking) => {
      const current = await currentBytes(directory, file, checking);
      const isSame = current && (sameBytes(current, bytes) || (mayFinish && isFinishedFrom(bytes, current, folder)));
      if (!isSame) throw replaced("snapshot", file);
    };
  const metadata = isDistributedMetadata(bytes) ? undefined : decodeMetadata(bytes, folder);
  const finding = metadata
    ? runLayout(directory, folder, metadata, options)
    : distributedLayout(directory, folder, bytes, options);
  const layout = await finding.catch((error) => blameReplacement(error, checker(false), options));
  await checker(false)(options);
  return { layout, checkVersion: checker(true) };
}

/** Resolves to undefined if the folder holds no snapshot. Throws `CHANGED` if it was replaced meanwhile. */
export async function findLayout(
  directory: DirectoryView,
  folder: string,
  options: RunOptions,
): Promise<FoundLayout | undefined> {
  const bytes = await currentMetadata(directory, folder, options);
  return bytes && layoutFrom(directory, folder, bytes, options);
}
