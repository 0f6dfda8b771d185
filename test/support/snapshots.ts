// Snapshots put together file by file.

import { memoryDirectory } from "../../src/files/index.ts";
import { DataType, SnapshotMetadataRecord, TensorProto, tensorToProto } from "../../src/index.ts";
import { casePath } from "./cases.ts";
import { pathsBelow, readBytes } from "./files.ts";
import { frames } from "./records.ts";

/** A recorded case in memory, where a test may spoil it. */
export function caseDirectory(name) {
  const files = pathsBelow(casePath(name));
  return memoryDirectory(files.map((path) => [path, readBytes(casePath(`${name}/${path}`))]));
}

export const pathsIn = (directory, pattern) => [...directory.files.keys()].filter((path) => pattern.test(path)).sort();

export function metadataBytes(fields) {
  const usual = { runId: "7", version: 2, dtype: [DataType.DT_INT64], finalized: true };
  return SnapshotMetadataRecord.encode(SnapshotMetadataRecord.create({ ...usual, ...fields }));
}

export const tensorRecords = (tensors) => frames(tensors.map((tensor) => TensorProto.encode(tensorToProto(tensor))));

/** A snapshot with a shard for each list of tensors. */
export function shardedDirectory(shards, metadata = {}) {
  const path = (index) => `7/${String(index).padStart(8, "0")}.shard/00000000.snapshot`;
  const files = shards.map((tensors, index) => [path(index), tensorRecords(tensors)]);
  return memoryDirectory([["snapshot.metadata", metadataBytes(metadata)], ...files]);
}
