// Where a thing is, and how its bytes are read.

import { FileError } from "../files/file-error.ts";
import { Finder } from "../files/find/finder.ts";
import { sourceChunks } from "../files/io/byte-queue.ts";
import { type AnyDirectory, type Directory, findFile, listNames } from "../files/io/directory.ts";
import {
  bytesFile,
  nameOf,
  type OpenedSource,
  openSource,
  type RandomAccessFile,
  type ReadOptions,
  type Source,
  wrapFile,
} from "../files/io/source.ts";
import { DirectoryView } from "../files/io/versions.ts";
import { concatBytes } from "../wire/bytes.ts";
import { MAX_MESSAGE_BYTES } from "../wire/constants.ts";
import type { Context } from "./context.ts";

/** A directory that is being looked at. */
export interface Root {
  finder: Finder;
  /** What reports call a path in it, or the name that it gives a file. */
  labelOf(file: string): string;
}

/** A path in a directory, or a source with nothing around it. */
export interface Place {
  root: Root;
  path: string;
  /** As reports show it. */
  label: string;
  /** The bytes, if they are at hand. A stream can be read only once. */
  source?: Source | undefined;
  /** The number of records that something states for it. */
  length?: number | undefined;
}

export function placeAt(root: Root, path: string): Place {
  return { root, path, label: root.labelOf(path) };
}

/** A file or a stream with nothing around it. */
export function sourcePlace(source: Source, limits: ReadOptions, label = nameOf(source) ?? "input"): Place {
  const finder = new Finder(new DirectoryView({ open: () => undefined }), limits);
  return { root: { finder, labelOf: () => label }, path: label, label, source };
}

/** The root of a directory. Its files are named from there, so that faults are too. */
export function directoryPlace(directory: AnyDirectory, limits: ReadOptions): Place {
  const renamed: Directory = {
    async open(path, options) {
      const file = await findFile(directory, path, options);
      return file && wrapFile(file, path);
    },
    list: directory.list && ((path, options) => listNames(directory, path, options)),
    entries: directory.entries?.bind(directory),
    realPath: directory.realPath?.bind(directory),
  };
  return placeAt({ finder: new Finder(new DirectoryView(renamed), limits), labelOf: (file) => file || "." }, "");
}

/** A file or a stream, which can be looked at several times before it is read. */
export interface Input {
  /** Reads from the start, as often as needed. Of a stream, all that this reads is kept. */
  peek(): AsyncIterable<Uint8Array>;
  /** To read from the start for the last time, keeping nothing. */
  source(): OpenedSource;
  /** For formats that are not read in order. A stream is read into memory. */
  file(): Promise<RandomAccessFile>;
}

export function fileInput(file: RandomAccessFile, { limits }: Context): Input {
  return {
    peek: () => sourceChunks(file, limits),
    source: () => openSource(file),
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
    peek: () => read(true),
    source: () => ({ name, stream: read(false) }),
    async file() {
      for await (const _ of read(true)) context.onProgress?.({ file: name, unit: "byte", done: keptBytes });
      whole ??= bytesFile(concatBytes(kept), name);
      return whole;
    },
  };
}
