import { join } from "node:path";
import type { FileError } from "../../files/file-error.ts";
import { type Checkpoint, openCheckpoint, openMemmapped, openSnapshot } from "../../files/index.ts";
import { openFile } from "../../files/io/directory.ts";
import { joinPath } from "../../files/io/paths.ts";
import { GRAPH_REGION, IMMUTABLE_CONST } from "../../files/memmapped/names.ts";
import { scanRecords } from "../../files/records/scan.ts";
import { assetsOf } from "../../files/saved-model/open-saved-model.ts";
import { localDirectory } from "../../fs/index.ts";
import type { Context } from "../context.ts";
import { faultOf } from "../errors.ts";
import { identify, wrongKind } from "../identify/identify.ts";
import { fileInput, type Input } from "../identify/input.ts";
import { recordCompression } from "../identify/records.ts";
import { describe, type Subject, type SubjectOf } from "../identify/subject.ts";
import { type Unreadable, walk } from "../identify/walk.ts";
import { printReport } from "../output/report.ts";
import { Findings } from "../summaries/findings.ts";
import { openModel } from "../summaries/saved-model.ts";
import { countElements } from "../summaries/snapshot.ts";
import type { Command } from "./command.ts";

interface Check extends Context {
  findings: Findings;
}

async function checkRecords(input: Input, { options, findings }: Check): Promise<void> {
  const onDamage = (error: FileError) => findings.fault(error, input.name);
  for await (const { records } of scanRecords(input.stream(), { ...options.limits, onDamage })) {
    findings.sound("record", records.length);
  }
}

async function checkTensors(checkpoint: Checkpoint, path: string, { terminal, findings }: Check): Promise<void> {
  for (const [at, key] of [...checkpoint.entries.keys()].entries()) {
    terminal.progress(() => `${path}: tensor ${at + 1} of ${checkpoint.entries.size}`);
    await checkpoint.read(key).then(
      () => findings.sound("tensor"),
      (error) => findings.fault(faultOf(error), path, key),
    );
  }
}

async function checkModel(path: string, check: Check): Promise<void> {
  const { metaGraphs, variables } = await openModel(path, check);
  check.findings.parsed("graph", metaGraphs.length);
  for (const asset of new Set(metaGraphs.flatMap(assetsOf))) {
    await openFile(localDirectory(path), joinPath("assets", asset)).then(
      () => check.findings.parsed("asset"),
      (error) => check.findings.fault(faultOf(error), path),
    );
  }
  await checkTensors(await variables(), path, check);
}

/** Reading elements stops at the first fault, so the files that have checksums are first searched for all of them. */
async function checkSnapshot(path: string, check: Check): Promise<void> {
  const { options, terminal, findings } = check;
  const { limits, allowUnfinished } = options;
  const snapshot = await openSnapshot(localDirectory(path), { ...limits, allowUnfinished });
  const before = findings.faults;
  for (const file of snapshot.files) {
    const input = fileInput(join(path, file), terminal);
    if ((await recordCompression(input, options)) !== undefined) await checkRecords(input, check);
  }
  if (findings.faults === before) findings.parsed("element", await countElements(snapshot, check));
}

async function checkMemmapped({ file }: SubjectOf<"memmapped">, { findings }: Check): Promise<void> {
  const { regions, graph, tensor } = await openMemmapped(file);
  const nodes = regions.has(GRAPH_REGION) ? (await graph()).node : [];
  for (const { name, op } of nodes) if (op === IMMUTABLE_CONST) await tensor(name);
  findings.parsed("region", regions.size);
}

async function checkItem(item: Subject | Unreadable, isInFolder: boolean, check: Check): Promise<void> {
  switch (item.kind) {
    case "records":
      return checkRecords(item.input, check);
    case "checkpoint":
      return checkTensors(await openCheckpoint(item.directory, item.prefix, check.options.limits), item.path, check);
    case "savedModel":
      return checkModel(item.path, check);
    case "snapshot":
      return checkSnapshot(item.path, check);
    case "memmapped":
      return checkMemmapped(item, check);
    case "message":
      return check.findings.parsed("message");
    case "empty":
      return check.findings.parsed("empty file");
    case "unreadable":
      throw item.fault;
  }
  // A folder may well hold other files, but a pointer or a failed download stands in for one of ours.
  if (isInFolder && item.kind === "other" && !item.isImpostor) return check.findings.skip(item.path);
  throw wrongKind("a TensorFlow file", item);
}

export const verify: Command = {
  name: "verify",
  operands: "PATH",
  summary: "check every checksum, and say where the damage is",
  details: `Reads all of PATH and checks every checksum, going on after a fault. What has no
checksum, such as a graph, is parsed. A folder is checked at every depth. Exits
with 1 if anything is damaged or missing.`,
  flags: ["all", "type", "allow-unfinished"],
  examples: ["training/ckpt-12", "dataset/ --json"],

  async run(path, { options, terminal }) {
    const check = { options: { ...options, ignoreUnknown: true }, terminal, findings: new Findings() };
    const subject = await identify(path, check);
    for await (const item of walk(subject, check)) {
      await checkItem(item, item !== subject, check).catch((error) => check.findings.fault(faultOf(error), item.path));
    }
    const summary = check.findings.summary();
    await printReport({ path: subject.path, kind: subject.kind, title: describe(subject), ...summary }, check);
  },
};
