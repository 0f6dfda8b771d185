import { FileError, withoutOption } from "../files/file-error.ts";
import { ParseError } from "../reflect/parse-error.ts";
import { DecodeError } from "../wire/errors.ts";
import type { Place } from "./place.ts";
import type { Heading } from "./report.ts";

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

/** For something that is not what it should be. */
export function wrongKind(expected: string, { title }: { title: string }, hint?: string): FileError {
  return new FileError("BAD_FORMAT", `expected ${expected}, found ${title}${hint ? ` (${hint})` : ""}`);
}

/** A fault in some data, with its place. `code` is that of the error which a reader would throw. */
export interface Fault {
  file: string;
  tensor?: string;
  record?: number;
  byte?: number;
  code: string;
  reason: string;
  /** The option that would get past it, if there is one. */
  option?: string;
}

/** An error that was met at a place, with its file named as reports name it. */
export function faultAt(error: DataError, place: Place, tensor?: string): Fault {
  const { code, option } = error;
  if (!(error instanceof FileError)) return { file: place.label, tensor, code, reason: withoutOption(error), option };
  const file = error.file === undefined || error.file === place.path ? place.label : place.root.labelOf(error.file);
  return { file, tensor, record: error.record, byte: error.offset, code, reason: error.reason, option };
}

/** A fault as one line, without its option. One in text starts as `file:line:column`, which editors open. */
export function faultText({ file, record, byte, reason }: Fault): string {
  const place = [file, record !== undefined && `record ${record}`, byte !== undefined && `byte ${byte}`];
  return `${place.filter(Boolean).join(", ")}:${/^\d+:\d+: /.test(reason) ? "" : " "}${reason}`;
}

/** What a result says of its first fault. */
export function problemOf(fault: Fault | undefined): Pick<Heading<string>, "problem" | "option"> {
  return { problem: fault && faultText(fault), option: fault?.option };
}
