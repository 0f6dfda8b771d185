import { mismatch } from "../../wire/errors.ts";
import { FileError } from "../file-error.ts";

/** Joins names into a path, and refuses any that could lead out of the directory. */
export function joinPath(...names: string[]): string {
  for (const name of names) {
    if (/^\/|^[a-z]:|[\\\0]|(^|\/)\.\.(\/|$)/i.test(name)) {
      throw new FileError("BAD_PATH", mismatch("a relative path that stays inside the directory", name));
    }
  }
  return names.flatMap((name) => name.split("/").filter((part) => part !== "" && part !== ".")).join("/");
}

export function parentOf(path: string): string {
  return path.slice(0, Math.max(0, path.lastIndexOf("/")));
}

/** The last name of a path from any system. */
export function baseName(path: string): string {
  return path.slice(Math.max(path.lastIndexOf("/"), path.lastIndexOf("\\")) + 1);
}
