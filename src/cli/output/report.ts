import { explained } from "../../inspect/faults.ts";
import type { Subject } from "../../inspect/format.ts";
import { type Row, richCell } from "../../inspect/report/cells.ts";
import { type Report, reportJson, type Section, type Table } from "../../inspect/report/summary.ts";
import { countText, shorten, words } from "../../inspect/report/wording.ts";
import type { Reporter } from "../../inspect/reports.ts";
import { severalSubject } from "../../inspect/several.ts";
import { stringify } from "../../reflect/json/stringify.ts";
import { printable } from "../../reflect/printable.ts";
import { type Context, settingsOf, withPlace } from "../context.ts";
import type { Options } from "../options.ts";
import { expandPaths } from "../paths.ts";
import { alignColumns } from "./table.ts";

const SHOWN_ROWS = 20;
const CELL_CHARS = 100;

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

function contentLines({ heading = "Content", lines }: NonNullable<Report["content"]>, all: boolean): string[] {
  const visible = all ? lines : lines.slice(0, 2 * SHOWN_ROWS);
  return [heading, ...visible.map((line) => `  ${cellText(line, all)}`), ...cutNote(lines.length - visible.length)];
}

function reportText(report: Report, all: boolean): string {
  const { path, title, graphs = [], content, inner, notes = [], next = [] } = report;
  const blocksOf = (heading: string, { facts = {}, tables = [] }: Section) => [
    [heading, ...factLines(facts, all)],
    ...tables.map((table) => tableLines(table, all)),
  ];
  const blocks = [
    ...blocksOf(printable(`${path}: ${title}`), report),
    ...graphs.flatMap((graph, at) =>
      blocksOf(graphs.length > 1 ? `Graph ${at + 1} of ${graphs.length}` : "Graph", graph),
    ),
    content ? contentLines(content, all) : [],
    ...(inner?.reports ?? []).map((part) => [reportText(part, all).trimEnd()]),
    notes.map(printable),
    // Standard input cannot be read a second time.
    path === "-" ? [] : next.map((command, at) => printable(`${at === 0 ? "Next:" : "     "} tfwire ${command}`)),
  ];
  return blocks.flatMap((lines) => (lines.length > 0 ? `${lines.join("\n")}\n` : [])).join("\n");
}

export function formatReport(report: Report, { json, all }: Options): string {
  return json ? `${stringify(reportJson(report), 2)}\n` : reportText(report, all);
}

/** Prints one report on all paths, and then fails if it has a problem. */
export async function printReport(paths: string[], context: Context, reporter: Reporter): Promise<void> {
  const { options, terminal } = context;
  const settings = reporter.settle(settingsOf(context));
  const { places, isPlain } = await expandPaths(paths, terminal);
  async function print(subject: Subject): Promise<void> {
    const report = await reporter.report(subject);
    await terminal.print(formatReport(report, options));
    if (report.problem) throw isPlain ? report.problem : explained(report.problem, "");
  }
  await (isPlain ? withPlace(places[0], context, print, settings) : print(await severalSubject(places, settings)));
}
