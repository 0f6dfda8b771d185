import type { AbortOptions } from "../../files/io/abort.ts";
import { type AnyDirectory, type Directory, findFile, listFolder } from "../../files/io/directory.ts";
import { joinPath } from "../../files/io/paths.ts";
import { nameOf, type RandomAccessFile, randomAccess, type Source } from "../../files/io/source.ts";

/** What is at a place. A stream, such as a pipe, can be read only once, and opening it may wait forever. */
export type Found =
  | { is: "file"; file: RandomAccessFile }
  | { is: "stream"; name: string; open(): Source }
  | { is: "folder"; id?: string };

/** A path, with the ways to its neighbours. */
export interface Place {
  /** As reports show it. */
  path: string;
  /** The name by which its parent's directory knows it. */
  name: string;
  /** The files inside, if it is a folder. */
  directory: Directory;
  look(options: AbortOptions): Promise<Found | undefined>;
  child(name: string): Place;
  parent(): Place | undefined;
}

/** A file or a stream with nothing around it. */
export function sourcePlace(source: Source, name = nameOf(source) ?? "input", path = name): Place {
  const file = randomAccess(source);
  const place: Place = {
    path,
    name,
    directory: { open: async () => undefined },
    look: async () => (file ? { is: "file", file } : { is: "stream", name, open: () => source }),
    child: () => ({ ...place, look: async () => undefined }),
    parent: () => undefined,
  };
  return place;
}

/** A folder of a directory. Its files are named from the root, so that faults are too. */
function folderOf(root: AnyDirectory, folder: string): Directory {
  return {
    async open(path, options) {
      const name = joinPath(folder, path);
      const file = await findFile(root, name, options);
      return file && { ...file, name };
    },
    ...(root.list && { list: async (path, options) => listFolder(root, joinPath(folder, path), options) }),
  };
}

/** The root of a directory, or the place that some names lead to. */
export function directoryPlace(root: AnyDirectory, names: string[] = []): Place {
  const path = names.join("/");
  const name = names.at(-1) ?? "";
  const outer = names.slice(0, -1);
  return {
    path: path || ".",
    name,
    directory: folderOf(root, path),
    async look(options) {
      if (path === "") return { is: "folder" };
      const file = await folderOf(root, "").open(path, options);
      if (file) return { is: "file", file };
      // An empty folder lists like one that is absent, so only its parent's listing tells them apart.
      const isFolder =
        (await listFolder(root, path, options)).length > 0 ||
        (await listFolder(root, outer.join("/"), options)).includes(name);
      return isFolder ? { is: "folder" } : undefined;
    },
    child: (inner) => directoryPlace(root, [...names, inner]),
    parent: () => (path === "" ? undefined : directoryPlace(root, outer)),
  };
}
