import {
  type Compression,
  type CompressionOption,
  chooseOption,
  compressionOption,
  integerOption,
} from "../../graph/options.ts";
import { DistributedSnapshotMetadata, SnapshotMetadataRecord } from "../../messages/data/snapshot.ts";
import { toText } from "../../reflect/text/to-text.ts";
import { sameBytes } from "../../wire/bytes.ts";
import type { Init } from "../../wire/types.ts";
import { utf8Encoder } from "../../wire/utf8.ts";
import { FileError } from "../file-error.ts";
import { type AbortOptions, untilAborted } from "../io/abort.ts";
import {
  checkWritable,
  findBytes,
  findFile,
  joinPath,
  listFolder,
  removeQuietly,
  type WritableDirectory,
} from "../io/directory.ts";
import { recordChunks } from "../records/write-records.ts";
import { RECORD_VERSION } from "./data-file.ts";
import { chunkName, isDistributedMetadata } from "./distributed-layout.ts";
import type { Element, ElementSpec } from "./element.ts";
import { ElementEncoder } from "./element-encoder.ts";
import { CHUNKS_FOLDER, DONE_FILE, dataFile, ERROR_FILE, METADATA_FILE, SPEC_FILE, shardFolder } from "./names.ts";
import { decodeMetadata } from "./run-layout.ts";
import { encodeSpec, storedDataTypes } from "./spec-proto.ts";

export interface SaveSnapshotOptions extends AbortOptions {
  /** `saved`, the default, is what `Dataset.save` writes; `distributed` is what `distributed_save` writes. */
  flavor?: "saved" | "distributed";
  /** Default none. For the saved flavor, TensorFlow's `Dataset.load` has to be told the same. */
  compression?: CompressionOption;
  /** By default it is inferred, with -1 for each dimension in which the elements differ. */
  elementSpec?: ElementSpec;
  /** The size of a distributed snapshot's chunks. Each is held in memory, as its name tells its count. Default 32 MiB. */
  chunkSizeBytes?: number;
}

export type Elements = AsyncIterable<Element> | Iterable<Element>;

const DEFAULT_CHUNK_BYTES = 0x2000000;

export function encodeMetadata(fields: Init<SnapshotMetadataRecord>): Uint8Array {
  return SnapshotMetadataRecord.encode(
    SnapshotMetadataRecord.create({ creationTimestamp: Date.now() * 1000, version: RECORD_VERSION, ...fields }),
  );
}

function refuseToReplace(): never {
  const reason =
    "expected no snapshot here, found one: a distributed snapshot can neither replace nor be replaced in one step";
  throw new FileError("EXISTS", reason, { file: METADATA_FILE });
}

async function saveRun(
  directory: WritableDirectory,
  elements: Elements,
  encoder: ElementEncoder,
  compression: Compression,
  options: AbortOptions,
): Promise<void> {
  const earlier = await findBytes(directory, METADATA_FILE, options);
  if (earlier && isDistributedMetadata(earlier)) refuseToReplace();
  const earlierSpec = await findBytes(directory, SPEC_FILE, options);
  const earlierRun = earlier && joinPath(decodeMetadata(earlier, "").runId);
  const runId = String(crypto.getRandomValues(new BigUint64Array(1))[0]);
  // One shard, since TensorFlow reads several in an order that depends on its machine.
  const data = joinPath(runId, shardFolder(0), dataFile(0));

  async function* records(): AsyncGenerator<Uint8Array> {
    for await (const element of elements) for (const record of encoder.encode(element)) yield record;
  }

  let hasReplacedSpec = false;
  try {
    await directory.write(data, recordChunks(records(), compression));
    options.signal?.throwIfAborted();
    const spec = encodeSpec(encoder.finalSpec());
    if (encoder.count === 0) await directory.remove(data);
    if (!earlierSpec || !sameBytes(spec, earlierSpec)) {
      // The spec and the metadata cannot change in one step, so the earlier run gets a copy of its own spec first.
      const copy = earlierRun && joinPath(earlierRun, SPEC_FILE);
      if (earlierSpec && copy && !(await findFile(directory, copy))) await directory.write(copy, [earlierSpec]);
      await directory.write(SPEC_FILE, [spec]);
      hasReplacedSpec = true;
    }
  } catch (error) {
    await removeQuietly(directory, [data]);
    throw error;
  }
  try {
    const dtype = storedDataTypes(encoder.finalSpec());
    await directory.write(METADATA_FILE, [
      encodeMetadata({ runId, dtype, numElements: encoder.count, finalized: true }),
    ]);
  } catch (error) {
    // TensorFlow does not know of the copy. The new data stays, in case the write did land.
    if (hasReplacedSpec && earlierSpec) await directory.write(SPEC_FILE, [earlierSpec]).catch(() => {});
    throw error;
  }
}

async function saveChunks(
  directory: WritableDirectory,
  elements: Elements,
  encoder: ElementEncoder,
  compression: Compression,
  options: SaveSnapshotOptions,
): Promise<void> {
  const chunkBytes = integerOption("chunkSizeBytes", options.chunkSizeBytes ?? DEFAULT_CHUNK_BYTES, 1);
  const earlier = await findBytes(directory, METADATA_FILE, options);
  if ((await findFile(directory, DONE_FILE, options)) || (earlier && !isDistributedMetadata(earlier)))
    refuseToReplace();
  for (const name of await listFolder(directory, CHUNKS_FOLDER, options))
    await directory.remove(joinPath(CHUNKS_FOLDER, name));
  await directory.remove(ERROR_FILE);

  let chunk = { index: 0, count: 0, size: 0, records: [] as Uint8Array[] };
  async function flush(): Promise<void> {
    await directory.write(
      joinPath(CHUNKS_FOLDER, chunkName(chunk.index, chunk.count)),
      recordChunks(chunk.records, compression),
    );
    chunk = { index: chunk.index + 1, count: 0, size: 0, records: [] };
  }

  for await (const element of elements) {
    for (const record of encoder.encode(element)) {
      chunk.records.push(record);
      chunk.size += record.length;
    }
    chunk.count++;
    if (chunk.size >= chunkBytes) await flush();
  }
  if (chunk.count > 0) await flush();
  const elementSpec = encodeSpec(encoder.finalSpec());
  await directory.write(SPEC_FILE, [elementSpec]);
  await directory.write(METADATA_FILE, [
    utf8Encoder.encode(toText(DistributedSnapshotMetadata, { elementSpec, compression })),
  ]);
  options.signal?.throwIfAborted();
  await directory.write(DONE_FILE, []);
}

/**
 * Writes a directory that `tf.data.Dataset.load` reads, and resolves to the number of elements. A write that dies
 * midway never looks complete, and leaves an earlier snapshot readable.
 */
export async function saveSnapshot(
  directory: WritableDirectory,
  elements: Elements,
  options: SaveSnapshotOptions = {},
): Promise<number> {
  checkWritable(directory);
  const save =
    chooseOption("flavor", ["saved", "distributed"], options.flavor ?? "saved") === "saved" ? saveRun : saveChunks;
  const encoder = new ElementEncoder(options.elementSpec);
  await save(
    directory,
    untilAborted(elements, options.signal),
    encoder,
    compressionOption(options.compression ?? ""),
    options,
  );
  return encoder.count;
}
