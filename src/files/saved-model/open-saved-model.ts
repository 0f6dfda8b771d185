import { AssetFileDef, type MetaGraphDef } from "../../messages/model/meta-graph.ts";
import { SavedModel } from "../../messages/model/saved-model.ts";
import { refuseOption } from "../../options/checks.ts";
import { fromText } from "../../reflect/text/from-text.ts";
import { LEN } from "../../wire/constants.ts";
import { mismatch, show } from "../../wire/errors.ts";
import { member } from "../../wire/lists.ts";
import type { DepthOptions, OwnedBytes } from "../../wire/types.ts";
import { SAVED_MODEL_PREFIX } from "../checkpoint/find-checkpoint.ts";
import { type Checkpoint, checkpointOf, openCheckpoint } from "../checkpoint/open-checkpoint.ts";
import { keyExpansionOf, type OpenCheckpointOptions } from "../checkpoint/table.ts";
import { FileError, inFile } from "../file-error.ts";
import type { AbortOptions } from "../io/abort.ts";
import { type AnyDirectory, findBytes, findFile, listNames, notFound } from "../io/directory.ts";
import { laterOptions } from "../io/later-options.ts";
import { wrongKind } from "../io/open-source.ts";
import { baseName, joinPath, parentOf, startsWithDrive } from "../io/paths.ts";
import { search } from "../io/search.ts";
import { checkReadOptions, type RandomAccessFile, type ReadOptions, readAll, readRange } from "../io/source.ts";
import { reopening, replaced, type VersionCheck } from "../io/versions.ts";
import { lookAlike } from "../look-alikes.ts";
import { type Signature, signaturesOf } from "./signatures.ts";

/** What `openSavedModel` takes. */
export interface OpenSavedModelOptions extends OpenCheckpointOptions {
  /** Picks the graph with exactly these tags. By default, the only graph, or else the one tagged `serve`. */
  tags?: string | readonly string[] | undefined;
}

/** One graph of a SavedModel, with the ways to its variables and assets. */
export interface OpenedSavedModel {
  /** The tags of the graph that was picked. */
  readonly tags: readonly string[];
  /** The tags of every graph in the model. */
  readonly tagSets: readonly (readonly string[])[];
  readonly metaGraph: MetaGraphDef;
  readonly signatures: ReadonlyMap<string, Signature>;
  /** The names of the files under `assets/` that the graph uses. */
  readonly assets: readonly string[];
  readAsset(name: string, options?: AbortOptions): Promise<OwnedBytes>;
  /** The model's checkpoint. For a model without variables, an empty one. */
  variables(options?: OpenCheckpointOptions): Promise<Checkpoint>;
}

export const MODEL_FILES: readonly string[] = ["saved_model.pb", "saved_model.pbtxt"];
/** Field 1 is a message in a GraphDef and a MetaGraphDef, and a number in a SavedModel. */
const GRAPH_FIRST_TAG = (1 << 3) | LEN;
const VARIABLE_OPS = ["Variable", "VariableV2", "VarHandleOp"];
const SAVED_COLLECTIONS = ["variables", "saveable_objects"];
/** Where a model keeps the files that its graph reads. */
export const ASSETS_FOLDER = "assets";

/** Decodes the file of this name, or says what it is instead. */
export function decodeModel(bytes: Uint8Array, file: string, options: DepthOptions): SavedModel {
  function refuse(found: string): never {
    throw new FileError("BAD_FORMAT", `expected a SavedModel, found ${found}`, { file });
  }
  const other = bytes.length === 0 ? "an empty file" : lookAlike(bytes);
  if (other) refuse(other);
  const isText = file.endsWith("txt");
  if (!isText && bytes[0] === GRAPH_FIRST_TAG) refuse("a bare graph, such as a frozen GraphDef");
  const model = inFile({ file }, () =>
    isText
      ? fromText(SavedModel, bytes, { maxDepth: options.maxDepth, ignoreUnknown: true })
      : SavedModel.decode(bytes, options),
  );
  return model.metaGraphs.length > 0 ? model : refuse("a message with no graphs");
}

async function findModel(directory: AnyDirectory, options: AbortOptions): Promise<[string, RandomAccessFile]> {
  if (typeof directory?.open !== "function") {
    const others = 'httpDirectory(url) or memoryDirectory({ "saved_model.pb": bytes })';
    throw wrongKind(`a directory, such as localDirectory(path), ${others}`, directory);
  }
  return search(directory, async (searched) => {
    for (const path of MODEL_FILES) {
      const file = await findFile(searched, path, options);
      if (file) return [path, file];
    }
    if (!(await findFile(searched, "saved_model.cpb", options))) throw notFound(MODEL_FILES[0]);
    throw new FileError("UNSUPPORTED", "expected saved_model.pb, found a model in chunks", { file: "saved_model.cpb" });
  });
}

/** The model's graphs, and the check that its variables and assets still belong to them. */
function readVersion(directory: AnyDirectory, opening: ReadOptions): Promise<[SavedModel, VersionCheck]> {
  return reopening(async () => {
    const [path, file] = await findModel(directory, opening);
    const model = decodeModel((await readAll(file, opening)).slice(), path, opening);
    async function checkVersion(options: AbortOptions): Promise<void> {
      if ((await findFile(directory, path, options))?.size !== file.size) throw replaced("model", path);
      // A file on disk or on a server refuses this once it has been replaced, so the graph need not be read again.
      await readRange(file, 0, 1, options);
    }
    return [model, checkVersion];
  });
}

/** Reads all graphs of a model. */
export async function readSavedModel(directory: AnyDirectory, options: ReadOptions): Promise<SavedModel> {
  return (await readVersion(directory, options))[0];
}

