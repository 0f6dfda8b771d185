// The two places that a worker reads from: the command's server, and the files that the user chose.

import { FileError } from "../../files/file-error.ts";
import { hasRecordsName } from "../../files/find/names.ts";
import type { AbortOptions } from "../../files/io/abort.ts";
import { inBackground } from "../../files/io/concurrency.ts";
import type { Directory } from "../../files/io/directory.ts";
import { HttpClient, Requests } from "../../files/io/http/client.ts";
import { openUrl } from "../../files/io/http/directory.ts";
import { httpError, isAbsent, isForbidden } from "../../files/io/http/response.ts";
import { joinPath } from "../../files/io/paths.ts";
import { type RandomAccessFile, readUpTo } from "../../files/io/source.ts";
import { FILES, FOLDERS, type Listing } from "../protocol.ts";

const FIRST_PIECE_BYTES = 0x10000;
const LONGEST_PIECE_BYTES = 0x400000;

/**
 * Makes a pass over a file take ever longer pieces, each asked for while the one before is used. Most readers want only
 * the start, and one request for all of it would fill a slow tunnel before it could be cancelled.
 */
function inPieces(file: RandomAccessFile): RandomAccessFile {
  async function* stream(start: number, options?: AbortOptions): AsyncGenerator<Uint8Array> {
    let next: Promise<Uint8Array> | undefined;
    for (let offset = start, length = FIRST_PIECE_BYTES; offset < file.size; ) {
      const piece = await (next ?? readUpTo(file, offset, length, options));
      const isFirst = offset === start;
      offset += piece.length;
      length = Math.min(2 * length, LONGEST_PIECE_BYTES);
      // A reader that has come this far wants much more, which one request brings sooner than many.
      if (file.stream && length === LONGEST_PIECE_BYTES) {
        yield piece;
        return yield* file.stream(offset, options);
      }
      next = isFirst ? undefined : inBackground(readUpTo(file, offset, length, options));
      yield piece;
    }
  }
  const { latest } = file;
  return { ...file, stream, latest: latest && (async (options) => inPieces(await latest(options))) };
}

/** Names the file by its path, since its URL says nothing to the user and holds the token. */
function explain(error: unknown, file: string): never {
  if (!(error instanceof FileError) || error.code !== "IO") throw error;
  const { reason: given, cause } = error;
  const reason = isForbidden(error)
    ? "this may not be read, or is a link that leads outside the path that is served"
    : `${given} (is tfwire view still running?)`;
  throw new FileError("IO", reason, { file }, cause);
}

/** What `tfwire view PATH` serves at the page's address. */
export function servedDirectory(address: string): Directory {
  const client = new HttpClient(new URL(address), { retries: 2 });
  const urlOf = (kind: string, path: string): URL =>
    new URL([kind, ...joinPath(path).split("/").map(encodeURIComponent)].join("/"), address);

  async function listing(path: string, options?: AbortOptions): Promise<Listing | undefined> {
    try {
      const response = await new Requests(client, urlOf(FOLDERS, path), options).send(undefined);
      if (isAbsent(response)) return undefined;
      if (!response.ok) throw httpError(response, path);
      return await response.json();
    } catch (error) {
      explain(error, path);
    }
  }

  const entries = async (path: string, options?: AbortOptions) => (await listing(path, options))?.entries ?? [];
  return {
    async open(path, options = {}) {
      // A running job adds to its files of records, whose checksums would show a mix of two versions.
      const settings = { mayBePage: true, mayGrow: hasRecordsName(path) };
      const file = await openUrl(client, urlOf(FILES, path), settings, options).catch((error) => explain(error, path));
      return file && inPieces(file);
    },
    entries,
    list: async (path, options) => (await entries(path, options)).map(({ name }) => name),
    realPath: async (path) => (await listing(path))?.realPath,
  };
}

/** A browser refuses to read a file that has changed since it was chosen. */
export function chosenFile(name: string, file: File): RandomAccessFile {
  async function read(offset: number, length: number): Promise<Uint8Array> {
    try {
      return new Uint8Array(await file.slice(offset, offset + length).arrayBuffer());
    } catch (error) {
      const reason = "it cannot be read, and may have changed since it was chosen (choose it again)";
      throw new FileError("IO", reason, { file: name }, error);
    }
  }
  return inPieces({ name, size: file.size, read });
}
