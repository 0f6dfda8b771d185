// `decode` and `encode` are one conversion, with different defaults.

import { join } from "node:path";
import { MODEL_FILES } from "../../files/saved-model/open-saved-model.ts";
import { allCodecs } from "../../reflect/codec-for.ts";
import { jsonPieces } from "../../reflect/json/json-pieces.ts";
import { textPieces } from "../../reflect/text/to-text.ts";
import type { Context } from "../context.ts";
import { explain, UsageError } from "../errors.ts";
import { identify, statOf, wrongKind } from "../identify/identify.ts";
import { displayName } from "../identify/input.ts";
import type { FileMessage } from "../identify/message.ts";
import { codecNamed, typeLabel } from "../identify/type-names.ts";
import { unknownText } from "../identify/unknown-fields.ts";
import type { Format, Options } from "../options.ts";
import { withArticle } from "../output/format.ts";
import { saveFile } from "../output/save.ts";
import type { Command } from "./command.ts";

const CHUNK_CHARS = 0x40000;

/** A SavedModel's folder stands for the message in it. */
async function messagePath(path: string): Promise<string> {
  for (const name of MODEL_FILES) if (await statOf(join(path, name))) return join(path, name);
  return path;
}

async function loadMessage(path: string, context: Context): Promise<FileMessage> {
  const { type } = context.options;
  const codec = type === undefined ? undefined : codecNamed(type);
  const subject = await identify(await messagePath(path), context);
  if (subject.kind === "message") return subject;
  if (subject.kind === "empty" && codec) {
    await context.terminal.warn(`${displayName(path)}: an empty file, which is a message with no field set`);
    return { codec, message: codec.create(), format: "binary" };
  }
  const expected = codec ? withArticle(typeLabel(codec)) : "a message";
  if (subject.kind === "records") throw wrongKind(expected, subject, "tfwire cat prints its records");
  throw wrongKind(
    expected,
    subject,
    subject.kind === "other" && !subject.isImpostor ? "try naming its type with --type" : "",
  );
}

function targetFormat({ to, json }: Options, usual: Format): Format {
  if (json && to && to !== "json") throw new UsageError(`--json and --to ${to} contradict each other`);
  return to ?? (json ? "json" : usual);
}

/** Text as UTF-8, in chunks that are worth a write each. */
function* encoded(...texts: Iterable<string>[]): Generator<Uint8Array> {
  let chunk = "";
  for (const pieces of texts) {
    for (const piece of pieces) {
      chunk += piece;
      if (chunk.length < CHUNK_CHARS) continue;
      yield Buffer.from(chunk);
      chunk = "";
    }
  }
  yield Buffer.from(chunk);
}

function render({ codec, message }: FileMessage, format: Format, { limits }: Options): Iterable<Uint8Array> {
  if (format === "binary") return [codec.encode(message, limits)];
  const settings = { ...limits, types: [...allCodecs().values()] };
  if (format === "text") return encoded(textPieces(codec, message, settings));
  return encoded(jsonPieces(codec, message, { ...settings, indent: 2 }), ["\n"]);
}

async function convert(path: string, context: Context, usual: Format): Promise<void> {
  const { options, terminal } = context;
  const format = targetFormat(options, usual);
  const output = options.output === "-" ? undefined : options.output;
  if (format === "binary" && output === undefined && terminal.isInteractive) {
    throw new UsageError("binary output would garble the terminal: pass --output FILE, or redirect it");
  }
  const found = await loadMessage(path, context);
  const chunks = render(found, format, options);
  const name = displayName(path);
  if (found.skipped) await terminal.warn(`skipped unknown names, the first at ${explain(found.skipped, name)}`);
  if (found.unknown?.count && format !== "binary") {
    await terminal.warn(`${name}: left out ${unknownText(found.unknown)}, which only binary can hold`);
  }
  if (output !== undefined) return saveFile(output, chunks);
  for (const chunk of chunks) await terminal.printBytes(chunk);
}

const FLAGS = ["type", "from", "to", "output", "ignore-unknown"] as const;

export const decode: Command = {
  name: "decode",
  operands: "FILE",
  summary: "print a message as JSON or text format",
  details: `Prints the message in FILE as ProtoJSON, or with --to text in protobuf's text
format. The type is a full or short name, in any letter case. Without --type, it
is detected where the structure tells.`,
  flags: FLAGS,
  examples: ["--type GraphDef frozen_graph.pb", "my_model/saved_model.pb --to text", "graph.pbtxt -o graph.json"],
  run: (path, context) => convert(path, context, "json"),
};

export const encode: Command = {
  name: "encode",
  operands: "FILE",
  summary: "turn JSON or text format into a binary message",
  details: `Writes the message in FILE, which is ProtoJSON or protobuf's text format, as
binary. The type is a full or short name, in any letter case. Without --type, it
is detected where the field names tell.`,
  flags: FLAGS,
  examples: ["--type GraphDef graph.pbtxt -o graph.pb", "--type Example - < example.json > example.pb"],
  run: (path, context) => convert(path, context, "binary"),
};
