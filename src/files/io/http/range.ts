import { FileError } from "../../file-error.ts";
import { type AbortOptions, untilAborted } from "../abort.ts";
import { streamChunks } from "../source.ts";
import { type HttpClient, Requests, urlName } from "./client.ts";
import {
  difference,
  discard,
  holdsFile,
  httpError,
  isMislabelledRange,
  PARTIAL_CONTENT,
  RANGE_NOT_SATISFIABLE,
  shareValidator,
  startOf,
  type Version,
  versionOf,
} from "./response.ts";

/** One version of the file at a URL. */
export interface Remote {
  client: HttpClient;
  url: URL;
  /** If it has no size, the file is fetched whole, and held to the version of the first response. */
  version: Version;
  /** A longer version is taken for the same file, grown. */
  mayGrow: boolean;
  /** Otherwise the whole file is asked for, and the range cut out of it. */
  hasRanges: boolean;
}

/** A connection that brought this much before it was cut has done its part, so a long read outlasts many cuts. */
const PROGRESS_BYTES = 0x4000;

/** The error for a size that the visible headers gave wrongly, or not at all. */
export function unknownSize(url: URL, found: string): FileError {
  const hint = "across origins, name Content-Range, Content-Encoding and ETag in Access-Control-Expose-Headers";
  return new FileError("IO", `expected the file's size, found ${found} (${hint})`, { file: urlName(url) });
}

function cannotResume(url: URL, offset: number): FileError {
  const reason = "the response broke off, and the server sends no strong ETag or Last-Modified to resume it by";
  return new FileError("IO", reason, { file: urlName(url), offset });
}

/** The body's chunks. Leaving the loop cancels it. */
export function bodyChunks({ body }: Response, options: AbortOptions | undefined): AsyncGenerator<Uint8Array> {
  return untilAborted(body ? streamChunks(body) : [], options?.signal);
}

/** What keeps a response from being the part of this version that starts at `offset`, if anything does. */
function faultOf(response: Response, { url, version, mayGrow }: Remote, offset: number): FileError | undefined {
  const place = { file: urlName(url), offset };
  const hasShrunk = response.status === RANGE_NOT_SATISFIABLE;
  if (!holdsFile(response) && !hasShrunk) return httpError(response, place.file);
  if (isMislabelledRange(response)) return httpError(response, place.file, " on a part of it");
  const found = versionOf(response);
  const isGrowth = mayGrow && (found.size ?? Number.POSITIVE_INFINITY) > (version.size ?? 0);
  const change = hasShrunk ? `expected ${version.size} bytes, found fewer` : !isGrowth && difference(version, found);
  if (change) return new FileError("CHANGED", `the file changed while it was read: ${change}`, place);
  const start = startOf(response) ?? offset;
  if (start <= offset) return undefined;
  return new FileError("IO", `expected a range from ${offset}, found one from ${start}`, place);
}

/**
 * Yields exactly the range, whether the server honours Range, sends less at a time, sends the whole file, or cuts
 * the connection. `end` is infinite for a file of unknown size.
 */
export async function* rangeOf(
  opened: Remote,
  offset: number,
  end: number,
  options?: AbortOptions,
): AsyncGenerator<Uint8Array> {
  const { client, url, mayGrow } = opened;
  const requests = new Requests(client, url, options);
  const hasSize = opened.version.size !== undefined;
  let remote = hasSize ? opened : undefined;
  for (let at = offset, wasCut = false; at < end; ) {
    const from = at;
    const response = await requests.send(hasSize && opened.hasRanges ? `${from}-${end - 1}` : undefined);
    const found = versionOf(response);
    remote ??= { ...opened, version: found };
    const isUnsafe = wasCut && from > offset && !(mayGrow || shareValidator(remote.version, found));
    const fault = faultOf(response, remote, from) ?? (isUnsafe ? cannotResume(url, from) : undefined);
    if (fault) {
      discard(response);
      throw fault;
    }
    const isPart = response.status === PARTIAL_CONTENT;
    // A body is read to its end if that is where the range ends. That shows a hidden encoding by its length, and
    // lets the connection serve the next request.
    const size = isPart || !hasSize ? undefined : (found.size ?? (mayGrow ? undefined : remote.version.size));
    const endsWithRange = isPart || end === size;
    let reached = startOf(response) ?? from;
    try {
      for await (const chunk of bodyChunks(response, options)) {
        const wanted = chunk.subarray(Math.max(0, at - reached), end - reached);
        reached += chunk.length;
        if (size !== undefined && reached > size) break;
        at += wanted.length;
        if (wanted.length > 0) yield wanted;
        if (reached > end || (reached === end && !endsWithRange)) return;
      }
    } catch (error) {
      if (at === end) return;
      if (at - from >= PROGRESS_BYTES) requests.retries.reset();
      await requests.recover(error);
      wasCut = true;
      continue;
    }
    if (!hasSize) return;
    if (size !== undefined && reached !== size) {
      throw unknownSize(url, `a Content-Length of ${size} on a ${reached > size ? "longer" : "shorter"} body`);
    }
    if (at < end && (at === from || !isPart)) {
      // To a reader of a growing file, TRUNCATED would be its end.
      const reason = `expected ${end - from} bytes in the response, found ${at - from}`;
      throw new FileError(mayGrow ? "IO" : "TRUNCATED", reason, { file: urlName(url), offset: from });
    }
    requests.retries.reset();
  }
}
