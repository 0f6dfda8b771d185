// Looks at the folders of a directory. All code that turns a name into files goes through a `Finder`.

import { entryFor } from "../collections.ts";
import { FileError } from "../file-error.ts";
import { readChunks } from "../io/byte-queue.ts";
import { type AnyDirectory, cannotList, type FolderEntry, listNames } from "../io/directory.ts";
import { baseName, childPath, isClutter, isHidden, parentOf } from "../io/paths.ts";
import { type RandomAccessFile, type ReadOptions, readUpTo } from "../io/source.ts";
import { type DirectoryView, search } from "../io/versions.ts";
import { holdsRecordHeader, recordCompression, SEARCH_BYTES } from "../records/scan.ts";
import {
  DATA_SHARD,
  globOf,
  groupNames,
  hasTellingEnding,
  hasWildcard,
  isEventFileName,
  mayBeAboutEvents,
  type NameGroup,
  parseShardName,
  unshardedName,
} from "./names.ts";

/** A directory that does not show its links cannot tell that one leads back up. Linux itself follows 40 in a path. */
const DEEPEST_FOLDER = 32;

/** A folder that a walk has come to. */
export interface WalkedFolder {
  path: string;
  /** The same for all links to one folder. */
  id: string;
  /** What in it is no folder, in the order of the names and without clutter. */
  files: string[];
}

/** One search of a directory. It lists each folder once, so it does not see what changes meanwhile. */
export class Finder {
  readonly directory: DirectoryView;
  readonly settings: ReadOptions;
  readonly #listings = new Map<string, Promise<Map<string, FolderEntry | undefined>>>();
  readonly #groups = new Map<string, Promise<NameGroup[]>>();
  readonly #shardedNames = new Map<string, Promise<Set<string | undefined>>>();

  constructor(directory: DirectoryView, settings: ReadOptions) {
    this.directory = directory;
    this.settings = settings;
  }

  get canList(): boolean {
    return this.directory.list !== undefined;
  }

