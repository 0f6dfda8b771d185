// Which files a path on the command line gives the page, and that no request leads outside them.

import type { Dirent, Stats } from "node:fs";
import { readdir, realpath } from "node:fs/promises";
import { basename, dirname, join, resolve, sep } from "node:path";
import { prefixOf } from "../../files/find/checkpoints.ts";
import { mapLimited } from "../../files/io/concurrency.ts";
import type { FolderEntry } from "../../files/io/directory.ts";
import { baseName, childPath, joinPath, parentOf, portablePath } from "../../files/io/paths.ts";
import { onDisk, unlessAbsent } from "../../fs/errors.ts";
import type { Listing } from "../../view/protocol.ts";
import { type CommandContext, selectPaths, withPlace } from "../command.ts";
import { UsageError } from "../errors.ts";
import { isUrl, statOf } from "../paths.ts";

/** A link that leads out of what is served. */
export class OutsideError extends Error {}

/** Files and folders on the disk, as the top of a tree of their own. */
export class Served {
  /** The real path of each, by its name. */
  readonly #tops: ReadonlyMap<string, string>;
  /** The reverse. */
  readonly #names: ReadonlyMap<string, string>;

  private constructor(tops: ReadonlyMap<string, string>) {
    this.#tops = tops;
    this.#names = new Map(Array.from(tops, ([name, real]) => [real, name]));
  }

  /** A link among these paths is followed, since the user named it. */
  static async of(paths: readonly string[]): Promise<Served> {
    const top = async (path: string) =>
      [basename(resolve(path)) || "root", await onDisk(path, realpath(path))] as const;
    return new Served(new Map(await mapLimited(paths, top)));
  }

  get names(): string[] {
    return [...this.#tops.keys()];
  }

  /** Where a path is on the disk, with all links resolved. Throws `OutsideError` for a link that leads outside. */
  async locate(given: string): Promise<string | undefined> {
    const path = sep === "/" ? joinPath(given) : portablePath("", given);
    const [name, ...rest] = path.split("/");
    const top = this.#tops.get(name);
    if (top === undefined) return undefined;
    const real = await unlessAbsent(path, realpath(join(top, ...rest)));
    if (real === undefined || this.#pathOf(real) !== undefined) return real;
    // Nothing may be learned of what lies beyond such a link, not even that it is there.
    if ((await this.locate(parentOf(path)).catch(() => undefined)) === undefined) return undefined;
    throw new OutsideError(path);
  }

  /** Undefined for what is no folder. A link that leads outside counts as a broken one. */
  async listing(path: string): Promise<Listing | undefined> {
    const entryOf = async (name: string): Promise<Listing["entries"][number]> => {
      const target = await this.locate(childPath(path, name)).catch(() => undefined);
      return { name, kind: kindOf(target === undefined ? undefined : await statOf(target).catch(() => undefined)) };
    };
    if (path === "") return { realPath: "/", entries: await mapLimited(this.names, entryOf) };
    const real = await this.locate(path);
    if (real === undefined || !(await statOf(real))?.isDirectory()) return undefined;
    const found = await onDisk(path, readdir(real, { withFileTypes: true }));
    const entries = await mapLimited(found, async (entry) =>
      entry.isSymbolicLink() ? entryOf(entry.name) : { name: entry.name, kind: kindOf(entry) },
    );
    return { realPath: `/${this.#pathOf(real)}`, entries };
  }

  /** The path in this tree of a real path on the disk, if it has one. */
  #pathOf(real: string): string | undefined {
    for (let folder = real, below = ""; ; below = `/${basename(folder)}${below}`, folder = dirname(folder)) {
      const name = this.#names.get(folder);
      if (name !== undefined) return name + below;
      if (dirname(folder) === folder) return undefined;
    }
  }
}

function kindOf(found: Dirent | Stats | undefined): FolderEntry["kind"] {
  return found?.isFile() ? "file" : found?.isDirectory() ? "folder" : "other";
}

/** The file or the folder at a path. Otherwise the files of a checkpoint's prefix, or those that a pattern matches. */
export async function servedPaths(typed: string, context: CommandContext): Promise<string[]> {
  const stats = isUrl(typed) || typed === "-" ? undefined : await statOf(typed);
  if (stats?.isFile() || stats?.isDirectory()) return [typed];
  if (stats || isUrl(typed) || typed === "-")
    throw new UsageError("view takes a file or a folder on this machine, not a URL or a pipe");
  const { places } = await selectPaths([typed], false, context);
  const [{ root, path }] = places;
  const folder = parentOf(path);
  if (places.some((place) => parentOf(place.path) !== folder)) {
    throw new UsageError("this pattern matches files in several folders: name the folder that holds them all");
  }
  if (places.length > 1 || (await statOf(root.labelOf(path)))) return places.map((place) => root.labelOf(place.path));
  // It throws unless there is a checkpoint with this prefix.
  await withPlace(places[0], context.settings, async () => {});
  const names = (await root.finder.names(folder)).filter(
    (name) => prefixOf(name.replace(/\.meta$/, "")) === baseName(path),
  );
  return names.map((name) => root.labelOf(childPath(folder, name)));
}
