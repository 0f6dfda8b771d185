import { type Feature, SequenceExample } from "../../messages/index.ts";
import { featureData, KIND_DTYPES } from "../../tensor/feature-values.ts";
import type { DepthOptions } from "../../wire/types.ts";
import { type Row, Span } from "../report/cells.ts";
import type { Range } from "../report/types.ts";
import { featureJson } from "../report/values.ts";
import { previewOf } from "./preview.ts";
import { entryFor, type Tally } from "./tally.ts";

interface FeatureFacts {
  name: string;
  dtype: string;
  /** How many records have it. */
  records: number;
  steps?: Range;
  length?: Range;
  sample?: string;
}

export interface ExampleFacts {
  features?: FeatureFacts[];
  featureLists?: FeatureFacts[];
}

const PREVIEW_VALUES = 3;

class FeatureStats {
  records = 0;
  readonly dtypes = new Set<string>();
  readonly lengths = new Span();
  readonly steps = new Span();
  sample: string | undefined;

  add(feature: Feature): void {
    const data = featureData(feature);
    if (feature.kind) this.dtypes.add(KIND_DTYPES[feature.kind.case]);
    this.lengths.add(data.length);
    if (this.sample !== undefined || data.length === 0) return;
    const first = data.slice(0, PREVIEW_VALUES);
    const texts = Array.isArray(first) ? first.map(previewOf) : featureJson(first).map(String);
    this.sample = [...texts, ...(data.length > PREVIEW_VALUES ? ["…"] : [])].join(", ");
  }
}

function featureRows(features: Map<string, FeatureStats>): Row[] {
  return [...features]
    .sort(([a], [b]) => (a < b ? -1 : 1))
    .map(([name, { dtypes, records, steps, lengths, sample }]) => ({
      name,
      dtype: [...dtypes].join(" or "),
      records,
      steps: steps.cell(),
      length: lengths.cell(),
      sample,
    }));
}

/** An Example is a SequenceExample with only a context, so one decoder serves both and no list goes unseen. */
export function exampleTally(options: DepthOptions): Tally {
  const features = new Map<string, FeatureStats>();
  const lists = new Map<string, FeatureStats>();
  return {
    add(record) {
      const { context, featureLists } = SequenceExample.decode(record, options);
      for (const [name, feature] of context?.feature ?? []) {
        const stats = entryFor(features, name, () => new FeatureStats());
        stats.records++;
        stats.add(feature);
      }
      for (const [name, { feature: steps }] of featureLists?.featureList ?? []) {
        const stats = entryFor(lists, name, () => new FeatureStats());
        stats.records++;
        stats.steps.add(steps.length);
        for (const step of steps) stats.add(step);
      }
    },
    summary: () => ({
      tables: [
        { name: "features", rows: featureRows(features), shown: 40 },
        { name: "featureLists", rows: featureRows(lists), shown: 40 },
      ],
    }),
  };
}
