import { FileError, placed } from "../../files/file-error.ts";
import { type Checkpoint, openCheckpoint, openMemmapped, openSnapshot } from "../../files/index.ts";
import { scanRecords } from "../../files/records/scan.ts";
import { localDirectory } from "../../fs/index.ts";
import { stringify } from "../../reflect/json/stringify.ts";
import type { Tensor } from "../../tensor/dtypes.ts";
import type { JsonValue } from "../../wire/types.ts";
import type { Context } from "../context.ts";
import { attempt, explain, isDataError, UsageError } from "../errors.ts";
import { checkpointAt } from "../identify/checkpoint.ts";
import { identify, wrongKind } from "../identify/identify.ts";
import type { Subject, SubjectOf } from "../identify/subject.ts";
import { unknownText } from "../identify/unknown-fields.ts";
import { tryItem } from "../identify/walk.ts";
import { plural, shellWord } from "../output/format.ts";
import { decodeRecord, recordJson } from "../output/record-json.ts";
import { bytesJson, elementJson, tensorRows } from "../output/values.ts";
import { fullKey, sampleName } from "../summaries/checkpoint.ts";
import { sampleRegion } from "../summaries/memmapped.ts";
import { openModel } from "../summaries/saved-model.ts";
import type { Command } from "./command.ts";

type Lines = AsyncGenerator<JsonValue>;

async function* recordLines({ input, codec }: SubjectOf<"records">, { options, terminal }: Context): Lines {
  let [damaged, hasWarned] = [0, false];
  function onDamage(error: Error): void {
    if (!options.skipDamaged) throw error;
    damaged++;
    void terminal.warn(explain(error, input.name));
  }

  for await (const { index, records } of scanRecords(input.stream(), { ...options.limits, onDamage })) {
    for (const [at, record] of records.entries()) {
      const line = attempt(() => {
        if (!codec) return bytesJson(record);
        const decoded = decodeRecord(codec, record, options);
        if (decoded.unknown.count > 0 && !hasWarned) {
          hasWarned = true;
          const lost = `record ${index + at} has ${unknownText(decoded.unknown)}, which JSON leaves out`;
          void terminal.warn(`${input.name}: ${lost} (--type bytes prints records whole)`);
        }
        return recordJson(decoded, options);
      });
      if (isDataError(line)) onDamage(placed(line, { file: input.name, record: index + at }) as Error);
      else yield line;
    }
  }
  if (damaged > 0)
    throw new FileError("BAD_FORMAT", `skipped ${plural(damaged, "damaged part")}`, { file: input.name });
}

/** The shards of a dataset, one after another. */
async function* folderLines(folder: SubjectOf<"folder">, context: Context): Lines {
  let files = 0;
  for (const path of folder.items) {
    const item = await tryItem(path, context);
    if (item.kind === "records") {
      files++;
      yield* recordLines(item, context);
    } else if (item.kind !== "empty") {
      await context.terminal.warn(`${path}: skipped, as it is no TFRecord file`);
    }
  }
  if (files === 0) throw wrongKind("TFRecord files", folder, "tfwire inspect lists them");
}

async function* snapshotLines(path: string, { options }: Context): Lines {
  const { limits, allowUnfinished } = options;
  const snapshot = await openSnapshot(localDirectory(path), { ...limits, allowUnfinished });
  for await (const element of snapshot.elements()) yield elementJson(element, snapshot.elementSpec);
}

function needName(path: string, sample = "NAME"): never {
  throw new UsageError(`name the tensor to print, as in: tfwire cat ${shellWord(path)} ${sample}`);
}

async function variablesOf(subject: Subject, context: Context): Promise<Checkpoint> {
  if (subject.kind === "savedModel") return (await openModel(subject.path, context)).variables();
  // A training run's folder holds logs and graphs beside its checkpoint.
  const found = subject.kind === "folder" ? await checkpointAt(subject.path, true) : subject;
  if (found?.kind === "checkpoint") return openCheckpoint(found.directory, found.prefix, context.options.limits);
  throw wrongKind("named tensors, as in a checkpoint", subject);
}

async function readTensor(subject: Subject, name: string | undefined, context: Context): Promise<Tensor> {
  if (subject.kind === "memmapped") {
    const { names, tensor } = await openMemmapped(subject.file);
    return tensor(name ?? needName(subject.path, sampleRegion(names)));
  }
  const checkpoint = await variablesOf(subject, context);
  return checkpoint.read(fullKey(checkpoint, name ?? needName(subject.path, sampleName(checkpoint))));
}

async function* linesOf(subject: Subject, name: string | undefined, context: Context): Lines {
  if (name !== undefined || ["checkpoint", "savedModel", "memmapped"].includes(subject.kind)) {
    return yield* tensorRows(await readTensor(subject, name, context));
  }
  if (subject.kind === "records") return yield* recordLines(subject, context);
  if (subject.kind === "snapshot") return yield* snapshotLines(subject.path, context);
  if (subject.kind === "folder") return yield* folderLines(subject, context);
  if (subject.kind === "empty") return;
  throw wrongKind("records, elements or tensors", subject, subject.kind === "message" ? "tfwire decode prints it" : "");
}

export const cat: Command = {
  name: "cat",
  operands: "PATH [TENSOR]",
  summary: "print records, elements or one tensor as JSON Lines",
  details: `Prints one line of JSON for each record of a TFRecord file or a folder of them,
each element of a snapshot, or each row of one tensor of a checkpoint, SavedModel
or memmapped package. 64-bit integers are strings, and bytes that are not UTF-8
are {"base64": "..."}. --type bytes prints records without decoding them.`,
  flags: ["limit", "type", "proto", "skip-damaged", "allow-unfinished"],
  examples: ["train.tfrecord --limit 3", "saved_dataset/", "my_model/ dense/kernel", "- --type bytes < data.tfrecord"],

  async run(path, context, name) {
    const subject = await identify(path, context);
    let left = context.options.limit ?? Number.POSITIVE_INFINITY;
    if (left === 0) return;
    for await (const line of linesOf(subject, name, context)) {
      await context.terminal.print(`${stringify(line)}\n`);
      if (--left === 0) return;
    }
  },
};
