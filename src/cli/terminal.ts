import type { Writable } from "node:stream";
import { codeOf } from "../fs/errors.ts";
import type { InspectProgress } from "../inspect/context.ts";
import { progressText } from "../inspect/wording.ts";
import { printable } from "../reflect/printable.ts";

type Output = Writable & { isTTY?: boolean; columns?: number; rows?: number };

/** The part of `process` that the command uses. */
export interface Streams {
  stdin: AsyncIterable<Uint8Array>;
  stdout: Output;
  stderr: Output;
}

const BUFFER_CHARS = 0x10000;
/** Work that ends sooner than this shows no progress at all. */
const PROGRESS_MS = 250;
const ERASE_LINE = "\r\x1b[K";

function oneLine(text: string): string {
  return text
    .split("\n")
    .map((line) => line.trim())
    .join(" ");
}

function writeTo(stream: Output, data: string | Uint8Array): Promise<Error | null | undefined> {
  return new Promise((resolve) => stream.write(data, resolve));
}

/** Whether the reader of the output has seen enough, as `head` does. */
export function isClosedPipe(error: unknown): boolean {
  return codeOf(error) === "EPIPE";
}

/** A write's callback gets its failure. Without a listener, the stream would throw it as well. */
function leaveToCallback(): void {}

/** Buffered output that waits for a slow reader, with warnings and a line of progress beside it. */
export class Terminal {
  /** A failure has been reported, so the exit code is 1 even if the output's reader then leaves. */
  hasFailed = false;
  readonly #streams: Streams;
  #buffer = "";
  #lastWrite: Promise<void> = Promise.resolve();
  #failure: Error | null | undefined;
  #progressAt = Date.now();
  #showsProgress = false;

  constructor(streams: Streams) {
    this.#streams = streams;
    for (const stream of [streams.stdout, streams.stderr])
      stream.off("error", leaveToCallback).on("error", leaveToCallback);
  }

  get stdin(): AsyncIterable<Uint8Array> {
    return this.#streams.stdin;
  }

  /** Whether a person reads the output. */
  get isInteractive(): boolean {
    return this.#streams.stdout.isTTY === true;
  }

  get columns(): number {
    return this.#streams.stdout.columns || 80;
  }

  get rows(): number {
    return this.#streams.stdout.rows || 24;
  }

  async print(text: string): Promise<void> {
    await this.#lastWrite;
    if (this.#failure) throw this.#failure;
    // Lines go out as soon as the command has to wait for input.
    if (this.#buffer === "") setImmediate(() => this.#send());
    this.#buffer += text;
    if (this.#buffer.length >= BUFFER_CHARS) await this.flush();
  }

  async printBytes(bytes: Uint8Array): Promise<void> {
    this.#send();
    this.#write(bytes);
    await this.flush();
  }

  async flush(): Promise<void> {
    this.#eraseProgress();
    this.#send();
    await this.#lastWrite;
    if (this.#failure) throw this.#failure;
  }

  /** One line on standard error, after all that was printed before it. */
  warn(message: string): Promise<void> {
    return this.printAside(`tfwire: ${printable(oneLine(message))}\n`);
  }

  /** For text that has no place among the data on standard output. */
  async printAside(text: string): Promise<void> {
    this.#eraseProgress();
    this.#send();
    await writeTo(this.#streams.stderr, text);
  }

  /** Cheap enough to call for every item: it shows only a few times a second, and only on a terminal. */
  progress(progress: InspectProgress): void {
    const { stderr } = this.#streams;
    if (!stderr.isTTY || Date.now() - this.#progressAt < PROGRESS_MS) return;
    this.#progressAt = Date.now();
    this.#showsProgress = true;
    stderr.write(ERASE_LINE + printable(progressText(progress)).slice(1 - (stderr.columns || 80)));
  }

  #eraseProgress(): void {
    if (this.#showsProgress) this.#streams.stderr.write(ERASE_LINE);
    this.#showsProgress = false;
  }

  #send(): void {
    if (this.#buffer !== "") this.#write(this.#buffer);
    this.#buffer = "";
  }

  #write(data: string | Uint8Array): void {
    if (this.isInteractive) this.#eraseProgress();
    this.#lastWrite = writeTo(this.#streams.stdout, data).then((error) => {
      this.#failure ??= error;
    });
  }
}
