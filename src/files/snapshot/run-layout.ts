// The three flavors whose binary metadata names a run: a folder with the data files.
import { SnapshotMetadataRecord } from "../../messages/data/snapshot.ts";
import { storedDType } from "../../tensor/content.ts";
import { FileError, inFile } from "../file-error.ts";
import type { AbortOptions } from "../io/abort.ts";
import { baseName, type Directory, findBytes, findFile, joinPath, listFolder } from "../io/directory.ts";
import { lookAlike } from "../look-alikes.ts";
import { RECORD_VERSION } from "./data-file.ts";
import { type ElementSpec, flatSpec } from "./element.ts";
import { type Layout, type Shard, unfinished } from "./layout.ts";
import { dataFile, METADATA_FILE, NAMED_RUN, namedFolder, SPEC_FILE, STAGING_FOLDER, shardFolder } from "./names.ts";
import { decodeSpec } from "./spec-proto.ts";

export interface RunOptions extends AbortOptions {
  allowUnfinished?: boolean;
  /** Put before the path of each data file. */
  dataPrefix?: string;
}

export function decodeMetadata(bytes: Uint8Array, folder: string): SnapshotMetadataRecord {
  const place = { file: joinPath(folder, METADATA_FILE) };
  const other = lookAlike(bytes);
  if (other) throw new FileError("BAD_FORMAT", `expected a snapshot's metadata, found ${other}`, place);
  return inFile(place, () => SnapshotMetadataRecord.decode(bytes));
}

export async function findMetadata(
  directory: Directory,
  folder: string,
  options: AbortOptions,
): Promise<SnapshotMetadataRecord | undefined> {
  const bytes = await findBytes(directory, joinPath(folder, METADATA_FILE), options);
  return bytes && decodeMetadata(bytes, folder);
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
    const files = (await listFolder(directory, joinPath(run, name), options)).filter((file) =>
      /^\d+\.snapshot$/.test(file),
    );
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

export async function runLayout(
  directory: Directory,
  folder: string,
  metadata: SnapshotMetadataRecord,
  options: RunOptions,
): Promise<Layout> {
  const place = { file: joinPath(folder, METADATA_FILE) };
  if (!metadata.finalized) {
    const staging = joinPath(folder, STAGING_FOLDER);
    const staged = await findMetadata(directory, staging, options);
    if (staged?.finalized) return runLayout(directory, staging, staged, options);
    if (!options.allowUnfinished) throw unfinished(place.file);
  }
  const version = Number(metadata.version);
  if (version < 0 || version > RECORD_VERSION)
    throw new FileError("UNSUPPORTED", `expected file version 0, 1 or 2, found ${version}`, place);
  const isNamed = baseName(folder).startsWith(namedFolder("")) || metadata.runId === "";
  const run = inFile(place, () => joinPath(folder, isNamed ? NAMED_RUN : metadata.runId));
  const recorded = metadata.finalized ? Number(metadata.numElements) : 0;
  const { shards, isFlat } = await findShards(directory, run, recorded, options);
  const storedSpec = await findSpec(directory, folder, run, options);
  const flavor =
    isFlat || version < RECORD_VERSION ? "legacy" : storedSpec || !metadata.graphHash ? "saved" : "snapshot";
  if (shards.length === 0 && metadata.finalized && (recorded > 0 || flavor === "legacy")) {
    throw new FileError("NOT_FOUND", "expected the snapshot's data files, found none", { file: run });
  }
  return {
    flavor,
    version,
    spec: storedSpec ?? inFile(place, () => flatSpec(metadata.dtype.map((dataType) => storedDType(dataType).dtype))),
    compression: undefined,
    shards,
    // 0 also stands for "not recorded".
    count: recorded > 0 ? recorded : shards.length === 0 ? 0 : undefined,
  };
}
