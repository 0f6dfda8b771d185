// The runs of a log directory, kept up to date as they grow.

import { entryFor } from "../../files/collections.ts";
import { type HParam, hparamsIn } from "../../files/events/hparams.ts";
import { valuesOf } from "../../files/events/read.ts";
import { Curves, type EventFile, isOffLimits, RunReader } from "../../files/events/runs.ts";
import { imagesIn, mediaKind, scalarIn, seriesFinder, textIn } from "../../files/events/summary-values.ts";
import { type FileError, hasCode, inFile, notFound } from "../../files/file-error.ts";
import { baseName } from "../../files/io/paths.ts";
import { randomAccess } from "../../files/io/source.ts";
import { readRecordAt } from "../../files/records/random-access.ts";
import { Event } from "../../messages/index.ts";
import type { Context } from "../context.ts";
import { faultAt, faultText } from "../faults.ts";
import type { Place } from "../place.ts";
import { type Range, Span } from "../report.ts";
import { runsAt } from "../run-files.ts";
import { type ChartSettings, Curve, type Line } from "./curve.ts";
import { type Image, imageIn } from "./images.ts";
import { compareNames } from "./order.ts";
import type { Task } from "./task.ts";

/** What a run has logged so far, by tag. */
export interface RunFacts {
  name: string;
  /** The name, or for the log directory itself that of its folder. */
  label: string;
  hparams: Map<string, HParam>;
  scalars: Map<string, { points: number; step: number; value: number }>;
  /** How many steps have some. */
  images: Map<string, number>;
  text: Map<string, number>;
}

/** What the runs have logged so far. */
export interface LogFacts {
  /** It differs after each change. */
  version: number;
  runs: RunFacts[];
  /** How many scalars restarts have taken away. */
  discarded: number;
  /** The tags that hold something else, such as histograms. */
  otherTags: string[];
  /** The first hundred. */
  problems: string[];
}

/** One tag's curves. Without `steps`, all of each. */
export interface ChartRequest extends ChartSettings {
  tag: string;
  runs: string[];
  steps?: Range | undefined;
}

/** The runs that have the tag, between two steps. */
export interface Chart {
  steps: Range;
  lines: (Line & { run: string })[];
}

/** One of the steps at which a tag has images or text, counted from 0. */
export interface MediaRequest {
  run: string;
  kind: "images" | "text";
  tag: string;
  index: number;
}

/** What was logged at one step. An image of no known format is undefined. */
export interface Media {
  step: number;
  images: (Image | undefined)[];
  rows: string[][];
}

/** Images and text would fill the memory, so only their places are kept. */
interface MediaPoint {
  tag: string;
  step: bigint;
  file: string;
  offset: number;
  /** Its position among the event's values. */
  position: number;
}

const KEPT_PROBLEMS = 100;

class RunLog {
  readonly reader: RunReader;
  readonly curves = new Map<string, Curve>();
  readonly media = { images: new Curves<MediaPoint>(), text: new Curves<MediaPoint>() };
  readonly otherTags = new Set<string>();
  readonly problems = new Set<string>();
  hparams: Map<string, HParam> | undefined;
  files: readonly EventFile[] = [];
  /** The versions of the files, once all of them has been read. */
  stamp: string | undefined;
  readonly #seriesOf = seriesFinder();
  readonly #limits: Context["limits"];

  constructor(limits: Context["limits"], onFault: (error: FileError, run: RunLog) => void) {
    this.#limits = limits;
    this.reader = new RunReader(limits, (error) => onFault(error, this));
  }

  add(event: Event, { name: file }: EventFile, offset: number): void {
    const { step } = event;
    for (const [position, value] of valuesOf(event).entries()) {
      const series = this.#seriesOf(value);
      const { tag } = series;
      const scalar = scalarIn(value, series);
      const kind = mediaKind(value, series);
      if (scalar !== undefined) entryFor(this.curves, tag, () => new Curve()).add(step, scalar);
      else if (kind) this.media[kind].add({ tag, step, file, offset, position });
      else if (series.plugin === "hparams") this.hparams ??= hparamsIn(value, this.#limits);
      else this.otherTags.add(tag);
    }
  }
}

function stampOf(files: readonly EventFile[]): string {
  return JSON.stringify(
    files.map(({ name, source }) => [name, randomAccess(source)?.size, randomAccess(source)?.version]),
  );
}

function mapValues<T, R>(map: ReadonlyMap<string, T>, convert: (value: T) => R): Map<string, R> {
  return new Map(Array.from(map, ([key, value]) => [key, convert(value)]));
}

/** The runs in a folder, or the one in an event file. What has been read can be asked for while more is being read. */
export class Logs {
  readonly #look: () => Place;
  readonly #limits: Context["limits"];
  readonly #runs = new Map<string, RunLog>();
  /** The folders and files that the last update could not read. The next one tries again. */
  #failures: string[] = [];
  #version = 0;

