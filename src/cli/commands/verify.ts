import { verifier } from "../../inspect/reports.ts";
import { printReport } from "../output/report.ts";
import type { Command } from "./command.ts";

export const verify: Command = {
  name: "verify",
  operands: "PATH...",
  summary: "check every checksum, and say where the damage is",
  details: `Reads all of PATH and checks every checksum, going on after a fault. What has no
checksum, such as a graph, is parsed. A folder is checked at every depth. Exits
with 1 if anything is damaged or missing.`,
  flags: ["all", "type", "schema", "allow-unfinished"],
  examples: ["training/ckpt-12", "dataset/ --json"],
  run: (path, context, more) => printReport([path, ...more], context, verifier),
};
