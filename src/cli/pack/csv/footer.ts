// Rows that are no data: totals, notes below the table, and rows of the wrong width. Such a row is held in doubt until
// the next shows whether it stands in the table or below it, since that decides which flag gets past it.

import { plural } from "../../../inspect/wording.ts";
import { isDigit } from "../../../reflect/ascii.ts";
import { show } from "../../../wire/errors.ts";
import { looksNumeric } from "../numbers.ts";
import { badRow, type Spot } from "../rows.ts";
import { NO_QUOTES_HINT, type Row } from "./cells.ts";
import type { CsvOptions, Layout } from "./layout.ts";

const TOTAL =
  /^((grand|sub|overall)[ -]?)?(total[se]?|totaa?l|sum|summe|gesamt(summe)?|итого|всего|合计|合計|总计|총계|합계)\s*(\(.*\))?:?$/i;
/** These are labels only in the last rows. */
const SUMMARY = /^((grand )?totals?\b.*|average|avg|mean|all):?$/i;
const NOTE =
  /^([#*©†]|(sources?|(foot)?notes?|quelle)\s*:|(generated|exported|printed|downloaded|copyright|end of)\b|\(?\d+ (rows?|records?)\b)/i;
const LONGEST_LABEL_BYTES = 48;
const MOST_FOOTER_ROWS = 50;

interface Doubt {
  spot: Spot;
  reason: string;
  hints: string[];
  /** Whether it is refused in the middle of a table too. */
  isFault: boolean;
}

/** Goes through the rows of one pass. */
export class FooterWatch {
  /** The rows of totals that --totals skip left out. */
  skippedTotals = 0;
  readonly #options: CsvOptions;
  readonly #layout: Layout;
  readonly #width: number;
  /** A note stands in this column or before it. */
  readonly #firstNamed: number;
  /** The rows in doubt since the last one of data. */
  #doubts: Doubt[] = [];
  #doubtedRows = 0;
  /** What the rows of data have been like. */
  #hasData = false;
  #hasLoneCell = false;
  #startWithDigits = true;
  #longestFirstCell = 0;

  constructor(layout: Layout, width: number, options: CsvOptions) {
    this.#options = options;
    this.#layout = layout;
    this.#width = width;
    this.#firstNamed = Math.max(0, layout.header.cells.findIndex(Boolean));
  }

  /** Whether to hand on this row, which is not empty. `isSetOff` says that an empty row stands above it. */
  takes(row: Row, line: number, isSetOff: boolean): boolean {
    const extent = row.extent();
    let first = 0;
    while (first < extent - 1 && !row.isFilled(first)) first++;
    const start = row.bounds[2 * first];
    const size = row.bounds[2 * first + 1] - start;
    const isLone = this.#width > 1 && first === extent - 1 && first <= this.#firstNamed;
    const hasDigit = isDigit(row.bytes[start]);
    const misfit = this.#misfit(row, line, extent);
    let doubt = misfit;
    if (
      isLone ||
      isSetOff ||
      this.#doubtedRows > 0 ||
      (!hasDigit && (size <= LONGEST_LABEL_BYTES || size > this.#longestFirstCell))
    ) {
      const label = row.text(first);
      const isTotal = TOTAL.test(label) && row.texts().some(looksNumeric);
      if (isTotal && this.#options.totals === "skip") {
        this.skippedTotals++;
        if (this.#doubtedRows > 0) this.#doubtedRows++;
        return false;
      }
      const spot = { line, column: first + 1 };
      doubt ??= isTotal ? this.#total(spot, label) : this.#note(spot, label, row, isLone, isSetOff, size);
    }
    if (doubt && this.#doubtedRows < MOST_FOOTER_ROWS) {
      this.#doubts.push(doubt);
      this.#doubtedRows++;
      return !misfit;
    }
    if (doubt) this.#doubts.push(doubt);
    if (this.#doubts.length > 0) this.#refuseFault();
    this.#hasData = true;
    this.#hasLoneCell ||= isLone;
    this.#startWithDigits &&= hasDigit;
    this.#longestFirstCell = Math.max(this.#longestFirstCell, size);
    return true;
  }

  /** Call it after the last row. */
  finish(): void {
    if (!this.#hasData) this.#refuseFault();
    const [doubt] = this.#doubts;
    if (!doubt) return;
    const count = this.#doubtedRows + (this.#options.skipFooter ?? 0);
    const hints = [`--skip-footer ${count} leaves out the last ${count === 1 ? "row" : plural(count, "row")}`];
    throw badRow(doubt.spot, doubt.reason, ...hints, ...doubt.hints);
  }

  /** The rows in doubt are no footer. */
  #refuseFault(): void {
    const fault = this.#doubts.find(({ isFault }) => isFault);
    if (fault) throw badRow(fault.spot, fault.reason, ...fault.hints);
    this.#doubts = [];
    this.#doubtedRows = 0;
  }

  #misfit(row: Row, line: number, extent: number): Doubt | undefined {
    const width = this.#width;
    if (row.fault) return { ...row.fault, spot: { line, column: row.fault.column }, isFault: true };
    const isShort = row.count < width && !this.#options.padRows;
    if (!isShort && extent <= width) return undefined;
    const reason = `expected ${plural(width, "cell")} as on line ${this.#layout.header.line}, found ${row.count}`;
    const hints = isShort
      ? [...(row.quotedCell < 0 ? [] : [NO_QUOTES_HINT]), "--pad-rows takes the last cells for empty"]
      : ["a cell with a delimiter needs quotes", "--header-line names the header if a title stands above it"];
    return { spot: { line, column: Math.min(row.count, width) + 1 }, reason, hints, isFault: true };
  }

  #total(spot: Spot, label: string): Doubt | undefined {
    if (this.#options.totals === "keep" || this.#options.skipFooter === 0) return undefined;
    const hints = ["--totals skip leaves out every such row", "--totals keep packs them"];
    // In a list of words, "total" is one like any other.
    return { spot, reason: `expected a row of data, found ${show(label)}`, hints, isFault: !/^[a-z]/.test(label) };
  }

  #note(spot: Spot, label: string, row: Row, isLone: boolean, isSetOff: boolean, size: number): Doubt | undefined {
    if (this.#options.skipFooter !== undefined) return undefined;
    const isLonger = size > this.#longestFirstCell;
    const isOdd =
      (isLonger && /\s.*\s/.test(label)) || (this.#startWithDigits && !looksNumeric(label) && /^\D/.test(label));
    const isNote = isLone
      ? this.#doubtedRows > 0 || NOTE.test(label) || (!this.#hasLoneCell && (isSetOff || isOdd))
      : ((isSetOff || isLonger || this.#doubtedRows > 0) && /^(source|note)s?:/i.test(label)) ||
        (this.#options.totals !== "keep" && SUMMARY.test(label) && row.texts().some(looksNumeric));
    if (!isNote) return undefined;
    const reason = `expected a row of data, found ${show(label)}, which may be a footer`;
    return { spot, reason, hints: ["--skip-footer 0 packs it"], isFault: false };
  }
}
