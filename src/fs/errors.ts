import { fileURLToPath } from "node:url";
import { FileError, notFound } from "../files/file-error.ts";
import { mismatch } from "../wire/errors.ts";

/** The system's code for a failed call, such as `ENOENT`. */
export function codeOf(error: unknown): string {
  return (error as NodeJS.ErrnoException).code ?? "";
}

function isAbsent(error: unknown): boolean {
  return ["ENOENT", "ENOTDIR"].includes(codeOf(error));
}

/** A failed system call as a `FileError`. */
function diskError(error: unknown, file: string): FileError {
  if (error instanceof FileError) return error;
  return isAbsent(error) ? notFound(file) : new FileError("IO", (error as Error).message, { file }, error);
}

/** Reports a failed system call as a `FileError`. */
export function onDisk<T>(file: string, work: Promise<T>): Promise<T> {
  return work.catch((error) => {
    throw diskError(error, file);
  });
}

/** As `onDisk`, for calls that do not wait. */
export function onDiskNow<T>(file: string, work: () => T): T {
  try {
    return work();
  } catch (error) {
    throw diskError(error, file);
  }
}

/** As `onDisk`, but a missing file gives undefined. */
export function unlessAbsent<T>(file: string, work: Promise<T>): Promise<T | undefined> {
  return work.catch((error) => {
    if (isAbsent(error) || codeOf(error) === "NOT_FOUND") return undefined;
    throw diskError(error, file);
  });
}

/** The path that a caller gave, as text. */
export function pathOf(path: string | URL): string {
  if (typeof path === "string") return path;
  if (path?.protocol === "file:") return fileURLToPath(path);
  throw new FileError("BAD_PATH", mismatch("a path or a file: URL", path));
}
