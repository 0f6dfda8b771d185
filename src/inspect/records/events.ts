import { type HParam, hparamsIn } from "../../files/events/hparams.ts";
import { scalarPicker, valuesOf } from "../../files/events/read-events.ts";
import { Event, type Summary_Value } from "../../messages/index.ts";
import { scalarJson } from "../../reflect/json/to-json.ts";
import type { DepthOptions } from "../../wire/types.ts";
import { measureCell, type Row, Span } from "../report/cells.ts";
import type { Range } from "../report/types.ts";
import { pathWord, words } from "../report/wording.ts";
import { entryFor, type Tally } from "./tally.ts";

/** Steps are 64-bit integers, and so strings. */
export interface EventFacts {
  /** In seconds since 1970. */
  written?: Range<number | string>;
  alsoHolds?: string[];
  /** A number that is not finite is a string. */
  hparams?: { name: string; value: number | string | boolean }[];
  /** `last` is a string if it is not finite. */
  scalars?: { tag: string; points: number; steps: Range<string>; last: number | string }[];
  otherSummaries?: { tag: string; kind: string; count: number; steps: Range<string> }[];
}

interface TagStats {
  kind: string;
  count: number;
  steps: Span<bigint>;
  last?: number;
}

function kindOf({ metadata, value }: Summary_Value): string {
  const kind = metadata?.pluginData?.pluginName || value?.case || "nothing";
  return /histo/i.test(kind) ? "histogram" : kind.replace(/^images$/, "image");
}

function timeText(seconds: number): string {
  return (
    new Date(1000 * seconds)
      .toJSON()
      ?.replace("T", " ")
      .replace(/\.\d+Z/, " UTC") ?? String(seconds)
  );
}

function hparamRow([name, value]: [string, HParam]): Row {
  return { name, value: { json: typeof value === "number" ? scalarJson(value) : value, text: String(value) } };
}

export function eventTally(path: string, options: DepthOptions): Tally {
  const pickScalars = scalarPicker();
  const tags = new Map<string, TagStats>();
  const others = new Set<string>();
  const times = new Span();
  let hparams: Map<string, HParam> | undefined;
  return {
    add(record) {
      const event = Event.decode(record, options);
      if (event.wallTime > 0) times.add(event.wallTime);
      if (event.what && !["summary", "fileVersion"].includes(event.what.case)) others.add(words(event.what.case));
      const scalars = new Map(pickScalars(event).map(({ tag, value }) => [tag, value]));
      for (const value of valuesOf(event)) {
        hparams ??= hparamsIn(value, options);
        const tag = value.tag || value.nodeName;
        const stats = entryFor(tags, tag, (): TagStats => ({ kind: kindOf(value), count: 0, steps: new Span() }));
        stats.count++;
        stats.steps.add(event.step);
        stats.last = scalars.get(tag) ?? stats.last;
      }
    },
    summary() {
      const scalars = [...tags].flatMap(([tag, { count, steps, last }]) =>
        last === undefined ? [] : { tag, points: count, steps: steps.cell(), last: measureCell(last) },
      );
      const summaries = [...tags].flatMap(([tag, { kind, count, steps, last }]) =>
        last === undefined ? { tag, kind, count, steps: steps.cell() } : [],
      );
      return {
        facts: { written: times.cell(timeText), alsoHolds: [...others] },
        tables: [
          ...(hparams ? [{ name: "hparams", rows: Array.from(hparams, hparamRow) }] : []),
          { name: "scalars", rows: scalars },
          { name: "otherSummaries", rows: summaries },
        ],
        next: scalars.length > 0 ? [`scalars ${pathWord(path)}`] : [],
      };
    },
  };
}
