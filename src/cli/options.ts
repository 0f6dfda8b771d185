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
  encoding: { value: "NAME", help: "the text's encoding, such as windows-1252 or utf-16le (default: utf-8)" },
  features: { value: "A,B", multiple: true, help: "only these features, in this order" },
  file: { value: "COLUMN", multiple: true, help: "pack the files that a column's paths name; may be repeated" },
  flat: { help: "print a feature of one value as that value, and integers as numbers" },
  follow: { short: "f", help: "keep reading as the logs grow, until Ctrl-C" },
  from: { value: "FORMAT", help: "the format of FILE (default: detected)" },
  "header-line": { value: "N", help: "the line of CSV that names the columns (default: detected)" },
  help: { short: "h", help: "show this help" },
  "ignore-unknown": { help: "skip fields that the type does not list, with a warning" },
  json: { help: "write JSON" },
  "keep-discarded": { help: "keep the points that a restart discards" },
  "keep-formulas": { help: "put no apostrophe before a string that looks like a formula" },
  like: { value: "PATH", multiple: true, help: "take the dtypes from the Examples in PATH" },
  limit: { value: "N", short: "n", help: "stop after N lines" },
  "max-bytes": { value: "N", help: "the largest record, block or expanded tensor (default: 1 GiB)" },
  "max-depth": { value: "N", help: "the deepest nesting of messages (default: 100)" },
  missing: {
    value: "[NAME=]TEXT",
    multiple: true,
    help: "take TEXT for an empty cell, in one column or all; may be repeated",
  },
  "no-header": { help: "the first row of CSV is data; the columns are column1, column2, ..." },
  "no-open": { help: "print the address, and open no browser" },
  "no-quotes": { help: "a quote in CSV is a plain character" },
  only: { value: "PATTERN", multiple: true, help: "only the weights whose names match; may be repeated" },
  output: { value: "FILE", short: "o", help: "write there, all at once or not at all" },
  outputs: { value: "A,B", help: "the tensors that a frozen graph gives" },
  "pad-rows": { help: "take the cells that a short row of CSV lacks for empty" },
  port: { value: "N", help: "listen on this port (default: a free one)" },
  proto: { help: "print each record as ProtoJSON, not as plain values" },
  quotes: { help: "quotes enclose cells, even where the file leaves a doubt" },
  raw: { help: "print fields by their numbers, without any type" },
  "save-files": { value: "DIR", help: "store each binary value as a file in DIR, and print its path" },
  schema: { value: "FILE", help: "take --type from a descriptor set, as protoc -o writes it" },
  shards: { value: "N", help: "write N files, named like FILE-00000-of-0000N" },
  shuffle: { value: "SEED", help: "mix all records; the same whole number gives the same order" },
  signature: { value: "NAME", help: "the signature to convert (default: serving_default)" },
  skip: { value: "N", help: "leave out the first N records or rows" },
  "skip-damaged": { help: "report damaged records and go on after them" },
  "skip-footer": { value: "N", help: "leave out the last N rows of CSV" },
  split: { value: "A=80,B=20", help: "write these shares of the records; --output holds {split}" },
  tag: { value: "TEXT", help: "only the tags that contain TEXT, in any letter case" },
  to: { value: "FORMAT", help: "the format to write" },
  totals: { value: "WHAT", help: "skip or keep the rows of CSV that are labelled as totals" },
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

function encodingFrom(given: string | undefined): string | undefined {
  try {
    return given === undefined ? undefined : new TextDecoder(given).encoding;
  } catch {
    throw new UsageError(`--encoding takes a name such as windows-1252, utf-16le or shift_jis, not ${show(given)}`);
  }
}

/** A comma in a name has a backslash before it. */
function featuresFrom(given: string[] | undefined): string[] | undefined {
  const names = given?.flatMap((list) => list.split(/(?<!\\),/)).map((name) => name.replaceAll("\\,", ","));
  const twice = names?.find((name, at) => names.indexOf(name) < at);
  if (twice !== undefined) throw new UsageError(`--features names ${show(twice)} twice`);
  return names;
}

