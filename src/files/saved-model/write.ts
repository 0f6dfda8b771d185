import type { MetaGraphDef } from "../../messages/model/meta-graph.ts";
import { SavedModel } from "../../messages/model/saved-model.ts";
import { abortSignal, checkedOnUse, parseOptions, refuseOption } from "../../options/options.ts";
import type { TensorInput } from "../../tensor/dtypes.ts";
import { sameBytes } from "../../wire/bytes.ts";
import { copyChanges, updatedBundle } from "../checkpoint/update.ts";
import { type Bundle, dataFiles, stageBundle } from "../checkpoint/write.ts";
import type { Named } from "../collections.ts";
import { isDamage, notFound, throwError, wrongArgument } from "../file-error.ts";
import { SAVED_MODEL_PREFIX } from "../find/checkpoints.ts";
import { type Finder, finding } from "../find/finder.ts";
import type { AbortOptions } from "../io/abort.ts";
import { CHUNK_BYTES, copiedChunks } from "../io/byte-queue.ts";
import { mapLimited } from "../io/concurrency.ts";
import { type Directory, findFile, openFile, type WritableDirectory } from "../io/directory.ts";
import type { Step } from "../io/journal.ts";
import { childPath, portablePath } from "../io/paths.ts";
import { checkLockable, type Replacement, replacing } from "../io/replace.ts";
import { type RandomAccessFile, type ReadOptions, readAll, readUpTo } from "../io/source.ts";
import { currentBytes, search } from "../io/versions.ts";
import { ASSETS_FOLDER, assetsOf, decodeModel, MODEL_FILES, type OpenedSavedModel, WARM_UP_FILE } from "./open.ts";

/** What `writeSavedModel` changes. */
export interface WriteSavedModelOptions extends AbortOptions {
  /** Takes the place of the graph that was opened. The model's other graphs stay. */
  metaGraph?: MetaGraphDef | undefined;
  /** New values for variables, as `updateCheckpoint` takes them. */
  weights?: Named<TensorInput> | undefined;
}

const MODEL_OPTIONS = {
  signal: abortSignal,
  metaGraph: /* @__PURE__ */ checkedOnUse<MetaGraphDef>(),
  weights: /* @__PURE__ */ checkedOnUse<Named<TensorInput>>(),
};

const INDEX = "variables/variables.index";

/** TensorFlow hashes the graph and the variables' index into it, and loads a model without it. */
const FINGERPRINT = "fingerprint.pb";

/** Files that describe one model, and would mislead beside another. They are found without a listing. */
const DESCRIPTIONS: readonly string[] = ["keras_metadata.pb", "debug/saved_model_debug_info.pb", WARM_UP_FILE];

type Files = Map<string, RandomAccessFile>;

/** All that is to be written. */
interface NewModel {
  graph: Uint8Array;
  /** The files besides the graph, the variables and the fingerprint. */
  extras: Files;
  /** Undefined for a model without a checkpoint. */
  bundle: Bundle | undefined;
  /** Whether a directory with this index has the new values already. */
  hasValuesOf(index: Uint8Array | undefined): boolean;
}

/** A file, or all files below a folder. */
async function filesAt(finder: Finder, path: string): Promise<Files> {
  const file = await finder.open(path);
  if (file || !finder.canList) return new Map(file && [[path, file]]);
  const files: Files = new Map();
  for await (const { path: folder, files: names } of finder.walk(path, throwError)) {
    for (const name of names) {
      const inside = await finder.open(childPath(folder, name));
      if (inside) files.set(childPath(folder, name), inside);
    }
  }
  return files;
}

/** The files to copy, by path. An asset that a graph names must be in the source, or else in the target already. */
function extraFiles(
  source: Directory,
  { metaGraphs }: SavedModel,
  target: Directory,
  settings: ReadOptions,
): Promise<Files> {
  return finding(source, settings, async (finder) => {
    const found: Files[] = [];
    for (const path of [...(finder.canList ? [ASSETS_FOLDER, "assets.extra"] : []), ...DESCRIPTIONS])
      found.push(await filesAt(finder, path));
    for (const asset of new Set(metaGraphs.flatMap(assetsOf))) {
      const path = portablePath(ASSETS_FOLDER, asset);
      const files = await filesAt(finder, path);
      if (files.size === 0 && (await finding(target, settings, (there) => filesAt(there, path))).size === 0)
        throw notFound(path);
      found.push(files);
    }
    return new Map(found.flatMap((files) => [...files]));
  });
}

/** Compares two files a little at a time. */
async function sameFile(a: RandomAccessFile, b: RandomAccessFile, options: AbortOptions): Promise<boolean> {
  if (a.size !== b.size) return false;
  for (let offset = 0; offset < a.size; offset += CHUNK_BYTES) {
    // The two may be one file, whose next read reuses its memory.
    const first = (await readUpTo(a, offset, CHUNK_BYTES, options)).slice();
    if (!sameBytes(first, await readUpTo(b, offset, CHUNK_BYTES, options))) return false;
  }
  return true;
}

