// An `EncodeError` gathers its path as it unwinds, one step at each level, so that success pays nothing for it.
// A `Writer` knows a field by its number only. It starts the path with `#3`, and the codec above puts in the name.
import { EncodeError } from "./errors.ts";
import { shortName } from "./fields.ts";
import type { Codec } from "./types.ts";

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
