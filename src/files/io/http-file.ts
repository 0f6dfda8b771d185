import { maxBytesOf, type SizeOptions } from "../../options/limits.ts";
import { checkSize } from "../file-error.ts";
import type { AbortOptions } from "./abort.ts";
import { collect } from "./byte-queue.ts";
import { notFound } from "./directory.ts";
import { type HttpClient, urlName } from "./http-client.ts";
import { probe } from "./http-probe.ts";
import { type Remote, rangeOf } from "./http-range.ts";
import { shared } from "./shared.ts";
import { bytesFile, type RandomAccessFile, withShortcuts } from "./source.ts";
import { inTurn } from "./turns.ts";

export interface UrlOptions extends SizeOptions {
  /** Whether a web page is the file, and not what a host sends in place of a 404. */
  mayBePage: boolean;
  mayGrow?: boolean;
}

function rangedFile(remote: Remote, size: number): RandomAccessFile {
  return {
    name: urlName(remote.url),
    size,
    read(offset, length, options) {
      const read = (): Promise<Uint8Array> =>
        collect(rangeOf(remote, offset, Math.min(size, offset + length), options));
      return inTurn(remote.client, read, options?.signal);
    },
    stream: (offset, options) => rangeOf(remote, offset, size, options),
  };
}

/** On a server that ignores Range, each read would fetch all before it again. So the file is fetched once and kept. */
function keptFile(remote: Remote, size: number, { maxBytes }: SizeOptions): RandomAccessFile {
  const file = rangedFile(remote, size);
  let kept: Uint8Array | undefined;
  const load = shared(async (_: undefined, options) => {
    if (maxBytes !== undefined) checkSize("a file to keep in memory", size, { maxBytes }, { file: file.name });
    kept = await file.read(0, size, options);
    return kept;
  });
  return {
    ...file,
    read: async (offset, length, options) => (await load(undefined, options)).slice(offset, offset + length),
    async *stream(offset, options) {
      yield* kept ? [kept.subarray(offset)] : rangeOf(remote, offset, size, options);
    },
  };
}

/** A file whose size only its end tells. */
async function fetchedFile(remote: Remote, limits: SizeOptions, options: AbortOptions): Promise<RandomAccessFile> {
  const name = urlName(remote.url);
  const maxBytes = maxBytesOf(limits);
  async function* bounded(): AsyncGenerator<Uint8Array> {
    let size = 0;
    for await (const chunk of rangeOf(remote, 0, Number.POSITIVE_INFINITY, options)) {
      size += chunk.length;
      checkSize("a file to keep in memory", size, { maxBytes }, { file: name });
      yield chunk;
    }
  }
  const file = bytesFile(await collect(bounded()), name);
  // Those who opened it together share it, so each gets a copy.
  return { ...file, isDecoded: true, read: async (offset, length) => (await file.read(offset, length)).slice() };
}

/** The version that the server has now, or undefined if it has no such file. */
export async function openUrl(
  client: HttpClient,
  url: URL,
  settings: UrlOptions,
  options: AbortOptions,
): Promise<RandomAccessFile | undefined> {
  const found = await probe(client, url, options);
  if (!found || (found.isPage && !settings.mayBePage)) return undefined;
  const { version, hasRanges } = found;
  const remote = { client, url, version, mayGrow: settings.mayGrow ?? false };

  async function latest(reopening: AbortOptions = {}): Promise<RandomAccessFile> {
    const file = await openUrl(client, url, { ...settings, mayGrow: true }, reopening);
    if (file) return file;
    throw notFound(urlName(url));
  }

  if (version.size === undefined) return withShortcuts(await fetchedFile(remote, settings, options), { latest });
  return withShortcuts((hasRanges ? rangedFile : keptFile)(remote, version.size, settings), { latest });
}
