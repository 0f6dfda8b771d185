// `decode` and `encode` are one conversion, with different defaults.

import { inFile } from "../../files/file-error.ts";
import { childPath } from "../../files/io/paths.ts";
import type { Chunks } from "../../files/io/source.ts";
import { recordsIn } from "../../files/records/framing.ts";
import { findModelFile } from "../../files/saved-model/open.ts";
import { anyOptions, type Context, ENCODINGS, type Encoding, namedCodec } from "../../inspect/context.ts";
import { faultAt, faultText, wrongKind } from "../../inspect/faults.ts";
import type { FileMessage } from "../../inspect/messages/detect.ts";
import { rawFields, unknownText } from "../../inspect/messages/fields.ts";
import { typeLabel } from "../../inspect/messages/types.ts";
import { type Place, placeAt } from "../../inspect/place.ts";
import { type RecordFile, runsIn } from "../../inspect/records/runs.ts";
import type { Subject } from "../../inspect/subject.ts";
import { withArticle } from "../../inspect/wording.ts";
import { jsonPieces } from "../../reflect/json/json-pieces.ts";
import { textPieces } from "../../reflect/text/to-text.ts";
import type { Codec } from "../../wire/types.ts";
import { type Command, type CommandContext, withPlace } from "../command.ts";
import { UsageError } from "../errors.ts";
import { choice, type Options } from "../options.ts";
import { encoded, writeOutput } from "../output/save.ts";

/** A SavedModel's folder stands for the message in it. */
async function messagePlace(typed: string, { paths }: CommandContext): Promise<Place> {
  const place = await paths.operand(typed);
  const { root, path, source } = place;
  const isFolder = !source && (root.finder.canList ? await root.finder.isFolder(path) : !/\.\w+$/.test(path));
  const [name] = (isFolder && (await findModelFile(root.finder.directory, path, root.finder.settings))) || [];
  return name ? placeAt(root, childPath(path, name)) : place;
}

async function messageOf(
  subject: Subject,
  codec: Codec | undefined,
  name: string,
  { terminal }: CommandContext,
): Promise<FileMessage> {
  if (subject.message) return subject.message;
  if (subject.kind === "empty" && codec) {
    await terminal.warn(`${name}: an empty file, which is a message with no field set`);
    return { codec, message: codec.create(), encoding: "binary" };
  }
  const expected = codec ? withArticle(typeLabel(codec)) : "a message";
  if (subject.records) throw wrongKind(expected, subject, "tfwire cat prints its records");
  throw wrongKind(expected, subject, subject.mayBeMessage ? "try naming its type with --type" : "");
}

function targetFormat(options: Options, usual: Encoding): Encoding {
  const { json } = options;
  const to = choice("to", options.to, ENCODINGS);
  if (json && to && to !== "json") throw new UsageError(`--json and --to ${to} contradict each other`);
  return to ?? (json ? "json" : usual);
}

function render({ codec, message }: FileMessage, format: Encoding, context: Context): Chunks {
  if (format === "binary") return [codec.encode(message, context.limits)];
  const settings = anyOptions(context);
  if (format === "text") return encoded([textPieces(codec, message, settings)]);
  return encoded([jsonPieces(codec, message, { ...settings, indent: 2 }), ["\n"]]);
}

async function convert(path: string, context: CommandContext, usual: Encoding): Promise<void> {
  const { options, terminal } = context;
  const format = targetFormat(options, usual);
  if (format === "binary" && (options.output ?? "-") === "-" && terminal.isInteractive) {
    throw new UsageError("binary output would garble the terminal: pass --output FILE, or redirect it");
  }
  if (context.settings.type === "bytes") throw new UsageError('no message type is called "bytes"; --raw needs none');
  const place = await messagePlace(path, context);
  const name = place.label;
  const settings = { ...context.settings, from: choice("from", options.from, ENCODINGS) };
  async function print(subject: Subject): Promise<void> {
    const found = await messageOf(subject, namedCodec(settings), name, context);
    const chunks = render(found, format, settings);
    if (found.skipped)
      await terminal.warn(`skipped unknown names, the first at ${faultText(faultAt(found.skipped, place))}`);
    if (found.unknown?.count && format !== "binary") {
      await terminal.warn(`${name}: left out ${unknownText(found.unknown)}, which only binary can hold`);
    }
    await writeOutput(chunks, [subject.place], context);
  }
  await withPlace(place, settings, print);
}

async function* fieldsOfEach(file: RecordFile, settings: Context): AsyncGenerator<Iterable<string>> {
  for await (const run of runsIn(file, {}, settings)) {
    for (const [at, bytes] of recordsIn(run).entries()) {
      const record = run.index + at;
      const fields = inFile({ record }, () => rawFields(bytes, settings.limits));
      yield [`# record ${record}\n`];
      yield fields;
    }
  }
}

async function printRaw(path: string, context: CommandContext): Promise<void> {
  const { type, ignoreUnknown } = context.options;
  const from = choice("from", context.options.from, ENCODINGS);
  if (type !== undefined || ignoreUnknown)
    throw new UsageError("--raw uses no type, so it takes no --type or --ignore-unknown");
  if ((from ?? "binary") !== "binary" || targetFormat(context.options, "text") !== "text") {
    throw new UsageError("--raw reads only binary, and writes only text");
  }
  const settings: Context = { ...context.settings, from, type: "bytes", isRaw: true };
  async function print(subject: Subject): Promise<void> {
    const { raw, records, kind } = subject;
    if (!raw && !records && kind !== "empty") throw wrongKind("a binary message, or records of such", subject);
    const texts = records ? fieldsOfEach(records, settings) : raw ? [rawFields(raw, settings.limits)] : [];
    await writeOutput(encoded(texts), [subject.place], context);
  }
  await withPlace(await messagePlace(path, context), settings, print);
}

const FLAGS = ["type", "schema", "from", "to", "output", "ignore-unknown"] as const;

export const decode: Command = {
  name: "decode",
  operands: "FILE",
  summary: "print a message as JSON or text format",
  details: `Prints the message in FILE as ProtoJSON, or with --to text in protobuf's text
format. The type is a full or short name, in any letter case. Without --type, it
is detected where the structure tells. --raw prints the fields of any binary
message, or of each record of a TFRecord file, by their numbers. A FORMAT is
binary, json or text.`,
  flags: [...FLAGS, "raw"],
  examples: ["--type GraphDef frozen_graph.pb", "my_model/saved_model.pb --to text", "graph.pbtxt -o graph.json"],
  run: (path, context) => (context.options.raw ? printRaw(path, context) : convert(path, context, "json")),
};

export const encode: Command = {
  name: "encode",
  operands: "FILE",
  summary: "turn JSON or text format into a binary message",
  details: `Writes the message in FILE, which is ProtoJSON or protobuf's text format, as
binary. The type is a full or short name, in any letter case. Without --type, it
is detected where the field names tell. A FORMAT is binary, json or text.`,
  flags: FLAGS,
  examples: ["--type GraphDef graph.pbtxt -o graph.pb", "--type Example - < example.json > example.pb"],
  run: (path, context) => convert(path, context, "binary"),
};
