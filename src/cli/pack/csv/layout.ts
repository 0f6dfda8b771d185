// A CSV file does not say how it is laid out, so its first rows have to tell.

import { FileError } from "../../../files/file-error.ts";
import { show } from "../../../wire/errors.ts";
import { lineEnd, nextLine, type Sample } from "../lines.ts";
import { looksNumeric } from "../numbers.ts";
import { badRow } from "../rows.ts";
import { type Dialect, NO_QUOTES_HINT, Row } from "./cells.ts";

/** What the user has settled. The rest is detected. */
export interface CsvOptions {
  delimiter?: string | undefined;
  decimal?: "." | "," | undefined;
  headerLine?: number | undefined;
  noHeader?: boolean | undefined;
  quotes?: boolean | undefined;
  padRows?: boolean | undefined;
  skip?: number | undefined;
  skipFooter?: number | undefined;
  totals?: "skip" | "keep" | undefined;
}

interface SampleRow {
  line: number;
  /** Where it starts in the sample, and the line after it. */
  pos: number;
  nextLine: number;
  cells: string[];
}

export interface Layout extends Dialect {
  /** The first row that is read. With --no-header it is data, and its cells are empty here. */
  header: { line: number; cells: string[] };
  hasTitle: boolean;
}

export const DELIMITERS: Record<string, string> = { ",": "commas", ";": "semicolons", "\t": "tabs", "|": "bars" };

const SAMPLE_ROWS = 200;
const MOST_TITLE_ROWS = 10;
/** More than any name may have. */
const NAME_BYTES = 0x10000;

/** The rows that are not empty, up to the first that this dialect cannot read. */
function rowsOf({ bytes, line }: Sample, dialect: Dialect): SampleRow[] {
  const row = new Row(dialect);
  const rows: SampleRow[] = [];
  for (let pos = 0, next = 0; pos < bytes.length && rows.length < SAMPLE_ROWS; pos = next, line += row.lines) {
    next = row.read(bytes, pos);
    if (next < 0 || row.fault) break;
    if (row.extent() > 0) rows.push({ line, pos, nextLine: line + row.lines, cells: row.texts() });
  }
  return rows;
}

/** How many rows share the commonest width of several cells. One that starts no table counts for nothing. */
function fitOf(rows: SampleRow[], mayHaveTitle: boolean): number {
  const first = rows.findIndex(({ cells }) => cells.length > 1);
  if (first < 0) return 0;
  const counts = new Map<number, number>();
  for (const { cells } of rows.slice(first)) counts.set(cells.length, (counts.get(cells.length) ?? 0) + 1);
  const most = Math.max(...Array.from(counts, ([width, count]) => (width > 1 ? count : 0)));
  // Text in a single column has a comma here and there.
  const isBelowTitle = mayHaveTitle && first <= MOST_TITLE_ROWS && most > 1 && 2 * most > rows.length - first;
  return first === 0 || isBelowTitle ? most : 0;
}

/** Undefined for a single column. */
function delimiterOf(sample: Sample, hasQuotes: boolean, mayHaveTitle: boolean): string | undefined {
  const fits = Object.keys(DELIMITERS).map((delimiter) => {
    const rows = rowsOf(sample, { delimiter, isSpaced: true, hasQuotes });
    return { delimiter, fit: fitOf(rows, mayHaveTitle), width: rows.at(-1)?.cells.length ?? 0 };
  });
  const [best, next] = fits.sort((a, b) => b.fit - a.fit);
  if (best.fit === 0) return undefined;
  if (next.fit < best.fit) return best.delimiter;
  // A name with a comma above numbers with decimal commas splits as evenly as the real delimiter does.
  const tied = fits.filter(({ fit }) => fit === best.fit).sort((a, b) => b.width - a.width);
  if (tied[0].width > tied[1].width && tied[0].delimiter !== ",") return tied[0].delimiter;
  const found = tied.map(({ delimiter }) => DELIMITERS[delimiter]).join(" and ");
  throw new FileError("AMBIGUOUS", `expected one delimiter, found ${found} in every row (pick one with --delimiter)`);
}

/** Whether some cell of the first row is a word, with numbers below it and hardly anything else. */
function standsAboveNumbers([header, ...below]: SampleRow[]): boolean {
  return header.cells.some((name, at) => {
    const cells = below.map((row) => row.cells[at]).filter(Boolean);
    return (
      name !== "" &&
      !looksNumeric(name) &&
      looksNumeric(cells[0] ?? "") &&
      2 * cells.filter(looksNumeric).length > cells.length
    );
  });
}

function hasSeveralCells({ cells }: SampleRow): boolean {
  return cells.slice(1).some(Boolean);
}

/**
 * A title has only its first cell filled, or is a comment. So has the header of a single column whose cells hold the
 * delimiter, or a header with one name. Rows are skipped only where what follows rules that out.
 */
