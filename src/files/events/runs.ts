// The event files of one folder, as one run.

import type { Event } from "../../messages/summary/event.ts";
import { flag, parseOptions } from "../../options/options.ts";
import { entryFor } from "../collections.ts";
import { FileError } from "../file-error.ts";
import { Finder, findRuns } from "../find/finder.ts";
import { type AnyDirectory, cannotList } from "../io/directory.ts";
import { isForbidden } from "../io/http/response.ts";
import {
  type RandomAccessFile,
  READ_OPTIONS,
  type ReadOptions,
  randomAccess,
  type Source,
  sampleOf,
} from "../io/source.ts";
import { DirectoryView } from "../io/versions.ts";
import { RECORD_OPTIONS } from "../records/scan.ts";
import { type HParam, hparamsIn } from "./hparams.ts";
import { type ScalarPoint, valuesOf, visitEvents } from "./read.ts";
import { bucketsIn, type HistogramBucket, scalarIn, seriesFinder } from "./summary-values.ts";

/** How some values, such as a layer's weights, were spread at one step. */
export interface HistogramPoint {
  tag: string;
  step: bigint;
  /** Seconds since 1970. */
  wallTime: number;
  /** From left to right. */
  buckets: HistogramBucket[];
}

/** What the event files of one folder hold. A tag's points are in the order in which they were logged. */
export interface Run {
  scalars: Map<string, ScalarPoint[]>;
  histograms: Map<string, HistogramPoint[]>;
  /** Empty if the run logged none. As in TensorBoard, only the first that it logged count. */
  hparams: Map<string, HParam>;
  /** How many points restarts have discarded. */
  discarded: { scalars: number; histograms: number };
}

/** The runs of a log directory, by the path of each one's folder. */
export interface Runs extends Map<string, Run> {
  /** An error for each folder or file that was passed over because it may not be opened, such as `lost+found`. */
  readonly skipped: readonly FileError[];
}

/** The options of `readRuns`. */
export interface ReadRunsOptions extends ReadOptions {
  /** Keeps the points that a restart discards. */
  keepDiscarded?: boolean;
  /** Skips damaged parts, reporting each here. Without it, the first is thrown. */
  onDamage?: (error: FileError) => void;
}

/** Points of one tag that were logged one after another, at even steps. */
interface Stride {
  /** The first one's number among all points of the tag. */
  index: number;
  step: bigint;
  gap: bigint;
  count: number;
}

/**
 * Which of one tag's points are kept. As in TensorBoard's default loader, each point discards the earlier ones from its
 * step on. Steps at even gaps take no memory, however many there are.
 */
export class KeptPoints {
  /** How many points have been added, and how many of those are kept. */
  total = 0;
  count = 0;
  readonly #strides: Stride[] = [];

  /** The step of the first point that is kept. */
  get firstStep(): bigint | undefined {
    return this.#strides[0]?.step;
  }

  add(step: bigint): void {
    const strides = this.#strides;
    let last = strides.at(-1);
    for (; last && last.step >= step; last = strides.at(-1)) this.count -= (strides.pop() as Stride).count;
    const next = last && last.step + BigInt(last.count) * last.gap;
    if (last && last.count > 1 && step <= (next as bigint) - last.gap) {
      const kept = Number((step - last.step + last.gap - 1n) / last.gap);
      this.count -= last.count - kept;
      last.count = kept;
    }
    if (last && last.index + last.count === this.total && (last.count === 1 || step === next)) {
      if (last.count++ === 1) last.gap = step - last.step;
    } else {
      strides.push({ index: this.total, step, gap: 0n, count: 1 });
    }
    this.total++;
    this.count++;
  }

