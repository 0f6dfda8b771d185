import { Event } from "../../messages/summary/event.ts";
import type { Summary_Value } from "../../messages/summary/summary.ts";
import { member } from "../../wire/fields.ts";
import type { DepthOptions } from "../../wire/types.ts";
import { FileError, isDamage, placed } from "../file-error.ts";
import { openSource, type Source } from "../io/source.ts";
import { FRAME_BYTES, recordsIn } from "../records/framing.ts";
import { mapRecords, recordSettings } from "../records/read.ts";
import { type RecordOptions, type RecordSettings, scanRecords } from "../records/scan.ts";
import { scalarIn, seriesFinder } from "./summary-values.ts";

/** One point of a curve. */
export interface ScalarPoint {
  tag: string;
  step: bigint;
  /** Seconds since 1970. */
  wallTime: number;
  value: number;
}

/** Any message decodes as an Event of unknown fields, so a file of Examples would pass for a log with nothing in it. */
function decodeEvent(record: Uint8Array, { maxDepth }: DepthOptions): Event {
  const event = Event.decode(record, { maxDepth });
  if (!event.$unknown || event.wallTime !== 0 || event.step !== 0n || event.what) return event;
  throw new FileError("BAD_FORMAT", "expected an Event, found another message, such as an Example");
}

/** Yields the events of a TensorBoard event file. */
export function readEvents(source: Source, options: RecordOptions = {}): AsyncGenerator<Event> {
  return mapRecords(source, () => [recordSettings(options), (record) => decodeEvent(record.slice(), options)]);
}

/**
 * Calls `visit` with each event, whose bytes are valid only during that call. This spares a promise and a copy for each.
 * The option `onDamage` also gets a sound record that makes no sense. `pause` is awaited between runs of records.
 */
export async function visitEvents(
  source: Source,
  options: RecordSettings,
  visit: (event: Event, offset: number) => void,
  pause?: () => Promise<void>,
): Promise<void> {
  const { cursor, onDamage } = options;
  for await (const run of scanRecords(openSource(source), options)) {
    let { file, offset, index } = run;
    for (const record of recordsIn(run)) {
      let event: Event | undefined;
      try {
        event = decodeEvent(record, options);
        visit(event, offset);
      } catch (error) {
        const fault = placed(error, { file, record: index, offset });
        if (!onDamage || !isDamage(fault)) throw fault;
        onDamage(fault);
        // A file of other messages would be reported once for each.
        if (offset === 0 && !event) return;
      }
      index++;
      offset += FRAME_BYTES + record.length;
    }
    if (cursor) cursor.offset = offset;
    await pause?.();
  }
}

/** The values of an event's summary. Other events have none. */
export function valuesOf({ what }: Event): readonly Summary_Value[] {
  return member(what, "summary")?.value ?? [];
}

/** Makes the function that picks the scalars out of each event of one log, in turn. */
export function scalarPicker(): (event: Event) => ScalarPoint[] {
  const seriesOf = seriesFinder();
  return (event) => {
    const points: ScalarPoint[] = [];
    for (const each of valuesOf(event)) {
      const series = seriesOf(each);
      const value = scalarIn(each, series);
      if (value !== undefined) points.push({ tag: series.tag, step: event.step, wallTime: event.wallTime, value });
    }
    return points;
  };
}

/**
 * Yields the scalars of an event file, whether TensorFlow 1, TensorFlow 2 or PyTorch wrote them. Unlike `readRuns`, it
 * gives every point, even those that a restart discards.
 */
export async function* readScalars(source: Source, options: RecordOptions = {}): AsyncGenerator<ScalarPoint> {
  const pick = scalarPicker();
  const decode = (record: Uint8Array): ScalarPoint[] => pick(decodeEvent(record, options));
  for await (const points of mapRecords(source, () => [recordSettings(options), decode])) {
    for (const point of points) yield point;
  }
}
