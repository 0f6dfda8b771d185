import { SAVED_MODEL_PREFIX } from "../../files/checkpoint/find-checkpoint.ts";
import { findFile, notFound, openFile } from "../../files/io/directory.ts";
import { joinPath } from "../../files/io/paths.ts";
import {
  assetsOf,
  MODEL_FILES,
  openedModel,
  readSavedModel,
  tagsOf,
} from "../../files/saved-model/open-saved-model.ts";
import { namedVariables, type VariableFacts, variablesSummary, verifyVariables } from "../checkpoints/variables.ts";
import type { Context } from "../context.ts";
import { faultOf } from "../faults.ts";
import type { Findings } from "../findings.ts";
import type { Format, NamedTensors } from "../format.ts";
import { type MetaGraphFacts, metaGraphSection } from "../messages/graph.ts";
import type { Place } from "../places/place.ts";
import type { Summary } from "../report/summary.ts";
import type { Heading } from "../report/types.ts";
import { namedConstants } from "../weights/constants.ts";

export interface SavedModelReport extends Heading<"savedModel">, VariableFacts {
  graphs?: MetaGraphFacts[];
}

/** What else TensorFlow puts beside a model's `variables` folder. */
const COMPANIONS = ["assets", "fingerprint.pb", "keras_metadata.pb"];

/** A model's graphs, and its variables, which they all share. */
async function openModel({ directory }: Place, { limits }: Context) {
  const model = await readSavedModel(directory, limits);
  const { metaGraphs } = model;
  const variables = async () => openedModel(directory, model, { ...limits, tags: tagsOf(metaGraphs[0]) }).variables();
  return { metaGraphs, variables };
}

async function summarise(place: Place, context: Context): Promise<Summary> {
  const { metaGraphs, variables } = await openModel(place, context);
  const graphs = metaGraphs.map(metaGraphSection);
  try {
    return { ...(await variablesSummary(await variables(), place.path)), graphs };
  } catch (error) {
    return { graphs, problem: faultOf(error) };
  }
}

async function verify(place: Place, findings: Findings, context: Context): Promise<void> {
  const { metaGraphs, variables } = await openModel(place, context);
  findings.parsed("graph", metaGraphs.length);
  for (const asset of new Set(metaGraphs.flatMap(assetsOf))) {
    await openFile(place.directory, joinPath("assets", asset), context.limits).then(
      () => findings.parsed("asset"),
      (error) => findings.fault(faultOf(error), place.path),
    );
  }
  await verifyVariables(await variables(), place.path, findings, context);
}

/** A model without a checkpoint may be a frozen one. */
async function tensorsOf(place: Place, context: Context): Promise<NamedTensors> {
  const { metaGraphs, variables } = await openModel(place, context);
  const checkpoint = await variables();
  const graph = checkpoint.entries.size === 0 ? metaGraphs[0].graphDef : undefined;
  return graph ? namedConstants(graph, context) : namedVariables(checkpoint, context);
}

export const savedModel: Format<SavedModelReport> = {
  async byListing({ place }, context) {
    for (const name of [...MODEL_FILES, "saved_model.cpb"]) {
      if (!(await findFile(place.directory, name, context.limits))) continue;
      return {
        kind: "savedModel",
        place,
        title: "a SavedModel",
        summarise: () => summarise(place, context),
        verify: (findings) => verify(place, findings, context),
        tensors: () => tensorsOf(place, context),
      };
    }
    return undefined;
  },

  evidence: ({ place, names }, { limits }) => ({
    async *losses() {
      if (!(await names()).some((name) => COMPANIONS.includes(name))) return;
      const index = await findFile(place.directory, `${SAVED_MODEL_PREFIX}.index`, limits);
      if (index) yield notFound(place.child(MODEL_FILES[0]).path);
    },
  }),
};
