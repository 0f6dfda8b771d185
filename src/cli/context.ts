import type { Context as Settings } from "../inspect/context.ts";
import type { Subject } from "../inspect/format.ts";
import { withSubject } from "../inspect/identify.ts";
import type { Place } from "../inspect/places/place.ts";
import type { Options } from "./options.ts";
import { placeOf } from "./paths.ts";
import type { Terminal } from "./terminal.ts";
import type { Types } from "./type-names.ts";

/** What every part of a running command may use. */
export interface Context {
  options: Options;
  terminal: Terminal;
  types: Types;
}

/** The flags, as src/inspect takes them. */
export function settingsOf({ options, terminal, types }: Context): Settings {
  const { limits, ignoreUnknown, all, json, allowUnfinished } = options;
  return {
    limits,
    ...types,
    ignoreUnknown,
    all,
    allowUnfinished,
    cutsTables: !all && !json,
    progress: (describe) => terminal.progress(describe),
  };
}

/** Tells what a file, a folder, a checkpoint's prefix or standard input is, and fails if that cannot be told. */
export function withPlace(
  place: Place,
  context: Context,
  use: (subject: Subject) => Promise<void>,
  settings = settingsOf(context),
): Promise<void> {
  return withSubject(place, settings, (subject) => (subject.fault ? Promise.reject(subject.fault) : use(subject)));
}

export function withPath(
  path: string,
  context: Context,
  use: (subject: Subject) => Promise<void>,
  settings?: Settings,
): Promise<void> {
  return withPlace(placeOf(path, context.terminal), context, use, settings);
}
