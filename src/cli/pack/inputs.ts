// The first pass over all inputs, be they tables or records. It ends in what the second needs.

import { dirname } from "node:path";
import { FileError } from "../../files/file-error.ts";
import { wrongLength } from "../../files/find/dataset-info.ts";
import { hasRecordsName } from "../../files/find/names.ts";
import { sourceChunks } from "../../files/io/byte-queue.ts";
import { openSource, type RandomAccessFile, randomAccess, readUpTo } from "../../files/io/source.ts";
import { lookAlike, TEXT_HEAD_BYTES } from "../../files/look-alikes.ts";
import { recordCompression, scanRecords } from "../../files/records/scan.ts";
import { wrongKind } from "../../inspect/faults.ts";
import type { Place } from "../../inspect/place.ts";
import { runsIn } from "../../inspect/records/runs.ts";
import { Example, SequenceExample } from "../../messages/index.ts";
import { show } from "../../wire/errors.ts";
import { type CommandContext, withPlace } from "../command.ts";
import { blame, CommandError, UsageError } from "../errors.ts";
import { choice } from "../options.ts";
import { isUrl, STANDARD_INPUT } from "../paths.ts";
import { type Column, Columns } from "./columns.ts";
import { csvTable } from "./csv/table.ts";
import { type Decision, decideDTypes } from "./dtypes.ts";
import { CellFiles } from "./files.ts";
import { jsonTable } from "./json-lines.ts";
import { KnownDTypes } from "./like.ts";
import { sampleOf, TextFile } from "./lines.ts";
import { framesOf } from "./records.ts";
import { changedInput, type Table } from "./rows.ts";
import { Survey } from "./survey.ts";

export const FORMATS = ["csv", "jsonl", "json"] as const;

const LISTED_NAMES = 5;

interface Input {
  place: Place;
  /** Undefined for records. */
  table?: Table;
  /** Chunks of whole frames, each valid until the next is asked for. */
  frames(): AsyncIterable<Uint8Array>;
}

/** What the first pass found. */
export interface Plan {
  total: number;
  /** In words, each once. */
  formats: string[];
  columns: [Column, Decision][];
  notes: string[];
  warnings: string[];
  /** The second pass. */
  frames(): AsyncGenerator<Uint8Array>;
}

/** Opens it once, so that both passes keep to one version. */
async function fileAt({ source, root: { finder }, path }: Place): Promise<RandomAccessFile> {
  const file = source ? randomAccess(source) : await finder.open(path);
  if (file) return file;
  throw (await finder.isFolder(path))
    ? wrongKind("a file", { title: "a folder" })
    : new FileError("NOT_FOUND", "no such file");
}

async function isRecords(file: RandomAccessFile, { path }: Place, { options }: CommandContext): Promise<boolean> {
  if (options.from !== undefined) return false;
  if (file.size === 0 || (await recordCompression(sourceChunks(file), options.limits)) !== undefined) return true;
  const other = lookAlike(await readUpTo(file, 0, TEXT_HEAD_BYTES));
  if (other)
    throw wrongKind("a table or records", { title: other }, "save a spreadsheet as CSV; --from csv reads any text");
  return hasRecordsName(path);
}

async function knownDTypes(places: readonly Place[], { settings }: CommandContext): Promise<KnownDTypes> {
  const known = new KnownDTypes();
  for (const place of places) {
    await withPlace(place, settings, async (subject) => {
      const { records } = subject;
      if (records?.codec === Example || records?.codec === SequenceExample) return known.learn(records, settings);
      const refusal = wrongKind("a TFRecord file of Examples to take the dtypes from", subject);
      if (!records && subject.kind !== "empty") throw refusal;
      // A compressed shard with no records has no type.
      for await (const _ of records ? runsIn(records, {}, settings) : []) throw refusal;
    });
  }
  return known;
}

