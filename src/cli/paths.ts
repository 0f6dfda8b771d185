// What the user may type for a path: a file or a folder, a URL, a pattern, or a dash.

import { createReadStream, type Stats } from "node:fs";
import { open, realpath, rm, stat } from "node:fs/promises";
import { tmpdir } from "node:os";
import { isAbsolute, join, parse, relative, resolve, sep } from "node:path";
import { entryFor } from "../files/collections.ts";
import { hideSecrets } from "../files/file-error.ts";
import { Finder } from "../files/find/finder.ts";
import { sourceChunks } from "../files/io/byte-queue.ts";
import { shared } from "../files/io/concurrency.ts";
import { HttpClient, urlName } from "../files/io/http/client.ts";
import { openUrl } from "../files/io/http/directory.ts";
import { joinPath, parentOf } from "../files/io/paths.ts";
import { type RandomAccessFile, type ReadOptions, randomAccess, type Source, wrapFile } from "../files/io/source.ts";
import { DirectoryView } from "../files/io/versions.ts";
import { localDirectory } from "../fs/directory.ts";
import { onDisk, unlessAbsent } from "../fs/errors.ts";
import { type Place, sourcePlace } from "../inspect/place.ts";
import type { Operand } from "../inspect/selection.ts";
import { show } from "../wire/errors.ts";
import { UsageError } from "./errors.ts";
import type { Terminal } from "./terminal.ts";

/** What reports call `-`. */
export const STANDARD_INPUT = "standard input";

export function isUrl(path: string): boolean {
  return /^https?:\/\//i.test(path);
}

function urlOf(path: string): URL {
  if (URL.canParse(path)) return new URL(path);
  throw new UsageError(`${show(hideSecrets(path))} is no valid URL`);
}

export function statOf(path: string): Promise<Stats | undefined> {
  return unlessAbsent(path, stat(path));
}

/**
 * A server's files, by paths that are spelled as in the URL. A signature holds for just that spelling, so only the names
 * that we add are escaped. The URL's query goes with each request, and shows in no report.
 */
function urlOperand(url: URL, limits: ReadOptions): Operand {
  const path = joinPath(url.pathname.replace(/^\/+/, ""));
  if (path.includes("*")) {
    throw new UsageError("HTTP cannot list a folder, so a URL takes no *: name the shards as in train.tfrecord@8");
  }
  const client = new HttpClient(url, {});

  function urlFor(file: string): URL {
    let typed = 0;
    while (typed < path.length && path[typed] === file[typed]) typed++;
    const added = file.slice(typed).split("/").map(encodeURIComponent).join("/");
    return file === path ? url : Object.assign(new URL(url), { pathname: `/${file.slice(0, typed)}${added}` });
  }

  const openShared = shared(
    (file: string, options) => openUrl(client, urlFor(file), { mayBePage: file === path }, options),
    { keeps: false },
  );
  const isFolder = url.pathname.endsWith("/");
  const view = new DirectoryView({
    open: (file, options) => (isFolder && file === path ? undefined : openShared(file, options)),
  });
  // Telling a format means asking for files that may be absent.
  view.isSearching = true;
  const labelOf = (file: string): string => (isUrl(file) ? file : urlName(urlFor(file)));
  return { root: { finder: new Finder(view, limits), labelOf }, path, start: parentOf(path), label: urlName(url) };
}

/** The files that one look at the user's paths sees. Each folder is listed once, however many paths lie in it. */
export class Paths {
  readonly #stdin: AsyncIterable<Uint8Array>;
  readonly #limits: ReadOptions;
  /** By the top of the file system, of which Windows has several. */
  readonly #finders = new Map<string, Finder>();

  constructor(stdin: AsyncIterable<Uint8Array>, limits: ReadOptions) {
    this.#stdin = stdin;
    this.#limits = limits;
  }

