import { OwnError, optionHint } from "../wire/errors.ts";
import { printable } from "./printable.ts";

/** The `code` of a `ParseError`. */
export type ParseErrorCode = "SYNTAX" | "UNKNOWN_NAME" | "DUPLICATE" | "BAD_VALUE" | "TOO_DEEP" | "TOO_LARGE";

/** Counted from 1. A column is a character. */
export interface TextPosition {
  line: number;
  column: number;
}

/** JSON or text format that is no valid message. */
export class ParseError extends OwnError {
  /** @internal */
  static override readonly tfwireClass = "ParseError";
  declare readonly code: ParseErrorCode;
  /** What was expected and found, without the place. */
  declare readonly reason: string;
  /** The faulty field, such as `GraphDef.node[3].name`. */
  declare readonly path: string;
  /** Counted from 1. Undefined for `fromJson`, which has no text. */
  declare readonly line: number | undefined;
  declare readonly column: number | undefined;
  /** The option that would get past this error, if there is one. */
  declare readonly option: string | undefined;

  constructor(code: ParseErrorCode, reason: string, path = "", position?: TextPosition) {
    const place = position ? `${position.line}:${position.column}: ` : "";
    const option = code === "TOO_DEEP" ? "maxDepth" : code === "UNKNOWN_NAME" ? "ignoreUnknown" : undefined;
    // The path and the reason quote the input.
    super(printable(`${place}${path && `${path}: `}${reason}${optionHint(option)}`));
    Object.assign(this, { code, reason, path, line: position?.line, column: position?.column, option });
  }
}
