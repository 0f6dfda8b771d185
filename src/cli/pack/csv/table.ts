import { plural } from "../../../inspect/wording.ts";
import { DOT } from "../../../reflect/ascii.ts";
import { show } from "../../../wire/errors.ts";
import type { Column, Columns } from "../columns.ts";
import { type Lines, sampleOf, type TextFile } from "../lines.ts";
import { markIn, trimmedEnd } from "../numbers.ts";
import { badRow, type RowSink, type Spot, type Table } from "../rows.ts";
import { NO_QUOTES_HINT, Row } from "./cells.ts";
import { FooterWatch } from "./footer.ts";
import { type CsvOptions, DELIMITERS, type Layout, layoutOf } from "./layout.ts";

const COMMA = 0x2c;
/** No number with a mark is longer. */
const LONGEST_NUMBER_BYTES = 40;

/** Takes each row below the header that is not empty. It returns true for a pause. */
type Visit = (row: Row, line: number, isSetOff: boolean) => boolean;

/** Goes through a file's rows. It yields at each pause, and before it reads on. */
async function* walk(file: TextFile, layout: Layout, options: CsvOptions, visit: Visit): AsyncGenerator<void> {
  const lines = file.open();
  const row = new Row(layout);
  const checkQuotes = options.quotes === undefined ? quoteCheck(layout) : undefined;
  let isSetOff = false;

  /** Returns whether a quote is open at the end of the window. */
  function readRows(): boolean {
    for (let pauses = false; !pauses && lines.pos < lines.bytes.length; ) {
      const next = row.read(lines.bytes, lines.pos);
      if (next < 0) return true;
      lines.checkRowSize(next - lines.pos - 1);
      if (row.quotedCell >= 0 || row.bareQuoteCell >= 0) checkQuotes?.(row, lines, next);
      const isEmpty = !row.fault && row.extent() === 0;
      if (!isEmpty && (lines.line > layout.header.line || options.noHeader)) pauses = visit(row, lines.line, isSetOff);
      isSetOff = isEmpty;
      lines.pos = next;
      lines.line += row.lines;
    }
    return false;
  }

  try {
    await lines.skipTo(layout.header.line);
    while (await lines.hasLine()) {
      if (readRows() && !(await lines.more())) {
        const spot = { line: lines.line, column: row.count + 1 };
        throw badRow(spot, "expected a closing quote, found the end of the input", NO_QUOTES_HINT);
      }
      yield;
    }
  } finally {
    await lines.close();
  }
}

/**
 * Many programs write tabs or bars and never quote. A text of theirs that starts with a quote would lose it, or would
 * swallow the rows up to the next one. This refuses the rows that show such a writer.
 */
function quoteCheck({ delimiter, header }: Layout): (row: Row, lines: Lines, next: number) => void {
  const isRfc = delimiter === "," || delimiter === ";";
  let quoted: Spot | undefined;
  let bare: Spot | undefined;

  function refuse(spot: Spot, found: string): never {
    throw badRow(
      spot,
      `expected quotes only around a cell, found ${found}`,
      NO_QUOTES_HINT,
      "--quotes keeps them as quotes",
    );
  }

  return (row, { bytes, pos, line }, next) => {
    if (row.lines > 1) {
      const [first, ...others] = bytes
        .toString("latin1", pos, Math.min(next, pos + 0x10000))
        .split(/[\r\n]+/)
        .filter(Boolean);
      const isRow = (text: string): boolean => {
        const cells = text.split(delimiter);
        // Prose has commas, so there it takes a number in front too.
        return cells.length === header.cells.length && (!isRfc || (cells.length > 1 && /^\d+$/.test(cells[0])));
      };
      if (others.length > 0 && isRow(first) && (isRfc ? others.every(isRow) : others.some(isRow))) {
        refuse({ line, column: row.quotedCell + 1 }, `a pair that would make one row of ${plural(row.lines, "line")}`);
      }
    }
    if (isRfc || row.fault) return;
    if (row.quotedCell >= 0) quoted ??= { line, column: row.quotedCell + 1 };
    if (row.bareQuoteCell >= 0) bare ??= { line, column: row.bareQuoteCell + 1 };
    if (quoted && bare) refuse(quoted, `one inside a cell on line ${bare.line}, so these may be text too`);
  };
}

