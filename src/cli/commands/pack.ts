import { basename, dirname, join } from "node:path";
import { FileError } from "../../files/file-error.ts";
import { isPattern } from "../../files/find/datasets.ts";
import { unshardedName } from "../../files/find/names.ts";
import { sourceChunks } from "../../files/io/byte-queue.ts";
import { recordChunks } from "../../files/records/write.ts";
import { type ShardJob, writeShardSet } from "../../files/shards/write.ts";
import { localDirectory } from "../../fs/directory.ts";
import { THREADED_ZLIB } from "../../fs/zlib.ts";
import { wrongKind } from "../../inspect/faults.ts";
import type { Place } from "../../inspect/place.ts";
import { lossAt } from "../../inspect/selection.ts";
import type { Subject } from "../../inspect/subject.ts";
import { plural } from "../../inspect/wording.ts";
import { Example, SequenceExample } from "../../messages/index.ts";
import { show } from "../../wire/errors.ts";
import { type Command, type CommandContext, selectPaths, withPlace } from "../command.ts";
import { blame, UsageError } from "../errors.ts";
import { choice } from "../options.ts";
import { formatReport } from "../output/report.ts";
import { checkNoInput, interruptible, writeOutput } from "../output/save.ts";
import { pathWord } from "../output/text.ts";
import { csvTable } from "../pack/csv/table.ts";
import { jsonTable } from "../pack/json-lines.ts";
import { KnownDTypes } from "../pack/like.ts";
import { firstLines, type Lines, linesOf } from "../pack/lines.ts";
import { planOf } from "../pack/plan.ts";
import type { Table } from "../pack/rows.ts";
import { surveyOf } from "../pack/survey.ts";
import { isUrl, statOf, withRereadable } from "../paths.ts";

const FORMATS = ["csv", "jsonl", "json"] as const;

async function tableOf(lines: Lines, name: string, { options }: CommandContext): Promise<Table> {
  const [first] = await firstLines(lines, 1, 1);
  if (!first) throw new FileError("BAD_FORMAT", "expected rows, found an empty input");
  const looksJson =
    /\.(jsonl?|ndjson)$/i.test(name) || (!/\.[ct]sv$/i.test(name) && /^\s*(\{|\[\s*($|[{[]))/.test(first.text));
  const format = choice("from", options.from, FORMATS) ?? (looksJson ? "jsonl" : "csv");
  if (format === "csv") return csvTable(lines, options.csvLayout, options.limits);
  if (Object.values(options.csvLayout).every((value) => value === undefined)) return jsonTable(lines);
  throw new UsageError("--delimiter, --decimal, --header-line and --missing are for CSV, and this is JSON Lines");
}

async function dtypesLike(places: Place[], context: CommandContext): Promise<KnownDTypes> {
  const known = new KnownDTypes();
  async function learn(subject: Subject): Promise<void> {
    const { records } = subject;
    if (records?.codec === Example || records?.codec === SequenceExample) return known.learn(records, context.settings);
    if (subject.kind !== "empty") throw wrongKind("a TFRecord file of Examples for --like", subject);
  }
  for (const place of places) await withPlace(place, context.settings, learn);
  return known;
}

async function checkOutput(input: string, { options, terminal }: CommandContext): Promise<string> {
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
  if ((await statOf(output))?.isDirectory() || /[/\\]$/.test(output)) {
    throw new UsageError(`--output takes a file's name, such as ${pathWord(join(output, "train.tfrecord"))}`);
  }
  return output;
}

/** Returns the paths that it wrote. */
async function write(
  job: Pick<ShardJob, "records" | "total" | "compression">,
  output: string,
  inputs: Place[],
  context: CommandContext,
): Promise<string[]> {
  const { shards: count } = context.options;
  if (count === undefined) {
    await writeOutput(recordChunks(job.records, job.compression ?? "", THREADED_ZLIB), inputs, context);
    return [output];
  }
  const [directory, prefix] = [localDirectory(dirname(output)), basename(output)];
  if (isPattern(prefix))
    throw new UsageError(`--output takes the start of the shards' names, not a pattern such as ${show(prefix)}`);
  const earlier = (await directory.list("")).filter((name) => unshardedName(name) === prefix);
  await checkNoInput(
    earlier.map((name) => join(dirname(output), name)),
    inputs,
    context,
  );
  const names = await interruptible((signal) => writeShardSet(directory, { ...job, prefix, count, signal }));
  return names.map((name) => join(dirname(output), name));
}

async function run(path: string, context: CommandContext): Promise<void> {
  const { options, terminal } = context;
  choice("from", options.from, FORMATS);
  const output = await checkOutput(path, context);
  const compression = options.compression ?? (/\.gz$/i.test(output) ? "GZIP" : "");
  const place = await context.paths.operand(path);
  const likes = await selectPaths(options.like ?? [], true, context);
  for (const loss of likes.lost) blame(...lossAt(loss));
  const like = options.like && (await dtypesLike(likes.places, context));
  const source = place.source ?? (await place.root.finder.open(place.path));
  if (!source) {
    blame(
      (await place.root.finder.isFolder(place.path))
        ? wrongKind("a file", { title: "a folder" })
        : new FileError("NOT_FOUND", "no such file"),
      place,
    );
  }
  await withRereadable(source, place.label, terminal, async (file) => {
    const table = await tableOf(() => linesOf(sourceChunks(file), options.limits), place.path, context);
    const survey = await surveyOf(table);
    if (survey.rows === 0) throw new FileError("BAD_FORMAT", "expected rows, found only a header");
    for (const name of options.dtypes.keys()) {
      if (survey.features.has(name) || survey.featureLists.has(name)) continue;
      const names = [...survey.features.keys()].slice(0, 20).map(show);
      throw new UsageError(`--dtype names ${show(name)}, which is none of the columns ${names.join(", ")}`);
    }
    const plan = planOf(table, survey, { dtypes: options.dtypes, like });
    const files = await write(
      { records: plan.records(), total: survey.rows, compression },
      output,
      [place, ...likes.places],
      context,
    );
    for (const warning of [...table.warnings(), ...plan.warnings()]) await terminal.warn(warning);
    const report = {
      path: options.shards === undefined ? output : `${output}@${options.shards}`,
      kind: "packed",
      title: `${plural(survey.rows, "record")} from ${table.format}`,
      records: survey.rows,
      files,
      compression: compression || "none",
      ...plan.tables(),
      notes: table.notes,
    };
    const facts = { records: "", files: files.length > 1 ? `${files[0]} to ${basename(files[files.length - 1])}` : "" };
    const next = output === "-" ? [] : [`inspect ${pathWord(report.path)}`];
    const text = formatReport(report, options, { facts, next, isWhole: true });
    await (output === "-" ? terminal.printAside(text) : terminal.print(text));
  }).catch((error) => blame(error, place));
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
