import { DistributedSnapshotMetadata } from "../../messages/data/snapshot.ts";
import { Code } from "../../messages/errors/error-codes.ts";
import { StatusProto } from "../../messages/errors/status.ts";
import { anyCompression } from "../../options/compression.ts";
import { enumName } from "../../reflect/enums.ts";
import { fromText } from "../../reflect/text/from-text.ts";
import { mismatch } from "../../wire/errors.ts";
import { FileError, inFile } from "../file-error.ts";
import type { AbortOptions } from "../io/abort.ts";
import { type Directory, findBytes, findFile, listFolder } from "../io/directory.ts";
import { joinPath } from "../io/paths.ts";
import type { ReadOptions } from "../io/source.ts";
import { RECORD_VERSION } from "./data-file.ts";
import {
  CHUNKS_FOLDER,
  DONE_FILE,
  ERROR_FILE,
  METADATA_FILE,
  type Shard,
  type SnapshotLayout,
  unfinished,
} from "./layout.ts";
import { decodeSpec } from "./spec.ts";

const CHUNK_NAME = /^chunk_(\d+)_(\d+)_(-?\d+)$/;

export function chunkName(stream: number, index: number, count: number): string {
  return `chunk_${stream}_${index}_${count}`;
}

/** By index, then by stream, as TensorFlow sorts them. Chunks with other names come last. */
function sortChunks(folder: string, names: string[]): Shard[] {
  const chunks = names.map((name) => {
    const [, stream, index, count] = (CHUNK_NAME.exec(name) ?? []).map(Number);
    return { file: joinPath(folder, name), stream, index: index ?? Number.MAX_VALUE, count };
  });
  chunks.sort((a, b) => a.index - b.index || a.stream - b.stream);
  return chunks.map(({ file, stream, index, count }, at) => {
    const before = chunks[at - 1];
    if (stream !== undefined && before?.stream === stream && before.index === index) {
      const reason = `expected one chunk with this stream and index, found ${before.file} as well`;
      throw new FileError("AMBIGUOUS", reason, { file });
    }
    return { files: [file], count: count >= 0 ? count : undefined };
  });
}

async function checkDone(directory: Directory, folder: string, options: AbortOptions): Promise<void> {
  const file = joinPath(folder, ERROR_FILE);
  const failure = await findBytes(directory, file, options);
  if (failure) {
    const { code, message } = inFile({ file }, () => fromText(StatusProto, failure, { ignoreUnknown: true }));
    throw new FileError("UNFINISHED", `the snapshot failed with ${enumName(Code, code) ?? code}: ${message}`, { file });
  }
  const done = joinPath(folder, DONE_FILE);
  if (!(await findFile(directory, done, options))) throw unfinished(done);
}

export async function distributedLayout(
  directory: Directory,
  folder: string,
  metadataText: Uint8Array,
  options: ReadOptions & { allowUnfinished?: boolean },
): Promise<SnapshotLayout> {
  const place = { file: joinPath(folder, METADATA_FILE) };
  const metadata = inFile(place, () => fromText(DistributedSnapshotMetadata, metadataText, { ignoreUnknown: true }));
  if (!/^(|GZIP|ZLIB|SNAPPY)$/i.test(metadata.compression)) {
    const reason = mismatch("the compression GZIP, ZLIB, SNAPPY or none", metadata.compression);
    throw new FileError("UNSUPPORTED", reason, place);
  }
  if (!options.allowUnfinished) await checkDone(directory, folder, options);
  const chunks = joinPath(folder, CHUNKS_FOLDER);
  const shards = sortChunks(chunks, await listFolder(directory, chunks, options));
  const count = shards.reduce((sum, shard) => sum + (shard.count ?? Number.NaN), 0);
  return {
    flavor: "distributed",
    version: RECORD_VERSION,
    spec: inFile(place, () => decodeSpec(metadata.elementSpec, options).spec),
    compression: anyCompression(metadata.compression, "compression"),
    shards,
    count: Number.isNaN(count) ? undefined : count,
  };
}
