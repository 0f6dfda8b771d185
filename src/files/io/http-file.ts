import { FileError } from "../file-error.ts";
import type { AbortOptions } from "./abort.ts";
import { collect } from "./byte-queue.ts";
import { skipBytes, sourceChunks } from "./chunks.ts";
import { httpError } from "./http-status.ts";
import { bytesFile, type RandomAccessFile } from "./source.ts";

export interface RequestOptions {
  /** Sent with every request. */
  headers?: HeadersInit;
  /** In place of the global `fetch`. */
  fetch?: (url: string, init: RequestInit) => Promise<Response>;
}

const PARTIAL_CONTENT = 206;
const RANGE_NOT_SATISFIABLE = 416;

/** The requests for one URL. A failure of the network comes out as a `FileError`. */
class Resource {
  /** Without the query, which may hold a credential. */
  readonly name: string;
  readonly #url: URL;
  readonly #settings: RequestOptions;

  constructor(url: URL, settings: RequestOptions) {
    this.name = url.origin + url.pathname;
    this.#url = url;
    this.#settings = settings;
  }

  /** Gets a range, or without one only the headers. */
  async request(range: string | undefined, options?: AbortOptions): Promise<Response> {
    const send = this.#settings.fetch ?? fetch;
    const headers = new Headers(this.#settings.headers);
    if (range) headers.set("range", `bytes=${range}`);
    try {
      return await send(this.#url.href, { method: range ? "GET" : "HEAD", headers, signal: options?.signal ?? null });
    } catch (error) {
      throw this.#failure(error, options);
    }
  }

  async *body(response: Response, options?: AbortOptions): AsyncGenerator<Uint8Array> {
    if (!response.ok) throw httpError(response, this.name);
    try {
      yield* sourceChunks(response, options);
    } catch (error) {
      throw this.#failure(error, options);
    }
  }

  /** Yields exactly the range, whether the server honours Range, sends less at a time, or sends the whole file. */
  async *range(offset: number, end: number, options?: AbortOptions): AsyncGenerator<Uint8Array> {
    for (let at = offset; at < end; ) {
      const from = at;
      const place = { file: this.name, offset: from };
      const response = await this.request(`${from}-${end - 1}`, options);
      const isPart = response.status === PARTIAL_CONTENT;
      const stated = /(\d+)-(\d+)/.exec(response.headers.get("content-range") ?? "") ?? [];
      const [, first = from, last = end - 1] = stated.map(Number);
      if (isPart && first > from) {
        await response.body?.cancel();
        throw new FileError("IO", `expected a range from ${from}, found one from ${first}`, place);
      }
      for await (const chunk of skipBytes(this.body(response, options), isPart ? from - first : from)) {
        yield chunk.subarray(0, end - at);
        at += chunk.length;
        // A part is read to its end, so that its connection can serve the next request.
        if (at > end || (at === end && !isPart)) return;
      }
      const wasWholePart = isPart && at > from && at === last + 1;
      if (at < end && !wasWholePart) {
        throw new FileError("TRUNCATED", `expected ${end - from} bytes in the response, found ${at - from}`, place);
      }
    }
  }

  #failure(error: unknown, options?: AbortOptions): unknown {
    if (options?.signal?.aborted) return error;
    return new FileError("IO", `the request failed: ${(error as Error).message}`, { file: this.name }, error);
  }
}

/** The size of the body as it will be read, if the headers tell it. */
function bodySize({ ok, headers }: Response): string | null {
  return ok && !headers.has("content-encoding") ? headers.get("content-length") : null;
}

async function rangedFile(resource: Resource, probe: Response, opening?: AbortOptions): Promise<RandomAccessFile> {
  const { name } = resource;
  await probe.body?.cancel();
  // Across origins, Content-Range is hidden unless the server exposes it.
  const total = /\/(\d+)$/.exec(probe.headers.get("content-range") ?? "")?.[1];
  const size = total ?? bodySize(await resource.request(undefined, opening));
  if (!size) throw new FileError("IO", "expected the file's size, found no header that tells it", { file: name });
  return {
    name,
    size: Number(size),
    read: (offset, length, options) => collect(resource.range(offset, offset + length, options)),
    stream: (offset, options) => resource.range(offset, Number(size), options),
  };
}

/** A file on a server that ignores Range. */
async function wholeFile(resource: Resource, probe: Response, opening?: AbortOptions): Promise<RandomAccessFile> {
  const size = bodySize(probe);
  if (!size) return bytesFile(await collect(resource.body(probe, opening)), resource.name);
  await probe.body?.cancel();
  let whole: Uint8Array | undefined;
  return {
    name: resource.name,
    size: Number(size),
    async read(offset, length, options) {
      // Each read would fetch everything before it again, so the file is fetched once and kept.
      whole ??= await collect(resource.range(0, Number(size), options));
      return whole.slice(offset, offset + length);
    },
    stream: (offset, options) => resource.range(offset, Number(size), options),
  };
}

/** Resolves to undefined if the server has no such file. */
export async function openUrl(
  url: URL,
  settings: RequestOptions,
  opening?: AbortOptions,
): Promise<RandomAccessFile | undefined> {
  const resource = new Resource(url, settings);
  // One byte tells the size, and whether Range works. HEAD would not tell the latter, and signed URLs refuse it.
  const probe = await resource.request("0-0", opening);
  if (probe.ok) return (probe.status === PARTIAL_CONTENT ? rangedFile : wholeFile)(resource, probe, opening);
  const error = httpError(probe, resource.name);
  if (probe.status === RANGE_NOT_SATISFIABLE) return bytesFile(new Uint8Array(0), resource.name);
  if (error.code === "NOT_FOUND") return undefined;
  throw error;
}
