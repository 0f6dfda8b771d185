import { Event } from "../../messages/summary/event.ts";
import type { Summary_Value } from "../../messages/summary/summary.ts";
import { checkedOnUse, integer, parseOptions, text } from "../../options/options.ts";
import { refuseValue } from "../../wire/errors.ts";
import { isPlainObject } from "../../wire/kinds.ts";
import type { Init } from "../../wire/types.ts";
import type { Named } from "../collections.ts";
import { FileError } from "../file-error.ts";
import { checkWritable, type WritableDirectory } from "../io/directory.ts";
import { portablePath } from "../io/paths.ts";
import { EventLog } from "./event-log.ts";
import { HPARAMS_TAG, type HParam, hparamsSummary } from "./hparams.ts";
import { histogramSummary, imageSummary, scalarSummary, textSummary } from "./summaries.ts";

/** The options of `eventWriter`. */
export interface EventWriterOptions {
  /** The folder to write in, which TensorBoard shows as a run. Default the directory itself. */
  run?: string;
  /** How long an event waits before it is stored unasked. Default 2,000. With `Infinity`, it waits for `flush`. */
  flushMs?: number;
}

/** The options of each call that logs. */
export interface SummaryOptions {
  /** Seconds since 1970. Default now. */
  wallTime?: number;
}

type Step = number | bigint;

/**
 * Logging gathers events in memory, and they are stored soon after. If that fails they are kept, and the next
 * call that logs throws the error. Await `close` at the end, to know that all are stored.
 */
export interface EventWriter {
  /** One point of a curve. It is stored as a 32-bit float. */
  scalar(tag: string, value: number, step: Step, options?: SummaryOptions): void;
  /** Counts the finite values into buckets of equal width, 30 by default. */
  histogram(
    tag: string,
    values: ArrayLike<number | bigint>,
    step: Step,
    options?: SummaryOptions & { buckets?: number },
  ): void;
  /** TensorBoard shows it as Markdown. */
  text(tag: string, text: string, step: Step, options?: SummaryOptions): void;
  /** Takes the bytes of a PNG or JPEG file. */
  image(tag: string, image: Uint8Array, step: Step, options?: SummaryOptions): void;
  /** The run's hyperparameters, all in one call: TensorBoard shows only the first that a run logs. */
  hparams(values: Named<HParam>, options?: SummaryOptions): void;
  /** Any other event. */
  event(event: Init<Event>): void;
  /** Stores what has been logged. If it fails, the events are kept for the next flush. */
  flush(): Promise<void>;
  /** Flushes, and refuses any more events. If it fails, it can be called again. */
  close(): Promise<void>;
}

const DEFAULT_BUCKETS = 30;

const WRITER_OPTIONS = {
  run: text,
  flushMs: (given: unknown, name: string): number =>
    given === Number.POSITIVE_INFINITY ? given : /* @__PURE__ */ integer(0)(given, name),
};

const SUMMARY_OPTIONS = { wallTime: /* @__PURE__ */ checkedOnUse<number>() };
/** Logs scalars, histograms, text, images and hyperparameters in an event file that TensorBoard shows. */
export function eventWriter(directory: WritableDirectory, options: EventWriterOptions = {}): EventWriter {
  checkWritable(directory);
  const { run = "", flushMs = 2000 } = parseOptions(options, WRITER_OPTIONS);
  const log = new EventLog(directory, portablePath("", run), flushMs);
  let isClosed = false;
  let hasHparams = false;

  function event(init: Init<Event>): void {
    if (isClosed) throw new FileError("UNSUPPORTED", "expected an open event writer, found a closed one");
    if (!isPlainObject(init)) refuseValue("event", "an Event", init);
    log.add(Event.encode(Event.create({ ...init, wallTime: init.wallTime ?? Date.now() / 1000 })));
  }

  function summary(tag: string, value: Init<Summary_Value>, step: Step, options?: SummaryOptions): void {
    const { wallTime } = parseOptions(options, SUMMARY_OPTIONS);
    if (!tag) refuseValue("tag", "a name", tag);
    if (step === undefined) refuseValue("step", "a whole number", step);
    event({ wallTime, step, what: { case: "summary", value: { value: [{ tag, ...value }] } } });
  }

  function hparams(values: Named<HParam>, options?: SummaryOptions): void {
    if (hasHparams)
      throw new FileError("EXISTS", "expected all of a run's hyperparameters in one call, found a second");
    const { wallTime = Date.now() / 1000 } = parseOptions(options, SUMMARY_OPTIONS);
    const value = hparamsSummary(values, wallTime);
    hasHparams = true;
    summary(HPARAMS_TAG, value, 0, { wallTime });
  }

  return {
    scalar: (tag, value, step, options) => summary(tag, scalarSummary(value), step, options),
    histogram(tag, values, step, options) {
      const { buckets = DEFAULT_BUCKETS, wallTime } = parseOptions(options, SUMMARY_OPTIONS, { buckets: integer(1) });
      summary(tag, histogramSummary(values, buckets), step, { wallTime });
    },
    text: (tag, content, step, options) => summary(tag, textSummary(content), step, options),
    image: (tag, image, step, options) => summary(tag, imageSummary(image), step, options),
    hparams,
    event,
    flush: () => log.flush(),
    close() {
      isClosed = true;
      return log.flush();
    },
  };
}
