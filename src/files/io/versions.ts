// What a reader does so that all it returns comes from one version of files that a writer may be replacing.
import { FileError, isDamage } from "../file-error.ts";
import type { AbortOptions } from "./abort.ts";
import { type AnyDirectory, findBytes } from "./directory.ts";

/** Throws `CHANGED` if what was opened has been replaced since. */
export type VersionCheck = (options: AbortOptions) => Promise<void>;

/** A writer takes far longer to publish than a reader takes to open, so a few attempts are enough. */
const OPEN_ATTEMPTS = 4;

/** Whether this is a `FileError` with one of these codes. */
export function hasCode(error: unknown, ...codes: FileError["code"][]): error is FileError {
  return error instanceof FileError && codes.includes(error.code);
}

/** The error for a reader whose `subject`, such as "checkpoint", is no longer the one that it opened. */
export function replaced(subject: string, file: string): FileError {
  const reason = `expected the ${subject} that was opened, found that it has been replaced (open it again)`;
  return new FileError("CHANGED", reason, { file });
}

/** Until something has been handed over, a change only means starting again. */
export async function reopening<T>(open: () => Promise<T>): Promise<T> {
  for (let attempt = 1; ; attempt++) {
    try {
      return await open();
    } catch (error) {
      if (attempt === OPEN_ATTEMPTS || !hasCode(error, "CHANGED")) throw error;
    }
  }
}

/** A small file that may be replaced or removed at any moment, such as one that names the current version. */
export function currentBytes(
  directory: AnyDirectory,
  path: string,
  options?: AbortOptions,
): Promise<Uint8Array | undefined> {
  return reopening(() =>
    findBytes(directory, path, options).catch((error) => {
      if (!hasCode(error, "NOT_FOUND", "TRUNCATED")) throw error;
      return findBytes(directory, path, options);
    }),
  );
}

/** Throws a reader's error, or `CHANGED` if the files only looked damaged or missing because they were replaced. */
export async function blameReplacement(error: unknown, check: VersionCheck, options: AbortOptions): Promise<never> {
  if (!isDamage(error) && !hasCode(error, "NOT_FOUND", "UNFINISHED", "AMBIGUOUS")) throw error;
  const found = await check(options).catch((failure) => failure);
  throw hasCode(found, "CHANGED") ? found : error;
}
