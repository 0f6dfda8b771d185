import { maxBytesOf, overLimit, type SizeOptions } from "../options/limits.ts";
import { ParseError } from "../reflect/parse-error.ts";
import { DecodeError, mismatch, OwnError, optionHint } from "../wire/errors.ts";

/** The kinds of `FileError`. They are stable, while messages may change. */
export type FileErrorCode =
  | "NOT_FOUND"
  | "TRUNCATED"
  | "BAD_CHECKSUM"
  | "BAD_FORMAT"
  | "BAD_PATH"
  | "UNFINISHED"
  | "AMBIGUOUS"
  | "EXISTS"
  | "CHANGED"
  | "CONFLICT"
  | "UNSUPPORTED"
  | "TOO_LARGE"
  | "IO";

export interface FilePlace {
  file?: string | undefined;
  record?: number | undefined;
  offset?: number | undefined;
  /** The option that would get past the error. */
  option?: string | undefined;
}

/** A file that is missing, cut, damaged or not what it was opened as. */
export class FileError extends OwnError {
  /** @internal */
  static override readonly tfwireClass = "FileError";
  declare readonly code: FileErrorCode;
  /** What was expected and found, without the place. */
  declare readonly reason: string;
  /** The file's name, if its source has one. */
  declare readonly file: string | undefined;
  /** The faulty record, counted from 0 at the place where reading began. */
  declare readonly record: number | undefined;
  /** Where the faulty part starts. For records, it counts bytes after decompression. */
  declare readonly offset: number | undefined;
  /** The option that would get past this error, if there is one. */
  declare readonly option: string | undefined;

  constructor(code: FileErrorCode, reason: string, { file, record, offset, option }: FilePlace = {}, cause?: unknown) {
    const place = [file, record !== undefined && `record ${record}`, offset !== undefined && `byte ${offset}`];
    const message = [place.filter(Boolean).join(", "), reason].filter(Boolean).join(": ");
    super(message + optionHint(option), cause === undefined ? {} : { cause });
    Object.assign(this, { code, reason, file, record, offset, option });
  }
}

/** An error's message without the name of its option, for whoever calls that option something else. */
export function withoutOption({ message, option }: { message: string; option: string | undefined }): string {
  return message.slice(0, message.length - optionHint(option).length);
}

/** Gives one of our errors its place in a file. Other errors, such as a source's own, come back as they are. */
export function placed(error: unknown, place: FilePlace): unknown {
  if (error instanceof FileError) {
    const { file = place.file, record = place.record, offset = place.offset, option } = error;
    return new FileError(error.code, error.reason, { file, record, offset, option }, error.cause);
  }
  if (!(error instanceof DecodeError || error instanceof ParseError)) return error;
  const code = error.code === "TOO_LARGE" ? error.code : "BAD_FORMAT";
  return new FileError(code, withoutOption(error), { ...place, option: error.option }, error);
}

/** Runs a decoder on part of a file. */
export function inFile<T>(place: FilePlace, decode: () => T): T {
  try {
    return decode();
  } catch (error) {
    throw placed(error, place);
  }
}

/** Refuses a size that a file claims, if it passes the limit. */
export function checkSize(what: string, size: number, options: SizeOptions | undefined, place?: FilePlace): void {
  const maxBytes = maxBytesOf(options);
  if (size > maxBytes)
    throw new FileError("TOO_LARGE", overLimit(what, size, maxBytes), { ...place, option: "maxBytes" });
}

/** Whether this is a `FileError` with one of these codes. */
export function hasCode(error: unknown, ...codes: FileError["code"][]): error is FileError {
  return error instanceof FileError && codes.includes(error.code);
}

/** Whether the bytes are at fault, and not the way to them. */
export function isDamage(error: unknown): error is FileError {
  return hasCode(error, "TRUNCATED", "BAD_CHECKSUM", "BAD_FORMAT");
}

export function notFound(file: string): FileError {
  return new FileError("NOT_FOUND", "expected a file, found none", { file });
}

/** Takes the user, password, query and fragment out of each URL in a text. Any of them may be a credential. */
export function hideSecrets(text: string): string {
  return text.replace(/:\/\/(?:[^\s/?#]*@)?([^\s?#]*)\S*/g, "://$1");
}

/** The error for an argument of the wrong kind. It may be a URL, or a promise of the right kind. */
export function wrongArgument(expected: string, found: unknown, hint = ""): FileError {
  const shown = typeof found === "string" ? hideSecrets(found) : found;
  const isPromise = typeof (found as PromiseLike<unknown> | undefined)?.then === "function";
  return new FileError("UNSUPPORTED", mismatch(expected, shown) + (isPromise ? " (await it first)" : hint));
}

/** For a callback that takes faults, where none may be passed over. */
export function throwError(error: unknown): never {
  throw error;
}
