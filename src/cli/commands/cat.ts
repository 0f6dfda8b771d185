import { FileError, placed } from "../../files/file-error.ts";
import { explain } from "../../inspect/faults.ts";
import { type ListOptions, type Subject, wrongKind } from "../../inspect/format.ts";
import { linesOf } from "../../inspect/formats/folder.ts";
import { tensorRows } from "../../inspect/report/values.ts";
import { pathWord, plural } from "../../inspect/report/wording.ts";
import { stringify } from "../../reflect/json/stringify.ts";
import type { JsonValue } from "../../wire/types.ts";
import { type Context, settingsOf, withPath } from "../context.ts";
import { UsageError } from "../errors.ts";
import type { Command } from "./command.ts";

type Lines = AsyncGenerator<JsonValue>;

async function* tensorLines(subject: Subject, name: string | undefined): Lines {
  if (!subject.tensors) throw wrongKind("named tensors, as in a checkpoint", subject);
  const { sample = "NAME", read } = await subject.tensors();
  if (name !== undefined) return yield* tensorRows(await read(name));
  throw new UsageError(`name the tensor to print, as in: tfwire cat ${pathWord(subject.place.path)} ${sample}`);
}

async function* listedLines(subject: Subject, context: Context): Lines {
  const { options, terminal } = context;
  const hint = subject.message ? "tfwire decode prints it" : "";
  if (!subject.list) throw wrongKind("records, elements or tensors", subject, hint);
  let damaged = 0;
  const listing: ListOptions = {
    proto: options.proto,
    warn: (message) => void terminal.warn(message),
    onDamage(error, file) {
      if (!options.skipDamaged) throw placed(error, { file });
      damaged++;
      void terminal.warn(explain(error, file));
    },
  };
  yield* linesOf(subject, listing, settingsOf(context));
  const place = { file: subject.records?.input.name };
  if (damaged > 0) throw new FileError("BAD_FORMAT", `skipped ${plural(damaged, "damaged part")}`, place);
}

async function print(subject: Subject, name: string | undefined, context: Context): Promise<void> {
  let left = context.options.limit ?? Number.POSITIVE_INFINITY;
  if (left === 0) return;
  const isTensor = name !== undefined || (subject.tensors && !subject.list);
  for await (const line of isTensor ? tensorLines(subject, name) : listedLines(subject, context)) {
    await context.terminal.print(`${stringify(line)}\n`);
    if (--left === 0) return;
  }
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
  run: (path, context, name) => withPath(path, context, (subject) => print(subject, name, context)),
};
