import { mismatch } from "../../wire/errors.ts";
import { FileError } from "../file-error.ts";

/** Whether Windows would take a path that starts with this name for one on a drive. */
export function startsWithDrive(name: string): boolean {
  return /^[a-z]:/i.test(name);
}

function refusePath(name: unknown): never {
  throw new FileError("BAD_PATH", mismatch("a relative path that stays inside the directory", name));
}

/** Joins names into a path, and refuses any that could lead out of the directory. */
export function joinPath(...names: string[]): string {
  for (const name of names) {
    if (typeof name !== "string" || /^\/|[\\\0]|(^|\/)\.\.(\/|$)/.test(name)) refusePath(name);
  }
  const path = names.flatMap((name) => name.split("/").filter((part) => part !== "" && part !== ".")).join("/");
  return startsWithDrive(path) ? refusePath(path) : path;
}

export function parentOf(path: string): string {
  return path.slice(0, Math.max(0, path.lastIndexOf("/")));
}

/** The last name of a path from any system. */
export function baseName(path: string): string {
  return path.slice(Math.max(path.lastIndexOf("/"), path.lastIndexOf("\\")) + 1);
}

interface IndexNode {
  isFile: boolean;
  children?: Map<string, IndexNode>;
}

/** The paths of files as a tree, so that listing a folder takes no longer than it has names. */
export class PathIndex {
  readonly #root: IndexNode = { isFile: false };

  add(path: string): void {
    let node = this.#root;
    for (const name of path.split("/")) {
      node.children ??= new Map();
      const child = node.children.get(name) ?? { isFile: false };
      node.children.set(name, child);
      node = child;
    }
    node.isFile = true;
  }

  /** Folders go with their last file. */
  delete(path: string): void {
    const names = path.split("/");
    const nodes = this.#along(names);
    if (nodes.length <= names.length) return;
    nodes[names.length].isFile = false;
    for (let at = names.length; at > 0 && !nodes[at].isFile && !nodes[at].children?.size; at--) {
      nodes[at - 1].children?.delete(names[at - 1]);
    }
  }

  /** The names right inside a folder. */
  list(folder: string): string[] {
    const names = folder === "" ? [] : folder.split("/");
    return [...(this.#along(names)[names.length]?.children?.keys() ?? [])];
  }

  /** The root, then the node of each name for as long as there is one. */
  #along(names: readonly string[]): IndexNode[] {
    const nodes = [this.#root];
    for (const name of names) {
      const child = nodes[nodes.length - 1].children?.get(name);
      if (!child) break;
      nodes.push(child);
    }
    return nodes;
  }
}
