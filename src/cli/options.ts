import { parseArgs } from "node:util";
import { ENCODINGS, type Encoding } from "../inspect/context.ts";
import { show } from "../wire/errors.ts";
import { UsageError } from "./errors.ts";

export interface Flag {
  /** What the help calls its value. A flag without one is a switch. */
  value?: string;
  short?: string;
  help: string;
}

export const FLAGS = {
  all: { short: "a", help: "cut no list short, and look into every record" },
  "allow-unfinished": { help: "read what an unfinished or failed snapshot holds so far" },
  csv: { help: "write CSV" },
  follow: { short: "f", help: "keep reading as the logs grow, until Ctrl-C" },
  from: { value: "FORMAT", help: "read binary, json or text (default: detected)" },
  help: { short: "h", help: "show this help" },
  "ignore-unknown": { help: "skip fields that the type does not list, with a warning" },
  json: { help: "write JSON" },
  "keep-discarded": { help: "keep the points that a restart discards" },
  limit: { value: "N", short: "n", help: "stop after N lines" },
  "max-bytes": { value: "N", help: "the largest record, block or expanded tensor (default: 1 GiB)" },
  "max-depth": { value: "N", help: "the deepest nesting of messages (default: 100)" },
  output: { value: "FILE", short: "o", help: "write to FILE, all at once or not at all" },
  proto: { help: "print each record as ProtoJSON, not as plain values" },
  raw: { help: "print fields by their numbers, without any type" },
  "skip-damaged": { help: "report damaged records and go on after them" },
  tag: { value: "TEXT", help: "only the tags that contain TEXT, in any letter case" },
  to: { value: "FORMAT", help: "write binary, json or text" },
  type: { value: "NAME", short: "t", help: "the message type, such as GraphDef (default: detected)" },
  version: { short: "v", help: "show the version" },
} as const satisfies Record<string, Flag>;

export type FlagName = keyof typeof FLAGS;
export type Options = ReturnType<typeof optionsFrom>;
type Values = Partial<Record<FlagName, string | boolean>>;

function optionsFrom(values: Values) {
  const text = (name: FlagName) => values[name] as string | undefined;

  function count(name: FlagName): number | undefined {
    const given = text(name);
    if (given === undefined) return undefined;
    if (/^\d{1,15}$/.test(given)) return Number(given);
    throw new UsageError(`--${name} takes a whole number, not ${show(given)}`);
  }

  function format(name: FlagName): Encoding | undefined {
    const given = text(name);
    const found = ENCODINGS.find((each) => each === given?.toLowerCase());
    if (found || given === undefined) return found;
    throw new UsageError(`--${name} takes binary, json or text, not ${show(given)}`);
  }

  return {
    all: "all" in values,
    allowUnfinished: "allow-unfinished" in values,
    csv: "csv" in values,
    follow: "follow" in values,
    from: format("from"),
    help: "help" in values,
    ignoreUnknown: "ignore-unknown" in values,
    json: "json" in values,
    keepDiscarded: "keep-discarded" in values,
    limit: count("limit"),
    /** For the library, under its names. */
    limits: { maxBytes: count("max-bytes"), maxDepth: count("max-depth") },
    output: text("output"),
    proto: "proto" in values,
    raw: "raw" in values,
    skipDamaged: "skip-damaged" in values,
    tag: text("tag"),
    to: format("to"),
    type: text("type"),
    version: "version" in values,
  };
}

export interface CommandLine {
  positionals: string[];
  /** The flags that were given. */
  flags: FlagName[];
  options: Options;
}

export function parseCommandLine(args: string[]): CommandLine {
  const config = Object.entries<Flag>(FLAGS).map(
    ([name, { value, short }]) => [name, { type: value ? "string" : "boolean", ...(short && { short }) }] as const,
  );
  try {
    const { values, positionals } = parseArgs({ args, options: Object.fromEntries(config), allowPositionals: true });
    return { positionals, flags: Object.keys(values) as FlagName[], options: optionsFrom(values) };
  } catch (error) {
    // Node's first sentence names the fault. The rest is advice for another kind of program.
    const [fault] = (error as Error).message.split(/\.\s/);
    throw new UsageError(fault[0].toLowerCase() + fault.slice(1));
  }
}
