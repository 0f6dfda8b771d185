import { basename, dirname, join } from "node:path";
import { FileError } from "../../files/file-error.ts";
import { recordChunks } from "../../files/records/write-records.ts";
import { writeShards } from "../../files/shards/write-shards.ts";
import { localDirectory } from "../../fs/index.ts";
import { explained } from "../../inspect/faults.ts";
import { type Subject, wrongKind } from "../../inspect/format.ts";
import { fileInput } from "../../inspect/places/input.ts";
import type { Report } from "../../inspect/report/summary.ts";
import { pathWord, plural } from "../../inspect/report/wording.ts";
import { Example, SequenceExample } from "../../messages/index.ts";
import type { Compression } from "../../options/compression.ts";
import { csvTable } from "../../pack/csv/table.ts";
import { jsonTable } from "../../pack/json-lines.ts";
import { KnownDTypes } from "../../pack/like.ts";
import { firstLines, type Lines, linesOf } from "../../pack/lines.ts";
import { planOf } from "../../pack/plan.ts";
import type { Table } from "../../pack/rows.ts";
import { surveyOf } from "../../pack/survey.ts";
import { show } from "../../wire/errors.ts";
import { type Context, settingsOf, withPlace } from "../context.ts";
import { statOf } from "../disk.ts";
import { UsageError } from "../errors.ts";
import { choice } from "../options.ts";
import { formatReport } from "../output/report.ts";
import { writeOutput } from "../output/save.ts";
import { expandPaths, isUrl, placeOf } from "../paths.ts";
import { withRereadable } from "../spool.ts";
import type { Command } from "./command.ts";

const FORMATS = ["csv", "jsonl", "json"] as const;

async function tableOf(lines: Lines, name: string, { options }: Context): Promise<Table> {
  const [first] = await firstLines(lines, 1, 1);
  if (!first) throw new FileError("BAD_FORMAT", "expected rows, found an empty input");
  const looksJson =
    /\.(jsonl?|ndjson)$/i.test(name) || (!/\.[ct]sv$/i.test(name) && /^\s*(\{|\[\s*($|[{[]))/.test(first.text));
  const format = choice("from", options.from, FORMATS) ?? (looksJson ? "jsonl" : "csv");
  if (format === "csv") return csvTable(lines, options.csvLayout, options.limits);
  if (Object.values(options.csvLayout).every((value) => value === undefined)) return jsonTable(lines);
  throw new UsageError("--delimiter, --decimal, --header-line and --missing are for CSV, and this is JSON Lines");
}

async function dtypesLike(paths: string[], context: Context): Promise<KnownDTypes> {
  const known = new KnownDTypes();
  async function learn(subject: Subject): Promise<void> {
    const { records } = subject;
    if (records?.codec === Example || records?.codec === SequenceExample)
      return known.learn(records.input, settingsOf(context));
    if (subject.kind !== "empty") throw wrongKind("a TFRecord file of Examples for --like", subject);
  }
  for (const place of (await expandPaths(paths, context.terminal)).places) {
    await withPlace(place, context, learn).catch((error) => Promise.reject(explained(error, place.path)));
  }
  return known;
}

async function checkOutput(input: string, { options, terminal }: Context): Promise<string> {
  const { output, shards, like = [] } = options;
  if (!output) throw new UsageError("pack needs --output PATH");
  if (isUrl(output)) throw new UsageError("--output takes a path on this machine, not a URL");
  if (input === "-" && like.includes("-")) throw new UsageError("standard input can be read only once");
  if (output === "-") {
    if (shards !== undefined || options.json) throw new UsageError("--output - leaves no room for --shards or --json");
    if (terminal.isInteractive)
      throw new UsageError("records would garble the terminal: pass --output FILE, or redirect it");
    return output;
  }
  const [from, to] = [isUrl(input) || input === "-" ? undefined : await statOf(input), await statOf(output)];
  if (to?.isDirectory() || /[/\\]$/.test(output)) {
    throw new UsageError(`--output takes a file's name, such as ${pathWord(join(output, "train.tfrecord"))}`);
  }
  if (to?.isFile() && from?.ino === to.ino && from.dev === to.dev)
    throw new UsageError("--output names the input itself");
  return output;
}

/** Returns the paths that it wrote. */
async function write(records: AsyncIterable<Uint8Array>, output: string, compression: Compression, context: Context) {
  const { shards: count } = context.options;
  if (count === undefined) return writeOutput(recordChunks(records, compression), context).then(() => [output]);
  const names = await writeShards(localDirectory(dirname(output)), basename(output), records, { count, compression });
  return names.map((name) => join(dirname(output), name));
}

async function run(path: string, context: Context): Promise<void> {
  const { options, terminal } = context;
  choice("from", options.from, FORMATS);
  const output = await checkOutput(path, context);
  const compression = options.compression ?? (/\.gz$/i.test(output) ? "GZIP" : "");
  const place = placeOf(path, terminal);
  const like = options.like && (await dtypesLike(options.like, context));

  await withRereadable(place, terminal, async (file) => {
    let step = "checking";
    const progress = (describe: () => string) => terminal.progress(() => `${step} ${describe()}`);
    const input = fileInput(place.path, file, { limits: options.limits, progress });
    const table = await tableOf(() => linesOf(input.stream(), options.limits), place.name, context);
    const survey = await surveyOf(table);
    if (survey.rows === 0) throw new FileError("BAD_FORMAT", "expected rows, found only a header");
    for (const name of options.dtypes.keys()) {
      if (survey.features.has(name) || survey.featureLists.has(name)) continue;
      const names = [...survey.features.keys()].slice(0, 20).map(show);
      throw new UsageError(`--dtype names ${show(name)}, which is none of the columns ${names.join(", ")}`);
    }
    const plan = planOf(table, survey, { dtypes: options.dtypes, like });
    step = "packing";
    const files = await write(plan.records(), output, compression, context);

    for (const warning of [...table.warnings(), ...plan.warnings()]) await terminal.warn(warning);
    const report: Report = {
      path: options.shards === undefined ? output : `${output}@${options.shards}`,
      kind: "packed",
      title: `${plural(survey.rows, "record")} from ${table.format}`,
      facts: {
        records: { json: survey.rows, text: "" },
        files: { json: files, text: files.length > 1 ? `${files[0]} to ${basename(files[files.length - 1])}` : "" },
        compression: compression || "none",
      },
      tables: plan.tables(),
      notes: table.notes,
    };
    const text = formatReport({ ...report, next: [`inspect ${pathWord(report.path)}`] }, options);
    await (output === "-" ? terminal.printAside(text) : terminal.print(text));
  });
}

export const pack: Command = {
  name: "pack",
  operands: "FILE",
  summary: "turn CSV or JSON Lines into TFRecord files of Examples",
  details: `Writes one Example for each row of FILE, which is CSV with a header or JSON Lines
(--from csv or jsonl; by default it is detected). Whole numbers become int64,
other numbers float32, and the rest strings. It prints the dtypes that it chose.
After a bad row, nothing is written.`,
  flags: ["output", "shards", "compression", "dtype", "like", "from", "delimiter", "decimal", "header-line", "missing"],
  examples: [
    "people.csv --output train.tfrecord",
    "people.csv -o data/train.tfrecord --shards 8 --compression gzip --dtype zip=string",
    "edited.jsonl --like train.tfrecord -o edited.tfrecord",
  ],
  run,
};
