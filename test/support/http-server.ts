import { once } from "node:events";
import { createServer } from "node:http";

/**
 * Answers from a Map of path to bytes, as a file server does. Its quirks: `ignoresRange` always sends the whole
 * file, `hidesLength` sends no Content-Length, `mostBytes` sends shorter ranges than were asked for and says so,
 * and `cutsAfter` drops the connection after that many bytes of a body.
 */
export function fileHandler(files, { ignoresRange, hidesLength, mostBytes = Infinity, cutsAfter = Infinity } = {}) {
  return (request, response) => {
    const bytes = files.get(decodeURIComponent(request.url.split("?")[0].slice(1)));
    if (!bytes) return response.writeHead(404).end("Not found");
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
