// An `EncodeError` gathers its path as it unwinds, one step at each level, so that success pays nothing for it.
// A `Writer` knows a field by its number only. It starts the path with `#3`, and the codec above puts in the name.
import { EncodeError } from "./errors.ts";
import { shortName } from "./fields.ts";
import type { Codec } from "./types.ts";

const NUMBER_STEP = /^#\d+/;

/** Whether the path still lacks the name of the outermost message. Other errors pass through as they are. */
function isUnwinding(error: unknown): error is EncodeError {
  return error instanceof EncodeError && /^($|[#.[])/.test(error.path);
}

function withPath(error: EncodeError, path: string): EncodeError {
  return new EncodeError(error.code, error.reason, path);
}

/** Puts a step before an error's path. */
export function under(step: string, error: unknown): unknown {
  return isUnwinding(error) ? withPath(error, step + error.path) : error;
}

/** Puts a step in the place of the field number that starts an error's path. */
export function replaceNumber(step: string, error: unknown): unknown {
  return isUnwinding(error) ? withPath(error, step + error.path.replace(NUMBER_STEP, "")) : error;
}

/** Names the field of `codec` whose number starts an error's path. */
export function nameField(codec: Codec, error: unknown): unknown {
  const numberStep = isUnwinding(error) && NUMBER_STEP.exec(error.path)?.[0];
  const field = numberStep && codec.fields.find(({ number }) => `#${number}` === numberStep);
  return field ? replaceNumber(`.${field.name}`, error) : error;
}

/** Ends the path at the outermost message. A `RangeError` is the engine's limit on the stack or on a size. */
export function atRoot(codec: Codec, error: unknown): unknown {
  if (error instanceof RangeError) return new EncodeError("TOO_LARGE", error.message, shortName(codec));
  return under(shortName(codec), error);
}
