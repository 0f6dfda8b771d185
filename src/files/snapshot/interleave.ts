import { Fifo } from "../io/concurrency.ts";

/** Items that can be waited for before they are taken. */
export interface Supply<T> {
  /** Resolves to false once there are no more. */
  hasNext(): Promise<boolean>;
  /** Call it after `hasNext`. */
  take(): T;
}

/** A bounded queue from one producer to one consumer. Once it has failed, both sides get the error. */
export class Channel<T> implements Supply<T> {
  readonly #items = new Fifo<T>();
  readonly #capacity: number;
  #isClosed = false;
  #failure: { error: unknown } | undefined;
  readonly #waiting: (() => void)[] = [];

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

  async hasNext(): Promise<boolean> {
    await this.#until(() => this.#items.length > 0 || this.#isClosed);
    return this.#items.length > 0;
  }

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

/** Starts reading at once, and keeps up to `count` values waiting. A failure comes after the values before it. */
function readingAhead<T>(values: AsyncIterable<T>, count: number): AsyncIterator<T> {
  const channel = new Channel<T>(count);
  async function fill(): Promise<void> {
    for await (const value of values) await channel.send(value);
  }
  const filling = fill();
  const stopped = filling.catch(() => {}).then(() => channel.close());
  return {
    async next() {
      return (await channel.hasNext()) ? { value: channel.take() } : { done: true, value: await filling };
    },
    async return() {
      channel.fail(new Error("The reader has left."));
      return { done: true, value: await stopped };
    },
  };
}

/**
 * TensorFlow's interleave. The slots are visited in turn: an empty one opens the next input, and each yields one
 * value or, if its input is used up, becomes empty and loses that turn. Each slot reads `readAhead` values early.
 */
export async function* interleave<T>(
  inputs: readonly (() => AsyncGenerator<T>)[],
  cycleLength: number,
  readAhead = 0,
): AsyncGenerator<T> {
  let opened = 0;

  function open(): AsyncIterator<T> | undefined {
    if (opened === inputs.length) return undefined;
    const values = inputs[opened++]();
    return readAhead > 0 ? readingAhead(values, readAhead) : values;
  }

  let slots = Array.from({ length: Math.min(cycleLength, inputs.length) }, open);
  try {
    while (slots.length > 0) {
      for (let turn = 0; turn < slots.length; turn++) {
        slots[turn] ??= open();
        const result = await slots[turn]?.next();
        if (result && !result.done) yield result.value;
        else slots[turn] = undefined;
      }
      if (opened === inputs.length) slots = slots.filter(Boolean);
    }
  } finally {
    await Promise.allSettled(slots.map((slot) => slot?.return?.()));
  }
}
