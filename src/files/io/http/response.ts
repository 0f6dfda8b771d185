// What a response says of its file. Across origins, a browser shows only Content-Length and Last-Modified of the
// headers here, unless the server exposes the rest.

import { FileError } from "../../file-error.ts";

/** Lets go of a response's body. One branch of a tee settles its cancel only with the other, so this does not wait. */
export function discard(response: Response): void {
  response.body?.cancel().catch(() => {});
}

/** Whether the server says that there is no such file. */
export function isAbsent({ status }: Response): boolean {
  return status === 404 || status === 410;
}

/** The error for a response that holds no file. Its `cause` has the status. */
export function httpError(response: Response, file: string | undefined, hint = "", option?: string): FileError {
  discard(response);
  const { status } = response;
  const reason = `expected a file, found HTTP status ${status}${hint}`;
  return new FileError(isAbsent(response) ? "NOT_FOUND" : "IO", reason, { file, option }, { status });
}

/** Whether the server answered 403. To someone who may not list a bucket, S3 and GCS say that of absent files too. */
export function isForbidden(error: unknown): error is FileError {
  return error instanceof FileError && (error.cause as { status?: number } | undefined)?.status === 403;
}

export const OK = 200;
export const PARTIAL_CONTENT = 206;
export const RANGE_NOT_SATISFIABLE = 416;

/** What tells one version of a file from another (RFC 9110, 8.8). */
export interface Version {
  size: number | undefined;
  etag: string | undefined;
  modified: string | undefined;
}

/** Whether `fetch` decodes the body, so that the server's lengths and ranges count other bytes than ours. */
export function isEncoded({ headers }: Response): boolean {
  return /\b(gzip|deflate|br|zstd)\b/i.test(headers.get("content-encoding") ?? "");
}

/** Only these two have the file or a part of it as their body. 202 and 204, for instance, do not (RFC 9110, 15.3). */
export function holdsFile({ status }: Response): boolean {
  return status === OK || status === PARTIAL_CONTENT;
}

/** Whether a server has sent a part of the file with the status of the whole. */
export function isMislabelledRange({ status, headers }: Response): boolean {
  const [, first, last, size] = /(\d+)-(\d+)\/(\d+|\*)/.exec(headers.get("content-range") ?? "") ?? [];
  return status === OK && first !== undefined && (Number(first) > 0 || Number(last) + 1 !== Number(size));
}

/** Where a response's body starts in the file, if it says. */
export function startOf({ status, headers }: Response): number | undefined {
  if (status !== PARTIAL_CONTENT) return 0;
  const start = /(\d+)-\d/.exec(headers.get("content-range") ?? "")?.[1];
  return start === undefined ? undefined : Number(start);
}

function sizeOf(response: Response): number | undefined {
  const { status, headers } = response;
  const isWhole = status !== PARTIAL_CONTENT && status !== RANGE_NOT_SATISFIABLE;
  const stated = /(?:^|\/)(\d+)$/.exec(headers.get(isWhole ? "content-length" : "content-range") ?? "")?.[1];
  return stated === undefined || isEncoded(response) ? undefined : Number(stated);
}

/** The version that a response is part of. */
export function versionOf(response: Response): Version {
  const { headers } = response;
  const [etag, modified] = ["etag", "last-modified"].map((name) => headers.get(name) ?? undefined);
  return { size: sizeOf(response), etag, modified };
}

/**
 * Says how `found` differs, if it does. Responses are compared, since a request with `If-Match` is not allowed across
 * origins without a preflight, and some servers ignore it.
 */
export function difference(expected: Version, found: Version): string | undefined {
  function compare(what: string, before: unknown, now: unknown): string | undefined {
    if (before === undefined || now === undefined || before === now) return undefined;
    return `expected the ${what} ${before}, found ${now}`;
  }
  // A proxy makes a tag weak when it compresses. Equal strong tags prove equal bytes, whatever a mirror's dates are.
  const [before, now] = [expected.etag, found.etag].map((etag) => etag?.replace(/^W\//, ""));
  const isProven = before !== undefined && expected.etag === before && found.etag === before;
  return (
    compare("ETag", before, now) ??
    compare("size", expected.size, found.size) ??
    (isProven ? undefined : compare("Last-Modified", expected.modified, found.modified))
  );
}

/** Whether two responses are known to be of one version, so that their parts may be joined (RFC 9110, 15.3.7.3). */
export function shareValidator(first: Version, second: Version): boolean {
  const isStrong = first.etag !== undefined && !first.etag.startsWith("W/");
  return (
    (isStrong && first.etag === second.etag) || (first.modified !== undefined && first.modified === second.modified)
  );
}
