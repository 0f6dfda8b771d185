import { parseArgs } from "node:util";
import { MOST_SHARDS } from "../files/find/names.ts";
import { anyCompression } from "../options/compression.ts";
import type { FeatureDType } from "../tensor/feature-values.ts";
import { show } from "../wire/errors.ts";
import { UsageError } from "./errors.ts";

export interface Flag {
  /** What the help calls its value. A flag without one is a switch. */
  value?: string;
  short?: string;
  /** It may be given several times. */
  multiple?: boolean;
  help: string;
}

export const FLAGS = {
  all: { short: "a", help: "cut no list short, and look into every record" },
  "allow-unfinished": { help: "read what an unfinished or failed snapshot holds so far" },
  compression: { value: "NAME", help: "gzip, zlib, snappy or none (default: gzip for a .gz name)" },
  csv: { help: "write CSV" },
  decimal: { value: "MARK", help: "the . or , before a fraction in CSV (default: detected)" },
  delimiter: { value: "CHAR", help: "what parts the cells of CSV, such as ';' or tab (default: detected)" },
  dtype: { value: "NAME=DTYPE", multiple: true, help: "make a column int64, float32 or string; may be repeated" },
  follow: { short: "f", help: "keep reading as the logs grow, until Ctrl-C" },
  from: { value: "FORMAT", help: "the format of FILE (default: detected)" },
  "header-line": { value: "N", help: "the line of CSV that names the columns (default: detected)" },
  help: { short: "h", help: "show this help" },
  "ignore-unknown": { help: "skip fields that the type does not list, with a warning" },
  json: { help: "write JSON" },
  "keep-discarded": { help: "keep the points that a restart discards" },
  like: { value: "PATH", multiple: true, help: "take the dtypes from the Examples in PATH" },
  limit: { value: "N", short: "n", help: "stop after N lines" },
  "max-bytes": { value: "N", help: "the largest record, block or expanded tensor (default: 1 GiB)" },
  "max-depth": { value: "N", help: "the deepest nesting of messages (default: 100)" },
  missing: { value: "TEXT", multiple: true, help: "take TEXT in CSV for an empty cell; may be repeated" },
  "no-open": { help: "print the address, and open no browser" },
  only: { value: "PATTERN", multiple: true, help: "only the weights whose names match; may be repeated" },
  output: { value: "FILE", short: "o", help: "write to FILE, all at once or not at all" },
  outputs: { value: "A,B", help: "the tensors that a frozen graph gives" },
  port: { value: "N", help: "listen on this port (default: a free one)" },
  proto: { help: "print each record as ProtoJSON, not as plain values" },
  raw: { help: "print fields by their numbers, without any type" },
  schema: { value: "FILE", help: "take --type from a descriptor set, as protoc -o writes it" },
  shards: { value: "N", help: "write N files, named like FILE-00000-of-0000N" },
  signature: { value: "NAME", help: "the signature to convert (default: serving_default)" },
  "skip-damaged": { help: "report damaged records and go on after them" },
  tag: { value: "TEXT", help: "only the tags that contain TEXT, in any letter case" },
  to: { value: "FORMAT", help: "the format to write" },
  type: { value: "NAME", short: "t", help: "the message type, such as GraphDef (default: detected)" },
  version: { short: "v", help: "show the version" },
} as const satisfies Record<string, Flag>;

export type FlagName = keyof typeof FLAGS;
export type Options = ReturnType<typeof optionsFrom>;
type Values = Partial<Record<FlagName, string | string[] | boolean>>;

const COMPRESSIONS = ["gzip", "zlib", "snappy", "none"] as const;
const DTYPES = ["int64", "float32", "string"] as const;

/** The one of a flag's values that was given, in any letter case. */
export function choice<T extends string>(flag: FlagName, given: string | undefined, all: readonly T[]): T | undefined {
  const found = all.find((each) => each === given?.toLowerCase());
  if (found || given === undefined) return found;
  throw new UsageError(`--${flag} takes ${all.slice(0, -1).join(", ")} or ${all.at(-1)}, not ${show(given)}`);
}

