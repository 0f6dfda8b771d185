// HTTP has no folders. A URL counts as one if it holds a file that marks a model, a checkpoint or a snapshot.
import { STATE_FILE } from "../../files/checkpoint/state.ts";
import { FileError } from "../../files/file-error.ts";
import type { AbortOptions } from "../../files/io/abort.ts";
import type { Directory } from "../../files/io/directory.ts";
import { HttpClient, urlName } from "../../files/io/http-client.ts";
import { httpDirectory } from "../../files/io/http-directory.ts";
import { openUrl } from "../../files/io/http-file.ts";
import { isForbidden } from "../../files/io/http-status.ts";
import { readUpTo } from "../../files/io/source.ts";
import { isWebPage } from "../../files/look-alikes.ts";
import { MODEL_FILES } from "../../files/saved-model/open-saved-model.ts";
import { METADATA_FILE } from "../../files/snapshot/names.ts";
import type { Found, Place } from "./place.ts";

const PAGE_BYTES = 512;
const MARKERS = [...MODEL_FILES, STATE_FILE, METADATA_FILE];

/** Telling a format means asking for files that may be absent, which S3 and GCS answer with 403. */
function directoryAt(url: URL): Directory {
  const directory = httpDirectory(url);
  return {
    open: (path, options) =>
      directory.open(path, options).catch((error) => (isForbidden(error) ? undefined : Promise.reject(error))),
  };
}

function withPath(url: URL, pathname: string): URL {
  return Object.assign(new URL(url), { pathname });
}

function decoded(name: string): string {
  return name.replace(/(%[\da-f]{2})+/gi, (escapes) =>
    new TextDecoder().decode(Uint8Array.from(escapes.slice(1).split("%"), (hex) => Number.parseInt(hex, 16))),
  );
}

async function look(url: URL, place: Place, options: AbortOptions): Promise<Found | undefined> {
  const isFile = !url.pathname.endsWith("/");
  const file = isFile
    ? await openUrl(new HttpClient(url, {}), url, { mayBePage: true }, options).catch((error) =>
        isForbidden(error) ? error : Promise.reject(error),
      )
    : undefined;
  const found = file instanceof FileError ? undefined : file;
  // A server may answer a folder's name with a page that lists it.
  if (found && !isWebPage(await readUpTo(found, 0, PAGE_BYTES, options), null)) return { is: "file", file: found };
  for (const marker of MARKERS)
    if (await place.directory.open(marker, options)) return { is: "folder", id: place.path };
  // This may be a checkpoint's prefix, at which there is nothing.
  if (await place.parent()?.directory.open(`${place.name}.index`, options)) return undefined;
  if (found) return { is: "file", file: found };
  const reason = "expected a file, a model or a checkpoint, found none (HTTP cannot list a folder: name its files)";
  throw file ?? new FileError("NOT_FOUND", reason, { file: place.path });
}

/** Its query, such as a signature, goes with each request, and shows in no report. */
export function urlPlace(url: URL): Place {
  const path = url.pathname.replace(/\/$/, "");
  const start = path.lastIndexOf("/") + 1;
  const place: Place = {
    path: urlName(url),
    name: decoded(path.slice(start)),
    directory: directoryAt(url),
    look: (options) => look(url, place, options),
    child: (name) => urlPlace(withPath(url, `${path}/${encodeURIComponent(name)}`)),
    parent: () => (path === "" ? undefined : urlPlace(withPath(url, path.slice(0, start)))),
  };
  return place;
}