  /** All names in a folder, sorted, each with what the directory says of it. */
  listing(folder: string): Promise<ReadonlyMap<string, FolderEntry | undefined>> {
    return entryFor(this.#listings, folder, async () => {
      const { directory, settings } = this;
      const listed: [string, FolderEntry | undefined][] = directory.entries
        ? (await directory.entries(folder, settings)).map((entry) => [entry.name, entry])
        : (await listNames(directory, folder, settings)).map((name) => [name, undefined]);
      return new Map(listed.sort(([a], [b]) => (a < b ? -1 : 1)));
    });
  }

  /** The sorted names in a folder, without clutter. There are none where the directory cannot list. */
  async names(folder: string): Promise<string[]> {
    return this.canList ? [...(await this.listing(folder)).keys()].filter((name) => !isClutter(name)) : [];
  }

  /** The files of a folder, without clutter, in the groups that their names put them in. */
  groups(folder: string): Promise<NameGroup[]> {
    return entryFor(this.#groups, folder, async () => {
      const files: string[] = [];
      for (const name of await this.names(folder)) {
        // Asking may cost a call, which a shard is spared.
        const isShard = parseShardName(name) && !(await this.listing(folder)).get(name);
        if (isShard || !(await this.isFolder(childPath(folder, name)))) files.push(name);
      }
      return groupNames(files);
    });
  }

  /** The `unshardedName` of each set in a folder. */
  shardedNames(folder: string): Promise<ReadonlySet<string | undefined>> {
    return entryFor(this.#shardedNames, folder, async () => new Set((await this.names(folder)).map(unshardedName)));
  }

  async open(path: string): Promise<RandomAccessFile | undefined> {
    return (await this.#entry(path))?.file ?? (path === "" ? undefined : this.directory.open(path, this.settings));
  }

  /** Without `entries` or `realPath`, an empty folder cannot be told from no folder. */
  async isFolder(path: string): Promise<boolean> {
    const entry = await this.#entry(path);
    if (entry || path === "") return entry?.kind === "folder" || path === "";
    if (this.directory.realPath) return (await this.directory.realPath(path)) !== undefined;
    return this.canList && (await this.listing(path)).size > 0;
  }

  /** The paths that a pattern matches below a folder, by their folders. Any of its names may hold wildcards. */
  async glob(
    start: string,
    pattern: string,
  ): Promise<{ folder: string; names: string[]; matches(name: string): boolean }[]> {
    if (!this.canList) throw cannotList(childPath(start, pattern), 'a pattern such as "train@8", or ');
    const matcher = (step: string): ((name: string) => boolean) => {
      const glob = globOf(step);
      return (name) => name === step || (glob.test(name) && (!isClutter(name) || isClutter(step)));
    };
    const steps = pattern.split("/");
    const matches = matcher(steps.pop() as string);
    let folders = [start];
    for (const step of steps) {
      const next: string[][] = [];
      for (const folder of folders) {
        const listing = hasWildcard(step) ? await this.listing(folder) : undefined;
        const names = !listing || listing.has(step) ? [step] : [...listing.keys()].filter(matcher(step));
        next.push(names.map((name) => childPath(folder, name)));
      }
      folders = next.flat();
    }
    const found = [];
    for (const folder of folders)
      found.push({ folder, names: [...(await this.listing(folder)).keys()].filter(matches), matches });
    return found;
  }

  /**
   * Yields a folder and all below it but the hidden ones, each before those inside it. No link is followed twice, or
   * back up. A folder that cannot be listed goes to `onFault`, and hides no other.
   */
  async *walk(root: string, onFault: (error: FileError, folder: string) => void): AsyncGenerator<WalkedFolder> {
    const followed = new Set<string>();
    const waiting = [{ path: root, above: [] as string[] }];
    for (let next = waiting.pop(); next; next = waiting.pop()) {
      const { path, above } = next;
      const [files, folders]: string[][] = [[], []];
      let id = path;
      try {
        const real = await this.directory.realPath?.(path);
        const link = `${above.at(-1)}/${baseName(path)}`;
        if (real === undefined && above.length > DEEPEST_FOLDER) {
          // With two links that lead back up, the folders on the way here would hold billions more.
          while (waiting.length > 0 && waiting[waiting.length - 1].above.length > 1) waiting.pop();
          const reason = `expected folders at most ${DEEPEST_FOLDER} deep, found more (a link may lead back up)`;
          throw new FileError("TOO_LARGE", reason, { file: path });
        }
        if (real !== undefined && above.length > 0 && real !== link) {
          if (followed.has(link) || above.some((each) => `${each}/`.startsWith(real.replace(/\/?$/, "/")))) continue;
          followed.add(link);
        }
        id = real ?? path;
        for (const name of (await this.listing(path)).keys()) {
          if (isHidden(name)) continue;
          // A name that cannot be looked at is taken for a folder, so that listing it reports why.
          if (await this.isFolder(childPath(path, name)).catch(() => true)) folders.push(name);
          else if (!isClutter(name)) files.push(name);
        }
      } catch (error) {
        if (!(error instanceof FileError)) throw error;
        onFault(error, path);
        continue;
      }
      yield { path, id, files };
      for (const name of folders.reverse()) waiting.push({ path: childPath(path, name), above: [...above, id] });
    }
  }

  /** What the listing of a path's folder says of it, if that has been listed. */
  async #entry(path: string): Promise<FolderEntry | undefined> {
    const listing = path === "" ? undefined : await this.#listings.get(parentOf(path))?.catch(() => undefined);
    return listing?.get(baseName(path));
  }
}

/** Runs an opener as `search` does, with a finder. */
export function finding<T>(
  directory: AnyDirectory,
  settings: ReadOptions,
  opener: (finder: Finder) => Promise<T>,
): Promise<T> {
  return search(directory, (view) => opener(new Finder(view, settings)));
}

/** Whether a file starts as a TFRecord file does or, unless it is named as another program's, has a record further on. */
export async function holdsRecords(finder: Finder, path: string): Promise<boolean> {
  const { settings } = finder;
  const file = await finder.open(path);
  if (!file || file.size === 0) return false;
  async function* start(opened: RandomAccessFile): AsyncGenerator<Uint8Array> {
    const head = await readUpTo(opened, 0, 512, settings);
    yield head;
    yield* readChunks(opened, head.length, settings);
  }
  if ((await recordCompression(start(file), settings)) !== undefined) return true;
  if (hasTellingEnding(path) || DATA_SHARD.test(path)) return false;
  return holdsRecordHeader(await readUpTo(file, 0, SEARCH_BYTES, settings));
}

/** The paths of each run's event files, in the order of their names. A run is named by its folder, from `root` on. */
export async function findRuns(
  finder: Finder,
  root: string,
  onFault: (error: FileError, path: string) => void,
): Promise<Map<string, string[]>> {
  const runs = new Map<string, string[]>();
  for await (const { path: folder, files } of finder.walk(root, onFault)) {
    const paths: string[] = [];
    for (const name of files.filter(isEventFileName)) {
      const path = childPath(folder, name);
      // One that cannot be looked into is kept, so that reading it says why.
      if (!mayBeAboutEvents(name) || (await holdsRecords(finder, path).catch(() => true))) paths.push(path);
    }
    if (paths.length > 0) runs.set(folder.slice(childPath(root, "").length) || ".", paths);
  }
  return runs;
}
