import {
  type SnapshotDatasetOptions,
  type SnapshotDatasetSettings,
  snapshotDatasetSettings,
} from "../../graph/snapshot-dataset-options.ts";
import { checkOptionTypes, refuseOption } from "../../options/checks.ts";
import { untilAborted } from "../io/abort.ts";
import type { Claim } from "../io/claim.ts";
import { type AnyDirectory, notFound } from "../io/directory.ts";
import { joinPath } from "../io/paths.ts";
import { search } from "../io/search.ts";
import { checkReadOptions, type ReadOptions } from "../io/source.ts";
import { reopening } from "../io/versions.ts";
import { type Element, type ElementSpec, type Elements, flatSpec } from "./element.ts";
import { ElementEncoder } from "./element-encoder.ts";
import { findLayout } from "./find-layout.ts";
import { checkElements } from "./input.ts";
import { LegacyWriter } from "./legacy-writer.ts";
import { METADATA_FILE, namedFolder, STAGING_FOLDER } from "./names.ts";
import { type CacheState, planPass } from "./plan-pass.ts";
import { type OpenSnapshotOptions, type Snapshot, snapshotOf } from "./snapshot.ts";

/** The options of `snapshotDataset`. */
export interface SnapshotCacheOptions extends SnapshotDatasetOptions, ReadOptions {
  /** Required, since the op's default name is a hash of TensorFlow's own graph. */
  snapshotName: string;
  /** The op's `path`, within the directory. It is what the two prefixes go before. Default the directory itself. */
  path?: string;
  /** The structure of the elements. By default it is inferred when writing, and stored. */
  elementSpec?: ElementSpec;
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
    // One whose input fails at once leaves the other writer alone.
    if (!writer.mayHaveRival) await writer.begin();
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

async function* writePass(
  elements: Elements,
  encoder: ElementEncoder,
  { claim, state, folder }: { claim: Claim; state: CacheState; folder: string },
  settings: SnapshotDatasetSettings,
): AsyncGenerator<Element> {
  const writing = { ...settings, writerPathPrefix: fromRoot(settings.writerPathPrefix) };
  const home = (): LegacyWriter => new LegacyWriter(claim, folder, writing);
  const staging = (): LegacyWriter => new LegacyWriter(claim, joinPath(folder, STAGING_FOLDER), writing);
  if (!state.hasVersion) return yield* writeThrough(elements, home(), encoder);
  // A named snapshot's folder is fixed, so one that replaces another is finished beside it, then copied over it.
  // Where such a copy broke off, it is made again first.
  if (!state.home?.finalized) await home().takeOver(staging());
  yield* writeThrough(elements, staging(), encoder);
  await home().takeOver(staging());
}

function openCache(
  given: AnyDirectory,
  folder: string,
  settings: SnapshotDatasetSettings,
  opening: OpenSnapshotOptions,
): Promise<Snapshot> {
  const dataPrefix = fromRoot(settings.readerPathPrefix);
  const allowUnfinished = settings.mode === "read";
  return reopening(() =>
    search(given, async (directory) => {
      const found = await findLayout(directory, folder, { ...opening, allowUnfinished, dataPrefix });
      if (!found) throw notFound(joinPath(folder, METADATA_FILE));
      if (settings.shuffleOnRead) shuffle(found.layout.shards, settings);
      return snapshotOf(directory, found, opening, settings.readerBufferSize);
    }),
  );
}

/**
 * Does what TensorFlow's `SnapshotDataset` op does: the first pass yields the input and stores it, and later passes
 * yield what was stored and leave the input alone. TensorFlow reads the result under the same `snapshot_name`.
 */
export async function* snapshotDataset(
  input: Elements | (() => Elements),
  directory: AnyDirectory,
  options: SnapshotCacheOptions,
): AsyncGenerator<Element> {
  checkReadOptions(options);
  checkOptionTypes(options, { path: "string" });
  if (typeof input !== "function") checkElements(input, "input");
  const { path = "", elementSpec, signal, maxBytes, maxDepth, ...attributes } = options ?? {};
  const settings = snapshotDatasetSettings(attributes);
  if (!/^[^/]+$/.test(settings.snapshotName)) {
    refuseOption("snapshotName", "a name without slashes", options?.snapshotName);
  }
  const folder = joinPath(fromRoot(path), namedFolder(settings.snapshotName));
  const encoder = new ElementEncoder(elementSpec);
  const plan = await planPass(directory, folder, settings, { signal });
  if (plan === "read") {
    const opening = { elementSpec, signal, maxBytes, maxDepth, compression: attributes.compression };
    const snapshot = await openCache(directory, folder, settings, opening);
    return yield* snapshot.elements({ cycleLength: settings.numReaderThreads });
  }
  try {
    const given = typeof input === "function" ? input() : input;
    checkElements(given, "input()");
    const elements = untilAborted(given, signal);
    yield* plan === "passthrough" ? elements : writePass(elements, encoder, { ...plan, folder }, settings);
  } finally {
    if (plan !== "passthrough") await plan.claim.release();
  }
}
