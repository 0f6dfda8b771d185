import type { Context as Settings } from "../inspect/context.ts";
import type { Subject } from "../inspect/format.ts";
import { withSubject } from "../inspect/identify.ts";
import { placeOf } from "./disk.ts";
import type { Options } from "./options.ts";
import type { Terminal } from "./terminal.ts";
import { codecNamed } from "./type-names.ts";

/** What every part of a running command may use. */
export interface Context {
  options: Options;
  terminal: Terminal;
}

/** The flags, as src/inspect takes them. */
export function settingsOf({ options, terminal }: Context): Settings {
  const { limits, type, from, ignoreUnknown, all, json, allowUnfinished } = options;
  return {
    limits,
    type: type === undefined ? type : type.toLowerCase() === "bytes" ? "bytes" : codecNamed(type),
    from,
    ignoreUnknown,
    all,
    allowUnfinished,
    cutsTables: !all && !json,
    progress: (describe) => terminal.progress(describe),
  };
}

/** Tells what a file, a folder, a checkpoint's prefix or standard input is, and fails if that cannot be told. */
export function withPath(
  path: string,
  context: Context,
  use: (subject: Subject) => Promise<void>,
  settings = settingsOf(context),
): Promise<void> {
  return withSubject(placeOf(path, context.terminal), settings, (subject) =>
    subject.fault ? Promise.reject(subject.fault) : use(subject),
  );
}
