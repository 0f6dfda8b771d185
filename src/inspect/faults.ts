import { FileError } from "../files/file-error.ts";
import { ParseError } from "../reflect/parse-error.ts";
import { DecodeError } from "../wire/errors.ts";
import { restoreNames } from "./places/names.ts";
import { words } from "./report/wording.ts";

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

/** The names along a path of any system, without those that lead nowhere. */
function namesAlong(path: string): string {
  const names: string[] = [];
  for (const name of path.split(/[/\\]/)) {
    if (name === ".." && names.length > 0 && names.at(-1) !== "..") names.pop();
    else if (name !== "" && name !== ".") names.push(name);
  }
  return names.join("/");
}

/** Whether an error names its file from where the user stands. The library names some from the folder it was given. */
export function namesFullPath(error: Error, path: string): boolean {
  const file = error instanceof FileError ? error.file : undefined;
  if (file === undefined) return false;
  const [whole, start] = [namesAlong(file), namesAlong(path)];
  // A checkpoint's files go on from its prefix with a dot or a dash.
  return start === "" || (whole.startsWith(start) && /^($|[/.-])/.test(whole.slice(start.length)));
}

/** An error's message, starting with the file if that is at fault. */
export function explain(error: Error, name: string): string {
  const message = restoreNames(withFlagNames(error.message));
  if (!isDataError(error) || name === "" || namesFullPath(error, name)) return message;
  return error instanceof ParseError && error.line ? `${name}:${message}` : `${name}: ${message}`;
}

/** For work on several paths: an error that says which one it is about, and that `explain` adds nothing to. */
export function explained(error: Error, name: string): Error {
  return isDataError(error) ? new Error(explain(error, name), { cause: error }) : error;
}