function dtypesFrom(given: string[] = []): Map<string, FeatureDType> {
  const dtypes = new Map<string, FeatureDType>();
  for (const pair of given) {
    // A column's name may hold an equals sign too.
    const at = pair.lastIndexOf("=");
    if (at < 0) throw new UsageError(`--dtype takes NAME=DTYPE, such as zip=string, not ${show(pair)}`);
    const name = pair.slice(0, at);
    if (dtypes.has(name)) throw new UsageError(`--dtype names ${show(name)} twice`);
    dtypes.set(name, choice("dtype", pair.slice(at + 1), DTYPES) as FeatureDType);
  }
  return dtypes;
}

function delimiterFrom(given: string | undefined): string | undefined {
  if (given === undefined || /^[^"\r\n]$/u.test(given)) return given;
  if (/^(tab|\\t)$/i.test(given)) return "\t";
  throw new UsageError(`--delimiter takes one character or the word tab, not ${show(given)}`);
}

function optionsFrom(values: Values) {
  const text = (name: FlagName) => values[name] as string | undefined;
  const texts = (name: FlagName) => values[name] as string[] | undefined;

  function count(name: FlagName): number | undefined {
    const given = text(name);
    if (given === undefined) return undefined;
    if (/^\d{1,15}$/.test(given)) return Number(given);
    throw new UsageError(`--${name} takes a whole number, not ${show(given)}`);
  }

  function countFromOne(name: FlagName, most = Number.MAX_SAFE_INTEGER): number | undefined {
    const given = count(name);
    if (given === undefined || (given > 0 && given <= most)) return given;
    throw new UsageError(`--${name} takes ${given > 0 ? `at most ${most}` : "at least 1"}, not ${given}`);
  }

  const compression = choice("compression", text("compression"), COMPRESSIONS);
  return {
    all: "all" in values,
    allowUnfinished: "allow-unfinished" in values,
    compression: compression && anyCompression(compression, "compression"),
    csv: "csv" in values,
    csvLayout: {
      delimiter: delimiterFrom(text("delimiter")),
      decimal: choice("decimal", text("decimal"), [".", ","]),
      headerLine: countFromOne("header-line"),
      missing: texts("missing"),
    },
    dtypes: dtypesFrom(texts("dtype")),
    follow: "follow" in values,
    /** Each command has its own choices. */
    from: text("from"),
    help: "help" in values,
    ignoreUnknown: "ignore-unknown" in values,
    json: "json" in values,
    keepDiscarded: "keep-discarded" in values,
    like: texts("like"),
    limit: count("limit"),
    /** For the library, under its names. */
    limits: { maxBytes: count("max-bytes"), maxDepth: count("max-depth") },
    noOpen: "no-open" in values,
    only: texts("only"),
    output: text("output"),
    outputs: text("outputs")?.split(","),
    port: countFromOne("port", 65535),
    proto: "proto" in values,
    raw: "raw" in values,
    schema: text("schema"),
    shards: countFromOne("shards", MOST_SHARDS),
    signature: text("signature"),
    skipDamaged: "skip-damaged" in values,
    tag: text("tag"),
    /** Each command has its own choices. */
    to: text("to"),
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
    ([name, { value, short, multiple = false }]) =>
      [name, { type: value ? "string" : "boolean", multiple, ...(short && { short }) }] as const,
  );
  try {
    const { values, positionals } = parseArgs({ args, options: Object.fromEntries(config), allowPositionals: true });
    return { positionals, flags: Object.keys(values) as FlagName[], options: optionsFrom(values as Values) };
  } catch (error) {
    if (error instanceof UsageError) throw error;
    // Node's first sentence names the fault. The rest is advice for another kind of program.
    const [fault] = (error as Error).message.split(/\.\s/);
    throw new UsageError(fault[0].toLowerCase() + fault.slice(1));
  }
}
