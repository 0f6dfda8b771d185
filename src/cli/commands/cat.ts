import { hasCode, placed } from "../../files/file-error.ts";
import { wrongLength } from "../../files/find/dataset-info.ts";
import { isPattern } from "../../files/find/datasets.ts";
import { FRAME_BYTES, framedSize, HEADER_BYTES } from "../../files/records/framing.ts";
import type { Snapshot } from "../../files/snapshot/open.ts";
import { stateFault } from "../../inspect/checkpoint.ts";
import { type DataError, faultOf, isDataError, wrongKind } from "../../inspect/faults.ts";
import { exists, withSubject } from "../../inspect/identify.ts";
import { type Decoded, unknownText } from "../../inspect/messages/fields.ts";
import type { Place } from "../../inspect/place.ts";
import { type RecordFile, runsIn } from "../../inspect/records/runs.ts";
import { lossAt, type Selected } from "../../inspect/selection.ts";
import type { Subject } from "../../inspect/subject.ts";
import { decodeRecord, elementJson, recordJson, tensorRows } from "../../inspect/values.ts";
import { plural } from "../../inspect/wording.ts";
import { Example, SequenceExample } from "../../messages/index.ts";
import { stringify } from "../../reflect/json/stringify.ts";
import { show } from "../../wire/errors.ts";
import type { Codec, JsonValue } from "../../wire/types.ts";
import { type Command, type CommandContext, selectPaths, withPlace } from "../command.ts";
import { blame, CommandError, explain, UsageError } from "../errors.ts";
import type { Options } from "../options.ts";
import { ExamplePrinter, type ExampleSink, HeaderFinder, textOf } from "../output/examples.ts";
import { sampleName } from "../output/next.ts";
import { pathWord } from "../output/text.ts";
import { isUrl, withRereadablePlaces } from "../paths.ts";
import { isClosedPipe } from "../terminal.ts";

const TENSORS = "named tensors, as in a checkpoint";

/** The flag, if any is given, that only Examples can serve. */
function exampleFlag({ csv, flat, features, saveFiles }: Options): string | undefined {
  return csv ? "csv" : flat ? "flat" : features ? "features" : saveFiles === undefined ? undefined : "save-files";
}

function refuseFlag(flag: string | undefined, { place, title }: Subject): void {
  if (flag) throw new UsageError(`--${flag} is for Examples, and ${place.label} is ${title}`);
}

/** Prints the lines of one place after another, with one limit and one count of damage for all. */
class Printer {
  readonly #context: CommandContext;
  readonly #examples: ExampleSink;
  #toSkip: number;
  #left: number;
  #damaged = 0;

  constructor(context: CommandContext, examples: ExampleSink) {
    this.#context = context;
    this.#examples = examples;
    this.#toSkip = context.options.skip ?? 0;
    this.#left = context.options.limit ?? Number.POSITIVE_INFINITY;
  }

  get isDone(): boolean {
    return this.#left === 0;
  }