  /** Whether the point with this number is kept so far. */
  keeps(index: number): boolean {
    let [low, high] = [0, this.#strides.length];
    while (low < high) {
      const middle = (low + high) >>> 1;
      if (this.#strides[middle].index > index) high = middle;
      else low = middle + 1;
    }
    return low > 0 && index < this.#strides[low - 1].index + this.#strides[low - 1].count;
  }
}

/** The points of one kind that a run keeps, by tag. */
export class Curves<Point extends { tag: string; step: bigint }> {
  readonly points = new Map<string, Point[]>();
  discarded = 0;
  readonly #kept: Map<string, KeptPoints> | undefined;

  constructor(keepDiscarded = false) {
    this.#kept = keepDiscarded ? undefined : new Map();
  }

  add(point: Point): void {
    const points = entryFor(this.points, point.tag, (): Point[] => []);
    const kept = this.#kept && entryFor(this.#kept, point.tag, () => new KeptPoints());
    kept?.add(point.step);
    if (kept && kept.count <= points.length) {
      this.discarded += points.length + 1 - kept.count;
      points.length = kept.count - 1;
    }
    points.push(point);
  }
}

/** Gathers a run from its events. It keeps none of their bytes. */
class RunBuilder {
  readonly #settings: ReadRunsOptions;
  readonly #seriesOf = seriesFinder();
  readonly #scalars: Curves<ScalarPoint>;
  readonly #histograms: Curves<HistogramPoint>;
  #hparams: Map<string, HParam> | undefined;

  constructor(settings: ReadRunsOptions) {
    this.#settings = settings;
    this.#scalars = new Curves(settings.keepDiscarded);
    this.#histograms = new Curves(settings.keepDiscarded);
  }

  add(event: Event): void {
    const { step, wallTime } = event;
    for (const each of valuesOf(event)) {
      const series = this.#seriesOf(each);
      const { tag } = series;
      const value = scalarIn(each, series);
      if (value !== undefined) this.#scalars.add({ tag, step, wallTime, value });
      const buckets = bucketsIn(each, series, this.#settings);
      if (buckets) this.#histograms.add({ tag, step, wallTime, buckets });
      this.#hparams ??= hparamsIn(each, this.#settings);
    }
  }

  /** The run so far. */
  get run(): Run {
    const [scalars, histograms] = [this.#scalars, this.#histograms];
    const discarded = { scalars: scalars.discarded, histograms: histograms.discarded };
    return { scalars: scalars.points, histograms: histograms.points, hparams: this.#hparams ?? new Map(), discarded };
  }
}

/** An event file, as it was when it was last looked for. */
export interface EventFile {
  name: string;
  source: Source;
}

/** The events that one reading of a file came upon. */
export interface EventSpan {
  file: EventFile;
  offset: number;
  count: number;
}

/** Gets a run's events. The bytes of each are valid only during the call. */
export interface EventVisitor {
  /** `offset` is where the event's record starts. */
  visit(event: Event, file: EventFile, offset: number): void;
  /** Awaited after each batch of events, with the place reached in the file. */
  pause?(file: EventFile, offset: number): Promise<void>;
}

/** Reads the event files of a run that may still grow, each time from where it left off. */
export class RunReader {
  readonly #settings: ReadOptions;
  readonly #onFault: (error: FileError) => void;
  /** `sample` is of the file's first `sampled` bytes, which tell it from another in its place. */
  readonly #read = new Map<string, { size?: number; offset: number; sampled: number; sample?: number }>();

  /** One broken file does not hide the others, so every fault goes to `onFault`. */
  constructor(settings: ReadOptions, onFault: (error: FileError) => void) {
    this.#settings = settings;
    this.#onFault = onFault;
  }

  /** Whether a file that was read has gone, shrunk or been replaced since. The run has to be read afresh then. */
  async hasLost(files: readonly EventFile[]): Promise<boolean> {
    const now = new Map(files.map(({ name, source }) => [name, randomAccess(source)]));
    for (const [name, { sampled, sample }] of this.#read) {
      const file = now.get(name);
      if (!file || file.size < sampled || (await this.#sampleOf(file, sampled)) !== sample) return true;
    }
    return false;
  }

  /** Reads the events that were not read before. */
  async readNew(files: readonly EventFile[], visitor: EventVisitor): Promise<EventSpan[]> {
    const spans: EventSpan[] = [];
    for (const file of files) {
      const whole = randomAccess(file.source);
      const [size, earlier] = [whole?.size, this.#read.get(file.name)];
      // A network disk may fill in a file that it has extended, which leaves its size as it is.
      if (earlier && earlier.size === size && earlier.sampled === size) continue;
      const span = { file, offset: earlier?.offset ?? 0, count: 0 };
      const offset = await this.#visit(span, visitor, (event, start) => {
        span.count++;
        visitor.visit(event, file, start);
      });
      const sampled = Math.min(offset, size ?? 0);
      this.#read.set(file.name, { size, offset, sampled, sample: whole && (await this.#sampleOf(whole, sampled)) });
      if (span.count > 0) spans.push(span);
    }
    return spans;
  }

  /** Goes over what `readNew` read once more, and over nothing that was logged since. */
  async readAgain(spans: readonly EventSpan[], visitor: EventVisitor): Promise<void> {
    for (const span of spans) {
      let seen = 0;
      await this.#visit(span, visitor, (event, start) => seen++ < span.count && visitor.visit(event, span.file, start));
      if (seen >= span.count) continue;
      this.#onFault(
        new FileError("CHANGED", `expected ${span.count} events again, found ${seen}`, { file: span.file.name }),
      );
    }
  }

  /** Returns where it stopped. */
  async #visit(
    { file, offset }: EventSpan,
    visitor: EventVisitor,
    visit: (event: Event, start: number) => void,
  ): Promise<number> {
    const cursor = { offset };
    const settings = { ...this.#settings, growing: true, cursor, onDamage: this.#onFault };
    await visitEvents(file.source, settings, visit, async () => visitor.pause?.(file, cursor.offset)).catch((error) => {
      if (!(error instanceof FileError)) throw error;
      this.#onFault(error);
    });
    return cursor.offset;
  }

  /** NaN, which equals nothing, for a file that has changed meanwhile. */
  async #sampleOf(file: RandomAccessFile, size: number): Promise<number> {
    const now = (await file.latest?.(this.#settings).catch(() => undefined)) ?? file;
    return sampleOf({ size, read: now.read.bind(now) }, this.#settings).catch(() => Number.NaN);
  }
}

/** Whether a folder or a file is not ours to open, or is a link that leads nowhere. Another try would not help. */
export function isOffLimits(error: FileError): boolean {
  const { code = "" } = Object(error.cause) as { code?: string };
  const isEndless = error.code === "TOO_LARGE" && error.option === undefined;
  return error.code === "BAD_PATH" || isEndless || isForbidden(error) || ["EACCES", "EPERM", "ELOOP"].includes(code);
}

/**
 * The runs of a TensorBoard log directory, by the path of each one's folder. The directory itself is `"."`. As in
 * TensorBoard, a point discards its tag's earlier points from its step on. Files that are still being written are fine.
 */
export async function readRuns(directory: AnyDirectory, options?: ReadRunsOptions): Promise<Runs> {
  const settings = parseOptions(options, READ_OPTIONS, { keepDiscarded: flag, onDamage: RECORD_OPTIONS.onDamage });
  const { signal, maxBytes, maxDepth, onDamage } = settings;
  const skipped: FileError[] = [];
  function onFault(error: unknown): undefined {
    if (!(error instanceof FileError) || !(isOffLimits(error) || onDamage)) throw error;
    if (isOffLimits(error)) skipped.push(error);
    onDamage?.(error);
  }

  const finder = new Finder(new DirectoryView(directory), { signal, maxBytes, maxDepth });
  if (!finder.canList) throw cannotList("");
  // Only the folders below can be passed over.
  await finder.listing("");
  const runs = new Map<string, Run>();
  for (const [name, paths] of await findRuns(finder, "", onFault)) {
    const builder = new RunBuilder(settings);
    for (const path of paths) {
      const file = await finder.open(path).catch(onFault);
      if (!file) continue;
      await visitEvents(file, { ...finder.settings, onDamage, growing: true }, (event) => builder.add(event));
      runs.set(name, builder.run);
    }
  }
  return Object.defineProperty(runs, "skipped", { value: skipped }) as Runs;
}
