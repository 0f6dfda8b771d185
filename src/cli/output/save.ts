import { realpath, writeFile } from "node:fs/promises";
import { dirname } from "node:path";
import { sourceChunks } from "../../files/io/chunks.ts";
import { replaceFile } from "../../fs/write.ts";
import type { Context } from "../context.ts";
import { statOf } from "../disk.ts";

export type Chunks = Iterable<Uint8Array> | AsyncIterable<Uint8Array>;

const CHUNK_CHARS = 0x40000;

/** Texts in pieces as UTF-8, in chunks that are worth a write each. */
export async function* encoded(
  texts: Iterable<Iterable<string>> | AsyncIterable<Iterable<string>>,
): AsyncGenerator<Uint8Array> {
  let chunk = "";
  try {
    for await (const pieces of texts) {
      for (const piece of pieces) {
        chunk += piece;
        if (chunk.length < CHUNK_CHARS) continue;
        yield Buffer.from(chunk);
        chunk = "";
      }
    }
  } catch (error) {
    // What came before a fault is still worth seeing.
    yield Buffer.from(chunk);
    throw error;
  }
  yield Buffer.from(chunk);
}

/** Writes a file all at once or not at all. A link keeps pointing at it, and it keeps its permissions. */
async function saveFile(path: string, chunks: Chunks): Promise<void> {
  const old = await statOf(path);
  // Renaming over a device or a pipe, such as /dev/null, would replace it.
  if (old && !old.isFile()) return writeFile(path, chunks);
  const target = old ? await realpath(path) : path;
  await replaceFile(target, sourceChunks(chunks), dirname(target));
}

/** Writes to the file that --output names, or else to standard output. */
export async function writeOutput(chunks: Chunks, { options: { output = "-" }, terminal }: Context): Promise<void> {
  if (output !== "-") return saveFile(output, chunks);
  for await (const chunk of chunks) await terminal.printBytes(chunk);
}
