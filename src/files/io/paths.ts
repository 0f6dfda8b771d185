import { mismatch } from "../../wire/errors.ts";
import { FileError } from "../file-error.ts";

/** Whether Windows would take a path that starts with this name for one on a drive. */
export function startsWithDrive(name: string): boolean {
  return /^[a-z]:/i.test(name);
}

function refusePath(name: unknown): never {
  throw new FileError("BAD_PATH", mismatch("a relative path that stays inside the directory", name));
}

/** Joins names into a path, and refuses any that leads out of the directory on some system. */
export function joinPath(...names: string[]): string {
  for (const name of names) {
    if (typeof name !== "string" || /^[/\\]|\0|(^|[/\\])\.\.([/\\]|$)/.test(name)) refusePath(name);
  }
  const path = names.flatMap((name) => name.split("/").filter((part) => part !== "" && part !== ".")).join("/");
  return /^[a-z]:[/\\]/i.test(path) ? refusePath(path) : path;
}

/**
 * Like `joinPath`, for a name that comes from a caller or from inside a file, and not from a listing. It must also
 * mean the same on every system.
 */
export function portablePath(folder: string, name: string): string {
  const path = joinPath(folder, name);
  return name.includes("\\") || (folder === "" && startsWithDrive(path)) ? refusePath(name) : path;
}

/** The path of a name that a folder's listing gave. It is checked only when it is opened. */
export function childPath(folder: string, name: string): string {
  return folder === "" ? name : `${folder}/${name}`;
}

export function parentOf(path: string): string {
  return path.slice(0, Math.max(0, path.lastIndexOf("/")));
}

export function baseName(path: string): string {
  return path.slice(path.lastIndexOf("/") + 1);
}

/** Whether a name is hidden, or is what a file manager leaves behind. */
export function isHidden(name: string): boolean {
  return /^\.|^Thumbs\.db$|^desktop\.ini$|^__MACOSX$/.test(name);
}

/** Whether a file's name is hidden, or is that of an unfinished write. */
export function isClutter(name: string): boolean {
  return isHidden(name) || name.endsWith(".tmp");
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
