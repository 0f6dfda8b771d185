import { show } from "../../wire/errors.ts";
import { FileError } from "../file-error.ts";

/** Makes a `FileError` say which tensor it is about. */
export function aboutTensor(name: string, error: unknown): unknown {
  if (!(error instanceof FileError)) return error;
  return new FileError(error.code, `tensor ${show(name)}: ${error.reason}`, error, error.cause);
}
