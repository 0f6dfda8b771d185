// Stores the events of one writer, in time and without losing any silently.

import { Event } from "../../messages/summary/event.ts";
import { printable } from "../../reflect/printable.ts";
import { LONGEST_TIMER_MS } from "../io/abort.ts";
import type { WritableDirectory } from "../io/directory.ts";
import { joinPath } from "../io/paths.ts";
import { FrameBuffer } from "../records/framing.ts";

interface Host {
  exitCode?: number | string | undefined;
  on(event: "exit", listener: () => void): void;
  off(event: "exit", listener: () => void): void;
}

/** Workers and pages have none, and no exit code either. */
const host = (): Host | undefined => (globalThis as { process?: Host }).process;

/** The logs that hold events of whose loss the program would not know. */
const unstored = /* @__PURE__ */ new Set<EventLog>();

function beforeExit(): void {
  for (const log of unstored) log.storeAtExit();
}

/** Gathers encoded events, and stores them in one event file, or in several where it cannot append. */
export class EventLog {
  readonly #directory: WritableDirectory;
  readonly #stem: string;
  /** Every file starts with this. Without it, TensorBoard's Python loaders take a log for one from before 2016. */
  readonly #version: Uint8Array;
  readonly #flushMs: number;
  readonly #pending: Uint8Array[] = [];
  #files = 0;
  #appends: boolean;
  #appendTo: string | undefined;
  /** The store that is under way, and those that wait for it. */
  #storing: Promise<void> | undefined;
  #timer: ReturnType<typeof setTimeout> | undefined;
  #dueAt = Number.POSITIVE_INFINITY;
  /** Nobody awaits a store that was not asked for, so its failure waits here for the next call. */
  #unreported: { error: unknown } | undefined;

  constructor(directory: WritableDirectory, run: string, flushMs: number) {
    const wallTime = Date.now() / 1000;
    this.#directory = directory;
    this.#flushMs = flushMs;
    this.#appends = directory.append !== undefined;
    // TensorBoard reads the files whose names hold "tfevents", in the order of their names.
    this.#stem = joinPath(run, `events.out.tfevents.${wallTime.toFixed(3)}.${crypto.randomUUID().slice(0, 8)}`);
    this.#version = Event.encode(Event.create({ wallTime, what: { case: "fileVersion", value: "brain.Event:2" } }));
  }

  /** Keeps the event, and then throws the failure of an earlier store that nobody has heard of. */
  add(record: Uint8Array): void {
    this.#pending.push(record);
    this.#watchExit(true);
    const failure = this.#unreported;
    this.#unreported = undefined;
    // A loop that never yields to the event loop keeps the timer from firing.
    if (Date.now() > this.#dueAt) this.#flushUnasked();
    else if (!this.#timer && Number.isFinite(this.#flushMs)) {
      this.#dueAt = Date.now() + this.#flushMs;
      this.#timer = setTimeout(() => this.#flushUnasked(), Math.min(this.#flushMs, LONGEST_TIMER_MS));
    }
    if (failure) throw failure.error;
  }

  /** Stores run one after another. One that fails keeps its events for the next. */
  async flush(): Promise<void> {
    try {
      await this.#storeNext();
      this.#unreported = undefined;
    } catch (error) {
      this.#watchExit(false);
      throw error;
    }
  }

  /** Only a directory that appends at once can still store anything. */
  storeAtExit(): void {
    if (!this.#storing && this.#appends) this.#flushUnasked();
    const running = host();
    if (this.#pending.length === 0 || !running) return;
    const cause = (this.#unreported?.error as Error | undefined)?.message ?? "await close() first";
    console.error(printable(`tfwire: logged events were not stored (${this.#pending.length} in all): ${cause}`));
    running.exitCode ||= 1;
  }

  #watchExit(isNeeded: boolean): void {
    if (isNeeded && unstored.size === 0) host()?.on?.("exit", beforeExit);
    if (isNeeded) unstored.add(this);
    else if (unstored.delete(this) && unstored.size === 0) host()?.off?.("exit", beforeExit);
  }

  #flushUnasked(): void {
    const keep = (error: unknown): void => {
      this.#unreported = { error };
    };
    try {
      this.#storeNext()?.catch(keep);
    } catch (error) {
      keep(error);
    }
  }

  /** It gives no promise if the events are stored already. */
  #storeNext(): Promise<void> | undefined {
    clearTimeout(this.#timer);
    [this.#timer, this.#dueAt] = [undefined, Number.POSITIVE_INFINITY];
    const stored = this.#storing ? this.#storing.then(() => this.#store()) : this.#store();
    const settled: Promise<void> | undefined = stored
      ?.catch(() => {})
      .then(() => {
        if (this.#storing === settled) this.#storing = undefined;
      });
    this.#storing = settled;
    return stored;
  }

  #store(appends = this.#appends): Promise<void> | undefined {
    const count = this.#pending.length;
    if (count === 0 && this.#files > 0) return undefined;
    const directory = this.#directory;
    const appendTo = this.#appendTo;
    const path = appendTo ?? `${this.#stem}.${String(this.#files++).padStart(8, "0")}`;
    const frames = new FrameBuffer();
    if (!appendTo) frames.add(this.#version);
    for (const record of this.#pending) frames.add(record);

    const succeed = (): undefined => {
      this.#appends = appends;
      if (appends) this.#appendTo = path;
      this.#pending.splice(0, count);
      if (this.#pending.length === 0) this.#watchExit(false);
    };
    // A failed append may leave half a record, and a bucket mount may refuse every one. So the events go to a new file.
    const fail = (error: unknown): Promise<void> | undefined => {
      this.#appendTo = undefined;
      if (appends) return this.#store(appendTo !== undefined);
      throw error;
    };
    let writing: Promise<void> | void;
    try {
      writing = appends ? directory.append?.(path, frames.take()) : directory.write(path, [frames.take()]);
    } catch (error) {
      return fail(error);
    }
    return writing ? writing.then(succeed, fail) : succeed();
  }
}
