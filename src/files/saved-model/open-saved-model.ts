import { AssetFileDef, type MetaGraphDef } from "../../messages/model/meta-graph.ts";
import { SavedModel } from "../../messages/model/saved-model.ts";
import { fromText } from "../../reflect/text/from-text.ts";
import { LEN } from "../../wire/constants.ts";
import { show } from "../../wire/errors.ts";
import { member } from "../../wire/lists.ts";
import type { DepthOptions } from "../../wire/types.ts";
import { SAVED_MODEL_PREFIX } from "../checkpoint/find-checkpoint.ts";
import { type Checkpoint, checkpointOf, openCheckpoint } from "../checkpoint/open-checkpoint.ts";
import { FileError, inFile } from "../file-error.ts";
import type { AbortOptions } from "../io/abort.ts";
import { type Directory, findBytes, findFile, notFound } from "../io/directory.ts";
import { joinPath } from "../io/paths.ts";
import type { ReadOptions } from "../io/source.ts";
import { lookAlike } from "../look-alikes.ts";
import { type Signature, signaturesOf } from "./signatures.ts";

export interface OpenSavedModelOptions extends ReadOptions, DepthOptions {
  /** Picks the graph with exactly these tags. By default, the only graph, or else the one tagged `serve`. */
  tags?: string | readonly string[] | undefined;
}

export interface OpenedSavedModel {
  /** The tags of the graph that was picked. */
  readonly tags: readonly string[];
  /** The tags of every graph in the model. */
  readonly tagSets: readonly (readonly string[])[];
  readonly metaGraph: MetaGraphDef;
  readonly signatures: ReadonlyMap<string, Signature>;
  /** The names of the files under `assets/` that the graph uses. */
  readonly assets: readonly string[];
  readAsset(name: string, options?: AbortOptions): Promise<Uint8Array>;
  /** The model's checkpoint. For a model without variables, an empty one. */
  variables(options?: ReadOptions): Promise<Checkpoint>;
}

export const MODEL_FILES: readonly string[] = ["saved_model.pb", "saved_model.pbtxt"];
/** Field 1 is a message in a GraphDef and a MetaGraphDef, and a number in a SavedModel. */
const GRAPH_FIRST_TAG = (1 << 3) | LEN;
const VARIABLE_OPS = ["Variable", "VariableV2", "VarHandleOp"];

function decodeModel(bytes: Uint8Array, file: string, options: DepthOptions): SavedModel {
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

export async function readSavedModel(directory: Directory, options: OpenSavedModelOptions): Promise<SavedModel> {
  for (const file of MODEL_FILES) {
    const bytes = await findBytes(directory, file, options);
    if (bytes) return decodeModel(bytes, file, options);
  }
  if (!(await findFile(directory, "saved_model.cpb", options))) throw notFound(MODEL_FILES[0]);
  throw new FileError("UNSUPPORTED", "expected saved_model.pb, found a model in chunks", { file: "saved_model.cpb" });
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

async function openVariables(
  directory: Directory,
  { graphDef }: MetaGraphDef,
  options: ReadOptions,
): Promise<Checkpoint> {
  const index = `${SAVED_MODEL_PREFIX}.index`;
  if (await findFile(directory, index, options)) return openCheckpoint(directory, SAVED_MODEL_PREFIX, options);
  if (graphDef?.node.some(({ op }) => VARIABLE_OPS.includes(op))) throw notFound(index);
  return checkpointOf(SAVED_MODEL_PREFIX, 2, new Map(), options);
}

export function openedModel(directory: Directory, model: SavedModel, opening: OpenSavedModelOptions): OpenedSavedModel {
  const metaGraph = pickGraph(model, opening.tags);
  return {
    tags: tagsOf(metaGraph),
    tagSets: model.metaGraphs.map(tagsOf),
    metaGraph,
    signatures: signaturesOf(metaGraph),
    assets: assetsOf(metaGraph),
    async readAsset(name, options) {
      const path = joinPath("assets", name);
      const bytes = await findBytes(directory, path, { ...opening, ...options });
      if (!bytes) throw notFound(path);
      return bytes;
    },
    variables: (options) => openVariables(directory, metaGraph, { ...opening, ...options }),
  };
}

/** Opens a SavedModel of TensorFlow 1 or 2, binary or text. It reads the graph, and neither variables nor assets. */
export async function openSavedModel(
  directory: Directory,
  opening: OpenSavedModelOptions = {},
): Promise<OpenedSavedModel> {
  return openedModel(directory, await readSavedModel(directory, opening), opening);
}
