import { createReadStream } from "node:fs";
import { stat } from "node:fs/promises";
import { FileError } from "../../files/file-error.ts";
import { sourceChunks } from "../../files/io/chunks.ts";
import { bytesFile, type RandomAccessFile } from "../../files/io/source.ts";
import { localFile } from "../../fs/index.ts";
import { concatBytes } from "../../wire/bytes.ts";
import { MAX_MESSAGE_BYTES } from "../../wire/constants.ts";
import type { Context } from "../context.ts";
import { sizeText } from "../output/format.ts";
import type { Terminal } from "../terminal.ts";

type Chunks = AsyncIterable<Uint8Array> & { name: string };

/** A file, a pipe or standard input. */
export interface Input {
  name: string;
  /** Reads from the start, as often as needed. Of a pipe, all that this reads is kept. */
  peek(): Chunks;
  /** Reads from the start for the last time, keeping nothing and showing progress. */
  stream(): Chunks;
  /** For formats that are not read in order. A pipe is read into memory. */
  file(): Promise<RandomAccessFile>;
}

export function displayName(path: string): string {
  return path === "-" ? "standard input" : path;
}

function named(name: string, chunks: AsyncIterable<Uint8Array>): Chunks {
  return Object.assign(chunks, { name });
}

async function* withProgress(chunks: AsyncIterable<Uint8Array>, name: string, terminal: Terminal, size?: number) {
  let done = 0;
  for await (const chunk of chunks) {
    done += chunk.length;
    terminal.progress(() => `${name}: ${sizeText(done)}${size ? ` of ${sizeText(size)}` : ""}`);
    yield chunk;
  }
}

export function fileInput(name: string, terminal: Terminal): Input {
  const file = localFile(name);
  return {
    name,
    peek: () => named(name, sourceChunks(file)),
    stream: () => named(name, withProgress(sourceChunks(file), name, terminal, file.size)),
    file: async () => file,
  };
}

function pipeInput(name: string, pipe: AsyncIterable<Uint8Array>, terminal: Terminal): Input {
  const rest = pipe[Symbol.asyncIterator]();
  const kept: Uint8Array[] = [];
  let keptBytes = 0;
  let whole: RandomAccessFile | undefined;

  async function* read(keeps: boolean): AsyncGenerator<Uint8Array> {
    yield* kept;
    for (let next = await rest.next(); !next.done; next = await rest.next()) {
      if (keeps) {
        kept.push(next.value);
        keptBytes += next.value.length;
      }
      if (keptBytes > MAX_MESSAGE_BYTES) throw new FileError("TOO_LARGE", "only records can be piped in past 2 GiB");
      yield next.value;
    }
  }

  return {
    name,
    peek: () => named(name, read(true)),
    stream: () => named(name, withProgress(read(false), name, terminal)),
    async file() {
      for await (const _ of withProgress(read(true), name, terminal));
      whole ??= bytesFile(concatBytes(kept), name);
      return whole;
    },
  };
}

export async function openInput(path: string, { terminal }: Context): Promise<Input> {
  if (path === "-") return pipeInput(displayName(path), terminal.stdin, terminal);
  return (await stat(path)).isFile() ? fileInput(path, terminal) : pipeInput(path, createReadStream(path), terminal);
}
