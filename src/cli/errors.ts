// How a failure is put to the user.

import { type DataError, faultAt, faultText, isDataError } from "../inspect/faults.ts";
import type { Place } from "../inspect/place.ts";
import { words } from "../inspect/wording.ts";

/** A command line that cannot be carried out as it stands. */
export class UsageError extends Error {}

/** A failure whose message is complete. */
export class CommandError extends Error {}

/** The library's options that the command has a flag for. */
const OPTION_FLAGS = ["maxBytes", "maxDepth", "allowUnfinished", "ignoreUnknown", "type"];

/** A text with the flag that would get past it, where there is one. */
export function withFlag(text: string, option: string | undefined): string {
  if (option === "files") return `${text} (name its files, or download it first)`;
  return option && OPTION_FLAGS.includes(option) ? `${text} (--${words(option).replace(" ", "-")})` : text;
}

/** An error in the data at a place, as one line that names its file. */
export function explain(error: DataError, place: Place): string {
  return withFlag(faultText(faultAt(error, place)), error.option);
}

/** Throws an error, and first makes one in the data say where it is. */
export function blame(error: unknown, place: Place): never {
  throw isDataError(error) ? new CommandError(explain(error, place), { cause: error }) : error;
}
