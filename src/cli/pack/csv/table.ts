import { plural } from "../../../inspect/wording.ts";
import type { SizeOptions } from "../../../options/limits.ts";
import { show } from "../../../wire/errors.ts";
import { firstLines, type Lines } from "../lines.ts";
import { looksNumeric } from "../numbers.ts";
import { badRow, type Field, type Row, type Table } from "../rows.ts";
import { CellSplitter, type Cells, isFilled } from "./cells.ts";
import { type CsvOptions, DELIMITERS, layoutOf } from "./layout.ts";

const SAMPLE_LINES = 200;
/** pandas and R write their row labels first, under no name. */
const FIRST_UNNAMED = "column1";
const TITLE_HINT = "--header-line names the header if a title stands above it";

function namesOf({ line, cells }: Cells): string[] {
  const names = cells.map((cell, at) => cell.trim() || (at === 0 ? FIRST_UNNAMED : ""));
  const seen = new Set<string>();
  for (const [at, name] of names.entries()) {
    if (seen.has(name)) throw badRow({ line, column: at + 1 }, `expected the name ${show(name)} once, found it again`);
    if (name !== "") seen.add(name);
  }
  return names.slice(0, names.findLastIndex(isFilled) + 1);
}

function rowOf({ line, cells }: Cells, names: string[], header: Cells, missing: string[]): Row {
  if (cells.length < names.length || cells.slice(names.length).some(isFilled)) {
    const counts = `expected ${plural(names.length, "cell")} as on line ${header.line}, found ${cells.length}`;
    const hint = cells.length > names.length ? ` (a cell with a delimiter needs quotes; ${TITLE_HINT})` : "";
    throw badRow({ line, column: Math.min(cells.length, names.length) + 1 }, counts + hint);
  }
  if (names.length > 1 && names.every((_, at) => cells[at].trim() === header.cells[at].trim())) {
    throw badRow({ line, column: 1 }, "expected values, found the header again");
  }
  const fields: Field[] = [];
  for (const [at, name] of names.entries()) {
    const text = cells[at];
    if (text === "" || missing.includes(text.trim())) continue;
    const column = at + 1;
    if (name !== "") fields.push({ line, column, name, values: [{ is: "cell", text }] });
    else if (isFilled(text)) {
      throw badRow(
        { line, column },
        `expected a name for this column on line ${header.line}, found none (${TITLE_HINT})`,
      );
    }
  }
  return { fields };
}

function isTotal({ cells }: Cells): boolean {
  return /^\s*((grand |sub)?totals?|sum):?\s*$/i.test(cells.find(isFilled) ?? "") && cells.some(looksNumeric);
}

/** A header of names, and then rows. An empty cell gives no field, and an empty row gives no row. */
export async function csvTable(lines: Lines, options: CsvOptions, limits: SizeOptions): Promise<Table> {
  const { headerLine = 1, missing = [] } = options;
  const sample = await firstLines(lines, headerLine, SAMPLE_LINES);
  if (sample.length === 0 || (options.headerLine !== undefined && sample[0].number !== headerLine)) {
    throw badRow({ line: headerLine }, "expected a header, found nothing");
  }
  const layout = layoutOf(sample, options);
  const { delimiter, decimal, header, titles } = layout;
  const names = namesOf(header);
  let last: Cells | undefined;
  return {
    format: `CSV with ${DELIMITERS[delimiter] ?? show(delimiter)}${decimal === "," ? " and decimal commas" : ""}`,
    decimal,
    names: header.cells.filter(isFilled).map((name) => name.trim()),
    notes:
      titles.length > 0 ? [`The header is on line ${header.line}. What stands above it was taken for a title.`] : [],
    warnings: () => (last && isTotal(last) ? [`line ${last.line} looks like a row of totals, and is packed too`] : []),
    async *rows() {
      const splitter = new CellSplitter(layout, limits);
      for await (const batch of lines()) {
        const rows: Row[] = [];
        for (const line of batch) {
          const cells = line.number >= header.line && splitter.add(line);
          if (!cells || cells.line === header.line) continue;
          rows.push(rowOf(cells, names, header, missing));
          last = cells;
        }
        yield rows;
      }
      splitter.finish();
    },
  };
}
