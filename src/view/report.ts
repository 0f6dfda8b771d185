// Prints a report of `inspect`. An array of objects in it is a table, and any other field is a fact.

import { cellText, columnsOf, isNumeric, type Row } from "../inspect/cells.ts";
import { words } from "../inspect/wording.ts";
import { printable } from "../reflect/printable.ts";
import { isPlainObject } from "../wire/kinds.ts";
import { type Child, html, percent, section, styled } from "./dom.ts";
import { type Column, tableOf } from "./table.ts";

/** These have places of their own. */
const APART = ["path", "kind", "title", "notes", "problem", "graphs", "variables", "constants"];

const TITLES: Readonly<Record<string, string>> = {
  share: "Present in",
  tensorflow: "TensorFlow",
  variableCount: "Variables",
  tensorCount: "Tensors",
  regionCount: "Regions",
  opCount: "Ops",
  hparams: "Hyperparameters",
};

/** Columns that hold a name or a type from the file, and those of long texts. */
const KINDS = new Map([
  ...["name", "dtype", "shape", "tensor", "op", "signature", "tag", "key", "queue"].map(
    (name) => [name, "code"] as const,
  ),
  ...["commonest", "sample", "inputs", "outputs"].map((name) => [name, "prose"] as const),
]);

function titleOf(name: string): string {
  return TITLES[name] ?? name[0].toUpperCase() + words(name.slice(1));
}

function textOf(row: Row, name: string): string {
  return printable(cellText(row, name));
}

/** Figures with their labels, side by side. Empty ones are left out. */
export function factList(facts: readonly (readonly [label: string, text: string | undefined])[]): Child {
  const shown = facts.filter(([, text]) => text);
  return (
    shown.length > 0 &&
    html(
      "dl",
      { class: "facts" },
      shown.map(([label, text]) => html("div", {}, html("dt", {}, label), html("dd", {}, text))),
    )
  );
}

/** A count, with a bar that compares it to the greatest. */
function barColumn(column: Column<Row>, rows: readonly Row[]): Column<Row> {
  const most = rows.reduce((greatest, { count }) => Math.max(greatest, Number(count)), 1);
  const bar = (row: Row): Child => styled(html("i"), { width: percent(Number(row.count) / most) });
  return {
    ...column,
    kind: "bar",
    cell: (row) => html("div", {}, html("span", {}, column.cell(row)), html("span", {}, bar(row))),
  };
}

function reportTable(name: string, rows: readonly Row[]): HTMLElement {
  const names = columnsOf(rows).filter((column) => rows.some((row) => cellText(row, column) !== ""));
  // Long texts go last, where they push no figures out of sight.
  names.sort((a, b) => Number(KINDS.get(a) === "prose") - Number(KINDS.get(b) === "prose"));
  const columns = names.map((column): Column<Row> => {
    const holdsNumbers = rows.some((row) => isNumeric(row, column));
    const plain: Column<Row> = {
      title: titleOf(column),
      kind: holdsNumbers ? "number" : KINDS.get(column),
      cell: (row) => textOf(row, column),
      key: (row) => (holdsNumbers ? Number(row[column]) : cellText(row, column) || undefined),
    };
    return name === "ops" && column === "count" ? barColumn(plain, rows) : plain;
  });
  const title = titleOf(name);
  return section(
    title,
    tableOf(title, columns, rows, (row) => names.map((column) => cellText(row, column)).join(" ")),
  );
}

/** The facts of a report and then its tables, and after them those of each of its graphs. */
export function reportView(report: Row): Child {
  const graphs = (report.graphs ?? []) as Row[];
  // With one graph, its facts are the model's.
  const fields = Object.entries({ ...report, ...(graphs.length === 1 && graphs[0]) }).filter(
    ([name]) => !APART.includes(name),
  );
  const isTable = (value: unknown): value is Row[] => Array.isArray(value) && isPlainObject(value[0]);
  return [
    factList(fields.map(([name, value]) => [titleOf(name), isTable(value) ? "" : textOf({ [name]: value }, name)])),
    fields.map(([name, value]) => isTable(value) && reportTable(name, value)),
    graphs.length > 1 && graphs.map((graph, at) => section(`Graph ${at + 1} of ${graphs.length}`, reportView(graph))),
  ];
}
