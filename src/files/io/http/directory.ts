import { maxBytesOf, type SizeOptions } from "../../../options/limits.ts";
import { limit, parseOptions, refuseOption } from "../../../options/options.ts";
import { checkSize, notFound, wrongArgument } from "../../file-error.ts";
import type { AbortOptions } from "../abort.ts";
import { collect } from "../byte-queue.ts";
import { shared } from "../concurrency.ts";
import type { Directory } from "../directory.ts";
import { joinPath, PathIndex } from "../paths.ts";
import { bytesFile, type RandomAccessFile } from "../source.ts";
import { HttpClient, REQUEST_OPTIONS, type RequestOptions, urlName } from "./client.ts";
import { probe } from "./probe.ts";
import { type Remote, rangeOf } from "./range.ts";

export interface UrlOptions extends SizeOptions {
  /** Whether a web page is the file, and not what a host sends in place of a 404. */
  mayBePage: boolean;
  mayGrow?: boolean;
}

function rangedFile(remote: Remote, size: number): RandomAccessFile {
  return {
    name: urlName(remote.url),
    size,
    version: remote.version.etag?.startsWith("W/") ? undefined : remote.version.etag,
    read(offset, length, options) {
      const read = (): Promise<Uint8Array> =>
        collect(rangeOf(remote, offset, Math.min(size, offset + length), options));
      return remote.client.limiter.run(read, options?.signal);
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
  const remote = { client, url, version, hasRanges, mayGrow: settings.mayGrow ?? false };

  async function latest(reopening: AbortOptions = {}): Promise<RandomAccessFile> {
    const file = await openUrl(client, url, { ...settings, mayGrow: true }, reopening);
    if (file) return file;
    throw notFound(urlName(url));
  }

  if (version.size === undefined) return { ...(await fetchedFile(remote, settings, options)), latest };
  return { ...(hasRanges ? rangedFile : keptFile)(remote, version.size, settings), latest };
}

/** The options of `httpDirectory`. */
export interface HttpDirectoryOptions extends RequestOptions {
  /** The paths of all files. HTTP cannot list a folder, and most snapshots need that. */
  files?: readonly string[];
  /** The largest file to keep in memory, where ranges are of no use. Default 1 GiB if the server states no size. */
  maxBytes?: number;
}

const MARKUP_NAME = /\.(x?html?|xml|svg|md)$/i;

/** The platform's error would hold the whole URL. */
function parseUrl(url: string | URL): URL {
  try {
    return new URL(url);
  } catch {
    const shown = typeof url === "string" ? url.split("?")[0].split("@").pop() : url;
    throw wrongArgument('a whole URL, such as "https://host/folder" or new URL(path, location.href)', shown);
  }
}

function pathsOf(files: unknown): Set<string> {
  if (!Array.isArray(files)) refuseOption("files", "an array of paths", files);
  return new Set(
    files.map((path, at) => (typeof path === "string" ? joinPath(path) : refuseOption(`files[${at}]`, "a path", path))),
  );
}

/**
 * A read-only directory at a URL, read with Range requests. The URL's query, such as a signature, goes with each.
 * An opened file gives the bytes of one version, or fails with the code `CHANGED`.
 */
export function httpDirectory(url: string | URL, options: HttpDirectoryOptions = {}): Directory {
  const base = parseUrl(url);
  const { maxBytes, files, ...requesting } = parseOptions(options, REQUEST_OPTIONS, {
    files: pathsOf,
    maxBytes: limit,
  });
  // The options stay the caller's, who may set other headers on them later.
  const client = new HttpClient(base, {
    ...requesting,
    get headers() {
      return options.headers;
    },
  });
  const index = new PathIndex();
  for (const path of files ?? []) index.add(path);

  const openShared = shared(
    (path: string, opening) => {
      const target = new URL(base);
      target.pathname = [base.pathname.replace(/\/$/, ""), ...path.split("/").map(encodeURIComponent)].join("/");
      const settings = { maxBytes, mayBePage: files !== undefined || MARKUP_NAME.test(path) };
      return client.limiter.run(() => openUrl(client, target, settings, opening), opening.signal);
    },
    { keeps: false },
  );

  return {
    async open(path, opening) {
      const inside = joinPath(path);
      return files && !files.has(inside) ? undefined : openShared(inside, opening);
    },
    ...(files && { list: async (path) => index.list(joinPath(path)) }),
  };
}