  /** Printing goes on unless this throws. */
  onDamage(error: DataError, place: Place): void {
    if (!this.#context.options.skipDamaged) blame(error, place);
    this.#damaged++;
    this.#warn(explain(error, place), true);
  }

  /** The pass that finds a header leaves this to the one that prints. */
  #warn(text: string, isFailure = false): void {
    if (this.#examples instanceof HeaderFinder) return;
    this.#context.terminal.hasFailed ||= isFailure;
    void this.#context.terminal.warn(text);
  }

  async subject(subject: Subject): Promise<void> {
    const { place, records, snapshot, weights, message } = subject;
    if (subject.kind === "empty") return this.#checkLength(place, 0);
    if (snapshot || (records?.codec && !hasExamples(records))) refuseFlag(exampleFlag(this.#context.options), subject);
    if (records) return this.#records(records, subject);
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
      if (this.#toSkip > 0) {
        this.#toSkip--;
        continue;
      }
      await this.#context.terminal.print(`${stringify(line)}\n`);
      if (--this.#left === 0) return;
    }
  }

  /** Fails if anything was skipped. */
  finish(): void {
    if (this.#damaged > 0) throw new CommandError(`skipped ${plural(this.#damaged, "damaged part")}`);
  }

  async #records(file: RecordFile, subject: Subject): Promise<void> {
    const { options, settings, terminal } = this.#context;
    const { place, codec } = file;
    const examples = hasExamples(file) && !options.proto ? this.#examples : undefined;
    const rawFlag = exampleFlag({ ...options, saveFiles: undefined });
    const before = this.#damaged;
    let [count, hasWarned] = [0, false];

    const decode = (type: Codec, record: Uint8Array, index: number): Decoded => {
      const decoded = decodeRecord(type, record, settings.limits);
      if (decoded.unknown.count > 0 && !hasWarned) {
        hasWarned = true;
        const lost = `record ${index} has ${unknownText(decoded.unknown)}, which JSON leaves out`;
        this.#warn(`${place.label}: ${lost} (--type bytes prints records whole)`);
      }
      return decoded;
    };

    /** Gives the line, unless the sink of Examples has taken the record. */
    function lineOf(frames: Uint8Array, start: number, end: number, index: number): JsonValue | undefined {
      // Only now, since a compressed shard with no records has no type either.
      if (!codec) refuseFlag(rawFlag, subject);
      if (!codec) return textOf(frames.subarray(start, end), options.saveFiles);
      if (!examples) return recordJson(decode(codec, frames.subarray(start, end), index), options.proto, settings);
      const { scanner } = examples;
      if (!scanner.scanUsual(frames, start, end)) {
        decode(codec, frames.subarray(start, end), index);
        scanner.scan(frames, start, end);
      }
      examples.add(codec === SequenceExample || scanner.featureLists !== undefined);
      return undefined;
    }

    for await (const { frames, lengths, index } of runsIn(
      file,
      { onDamage: (error) => this.onDamage(error, place) },
      settings,
    )) {
      const skipped = Math.min(this.#toSkip, lengths.length);
      this.#toSkip -= skipped;
      let start = framedSize(lengths.slice(0, skipped)) + HEADER_BYTES;
      for (let at = skipped; at < lengths.length && !this.isDone; start += FRAME_BYTES + lengths[at++]) {
        let line: JsonValue | undefined;
        try {
          line = lineOf(frames, start, start + lengths[at], index + at);
        } catch (error) {
          await examples?.flush();
          this.onDamage(faultOf(placed(error, { record: index + at })), place);
          continue;
        }
        if (line !== undefined) await terminal.print(`${stringify(line)}\n`);
        this.#left--;
      }
      await examples?.flush();
      if (this.isDone) return;
      count += lengths.length;
    }
    if (this.#damaged === before) this.#checkLength(place, count);
  }

  #checkLength(place: Place, count: number): void {
    const fault = wrongLength(place, count);
    if (fault) this.onDamage(fault, place);
  }
}

function hasExamples(file: RecordFile | undefined): boolean {
  return file?.codec === Example || file?.codec === SequenceExample;
}

async function* elementLines(snapshot: Snapshot): AsyncGenerator<JsonValue> {
  for await (const element of snapshot.elements()) yield elementJson(element, snapshot.elementSpec);
}

async function printPlaces({ places, lost }: Selected, printer: Printer, { settings }: CommandContext): Promise<void> {
  for (const loss of lost) printer.onDamage(...lossAt(loss));
  for (const place of places) {
    if (printer.isDone) break;
    await withSubject(place, settings, async (subject) => {
      if (subject.fault) throw subject.fault;
      await printer.subject(subject);
    }).catch((error) => (places.length > 1 ? printer.onDamage(faultOf(error), place) : blame(error, place)));
  }
}

async function printRecords(given: string[], context: CommandContext): Promise<void> {
  const { options, terminal } = context;
  const { places, lost } = await selectPaths(given, true, context);

  async function print(selected: Selected, names: string[] | undefined): Promise<void> {
    const examples = new ExamplePrinter(context, names);
    const printer = new Printer(context, examples);
    await printPlaces(selected, printer, context).catch(async (error) => {
      if (!isClosedPipe(error)) await examples.finish("until a fault");
      throw error;
    });
    await examples.finish(printer.isDone || options.skip ? "some" : "all");
    printer.finish();
  }

  if (!options.csv || options.features) return print({ places, lost }, options.features);
  // A rare feature may come last, so the header takes a pass of its own.
  await withRereadablePlaces(places, terminal, async (files) => {
    const selected = { places: [...files], lost };
    const header = new HeaderFinder();
    await printPlaces(selected, new Printer(context, header), context).catch((error) => {
      // The second pass meets the same fault, after the rows before it.
      if (!(error instanceof CommandError)) throw error;
    });
    await print(selected, header.names());
  });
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
  const { options } = context;
  if (options.csv && options.json) throw new UsageError("--csv and --json contradict each other");
  if (options.keepFormulas && !options.csv) throw new UsageError("--keep-formulas is for --csv");
  if (more.length !== 1 || !(await isTensor(path, name, context))) return printRecords([path, ...more], context);
  await withPlace(await context.paths.operand(path), context.settings, async (subject) => {
    if (!subject.weights) throw wrongKind(TENSORS, subject, `and no file is called ${show(name)}`);
    if (exampleFlag(options)) throw new UsageError(`--${exampleFlag(options)} is for Examples, not for a tensor`);
    await new Printer(context, new ExamplePrinter(context, undefined)).lines(
      tensorRows(await (await subject.weights()).read(name)),
    );
  });
}

export const cat: Command = {
  name: "cat",
  operands: "PATH... [TENSOR]",
  summary: "print records, elements or one tensor as JSON Lines or CSV",
  details: `Prints one line of JSON for each record of TFRecord files or a folder of them,
each element of a snapshot, or each row of one tensor of a model, checkpoint,
frozen graph or safetensors file. 64-bit integers are strings, and bytes that are
not UTF-8 are {"base64": "..."}. --type bytes prints records without decoding them.
For Examples, --flat and --csv print a table that pandas or a spreadsheet loads.`,
  flags: [
    "limit",
    "skip",
    "flat",
    "csv",
    "features",
    "save-files",
    "keep-formulas",
    "type",
    "schema",
    "proto",
    "skip-damaged",
    "allow-unfinished",
  ],
  examples: [
    "train.tfrecord --limit 3",
    "'data/train-*'",
    "train.tfrecord --csv --features label,image --save-files images",
    "saved_dataset/",
    "my_model/ dense/kernel",
    "- --type bytes < data.tfrecord",
  ],
  run,
};
