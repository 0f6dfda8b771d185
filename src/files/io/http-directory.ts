import { refuseOption } from "../../options/checks.ts";
import { maxBytesOf } from "../../options/limits.ts";
import type { Directory } from "./directory.ts";
import { HttpClient, type RequestOptions } from "./http-client.ts";
import { openUrl } from "./http-file.ts";
import { wrongKind } from "./open-source.ts";
import { joinPath, PathIndex } from "./paths.ts";
import { shared } from "./shared.ts";
import { inTurn } from "./turns.ts";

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
    throw wrongKind('a whole URL, such as "https://host/folder" or new URL(path, location.href)', shown);
  }
}

function pathsOf(files: readonly string[]): Set<string> {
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
  const client = new HttpClient(base, options);
  const maxBytes = options.maxBytes === undefined ? undefined : maxBytesOf(options);
  const files = options.files === undefined || options.files === null ? undefined : pathsOf(options.files);
  const index = new PathIndex();
  for (const path of files ?? []) index.add(path);

  const openShared = shared(
    (path: string, opening) => {
      const target = new URL(base);
      target.pathname = [base.pathname.replace(/\/$/, ""), ...path.split("/").map(encodeURIComponent)].join("/");
      const settings = { maxBytes, mayBePage: files !== undefined || MARKUP_NAME.test(path) };
      return inTurn(client, () => openUrl(client, target, settings, opening), opening.signal);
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
