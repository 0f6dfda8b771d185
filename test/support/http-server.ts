import { createHash } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";

/** Headers for `fileHandler`: a strong ETag made of the bytes. */
export const withEtag = (bytes) => ({ etag: `"${createHash("sha1").update(bytes).digest("hex")}"` });

/**
 * Answers from a Map of path to bytes, as a file server does. Its quirks: `ignoresRange` always sends the whole
 * file, `hidesLength` sends no Content-Length, `mostBytes` sends shorter ranges than were asked for and says so,
 * and `cutsAfter` drops the connection after that many bytes of a body. `absent` is the status for an absent path,
 * or the bytes that are served in its place, and `headers` makes more headers out of a file's bytes.
 */
export function fileHandler(files, quirks = {}) {
  const { ignoresRange, hidesLength, mostBytes = Infinity, cutsAfter = Infinity, absent = 404, headers } = quirks;
  return (request, response) => {
    const bytes = files.get(decodeURIComponent(request.url.split("?")[0].slice(1))) ?? absent;
    if (typeof bytes === "number") return response.writeHead(bytes).end("No such file");
    for (const [name, value] of Object.entries(headers?.(bytes) ?? {})) response.setHeader(name, value);
    const range = !ignoresRange && /^bytes=(\d+)-(\d+)$/.exec(request.headers.range);
    const start = range ? Number(range[1]) : 0;
    if (range && start >= bytes.length) {
      return response.writeHead(416, { "content-range": `bytes */${bytes.length}` }).end();
    }
    const body = range ? bytes.subarray(start, Math.min(Number(range[2]) + 1, start + mostBytes)) : bytes;
    if (range) response.setHeader("content-range", `bytes ${start}-${start + body.length - 1}/${bytes.length}`);
    if (!hidesLength) response.setHeader("content-length", body.length);
    response.writeHead(range ? 206 : 200);
    if (body.length > cutsAfter) return response.write(body.subarray(0, cutsAfter), () => response.socket.end());
    response.write(body);
    response.end();
  };
}

/** Lets each of `first` answer one request, in turn, and `rest` all later ones. */
export function inOrder(first, rest) {
  const waiting = [...first];
  return (request, response) => (waiting.shift() ?? rest)(request, response);
}

/** A `fetch` that shows what a browser does across origins: the safe headers, and those that are `exposed`. */
export function crossOrigin(exposed = []) {
  const visible = ["content-length", "content-type", "last-modified", ...exposed];
  return async (url, init) => {
    const { body, status, headers } = await fetch(url, init);
    return new Response(body, { status, headers: [...headers].filter(([name]) => visible.includes(name)) });
  };
}

/** Serves on loopback while `use` runs. It gets the server's `url` and the `requests` so far. */
export async function withServer(handler, use) {
  const requests = [];
  const server = createServer((request, response) => {
    requests.push({ method: request.method, url: request.url, range: request.headers.range, headers: request.headers });
    handler(request, response);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  try {
    return await use({ url: `http://127.0.0.1:${server.address().port}`, requests });
  } finally {
    server.closeAllConnections();
    await once(server.close(), "close");
  }
}
