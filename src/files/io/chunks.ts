import { mismatch } from "../../wire/errors.ts";
import { isBytes } from "../../wire/kinds.ts";
import { FileError } from "../file-error.ts";
import { type AbortOptions, untilAborted } from "./abort.ts";
import { nameOf, type RandomAccessFile, randomAccess, readUpTo, type Source, type Stream } from "./source.ts";

export const CHUNK_BYTES = 0x40000;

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

export async function httpError(response: Response, file: string | undefined): Promise<FileError> {
  await response.body?.cancel();
  const code = response.status === 404 ? "NOT_FOUND" : "IO";
  return new FileError(code, `expected a file, found HTTP status ${response.status}`, { file });
}

async function* rangeChunks(file: RandomAccessFile, start: number, options: AbortOptions): AsyncGenerator<Uint8Array> {
  for (let offset = start; offset < file.size; offset += CHUNK_BYTES) {
    yield readUpTo(file, offset, CHUNK_BYTES, options);
  }
}

async function iterableOf(source: Stream): Promise<AsyncIterable<Uint8Array> | Iterable<Uint8Array>> {
  if (typeof source === "object" && source !== null) {
    if ("getReader" in source) return streamChunks(source);
    if (Symbol.asyncIterator in source || Symbol.iterator in source) return source;
    if ("ok" in source && !source.ok) throw await httpError(source, nameOf(source));
    if ("ok" in source) return source.body ? streamChunks(source.body) : [];
  }
  const expected = "bytes, a Blob, a Response, a stream or a file such as localFile(path)";
  throw new FileError("UNSUPPORTED", mismatch(expected, source));
}

/** Leaves out the first bytes, and cuts long chunks so that whoever copies them holds little at a time. */
export async function* skipBytes(chunks: AsyncIterable<Uint8Array>, count: number): AsyncGenerator<Uint8Array> {
  let toSkip = count;
  for await (const chunk of chunks) {
    if (!isBytes(chunk)) throw new FileError("UNSUPPORTED", mismatch("a chunk of bytes", chunk));
    for (let at = toSkip; at < chunk.length; at += CHUNK_BYTES) yield chunk.subarray(at, at + CHUNK_BYTES);
    toSkip = Math.max(0, toSkip - chunk.length);
  }
  if (toSkip > 0) throw new FileError("TRUNCATED", `expected at least ${count} bytes, found ${count - toSkip}`);
}

/** The bytes of a source from `offset` on. Each chunk is valid until the next is asked for. */
export async function* sourceChunks(
  source: Source,
  { signal }: AbortOptions = {},
  offset = 0,
): AsyncGenerator<Uint8Array> {
  const file = randomAccess(source);
  if (file && offset > file.size) {
    throw new FileError("TRUNCATED", `expected at least ${offset} bytes, found ${file.size}`);
  }
  const chunks = file
    ? (file.stream?.(offset, { signal }) ?? rangeChunks(file, offset, { signal }))
    : await iterableOf(source as Stream);
  yield* skipBytes(untilAborted(chunks, signal), file ? 0 : offset);
}

/** A stream that asks for each chunk only when its reader does. */
export function toStream(chunks: AsyncGenerator<Uint8Array>): ReadableStream<Uint8Array> {
  return new ReadableStream(
    {
      async pull(controller) {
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
}