export function tagsOf(metaGraph: MetaGraphDef): string[] {
  return metaGraph.metaInfoDef?.tags ?? [];
}

function pickGraph({ metaGraphs }: SavedModel, given: OpenSavedModelOptions["tags"]): MetaGraphDef {
  const wanted = typeof given === "string" ? given.split(",").map((tag) => tag.trim()) : (given ?? ["serve"]);
  const having = metaGraphs.filter((graph) => wanted.every((tag) => tagsOf(graph).includes(tag)));
  const exact = having.find((graph) => tagsOf(graph).every((tag) => wanted.includes(tag)));
  if (exact) return exact;
  if (given === undefined && metaGraphs.length === 1) return metaGraphs[0];
  if (given === undefined && having.length === 1) return having[0];
  const found = metaGraphs.map((graph) => `[${tagsOf(graph).map(show)}]`).join(", ");
  const reason = `expected a graph tagged [${wanted.map(show)}], found ${found} (option tags picks one)`;
  throw new FileError(given === undefined ? "AMBIGUOUS" : "NOT_FOUND", reason);
}

/** TensorFlow 1 lists assets in a collection. */
export function assetsOf({ assetFileDef, collectionDef }: MetaGraphDef): string[] {
  const packed = member(collectionDef.get("saved_model_assets")?.kind, "anyList")?.value ?? [];
  const unpacked = inFile({ file: MODEL_FILES[0] }, () => packed.map(({ value }) => AssetFileDef.decode(value)));
  return [...new Set([...assetFileDef, ...unpacked].map(({ filename }) => filename))];
}

/** TensorFlow restores only a graph that has a saver or global variables. Local ones, such as a metric's, start anew. */
function needsCheckpoint({ graphDef, saverDef, collectionDef, metaInfoDef }: MetaGraphDef): boolean {
  if (!graphDef?.node.some(({ op }) => VARIABLE_OPS.includes(op))) return false;
  // Of a graph that was put together by hand, nothing tells which kind its variables are.
  return !!saverDef || !metaInfoDef || SAVED_COLLECTIONS.some((name) => collectionDef.has(name));
}

async function openVariables(directory: AnyDirectory, graph: MetaGraphDef, options: ReadOptions): Promise<Checkpoint> {
  const index = `${SAVED_MODEL_PREFIX}.index`;
  const hasIndex = await search(directory, async (searched) => {
    if (await findFile(searched, index, options)) return true;
    if (needsCheckpoint(graph)) throw notFound(index);
    return false;
  });
  if (hasIndex) return openCheckpoint(directory, SAVED_MODEL_PREFIX, options);
  return checkpointOf(SAVED_MODEL_PREFIX, 2, new Map(), options);
}

async function findAsset(directory: AnyDirectory, name: string, options: AbortOptions): Promise<OwnedBytes> {
  const path = joinPath(ASSETS_FOLDER, name);
  // A name such as `x:y.txt` is a plain one if there is such an asset, and otherwise a path on a Windows drive.
  const mayBeDrive = startsWithDrive(name);
  const isAbsent =
    mayBeDrive && directory.list && !(await listNames(directory, parentOf(path), options)).includes(baseName(path));
  const bytes = isAbsent ? undefined : await findBytes(directory, path, options);
  if (bytes) return bytes as OwnedBytes;
  throw mayBeDrive ? new FileError("BAD_PATH", mismatch("the name of an asset", name)) : notFound(path);
}

/** What stands behind an open model. */
export interface ModelOrigin {
  directory: AnyDirectory;
  message: SavedModel;
  opening: OpenSavedModelOptions;
}

const origins = /* @__PURE__ */ new WeakMap<OpenedSavedModel, ModelOrigin>();

/** Refuses anything but a model that this library opened. */
export function originOf(model: OpenedSavedModel): ModelOrigin {
  const origin = origins.get(model);
  if (origin) return origin;
  throw wrongKind("a model from openSavedModel", model);
}

/** One graph of a model that has been read. */
export function openedModel(
  directory: AnyDirectory,
  model: SavedModel,
  opening: OpenSavedModelOptions,
  checkVersion?: VersionCheck,
): OpenedSavedModel {
  const metaGraph = pickGraph(model, opening.tags);
  const opened: OpenedSavedModel = {
    tags: tagsOf(metaGraph),
    tagSets: model.metaGraphs.map(tagsOf),
    metaGraph,
    signatures: signaturesOf(metaGraph),
    assets: assetsOf(metaGraph),
    async readAsset(name, options) {
      const reading = laterOptions(opening, options);
      const bytes = await findAsset(directory, name, reading);
      await checkVersion?.(reading);
      return bytes;
    },
    async variables(options) {
      const reading = laterOptions(opening, options);
      const checkpoint = await openVariables(directory, metaGraph, reading);
      await checkVersion?.(reading);
      return checkpoint;
    },
  };
  origins.set(opened, { directory, message: model, opening });
  return opened;
}

/** Opens a SavedModel of TensorFlow 1 or 2, binary or text. It reads the graph, and neither variables nor assets. */
export async function openSavedModel(
  directory: AnyDirectory,
  opening: OpenSavedModelOptions = {},
): Promise<OpenedSavedModel> {
  checkReadOptions(opening);
  keyExpansionOf(opening);
  if (![opening.tags ?? []].flat().every((tag) => typeof tag === "string")) {
    refuseOption("tags", "a string or an array of strings", opening.tags);
  }
  const [model, checkVersion] = await readVersion(directory, opening);
  return openedModel(directory, model, opening, checkVersion);
}
