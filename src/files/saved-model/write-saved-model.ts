import type { MetaGraphDef } from "../../messages/model/meta-graph.ts";
import { SavedModel } from "../../messages/model/saved-model.ts";
import { refuseOption } from "../../options/checks.ts";
import type { TensorInput } from "../../tensor/dtypes.ts";
import { sameBytes } from "../../wire/bytes.ts";
import { copyChanges } from "../checkpoint/changes.ts";
import { SAVED_MODEL_PREFIX } from "../checkpoint/find-checkpoint.ts";
import { contentsOf } from "../checkpoint/open-checkpoint.ts";
import { updatedBundle } from "../checkpoint/update-checkpoint.ts";
import { type Bundle, dataFiles, writeBundle } from "../checkpoint/write-bundle.ts";
import { FileError } from "../file-error.ts";
import { type AbortOptions, checkAbortOptions } from "../io/abort.ts";
import { sourceChunks } from "../io/chunks.ts";
import { type Claim, publish } from "../io/claim.ts";
import { findFile } from "../io/directory.ts";
import { search } from "../io/search.ts";
import { type RandomAccessFile, type ReadOptions, readAll } from "../io/source.ts";
import { currentBytes } from "../io/versions.ts";
import { checkWritable, type WritableDirectory } from "../io/writable-directory.ts";
import type { Named } from "../named.ts";
import { companionsOf, DESCRIPTIONS, sameFile } from "./companions.ts";
import { decodeModel, MODEL_FILES, type OpenedSavedModel, originOf } from "./open-saved-model.ts";
import { type Differences, switchOver } from "./switch-over.ts";

/** What `writeSavedModel` changes. */
export interface WriteSavedModelOptions extends AbortOptions {
  /** Takes the place of the graph that was opened. The model's other graphs stay. */
  metaGraph?: MetaGraphDef | undefined;
  /** New values for variables, as `updateCheckpoint` takes them. */
  weights?: Named<TensorInput> | undefined;
}

const INDEX = "variables/variables.index";

/** All that is to be written. */
interface NewModel {
  graph: Uint8Array;
  companions: Map<string, RandomAccessFile>;
  /** Undefined for a model without a checkpoint. */
  bundle: Bundle | undefined;
  /** Whether a directory with this index has the new values already. */
  hasValuesOf(index: Uint8Array | undefined): boolean;
}

/** Two encodings of one graph may differ, so it takes decoding to tell. */
function holdsGraph(claim: Claim, graph: Uint8Array, options: ReadOptions): boolean {
  const path = MODEL_FILES.find((each) => claim.seen(each));
  const bytes = path && claim.seen(path);
  if (!bytes) return false;
  try {
    return sameBytes(SavedModel.encode(decodeModel(bytes, path, options), options), graph);
  } catch (error) {
    if (error instanceof FileError) return false;
    throw error;
  }
}

/** Copies the files that nothing reads yet, and gives the changes that a reader of the directory would notice. */
async function prepare(claim: Claim, model: NewModel, options: ReadOptions): Promise<Differences> {
  const hasModel = MODEL_FILES.some((path) => claim.seen(path));
  const files: Differences["files"] = new Map();
  for (const [path, file] of model.companions) {
    const present = hasModel ? await findFile(claim.directory, path, options) : undefined;
    if (!present) await claim.write(path, sourceChunks(file, options));
    else if (!(await sameFile(file, present, options))) files.set(path, (await readAll(file, options)).slice());
  }
  const graph = holdsGraph(claim, model.graph, options) ? undefined : model.graph;
  for (const path of hasModel && graph ? DESCRIPTIONS : []) {
    if (!model.companions.has(path) && (await findFile(claim.directory, path, options))) files.set(path, undefined);
  }
  return { files, graph, hasOtherValues: !model.hasValuesOf(claim.seen(INDEX)) };
}

async function writeModel(claim: Claim, model: NewModel, options: ReadOptions): Promise<void> {
  const differences = await prepare(claim, model, options);
  const commit = (publishIndex: () => Promise<void>): Promise<void> =>
    switchOver(claim, differences, { path: INDEX, publish: publishIndex });
  const { signal } = options;
  if (model.bundle) return writeBundle(claim, SAVED_MODEL_PREFIX, model.bundle, { signal, commit });
  const stale = claim.seen(INDEX) ? await dataFiles(claim.directory, SAVED_MODEL_PREFIX, options) : [];
  signal?.throwIfAborted();
  await commit(() => claim.remove(INDEX));
  for (const path of stale) await claim.remove(path).catch(() => {});
}

/**
 * Writes a copy of an open model, with its assets, and with another graph or new values for some variables. It replaces
 * a model that is there, which may be the open one. The copy has no `fingerprint.pb`; TensorFlow loads it without.
 */
export async function writeSavedModel(
  directory: WritableDirectory,
  model: OpenedSavedModel,
  options: WriteSavedModelOptions = {},
): Promise<void> {
  checkWritable(directory);
  checkAbortOptions(options);
  const { directory: source, message, opening } = originOf(model);
  const { metaGraph = model.metaGraph, weights = {}, signal = opening.signal, ...others } = options;
  // Tensors that are passed in place of the options would give a copy without the changes.
  for (const [name, value] of Object.entries(others)) refuseOption(name, "only metaGraph, weights and signal", value);
  if (!metaGraph?.signatureDef) refuseOption("metaGraph", "a MetaGraphDef, such as model.metaGraph", metaGraph);
  const reading = { ...opening, signal };
  const metaGraphs = message.metaGraphs.map((each) => (each === model.metaGraph ? metaGraph : each));
  const changed = { ...message, metaGraphs };
  const graph = SavedModel.encode(changed, reading);
  const changes = copyChanges(weights, "options.weights");

  const companions = await companionsOf(source, changed, directory, reading);
  const index = await search(source, (searched) => currentBytes(searched, INDEX, reading));
  const bundle = await updatedBundle(contentsOf(await model.variables(reading)), changes, reading);
  const hasValuesOf = (other: Uint8Array | undefined): boolean =>
    index && other ? changes.length === 0 && sameBytes(index, other) : index === other;
  await publish(directory, [INDEX, ...MODEL_FILES], { signal, waits: false }, (claim) =>
    writeModel(claim, { graph, companions, bundle: index && bundle, hasValuesOf }, reading),
  );
}
