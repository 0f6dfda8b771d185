import { basename, dirname } from "node:path";
import { findCheckpoint } from "../../files/checkpoint/find-checkpoint.ts";
import { openTable } from "../../files/checkpoint/table.ts";
import { type Directory, FileError, type RandomAccessFile } from "../../files/index.ts";
import { localDirectory } from "../../fs/index.ts";
import type { SubjectOf } from "./subject.ts";

export const DATA_SHARD = /\.data-\d+-of-\d+$/;
/** The files that TensorFlow names after a checkpoint's prefix, besides the data shards. */
export const TABLE_ENDING = /\.index$|-\d{5}-of-\d{5}$/;
/** Version 2's header starts with its number of shards, and version 1's with a message. */
const NUM_SHARDS_TAG = 0x08;

/** The checkpoint that a prefix, one of its files or its folder leads to, if there is one. */
export async function checkpointAt(path: string, isFolder: boolean): Promise<SubjectOf<"checkpoint"> | undefined> {
  const directory = localDirectory(isFolder ? path : dirname(path));
  try {
    const { prefix, version } = await findCheckpoint(directory, isFolder ? "" : basename(path), {});
    return { kind: "checkpoint", path, directory, prefix, version };
  } catch (error) {
    if (error instanceof FileError && ["NOT_FOUND", "AMBIGUOUS", "BAD_PATH"].includes(error.code)) return undefined;
    throw error;
  }
}

/** A table under a name that tells nothing, or on standard input: a whole V1 checkpoint, or a V2 index. */
export async function loneTable(path: string, file: RandomAccessFile): Promise<SubjectOf<"checkpoint">> {
  const header = await (await openTable(file, {})).get(new Uint8Array(0), {});
  const version = header?.[0] === NUM_SHARDS_TAG ? 2 : 1;
  const name = version === 2 ? "model.index" : "model";
  const directory: Directory = { open: async (wanted) => (wanted === name ? file : undefined) };
  return { kind: "checkpoint", path, directory, prefix: "model", version };
}
