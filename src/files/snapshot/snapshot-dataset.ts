import { refuseOption } from "../../graph/options.ts";
import {
  type SnapshotDatasetOptions,
  type SnapshotDatasetSettings,
  snapshotDatasetSettings,
} from "../../graph/snapshot-dataset-options.ts";
import type { SnapshotMetadataRecord } from "../../messages/data/snapshot.ts";
import { untilAborted } from "../io/abort.ts";
import { checkWritable, type Directory, joinPath, notFound, type WritableDirectory } from "../io/directory.ts";
import type { ReadOptions } from "../io/source.ts";
import { type Element, type ElementSpec, flatSpec } from "./element.ts";
import { ElementEncoder } from "./element-encoder.ts";
import { LegacyWriter } from "./legacy-writer.ts";
import { METADATA_FILE, namedFolder, STAGING_FOLDER } from "./names.ts";
import { findMetadata, runLayout } from "./run-layout.ts";
import type { Elements } from "./save-snapshot.ts";
import { snapshotOf } from "./snapshot.ts";

export interface SnapshotCacheOptions extends SnapshotDatasetOptions, ReadOptions {
  /** Required, since the op's default name is a hash of TensorFlow's own graph. */
  snapshotName: string;
  /** The op's `path`, within the directory. It is what the two prefixes go before. Default the directory itself. */
  path?: string;
  /** The structure of the elements. By default it is inferred when writing, and stored. */
  elementSpec?: ElementSpec;
}

function chooseAction(
  settings: SnapshotDatasetSettings,
  metadata: SnapshotMetadataRecord | undefined,
): SnapshotDatasetSettings["mode"] {
  if (settings.mode !== "auto") return settings.mode;
  if (metadata?.finalized) return "read";
  const ageSeconds = metadata ? Date.now() / 1e3 - Number(metadata.creationTimestamp) / 1e6 : Number.POSITIVE_INFINITY;
  return ageSeconds < settings.pendingSnapshotExpirySeconds ? "passthrough" : "write";
}

/** Fisher-Yates over a 64-bit linear congruential generator. TensorFlow's own order depends on its C++ library. */
function shuffle(items: unknown[], { seed, seed2 }: SnapshotDatasetSettings): void {
  let state = seed === 0n && seed2 === 0n ? crypto.getRandomValues(new BigUint64Array(1))[0] : seed + seed2;
  for (let last = items.length - 1; last > 0; last--) {
    state = BigInt.asUintN(64, state * 6364136223846793005n + 1442695040888963407n);
    const other = Number(state >> 33n) % (last + 1);
    [items[last], items[other]] = [items[other], items[last]];
  }
}

async function* writeThrough(
  elements: Elements,
  directory: WritableDirectory,
  folder: string,
  settings: SnapshotDatasetSettings,
  encoder: ElementEncoder,
  isReplacing: boolean,
): AsyncGenerator<Element> {
  checkWritable(directory);
  // A named snapshot's folder is fixed, so one that replaces another is finished beside it, then copied over it.
  const writer = new LegacyWriter(directory, isReplacing ? joinPath(folder, STAGING_FOLDER) : folder, settings);
  let spec: ElementSpec | undefined;
  try {
    await writer.begin();
    for await (const element of elements) {
      await writer.add(encoder.encode(element));
      yield element;
    }
    await writer.finish(encoder.spec ?? flatSpec([]));
    spec = encoder.spec ?? flatSpec([]);
  } finally {
    if (!spec) await writer.abandon();
  }
  if (!isReplacing) return;
  const replacement = new LegacyWriter(directory, folder, settings);
  await replacement.begin();
  await replacement.copyFrom(writer);
  await replacement.finish(spec);
  await writer.abandon();
}

/**
 * Does what TensorFlow's `SnapshotDataset` op does: the first pass yields the input and stores it, and later passes
 * yield what was stored and leave the input alone. TensorFlow reads the result under the same `snapshot_name`.
 */
export async function* snapshotDataset(
  input: Elements | (() => Elements),
  directory: Directory,
  options: SnapshotCacheOptions,
): AsyncGenerator<Element> {
  const { path = "", elementSpec, signal, maxBytes, ...attributes } = options ?? {};
  const settings = snapshotDatasetSettings(attributes);
  if (!/^[^/]+$/.test(settings.snapshotName))
    refuseOption("snapshotName", "a name without slashes", options?.snapshotName);
  const folder = joinPath(path, namedFolder(settings.snapshotName));
  const metadata = settings.mode === "passthrough" ? undefined : await findMetadata(directory, folder, { signal });
  const action = chooseAction(settings, metadata);
  if (action === "read") {
    if (!metadata) throw notFound(joinPath(folder, METADATA_FILE));
    const layout = await runLayout(directory, folder, metadata, {
      signal,
      allowUnfinished: true,
      dataPrefix: settings.readerPathPrefix,
    });
    if (settings.shuffleOnRead) shuffle(layout.shards, settings);
    const reading = {
      elementSpec,
      signal,
      maxBytes,
      compression: attributes.compression,
      cycleLength: settings.numReaderThreads,
    };
    return yield* snapshotOf(directory, layout, reading, settings.readerBufferSize).elements();
  }
  const elements = untilAborted(typeof input === "function" ? input() : input, signal);
  if (action === "passthrough") return yield* elements;
  yield* writeThrough(
    elements,
    directory as WritableDirectory,
    folder,
    settings,
    new ElementEncoder(elementSpec),
    metadata?.finalized === true,
  );
}
