// TensorFlow Serving's records: the logged requests of a warm-up file, and lists to rank.

import type { TensorProto } from "../../messages/index.ts";
import { ExampleListWithContext, type Input, type ModelSpec, PredictionLog } from "../../messages/serving/index.ts";
import { dtypeOf } from "../../tensor/dtypes.ts";
import { partialShapeOf } from "../../tensor/shape.ts";
import type { DepthOptions } from "../../wire/types.ts";
import { type Range, Span } from "../report.ts";
import { shapeText } from "../wording.ts";
import { cutNotes, type ExampleFacts, FeatureTable } from "./examples.ts";
import type { Tally } from "./totals.ts";

export interface ServingFacts {
  /** Of a warm-up file. `inputs` are those of the first such request. */
  requests?: RequestRow[];
  /** Of ranking records, whose `features` count examples and not records. */
  examples?: number;
  examplesPerList?: Range;
  contextFeatures?: ExampleFacts["features"];
  contextStatistics?: ExampleFacts["statistics"];
}

type RequestRow = { method: string; model: string; signature: string; inputs: string[]; records: number };

interface Request {
  spec: ModelSpec | undefined;
  inputs: string[];
}

/** A log of live traffic may name any number of models. */
const MOST_REQUEST_ROWS = 1000;

function tensorText(name: string, tensor: TensorProto | undefined): string {
  return tensor
    ? `${name}: ${dtypeOf(tensor.dtype) ?? tensor.dtype} ${shapeText(partialShapeOf(tensor.tensorShape))}`
    : name;
}

function featureNames(input: Input | undefined): string[] {
  return [...(input?.kind?.value.examples[0]?.features?.feature.keys() ?? [])].sort();
}

export function requestOf({ logType }: PredictionLog): Request | undefined {
  if (!logType) return undefined;
  switch (logType.case) {
    case "predictLog":
    case "predictStreamedLog": {
      const [request] = [logType.value.request].flat();
      return (
        request && {
          spec: request.modelSpec,
          inputs: Array.from(request.inputs, (input) => tensorText(...input)).sort(),
        }
      );
    }
    case "sessionRunLog": {
      const { request } = logType.value;
      return (
        request && { spec: request.modelSpec, inputs: request.feed.map(({ name, tensor }) => tensorText(name, tensor)) }
      );
    }
    case "multiInferenceLog": {
      const { request } = logType.value;
      return request && { spec: request.tasks[0]?.modelSpec, inputs: featureNames(request.input) };
    }
    default: {
      const { request } = logType.value;
      return request && { spec: request.modelSpec, inputs: featureNames(request.input) };
    }
  }
}

/** Counts the requests of each method, model and signature. */
export function requestTally(options: DepthOptions): Tally {
  const rows = new Map<string, RequestRow>();
  let isCut = false;
  return {
    add(record) {
      const log = PredictionLog.decode(record, options);
      const { spec, inputs = [] } = requestOf(log) ?? {};
      const names = {
        method: log.logType?.case.replace(/Log$/, "") ?? "",
        model: spec?.name ?? "",
        signature: spec?.signatureName ?? "",
      };
      const key = JSON.stringify(names);
      const row = rows.get(key);
      if (row) row.records++;
      else if (rows.size < MOST_REQUEST_ROWS) rows.set(key, { ...names, inputs, records: 1 });
      else isCut = true;
    },
    facts: () => ({
      requests: [...rows.values()],
      notes: isCut ? ["Only the first thousand kinds of request are listed."] : [],
    }),
  };
}

export function rankingTally(options: DepthOptions): Tally {
  const [items, contexts] = [new FeatureTable(), new FeatureTable()];
  const lengths = new Span();
  let [lists, total] = [0, 0];
  return {
    add(record) {
      const { examples, context } = ExampleListWithContext.decode(record, options);
      lists++;
      total += examples.length;
      lengths.add(examples.length);
      contexts.addAll(context?.features);
      for (const { features } of examples) items.addAll(features);
    },
    facts: () => ({
      examples: total,
      examplesPerList: lengths.range(Number),
      features: items.layoutRows(),
      contextFeatures: contexts.layoutRows(),
      statistics: items.statisticsRows(total),
      contextStatistics: contexts.statisticsRows(lists),
      notes: cutNotes(items, contexts),
    }),
  };
}
