// The `SnapshotDataset` op, as a cache for an iterable.

import {
  DEFAULT_SETTINGS,
  SNAPSHOT_DATASET_OPTIONS,
  type SnapshotDatasetOptions,
  type SnapshotDatasetSettings,
} from "../../graph/snapshot-dataset-options.ts";
import { parseOptions, refuseOption, text } from "../../options/options.ts";
import { notFound } from "../file-error.ts";
import { type AbortOptions, sleep, untilAborted } from "../io/abort.ts";
import type { AnyDirectory } from "../io/directory.ts";
import { joinPath, portablePath } from "../io/paths.ts";
import { checkLockable, conflict, Replacement } from "../io/replace.ts";
import { READ_OPTIONS, type ReadOptions } from "../io/source.ts";
import { DirectoryView, reopening, search } from "../io/versions.ts";
import { CacheWriter } from "./cache-writer.ts";
import { checkElements, type Element, type ElementSpec, type Elements, flatSpec } from "./element.ts";
import { ElementEncoder } from "./encoder.ts";
import { findLayout } from "./find-layout.ts";
import { currentMetadata, decodeMetadata, METADATA_FILE, namedFolder } from "./layout.ts";
import { type Snapshot, type SnapshotSettings, snapshotOf } from "./open.ts";
import { checkedSpec } from "./spec.ts";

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
  return portablePath("", path.replace(/^\/+/, ""));
}

/** Long enough for a writer that has just got the lock to mark the snapshot as its own. */
const MARKING_MS = 250;

type CacheState = "absent" | "pending" | "expired" | "finished";

async function stateOf(
  view: DirectoryView,
  folder: string,
  settings: SnapshotDatasetSettings,
  options: AbortOptions,
): Promise<CacheState> {
  const bytes = await currentMetadata(view, folder, options);
  if (!bytes) return "absent";
  const { finalized, creationTimestamp } = decodeMetadata(bytes, folder);
  const ageSeconds = Date.now() / 1e3 - Number(creationTimestamp) / 1e6;
  return finalized ? "finished" : ageSeconds < settings.pendingSnapshotExpirySeconds ? "pending" : "expired";
}

function actionFor(state: CacheState, { mode }: SnapshotDatasetSettings): "read" | "write" | "passthrough" {
  if (mode !== "auto") return mode;
  return state === "finished" ? "read" : state === "pending" ? "passthrough" : "write";
}

/** What a pass does. One that writes has to end its replacement. */
type Plan = "read" | "passthrough" | { replacement: Replacement; isReplacing: boolean };

/** Follows the op's table of modes, except that no mode writes over a writer that is known to be at work. */
async function planPass(
  directory: AnyDirectory,
  folder: string,
  settings: SnapshotDatasetSettings,
  options: AbortOptions,
): Promise<Plan> {
  const { mode } = settings;
  if (mode === "read" || mode === "passthrough") return mode;
  const inView = (view: DirectoryView): Promise<CacheState> => stateOf(view, folder, settings, options);
  // Only on a server that can only be read may a 403 stand for an absent file.
  const look = (): Promise<CacheState> =>
    "write" in Object(directory) ? reopening(() => inView(new DirectoryView(directory))) : search(directory, inView);
  const first = actionFor(await look(), settings);
  if (first !== "write") return first;
  checkLockable(directory);

  const key = joinPath(folder, METADATA_FILE);
  // It gets no signal, since it has to clear up after an abort.
  let replacement = await Replacement.begin(directory, key, {});
  // A pass that was dropped midway keeps its lock while its process lives. The op takes over once that has expired.
  if (!replacement && (await look()) === "expired") {
    await sleep(MARKING_MS, options.signal);
    if ((await look()) === "expired") replacement = await Replacement.begin(directory, key, { steal: true });
  }
  if (!replacement && mode === "write") throw conflict(key);
  if (!replacement) return "passthrough";

  let plan: Plan = "passthrough";
  try {
    // Another writer may have begun or ended since the first look.
    const state = await look();
    const action = actionFor(state, settings);
    plan = action === "write" ? { replacement, isReplacing: state === "finished" } : action;
    return plan;
  } finally {
    if (typeof plan === "string") await replacement.end();
  }
}

async function* writeThrough(
  elements: Elements,
  writer: CacheWriter,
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
    if (!isFinished) await writer.abandon();
  }
}

function openCache(
  directory: AnyDirectory,
  folder: string,
  settings: SnapshotDatasetSettings,
  opening: SnapshotSettings,
): Promise<Snapshot> {
  const dataPrefix = fromRoot(settings.readerPathPrefix);
  const allowUnfinished = settings.mode === "read";
  return search(directory, async (view) => {
    const found = await findLayout(view, folder, { ...opening, allowUnfinished, dataPrefix });
    if (!found) throw notFound(joinPath(folder, METADATA_FILE));
    if (settings.shuffleOnRead) shuffle(found.layout.shards, settings);
    return snapshotOf(view, found, opening, settings.readerBufferSize);
  });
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
  const parsed = parseOptions(options, READ_OPTIONS, SNAPSHOT_DATASET_OPTIONS, {
    path: text,
    elementSpec: checkedSpec,
  });
  if (typeof input !== "function") checkElements(input, "input");
  const { path = "", elementSpec, signal, maxBytes, maxDepth, ...attributes } = parsed;
  const settings = { ...DEFAULT_SETTINGS, ...attributes };
  if (!/^[^/]+$/.test(settings.snapshotName)) {
    refuseOption("snapshotName", "a name without slashes", options?.snapshotName);
  }
  const folder = portablePath(fromRoot(path), namedFolder(settings.snapshotName));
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
    if (plan === "passthrough") return yield* elements;
    const writing = { ...settings, writerPathPrefix: fromRoot(settings.writerPathPrefix) };
    yield* writeThrough(elements, new CacheWriter(plan.replacement, folder, writing, plan.isReplacing), encoder);
  } finally {
    if (plan !== "passthrough") await plan.replacement.end();
  }
}