/** Shares are counted in millionths, so that sums are exact. */
const WHOLE_SHARE = 1e6;

function splitFrom(given: string | undefined): Map<string, number> | undefined {
  if (given === undefined) return undefined;
  const shares = new Map<string, number>();
  for (const pair of given.split(",")) {
    const [, name, share] =
      /^\s*([\p{L}\p{N}_][\p{L}\p{N}_.-]*)=(\d{1,3}(?:\.\d{1,6})?|\.\d{1,6})%?\s*$/u.exec(pair) ?? [];
    if (!(Number(share) > 0))
      throw new UsageError(`--split takes names and shares, such as train=80,test=20, not ${show(pair)}`);
    // Some disks take two letter cases for one name.
    if ([...shares.keys()].some((other) => other.toLowerCase() === name.toLowerCase())) {
      throw new UsageError(`--split names ${show(name)} twice`);
    }
    shares.set(name, Math.round(Number(share) * WHOLE_SHARE));
  }
  const sum = [...shares.values()].reduce((a, b) => a + b) / WHOLE_SHARE;
  if (sum === 100 || sum === 1) return shares;
  throw new UsageError(`--split takes shares that add up to 100 or to 1, not to ${sum}`);
}

/** Pairs of flags that cannot both hold. */
const CONTRADICTIONS: [FlagName, FlagName][] = [
  ["quotes", "no-quotes"],
  ["header-line", "no-header"],
  ["proto", "flat"],
  ["proto", "csv"],
  ["proto", "features"],
  ["proto", "save-files"],
];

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

  const pair = CONTRADICTIONS.find((flags) => flags.every((flag) => flag in values));
  if (pair) throw new UsageError(`--${pair[0]} and --${pair[1]} contradict each other`);
  const dtypes = dtypesFrom(texts("dtype"));
  const typedFile = texts("file")?.find((name) => (dtypes.get(name) ?? "string") !== "string");
  if (typedFile !== undefined) throw new UsageError(`--file makes ${show(typedFile)} a string, and --dtype does not`);
  if (text("save-files") === "") throw new UsageError("--save-files takes a folder, not an empty path");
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
      noHeader: "no-header" in values || undefined,
      quotes: "no-quotes" in values ? false : "quotes" in values || undefined,
      padRows: "pad-rows" in values || undefined,
      skip: count("skip"),
      skipFooter: count("skip-footer"),
      totals: choice("totals", text("totals"), ["skip", "keep"]),
    },
    dtypes,
    encoding: encodingFrom(text("encoding")),
    features: featuresFrom(texts("features")),
    file: texts("file"),
    flat: "flat" in values,
    follow: "follow" in values,
    /** Each command has its own choices. */
    from: text("from"),
    help: "help" in values,
    ignoreUnknown: "ignore-unknown" in values,
    json: "json" in values,
    keepDiscarded: "keep-discarded" in values,
    keepFormulas: "keep-formulas" in values,
    like: texts("like"),
    limit: count("limit"),
    /** For the library, under its names. */
    limits: { maxBytes: count("max-bytes"), maxDepth: count("max-depth") },
    missing: texts("missing"),
    noOpen: "no-open" in values,
    only: texts("only"),
    output: text("output"),
    outputs: text("outputs")?.split(","),
    port: countFromOne("port", 65535),
    proto: "proto" in values,
    raw: "raw" in values,
    saveFiles: text("save-files"),
    schema: text("schema"),
    shards: countFromOne("shards", MOST_SHARDS),
    shuffle: count("shuffle"),
    signature: text("signature"),
    skip: count("skip"),
    skipDamaged: "skip-damaged" in values,
    split: splitFrom(text("split")),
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
