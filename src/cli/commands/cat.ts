import { hasCode, inFile } from "../../files/file-error.ts";
import { wrongLength } from "../../files/find/dataset-info.ts";
import { isPattern } from "../../files/find/datasets.ts";
import { recordsIn } from "../../files/records/framing.ts";
import type { Snapshot } from "../../files/snapshot/open.ts";
import { stateFault } from "../../inspect/checkpoint.ts";
import { attempt, type DataError, faultOf, isDataError, wrongKind } from "../../inspect/faults.ts";
import { exists, withSubject } from "../../inspect/identify.ts";
import { unknownText } from "../../inspect/messages/fields.ts";
import type { Place } from "../../inspect/place.ts";
import { type RecordFile, runsIn } from "../../inspect/records/runs.ts";
import { lossAt } from "../../inspect/selection.ts";
import type { Subject } from "../../inspect/subject.ts";
import { bytesJson, decodeRecord, elementJson, recordJson, tensorRows } from "../../inspect/values.ts";
import { plural } from "../../inspect/wording.ts";
import { stringify } from "../../reflect/json/stringify.ts";
import { show } from "../../wire/errors.ts";
import type { JsonValue } from "../../wire/types.ts";
import { type Command, type CommandContext, selectPaths, withPlace } from "../command.ts";
import { blame, CommandError, explain, UsageError } from "../errors.ts";
import { sampleName } from "../output/next.ts";
import { pathWord } from "../output/text.ts";
import { isUrl } from "../paths.ts";

const TENSORS = "named tensors, as in a checkpoint";

/** Prints the lines of one place after another, with one limit and one count of damage for all. */
class Printer {
  readonly #context: CommandContext;
  #left: number;
  #damaged = 0;

  constructor(context: CommandContext) {
    this.#context = context;
    this.#left = context.options.limit ?? Number.POSITIVE_INFINITY;
  }

  get isDone(): boolean {
    return this.#left === 0;
  }

  /** Printing goes on unless this throws. */
  onDamage(error: DataError, place: Place): void {
    const { options, terminal } = this.#context;
    if (!options.skipDamaged) blame(error, place);
    this.#damaged++;
    terminal.hasFailed = true;
    void terminal.warn(explain(error, place));
  }

  async subject(subject: Subject): Promise<void> {
    const { place, records, snapshot, weights, message } = subject;
    if (records) return this.lines(this.#recordLines(records));
    if (subject.kind === "empty") return this.#checkLength(place, 0);
    if (snapshot) return this.lines(elementLines(await snapshot()));
    if (subject.items)
      throw (
        (await stateFault(place, this.#context.settings)) ??
        wrongKind("TFRecord files", subject, "tfwire inspect lists them")
      );
    if (!weights || message)
      throw wrongKind("records, elements or tensors", subject, message && "tfwire decode prints it");
    const tensors = await (await weights()).tensors().catch(faultOf);
    const sample = (!isDataError(tensors) && sampleName(tensors.keys())) || "NAME";
    throw new UsageError(`name the tensor to print, as in: tfwire cat ${pathWord(place.label)} ${sample}`);
  }

  async lines(lines: AsyncIterable<JsonValue> | Iterable<JsonValue>): Promise<void> {
    for await (const line of this.isDone ? [] : lines) {
      await this.#context.terminal.print(`${stringify(line)}\n`);
      if (--this.#left === 0) return;
    }
  }

  /** Fails if anything was skipped. */
  finish(): void {
    if (this.#damaged > 0) throw new CommandError(`skipped ${plural(this.#damaged, "damaged part")}`);
  }

  async *#recordLines(file: RecordFile): AsyncGenerator<JsonValue> {
    const { options, settings, terminal } = this.#context;
    const { place, codec } = file;
    const before = this.#damaged;
    let [count, hasWarned] = [0, false];

    function lineOf(record: Uint8Array, index: number): JsonValue {
      if (!codec) return bytesJson(record);
      const decoded = decodeRecord(codec, record, settings.limits);
      if (decoded.unknown.count > 0 && !hasWarned) {
        hasWarned = true;
        const lost = `record ${index} has ${unknownText(decoded.unknown)}, which JSON leaves out`;
        void terminal.warn(`${place.label}: ${lost} (--type bytes prints records whole)`);
      }
      return recordJson(decoded, options.proto, settings);
    }

    for await (const run of runsIn(file, { onDamage: (error) => this.onDamage(error, place) }, settings)) {
      for (const [at, record] of recordsIn(run).entries()) {
        const line = attempt(() => inFile({ record: run.index + at }, () => lineOf(record, run.index + at)));
        if (isDataError(line)) this.onDamage(line, place);
        else yield line;
      }
      count += run.lengths.length;
    }
    if (this.#damaged === before) this.#checkLength(place, count);
  }

  #checkLength(place: Place, count: number): void {
    const fault = wrongLength(place, count);
    if (fault) this.onDamage(fault, place);
  }
}

async function* elementLines(snapshot: Snapshot): AsyncGenerator<JsonValue> {
  for await (const element of snapshot.elements()) yield elementJson(element, snapshot.elementSpec);
}

async function printRecords(given: string[], context: CommandContext): Promise<void> {
  const { places, lost } = await selectPaths(given, true, context);
  const printer = new Printer(context);
  for (const loss of lost) printer.onDamage(...lossAt(loss));
  for (const place of places) {
    if (printer.isDone) break;
    await withSubject(place, context.settings, async (subject) => {
      if (subject.fault) throw subject.fault;
      await printer.subject(subject);
    }).catch((error) => (places.length > 1 ? printer.onDamage(faultOf(error), place) : blame(error, place)));
  }
  printer.finish();
}

/** Of two operands, the second is a tensor if the first has any, or if there is no such file. */
async function isTensor(path: string, name: string, context: CommandContext): Promise<boolean> {
  const { paths, settings } = context;
  if (name === "-" || isUrl(name)) return false;
  const isFile = await selectPaths([name], false, context).then(
    async ({ places: [place] }) => !place || exists(place, settings).catch(() => false),
    (error) => hasCode((error as Error).cause, "AMBIGUOUS"),
  );
  const first = await paths.operand(path);
  if (!isFile) return !isPattern(path) || exists(first, settings);
  // A pipe cannot be looked into and then read again.
  if (first.source) return false;
  return withSubject(first, settings, async ({ weights }) => (await weights?.()) !== undefined).catch(() => false);
}

async function run(path: string, context: CommandContext, more: string[]): Promise<void> {
  const [name] = more;
  if (more.length !== 1 || !(await isTensor(path, name, context))) return printRecords([path, ...more], context);
  await withPlace(await context.paths.operand(path), context.settings, async (subject) => {
    if (!subject.weights) throw wrongKind(TENSORS, subject, `and no file is called ${show(name)}`);
    await new Printer(context).lines(tensorRows(await (await subject.weights()).read(name)));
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
