/** Asks for a result now, and keeps a failure from counting as unhandled before its turn comes. */
function early<T>(iterator: AsyncIterator<T>): Promise<IteratorResult<T>> {
  const result = iterator.next();
  result.catch(() => {});
  return result;
}

interface Slot<T> {
  iterator: AsyncGenerator<T>;
  ahead: Promise<IteratorResult<T>>[];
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

  function open(): Slot<T> | undefined {
    if (opened === inputs.length) return undefined;
    const iterator = inputs[opened++]();
    return { iterator, ahead: Array.from({ length: readAhead }, () => early(iterator)) };
  }

  const slots = Array.from({ length: Math.min(cycleLength, inputs.length) }, open);
  try {
    for (let turn = 0, unfinished = inputs.length; unfinished > 0; turn = (turn + 1) % slots.length) {
      slots[turn] ??= open();
      const slot = slots[turn];
      if (!slot) continue;
      if (readAhead > 0) slot.ahead.push(early(slot.iterator));
      const { done, value } = await (slot.ahead.shift() ?? slot.iterator.next());
      if (done) {
        slots[turn] = undefined;
        unfinished--;
      } else {
        yield value;
      }
    }
  } finally {
    await Promise.allSettled(slots.map((slot) => slot?.iterator.return(undefined)));
  }
}