/**
 * Spreadsheets turn to semicolons where the comma is the decimal mark, so there either mark may group thousands. Any
 * row may tell which it is.
 */
async function decimalOf(walkRows: (visit: Visit) => AsyncIterable<void>): Promise<Table["decimal"]> {
  const sure = new Set<string>();
  let unsure: (Spot & { text: string; mark: string }) | undefined;
  function visit(row: Row, line: number): boolean {
    const { bytes, bounds } = row;
    for (let cell = 0; cell < row.count; cell++) {
      const end = bounds[2 * cell + 1];
      let at = bounds[2 * cell];
      if (end - at > LONGEST_NUMBER_BYTES) continue;
      while (at < end && bytes[at] !== COMMA && (bytes[at] !== DOT || sure.size > 0)) at++;
      const found = at < end ? markIn(row.text(cell)) : undefined;
      if (found?.isSure) sure.add(found.mark);
      else if (found) unsure ??= { line, column: cell + 1, text: row.text(cell), mark: found.mark };
    }
    return sure.has(",");
  }
  for await (const _ of walkRows(visit)) if (sure.has(",")) return ",";
  if (sure.size > 0 || !unsure) return ".";
  const { text, mark } = unsure;
  const hints = [`--decimal ${mark === "." ? "," : "."} reads it so`, `--decimal ${mark} reads it as a fraction`];
  throw badRow(unsure, `expected a plain number, found ${show(text)}, which may be in the thousands`, ...hints);
}

/** An empty name stands for a column that must stay empty. pandas and R write their row labels first, under no name. */
function namesOf({ line, cells }: Layout["header"], { headerLine, noHeader }: CsvOptions): string[] {
  const isSettled = headerLine !== undefined || noHeader;
  const given = new Set(cells);
  const seen = new Set<string>();
  const names = cells.map((cell, at) => {
    const isRepeated = cell !== "" && seen.size === seen.add(cell).size;
    if (!isRepeated && (cell !== "" || !(isSettled || at === 0))) return cell;
    let name = `column${at + 1}`;
    while (given.has(name)) name += "_";
    if (isSettled || !isRepeated) return name;
    const hint = `--header-line ${line} calls this column ${name}`;
    throw badRow({ line, column: at + 1 }, `expected the name ${show(cell)} once, found it again`, hint);
  });
  return names.slice(0, names.findLastIndex(Boolean) + 1);
}

/** Hands the rows of one pass to a sink. */
class RowReader {
  readonly footer: FooterWatch;
  repeatedHeaders = 0;
  readonly #sink: RowSink;
  readonly #header: Layout["header"];
  readonly #options: CsvOptions;
  readonly #names: string[];
  readonly #all: Columns;
  /** One without a name of its own is made only if it has a value. */
  readonly #columns: (Column | undefined)[];
  /** The end of the last name tells most rows from the header. */
  readonly #lastName: { at: number; lastByte: number | undefined };

  constructor(sink: RowSink, layout: Layout, names: string[], columns: Columns, options: CsvOptions) {
    const { cells } = layout.header;
    const at = cells.findLastIndex(Boolean);
    this.footer = new FooterWatch(layout, names.length, options);
    this.#sink = sink;
    this.#header = layout.header;
    this.#options = options;
    this.#names = names;
    this.#all = columns;
    this.#columns = names.map((name, cell) => (cells[cell] || options.noHeader ? columns.named(name) : undefined));
    this.#lastName = { at, lastByte: Buffer.from(cells[at] ?? "").at(-1) };
  }