/** Two encodings of one graph may differ, so it takes decoding to tell. */
async function holdsGraph(
  directory: Directory,
  path: string,
  graph: Uint8Array,
  settings: ReadOptions,
): Promise<boolean> {
  try {
    const model = decodeModel(await readAll(await openFile(directory, path, settings), settings), path, settings);
    return sameBytes(SavedModel.encode(model, settings), graph);
  } catch (error) {
    if (isDamage(error)) return false;
    throw error;
  }
}

/** Stages what differs from the model in the directory, and gives the steps that replace that. */
async function stageModel(replacement: Replacement, model: NewModel, settings: ReadOptions): Promise<Step[]> {
  const { directory } = replacement;
  const { signal } = settings;
  async function removals(paths: readonly string[]): Promise<Step[]> {
    const files = await mapLimited(paths, (path) => findFile(directory, path, settings));
    return paths.flatMap((path, at) => (files[at] ? { path } : []));
  }

  const graphs = await removals(MODEL_FILES);
  const isSameGraph = graphs.length > 0 && (await holdsGraph(directory, graphs[0].path, model.graph, settings));
  const [added, changed]: Step[][] = [[], []];
  for (const [path, file] of model.extras) {
    const present = await findFile(directory, path, settings);
    if (present && (await sameFile(file, present, settings))) continue;
    (present ? changed : added).push(await replacement.put(path, copiedChunks(file, settings)));
  }
  if (graphs.length > 0 && !isSameGraph)
    changed.push(...(await removals(DESCRIPTIONS.filter((path) => !model.extras.has(path)))));

  const isSameValues = model.hasValuesOf(await currentBytes(directory, INDEX, settings));
  const isOnePart = graphs.length > 0 && changed.length + Number(!isSameGraph) + Number(!isSameValues) <= 1;
  if (!isSameValues) {
    const values = model.bundle
      ? await stageBundle(replacement, SAVED_MODEL_PREFIX, model.bundle, { signal, staysReadable: isOnePart })
      : await removals([INDEX, ...(await dataFiles(directory, SAVED_MODEL_PREFIX, settings))]);
    changed.push(...values);
  }
  const first = [...added, ...(await removals([FINGERPRINT]))];
  if (isOnePart && isSameGraph) return [...first, ...changed];
  const graph = await replacement.put(MODEL_FILES[0], [model.graph], graphs[0]?.path);
  if (isOnePart) return [...first, graph, ...graphs.filter(({ path }) => path !== graph.path)];
  // Without its graph nobody loads a model, so nobody loads a mix. The binary file hides the text one, so it goes last.
  return [...first, ...graphs.reverse(), ...changed, graph];
}

/**
 * Writes a copy of an open model, with its assets, and with another graph or new values for some variables. It replaces
 * a model that is there, which may be the open one. The copy has no `fingerprint.pb`; TensorFlow loads it without.
 */
export async function writeSavedModel(
  directory: WritableDirectory,
  model: OpenedSavedModel,
  options?: WriteSavedModelOptions,
): Promise<void> {
  checkLockable(directory);
  if (!model?.origin) throw wrongArgument("a model from openSavedModel", model);
  const { directory: source, message, opening } = model.origin;
  const { metaGraph = model.metaGraph, weights = {}, signal = opening.signal } = parseOptions(options, MODEL_OPTIONS);
  if (!metaGraph.signatureDef) refuseOption("metaGraph", "a MetaGraphDef, such as model.metaGraph", metaGraph);
  const settings = { ...opening, signal };
  const changed = {
    ...message,
    metaGraphs: message.metaGraphs.map((each) => (each === model.metaGraph ? metaGraph : each)),
  };
  const graph = SavedModel.encode(changed, settings);
  const changes = copyChanges(weights, "options.weights");

  const extras = await extraFiles(source, changed, directory, settings);
  const index = await search(source, (view) => currentBytes(view, INDEX, settings));
  const bundle = await updatedBundle((await model.variables(settings)).contents, changes, settings);
  const hasValuesOf = (other: Uint8Array | undefined): boolean =>
    index && other ? changes.length === 0 && sameBytes(index, other) : index === other;
  // The second lock keeps out whoever writes the variables as a checkpoint.
  await replacing(directory, MODEL_FILES[0], { signal }, (replacement) =>
    replacing(directory, INDEX, { signal }, async () =>
      replacement.commit(
        await stageModel(replacement, { graph, extras, bundle: index && bundle, hasValuesOf }, settings),
      ),
    ),
  );
}
