import {
  type SnapshotDatasetOptions,
  type SnapshotDatasetSettings,
  snapshotDatasetSettings,
} from "../../graph/snapshot-dataset-options.ts";
import type { SnapshotMetadataRecord } from "../../messages/data/snapshot.ts";
import { refuseOption } from "../../options/checks.ts";
import { untilAborted } from "../io/abort.ts";
import { type Directory, notFound } from "../io/directory.ts";
import { joinPath } from "../io/paths.ts";
import type { ReadOptions } from "../io/source.ts";
import { checkWritable } from "../io/writable-directory.ts";
import { type Element, type ElementSpec, type Elements, flatSpec } from "./element.ts";
import { ElementEncoder } from "./element-encoder.ts";
import { LegacyWriter } from "./legacy-writer.ts";
import { findMetadata, findStaged } from "./metadata.ts";
import { METADATA_FILE, namedFolder, STAGING_FOLDER } from "./names.ts";
import { runLayout } from "./run-layout.ts";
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

/** The directory stands for TensorFlow's whole file system, so an absolute path starts at its root. */
function fromRoot(path: string): string {
  return joinPath(path.replace(/^\/+/, ""));
}

async function* writeThrough(
  elements: Elements,
  writer: LegacyWriter,
  encoder: ElementEncoder,
): AsyncGenerator<Element> {
  let isFinished = false;
  try {
    await writer.begin();
    for await (const element of elements) {
      await writer.add(encoder.encode(element), encoder.finalSpec());
      yield element;
    }
    await writer.finish(encoder.spec ?? flatSpec([]));
    isFinished = true;
  } finally {
    if (!isFinished) await writer.remove();
  }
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
  if (!/^[^/]+$/.test(settings.snapshotName)) {
    refuseOption("snapshotName", "a name without slashes", options?.snapshotName);
  }
  const folder = joinPath(fromRoot(path), namedFolder(settings.snapshotName));
  const metadata = settings.mode === "passthrough" ? undefined : await findMetadata(directory, folder, { signal });
  const staged = metadata && !metadata.finalized ? await findStaged(directory, folder, { signal }) : undefined;
  const action = chooseAction(settings, staged ?? metadata);
  if (action === "read") {
    if (!metadata) throw notFound(joinPath(folder, METADATA_FILE));
    const dataPrefix = fromRoot(settings.readerPathPrefix);
    const layout = await runLayout(directory, folder, metadata, { signal, allowUnfinished: true, dataPrefix });
    if (settings.shuffleOnRead) shuffle(layout.shards, settings);
    const opening = { elementSpec, signal, maxBytes, compression: attributes.compression };
    const snapshot = await snapshotOf(directory, layout, opening, settings.readerBufferSize);
    return yield* snapshot.elements({ cycleLength: settings.numReaderThreads });
  }
  const elements = untilAborted(typeof input === "function" ? input() : input, signal);
  if (action === "passthrough") return yield* elements;

  checkWritable(directory);
  const encoder = new ElementEncoder(elementSpec);
  const writing = { ...settings, writerPathPrefix: fromRoot(settings.writerPathPrefix) };
  const home = (): LegacyWriter => new LegacyWriter(directory, folder, writing);
  const staging = (): LegacyWriter => new LegacyWriter(directory, joinPath(folder, STAGING_FOLDER), writing);
  if (!staged && !metadata?.finalized) return yield* writeThrough(elements, home(), encoder);
  // A named snapshot's folder is fixed, so one that replaces another is finished beside it, then copied over it.
  // Where such a copy broke off, it is made again first.
  if (staged) await home().takeOver(staging());
  yield* writeThrough(elements, staging(), encoder);
  await home().takeOver(staging());
}
