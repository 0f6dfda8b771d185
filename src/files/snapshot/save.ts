import { DistributedSnapshotMetadata } from "../../messages/data/snapshot.ts";
import type { Compression, CompressionOption } from "../../options/compression.ts";
import { integer, oneOf, parseOptions, refuseOption } from "../../options/options.ts";
import { toText } from "../../reflect/text/to-text.ts";
import type { TensorInput } from "../../tensor/dtypes.ts";
import { encodeUtf8, sameBytes } from "../../wire/bytes.ts";
import { FileError } from "../file-error.ts";
import { type AbortOptions, untilAborted } from "../io/abort.ts";
import { listNames, type WritableDirectory } from "../io/directory.ts";
import type { Step } from "../io/journal.ts";
import { childPath, joinPath, portablePath } from "../io/paths.ts";
import { checkLockable, type Replacement, replacing } from "../io/replace.ts";
import { currentBytes } from "../io/versions.ts";
import { WRITE_OPTIONS } from "../records/write.ts";
import { dataFileChunks } from "./data-file.ts";
import { chunkName } from "./distributed-layout.ts";
import { checkElements, type Element, type ElementSpec, type Elements } from "./element.ts";
import { ElementEncoder } from "./encoder.ts";
import type { Supply } from "./interleave.ts";
import {
  CHUNKS_FOLDER,
  DONE_FILE,
  dataFile,
  decodeMetadata,
  ERROR_FILE,
  encodeMetadata,
  isDistributedMetadata,
  METADATA_FILE,
  newTimestamp,
  SPEC_FILE,
  shardFolder,
} from "./layout.ts";
import { checkedSpec, encodeSpec, storedDataTypes } from "./spec.ts";

/** The options of `saveSnapshot`. */
export interface SaveSnapshotOptions extends AbortOptions {
  /** `saved`, the default, is what `Dataset.save` writes; `distributed` is what `distributed_save` writes. */
  flavor?: "saved" | "distributed";
  /** Default none. For the saved flavor, TensorFlow's `Dataset.load` has to be told the same. */
  compression?: CompressionOption;
  /** By default it is inferred, with -1 for each dimension in which the elements differ. */
  elementSpec?: ElementSpec;
  /** The size of a distributed snapshot's chunks. Default 32 MiB. */
  chunkSizeBytes?: number;
}

const SAVE_OPTIONS = {
  flavor: /* @__PURE__ */ oneOf(["saved", "distributed"]),
  elementSpec: checkedSpec,
  chunkSizeBytes: /* @__PURE__ */ integer(1),
};

const DEFAULT_CHUNK_BYTES = 0x2000000;

/** What only TensorFlow's own service makes. */
const SERVICE_FILES = [ERROR_FILE, "streams", "dataset_def.proto"];

/** What both flavors are written from. */
interface SaveJob extends AbortOptions {
  replacement: Replacement;
  elements: Supply<Uint8Array[]>;
  encoder: ElementEncoder;
  compression: Compression;
}

/** Throws the error for a snapshot that is in the way. */
function refuseToReplace(): never {
  const reason =
    "expected no snapshot here, found one: a distributed snapshot can neither replace nor be replaced in one step";
  throw new FileError("EXISTS", reason, { file: METADATA_FILE });
}

/** The run of the saved dataset that a new one would replace. */
async function earlierRun({ replacement, signal }: SaveJob): Promise<string | undefined> {
  const metadata = await currentBytes(replacement.directory, METADATA_FILE, { signal });
  if (metadata && isDistributedMetadata(metadata)) refuseToReplace();
  return metadata && portablePath("", decodeMetadata(metadata, "").runId);
}

/** What `Dataset.save` writes. Each writer has a run of its own, so writers meet only when they publish. */
async function saveRun(job: SaveJob): Promise<void> {
  const { replacement, elements, encoder, compression, signal } = job;
  const { directory } = replacement;
  // One shard, since TensorFlow reads several in an order that depends on its machine.
  const dataIn = (run: string): string => joinPath(run, shardFolder(0), dataFile(0));
  const like = dataIn((await earlierRun(job)) ?? "");
  const runId = String(crypto.getRandomValues(new BigUint64Array(1))[0]);
  const steps: Step[] = [];
  if (await elements.hasNext())
    steps.push(await replacement.put(dataIn(runId), dataFileChunks(elements, compression, directory.zlib), like));
  const spec = encodeSpec(encoder.finalSpec());

  await replacement.waitForKey();
  const isReplacing = (await earlierRun(job)) !== undefined;
  const earlierSpec = await currentBytes(directory, SPEC_FILE, { signal });
  if (!earlierSpec || !sameBytes(spec, earlierSpec)) {
    // The earlier run must not be read by the new spec.
    if (isReplacing) steps.push({ path: METADATA_FILE });
    steps.push(await replacement.put(SPEC_FILE, [spec]));
  }
  const dtype = storedDataTypes(encoder.finalSpec());
  const metadata = encodeMetadata({
    runId,
    dtype,
    numElements: encoder.count,
    finalized: true,
    creationTimestamp: newTimestamp(),
  });
  await replacement.commit([...steps, await replacement.put(METADATA_FILE, [metadata])]);
}

