import { dirname } from "node:path";
import { GraphDef, MetaGraphDef, type OpDef_ArgDef, OpList, SavedModel } from "../../messages/index.ts";
import { toJson } from "../../reflect/json/to-json.ts";
import { toText } from "../../reflect/text/to-text.ts";
import type { Context } from "../context.ts";
import type { SubjectOf } from "../identify/subject.ts";
import { unknownText } from "../identify/unknown-fields.ts";
import { sizeCell } from "../output/cells.ts";
import { shellWord } from "../output/format.ts";
import type { Summary } from "../output/report.ts";
import { graphSection, metaGraphSection } from "./graph.ts";

function opListSummary({ op }: OpList): Summary {
  const names = (args: OpDef_ArgDef[]) => args.map(({ name }) => name);
  const rows = op.map(({ name, inputArg, outputArg }) => ({
    name,
    inputs: names(inputArg),
    outputs: names(outputArg),
  }));
  return { facts: { opCount: op.length }, tables: [{ name: "ops", rows }] };
}

function contentSummary({ codec, message, path }: SubjectOf<"message">, { options }: Context): Summary {
  if (codec === GraphDef) return graphSection(message as GraphDef);
  if (codec === MetaGraphDef) return metaGraphSection(message as MetaGraphDef);
  if (codec === OpList) return opListSummary(message as OpList);
  if (codec === SavedModel) {
    return {
      graphs: (message as SavedModel).metaGraphs.map(metaGraphSection),
      notes: ["This is a SavedModel, not a GraphDef: it wraps its graphs, and keeps their variables in other files."],
      next: /saved_model\.pb(txt)?$/.test(path) ? [`inspect ${shellWord(dirname(path))}`] : [],
    };
  }
  const text = toText(codec, message, { ...options.limits, showUnknown: true });
  return { content: { lines: text.trimEnd().split("\n"), json: toJson(codec, message, options.limits) } };
}

export function messageSummary(subject: SubjectOf<"message">, context: Context): Summary {
  const { codec, format, size, unknown, skipped, path } = subject;
  const { facts, notes = [], next = [], ...rest } = contentSummary(subject, context);
  if (unknown?.count) notes.push(`It has ${unknownText(unknown)}, perhaps from a newer TensorFlow.`);
  if (skipped) notes.push(`Unknown names were skipped. The first is at ${skipped.message}.`);
  return {
    ...rest,
    facts: { type: codec.typeName, format: { json: format, text: "" }, size: sizeCell(size), ...facts },
    notes,
    next: [...next, `decode ${shellWord(path)}`],
  };
}
