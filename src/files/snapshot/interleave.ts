import { Channel } from "./channel.ts";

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
