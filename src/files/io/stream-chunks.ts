/** Unlike a stream's own iterator, this one can cancel while a read is waiting. */
export function streamChunks(stream: ReadableStream<Uint8Array>): AsyncIterable<Uint8Array> {
  return {
    [Symbol.asyncIterator]() {
      const reader = stream.getReader();
      return {
        next: () => reader.read() as Promise<IteratorResult<Uint8Array>>,
        async return() {
          const cancelling = reader.cancel();
          reader.releaseLock();
          // One branch of a tee settles its cancel only with the other, so this does not wait.
          cancelling.catch(() => {});
          return { done: true, value: undefined };
        },
      };
    },
  };
}
