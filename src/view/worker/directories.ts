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
import type { RandomAccessFile } from "../../files/io/source.ts";
import { FILES, FOLDERS, type Listing } from "../protocol.ts";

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
    open(path, options = {}) {
      // A running job adds to its files of records, whose checksums would show a mix of two versions.
      const settings = { mayBePage: true, mayGrow: hasRecordsName(path) };
      return openUrl(client, urlOf(FILES, path), settings, options).catch((error) => explain(error, path));
    },
    entries,
    list: async (path, options) => (await entries(path, options)).map(({ name }) => name),
    realPath: async (path) => (await listing(path))?.realPath,
  };
}

/** Each read is a trip to another process, so a pass over a file takes long pieces, and asks for the next early. */
const PIECE_BYTES = 0x200000;
const FIRST_BYTES = 0x10000;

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
  async function* stream(start: number): AsyncGenerator<Uint8Array> {
    // The first piece is short, since many readers want only the start.
    yield await read(start, FIRST_BYTES);
    let next: Promise<Uint8Array> | undefined;
    for (let offset = start + FIRST_BYTES; offset < file.size; offset += PIECE_BYTES) {
      const piece = await (next ?? read(offset, PIECE_BYTES));
      next = inBackground(read(offset + PIECE_BYTES, PIECE_BYTES));
      yield piece;
    }
  }
  return { name, size: file.size, read, stream };
}
