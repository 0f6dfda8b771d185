import { untilAborted } from "../io/abort.ts";
import { streamChunks } from "../io/stream-chunks.ts";

/** Compresses with the platform's `CompressionStream`, taking chunks no faster than the output is taken. */
export async function* deflate(chunks: AsyncIterable<Uint8Array>, format: "GZIP" | "ZLIB"): AsyncGenerator<Uint8Array> {
  const { readable, writable } = new CompressionStream(format === "GZIP" ? "gzip" : "deflate");
  const writer = writable.getWriter();
  const stop = new AbortController();
  // workerd's stream takes any amount without waiting, so the feeding is held back here.
  let demand = Promise.resolve();
  let resume = (): void => {};

  async function feed(): Promise<void> {
    for await (const chunk of untilAborted(chunks, stop.signal)) {
      await writer.write(chunk as Uint8Array<ArrayBuffer>);
      await demand;
    }
    await writer.close();
  }

  const feeding = feed().catch((error) => stop.abort(error));
  try {
    for await (const chunk of untilAborted(streamChunks(readable), stop.signal)) {
      demand = new Promise((resolve) => {
        resume = resolve;
      });
      yield chunk;
      resume();
    }
    await feeding;
  } finally {
    stop.abort();
    resume();
    writer.abort().catch(() => {});
  }
}
