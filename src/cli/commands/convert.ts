// `decode` and `encode` are one conversion, with different defaults.

import { MODEL_FILES } from "../../files/saved-model/open-saved-model.ts";
import { anyOptions, ENCODINGS, type Encoding, namedCodec, type Context as Settings } from "../../inspect/context.ts";
import { explain } from "../../inspect/faults.ts";
import { type Subject, wrongKind } from "../../inspect/format.ts";
import type { FileMessage } from "../../inspect/messages/file-message.ts";
import { typeLabel } from "../../inspect/messages/type-label.ts";
import { unknownText } from "../../inspect/messages/unknown-fields.ts";
import type { Place } from "../../inspect/places/place.ts";
import { withArticle } from "../../inspect/report/wording.ts";
import { jsonPieces } from "../../reflect/json/json-pieces.ts";
import { textPieces } from "../../reflect/text/to-text.ts";
import type { Codec } from "../../wire/types.ts";
import { type Context, settingsOf, withPlace } from "../context.ts";
import { UsageError } from "../errors.ts";
import { choice, type Options } from "../options.ts";
import { type Chunks, encoded, writeOutput } from "../output/save.ts";
import { displayName, placeOf } from "../paths.ts";
import type { Command } from "./command.ts";

/** A SavedModel's folder stands for the message in it. */
async function messagePlace(path: string, { terminal }: Context): Promise<Place> {
  const place = placeOf(path, terminal);
  if ((await place.look({}))?.is !== "folder") return place;
  for (const name of MODEL_FILES) if (await place.directory.open(name)) return place.child(name);
  return place;
}

async function messageOf(
  subject: Subject,
  codec: Codec | undefined,
  name: string,
  { terminal }: Context,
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

function targetFormat({ to, json }: Options, usual: Encoding): Encoding {
  if (json && to && to !== "json") throw new UsageError(`--json and --to ${to} contradict each other`);
  return to ?? (json ? "json" : usual);
}

function render({ codec, message }: FileMessage, format: Encoding, context: Settings): Chunks {
  if (format === "binary") return [codec.encode(message, context.limits)];
  const settings = anyOptions(context);
  if (format === "text") return encoded([textPieces(codec, message, settings)]);
  return encoded([jsonPieces(codec, message, { ...settings, indent: 2 }), ["\n"]]);
}

async function convert(path: string, context: Context, usual: Encoding): Promise<void> {
  const { options, terminal } = context;
  const format = targetFormat(options, usual);
  if (format === "binary" && (options.output ?? "-") === "-" && terminal.isInteractive) {
    throw new UsageError("binary output would garble the terminal: pass --output FILE, or redirect it");
  }
  if (context.types.type === "bytes") throw new UsageError('no message type is called "bytes"; --raw needs none');
  const name = displayName(path);
  const settings = { ...settingsOf(context), from: choice("from", options.from, ENCODINGS) };
  async function print(subject: Subject): Promise<void> {
    const found = await messageOf(subject, namedCodec(settings), name, context);
    const chunks = render(found, format, settings);
    if (found.skipped) await terminal.warn(`skipped unknown names, the first at ${explain(found.skipped, name)}`);
    if (found.unknown?.count && format !== "binary") {
      await terminal.warn(`${name}: left out ${unknownText(found.unknown)}, which only binary can hold`);
    }
    await writeOutput(chunks, context);
  }
  await withPlace(await messagePlace(path, context), context, print, settings);
}

async function printRaw(path: string, context: Context): Promise<void> {
  const { type, ignoreUnknown } = context.options;
  const from = choice("from", context.options.from, ENCODINGS);
  if (type !== undefined || ignoreUnknown)
    throw new UsageError("--raw uses no type, so it takes no --type or --ignore-unknown");
  if ((from ?? "binary") !== "binary" || targetFormat(context.options, "text") !== "text") {
    throw new UsageError("--raw reads only binary, and writes only text");
  }
  async function print(subject: Subject): Promise<void> {
    if (!subject.rawFields) throw wrongKind("a binary message, or records of such", subject);
    await writeOutput(encoded(subject.rawFields()), context);
  }
  await withPlace(await messagePlace(path, context), context, print, {
    ...settingsOf(context),
    from,
    type: "bytes",
    isRaw: true,
  });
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
