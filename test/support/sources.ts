/** Yields the bytes in pieces of `size`, all in one buffer that it spoils after each. */
export async function* reusedChunks(bytes, size) {
  const buffer = new Uint8Array(size);
  for (let at = 0; at < bytes.length; at += size) {
    const piece = bytes.subarray(at, at + size);
    buffer.set(piece);
    yield buffer.subarray(0, piece.length);
    buffer.fill(0xa5);
  }
}

export const BROKEN = new Error("The source broke.");

/** Yields the items, then throws BROKEN. */
export async function* thenBreaks(items) {
  yield* items;
  throw BROKEN;
}

/** Yields the items, then never answers again. */
export async function* thenStalls(items) {
  yield* items;
  await new Promise(() => {});
}

/** An iterable that notes how many items were `taken` from it, and whether it `isClosed`. */
export function watched(items) {
  const input = {
    taken: 0,
    isClosed: false,
    async *[Symbol.asyncIterator]() {
      try {
        for await (const item of items) {
          input.taken++;
          yield item;
        }
      } finally {
        input.isClosed = true;
      }
    },
  };
  return input;
}

/** Lets everything happen that waits for no input or output. */
export const settle = () => new Promise((resolve) => setImmediate(resolve));
