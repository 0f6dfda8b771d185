// Serves the page and the files to one user, who may share the machine with others and the browser with any site.

import { randomBytes, timingSafeEqual } from "node:crypto";
import { once } from "node:events";
import { constants } from "node:fs";
import { open } from "node:fs/promises";
import { createServer, type IncomingMessage, type Server, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { pipeline } from "node:stream/promises";
import { isOffLimits } from "../../files/events/runs.ts";
import { FileError } from "../../files/file-error.ts";
import { codeOf, unlessAbsent } from "../../fs/errors.ts";
import { FILES, FOLDERS } from "../../view/protocol.ts";
import { CommandError } from "../errors.ts";
import { statOf } from "../paths.ts";
import { OutsideError, type Served } from "./served.ts";

const ADDRESS = "127.0.0.1";

/** A site that points a name of its own at this machine sends that name. A tunnel may end at any port. */
const LOOPBACK_HOST = /^(localhost|127(\.\d{1,3}){3}|\[::1\])(:\d+)?$/i;

const TOKEN_BYTES = 16;

const READ_BYTES = 0x100000;

const HEADERS = {
  "cache-control": "no-store",
  "content-security-policy": "default-src 'none'; sandbox",
  "cross-origin-resource-policy": "same-origin",
  "referrer-policy": "no-referrer",
  "x-content-type-options": "nosniff",
};

function send(response: ServerResponse, status: number, type: string, body: string, headers = {}): void {
  const own = { "content-type": `${type}; charset=utf-8`, "content-length": Buffer.byteLength(body) };
  response.writeHead(status, { ...HEADERS, ...own, ...headers }).end(body);
}

function refuse(response: ServerResponse, status: number, reason: string, headers = {}): void {
  send(response, status, "text/plain", `${reason}\n`, headers);
}

/** The first and the last byte of one range. A header that asks for anything else may be ignored (RFC 9110, 14.2). */
function rangeOf(header: string, size: number): { start: number; end: number } | undefined {
  const [, first, last] = /^bytes=(\d*)-(\d*)$/i.exec(header) ?? [];
  if (!first) return last ? { start: Math.max(0, size - Number(last)), end: size - 1 } : undefined;
  if (last && Number(last) < Number(first)) return undefined;
  return { start: Number(first), end: last ? Math.min(Number(last), size - 1) : size - 1 };
}

/** Resolves to false if there is no such file. Whatever it holds, its type keeps a browser from showing or running it. */
async function sendFile(
  real: string,
  { method, headers }: IncomingMessage,
  response: ServerResponse,
): Promise<boolean> {
  // Merely opening a pipe or a device can wait forever, or set something off.
  if (!(await statOf(real))?.isFile()) return false;
  const handle = await unlessAbsent(real, open(real, constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK));
  if (!handle) return false;
  try {
    const stats = await handle.stat({ bigint: true });
    const size = Number(stats.size);
    const etag = `"${[stats.ino, stats.size, stats.mtimeNs].map((part) => part.toString(36)).join("-")}"`;
    const range = (headers["if-range"] ?? etag) === etag ? rangeOf(headers.range ?? "", size) : undefined;
    if (range && range.start >= size) {
      refuse(response, 416, "The file has no such range.", { etag, "content-range": `bytes */${size}` });
      return true;
    }
    const { start, end } = range ?? { start: 0, end: size - 1 };
    response.writeHead(range ? 206 : 200, {
      ...HEADERS,
      "content-type": "application/octet-stream",
      "content-length": end - start + 1,
      "accept-ranges": "bytes",
      etag,
      ...(range && { "content-range": `bytes ${start}-${end}/${size}` }),
    });
    // A file that shrinks meanwhile then breaks the connection off, in place of leaving the browser waiting.
    response.strictContentLength = method !== "HEAD";
    if (method === "HEAD" || size === 0) response.end();
    else {
      await pipeline(handle.createReadStream({ start, end, autoClose: false, highWaterMark: READ_BYTES }), response, {
        end: false,
      });
      response.end();
    }
    return true;
  } finally {
    await handle.close();
  }
}

function isToken(given: string, token: string): boolean {
  const [a, b] = [Buffer.from(given), Buffer.from(token)];
  return a.length === b.length && timingSafeEqual(a, b);
}

interface Site {
  page: string;
  served: Served | undefined;
  token: string;
  /** Leads to the address once. Other users can see the arguments that start a browser, so those hold only this. */
  launchToken: string | undefined;
}

async function answer(site: Site, request: IncomingMessage, response: ServerResponse): Promise<void> {
  const { page, served, token, launchToken } = site;
  const [root, given = "", kind, ...steps] = (request.url ?? "").split("?")[0].split("/");
  if (!LOOPBACK_HOST.test(request.headers.host ?? "")) return refuse(response, 403, "Use 127.0.0.1 or localhost.");
  if (request.method === "GET" && launchToken && isToken(given, launchToken)) {
    site.launchToken = undefined;
    return refuse(response, 307, "This address works once.", { location: `/${token}/` });
  }
  if (root !== "" || !isToken(given, token))
    return refuse(response, 403, "Use the whole address that tfwire view printed.");
  if (request.method !== "GET" && request.method !== "HEAD")
    return refuse(response, 405, "This server only reads.", { allow: "GET, HEAD" });
  if (kind === undefined) return refuse(response, 307, "The address ends in a slash.", { location: `/${token}/` });
  // The page holds the rest of its policy, which it needs when it is saved too.
  if (kind === "" && steps.length === 0)
    return send(response, 200, "text/html", page, { "content-security-policy": "frame-ancestors 'none'" });
  const path = steps.map(decodeURIComponent).join("/");
  const listing = kind === FOLDERS && (await served?.listing(path));
  if (listing) return send(response, 200, "application/json", JSON.stringify(listing));
  const real = kind === FILES && (await served?.locate(path));
  if (!real || !(await sendFile(real, request, response))) refuse(response, 404, "There is nothing at this path.");
}

function answerFailure(error: unknown, response: ServerResponse): void {
  if (response.headersSent) response.destroy();
  else if (error instanceof URIError) refuse(response, 400, "This path is not escaped as a URL's is.");
  else if (error instanceof OutsideError || (error instanceof FileError && isOffLimits(error)))
    refuse(response, 403, "This may not be read.");
  else refuse(response, 500, "This could not be read.");
}

/** Starts a server, on a free port unless one is given. Its address holds the token that every request needs. */
export async function serve(
  page: string,
  served: Served | undefined,
  port = 0,
): Promise<{ url: string; launchUrl: string; server: Server }> {
  const [token, launchToken] = [0, 1].map(() => randomBytes(TOKEN_BYTES).toString("hex"));
  const site = { page, served, token, launchToken };
  const server = createServer((request, response) =>
    answer(site, request, response).catch((error) => answerFailure(error, response)),
  );
  await once(server.listen(port, ADDRESS), "listening").catch((error) => {
    const reason = codeOf(error) === "EADDRINUSE" ? "it is in use" : error.message;
    throw new CommandError(`cannot listen on port ${port}: ${reason} (--port)`, { cause: error });
  });
  const origin = `http://${ADDRESS}:${(server.address() as AddressInfo).port}`;
  return { url: `${origin}/${token}/`, launchUrl: `${origin}/${launchToken}/`, server };
}
