import { basename } from "node:path";
import { lossAt } from "../../inspect/selection.ts";
import { plural } from "../../inspect/wording.ts";
import { show } from "../../wire/errors.ts";
import { type Command, type CommandContext, selectPaths } from "../command.ts";
import { blame, UsageError } from "../errors.ts";
import { choice } from "../options.ts";
import { formatReport } from "../output/report.ts";
import { pathWord } from "../output/text.ts";
import { FORMATS, type Plan, planOf } from "../pack/inputs.ts";
import type { Part } from "../pack/like.ts";
import { checkTargets, countsOf, targetsOf, writeTargets } from "../pack/output.ts";
import { shuffled } from "../pack/shuffle.ts";
import { withRereadablePlaces, withScratchFile } from "../paths.ts";

function columnRows({ columns }: Plan, part: Part): object[] {
  return columns
    .filter(([column]) => column.part === part)
    .map(([column, { dtype, reason }]) => ({
      name: column.name,
      dtype,
      records: column.rows - (dtype === "string" ? 0 : column.count("blank")),
      length: column.lengths,
      chosenBy: column.chosenBy,
      rounded: (dtype === "float32" && column.count("rounded", "spoiled")) || undefined,
      reason,
    }));
}

async function run(path: string, context: CommandContext, more: string[]): Promise<void> {
  const { options, terminal } = context;
  const { like = [], output = "", shards, shuffle, split } = options;
  choice("from", options.from, FORMATS);
  if ([path, ...more].includes("-") && like.includes("-")) throw new UsageError("standard input can be read only once");
  const targets = await targetsOf(context);
  const compression = options.compression ?? (/\.gz$/i.test(output) ? "GZIP" : "");
  const [inputs, likes] = [await selectPaths([path, ...more], true, context), await selectPaths(like, true, context)];
  for (const loss of [...inputs.lost, ...likes.lost]) blame(...lossAt(loss));
  await checkTargets(targets, [...inputs.places, ...likes.places], context);

  await withRereadablePlaces(inputs.places, terminal, async (places) => {
    const plan = await planOf(places, likes.places, context);
    const counts = countsOf(plan.total, [...(split?.values() ?? [1])]);
    const write = (frames: AsyncGenerator<Uint8Array>) =>
      writeTargets({ frames, targets, counts, compression }, context).finally(() => frames.return(undefined));
    const written = await (shuffle === undefined
      ? write(plan.frames())
      : withScratchFile((scratch) => write(shuffled(plan.frames(), shuffle, scratch))));

    const empty = targets
      .filter((_, at) => counts[at] === 0)
      .map((target) => `the split ${show(target.split)} has no records`);
    for (const warning of [...plan.warnings, ...empty]) await terminal.warn(warning);
    const setOf = (prefix: string): string => (shards === undefined ? prefix : `${prefix}@${shards}`);
    const files = written.flat();
    const report = {
      path: setOf(output),
      kind: "packed",
      title: `${plural(plan.total, "record")} from ${plan.formats.join(" and ")}${places.length > 1 ? ` in ${places.length} files` : ""}`,
      records: plan.total,
      files,
      compression: compression || "none",
      seed: shuffle?.toString(),
      splits:
        split && targets.map((target, at) => ({ name: target.split, records: counts[at], path: setOf(target.path) })),
      features: columnRows(plan, "features"),
      featureLists: columnRows(plan, "featureLists"),
      notes: plan.notes,
    };
    const facts = {
      records: "",
      files: files.length > 1 && !split ? `${files[0]} to ${basename(files[files.length - 1])}` : "",
    };
    const next = output === "-" ? [] : [`inspect ${pathWord(setOf(targets[0].path))}`];
    const text = formatReport(report, options, { facts, next, isWhole: true });
    await (output === "-" ? terminal.printAside(text) : terminal.print(text));
  });
}

export const pack: Command = {
  name: "pack",
  operands: "INPUT...",
  summary: "turn CSV or JSON Lines into TFRecord files, or merge, shuffle and split those",
  details: `Writes one Example for each row of the inputs, which are CSV with a header or
JSON Lines, gzipped or not (--from csv or jsonl; by default it is detected). Whole
numbers become int64, other numbers float32, and the rest strings. It prints the
dtypes that it chose. The records of a TFRecord file are copied as they are.
After a bad row, nothing is written.`,
  flags: [
    ...(["output", "shards", "compression", "shuffle", "split"] as const),
    ...(["dtype", "like", "file", "missing", "from", "encoding"] as const),
    ...([
      "delimiter",
      "decimal",
      "header-line",
      "no-header",
      "skip",
      "skip-footer",
      "totals",
      "pad-rows",
      "quotes",
      "no-quotes",
    ] as const),
  ],
  examples: [
    "people.csv --output train.tfrecord",
    "people.csv -o data/train.tfrecord --shards 8 --compression gzip --dtype zip=string",
    "labels.csv --file image --shuffle 1 --split train=80,test=20 -o 'data/{split}'",
    "'old/train-*' -o new/train --shards 4",
    "edited.jsonl --like train.tfrecord -o edited.tfrecord",
  ],
  run,
};
