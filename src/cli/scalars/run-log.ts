import { visitEvents } from "../../files/events/read-events.ts";
import { Restarts } from "../../files/events/restarts.ts";
import { FileError } from "../../files/file-error.ts";
import type { Source } from "../../files/io/source.ts";
import { faultOf } from "../../inspect/faults.ts";
import { sizeText } from "../../inspect/report/wording.ts";
import type { Event } from "../../messages/index.ts";
import type { Context } from "../context.ts";

/** An event file as it was when it was last looked at. */
export interface LogFile {
  run: string;
  name: string;
  source: Source;
  /** A pipe has none. */
  size?: number;
}

/** Gets a run's events, each with its position in the run. */
export interface Visitor {
  visit(event: Event, position: number): void;
  /** Awaited after each batch of events. */
  pause?(): Promise<void>;
}

/** The events that one reading of a file came upon. */
export interface Stretch {
  file: LogFile;
  offset: number;
  position: number;
  count: number;
}

/** Reads the event files of one run, each time from where it left off. */
export class RunLog {
  readonly name: string;
  readonly restarts = new Restarts();
  readonly #context: Context;
  readonly #onDamage: (error: Error) => void;
  readonly #files = new Map<string, { size: number | undefined; offset: number }>();
  #events = 0;

  constructor(name: string, context: Context, onDamage: (error: Error) => void) {
    this.name = name;
    this.#context = context;
    this.#onDamage = onDamage;
  }

  /** Whether a file that was read has gone or shrunk since. */
  hasLost(files: LogFile[]): boolean {
    const sizes = new Map(files.map(({ name, size }) => [name, size ?? 0]));
    return [...this.#files].some(([name, { size = 0 }]) => (sizes.get(name) ?? -1) < size);
  }

  /** The files that are new, or have grown. */
  unread(files: LogFile[]): LogFile[] {
    return files.filter(({ name, size }) => !this.#files.has(name) || this.#files.get(name)?.size !== size);
  }

  /** Reads the events that were not read before, and notes the restarts among them. */
  async readOn(files: LogFile[], visitor?: Visitor): Promise<Stretch[]> {
    const stretches: Stretch[] = [];
    for (const file of files) {
      const offset = this.#files.get(file.name)?.offset ?? 0;
      const position = this.#events;
      const visit = (event: Event): void => {
        const at = this.restarts.see(event);
        this.#events++;
        visitor?.visit(event, at);
      };
      const end = await this.#read(file, offset, visit, visitor);
      this.#files.set(file.name, { size: file.size, offset: end });
      if (this.#events > position) stretches.push({ file, offset, position, count: this.#events - position });
    }
    return stretches;
  }

  /** Goes over what `readOn` read once more, and over nothing that was logged since. */
  async readAgain(stretches: Stretch[], visitor: Visitor): Promise<void> {
    for (const { file, offset, position, count } of stretches) {
      let seen = 0;
      const visit = (event: Event): void => {
        if (seen < count) visitor.visit(event, position + seen++);
      };
      await this.#read(file, offset, visit, visitor);
      if (seen === count) continue;
      this.#onDamage(new FileError("CHANGED", `expected ${count} events again, found ${seen}`, { file: file.name }));
    }
  }

  /** Returns where it stopped. */
  async #read(
    file: LogFile,
    offset: number,
    visit: (event: Event) => void,
    visitor: Visitor | undefined,
  ): Promise<number> {
    const { options, terminal } = this.#context;
    const cursor = { offset };
    const pause = async (): Promise<void> => {
      terminal.progress(
        () => `${file.name}: ${sizeText(cursor.offset)}${file.size ? ` of ${sizeText(file.size)}` : ""}`,
      );
      await visitor?.pause?.();
    };
    const reading = { ...options.limits, growing: true, cursor, onDamage: this.#onDamage };
    // One broken file should not hide the other runs.
    await visitEvents(file.source, reading, visit, pause).catch((error) => this.#onDamage(faultOf(error)));
    return cursor.offset;
  }
}
