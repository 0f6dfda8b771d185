// A CSV file does not say how it is laid out, so its first rows have to tell.

import { FileError } from "../../../files/file-error.ts";
import { attempt, isDataError } from "../../../inspect/faults.ts";
import { show } from "../../../wire/errors.ts";
import type { Line } from "../lines.ts";
import { looksNumeric, markIn } from "../numbers.ts";
import { badRow } from "../rows.ts";
import { CellSplitter, type Cells, type Dialect, isFilled } from "./cells.ts";

/** What the user has settled. The rest is detected. */
export interface CsvOptions {
  delimiter?: string | undefined;
  decimal?: "." | "," | undefined;
  headerLine?: number | undefined;
  /** Texts that stand for an empty cell. */
  missing?: string[] | undefined;
}

export interface Layout extends Dialect {
  decimal: "." | ",";
  header: Cells;
  /** The lines of a title above the header. */
  titles: number[];
}

export const DELIMITERS: Record<string, string> = { ",": "commas", ";": "semicolons", "\t": "tabs", "|": "bars" };

const MOST_TITLE_ROWS = 10;

/** The rows up to the first that this dialect cannot read. */
function rowsOf(sample: Line[], dialect: Dialect): Cells[] {
  const splitter = new CellSplitter(dialect, {});
  const rows: Cells[] = [];
  for (const line of sample) {
    const row = attempt(() => splitter.add(line));
    if (isDataError(row)) break;
    if (row) rows.push(row);
  }
  return rows;
}

/** How many rows are as wide as the first with several cells. One that starts no table counts for nothing. */
function fitOf(rows: Cells[]): number {
  const first = rows.findIndex(({ cells }) => cells.length > 1);
  if (first < 0) return 0;
  const counts = new Map<number, number>();
  for (const { cells } of rows.slice(first)) counts.set(cells.length, (counts.get(cells.length) ?? 0) + 1);
  const most = Math.max(...Array.from(counts, ([width, count]) => (width > 1 ? count : 0)));
  // Text in a single column has a comma here and there.
  const isTable = first === 0 || (first <= MOST_TITLE_ROWS && most > 1 && 2 * most > rows.length - first);
  return isTable ? most : 0;
}

function delimiterOf(sample: Line[]): string {
  const fits = Object.keys(DELIMITERS).map((delimiter) => {
    const rows = rowsOf(sample, { delimiter, isSpaced: true });
    return { delimiter, fit: fitOf(rows), width: rows.at(-1)?.cells.length ?? 0 };
  });
  const [best, next] = fits.sort((a, b) => b.fit - a.fit);
  if (best.fit === 0) return ",";
  if (next.fit < best.fit) return best.delimiter;
  // A name with a comma above numbers with decimal commas splits as evenly as the real delimiter does.
  const tied = fits.filter(({ fit }) => fit === best.fit).sort((a, b) => b.width - a.width);
  if (tied[0].width > tied[1].width && tied[0].delimiter !== ",") return tied[0].delimiter;
  const found = tied.map(({ delimiter }) => DELIMITERS[delimiter]).join(" and ");
  throw new FileError("AMBIGUOUS", `expected one delimiter, found ${found} in every row (pick one with --delimiter)`);
}

/** A title has only its first cell filled. A spreadsheet pads it with empty ones. */
function titleCount(rows: Cells[]): number {
  const count = rows.findIndex(({ cells }) => cells.slice(1).some(isFilled) && !cells[0].startsWith("# "));
  if (count <= 0) return 0;
  const [{ line, cells }, header] = [rows[0], rows[count]];
  if (cells.length > 1 || /\s/.test(cells[0]) || header.line > line + count) return count;
  const hint = `pass --header-line ${header.line} for a title, or the --delimiter of a single column`;
  throw badRow({ line }, `expected a header, found ${show(cells[0])}, which may be a title (${hint})`);
}

/** Years may name columns, but then some name is likely to stand above a number too. */
function refuseNumbers(header: Cells, below: string[]): void {
  const at = header.cells.findIndex(looksNumeric);
  if (at < 0 || header.cells.some((name, i) => isFilled(name) && !looksNumeric(name) && looksNumeric(below[i] ?? "")))
    return;
  const hint = "add a header, or name its line with --header-line";
  throw badRow(
    { line: header.line, column: at + 1 },
    `expected a column's name, found ${show(header.cells[at])} (${hint})`,
  );
}

/** Spreadsheets turn to semicolons where the comma is the decimal mark, so there either mark may group thousands. */
function decimalOf(rows: Cells[]): Layout["decimal"] {
  const marks = rows.flatMap(({ line, cells }) =>
    cells.flatMap((text, at) => {
      const found = markIn(text);
      return found ? { ...found, text, line, column: at + 1 } : [];
    }),
  );
  const sure = marks.filter(({ isSure }) => isSure).map(({ mark }) => mark);
  if (sure.length > 0 || marks.length === 0) return sure.includes(",") ? "," : ".";
  const hint = "--decimal names the mark before a fraction";
  throw badRow(
    marks[0],
    `expected a plain number, found ${show(marks[0].text)}, which may be in the thousands (${hint})`,
  );
}

/** `lines` are the first that are not blank, from the header on if its line is given. */
export function layoutOf(lines: Line[], options: CsvOptions): Layout {
  // Excel takes such a first line as naming the delimiter.
  const named = /^"?sep=(.)"?\1*$/i.exec(lines[0].text)?.[1];
  const sample = lines.slice(named ? 1 : 0);
  const delimiter = options.delimiter ?? named ?? delimiterOf(sample);
  const rows = rowsOf(sample, { delimiter, isSpaced: delimiter !== " " });
  const skipped = options.headerLine === undefined && fitOf(rows) > 0 ? titleCount(rows) : 0;
  const [header, ...below] = rows.slice(skipped);
  if (!header) {
    const splitter = new CellSplitter({ delimiter, isSpaced: false }, {});
    for (const line of sample) splitter.add(line);
    splitter.finish();
    throw new FileError("BAD_FORMAT", "expected a header and rows, found neither");
  }
  if (options.headerLine === undefined) refuseNumbers(header, below[0]?.cells ?? []);
  const { text } = sample.find(({ number }) => number === header.line) as Line;
  const isSpaced = header.cells.length > 1 && text.split(`${delimiter} `).length >= header.cells.length;
  const decimal = options.decimal ?? (delimiter === ";" ? decimalOf(below) : ".");
  return { delimiter, isSpaced, decimal, header, titles: rows.slice(0, skipped).map(({ line }) => line) };
}
