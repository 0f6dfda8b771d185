import { inspectSelection, verifySelection } from "../../inspect/selection.ts";
import { plural } from "../../inspect/wording.ts";
import { type Command, selectPaths } from "../command.ts";
import { formatInspection, formatReport, printReport } from "../output/report.ts";

export const inspectCommand: Command = {
  name: "inspect",
  operands: "PATH...",
  summary: "tell what a file or folder is, and summarise it",
  details: `Tells what PATH is from its structure, and summarises it. It knows SavedModels,
checkpoints (also by their prefix), graphs, TFRecord and event files, tf.data
snapshots, safetensors, memmapped packages and single messages in binary, JSON or
text. The shards of a set are summed up as one dataset.`,
  flags: ["all", "type", "schema", "allow-unfinished"],
  examples: ["my_model/", "train.tfrecord.gz", "'data/train-*'", "training/ckpt-12 --all", "frozen_graph.pb --json"],
  async run(path, context, more) {
    const report = await inspectSelection(await selectPaths([path, ...more], false, context), context.settings);
    // All that there is to say of it is why it could not be read.
    const text = report.kind === "unreadable" ? "" : formatInspection(report, context);
    await printReport(text, report, context.terminal);
  },
};

export const verifyCommand: Command = {
  name: "verify",
  operands: "PATH...",
  summary: "check every checksum, and say where the damage is",
  details: `Reads all of PATH and checks every checksum, going on after a fault. What has no
checksum, such as a graph, is parsed. A folder is checked at every depth. Exits
with 1 if anything is damaged or missing.`,
  flags: ["all", "type", "schema", "allow-unfinished"],
  examples: ["training/ckpt-12", "dataset/ --json"],
  async run(path, context, more) {
    const report = await verifySelection(await selectPaths([path, ...more], false, context), context.settings);
    const result = report.faultCount === 0 ? "no damage found" : `${plural(report.faultCount, "fault")} found`;
    await printReport(formatReport(report, context.options, { facts: { result } }), report, context.terminal);
  },
};
