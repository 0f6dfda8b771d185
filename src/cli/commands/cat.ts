import { FileError, placed } from "../../files/file-error.ts";
import { type DataError, explain, explained, faultOf, isDataError } from "../../inspect/faults.ts";
import { type ListOptions, type NamedTensors, type Subject, wrongKind } from "../../inspect/format.ts";
import { linesOf } from "../../inspect/formats/folder.ts";
import type { Place } from "../../inspect/places/place.ts";
import { datasetsAmong, isDataset } from "../../inspect/records/datasets.ts";
import { tensorRows } from "../../inspect/report/values.ts";
import { pathWord, plural } from "../../inspect/report/wording.ts";
import { stringify } from "../../reflect/json/stringify.ts";
import { show } from "../../wire/errors.ts";
import type { JsonValue } from "../../wire/types.ts";
import { type Context, settingsOf, withPlace } from "../context.ts";
import { UsageError } from "../errors.ts";
import { expandPaths, namesFiles, placeOf } from "../paths.ts";
import type { Command } from "./command.ts";

const TENSORS = "named tensors, as in a checkpoint";

/** Prints the lines of one path after another, with one limit and one count of damage for all. */
class Printer implements ListOptions {
  readonly proto: boolean;
  readonly #context: Context;
  #left: number;
  #damaged = 0;

  constructor(context: Context) {
    this.proto = context.options.proto;
    this.#context = context;
    this.#left = context.options.limit ?? Number.POSITIVE_INFINITY;
  }

  get isDone(): boolean {
    return this.#left === 0;
  }

  readonly warn = (message: string): void => void this.#context.terminal.warn(message);

  readonly onDamage = (error: DataError, file: string): void => {
    if (!this.#context.options.skipDamaged) throw placed(error, { file });
    this.#damaged++;
    this.warn(explain(error, file));
  };

  async records(subject: Subject): Promise<void> {
    if (this.isDone) return;
    if (subject.list) return this.#print(linesOf(subject, this, settingsOf(this.#context)));
    if (!subject.tensors || subject.message)
      throw wrongKind("records, elements or tensors", subject, subject.message && "tfwire decode prints it");
    const { sample = "NAME" } = await subject.tensors();
    throw new UsageError(`name the tensor to print, as in: tfwire cat ${pathWord(subject.place.path)} ${sample}`);
  }

  async tensor({ read }: NamedTensors, name: string): Promise<void> {
    if (!this.isDone) await this.#print(tensorRows(await read(name)));
  }

  /** Fails if anything was skipped, unless the limit cut the output short anyway. */
  finish(file?: string): void {
    if (this.#damaged === 0 || this.isDone) return;
    throw new FileError("BAD_FORMAT", `skipped ${plural(this.#damaged, "damaged part")}`, { file });
  }

  async #print(lines: AsyncIterable<JsonValue> | Iterable<JsonValue>): Promise<void> {
    for await (const line of lines) {
      await this.#context.terminal.print(`${stringify(line)}\n`);
      if (--this.#left === 0) return;
    }
  }
}

async function printSeveral(places: Place[], context: Context): Promise<void> {
  const printer = new Printer(context);
  for (const place of places) {
    if (printer.isDone) return;
    await withPlace(place, context, (subject) => printer.records(subject)).catch((error) => {
      if (!context.options.skipDamaged) throw explained(error, place.path);
      printer.onDamage(faultOf(error), place.path);
    });
  }
  if (printer.isDone) return;
  try {
    for (const { losses } of (await datasetsAmong(places, settingsOf(context))).filter(isDataset)) {
      for (const loss of losses) printer.onDamage(loss, "");
    }
    printer.finish();
  } catch (error) {
    throw explained(error as Error, "");
  }
}

/** Of two operands, the second is a tensor if the first has any, or if there is no such file. */
async function isTensor(path: string, name: string, context: Context): Promise<boolean> {
  if (!(await namesFiles(name))) return true;
  const place = placeOf(path, context.terminal);
  const found = await place.look({}).catch(faultOf);
  // A pipe cannot be looked into and then read again.
  if (isDataError(found) || found?.is === "stream") return false;
  let hasTensors = false;
  await withPlace(place, context, async (subject) => {
    hasTensors = (await subject.tensors?.()) !== undefined;
  }).catch(faultOf);
  return hasTensors;
}

async function run(path: string, context: Context, more: string[]): Promise<void> {
  const name = more.length === 1 && (await isTensor(path, more[0], context)) ? more[0] : undefined;
  const { places, isPlain } = await expandPaths(name === undefined ? [path, ...more] : [path], context.terminal);
  if (!isPlain)
    return printSeveral(name === undefined ? places : [...places, placeOf(name, context.terminal)], context);
  const printer = new Printer(context);
  await withPlace(places[0], context, async (subject) => {
    if (name === undefined) await printer.records(subject);
    else if (subject.tensors) await printer.tensor(await subject.tensors(), name);
    else throw wrongKind(TENSORS, subject, `and no file is called ${show(name)}`);
    printer.finish(subject.records?.input.name);
  });
}

export const cat: Command = {
  name: "cat",
  operands: "PATH... [TENSOR]",
  summary: "print records, elements or one tensor as JSON Lines",
  details: `Prints one line of JSON for each record of TFRecord files or a folder of them,
each element of a snapshot, or each row of one tensor of a model, checkpoint,
frozen graph or safetensors file. 64-bit integers are strings, and bytes that are
not UTF-8 are {"base64": "..."}. --type bytes prints records without decoding them.`,
  flags: ["limit", "type", "schema", "proto", "skip-damaged", "allow-unfinished"],
  examples: [
    "train.tfrecord --limit 3",
    "'data/train-*'",
    "saved_dataset/",
    "my_model/ dense/kernel",
    "- --type bytes < data.tfrecord",
  ],
  run,
};
