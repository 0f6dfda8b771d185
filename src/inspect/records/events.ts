import { entryFor } from "../../files/collections.ts";
import { type HParam, hparamsIn } from "../../files/events/hparams.ts";
import { valuesOf } from "../../files/events/read.ts";
import { KeptPoints } from "../../files/events/runs.ts";
import { scalarIn, seriesFinder } from "../../files/events/summary-values.ts";
import { Event, type Summary_Value } from "../../messages/index.ts";
import type { DepthOptions } from "../../wire/types.ts";
import { jsonNumber, type Range, Span } from "../report.ts";
import { words } from "../wording.ts";
import type { Tally } from "./totals.ts";

/** Steps are 64-bit integers, and so strings. */
export interface EventFacts {
  /** In seconds since 1970. */
  written?: Range<number | string>;
  alsoHolds?: string[];
  /** A number that is not finite is a string. */
  hparams?: { name: string; value: number | string | boolean }[];
  /** `last` is a string if it is not finite. `discarded` counts the points that restarts took away. */
  scalars?: { tag: string; points: number; discarded?: number; steps: Range<string>; last: number | string }[];
  otherSummaries?: { tag: string; kind: string; count: number; discarded?: number; steps: Range<string> }[];
}

interface TagStats {
  kind: string;
  kept: KeptPoints;
  lastStep: bigint;
  last: number;
}

function kindOf({ metadata, value }: Summary_Value): string {
  const kind = metadata?.pluginData?.pluginName || value?.case || "nothing";
  return /histo/i.test(kind) ? "histogram" : kind.replace(/^images$/, "image");
}

function countsOf({ kept, lastStep }: TagStats): { discarded: number | undefined; steps: Range<string> } {
  return {
    discarded: kept.total - kept.count || undefined,
    steps: { min: String(kept.firstStep), max: String(lastStep) },
  };
}

export function eventTally(options: DepthOptions): Tally {
  const seriesOf = seriesFinder();
  const [scalars, summaries] = [new Map<string, TagStats>(), new Map<string, TagStats>()];
  const others = new Set<string>();
  const times = new Span();
  let hparams: Map<string, HParam> | undefined;
  return {
    add(record) {
      const event = Event.decode(record, options);
      if (event.wallTime > 0) times.add(event.wallTime);
      if (event.what && !["summary", "fileVersion"].includes(event.what.case)) others.add(words(event.what.case));
      for (const value of valuesOf(event)) {
        hparams ??= hparamsIn(value, options);
        const series = seriesOf(value);
        const scalar = scalarIn(value, series);
        const begin = (): TagStats => ({ kind: kindOf(value), kept: new KeptPoints(), lastStep: 0n, last: 0 });
        const stats = entryFor(scalar === undefined ? summaries : scalars, series.tag, begin);
        stats.kept.add(event.step);
        stats.lastStep = event.step;
        stats.last = scalar ?? 0;
      }
    },
    facts: () => ({
      written: times.range(jsonNumber),
      alsoHolds: [...others],
      hparams:
        hparams &&
        Array.from(hparams, ([name, value]) => ({
          name,
          value: typeof value === "number" ? jsonNumber(value) : value,
        })),
      scalars: Array.from(scalars, ([tag, stats]) => ({
        tag,
        points: stats.kept.count,
        ...countsOf(stats),
        last: jsonNumber(stats.last),
      })),
      otherSummaries: Array.from(summaries, ([tag, stats]) => ({
        tag,
        kind: stats.kind,
        count: stats.kept.count,
        ...countsOf(stats),
      })),
    }),
  };
}
