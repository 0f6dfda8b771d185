/** A bounded queue from one producer to one consumer. Once it has failed, both sides get the error. */
export class Channel<T> {
  readonly #items: T[] = [];
  readonly #capacity: number;
  #isClosed = false;
  #failure: { error: unknown } | undefined;
  #waiting: (() => void)[] = [];

  constructor(capacity: number) {
    this.#capacity = capacity;
  }

  /** Waits for room. */
  async send(item: T): Promise<void> {
    await this.#until(() => this.#items.length < this.#capacity);
    this.#items.push(item);
    this.#wake();
  }

  close(): void {
    this.#isClosed = true;
    this.#wake();
  }

  fail(error: unknown): void {
    this.#failure ??= { error };
    this.#wake();
  }

  /** Waits for an item. Resolves to false if the channel is closed and empty. */
  async hasNext(): Promise<boolean> {
    await this.#until(() => this.#items.length > 0 || this.#isClosed);
    return this.#items.length > 0;
  }

  /** Call it after `hasNext`. */
  take(): T {
    this.#wake();
    return this.#items.shift() as T;
  }

  async #until(isReady: () => boolean): Promise<void> {
    while (!this.#failure && !isReady()) await new Promise<void>((resolve) => this.#waiting.push(resolve));
    if (this.#failure) throw this.#failure.error;
  }

  #wake(): void {
    for (const resolve of this.#waiting.splice(0)) resolve();
  }
}
