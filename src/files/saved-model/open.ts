import { isVariable } from "../../graph/nodes.ts";
import { AssetFileDef, type MetaGraphDef } from "../../messages/model/meta-graph.ts";
import { SavedModel } from "../../messages/model/saved-model.ts";
import { parseOptions, refuseOption } from "../../options/options.ts";
import { fromText } from "../../reflect/text/from-text.ts";
import { LEN } from "../../wire/constants.ts";
import { mismatch, show } from "../../wire/errors.ts";
import { member } from "../../wire/fields.ts";
import type { DepthOptions, OwnedBytes } from "../../wire/types.ts";
import { type Checkpoint, checkpointOf, openFound } from "../checkpoint/open.ts";
import { type OpenCheckpointOptions, TABLE_OPTIONS } from "../checkpoint/table.ts";
import { FileError, inFile, notFound, wrongArgument } from "../file-error.ts";
import { SAVED_MODEL_PREFIX } from "../find/checkpoints.ts";
import type { AbortOptions } from "../io/abort.ts";
import { type AnyDirectory, type Directory, findBytes, isDirectory, listNames } from "../io/directory.ts";
import { baseName, childPath, parentOf, portablePath, startsWithDrive } from "../io/paths.ts";
import { laterSettings, type RandomAccessFile, READ_OPTIONS, type ReadOptions, readAll } from "../io/source.ts";
import { type DirectoryView, search, type VersionCheck, versionCheck } from "../io/versions.ts";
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
  /** @internal What `writeSavedModel` copies from. */
  readonly origin: ModelOrigin;
}

export const MODEL_FILES: readonly string[] = ["saved_model.pb", "saved_model.pbtxt"];
export const WARM_UP_FILE = "assets.extra/tf_serving_warmup_requests";

export const CHUNKED_MODEL_FILE = "saved_model.cpb";

/** Field 1 is a message in a GraphDef and a MetaGraphDef, and a number in a SavedModel. */
const GRAPH_FIRST_TAG = (1 << 3) | LEN;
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

/** The name of the file that holds a folder's graphs, and that file. A killed writer may have left it staged. */
export async function findModelFile(
  view: DirectoryView,
  folder: string,
  options: AbortOptions,
): Promise<[string, RandomAccessFile] | undefined> {
  for (const name of [...MODEL_FILES, CHUNKED_MODEL_FILE]) {
    const file = await view.open(childPath(folder, name), options);
    if (file) return [name, file];
  }
  return (await view.applyJournal(childPath(folder, MODEL_FILES[0]), options))
    ? findModelFile(view, folder, options)
    : undefined;
}

/** Reads all graphs of the model in a folder. */
export async function readModel(
  view: DirectoryView,
  folder: string,
  opening: OpenSavedModelOptions,
): Promise<ModelOrigin> {
  const [name, file] = (await findModelFile(view, folder, opening)) ?? [MODEL_FILES[0]];
  const path = childPath(folder, name);
  if (!file) throw notFound(path);
  if (name === CHUNKED_MODEL_FILE)
    throw new FileError("UNSUPPORTED", "expected saved_model.pb, found a model in chunks", { file: path });
  const bytes = (await readAll(file, opening)).slice();
  const checkVersion = await versionCheck(view, path, file, "model", opening);
  return { directory: view, folder, message: decodeModel(bytes, path, opening), opening, checkVersion };
}

export function tagsOf(metaGraph: MetaGraphDef): string[] {
  return metaGraph.metaInfoDef?.tags ?? [];
}

/** The graph with these tags. By default, the only graph, or else the one for serving. */
export function pickGraph({ metaGraphs }: SavedModel, given?: OpenSavedModelOptions["tags"]): MetaGraphDef {
  const wanted = typeof given === "string" ? given.split(",").map((tag) => tag.trim()) : (given ?? ["serve"]);
  const having = metaGraphs.filter((graph) => wanted.every((tag) => tagsOf(graph).includes(tag)));
  const exact = having.find((graph) => tagsOf(graph).every((tag) => wanted.includes(tag)));
  if (exact) return exact;
  if (given === undefined && metaGraphs.length === 1) return metaGraphs[0];
  if (given === undefined && having.length === 1) return having[0];
  const found = metaGraphs.map((graph) => `[${tagsOf(graph).map(show)}]`).join(", ");
  const reason = `expected a graph tagged [${wanted.map(show)}], found ${found}`;
  throw new FileError(given === undefined ? "AMBIGUOUS" : "NOT_FOUND", reason, { option: "tags" });
}

