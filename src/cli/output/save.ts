import { fstatSync, type Stats } from "node:fs";
import { realpath, writeFile } from "node:fs/promises";
import { basename, dirname } from "node:path";
import process from "node:process";
import { untilAborted } from "../../files/io/abort.ts";
import { mapLimited } from "../../files/io/concurrency.ts";
import type { Chunks } from "../../files/io/source.ts";
import { localDirectory } from "../../fs/directory.ts";
import type { Place } from "../../inspect/place.ts";
import type { CommandContext } from "../command.ts";
import { UsageError } from "../errors.ts";
import { isUrl, STANDARD_INPUT, statOf } from "../paths.ts";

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

const INTERRUPTS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

/** Lets a write clear up before Ctrl-C ends the process. A second Ctrl-C ends it at once. */
export async function interruptible<T>(write: (signal: AbortSignal) => Promise<T>): Promise<T> {
  const stop = new AbortController();
  let caught: NodeJS.Signals | undefined;
  function unlisten(): void {
    for (const name of INTERRUPTS) process.off(name, onInterrupt);
  }
  function onInterrupt(name: NodeJS.Signals): void {
    caught = name;
    unlisten();
    stop.abort();
  }
  for (const name of INTERRUPTS) process.on(name, onInterrupt);
  try {
    return await write(stop.signal);
  } finally {
    unlisten();
    if (caught) process.kill(process.pid, caught);
  }
}

/** Refuses to write over a file that the command reads, by whatever name or link. */
export async function checkNoInput(
  outputs: readonly string[],
  inputs: readonly Place[],
  { options, terminal }: CommandContext,
): Promise<void> {
  const idOf = (stats: Stats | undefined): string | undefined =>
    stats?.isFile() ? `${stats.dev}:${stats.ino}` : undefined;
  const written = new Set(await mapLimited(outputs, async (path) => idOf(await statOf(path))));
  const { fd } = terminal.stdin as { fd?: number };
  const names = [...inputs.map(({ root, path }) => root.labelOf(path)), options.schema ?? []].flat();
  for (const name of names.filter((each) => !isUrl(each))) {
    const id = idOf(
      name === STANDARD_INPUT && fd !== undefined ? fstatSync(fd) : await statOf(name).catch(() => undefined),
    );
    if (id && written.has(id)) throw new UsageError(`--output names the input itself: ${name}`);
  }
}

/** Writes a file all at once or not at all. A link keeps pointing at it, and it keeps its permissions. */
async function saveFile(path: string, chunks: Chunks): Promise<void> {
  const old = await statOf(path);
  // Renaming over a device or a pipe, such as /dev/null, would replace it.
  if (old && !old.isFile()) return writeFile(path, chunks);
  const target = old ? await realpath(path) : path;
  await interruptible((signal) =>
    localDirectory(dirname(target)).write(basename(target), untilAborted(chunks, signal)),
  );
}

/** Writes to the file that --output names, which must be none of the inputs, or else to standard output. */
export async function writeOutput(chunks: Chunks, inputs: readonly Place[], context: CommandContext): Promise<void> {
  const {
    options: { output = "-" },
    terminal,
  } = context;
  if (isUrl(output)) throw new UsageError("--output takes a path on this machine, not a URL");
  if (output === "-") {
    for await (const chunk of chunks) await terminal.printBytes(chunk);
    return;
  }
  await checkNoInput([output], inputs, context);
  await saveFile(output, chunks);
}
