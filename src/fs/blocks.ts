/**
 * Copies chunks of any size into blocks of one size, apart from the last. The memory of a block is used again once
 * `kept` more have been asked for, so that so many can be worked on meanwhile.
 */
export async function* blocksOf(
  chunks: AsyncIterable<Uint8Array>,
  size: number,
  kept: number,
): AsyncGenerator<Uint8Array> {
  const ring: Uint8Array[] = [];
  let turn = 0;
  let filled = 0;
  for await (const chunk of chunks) {
    for (let at = 0; at < chunk.length; ) {
      ring[turn] ??= Buffer.allocUnsafeSlow(size);
      const part = chunk.subarray(at, at + size - filled);
      ring[turn].set(part, filled);
      at += part.length;
      filled += part.length;
      if (filled < size) break;
      yield ring[turn];
      turn = (turn + 1) % (kept + 1);
      filled = 0;
    }
  }
  if (filled > 0) yield ring[turn].subarray(0, filled);
}

/** Work that is awaited later. Its failure must not count as unhandled until then. */
export function inBackground<T>(work: Promise<T>): Promise<T> {
  work.catch(() => {});
  return work;
}
