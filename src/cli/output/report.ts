import { stringify } from "../../reflect/json/stringify.ts";
import { printable } from "../../reflect/printable.ts";
import type { JsonValue } from "../../wire/types.ts";
import type { Context } from "../context.ts";
import { type Row, richCell } from "./cells.ts";
import { countText, shorten, words } from "./format.ts";
import { alignColumns } from "./table.ts";

const SHOWN_ROWS = 20;
const CELL_CHARS = 100;

export interface Table {
  /** Its key in JSON, and as words its heading. */
  name: string;
  rows: Row[];
  /** How many rows a person sees without --all. */
  shown?: number;
}

export interface Section {
  facts?: Row;
  tables?: Table[];
}

/** What there is to say about a file, for a person or as JSON. */
export interface Summary extends Section {
  /** A model's graphs. */
  graphs?: Section[];
  /** A message's own content. */
  content?: { lines: string[]; json: JsonValue };
  notes?: string[];
  /** Commands to try next, without `tfwire`. */
  next?: string[];
  /** A fault that makes the command fail once the rest is shown. */
  problem?: Error | undefined;
}

export interface Report extends Summary {
  path: string;
  kind: string;
  title: string;
}

function rowJson(row: Row): Record<string, JsonValue> {
  const cells = Object.entries(row).flatMap(([key, cell]) => (cell === undefined ? [] : [[key, richCell(cell).json]]));
  return Object.fromEntries(cells);
}

function sectionJson({ facts = {}, tables = [] }: Section): Record<string, JsonValue> {
  return { ...rowJson(facts), ...Object.fromEntries(tables.map(({ name, rows }) => [name, rows.map(rowJson)])) };
}

function reportJson(report: Report): JsonValue {
  const { path, kind, title, graphs, content, notes, problem } = report;
  return {
    path,
    kind,
    title,
    ...sectionJson(report),
    ...(graphs && { graphs: graphs.map(sectionJson) }),
    ...(content && { content: content.json }),
    ...(notes?.length && { notes }),
    ...(problem && { problem: problem.message }),
  };
}

function cellText(cell: Row[string], all: boolean): string {
  const { text, keepWhole } = richCell(cell ?? "");
  return printable(all || keepWhole ? text : shorten(text, CELL_CHARS));
}

function factLines(facts: Row, all: boolean): string[] {
  const rows = Object.entries(facts).map(([name, cell]) => [words(name), cellText(cell, all)]);
  return alignColumns(rows.filter(([, text]) => text !== ""));
}

function cutNote(hidden: number): string[] {
  return hidden > 0 ? [`  … and ${countText(hidden)} more (--all shows them)`] : [];
}

function tableLines({ name, rows, shown = SHOWN_ROWS }: Table, all: boolean): string[] {
  if (rows.length === 0) return [];
  // A note about two more rows would take nearly as much room as they do.
  const visible = all || rows.length <= shown + 2 ? rows : rows.slice(0, shown);
  const columns = Object.keys(rows[0]).filter((key) => visible.some((row) => cellText(row[key], all) !== ""));
  const isRight = columns.map((key) => visible.some((row) => richCell(row[key] ?? "").alignRight));
  const head = columns.map((key) => words(key).toUpperCase());
  const body = visible.map((row) => columns.map((key) => cellText(row[key], all)));
  const heading = name[0].toUpperCase() + words(name.slice(1));
  return [heading, ...alignColumns([head, ...body], isRight), ...cutNote(rows.length - visible.length)];
}

function contentLines(lines: string[], all: boolean): string[] {
  const visible = all ? lines : lines.slice(0, 2 * SHOWN_ROWS);
  return ["Content", ...visible.map((line) => `  ${cellText(line, all)}`), ...cutNote(lines.length - visible.length)];
}

function reportText(report: Report, all: boolean): string {
  const { path, title, graphs = [], content, notes = [], next = [] } = report;
  const blocksOf = (heading: string, { facts = {}, tables = [] }: Section) => [
    [heading, ...factLines(facts, all)],
    ...tables.map((table) => tableLines(table, all)),
  ];
  const blocks = [
    ...blocksOf(printable(`${path}: ${title}`), report),
    ...graphs.flatMap((graph, at) =>
      blocksOf(graphs.length > 1 ? `Graph ${at + 1} of ${graphs.length}` : "Graph", graph),
    ),
    content ? contentLines(content.lines, all) : [],
    notes.map(printable),
    // Standard input cannot be read a second time.
    path === "-" ? [] : next.map((command, at) => printable(`${at === 0 ? "Next:" : "     "} tfwire ${command}`)),
  ];
  return blocks.flatMap((lines) => (lines.length > 0 ? `${lines.join("\n")}\n` : [])).join("\n");
}

export async function printReport(report: Report, { options, terminal }: Context): Promise<void> {
  await terminal.print(options.json ? `${stringify(reportJson(report), 2)}\n` : reportText(report, options.all));
  if (report.problem) throw report.problem;
}
