// The paths that the user types, as places for src/inspect.
import { createReadStream, type Stats } from "node:fs";
import { realpath, stat } from "node:fs/promises";
import { basename, dirname, join, resolve } from "node:path";
import type { Directory } from "../files/io/directory.ts";
import { joinPath } from "../files/io/paths.ts";
import { unlessAbsent } from "../fs/disk.ts";
import { localDirectory, localFile } from "../fs/index.ts";
import { openVersion } from "../fs/local-file.ts";
import { escapeName, restoreNames } from "../inspect/places/names.ts";
import type { Found, Place } from "../inspect/places/place.ts";

export function statOf(path: string): Promise<Stats | undefined> {
  return unlessAbsent(path, stat(path));
}

/** Like `localDirectory`, for names of any characters. */
function diskDirectory(root: string): Directory {
  const pathOf = (inside: string) => join(root, restoreNames(joinPath(inside)));
  return {
    open: async (inside) => unlessAbsent(pathOf(inside), openVersion(pathOf(inside))),
    list: async (inside, options) => (await localDirectory(pathOf(inside)).list("", options)).map(escapeName),
  };
}

async function look(path: string): Promise<Found | undefined> {
  const stats = await statOf(path);
  if (stats?.isDirectory()) return { is: "folder", id: await realpath(path) };
  if (stats?.isFile()) return { is: "file", file: localFile(path) };
  return stats && { is: "stream", name: path, open: () => createReadStream(path) };
}

export function diskPlace(path: string): Place {
  const isRelativeStep = /^\.\.?$/.test(basename(path));
  return {
    // Bare, it would mean standard input.
    path: path === "-" ? "./-" : path,
    name: escapeName(basename(isRelativeStep ? resolve(path) : path)),
    directory: diskDirectory(path),
    look: () => look(path),
    child: (name) => diskPlace(join(path, restoreNames(name))),
    parent: () => diskPlace(isRelativeStep ? join(path, "..") : dirname(path)),
  };
}
