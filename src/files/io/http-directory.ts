import { FileError } from "../file-error.ts";
import type { AbortOptions } from "./abort.ts";
import { collect } from "./byte-queue.ts";
import { httpError, skipBytes, sourceChunks } from "./chunks.ts";
import { childNames, type Directory, joinPath } from "./directory.ts";
import type { RandomAccessFile } from "./source.ts";

export interface HttpDirectoryOptions {
  /** Sent with every request. */
  headers?: HeadersInit;
  /** In place of the global `fetch`. */
  fetch?: (url: string, init: RequestInit) => Promise<Response>;
  /** The paths of all files. HTTP cannot list a folder, and snapshots need that. */
  files?: readonly string[];
}

const PARTIAL_CONTENT = 206;
const RANGE_NOT_SATISFIABLE = 416;

async function openUrl(
  url: URL,
  settings: HttpDirectoryOptions,
  opening?: AbortOptions,
): Promise<RandomAccessFile | undefined> {
  const name = url.origin + url.pathname;
  const send = settings.fetch ?? fetch;

  function failure(error: unknown, options?: AbortOptions): unknown {
    if (error instanceof FileError || options?.signal?.aborted) return error;
    return new FileError("IO", `the request failed: ${(error as Error).message}`, { file: name }, error);
  }

  async function request(range: string | undefined, options?: AbortOptions): Promise<Response> {
    const headers = new Headers(settings.headers);
    if (range) headers.set("range", `bytes=${range}`);
    return send(url.href, { method: range ? "GET" : "HEAD", headers, signal: options?.signal ?? null }).catch(
      (error) => {
        throw failure(error, options);
      },
    );
  }

  async function* body(response: Response, options?: AbortOptions): AsyncGenerator<Uint8Array> {
    try {
      yield* sourceChunks(response, options);
    } catch (error) {
      throw failure(error, options);
    }
  }

  /** Yields exactly the range, whether the server honours Range, sends less at a time, or sends the whole file. */
  async function* range(offset: number, end: number, options?: AbortOptions): AsyncGenerator<Uint8Array> {
    for (let at = offset; at < end; ) {
      const from = at;
      const response = await request(`${from}-${end - 1}`, options);
      const isPart = response.status === PARTIAL_CONTENT;
      const [, first = from, last = end - 1] = /(\d+)-(\d+)/.exec(response.headers.get("content-range") ?? "") ?? [];
      if (isPart && Number(first) > from) {
        await response.body?.cancel();
        throw new FileError("IO", `expected a range from ${from}, found one from ${first}`, { file: name });
      }
      for await (const chunk of skipBytes(body(response, options), from - (isPart ? Number(first) : 0))) {
        yield chunk.subarray(0, end - at);
        at += chunk.length;
        if (at > end || (at === end && !isPart)) return;
      }
      if (at < end && !(isPart && at > from && at === Number(last) + 1)) {
        throw new FileError("TRUNCATED", `expected ${end - from} bytes in the response, found ${at - from}`, {
          file: name,
          offset: from,
        });
      }
    }
  }

  // One byte tells the size, and whether Range works. HEAD would not tell the latter, and signed URLs refuse it.
  const probe = await request("0-0", opening);
  if (!probe.ok && probe.status !== RANGE_NOT_SATISFIABLE) {
    const error = await httpError(probe, name);
    if (error.code === "NOT_FOUND") return undefined;
    throw error;
  }
  const takesRanges = probe.status !== 200;
  const statedSize = takesRanges
    ? /\/(\d+)$/.exec(probe.headers.get("content-range") ?? "")?.[1]
    : !probe.headers.has("content-encoding") && probe.headers.get("content-length");
  let whole = takesRanges || statedSize ? await probe.body?.cancel() : await collect(body(probe, opening));
  // Across origins, Content-Range is hidden unless the server exposes it.
  const size =
    probe.status === RANGE_NOT_SATISFIABLE
      ? 0
      : (whole?.length ??
        Number(statedSize || ((await request(undefined, opening)).headers.get("content-length") ?? Number.NaN)));
  if (Number.isNaN(size))
    throw new FileError("IO", "expected the server to tell the file's size, found no header for it", { file: name });

  return {
    name,
    size,
    async read(offset, length, options) {
      if (takesRanges) return collect(range(offset, offset + length, options));
      // Each read would fetch everything before it again, so the file is fetched once and kept.
      whole ??= await collect(range(0, size, options));
      return whole.slice(offset, offset + length);
    },
    stream: (offset, options) => range(offset, size, options),
  };
}

/** A read-only directory at a URL, read with Range requests. The URL's query, such as a signature, goes with each. */
export function httpDirectory(url: string | URL, options: HttpDirectoryOptions = {}): Directory {
  const base = new URL(url);
  const files = options.files?.map((path) => joinPath(path));
  return {
    async open(path, opening) {
      const target = new URL(base);
      target.pathname = `${base.pathname.replace(/\/$/, "")}/${joinPath(path).split("/").map(encodeURIComponent).join("/")}`;
      return files && !files.includes(joinPath(path)) ? undefined : openUrl(target, options, opening);
    },
    ...(files && { list: async (path) => childNames(files, joinPath(path)) }),
  };
}
