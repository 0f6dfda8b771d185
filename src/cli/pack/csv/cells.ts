// RFC 4180, with any delimiter and any line ending.

import type { SizeOptions } from "../../../options/limits.ts";
import { show } from "../../../wire/errors.ts";
import { checkRowSize, type Line } from "../lines.ts";
import { badRow } from "../rows.ts";

export interface Dialect {
  delimiter: string;
  /** A space follows each delimiter, and is no part of the next cell. */
  isSpaced: boolean;
}

export interface Cells {
  /** Where the row starts. */
  line: number;
  cells: string[];
}

export function isFilled(cell: string): boolean {
  return cell.trim() !== "";
}

/** Takes lines one by one, and gives rows. A cell in quotes may span lines. */
export class CellSplitter {
  readonly #dialect: Dialect;
  readonly #limits: SizeOptions;
  #row: Cells = { line: 0, cells: [] };
  /** What has been read of a cell whose closing quote is yet to come. */
  #quoted: string | undefined;

  constructor(dialect: Dialect, limits: SizeOptions) {
    this.#dialect = dialect;
    this.#limits = limits;
  }

  /** Returns the row that this line ends, unless it is empty. */
  add(line: Line): Cells | undefined {
    const { delimiter, isSpaced } = this.#dialect;
    const { text } = line;
    if (this.#quoted === undefined) this.#row = { line: line.number, cells: [] };
    for (let at = 0; at <= text.length; at += delimiter.length) {
      if (this.#quoted === undefined) {
        while (isSpaced && text[at] === " ") at++;
        if (text[at] !== '"') {
          const end = this.#cellEnd(text, at);
          this.#row.cells.push(text.slice(at, end));
          at = end;
          continue;
        }
        this.#quoted = "";
        at++;
      }
      at = this.#readQuoted(line, at);
      if (this.#quoted !== undefined) return undefined;
    }
    return this.#row.cells.some(isFilled) ? this.#row : undefined;
  }

  /** Call it after the last line. */
  finish(): void {
    if (this.#quoted !== undefined) throw this.#fault("expected a closing quote, found the end of the input");
  }

  #cellEnd(text: string, from: number): number {
    const end = text.indexOf(this.#dialect.delimiter, from);
    return end < 0 ? text.length : end;
  }

  /** Returns where the cell ends, or the line if that comes first. */
  #readQuoted({ text, ending }: Line, start: number): number {
    let close = text.indexOf('"', start);
    while (close >= 0 && text[close + 1] === '"') close = text.indexOf('"', close + 2);
    const cell =
      this.#quoted + (close < 0 ? text.slice(start) + ending : text.slice(start, close)).replaceAll('""', '"');
    if (close < 0) {
      checkRowSize(cell.length, this.#row.line, this.#limits, "; a closing quote may be missing");
      this.#quoted = cell;
      return text.length;
    }
    const end = this.#cellEnd(text, close + 1);
    const rest = text.slice(close + 1, end);
    if (isFilled(rest)) {
      throw this.#fault(`expected the cell to end at its closing quote, found ${show(rest)} (write "" for a quote)`);
    }
    this.#row.cells.push(cell);
    this.#quoted = undefined;
    return end;
  }

  #fault(reason: string): Error {
    return badRow({ line: this.#row.line, column: this.#row.cells.length + 1 }, reason);
  }
}
