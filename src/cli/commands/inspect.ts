import { inspector } from "../../inspect/reports.ts";
import { printReport } from "../output/report.ts";
import type { Command } from "./command.ts";

export const inspect: Command = {
  name: "inspect",
  operands: "PATH...",
  summary: "tell what a file or folder is, and summarise it",
  details: `Tells what PATH is from its structure, and summarises it. It knows SavedModels,
checkpoints (also by their prefix), graphs, TFRecord and event files, tf.data
snapshots, safetensors, memmapped packages and single messages in binary, JSON or
text. The shards of a set are summed up as one dataset.`,
  flags: ["all", "type", "schema", "allow-unfinished"],
  examples: ["my_model/", "train.tfrecord.gz", "'data/train-*'", "training/ckpt-12 --all", "frozen_graph.pb --json"],
  run: (path, context, more) => printReport([path, ...more], context, inspector),
};
