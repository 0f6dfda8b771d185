import { mismatch } from "../../wire/errors.ts";
import { isBytes } from "../../wire/kinds.ts";
import { FileError } from "../file-error.ts";
import { type AbortOptions, untilAborted } from "./abort.ts";
import { makeOffer, offerFor } from "./offers.ts";
import { type OpenedSource, openSource } from "./open-source.ts";
import { type RandomAccessFile, readUpTo, type Source } from "./source.ts";
import type { SpareOptions } from "./spares.ts";

export const CHUNK_BYTES = 0x40000;

function endsEarly(expected: number, found: number): FileError {
  return new FileError("TRUNCATED", `expected at least ${expected} bytes, found ${found}`);
}

async function* rangeChunks(file: RandomAccessFile, start: number, options: AbortOptions): AsyncGenerator<Uint8Array> {
  for (let offset = start; offset < file.size; offset += CHUNK_BYTES) {
    yield readUpTo(file, offset, CHUNK_BYTES, options);
  }
}

/**
 * Leaves out the first bytes, and cuts long chunks so that whoever copies them holds little at a time. The chunks
 * begin at the place `start`, and must reach the place `end`.
 */
export async function* skipBytes(
  chunks: AsyncIterable<Uint8Array>,
  count: number,
  { start = 0, end = count } = {},
): AsyncGenerator<Uint8Array> {
  let seen = 0;
  for await (const chunk of chunks) {
    if (!isBytes(chunk)) throw new FileError("UNSUPPORTED", mismatch("a chunk of bytes, as a Uint8Array", chunk));
    const { length } = chunk;
    for (let at = Math.max(0, count - seen); at < length; at += CHUNK_BYTES) yield chunk.subarray(at, at + CHUNK_BYTES);
    seen += length;
  }
  if (start + seen < end) throw endsEarly(end, start + seen);
}

/** The bytes of a source from `offset` on. Each chunk is valid until the next is asked for. */
export async function* chunksOf(
  { file, stream }: OpenedSource,
  { signal, spares }: AbortOptions & SpareOptions = {},
  offset = 0,
): AsyncGenerator<Uint8Array> {
  if (!file) return yield* skipBytes(untilAborted(stream, signal), offset);
  const { size } = file;
  if (offset > size) throw endsEarly(offset, size);
  const chunks =
    file.reusedChunks?.(offset, spares) ?? file.stream?.(offset, { signal }) ?? rangeChunks(file, offset, { signal });
  yield* skipBytes(untilAborted(chunks, signal), 0, { start: offset, end: size });
}

/** Like `chunksOf`, for a source that is read once and has not been opened. */
export async function* sourceChunks(source: Source, options?: AbortOptions, offset = 0): AsyncGenerator<Uint8Array> {
  yield* chunksOf(openSource(source), options, offset);
}

/** A stream that asks for each chunk only when its reader does. */
export function toStream(chunks: AsyncGenerator<Uint8Array>): ReadableStream<Uint8Array> {
  const stream: ReadableStream<Uint8Array> = new ReadableStream(
    {
      async pull(controller) {
        makeOffer(chunks, offerFor(stream));
        const { done, value } = await chunks.next();
        if (done) controller.close();
        else controller.enqueue(value);
      },
      async cancel() {
        await chunks.return(undefined);
      },
    },
    { highWaterMark: 0 },
  );
  return stream;
}