function titleCount(rows: SampleRow[], delimiter: string): number {
  const count = rows.findIndex((row) => hasSeveralCells(row) && !row.cells[0].startsWith("# "));
  if (count <= 0) return 0;
  const [first, last, header, below] = [rows[0], rows[count - 1], rows[count], rows[count + 1]];
  const width = header.cells.length;
  const hints = [`--header-line ${header.line} takes it for one`];
  // A name may start with a number sign too.
  const comment = rows.slice(0, count).findLastIndex((row) => hasSeveralCells(row) && row.cells.length === width);
  if (comment >= 0) {
    if (header.cells.some(looksNumeric)) return comment;
    const { line, cells } = rows[comment];
    hints.push(`--header-line ${line} takes it for the header`);
    throw badRow({ line }, `expected a header, found ${show(cells[0])}, which may be a comment`, ...hints);
  }
  const isSetOff = header.line > last.nextLine && (below?.line ?? header.nextLine) === header.nextLine;
  const isPadded = count === 1 && first.cells.length > 2;
  const isComment = rows.slice(0, count).every(({ cells }) => /^#(?! (of|in|per) )/.test(cells[0]));
  if (isSetOff || isPadded || isComment || standsAboveNumbers(rows.slice(count))) return count;
  const single = `--delimiter ${delimiter === "\t" ? "," : "tab"} takes it for the name of a single column`;
  hints.push(first.cells.length > 1 ? `--header-line ${first.line} takes it for the header` : single);
  throw badRow(
    { line: first.line },
    `expected a header, found ${show(first.cells[0])}, which may be a title`,
    ...hints,
  );
}

/** Years may name columns, but then some name is likely to stand above a number too. */
function refuseNumbers(header: SampleRow, below: string[]): void {
  const at = header.cells.findIndex(looksNumeric);
  if (at < 0 || header.cells.some((name, i) => name !== "" && !looksNumeric(name) && looksNumeric(below[i] ?? "")))
    return;
  const hints = ["--no-header takes this row for data", `--header-line ${header.line} takes it for the header`];
  throw badRow(
    { line: header.line, column: at + 1 },
    `expected a column's name, found ${show(header.cells[at])}`,
    ...hints,
  );
}

/** Why a sample has no row. */
function refuseFirstRow({ bytes, line }: Sample, dialect: Dialect): never {
  const row = new Row(dialect);
  for (let pos = 0; pos < bytes.length; line += row.lines) {
    pos = row.read(bytes, pos);
    if (pos < 0) throw badRow({ line, column: row.count + 1 }, "expected a closing quote, found none", NO_QUOTES_HINT);
    if (row.fault) throw badRow({ line, column: row.fault.column }, row.fault.reason, ...row.fault.hints);
  }
  throw new FileError("BAD_FORMAT", "expected a header and rows, found neither");
}

/** The sample starts at the header, if its line is given. `fallback` is the delimiter for a single column. */
export function layoutOf(given: Sample, options: CsvOptions, fallback: string): Layout {
  const firstEnd = lineEnd(given.bytes, 0);
  // Excel takes such a first line as naming the delimiter.
  const named = /^"?sep=(.)"?\1*$/i.exec(given.bytes.toString("utf8", 0, Math.min(firstEnd, 1000)))?.[1];
  const sample = named ? { bytes: given.bytes.subarray(nextLine(given.bytes, firstEnd)), line: given.line + 1 } : given;
  const hasQuotes = options.quotes ?? true;
  const isDetected = options.headerLine === undefined && !options.noHeader;
  const delimiter = options.delimiter ?? named ?? delimiterOf(sample, hasQuotes, isDetected) ?? fallback;
  const dialect = { delimiter, isSpaced: delimiter !== " ", hasQuotes };
  const rows = rowsOf(sample, dialect);
  if (rows.length === 0) refuseFirstRow(sample, dialect);
  const skipped = isDetected && fitOf(rows, true) > 0 ? titleCount(rows, delimiter) : 0;
  const [first, below] = rows.slice(skipped);
  if (isDetected) refuseNumbers(first, below?.cells ?? []);
  const row = new Row(dialect);
  const written = sample.bytes.subarray(first.pos, row.read(sample.bytes, first.pos));
  const spaced = Buffer.from(`${delimiter} `);
  let spaces = 0;
  for (let at = written.indexOf(spaced); at >= 0; at = written.indexOf(spaced, at + 1)) spaces++;
  const isSpaced = dialect.isSpaced && row.count > 1 && spaces >= row.count - 1;
  const cells = options.noHeader ? first.cells.map(() => "") : row.texts(NAME_BYTES);
  return { delimiter, isSpaced, hasQuotes, header: { line: first.line, cells }, hasTitle: skipped > 0 };
}
