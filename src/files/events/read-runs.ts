import type { Event } from "../../messages/summary/event.ts";
import { checkOptionTypes } from "../../options/checks.ts";
import type { FileError } from "../file-error.ts";
import type { AnyDirectory } from "../io/directory.ts";
import { checkReadOptions, type ReadOptions } from "../io/source.ts";
import { eventFilesIn } from "./find-runs.ts";
import { type HParam, hparamsIn } from "./hparams.ts";
import { type ScalarPoint, valuesOf, visitEvents } from "./read-events.ts";
import { LoggedPoints, Restarts } from "./restarts.ts";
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
}

/** The options of `readRuns`. */
export interface ReadRunsOptions extends ReadOptions {
  /** Keeps the points that a restart discards. */
  keepDiscarded?: boolean;
  /** Skips damaged parts, reporting each here. Without it, the first is thrown. */
  onDamage?: (error: FileError) => void;
}

type Point = ScalarPoint | HistogramPoint;

function addPoint<T extends Point>(tags: Map<string, LoggedPoints<T>>, point: T, position: number): void {
  const points = tags.get(point.tag) ?? new LoggedPoints();
  if (points.all.length === 0) tags.set(point.tag, points);
  points.add(point, position);
}

/** Gathers a run from its events. It keeps none of their bytes. */
class RunBuilder {
  readonly #options: ReadRunsOptions;
  readonly #seriesOf = seriesFinder();
  readonly #restarts = new Restarts();
  readonly #scalars = new Map<string, LoggedPoints<ScalarPoint>>();
  readonly #histograms = new Map<string, LoggedPoints<HistogramPoint>>();
  #hparams: Map<string, HParam> | undefined;

  constructor(options: ReadRunsOptions) {
    this.#options = options;
  }

  add(event: Event): void {
    const { step, wallTime } = event;
    const position = this.#restarts.see(event);
    for (const each of valuesOf(event)) {
      const series = this.#seriesOf(each);
      const { tag } = series;
      const value = scalarIn(each, series);
      if (value !== undefined) addPoint(this.#scalars, { tag, step, wallTime, value }, position);
      const buckets = bucketsIn(each, series, this.#options);
      if (buckets) addPoint(this.#histograms, { tag, step, wallTime, buckets }, position);
      this.#hparams ??= hparamsIn(each, this.#options);
    }
  }

  finish(): Run {
    const hparams = this.#hparams ?? new Map();
    return { scalars: this.#kept(this.#scalars), histograms: this.#kept(this.#histograms), hparams };
  }

  #kept<T extends Point>(tags: Map<string, LoggedPoints<T>>): Map<string, T[]> {
    const kept = new Map<string, T[]>();
    for (const [tag, logged] of tags) {
      const points = this.#options.keepDiscarded ? logged.all : logged.keptBy(this.#restarts);
      if (points.length > 0) kept.set(tag, points);
    }
    return kept;
  }
}

/**
 * The runs of a TensorBoard log directory, by the path of each one's folder. The directory itself is `"."`. As in
 * TensorBoard, a restart discards the points from its step on. Files that are still being written are fine.
 */
export async function readRuns(directory: AnyDirectory, options: ReadRunsOptions = {}): Promise<Map<string, Run>> {
  checkReadOptions(options);
  checkOptionTypes(options, { keepDiscarded: "boolean", onDamage: "function" });
  const { signal, maxBytes, maxDepth, onDamage } = options;
  const reading = { signal, maxBytes, maxDepth, onDamage, growing: true };
  const builders = new Map<string, RunBuilder>();
  for await (const { run, file } of eventFilesIn(directory, options)) {
    const builder = builders.get(run) ?? new RunBuilder(options);
    builders.set(run, builder);
    await visitEvents(file, reading, (event) => builder.add(event));
  }
  return new Map(Array.from(builders, ([run, builder]) => [run, builder.finish()]));
}
