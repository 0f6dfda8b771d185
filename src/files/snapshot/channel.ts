/** Items that can be waited for before they are taken. */
export interface Supply<T> {
  /** Resolves to false once there are no more. */
  hasNext(): Promise<boolean>;
  /** Call it after `hasNext`. */
  take(): T;
}

/** A bounded queue from one producer to one consumer. Once it has failed, both sides get the error. */
export class Channel<T> implements Supply<T> {
  // Two stacks, as `shift` on a long array takes time in proportion to its length.
  #incoming: T[] = [];
  #outgoing: T[] = [];
  readonly #capacity: number;
  #isClosed = false;
  #failure: { error: unknown } | undefined;
  readonly #waiting: (() => void)[] = [];

  constructor(capacity: number) {
    this.#capacity = capacity;
  }

  get #length(): number {
    return this.#incoming.length + this.#outgoing.length;
  }

  /** Waits for room. */
  async send(item: T): Promise<void> {
    await this.#until(() => this.#length < this.#capacity);
    this.#incoming.push(item);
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

  async hasNext(): Promise<boolean> {
    await this.#until(() => this.#length > 0 || this.#isClosed);
    return this.#length > 0;
  }

  take(): T {
    if (this.#outgoing.length === 0) [this.#outgoing, this.#incoming] = [this.#incoming.reverse(), this.#outgoing];
    this.#wake();
    return this.#outgoing.pop() as T;
  }

  async #until(isReady: () => boolean): Promise<void> {
    while (!this.#failure && !isReady()) await new Promise<void>((resolve) => this.#waiting.push(resolve));
    if (this.#failure) throw this.#failure.error;
  }

  #wake(): void {
    for (const resolve of this.#waiting.splice(0)) resolve();
  }
}
