import { DEFAULT_MAX_DEPTH } from "./constants.ts";
import { isPlainObject, kindOf } from "./kinds.ts";
import type { Codec, DepthOptions } from "./types.ts";

/** The `code` of a `DecodeError`. */
export type DecodeErrorCode =
  "BAD_INPUT" | "TRUNCATED" | "BAD_VARINT" | "BAD_TAG" | "BAD_UTF8" | "BAD_VALUE" | "TOO_DEEP" | "TOO_LARGE";

/** The `code` of an `EncodeError`. */
export type EncodeErrorCode = "BAD_VALUE" | "TOO_DEEP" | "TOO_LARGE";

/** How the message of an error that names an option ends. */
export function optionHint(option: string | undefined): string {
  return option ? ` (option ${option})` : "";
}

/** A program may hold several copies of tfwire, such as its ESM and CJS builds. `instanceof` holds between them. */
export class OwnError extends Error {
  /** @internal Each exported class has its own. It is text, since a minifier changes the names of classes. */
  declare static readonly tfwireClass: string;
  override name: string = (this.constructor as typeof OwnError).tfwireClass;

  // biome-ignore-start lint/complexity/noThisInStatic: it is the class on the right of instanceof
  /** @internal A subclass without a name of its own, such as a user's, has one copy only. */
  static override [Symbol.hasInstance](value: unknown): boolean {
    if (!Object.hasOwn(this, "tfwireClass")) return super[Symbol.hasInstance](value);
    return (value as { constructor?: typeof OwnError } | undefined)?.constructor?.tfwireClass === this.tfwireClass;
  }
  // biome-ignore-end lint/complexity/noThisInStatic: see above
}

class FieldError<Code> extends OwnError {
  declare readonly code: Code;
  /** What was expected and found, without the place. */
  declare readonly reason: string;
  /** The faulty field, such as `GraphDef.node[3].attr["T"]`. */
  declare readonly path: string;
  /** The option that would get past this error, if there is one. */
  declare readonly option: string | undefined;

  constructor(
    code: Code,
    reason: string,
    path = "",
    offset?: number,
    option = code === "TOO_DEEP" ? "maxDepth" : undefined,
  ) {
    super(`${path && `${path}: `}${reason}${offset === undefined ? "" : ` (at byte ${offset})`}${optionHint(option)}`);
    Object.assign(this, { code, reason, path, offset, option });
  }
}

/** Bytes that are no valid message, or a message whose contents break the rules of what it stands for. */
export class DecodeError extends FieldError<DecodeErrorCode> {
  /** @internal */
  static override readonly tfwireClass = "DecodeError";
  /** Where in the input the faulty field starts; undefined when the fault was found in a decoded message. */
  declare readonly offset: number | undefined;
}

/** A value that does not fit the place it was given for. */
export class EncodeError extends FieldError<EncodeErrorCode> {
  /** @internal */
  static override readonly tfwireClass = "EncodeError";
}

/** Shows a value in an error message, briefly. */
export function show(value: unknown): string {
  if (typeof value === "string") return JSON.stringify(value.length > 80 ? `${value.slice(0, 80)}...` : value);
  if (typeof value === "bigint") return `${value}n`;
  if (Object(value) !== value) return String(value);
  if (Array.isArray(value)) return "an array";
  return isPlainObject(value) ? "an object" : kindOf(value);
}

export function mismatch(expected: string, found: unknown): string {
  return `expected ${expected}, found ${show(found)}`;
}

/** Refuses a value that the caller gave. */
export function refuseValue(path: string, expected: string, found: unknown): never {
  throw new EncodeError("BAD_VALUE", mismatch(expected, found), path);
}

export function tooDeep(maxDepth: number): string {
  return `nested deeper than the limit of ${maxDepth} levels`;
}

/** The option `maxDepth`, or its default. */
export function maxDepthOf(options: DepthOptions | undefined): number {
  const maxDepth = options?.maxDepth ?? DEFAULT_MAX_DEPTH;
  if (typeof maxDepth === "number" && maxDepth >= 0) return maxDepth;
  return refuseValue("options.maxDepth", "a number of levels, such as 200", maxDepth);
}

/** Refuses a value that lies `depth` levels below the outermost message, if that is too deep. */
export function checkDepth(depth: number, maxDepth: number): void {
  if (depth > maxDepth) throw new EncodeError("TOO_DEEP", tooDeep(maxDepth));
}

/** A codec's name without its package, which starts every path in an error. */
export function shortName(codec: Codec): string {
  return codec.typeName.replace(/^([a-z]\w*\.)+/, "");
}

// An `EncodeError` gathers its path as it unwinds, one step at each level, so that success pays nothing for it.
// A `Writer` knows a field by its number only. It starts the path with `#3`, and the codec above puts in the name.

const NUMBER_STEP = /^#\d+/;

/** Changes a path that still lacks the name of the outermost message. Other errors pass through as they are. */
function withPath(error: unknown, change: (path: string) => string): unknown {
  const isUnwinding = error instanceof EncodeError && /^($|[#.[])/.test(error.path);
  return isUnwinding ? new EncodeError(error.code, error.reason, change(error.path)) : error;
}

/** Puts a step at the start of an error's path, in the place of a field number that stands there. */
export function under(step: string, error: unknown): unknown {
  return withPath(error, (path) => step + path.replace(NUMBER_STEP, ""));
}

/** Names the field of `codec` whose number starts an error's path. */
export function nameField(codec: Codec, error: unknown): unknown {
  const nameOf = (step: string): string => `.${codec.fields.find(({ number }) => `#${number}` === step)?.name ?? step}`;
  return withPath(error, (path) => path.replace(NUMBER_STEP, nameOf));
}

/** Ends the path at the outermost message. A `RangeError` is the engine's limit on the stack or on a size. */
export function atRoot(codec: Codec, error: unknown): unknown {
  if (error instanceof RangeError) return new EncodeError("TOO_LARGE", error.message, shortName(codec));
  return under(shortName(codec), error);
}