  /** Another look, which sees what has changed since. */
  afresh(): Paths {
    return new Paths(this.#stdin, this.#limits);
  }

  async operand(typed: string): Promise<Operand> {
    if (isUrl(typed)) return urlOperand(urlOf(typed), this.#limits);
    if (typed === "-") return { ...sourcePlace(this.#stdin, this.#limits, STANDARD_INPUT), start: "" };
    const stats = await statOf(typed).catch(() => undefined);
    if (!stats || stats.isFile() || stats.isDirectory()) return this.#onDisk(typed);
    // Opening a pipe may wait forever, so that is left until it is read.
    const source = { [Symbol.asyncIterator]: () => createReadStream(typed)[Symbol.asyncIterator]() };
    return { ...sourcePlace(source, this.#limits, typed), start: "" };
  }

  /** The directory is the whole disk, since a file may belong to a folder above the working one. */
  async #onDisk(typed: string): Promise<Operand> {
    // The system takes `link/..` for the folder above the link's target.
    const [, climb = ""] = /^((?:.*[/\\])?\.\.)(?:[/\\]|$)/s.exec(typed) ?? [];
    const from = climb ? await realpath(climb).catch(() => resolve(climb)) : resolve(parse(typed).root);
    const top = parse(from).root;
    const inside = (absolute: string): string => relative(top, absolute).replaceAll(sep, "/");
    const finder = entryFor(this.#finders, top, () => new Finder(new DirectoryView(localDirectory(top)), this.#limits));

    function labelOf(file: string): string {
      const absolute = resolve(top, file);
      const label = isAbsolute(typed) ? absolute : relative(".", absolute) || ".";
      // Bare, it would mean standard input.
      return label === "-" ? "./-" : label;
    }
    const rest = typed.slice(climb ? climb.length : parse(typed).root.length);
    return { root: { finder, labelOf }, path: inside(join(from, rest)), start: inside(from), label: typed };
  }
}

/** Gives `use` a file that can be read twice. A pipe is first copied to the disk, so that memory stays flat. */
export async function withRereadable(
  source: Source,
  name: string,
  terminal: Terminal,
  use: (file: RandomAccessFile) => Promise<void>,
): Promise<void> {
  const file = randomAccess(source);
  if (file) return use(file);
  await withScratchFile(async (scratch) => {
    for await (const chunk of sourceChunks(source)) {
      await scratch.append(chunk);
      terminal.progress({ file: name, unit: "byte", done: scratch.size });
    }
    await use(wrapFile(scratch, name));
  });
}

/** Like `withRereadable`, for the sources of some places. */
export async function withRereadablePlaces(
  places: readonly Place[],
  terminal: Terminal,
  use: (places: readonly Place[]) => Promise<void>,
): Promise<void> {
  const at = places.findIndex(({ source }) => source && !randomAccess(source));
  if (at < 0) return use(places);
  const place = places[at];
  await withRereadable(place.source as Source, place.label, terminal, (source) =>
    withRereadablePlaces(places.with(at, { ...place, source }), terminal, use),
  );
}

export interface ScratchFile extends RandomAccessFile {
  append(bytes: Uint8Array): Promise<void>;
}

/** A file in the system's folder for temporary files. It has no name there, so it goes however the process ends. */
export async function withScratchFile<T>(use: (file: ScratchFile) => Promise<T>): Promise<T> {
  const path = join(tmpdir(), `tfwire-${crypto.randomUUID()}`);
  const handle = await onDisk(path, open(path, "wx+", 0o600));
  try {
    await rm(path);
    const file = {
      size: 0,
      async append(bytes: Uint8Array): Promise<void> {
        await onDisk(path, handle.appendFile(bytes));
        file.size += bytes.length;
      },
      async read(offset: number, length: number): Promise<Uint8Array> {
        const { buffer, bytesRead } = await onDisk(path, handle.read(new Uint8Array(length), 0, length, offset));
        return buffer.subarray(0, bytesRead);
      },
    };
    return await use(file);
  } finally {
    await handle.close();
  }
}
