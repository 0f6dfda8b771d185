// Lays out a report for a person. An array of objects in it is a table, and any other field is a fact.

import { cellText, columnsOf, isNumeric, type Row } from "../../inspect/cells.ts";
import { anyOptions, type Context, namedCodec } from "../../inspect/context.ts";
import { type RawContent, rawFields } from "../../inspect/messages/fields.ts";
import { type Heading, tidy } from "../../inspect/report.ts";
import type { SeveralReport } from "../../inspect/selection.ts";
import type { Inspection } from "../../inspect/subject.ts";
import { countText, shorten, words } from "../../inspect/wording.ts";
import { codecFor } from "../../reflect/codec-for.ts";
import { fromBase64 } from "../../reflect/json/base64.ts";
import { fromJson } from "../../reflect/json/from-json.ts";
import { stringify } from "../../reflect/json/stringify.ts";
import { printable } from "../../reflect/printable.ts";
import { textPieces } from "../../reflect/text/to-text.ts";
import { EMPTY_BYTES } from "../../wire/empty.ts";
import { isPlainObject } from "../../wire/kinds.ts";
import type { JsonValue } from "../../wire/types.ts";
import type { CommandContext } from "../command.ts";
import { CommandError, withFlag } from "../errors.ts";
import type { Options } from "../options.ts";
import { STANDARD_INPUT } from "../paths.ts";
import type { Terminal } from "../terminal.ts";
import { nextCommands } from "./next.ts";
import { alignColumns } from "./text.ts";

/** What a command adds to a report for a person. */
export interface Layout {
  next?: string[];
  /** Texts in place of those of some facts. An empty one hides the fact. */
  facts?: Record<string, string>;
  /** No table is cut short. */
  isWhole?: boolean;
}

const SHOWN_ROWS = 20;
const SHOWN_ITEMS = 40;
const CELL_CHARS = 100;
const LONGEST_LINE = 0x1000000;

/** A note about two more rows would take nearly as much room as they do. */
const SPARE_ROWS = 2;

/** How many of a folder's items a person sees. */
export const MOST_ITEMS = SHOWN_ITEMS + SPARE_ROWS;

/** These have places of their own. */
const APART = ["path", "kind", "title", "notes", "problem", "graphs", "content", "datasets", "reports"];

function shownRows(table: string): number {
  if (["ops", "likelyOutputs", "collections"].includes(table)) return 8;
  if (table === "signatures") return 60;
  return /^items$|features?|statistics/i.test(table) ? SHOWN_ITEMS : SHOWN_ROWS;
}

function fitted(text: string, isWhole: boolean): string {
  return printable(isWhole ? text : shorten(text, CELL_CHARS));
}

function cutNote(hidden: number): string[] {
  return hidden > 0 ? [`  … and ${countText(hidden)} more (--all shows them)`] : [];
}

function tableLines(name: string, rows: readonly Row[], all: boolean): string[] {
  const shown = "inputs" in rows[0] && name === "ops" ? SHOWN_ROWS : shownRows(name);
  const visible = all || rows.length <= shown + SPARE_ROWS ? rows : rows.slice(0, shown);
  function textOf(column: string, at: number): string {
    const isRepeated =
      name === "signatures" && column === "signature" && visible[at - 1]?.signature === visible[at].signature;
    const text = cellText(visible[at], column);
    if (column === "reason") return fitted(withFlag(text, visible[at].option as string | undefined), true);
    return isRepeated ? "" : fitted(text, all);
  }
  const columns = columnsOf(visible).filter((column) => visible.some((_, at) => textOf(column, at) !== ""));
  const head = columns.map((column) => (column === "ownName" ? "NAME" : words(column).toUpperCase()));
  const body = visible.map((_, at) => columns.map((column) => textOf(column, at)));
  const isRight = columns.map((column) => visible.some((row) => isNumeric(row, column)));
  return [
    name[0].toUpperCase() + words(name.slice(1)),
    ...alignColumns([head, ...body], isRight),
    ...cutNote(rows.length - visible.length),
  ];
}

