import { isWebPage } from "../../look-alikes.ts";
import type { AbortOptions } from "../abort.ts";
import { ByteQueue } from "../byte-queue.ts";
import { type HttpClient, Requests, urlName } from "./client.ts";
import { bodyChunks, unknownSize } from "./range.ts";
import {
  discard,
  holdsFile,
  httpError,
  isAbsent,
  isEncoded,
  isMislabelledRange,
  OK,
  PARTIAL_CONTENT,
  RANGE_NOT_SATISFIABLE,
  type Version,
  versionOf,
} from "./response.ts";

/** What the first requests found out about a file. */
export interface Probe {
  /** It has no size if only fetching the whole file can tell that. */
  version: Version;
  hasRanges: boolean;
  isPage: boolean;
}

/** Enough to tell a web page. */
const HEAD_BYTES = 512;
/** Up to here, fetching a file at once is better than a size that a hidden encoding may have made wrong. */
const SMALL_FILE_BYTES = 0x4000000;

interface Head {
  response: Response;
  /** The first bytes of the body, or all of it. */
  bytes: Uint8Array;
  isAll: boolean;
}

/** A body that fails before its first byte was cut or cannot be decoded. A second try tells which. */
async function headOf(requests: Requests, range: string | undefined, options: AbortOptions, tries = 2): Promise<Head> {
  const response = await requests.send(range);
  const queue = new ByteQueue(bodyChunks(response, options));
  if (!holdsFile(response)) discard(response);
  const hasMore = holdsFile(response) && (await queue.fill(HEAD_BYTES));
  await queue.close();
  options.signal?.throwIfAborted();
  if (queue.failure && queue.available === 0 && tries > 1) return headOf(requests, range, options, tries - 1);
  return { response, bytes: queue.bytes, isAll: !hasMore && !queue.failure };
}

/** Without `Content-Range`, HEAD tells a size. It may be that of a compressed form, so the last byte is looked for. */
async function sizeByHead(requests: Requests, url: URL, options: AbortOptions): Promise<number> {
  const response = await requests.send(undefined, "HEAD");
  const size = response.status === OK ? versionOf(response).size : undefined;
  if (!size) throw unknownSize(url, "no header that tells it");
  const last = await headOf(requests, `${size - 1}-${size}`, options);
  if (last.response.status === PARTIAL_CONTENT && last.bytes.length === 1) return size;
  if (!holdsFile(last.response) && last.response.status !== RANGE_NOT_SATISFIABLE)
    throw httpError(last.response, urlName(url));
  throw unknownSize(url, `a Content-Length of ${size}, where the file does not end`);
}

/** The size of a file that came whole, unless its body belies the header or may do so further on. */
function wholeSize({ response, bytes, isAll }: Head): number | undefined {
  const { size } = versionOf(response);
  if (size === undefined || bytes.length > size || (isAll && bytes.length < size)) return undefined;
  return response.type === "cors" && !isAll && size <= SMALL_FILE_BYTES ? undefined : size;
}

function showsPage({ response, bytes }: Head): boolean {
  return holdsFile(response) && isWebPage(bytes, response.headers.get("content-type"));
}

/** Resolves to undefined if the server has no such file. */
export async function probe(client: HttpClient, url: URL, options: AbortOptions): Promise<Probe | undefined> {
  const requests = new Requests(client, url, options);
  // One byte tells the size, and whether Range works. HEAD would not tell the latter, and signed URLs refuse it.
  let first = await headOf(requests, "0-0", options);
  // Some servers send a range with the status of the whole file. They are asked for no ranges.
  const mayBeRange =
    isMislabelledRange(first.response) || (first.response.status === OK && first.isAll && first.bytes.length === 1);
  if (mayBeRange) first = await headOf(requests, undefined, options);
  const { response, bytes } = first;
  const version = versionOf(response);
  if (isAbsent(response)) return undefined;
  // Only an empty file has no first byte.
  if (response.status === RANGE_NOT_SATISFIABLE && !version.size) {
    return { version: { ...version, size: 0 }, hasRanges: true, isPage: false };
  }
  if (!holdsFile(response) || isMislabelledRange(response)) throw httpError(response, urlName(url));
  if (response.status !== PARTIAL_CONTENT) {
    return { version: { ...version, size: wholeSize(first) }, hasRanges: false, isPage: showsPage(first) };
  }
  // The ranges of a file that is stored encoded are of no use. Its first byte decodes to none, even if that is hidden.
  const hasRanges = !isEncoded(response) && bytes.length > 0;
  const mayBePage = !hasRanges || /[<\s\xef]/.test(String.fromCharCode(bytes[0]));
  const isPage = mayBePage && showsPage(await headOf(requests, hasRanges ? `0-${HEAD_BYTES - 1}` : undefined, options));
  const size = hasRanges && !isPage ? (version.size ?? (await sizeByHead(requests, url, options))) : undefined;
  return { version: { ...version, size }, hasRanges, isPage };
}