/** TensorFlow 1 lists assets in a collection. */
export function assetDefs({ assetFileDef, collectionDef }: MetaGraphDef): AssetFileDef[] {
  const packed = member(collectionDef.get("saved_model_assets")?.kind, "anyList")?.value ?? [];
  const unpacked = inFile({ file: MODEL_FILES[0] }, () => packed.map(({ value }) => AssetFileDef.decode(value)));
  return [...assetFileDef, ...unpacked];
}

/** The names of the files that a graph reads. */
export function assetsOf(metaGraph: MetaGraphDef): string[] {
  return [...new Set(assetDefs(metaGraph).map(({ filename }) => filename))];
}

/** TensorFlow restores only a graph that has a saver or global variables. Local ones, such as a metric's, start anew. */
function needsCheckpoint({ graphDef, saverDef, collectionDef, metaInfoDef }: MetaGraphDef): boolean {
  if (!graphDef?.node.some(isVariable)) return false;
  // Of a graph that was put together by hand, nothing tells which kind its variables are.
  return !!saverDef || !metaInfoDef || SAVED_COLLECTIONS.some((name) => collectionDef.has(name));
}

function openVariables(
  { directory, folder }: ModelOrigin,
  graph: MetaGraphDef,
  options: ReadOptions,
): Promise<Checkpoint> {
  const prefix = childPath(folder, SAVED_MODEL_PREFIX);
  return search(directory, async (view) => {
    const index = await view.open(`${prefix}.index`, options);
    if (index) return openFound(view, { prefix, version: 2, tables: [index] }, options);
    if (needsCheckpoint(graph)) throw notFound(`${prefix}.index`);
    return checkpointOf(prefix, 2, new Map(), options);
  });
}

async function findAsset({ directory, folder }: ModelOrigin, name: string, options: AbortOptions): Promise<OwnedBytes> {
  const path = portablePath(childPath(folder, ASSETS_FOLDER), name);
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
  directory: Directory;
  folder: string;
  message: SavedModel;
  opening: OpenSavedModelOptions;
  /** Checks that the folder's variables and assets still belong to these graphs. */
  checkVersion: VersionCheck;
}

/** One graph of a model that has been read. */
export function openedModel(origin: ModelOrigin, metaGraph: MetaGraphDef): OpenedSavedModel {
  const { message, opening, checkVersion } = origin;
  return {
    origin,
    tags: tagsOf(metaGraph),
    tagSets: message.metaGraphs.map(tagsOf),
    metaGraph,
    signatures: signaturesOf(metaGraph),
    assets: assetsOf(metaGraph),
    async readAsset(name, options) {
      const reading = laterSettings(opening, options);
      const bytes = await findAsset(origin, name, reading);
      await checkVersion(reading);
      return bytes;
    },
    async variables(options) {
      const reading = { ...opening, ...parseOptions(options, READ_OPTIONS, TABLE_OPTIONS) };
      const checkpoint = await openVariables(origin, metaGraph, reading);
      await checkVersion(reading);
      return checkpoint;
    },
  };
}

function tagsRule(given: unknown, name: string): string | readonly string[] {
  if ([given].flat().every((tag) => typeof tag === "string")) return given as string | readonly string[];
  return refuseOption(name, "a string or an array of strings", given);
}

/** Opens a SavedModel of TensorFlow 1 or 2, binary or text. It reads the graph, and neither variables nor assets. */
export async function openSavedModel(
  directory: AnyDirectory,
  options?: OpenSavedModelOptions,
): Promise<OpenedSavedModel> {
  const { tags, ...opening } = parseOptions(options, READ_OPTIONS, TABLE_OPTIONS, { tags: tagsRule });
  if (!isDirectory(directory)) {
    const others = 'httpDirectory(url) or memoryDirectory({ "saved_model.pb": bytes })';
    throw wrongArgument(`a directory, such as localDirectory(path), ${others}`, directory);
  }
  const origin = await search(directory, (view) => readModel(view, "", opening));
  return openedModel(origin, pickGraph(origin.message, tags));
}
