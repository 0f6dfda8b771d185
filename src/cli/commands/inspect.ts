import type { Context } from "../context.ts";
import { faultOf } from "../errors.ts";
import { identify } from "../identify/identify.ts";
import { describe, type Subject } from "../identify/subject.ts";
import { printReport, type Report } from "../output/report.ts";
import { checkpointSummary } from "../summaries/checkpoint.ts";
import { folderSummary } from "../summaries/folder.ts";
import { memmappedSummary } from "../summaries/memmapped.ts";
import { messageSummary } from "../summaries/message.ts";
import { otherSummary } from "../summaries/other.ts";
import { recordsSummary } from "../summaries/records.ts";
import { savedModelSummary } from "../summaries/saved-model.ts";
import { snapshotSummary } from "../summaries/snapshot.ts";
import type { Command } from "./command.ts";

async function summarise(subject: Subject, context: Context): Promise<Partial<Report>> {
  switch (subject.kind) {
    case "records":
      return recordsSummary(subject, context);
    case "message":
      return messageSummary(subject, context);
    case "checkpoint":
      return checkpointSummary(subject, context);
    case "savedModel":
      return savedModelSummary(subject.path, context);
    case "snapshot":
      return snapshotSummary(subject.path, context);
    case "memmapped":
      return memmappedSummary(subject);
    case "folder":
      return folderSummary(subject, context);
    default:
      return otherSummary(subject);
  }
}

export const inspect: Command = {
  name: "inspect",
  operands: "PATH",
  summary: "tell what a file or folder is, and summarise it",
  details: `Tells what PATH is from its structure, and summarises it. It knows SavedModels,
checkpoints (also by their prefix), graphs, TFRecord and event files, tf.data
snapshots, memmapped packages and single messages in binary, JSON or text.`,
  flags: ["all", "type", "allow-unfinished"],
  examples: ["my_model/", "train.tfrecord.gz", "training/ckpt-12 --all", "frozen_graph.pb --json"],

  async run(path, { options, terminal }) {
    // A summary loses nothing by passing over names from a newer TensorFlow.
    const context = { options: { ...options, ignoreUnknown: options.type === undefined }, terminal };
    const subject = await identify(path, context);
    const summary = await summarise(subject, context).catch((error) => ({ problem: faultOf(error) }));
    await printReport({ path: subject.path, kind: subject.kind, title: describe(subject), ...summary }, context);
  },
};