/** Undefined for a text of blank lines. */
async function tableOf(
  file: RandomAccessFile,
  { path: name, label }: Place,
  columns: Columns,
  { options }: CommandContext,
): Promise<Table | undefined> {
  const text = new TextFile(file, isUrl(label), options.encoding, options.limits);
  const start = (await sampleOf(text, 1))?.bytes.toString("utf8", 0, TEXT_HEAD_BYTES);
  if (start === undefined) return undefined;
  const ending = /\.(jsonl?|ndjson|[ct]sv)(\.gz)?$/i.exec(name)?.[1].toLowerCase();
  const looksJson = ending ? ending.includes("json") : /^\s*(\{|\[[ \t]*[\r\n{[])/.test(start);
  const format = choice("from", options.from, FORMATS) ?? (looksJson ? "jsonl" : "csv");
  return format === "csv" ? csvTable(text, name, columns, options.csvLayout) : jsonTable(text, columns, options.limits);
}

/** The paths in a pipe's cells start at the working folder. */
function filesBeside({ root, path, label }: Place, { options }: CommandContext): CellFiles {
  if (options.file && isUrl(label)) throw new UsageError("--file takes a table on this machine, not a URL");
  return new CellFiles(
    label === STANDARD_INPUT || !root.finder.canList ? "." : dirname(root.labelOf(path)),
    options.limits,
  );
}

/** Checks and counts the records, which are then copied as they are. */
async function recordsInput(
  place: Place,
  file: RandomAccessFile,
  { options, terminal }: CommandContext,
): Promise<[Input, number]> {
  const runs = () => scanRecords(openSource(file), options.limits);
  let total = 0;
  for await (const { lengths, offset } of runs()) {
    total += lengths.length;
    terminal.progress({ file: place.label, unit: "byte", done: offset });
  }
  const fault = wrongLength(place, total);
  if (fault) throw fault;
  async function* frames(): AsyncGenerator<Uint8Array> {
    let count = 0;
    for await (const run of runs()) {
      count += run.lengths.length;
      yield run.frames;
    }
    if (count !== total) throw changedInput();
  }
  return [{ place, frames }, total];
}

/** An argument is used or refused. */
function checkFlags(tables: readonly Table[], { options }: CommandContext): void {
  const { csvLayout, dtypes, file, like, missing, encoding } = options;
  if (!tables.some(({ names }) => names) && Object.values(csvLayout).some((value) => value !== undefined)) {
    const found = tables.length > 0 ? "JSON Lines" : "records";
    throw new UsageError(`--delimiter and the other flags of a layout are for CSV, and this is ${found}`);
  }
  if (tables.length === 0 && (dtypes.size > 0 || file || like || missing || encoding)) {
    throw new UsageError(
      "--dtype, --like, --file, --missing and --encoding are for tables: records are copied as they are",
    );
  }
}

/** A name that is spelled otherwise in one file would silently become a second feature. */
function headerWarnings(inputs: readonly Input[]): string[] {
  const [first, ...others] = inputs.flatMap(({ place, table }) =>
    table?.names ? { place, names: new Set(table.names) } : [],
  );
  return others.flatMap(({ place, names }) => {
    const odd = [...first.names, ...names].filter((name) => !first.names.has(name) || !names.has(name));
    const listed = odd.slice(0, LISTED_NAMES).map(show).join(", ") + (odd.length > LISTED_NAMES ? " and more" : "");
    return odd.length > 0 ? `only one of ${first.place.label} and ${place.label} has ${listed}` : [];
  });
}

/** The places' sources must be files. `likes` are the records that --like names. */
export async function planOf(
  places: readonly Place[],
  likes: readonly Place[],
  context: CommandContext,
): Promise<Plan> {
  const { options, terminal } = context;
  const at = <T>(place: Place, work: Promise<T>): Promise<T> => work.catch((error) => blame(error, place));
  const opened: { place: Place; file: RandomAccessFile; isRecords: boolean }[] = [];
  for (const place of places) {
    const file = await at(place, fileAt(place));
    opened.push({ place, file, isRecords: await at(place, isRecords(file, place, context)) });
  }
  // Rows that join records take the dtypes of those.
  const joined = opened.flatMap(({ place, file, isRecords }) =>
    isRecords && file.size > 0 ? { ...place, source: file } : [],
  );
  const models = opened.every((each) => each.isRecords) ? [] : [...likes, ...joined];
  const like = models.length > 0 ? await knownDTypes(models, context) : undefined;
  const columns = new Columns({
    dtypes: options.dtypes,
    files: options.file ?? [],
    missing: options.missing ?? [],
    like,
  });
  const inputs: Input[] = [];
  let total = 0;

  async function survey({ place, file, isRecords }: (typeof opened)[number]): Promise<void> {
    if (isRecords) {
      const [input, count] = await recordsInput(place, file, context);
      if (file.size > 0) inputs.push(input);
      total += count;
      return;
    }
    const table = await tableOf(file, place, columns, context);
    if (!table) return;
    const files = filesBeside(place, context);
    const sink = new Survey(table, place.label, files, total);
    for await (const _ of table.read(sink)) terminal.progress({ file: place.label, unit: "element", done: sink.rows });
    inputs.push({ place, table, frames: () => framesOf(table, files) });
    total = sink.rows;
  }

  for (const each of opened) await at(each.place, survey(each));
  const tables = inputs.flatMap(({ table }) => table ?? []);
  if (total === 0) {
    throw new CommandError(
      `${places[0].label}: expected rows, found ${tables.length > 0 ? "only a header" : "an empty input"}`,
    );
  }
  checkFlags(tables, context);
  columns.close();
  const all = columns.all();
  const isOneCsv = inputs.length === 1 && tables[0]?.names !== undefined;
  const decisions = decideDTypes({
    columns: all,
    rows: total,
    isOneCsv,
    hasDecimal: options.csvLayout.decimal !== undefined,
  });
  const warnings = headerWarnings(inputs);
  for (const [index, column] of all.entries()) {
    const { dtype, warning } = decisions[index];
    column.dtype = dtype;
    if (like && dtype && column.chosenBy === "values") {
      warnings.push(
        `${options.like ? "--like has" : "the records have"} no ${show(column.name)}, so its values made it ${dtype}`,
      );
    }
    if (warning) warnings.push(warning);
  }
  return {
    total,
    formats: [...new Set(inputs.map(({ table }) => table?.format ?? "TFRecord"))],
    columns: all.map((column, index) => [column, decisions[index]]),
    notes: inputs.flatMap(({ place, table }) =>
      (table?.notes() ?? []).map((note) => (inputs.length > 1 ? `${place.label}: ${note}` : note)),
    ),
    warnings,
    async *frames() {
      for (const { place, frames } of inputs) {
        try {
          terminal.progress({ file: place.label });
          yield* frames();
        } catch (error) {
          blame(error, place);
        }
      }
      for (const column of all) column.dropKey();
    },
  };
}
