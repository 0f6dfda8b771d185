// What a response says of its file. Across origins, a browser shows only Content-Length and Last-Modified of these,
// unless the server exposes the rest.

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
