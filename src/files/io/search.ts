import { FileError } from "../file-error.ts";
import type { AbortOptions } from "./abort.ts";
import { type AnyDirectory, checkDirectory, type Directory, findFile, listNames } from "./directory.ts";
import { isForbidden } from "./http-status.ts";
import { baseName, parentOf } from "./paths.ts";

/** A directory in which an opener looks for files that may not be there. */
export interface SearchedDirectory extends Directory {
  /** The 403s that were taken for absent files, by path. Throw one if its file turns out to be needed. */
  readonly denials: ReadonlyMap<string, FileError>;
}

/** The codes that an opener gives for the lack of a file. */
const LACKS = ["NOT_FOUND", "UNFINISHED"];

/**
 * Runs an opener on any directory. Meanwhile a 403 counts as an absent file, as it may on S3 and GCS, unless the
 * directory lists that file. If the opener then lacks a file, the denial is thrown. So is each later one.
 */
export async function search<T>(
  directory: AnyDirectory,
  opener: (directory: SearchedDirectory) => Promise<T>,
): Promise<T> {
  checkDirectory(directory);
  const denials = new Map<string, FileError>();
  let isSearching = true;

  async function isListed(path: string, options?: AbortOptions): Promise<boolean> {
    return !!directory.list && (await listNames(directory, parentOf(path), options)).includes(baseName(path));
  }

  const searched: SearchedDirectory = {
    denials,
    open: (path, options) =>
      findFile(directory, path, options).catch(async (error) => {
        if (!isSearching || !isForbidden(error) || (await isListed(path, options))) throw error;
        denials.set(path, error);
        return undefined;
      }),
    ...(directory.list && { list: (path, options) => listNames(directory, path, options) }),
  };
  try {
    return await opener(searched);
  } catch (error) {
    if (!(error instanceof FileError && LACKS.includes(error.code))) throw error;
    const named = [...denials].find(([path]) => `${path}/`.startsWith(`${error.file}/`));
    throw named?.[1] ?? denials.values().next().value ?? error;
  } finally {
    isSearching = false;
  }
}
