import { Example, type Features } from "../../messages/index.ts";
import { shortestFloat } from "../../reflect/numbers.ts";
import { ExampleScanner, type ScannedValues } from "../../tensor/example-scanner.ts";
import { BYTES_LIST, FLOAT_LIST, LIST_DTYPES } from "../../tensor/feature-values.ts";
import type { DepthOptions } from "../../wire/types.ts";
import { type Range, Span } from "../report.ts";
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

function sampleOf(scanner: ExampleScanner<unknown>, { list, first, length }: ScannedValues): string {
  const texts = Array.from({ length: Math.min(length, PREVIEW_VALUES) }, (_, index) => {
    const at = first + 2 * index;
    if (list === BYTES_LIST) return previewOf(scanner.stringAt(at));
    return String(list === FLOAT_LIST ? shortestFloat(scanner.floats[at]) : scanner.int64At(at));
  });
  return [...texts, ...(length > PREVIEW_VALUES ? ["…"] : [])].join(", ");
}

class FeatureStats {
  records = 0;
  readonly dtypes = new Set<string>();
  readonly lengths = new Span();
  readonly steps = new Span();
  readonly values = new Statistics();
  sample: string | undefined;
  /** The kind and the length of the last list. */
  list = 0;
  length = -1;
}

/** A name, with its entries in the tables once they have been looked up. */
interface Name {
  text: string;
  feature: FeatureStats | undefined;
  featureList: FeatureStats | undefined;
}

function scannerOf(options?: DepthOptions): ExampleScanner<Name> {
  return new ExampleScanner<Name>((text) => ({ text, feature: undefined, featureList: undefined }), options);
}

/** The features of all records, or their feature lists. */
export class FeatureTable {
  isCut = false;
  readonly #features = new Map<string, FeatureStats>();
  readonly #scanner = scannerOf();
  #withCommonest = 0;

  /** Counts the features of the record that the scanner holds. */
  addFeatures(scanner: ExampleScanner<Name>): void {
    for (let at = 0; at < scanner.count; at++) {
      const feature = scanner.features[at];
      const { owner } = feature;
      owner.feature ??= this.#statsOf(owner.text);
      if (!owner.feature) continue;
      owner.feature.records++;
      this.#addValues(owner.feature, scanner, feature);
    }
  }

  addFeatureLists(scanner: ExampleScanner<Name>): void {
    for (const { owner, steps } of scanner.featureLists ?? []) {
      owner.featureList ??= this.#statsOf(owner.text);
      if (!owner.featureList) continue;
      owner.featureList.records++;
      owner.featureList.steps.add(steps.length);
      for (const step of steps) this.#addValues(owner.featureList, scanner, step);
    }
  }

  /** Counts features that stood inside another message. */
  addAll(features: Features | undefined): void {
    this.#scanner.scan(Example.encode({ features }));
    this.addFeatures(this.#scanner);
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

  #statsOf(name: string): FeatureStats | undefined {
    if (this.#features.has(name)) return this.#features.get(name);
    this.isCut = this.#features.size === MOST_FEATURES;
    return this.isCut ? undefined : this.#features.set(name, new FeatureStats()).get(name);
  }

  #addValues(stats: FeatureStats, scanner: ExampleScanner<Name>, values: ScannedValues): void {
    if (values.list !== stats.list) {
      stats.list = values.list;
      const dtype = LIST_DTYPES[values.list];
      if (dtype) stats.dtypes.add(dtype);
      if (dtype === "string" && !stats.values.strings && this.#withCommonest++ < MOST_WITH_COMMONEST) {
        stats.values.strings = new Commonest();
      }
    }
    if (values.length !== stats.length) stats.lengths.add(values.length);
    stats.length = values.length;
    stats.values.add(scanner, values);
    if (values.length > 0) stats.sample ??= sampleOf(scanner, values);
  }

  #sorted(): [string, FeatureStats][] {
    return [...this.#features].sort(([a], [b]) => (a < b ? -1 : 1));
  }
}

export function cutNotes(...tables: FeatureTable[]): string[] {
  return tables.some(({ isCut }) => isCut) ? [`Only the first ${countText(MOST_FEATURES)} features are listed.`] : [];
}

/** An Example is a SequenceExample with only a context, so one scanner serves both and no list goes unseen. */
export function exampleTally(options: DepthOptions): Tally {
  const [features, lists] = [new FeatureTable(), new FeatureTable()];
  const scanner = scannerOf(options);
  let records = 0;
  return {
    add(record) {
      scanner.scan(record);
      records++;
      features.addFeatures(scanner);
      lists.addFeatureLists(scanner);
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
