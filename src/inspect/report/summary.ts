import type { JsonValue } from "../../wire/types.ts";
import { type Row, richCell } from "./cells.ts";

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
  /** In place of the subject's own, where a closer look tells more. */
  kind?: string;
  title?: string;
  /** A model's graphs. */
  graphs?: Section[];
  /** A message's own content. */
  content?: { heading?: string; lines: string[]; json: JsonValue } | undefined;
  /** Whole reports on its parts. `name` is their key in JSON. */
  inner?: { name: string; reports: Report[] } | undefined;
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

export function reportJson(report: Report): JsonValue {
  const { path, kind, title, graphs, content, inner, notes, problem } = report;
  return {
    path,
    kind,
    title,
    ...sectionJson(report),
    ...(graphs && { graphs: graphs.map(sectionJson) }),
    ...(content && { content: content.json }),
    ...(inner && { [inner.name]: inner.reports.map(reportJson) }),
    ...(notes?.length && { notes }),
    ...(problem && { problem: problem.message }),
  };
}
