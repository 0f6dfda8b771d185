/**
 * A signal for each of several jobs that run at once. All follow the caller's, which so gets one listener: Node warns
 * of more than ten.
 */
export class Stops {
  readonly #signal: AbortSignal | undefined;
  readonly #controllers = new Set<AbortController>();
  readonly #onAbort = (): void => this.close(this.#signal?.reason);

  constructor(signal: AbortSignal | undefined) {
    signal?.throwIfAborted();
    signal?.addEventListener("abort", this.#onAbort);
    this.#signal = signal;
  }

  /** A job's signal, and what to call once that job has ended. */
  add(): [AbortSignal, () => void] {
    const controller = new AbortController();
    if (this.#signal?.aborted) controller.abort(this.#signal.reason);
    this.#controllers.add(controller);
    return [controller.signal, () => this.#controllers.delete(controller)];
  }

  /** Aborts the jobs that have not ended. */
  close(reason?: unknown): void {
    this.#signal?.removeEventListener("abort", this.#onAbort);
    for (const controller of this.#controllers) controller.abort(reason);
  }
}
