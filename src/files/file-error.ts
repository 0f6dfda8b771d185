import { maxBytesOf, overLimit, type SizeOptions } from "../options/limits.ts";
import { ParseError } from "../reflect/parse-error.ts";
import { DecodeError } from "../wire/errors.ts";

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
}

/** A file that is missing, cut, damaged or not what it was opened as. */
export class FileError extends Error {
  override name = "FileError";
  declare readonly code: FileErrorCode;
  /** What was expected and found, without the place. */
  declare readonly reason: string;
  /** The file's name, if its source has one. */
  declare readonly file: string | undefined;
  /** The faulty record, counted from 0 at the place where reading began. */
  declare readonly record: number | undefined;
  /** Where the faulty part starts. For records, it counts bytes after decompression. */
  declare readonly offset: number | undefined;

  constructor(code: FileErrorCode, reason: string, { file, record, offset }: FilePlace = {}, cause?: unknown) {
    const place = [file, record !== undefined && `record ${record}`, offset !== undefined && `byte ${offset}`];
    super([place.filter(Boolean).join(", "), reason].filter(Boolean).join(": "), cause === undefined ? {} : { cause });
    Object.assign(this, { code, reason, file, record, offset });
  }
}

/** Gives one of our errors its place in a file. Other errors, such as a source's own, come back as they are. */
export function placed(error: unknown, place: FilePlace): unknown {
  if (error instanceof FileError) {
    const { file = place.file, record = place.record, offset = place.offset } = error;
    return new FileError(error.code, error.reason, { file, record, offset }, error.cause);
  }
  if (!(error instanceof DecodeError || error instanceof ParseError)) return error;
  return new FileError(error.code === "TOO_LARGE" ? error.code : "BAD_FORMAT", error.message, place, error);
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
  if (size > maxBytes) throw new FileError("TOO_LARGE", overLimit(what, size, maxBytes), place);
}

/** Whether the bytes are at fault, and not the way to them. */
export function isDamage(error: unknown): error is FileError {
  return error instanceof FileError && ["TRUNCATED", "BAD_CHECKSUM", "BAD_FORMAT"].includes(error.code);
}
