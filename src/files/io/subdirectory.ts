import { type AnyDirectory, checkDirectory, type Directory, findFile, listNames } from "./directory.ts";
import { joinPath } from "./paths.ts";
import type { WritableDirectory } from "./writable-directory.ts";

/** A folder of a directory, as a directory. It can do what that one can, and no path leads out of it. */
export function subdirectory(directory: WritableDirectory, path: string): WritableDirectory;
export function subdirectory(directory: AnyDirectory, path: string): Directory;
export function subdirectory(
  directory: AnyDirectory & Partial<Omit<WritableDirectory, keyof Directory>>,
  path: string,
): Directory {
  checkDirectory(directory);
  const folder = joinPath(path);
  const inside = (name: string): string => joinPath(folder, name);
  const inner: Directory & Record<string, unknown> = {
    open: async (name, options) => findFile(directory, inside(name), options),
  };
  if (directory.list) inner.list = async (name, options) => listNames(directory, inside(name), options);
  for (const method of ["write", "remove", "append", "lock"] as const) {
    const call = directory[method];
    if (call)
      inner[method] = async (name: string, ...rest: unknown[]) =>
        Reflect.apply(call, directory, [inside(name), ...rest]);
  }
  return inner;
}
