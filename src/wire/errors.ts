export type DecodeErrorCode =
  "BAD_INPUT" | "TRUNCATED" | "BAD_VARINT" | "BAD_TAG" | "BAD_UTF8" | "BAD_VALUE" | "TOO_DEEP" | "TOO_LARGE";

/** Bytes that are no valid message, or a message whose contents break the rules of what it stands for. */
export class DecodeError extends Error {
  override name = "DecodeError";
  declare readonly code: DecodeErrorCode;
  /** What was expected and found, without the place. */
  declare readonly reason: string;
  /** Where in the input the faulty field starts; undefined when the fault was found in a decoded message. */
  declare readonly offset: number | undefined;
  /** The faulty field, such as `GraphDef.node[3].attr["T"]`. */
  declare readonly path: string;

  constructor(code: DecodeErrorCode, reason: string, path = "", offset?: number) {
    super(`${path && `${path}: `}${reason}${offset === undefined ? "" : ` (at byte ${offset})`}`);
    Object.assign(this, { code, reason, path, offset });
  }
}

export type EncodeErrorCode = "BAD_VALUE" | "TOO_DEEP" | "TOO_LARGE";

/** A value that does not fit the place it was given for. */
export class EncodeError extends Error {
  override name = "EncodeError";
  declare readonly code: EncodeErrorCode;
  /** What was expected and found, without the place. */
  declare readonly reason: string;
  /** The faulty field, such as `GraphDef.node[3].name`. */
  declare readonly path: string;

  constructor(code: EncodeErrorCode, reason: string, path = "") {
    super(`${path && `${path}: `}${reason}`);
    Object.assign(this, { code, reason, path });
  }
}

/** The built-in class of a value. Unlike `instanceof`, it holds for values from another realm. */
export function classOf(value: unknown): string | undefined {
  return (value as { [Symbol.toStringTag]?: string } | undefined)?.[Symbol.toStringTag];
}

/** Shows a value in an error message, briefly. */
export function show(value: unknown): string {
  if (typeof value === "string") return JSON.stringify(value.length > 80 ? `${value.slice(0, 80)}...` : value);
  if (typeof value === "bigint") return `${value}n`;
  if (Object(value) !== value) return String(value);
  return Array.isArray(value) ? "an array" : (classOf(value) ?? "an object");
}

export function mismatch(expected: string, found: unknown): string {
  return `expected ${expected}, found ${show(found)}`;
}

export function tooDeep(maxDepth: number): string {
  return `nested deeper than the limit of ${maxDepth} levels (option maxDepth)`;
}
