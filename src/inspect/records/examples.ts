import { type Feature, type Features, SequenceExample } from "../../messages/index.ts";
import { featureData, KIND_DTYPES } from "../../tensor/feature-values.ts";
import type { DepthOptions } from "../../wire/types.ts";
import { type Range, Span } from "../report.ts";
import { featureJson } from "../values.ts";
import { countText } from "../wording.ts";
import { previewOf } from "./preview.ts";
import { Commonest, Statistics, type StatisticsFacts } from "./statistics.ts";
import type { Tally } from "./totals.ts";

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
  statistics?: StatisticsFacts[];
  featureListStatistics?: StatisticsFacts[];
}

const PREVIEW_VALUES = 3;
/** Records may make up a new name each, and memory has to end somewhere. */
const MOST_FEATURES = 100_000;
const MOST_WITH_COMMONEST = 1000;

class FeatureStats {
  records = 0;
  readonly dtypes = new Set<string>();
  readonly lengths = new Span();
  readonly steps = new Span();
  readonly values = new Statistics();
  sample: string | undefined;

  add(feature: Feature): void {
    const data = featureData(feature);
    if (feature.kind) this.dtypes.add(KIND_DTYPES[feature.kind.case]);
    this.lengths.add(data.length);
    this.values.add(data);
    if (this.sample !== undefined || data.length === 0) return;
    const first = data.slice(0, PREVIEW_VALUES);
    const texts = Array.isArray(first) ? first.map(previewOf) : featureJson(first).map(String);
    this.sample = [...texts, ...(data.length > PREVIEW_VALUES ? ["…"] : [])].join(", ");
  }
}

/** The features of all records, or their feature lists. */
export class FeatureTable {
  isCut = false;
  readonly #features = new Map<string, FeatureStats>();
  #withCommonest = 0;

  /** Counts one record's feature, or the steps of its feature list. */
  add(name: string, features: Feature[]): FeatureStats | undefined {
    const stats = this.#features.get(name) ?? this.#begin(name);
    if (!stats) return undefined;
    stats.records++;
    for (const feature of features) {
      if (feature.kind?.case === "bytesList" && !stats.values.strings && this.#withCommonest++ < MOST_WITH_COMMONEST) {
        stats.values.strings = new Commonest();
      }
      stats.add(feature);
    }
    return stats;
  }

  addAll(features: Features | undefined): void {
    for (const [name, feature] of features?.feature ?? []) this.add(name, [feature]);
  }

  layoutRows(): FeatureFacts[] {
    return this.#sorted().map(([name, { dtypes, records, steps, lengths, sample }]) => ({
      name,
      dtype: [...dtypes].join(" or "),
      records,
      steps: steps.range(Number),
      length: lengths.range(Number),
      sample,
    }));
  }

  statisticsRows(total: number): StatisticsFacts[] {
    return this.#sorted().map(([name, { records, values }]) => values.facts(name, records / total));
  }

  #begin(name: string): FeatureStats | undefined {
    this.isCut = this.#features.size === MOST_FEATURES;
    return this.isCut ? undefined : this.#features.set(name, new FeatureStats()).get(name);
  }

  #sorted(): [string, FeatureStats][] {
    return [...this.#features].sort(([a], [b]) => (a < b ? -1 : 1));
  }
}

export function cutNotes(...tables: FeatureTable[]): string[] {
  return tables.some(({ isCut }) => isCut) ? [`Only the first ${countText(MOST_FEATURES)} features are listed.`] : [];
}

/** An Example is a SequenceExample with only a context, so one decoder serves both and no list goes unseen. */
export function exampleTally(options: DepthOptions): Tally {
  const [features, lists] = [new FeatureTable(), new FeatureTable()];
  let records = 0;
  return {
    add(record) {
      const { context, featureLists } = SequenceExample.decode(record, options);
      records++;
      features.addAll(context);
      for (const [name, { feature }] of featureLists?.featureList ?? [])
        lists.add(name, feature)?.steps.add(feature.length);
    },
    facts: () => ({
      features: features.layoutRows(),
      featureLists: lists.layoutRows(),
      statistics: features.statisticsRows(records),
      featureListStatistics: lists.statisticsRows(records),
      notes: cutNotes(features, lists),
    }),
  };
}
