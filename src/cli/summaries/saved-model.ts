import { openedModel, readSavedModel, tagsOf } from "../../files/saved-model/open-saved-model.ts";
import { localDirectory } from "../../fs/index.ts";
import type { Context } from "../context.ts";
import { faultOf } from "../errors.ts";
import type { Summary } from "../output/report.ts";
import { variablesSummary } from "./checkpoint.ts";
import { metaGraphSection } from "./graph.ts";

/** A model's graphs, and its variables, which they all share. */
export async function openModel(path: string, { options }: Context) {
  const directory = localDirectory(path);
  const model = await readSavedModel(directory, options.limits);
  const { metaGraphs } = model;
  const variables = async () =>
    openedModel(directory, model, { ...options.limits, tags: tagsOf(metaGraphs[0]) }).variables();
  return { metaGraphs, variables };
}

export async function savedModelSummary(path: string, context: Context): Promise<Summary> {
  const { metaGraphs, variables } = await openModel(path, context);
  const graphs = metaGraphs.map(metaGraphSection);
  try {
    return { ...variablesSummary(await variables(), path), graphs };
  } catch (error) {
    return { graphs, problem: faultOf(error) };
  }
}