/** TensorFlow reads any file among the chunks as one, unless its name ends in `.tmp`. */
async function checkVacant({ replacement: { directory }, signal }: SaveJob): Promise<void> {
  const names = await listNames(directory, "", { signal });
  const metadata = await currentBytes(directory, METADATA_FILE, { signal });
  if (names.includes(DONE_FILE) || (metadata && !isDistributedMetadata(metadata))) refuseToReplace();
  const chunk = (await listNames(directory, CHUNKS_FOLDER, { signal })).find((name) => !name.endsWith(".tmp"));
  const file =
    names.find((name) => SERVICE_FILES.includes(name)) ??
    (metadata && METADATA_FILE) ??
    (chunk && childPath(CHUNKS_FOLDER, chunk));
  if (!file) return;
  const reason = "expected no file that another program made here, found one (remove it, or pick another folder)";
  throw new FileError("EXISTS", reason, { file });
}

/** What `distributed_save` writes, in chunks of about `sizeBytes`, where there is no snapshot. */
async function saveChunks(job: SaveJob, sizeBytes: number): Promise<void> {
  const { replacement, elements, encoder, compression } = job;
  await checkVacant(job);
  const steps: Step[] = [];
  while (await elements.hasNext()) {
    const before = encoder.count;
    const staged = await replacement.stage(
      dataFileChunks(elements, compression, replacement.directory.zlib, sizeBytes),
      undefined,
    );
    steps.push({ path: joinPath(CHUNKS_FOLDER, chunkName(0, steps.length, encoder.count - before)), staged });
  }
  const elementSpec = encodeSpec(encoder.finalSpec());
  // By this comment, a reader tells the snapshot from a later one of the same spec.
  const metadata = `${toText(DistributedSnapshotMetadata, { elementSpec, compression })}# ${crypto.randomUUID()}\n`;
  steps.push(await replacement.put(SPEC_FILE, [elementSpec]));
  steps.push(await replacement.put(METADATA_FILE, [encodeUtf8(metadata)]));
  steps.push(await replacement.put(DONE_FILE, []));
  // TensorFlow takes no lock, and may have begun meanwhile.
  await checkVacant(job);
  await replacement.commit(steps);
}

function encodedSupply(elements: AsyncIterator<Element<TensorInput>>, encoder: ElementEncoder): Supply<Uint8Array[]> {
  let next: IteratorResult<Element<TensorInput>> | undefined;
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

/**
 * Writes a directory that `tf.data.Dataset.load` reads, and resolves to the number of elements. A write that dies
 * midway never looks complete, and leaves an earlier snapshot readable. Overlapping writers leave one whole version.
 */
export async function saveSnapshot(
  directory: WritableDirectory,
  elements: Elements<TensorInput>,
  options: SaveSnapshotOptions = {},
): Promise<number> {
  checkLockable(directory);
  checkElements(elements, "elements");
  const {
    flavor = "saved",
    compression = "",
    elementSpec,
    chunkSizeBytes,
    signal,
  } = parseOptions(options, WRITE_OPTIONS, SAVE_OPTIONS);
  const isSaved = flavor === "saved";
  if (isSaved && chunkSizeBytes !== undefined)
    refuseOption("chunkSizeBytes", 'this option with the flavor "distributed"', flavor);
  const encoder = new ElementEncoder(elementSpec);
  const input = untilAborted(elements, signal);
  try {
    await replacing(directory, METADATA_FILE, { signal, overlaps: isSaved }, (replacement) => {
      const job = { replacement, elements: encodedSupply(input, encoder), encoder, compression, signal };
      return isSaved ? saveRun(job) : saveChunks(job, chunkSizeBytes ?? DEFAULT_CHUNK_BYTES);
    });
  } finally {
    await input.return(undefined);
  }
  return encoder.count;
}
