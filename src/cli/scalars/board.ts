// The scalars of some logs, as the user sees them.

import { entryFor } from "../../files/collections.ts";
import { type ScalarPoint, scalarPicker } from "../../files/events/read.ts";
import { type EventFile, type EventVisitor, isOffLimits, RunReader } from "../../files/events/runs.ts";
import type { FileError } from "../../files/file-error.ts";
import type { Place } from "../../inspect/place.ts";
import { plural } from "../../inspect/wording.ts";
import { show } from "../../wire/errors.ts";
import type { CommandContext } from "../command.ts";
import { CommandError, explain } from "../errors.ts";

/** How many points have been shown so far, and how many a restart kept from being shown. */
export interface Counts {
  shown: number;
  discarded: number;
}

/** A way to show the scalars of runs that may still grow. */
export interface View {
  /** Takes in what is new in a run's files, and tells whether there was anything. */
  read(run: string, reader: RunReader, files: readonly EventFile[]): Promise<boolean>;
  /** The run's files have gone, or have been replaced. */
  forget(run: string): Promise<void>;
  /** Shows what has not been shown yet. */
  show(): Promise<Counts>;
}

/** Makes the visitor that hands on the scalars which --tag asks for, out of the events of one run. */
export function scalarVisitor(
  { options: { tag = "" }, terminal }: CommandContext,
  take: (point: ScalarPoint) => void,
): Required<EventVisitor> {
  const pick = scalarPicker();
  const wanted = tag.toLowerCase();
  return {
    visit(event) {
      for (const point of pick(event)) if (wanted === "" || point.tag.toLowerCase().includes(wanted)) take(point);
    },
    pause: async ({ name }, done) => terminal.progress({ file: name, unit: "byte", done }),
  };
}

export class Board {
  readonly #place: Place;
  readonly #view: View;
  readonly #context: CommandContext;
  readonly #readers = new Map<string, RunReader>();
  readonly #warned = new Set<string>();
  #damaged = 0;
  #lastNote: string | undefined;
  #isFirst = true;

  constructor(place: Place, view: View, context: CommandContext) {
    this.#place = place;
    this.#view = view;
    this.#context = context;
  }

  /** Each pass over a file meets its faults again. What may not be opened, such as `lost+found`, is no damage. */
  readonly onFault = (error: FileError): void => {
    const key = `${error.file}:${error.offset ?? error.reason}`;
    if (this.#warned.has(key)) return;
    this.#warned.add(key);
    const { terminal } = this.#context;
    if (!isOffLimits(error)) this.#damaged++;
    terminal.hasFailed = this.#damaged > 0;
    void terminal.warn(explain(error, this.#place));
  };

  /** Shows what has changed, given the event files that each run has now. */
  async update(runs: ReadonlyMap<string, readonly EventFile[]>): Promise<void> {
    const { options, terminal } = this.#context;
    if (!(await this.#read(runs)) && !this.#isFirst) return;
    this.#isFirst = false;
    const note = this.#noteOn(await this.#view.show());
    await terminal.flush();
    // Redrawing the window has wiped out the last note.
    const isNew = note !== this.#lastNote || (!options.csv && !options.json && terminal.isInteractive);
    if (note && isNew) await terminal.warn(`${this.#place.label}: ${note}`);
    this.#lastNote = note;
  }

  /** Throws if some damage was skipped. */
  check(): void {
    if (this.#damaged > 0)
      throw new CommandError(`${this.#place.label}: skipped ${plural(this.#damaged, "damaged part")}`);
  }

  /** Returns whether anything has changed. */
  async #read(runs: ReadonlyMap<string, readonly EventFile[]>): Promise<boolean> {
    let hasChanged = false;
    for (const [run, reader] of this.#readers) {
      if (!(await reader.hasLost(runs.get(run) ?? []))) continue;
      this.#readers.delete(run);
      await this.#view.forget(run);
      hasChanged = true;
    }
    for (const [run, files] of runs) {
      const reader = entryFor(this.#readers, run, () => new RunReader(this.#context.options.limits, this.onFault));
      if (await this.#view.read(run, reader, files)) hasChanged = true;
    }
    return hasChanged;
  }

  #noteOn({ shown, discarded }: Counts): string | undefined {
    const { tag, follow } = this.#context.options;
    if (discarded > 0) return `restarts discarded ${plural(discarded, "point")} (--keep-discarded keeps all points)`;
    if (shown > 0 || this.#damaged > 0) return undefined;
    return `there are no scalars${tag === undefined ? "" : ` with ${show(tag)} in their tag`}${follow ? " yet" : ""}`;
  }
}
