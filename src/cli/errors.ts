import { normalize } from "node:path";
import { FileError } from "../files/file-error.ts";
import { ParseError } from "../reflect/parse-error.ts";
import { DecodeError } from "../wire/errors.ts";
import { words } from "./output/format.ts";

/** A command line that cannot be carried out as it stands. */
export class UsageError extends Error {}

export type DataError = DecodeError | FileError | ParseError;

export function isDataError(error: unknown): error is DataError {
  return error instanceof DecodeError || error instanceof FileError || error instanceof ParseError;
}

/** The result of some work, or the fault that it found in its data. */
export function attempt<T>(work: () => T): T | DataError {
  try {
    return work();
  } catch (error) {
    return faultOf(error);
  }
}

/** For `catch`: hands back a fault in the data, and lets any other error pass. */
export function faultOf(error: unknown): DataError {
  if (isDataError(error)) return error;
  throw error;
}

/** Where the library names one of its options, this names the flag for it. */
export function withFlagNames(message: string): string {
  return message.replace(
    /\boption (maxBytes|maxDepth|allowUnfinished|ignoreUnknown)\b/g,
    (_, name) => `--${words(name).replace(" ", "-")}`,
  );
}

/** Whether an error names its file from where the user stands. The library names some from the folder it was given. */
export function namesFullPath(error: Error, path: string): boolean {
  const file = error instanceof FileError ? error.file : undefined;
  return file !== undefined && (path === "." || normalize(file).startsWith(normalize(path)));
}

/** An error's message, starting with the file if that is at fault. */
export function explain(error: Error, name: string): string {
  const message = withFlagNames(error.message);
  if (!isDataError(error) || namesFullPath(error, name)) return message;
  return error instanceof ParseError && error.line ? `${name}:${message}` : `${name}: ${message}`;
}
