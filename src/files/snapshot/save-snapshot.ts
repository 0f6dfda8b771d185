import { DistributedSnapshotMetadata } from "../../messages/data/snapshot.ts";
import { chooseOption, integerOption } from "../../options/checks.ts";
import { type Compression, type CompressionOption, compressionOption } from "../../options/compression.ts";
import { toText } from "../../reflect/text/to-text.ts";
import { sameBytes } from "../../wire/bytes.ts";
import { encodeUtf8 } from "../../wire/utf8.ts";
import { FileError } from "../file-error.ts";
import { type AbortOptions, untilAborted } from "../io/abort.ts";
import { findBytes, findFile, listFolder } from "../io/directory.ts";
import { joinPath } from "../io/paths.ts";
import { checkWritable, type WritableDirectory } from "../io/writable-directory.ts";
import type { Supply } from "./channel.ts";
import { chunkName, isDistributedMetadata } from "./distributed-layout.ts";
import type { Element, ElementSpec, Elements } from "./element.ts";
import { ElementEncoder } from "./element-encoder.ts";
import { decodeMetadata, findMetadata, writeMetadata } from "./metadata.ts";
import { CHUNKS_FOLDER, DONE_FILE, dataFile, ERROR_FILE, METADATA_FILE, SPEC_FILE, shardFolder } from "./names.ts";
import { encodeSpec, storedDataTypes } from "./spec-proto.ts";
import { dataFileChunks } from "./write-data-file.ts";

export interface SaveSnapshotOptions extends AbortOptions {
  /** `saved`, the default, is what `Dataset.save` writes; `distributed` is what `distributed_save` writes. */
  flavor?: "saved" | "distributed";
  /** Default none. For the saved flavor, TensorFlow's `Dataset.load` has to be told the same. */
  compression?: CompressionOption;
  /** By default it is inferred, with -1 for each dimension in which the elements differ. */
  elementSpec?: ElementSpec;
  /**
   * The size of a distributed snapshot's chunks. Each is held in memory, as its name tells its count. Default 32 MiB.
   */
  chunkSizeBytes?: number;
}

const DEFAULT_CHUNK_BYTES = 0x2000000;

/** What both flavors write from. */
interface Job extends AbortOptions {
  directory: WritableDirectory;
  elements: Supply<Uint8Array[]>;
  encoder: ElementEncoder;
  compression: Compression;
}

function encodedSupply(elements: AsyncIterator<Element>, encoder: ElementEncoder): Supply<Uint8Array[]> {
  let next: IteratorResult<Element> | undefined;
  return {
    async hasNext() {
      next ??= await elements.next();
      return !next.done;
    },
    take() {
      const element = next?.value;
      next = undefined;
      return encoder.encode(element);
    },
  };
}

function refuseToReplace(): never {
  const reason =
    "expected no snapshot here, found one: a distributed snapshot can neither replace nor be replaced in one step";
  throw new FileError("EXISTS", reason, { file: METADATA_FILE });
}

/** The spec and the metadata cannot change in one step, so the earlier run gets a copy of its own spec first. */
async function keepSpec(directory: WritableDirectory, run: string, spec: Uint8Array): Promise<void> {
  const copy = joinPath(run, SPEC_FILE);
  if (!(await findFile(directory, copy))) await directory.write(copy, [spec]);
}

async function saveRun({ directory, elements, encoder, compression, signal }: Job): Promise<void> {
  const earlier = await findBytes(directory, METADATA_FILE, { signal });
  if (earlier && isDistributedMetadata(earlier)) refuseToReplace();
  const earlierRun = earlier && joinPath(decodeMetadata(earlier, "").runId);
  const earlierSpec = await findBytes(directory, SPEC_FILE, { signal });
  const runId = String(crypto.getRandomValues(new BigUint64Array(1))[0]);
  // One shard, since TensorFlow reads several in an order that depends on its machine.
  const data = joinPath(runId, shardFolder(0), dataFile(0));
  let hasTouchedSpec = false;

  async function undo(): Promise<void> {
    // A write can land and still report a failure.
    if ((await findMetadata(directory, ""))?.runId === runId) return;
    // TensorFlow does not know of the copy.
    if (hasTouchedSpec && earlierSpec) await directory.write(SPEC_FILE, [earlierSpec]);
    await directory.remove(data);
  }

  try {
    if (await elements.hasNext()) await directory.write(data, dataFileChunks(elements, compression));
    signal?.throwIfAborted();
    const spec = encodeSpec(encoder.finalSpec());
    if (!earlierSpec || !sameBytes(spec, earlierSpec)) {
      if (earlierRun && earlierSpec) await keepSpec(directory, earlierRun, earlierSpec);
      hasTouchedSpec = true;
      await directory.write(SPEC_FILE, [spec]);
    }
    const dtype = storedDataTypes(encoder.finalSpec());
    await writeMetadata(directory, "", { runId, dtype, numElements: encoder.count, finalized: true });
  } catch (error) {
    await undo().catch(() => {});
    throw error;
  }
}

async function saveChunks(
  { directory, elements, encoder, compression, signal }: Job,
  sizeBytes: number,
): Promise<void> {
  const earlier = await findBytes(directory, METADATA_FILE, { signal });
  const isTaken = (earlier && !isDistributedMetadata(earlier)) || (await findFile(directory, DONE_FILE, { signal }));
  if (isTaken) refuseToReplace();
  for (const name of await listFolder(directory, CHUNKS_FOLDER, { signal })) {
    await directory.remove(joinPath(CHUNKS_FOLDER, name));
  }
  await directory.remove(ERROR_FILE);
  for (let index = 0; await elements.hasNext(); index++) {
    const before = encoder.count;
    const parts: Uint8Array[] = [];
    for await (const part of dataFileChunks(elements, compression, sizeBytes)) parts.push(part);
    await directory.write(joinPath(CHUNKS_FOLDER, chunkName(index, encoder.count - before)), parts);
  }
  const elementSpec = encodeSpec(encoder.finalSpec());
  const metadata = toText(DistributedSnapshotMetadata, { elementSpec, compression });
  await directory.write(SPEC_FILE, [elementSpec]);
  await directory.write(METADATA_FILE, [encodeUtf8(metadata)]);
  signal?.throwIfAborted();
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
  const { signal } = options;
  const flavor = chooseOption("flavor", ["saved", "distributed"], options.flavor ?? "saved");
  const compression = compressionOption(options.compression ?? "");
  const chunkBytes = integerOption("chunkSizeBytes", options.chunkSizeBytes ?? DEFAULT_CHUNK_BYTES, 1);
  const encoder = new ElementEncoder(options.elementSpec);
  const input = untilAborted(elements, signal);
  const job = { directory, elements: encodedSupply(input, encoder), encoder, compression, signal };
  try {
    await (flavor === "saved" ? saveRun(job) : saveChunks(job, chunkBytes));
  } finally {
    await input.return(undefined);
  }
  return encoder.count;
}
