import { integerOption } from "../../graph/options.ts";
import { Event } from "../../messages/summary/event.ts";
import type { Summary_Value } from "../../messages/summary/summary.ts";
import type { Init } from "../../wire/types.ts";
import { checkWritable, joinPath, type WritableDirectory } from "../io/directory.ts";
import { FrameBuffer } from "../records/framing.ts";
import { histogramSummary, imageSummary, scalarSummary, textSummary } from "./summaries.ts";

export interface EventWriterOptions {
  /** The folder to write in, which TensorBoard shows as a run. Default the directory itself. */
  run?: string;
}

export interface SummaryOptions {
  /** Seconds since 1970. Default now. */
  wallTime?: number;
}

type Step = number | bigint;

/** Logging only gathers events in memory; `flush` stores them. Nothing is held open, so there is nothing to close. */
export interface EventWriter {
  scalar(tag: string, value: number, step: Step, options?: SummaryOptions): void;
  /** Counts the values into buckets of equal width, 30 by default. */
  histogram(
    tag: string,
    values: ArrayLike<number | bigint>,
    step: Step,
    options?: SummaryOptions & { buckets?: number },
  ): void;
  /** TensorBoard shows it as Markdown. */
  text(tag: string, text: string, step: Step, options?: SummaryOptions): void;
  image(tag: string, png: Uint8Array, step: Step, options?: SummaryOptions): void;
  /** Any other event. */
  event(event: Init<Event>): void;
  /** Stores what has been logged. If it fails, the events are kept for the next flush. */
  flush(): Promise<void>;
}

function encodeEvent(init: Init<Event>): Uint8Array {
  return Event.encode(Event.create({ ...init, wallTime: init.wallTime ?? Date.now() / 1000 }));
}

/** Logs scalars, histograms, text and images in an event file that TensorBoard shows. */
export function eventWriter(directory: WritableDirectory, { run = "" }: EventWriterOptions = {}): EventWriter {
  checkWritable(directory);
  // TensorBoard reads the files whose names hold "tfevents", in the order of their names.
  const stem = joinPath(
    run,
    `events.out.tfevents.${(Date.now() / 1000).toFixed(3)}.${crypto.randomUUID().slice(0, 8)}`,
  );
  const pending: Uint8Array[] = [];
  let files = 0;
  let appendTo: string | undefined;
  let lastFlush: Promise<unknown> = Promise.resolve();

  async function store(): Promise<void> {
    const count = pending.length;
    if (count === 0 && files > 0) return;
    const path = appendTo ?? `${stem}.${String(files++).padStart(8, "0")}`;
    const frames = new FrameBuffer();
    // Without the version, TensorBoard erases later points whenever a step goes backwards.
    if (!appendTo) frames.add(encodeEvent({ what: { case: "fileVersion", value: "brain.Event:2" } }));
    for (const record of pending) frames.add(record);
    const writing = appendTo ? directory.append?.(path, frames.take()) : directory.write(path, [frames.take()]);
    // A failed append may have left half a record, so what follows it goes into a new file.
    appendTo = undefined;
    await writing;
    if (directory.append) appendTo = path;
    pending.splice(0, count);
  }

  function event(init: Init<Event>): void {
    pending.push(encodeEvent(init));
  }

  function summary(tag: string, value: Init<Summary_Value>, step: Step, options?: SummaryOptions): void {
    event({ wallTime: options?.wallTime, step, what: { case: "summary", value: { value: [{ tag, ...value }] } } });
  }

  return {
    event,
    scalar: (tag, value, step, options) => summary(tag, scalarSummary(value), step, options),
    histogram: (tag, values, step, options) =>
      summary(tag, histogramSummary(values, integerOption("buckets", options?.buckets ?? 30, 1)), step, options),
    text: (tag, text, step, options) => summary(tag, textSummary(text), step, options),
    image: (tag, png, step, options) => summary(tag, imageSummary(png), step, options),
    flush() {
      const flushing = lastFlush.then(store);
      lastFlush = flushing.catch(() => {});
      return flushing;
    },
  };
}
