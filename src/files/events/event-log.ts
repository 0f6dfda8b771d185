import { Event } from "../../messages/summary/event.ts";
import { joinPath } from "../io/paths.ts";
import type { WritableDirectory } from "../io/writable-directory.ts";
import { FrameBuffer } from "../records/framing.ts";

/** Gathers encoded events, and stores them in one event file, or in several where it cannot append. */
export class EventLog {
  readonly #directory: WritableDirectory;
  readonly #stem: string;
  /** Every file starts with this. Without it, TensorBoard erases later points whenever a step goes backwards. */
  readonly #version: Uint8Array;
  readonly #pending: Uint8Array[] = [];
  #files = 0;
  #appendTo: string | undefined;
  #lastFlush: Promise<unknown> = Promise.resolve();

  constructor(directory: WritableDirectory, run: string) {
    const wallTime = Date.now() / 1000;
    this.#directory = directory;
    // TensorBoard reads the files whose names hold "tfevents", in the order of their names.
    this.#stem = joinPath(run, `events.out.tfevents.${wallTime.toFixed(3)}.${crypto.randomUUID().slice(0, 8)}`);
    this.#version = Event.encode(Event.create({ wallTime, what: { case: "fileVersion", value: "brain.Event:2" } }));
  }

  add(record: Uint8Array): void {
    this.#pending.push(record);
  }

  /** Flushes run one after another. One that fails keeps its events for the next. */
  flush(): Promise<void> {
    const flushing = this.#lastFlush.then(() => this.#store());
    this.#lastFlush = flushing.catch(() => {});
    return flushing;
  }

  async #store(): Promise<void> {
    const count = this.#pending.length;
    if (count === 0 && this.#files > 0) return;
    const appendTo = this.#appendTo;
    const path = appendTo ?? `${this.#stem}.${String(this.#files++).padStart(8, "0")}`;
    const frames = new FrameBuffer();
    if (!appendTo) frames.add(this.#version);
    for (const record of this.#pending) frames.add(record);
    // A failed append may leave half a record, so what follows it goes into a new file.
    this.#appendTo = undefined;
    await (appendTo ? this.#directory.append?.(path, frames.take()) : this.#directory.write(path, [frames.take()]));
    if (this.#directory.append) this.#appendTo = path;
    this.#pending.splice(0, count);
  }
}
