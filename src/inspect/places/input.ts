import { FileError } from "../../files/file-error.ts";
import { sourceChunks } from "../../files/io/chunks.ts";
import { bytesFile, type RandomAccessFile } from "../../files/io/source.ts";
import { concatBytes } from "../../wire/bytes.ts";
import { MAX_MESSAGE_BYTES } from "../../wire/constants.ts";
import type { Context } from "../context.ts";
import { sizeText } from "../report/wording.ts";

type Chunks = AsyncIterable<Uint8Array> & { name: string };

/** A file or a stream, which can be looked at several times before it is read. */
export interface Input {
  name: string;
  /** Reads from the start, as often as needed. Of a stream, all that this reads is kept. */
  peek(): Chunks;
  /** Reads from the start for the last time, keeping nothing and showing progress. */
  stream(): Chunks;
  /** For formats that are not read in order. A stream is read into memory. */
  file(): Promise<RandomAccessFile>;
}

function named(name: string, chunks: AsyncIterable<Uint8Array>): Chunks {
  return Object.assign(chunks, { name });
}

async function* withProgress(chunks: AsyncIterable<Uint8Array>, name: string, context: Context, size?: number) {
  let done = 0;
  for await (const chunk of chunks) {
    done += chunk.length;
    context.progress?.(() => `${name}: ${sizeText(done)}${size ? ` of ${sizeText(size)}` : ""}`);
    yield chunk;
  }
}

export function fileInput(name: string, file: RandomAccessFile, context: Context): Input {
  return {
    name,
    peek: () => named(name, sourceChunks(file, context.limits)),
    stream: () => named(name, withProgress(sourceChunks(file, context.limits), name, context, file.size)),
    file: async () => file,
  };
}

/** The caller closes `rest`, since a look at the start must leave it open. */
export function streamInput(name: string, rest: AsyncIterator<Uint8Array>, context: Context): Input {
  const kept: Uint8Array[] = [];
  let keptBytes = 0;
  let whole: RandomAccessFile | undefined;
  let failure: { error: unknown } | undefined;

  // A stream that has failed looks ended to the next reader, who would take it for a short file.
  function take(): Promise<IteratorResult<Uint8Array>> {
    if (failure) throw failure.error;
    return rest.next().catch((error) => {
      failure = { error };
      throw error;
    });
  }

  async function* read(keeps: boolean): AsyncGenerator<Uint8Array> {
    yield* kept;
    for (let next = await take(); !next.done; next = await take()) {
      if (keeps) {
        // A stream may reuse its chunks' memory.
        kept.push(new Uint8Array(next.value));
        keptBytes += next.value.length;
      }
      if (keptBytes > MAX_MESSAGE_BYTES) throw new FileError("TOO_LARGE", "only records can be piped in past 2 GiB");
      yield next.value;
    }
  }

  return {
    name,
    peek: () => named(name, read(true)),
    stream: () => named(name, withProgress(read(false), name, context)),
    async file() {
      for await (const _ of withProgress(read(true), name, context));
      whole ??= bytesFile(concatBytes(kept), name);
      return whole;
    },
  };
}