  add(row: Row, line: number, isSetOff: boolean): void {
    if (this.#isHeader(row, line) || !this.footer.takes(row, line, isSetOff)) return;
    row.unescape();
    const sink = this.#sink;
    const { bytes, bounds, shorts } = row;
    const columns = this.#columns;
    const count = Math.min(row.count, columns.length);
    const hasMissing = this.#all.choices.missing.length > 0;
    sink.line = line;
    sink.openRow();
    for (let cell = 0; cell < count; cell++) {
      const start = bounds[2 * cell];
      const end = bounds[2 * cell + 1];
      if (start === end) continue;
      const column = columns[cell] ?? this.#unnamed(row, line, cell);
      if (column === undefined || (hasMissing && column.isMissing(bytes, start, end))) continue;
      sink.column = cell + 1;
      sink.short = shorts[cell];
      sink.single(column, "cell", bytes, start, end);
    }
    sink.closeRow();
  }

  /** Files that were joined keep their headers. */
  #isHeader(row: Row, line: number): boolean {
    const { at, lastByte } = this.#lastName;
    if (at < 1 || row.count <= at) return false;
    const end = trimmedEnd(row.bytes, row.bounds[2 * at], row.bounds[2 * at + 1]);
    if (row.bytes[end - 1] !== lastByte) return false;
    if (!this.#header.cells.every((name, cell) => cell > at || row.text(cell, 4 * name.length + 400) === name))
      return false;
    if (this.#options.headerLine === undefined) {
      const hint = `--header-line ${this.#header.line} leaves out its repeats`;
      throw badRow({ line, column: 1 }, "expected values, found the header again", hint);
    }
    this.repeatedHeaders++;
    return true;
  }

  #unnamed(row: Row, line: number, cell: number): Column | undefined {
    if (!row.isFilled(cell)) return undefined;
    if (this.#names[cell] === "") {
      const header = this.#header.line;
      const hints = [`--header-line ${header} calls it column${cell + 1}`, "another line skips a title"];
      throw badRow(
        { line, column: cell + 1 },
        `expected a name for this column on line ${header}, found none`,
        ...hints,
      );
    }
    this.#columns[cell] = this.#all.named(this.#names[cell]);
    return this.#columns[cell];
  }
}

/** A header of names, and then rows. An empty cell gives no feature, and an empty row gives no record. */
export async function csvTable(file: TextFile, name: string, columns: Columns, options: CsvOptions): Promise<Table> {
  const { headerLine = 1, skip = 0, skipFooter } = options;
  const sample = await sampleOf(file, headerLine);
  if (!sample || (options.headerLine !== undefined && sample.line !== headerLine)) {
    throw badRow({ line: headerLine }, "expected a header, found nothing");
  }
  const layout = layoutOf(sample, options, /\.tsv(\.gz)?$/i.test(name) ? "\t" : ",");
  const { delimiter, header, hasTitle } = layout;
  const names = namesOf(header, options);
  let rows = Number.POSITIVE_INFINITY;
  if (skipFooter) {
    rows = -skipFooter;
    const count: Visit = () => {
      rows++;
      return false;
    };
    for await (const _ of walk(file, layout, options, count));
    if (rows < 0)
      throw badRow({ line: header.line }, `expected ${skipFooter} rows for --skip-footer, found ${rows + skipFooter}`);
  }

  function walkRows(visit: Visit): AsyncIterable<void> {
    let index = 0;
    return walk(
      file,
      layout,
      options,
      (row, line, isSetOff) => index++ < rows && index > skip && visit(row, line, isSetOff),
    );
  }

  const decimal = options.decimal ?? (delimiter === ";" ? await decimalOf(walkRows) : ".");
  layout.decimal = decimal;
  let reader: RowReader | undefined;
  return {
    format: `CSV with ${DELIMITERS[delimiter] ?? show(delimiter)}${decimal === "," ? " and decimal commas" : ""}`,
    decimal,
    names: names.filter(Boolean),
    notes: () =>
      [
        hasTitle && `The header is on line ${header.line}. What stands above it was taken for a title.`,
        reader?.footer.skippedTotals && `Left out ${plural(reader.footer.skippedTotals, "row")} of totals.`,
        reader?.repeatedHeaders && `Left out ${plural(reader.repeatedHeaders, "repeat")} of the header.`,
      ].filter((note) => typeof note === "string"),
    async *read(sink) {
      const own = new RowReader(sink, layout, names, columns, options);
      yield* walkRows((row, line, isSetOff) => {
        own.add(row, line, isSetOff);
        return sink.isFull;
      });
      own.footer.finish();
      reader = own;
    },
  };
}
