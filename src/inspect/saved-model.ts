import { notFound } from "../files/file-error.ts";
import { SAVED_MODEL_PREFIX } from "../files/find/checkpoints.ts";
import { childPath, portablePath } from "../files/io/paths.ts";
import {
  ASSETS_FOLDER,
  assetsOf,
  findModelFile,
  MODEL_FILES,
  type OpenedSavedModel,
  openedModel,
  readModel,
} from "../files/saved-model/open.ts";
import { checkpointWeights, type VariableFacts, variableFacts, verifyVariables } from "./checkpoint.ts";
import type { Context } from "./context.ts";
import { faultAt, faultOf, problemOf } from "./faults.ts";
import type { Findings } from "./findings.ts";
import { type MetaGraphFacts, metaGraphFacts } from "./messages/graph.ts";
import type { Place } from "./place.ts";
import type { Heading } from "./report.ts";
import { headingOf, type Subject, type Weights, withFacts } from "./subject.ts";
import { constantWeights } from "./weights.ts";

export interface SavedModelReport extends Heading<"savedModel">, VariableFacts {
  graphs?: MetaGraphFacts[];
}

/** A model's graphs, and its variables, which they all share. */
export async function openModelAt({ root, path }: Place, { limits }: Context): Promise<OpenedSavedModel> {
  const origin = await readModel(root.finder.directory, path, limits);
  return openedModel(origin, origin.message.metaGraphs[0]);
}

async function summarise(place: Place, context: Context): Promise<Omit<SavedModelReport, "path" | "kind" | "title">> {
  const model = await openModelAt(place, context);
  const graphs = model.origin.message.metaGraphs.map(metaGraphFacts);
  try {
    return { ...(await variableFacts(await model.variables())), graphs };
  } catch (error) {
    return { graphs, ...problemOf(faultAt(faultOf(error), place)) };
  }
}

async function verify(place: Place, file: string, findings: Findings, context: Context): Promise<void> {
  findings.claim(place.root, childPath(place.path, file));
  const model = await openModelAt(place, context);
  const { metaGraphs } = model.origin.message;
  findings.parsed("graph", metaGraphs.length);
  const { finder } = place.root;
  for (const asset of new Set(metaGraphs.flatMap(assetsOf))) {
    try {
      const path = portablePath(childPath(place.path, ASSETS_FOLDER), asset);
      if (!(await finder.open(path)) && !(await finder.isFolder(path))) throw notFound(path);
      findings.parsed("asset");
    } catch (error) {
      findings.fault(faultOf(error), place);
    }
  }
  findings.claim(place.root, childPath(place.path, `${SAVED_MODEL_PREFIX}.index`));
  await verifyVariables(await model.variables(), place, findings, context);
}

/** A model without a checkpoint may be a frozen one. */
async function weightsOf(place: Place, context: Context): Promise<Weights> {
  const model = await openModelAt(place, context);
  const checkpoint = await model.variables();
  const graph = checkpoint.entries.size === 0 ? model.metaGraph.graphDef : undefined;
  const weights = graph ? constantWeights(graph, context) : await checkpointWeights(checkpoint, place);
  return { ...weights, files: [...MODEL_FILES.map((name) => childPath(place.path, name)), ...(weights.files ?? [])] };
}

export async function savedModelIn(place: Place, context: Context): Promise<Subject | undefined> {
  const [file] = (await findModelFile(place.root.finder.directory, place.path, context.limits)) ?? [];
  if (!file) return undefined;
  const heading = headingOf(place, "savedModel", "a SavedModel");
  return {
    ...heading,
    place,
    summarise: () => withFacts(heading, place, () => summarise(place, context)),
    verify: (findings) => verify(place, file, findings, context),
    weights: () => weightsOf(place, context),
  };
}
