// What each feature of a dataset is like, from its first records or from all.

import { entryFor } from "../../files/collections.ts";
import { framedSize } from "../../files/records/framing.ts";
import type { Snapshot } from "../../files/snapshot/open.ts";
import { elementCount } from "../../tensor/shape.ts";
import type { Row } from "../cells.ts";
import type { Context } from "../context.ts";
import { type Fault, faultAt, faultOf, problemOf, wrongKind } from "../faults.ts";
import { identifyItem } from "../identify.ts";
import type { Place } from "../place.ts";
import { type ExampleFacts, FeatureTable } from "../records/examples.ts";
import { type RecordFile, runsIn } from "../records/runs.ts";
import { RecordTotals } from "../records/totals.ts";
import { Span, tidy } from "../report.ts";
import { elementParts, sizeOfParts } from "./fields.ts";
import { NumberTally } from "./numbers.ts";

/** Facts and tables as `inspect` has them, but with each feature's layout and statistics in one row. */
export interface DatasetStatistics {
  report: Row;
  /** Set if only so many records at the start were read. */
  sampled?: number | undefined;
  problem?: string | undefined;
  notes: string[];
}

/** A sample ends at whichever comes first, so that it is quick on a slow connection too. */
const SAMPLE_RECORDS = 10_000;
const SAMPLE_BYTES = 0x2000000;

/** How much of a sample is still to be read. */
class Sample {
  /** Something was left out. */
  isCut = false;
  #records: number;
  #bytes: number;

  constructor(all: boolean | undefined) {
    this.#records = all ? Number.POSITIVE_INFINITY : SAMPLE_RECORDS;
    this.#bytes = all ? Number.POSITIVE_INFINITY : SAMPLE_BYTES;
  }

  /** Whether there is room for one more record of this size. */
  takes(size: number): boolean {
    this.isCut = this.#records-- <= 0 || this.#bytes <= 0;
    this.#bytes -= size;
    return !this.isCut;
  }
}

/** The sound records of a file that fit in the sample, as a file of their own. */
function sampledFile(file: RecordFile, sample: Sample, totals: RecordTotals, context: Context): RecordFile {
  async function* frames(): AsyncGenerator<Uint8Array> {
    for await (const run of runsIn(file, { onDamage: (error) => totals.fault(error, file.place) }, context)) {
      yield run.frames.subarray(0, framedSize(run.lengths.filter((length) => sample.takes(length))));
      if (sample.isCut) return;
    }
  }
  return { ...file, input: { ...file.input, source: () => ({ name: file.place.path, stream: frames() }) } };
}

/** A sample of the values stands in where there are no figures. */
function merged(layouts: ExampleFacts["features"] = [], statistics: ExampleFacts["statistics"] = []): Row[] {
  return layouts.map(({ records: _, sample, ...layout }, at) => {
    const figures = statistics[at];
    return { ...layout, ...figures, sample: figures.commonest || figures.min !== undefined ? undefined : sample };
  });
}

/** Of the records in these files. With the setting `all`, of every one. */
export async function recordStatistics(places: readonly Place[], context: Context): Promise<DatasetStatistics> {
  const totals = new RecordTotals({ ...context, all: true });
  const sample = new Sample(context.all);
  for (const place of places) {
    if (sample.isCut) break;
    const item = await identifyItem(place, context);
    if (item.records) await totals.add(context.all ? item.records : sampledFile(item.records, sample, totals, context));
    else if (item.kind !== "empty") totals.fault(item.fault ?? wrongKind("a TFRecord file", item), place);
  }
  const { problem, notes = [], statistics, featureListStatistics, contextStatistics, ...facts } = totals.facts();
  const report = tidy({
    ...facts,
    features: merged(facts.features, statistics),
    featureLists: merged(facts.featureLists, featureListStatistics),
    contextFeatures: merged(facts.contextFeatures, contextStatistics),
    // The table of records shows these.
    firstRecords: undefined,
    content: undefined,
  });
  return { report, sampled: sample.isCut ? facts.records : undefined, problem, notes };
}

interface PartTally {
  dtype: string;
  elements: number;
  lengths: Span;
  numbers: NumberTally;
}

/** Of the elements of a snapshot. With the setting `all`, of every one. */
export async function elementStatistics(
  snapshot: Snapshot,
  place: Place,
  context: Context,
): Promise<DatasetStatistics> {
  const sample = new Sample(context.all);
  const tallies = new Map<string, PartTally>();
  const strings = new FeatureTable();
  let elements = 0;
  let fault: Fault | undefined;
  try {
    for await (const element of snapshot.elements({ signal: context.limits.signal })) {
      const parts = elementParts(element, snapshot.elementSpec);
      if (!sample.takes(sizeOfParts(parts))) break;
      context.onProgress?.({ file: place.label, unit: "element", done: ++elements });
      for (const { name, values } of parts) {
        if (!values) continue;
        const begin = (): PartTally => ({
          dtype: values.dtype,
          elements: 0,
          lengths: new Span(),
          numbers: new NumberTally(),
        });
        const tally = entryFor(tallies, name, begin);
        tally.elements++;
        tally.lengths.add(elementCount(values.shape));
        tally.numbers.add(values);
        if (values.dtype === "string")
          strings.addAll({
            feature: new Map([[name, { kind: { case: "bytesList", value: { value: values.data } } }]]),
          });
      }
    }
  } catch (error) {
    fault = faultAt(faultOf(error), place);
  }
  const commonest = new Map(strings.statisticsRows(elements).map((row) => [row.name, row.commonest]));
  const features = Array.from(tallies, ([name, { dtype, lengths, numbers, elements: holders }]) => {
    const { min, mean, max, nans, infinities } = numbers.facts();
    const layout = { name, dtype, length: lengths.range(Number), share: holders / elements };
    return { ...layout, min, mean, max, notFinite: nans + infinities || undefined, commonest: commonest.get(name) };
  });
  const report = tidy({ elements, dataFiles: snapshot.files.length, features });
  return { report, sampled: sample.isCut ? elements : undefined, problem: problemOf(fault).problem, notes: [] };
}