/** The heading with the facts, and then each table. */
function blocksOf(heading: string, data: object, all: boolean, texts: Layout["facts"] = {}): string[][] {
  const facts: string[][] = [];
  const tables: string[][] = [];
  for (const [name, value] of Object.entries(data).filter(([key]) => !APART.includes(key))) {
    if (Array.isArray(value) && isPlainObject(value[0])) tables.push(tableLines(name, value, all));
    else facts.push([words(name), fitted(texts[name] ?? cellText({ [name]: value }, name), all)]);
  }
  return [[heading, ...alignColumns(facts.filter(([, text]) => text !== ""))], ...tables];
}

/** A message is shown in text format, and one of no known type by its raw fields. */
function contentLines(report: Inspection, all: boolean, settings: Context): string[] {
  if (!("content" in report) || report.content === undefined) return [];
  const type = "type" in report ? report.type : undefined;
  const options = anyOptions(settings);
  const codec = type === undefined ? undefined : (namedCodec(settings) ?? codecFor(type));
  const pieces = codec
    ? textPieces(codec, fromJson(codec, report.content as JsonValue, options), options)
    : rawFields(fromBase64((report.content as RawContent).base64) ?? EMPTY_BYTES, settings.limits);
  const lines = [""];
  for (const piece of pieces) {
    const [rest, ...others] = piece.split("\n");
    // All of a huge field would pass the length of a string.
    if (lines[lines.length - 1].length < LONGEST_LINE) lines[lines.length - 1] += rest;
    for (const line of others) lines.push(line);
  }
  lines.pop();
  const visible = all ? lines : lines.slice(0, 2 * SHOWN_ROWS);
  const heading = "records" in report ? (codec ? "First message" : "Fields of a record") : "Content";
  return [heading, ...visible.map((line) => `  ${fitted(line, all)}`), ...cutNote(lines.length - visible.length)];
}

function reportText(
  report: Heading<string>,
  all: boolean,
  { next = [], facts, isWhole }: Layout,
  parts: string[][] = [],
): string {
  const { path, title, notes = [] } = report;
  const blocks = [
    ...blocksOf(printable(`${path}: ${title}`), report, all || !!isWhole, facts),
    ...parts,
    notes.map(printable),
    // Standard input cannot be read a second time.
    path === STANDARD_INPUT
      ? []
      : next.map((command, at) => printable(`${at === 0 ? "Next:" : "     "} tfwire ${command}`)),
  ];
  return blocks.flatMap((lines) => (lines.length > 0 ? `${lines.join("\n")}\n` : [])).join("\n");
}

function inspectionText(
  report: Inspection | SeveralReport,
  all: boolean,
  settings: Context,
  isInFolder = false,
): string {
  const nested = (part: Inspection): string[] => [
    inspectionText(part, all, settings, report.kind === "folder").trimEnd(),
  ];
  if (report.kind === "several") return reportText(report, all, {}, report.reports.map(nested));
  const graphs = ("graphs" in report && report.graphs) || [];
  const parts = [
    ...graphs.flatMap((graph, at) =>
      blocksOf(graphs.length > 1 ? `Graph ${at + 1} of ${graphs.length}` : "Graph", graph, all),
    ),
    contentLines(report, all, settings),
    ...((report.kind === "folder" && report.datasets) || []).map(nested),
  ];
  const notes = [...(report.notes ?? [])];
  if ("sampled" in report && report.sampled) {
    const each = report.kind === "dataset" && report.files > 1 ? " of each file" : "";
    notes.unshift(`The table covers the first ${countText(report.sampled)} records${each} (--all covers every one).`);
  }
  return reportText({ ...report, notes }, all, { next: isInFolder ? [] : nextCommands(report) }, parts);
}

function jsonText(report: object): string {
  return `${stringify(tidy(report) as JsonValue, 2)}\n`;
}

export function formatInspection(report: Inspection | SeveralReport, { options, settings }: CommandContext): string {
  return options.json ? jsonText(report) : inspectionText(report, options.all, settings);
}

export function formatReport<Report extends Heading<string>>(
  report: Report,
  { json, all }: Options,
  layout: Layout = {},
): string {
  return json ? jsonText(report) : reportText(tidy(report), all, layout);
}

/** Prints a report, and then fails if it has a problem. That holds even if nobody reads the report to its end. */
export async function printReport(
  text: string,
  { problem, option }: Pick<Heading<string>, "problem" | "option">,
  terminal: Terminal,
): Promise<void> {
  await terminal.print(text).catch((error) => {
    if (!problem) throw error;
  });
  if (problem) throw new CommandError(withFlag(problem, option));
}