  /** Each call of `look` gives the place anew, so that it sees what has changed. */
  constructor(look: () => Place, { limits }: Context) {
    this.#look = look;
    this.#limits = limits;
  }

  /** It differs after each change. */
  get version(): number {
    return this.#version;
  }

  /** Reads what is new. One update has to end before the next begins. */
  async update({ onProgress }: Task): Promise<void> {
    const place = this.#look();
    const earlier = String(this.#failures);
    const failures: FileError[] = [];
    const found = await runsAt(place, (error) => failures.push(error));
    // A connection that is lost must not pass for runs that are.
    if (found.size === 0 && failures.length > 0) throw failures[0];
    this.#failures = failures.map((error) => faultText(faultAt(error, place)));
    const isWhole = failures.every(isOffLimits);
    for (const name of isWhole ? this.#runs.keys() : []) if (!found.has(name)) this.#forget(name);
    for (const [name, files] of found) await this.#read(name, files, place, onProgress);
    if (String(this.#failures) !== earlier) this.#version++;
  }

  facts(): LogFacts {
    const logs = [...this.#runs.values()];
    const top = baseName(this.#look().path) || ".";
    const runs = Array.from(this.#runs, ([name, { hparams, curves, media }]) => ({
      name,
      label: name === "." ? top : name,
      hparams: hparams ?? new Map(),
      scalars: mapValues(curves, (curve) => ({ points: curve.length, step: curve.steps.max, value: curve.lastValue })),
      images: mapValues(media.images.points, ({ length }) => length),
      text: mapValues(media.text.points, ({ length }) => length),
    }));
    return {
      version: this.#version,
      runs: runs.sort((a, b) => compareNames(a.name, b.name)),
      discarded: logs.flatMap(({ curves }) => [...curves.values()]).reduce((sum, { discarded }) => sum + discarded, 0),
      otherTags: [...new Set(logs.flatMap(({ otherTags }) => [...otherTags]))],
      problems: [...this.#failures, ...logs.flatMap(({ problems }) => [...problems])].slice(0, KEPT_PROBLEMS),
    };
  }

  chart(request: ChartRequest): Chart {
    const curves = request.runs.flatMap((run) => {
      const curve = this.#runs.get(run)?.curves.get(request.tag);
      return curve ? [{ run, curve }] : [];
    });
    const all = new Span();
    for (const { curve } of curves) for (const step of Object.values(curve.steps)) all.add(step);
    const steps = request.steps ?? all.range(Number) ?? { min: 0, max: 0 };
    return { steps, lines: curves.map(({ run, curve }) => ({ run, ...curve.line(steps, request) })) };
  }

  async media({ run: name, kind, tag, index }: MediaRequest): Promise<Media> {
    const run = this.#runs.get(name);
    const point = run?.media[kind].points.get(tag)?.[index];
    const source = run?.files.find((each) => each.name === point?.file)?.source;
    if (!point || !source) throw notFound(point?.file ?? name);
    const limits = this.#limits;
    // The file may have grown between being opened and being read.
    const record = await readRecordAt((await randomAccess(source)?.latest?.()) ?? source, point.offset, limits);
    return inFile(point, () => {
      const value = valuesOf(Event.decode(record, limits))[point.position];
      return {
        step: Number(point.step),
        images: kind === "images" ? imagesIn(value, limits).map(imageIn) : [],
        rows: kind === "text" ? textIn(value, limits) : [],
      };
    });
  }

  #forget(name: string): void {
    this.#runs.delete(name);
    this.#version++;
  }

  async #read(name: string, files: readonly EventFile[], place: Place, onProgress: Task["onProgress"]): Promise<void> {
    const stamp = stampOf(files);
    if (this.#runs.get(name)?.stamp === stamp) return;
    if (await this.#runs.get(name)?.reader.hasLost(files)) this.#forget(name);
    const onFault = (error: FileError, log: RunLog): void => {
      const text = faultText(faultAt(error, place));
      if (hasCode(error, "IO", "CHANGED")) this.#failures.push(text);
      else if (log.problems.size < KEPT_PROBLEMS) log.problems.add(text);
    };
    const run = entryFor(this.#runs, name, () => new RunLog(this.#limits, onFault));
    run.files = files;
    const failed = this.#failures.length;
    await run.reader.readNew(files, {
      visit: (event, file, offset) => run.add(event, file, offset),
      pause: async ({ name: file, source }, done) => {
        this.#version++;
        onProgress({ file, unit: "byte", done, total: randomAccess(source)?.size });
      },
    });
    this.#version++;
    run.stamp = this.#failures.length === failed ? stamp : undefined;
  }
}
