// The first pass: what each column holds.

import { MINUS } from "../../reflect/ascii.ts";
import { spoilsInFloat32 } from "../../tensor/feature-values.ts";
import type { Column, Sighting, Sort, Trait } from "./columns.ts";
import type { CellFiles } from "./files.ts";
import { NOT_SHORT, NumberReader, type NumberSort, shortSort, wordSort } from "./numbers.ts";
import type { Kind, RowSink, Table } from "./rows.ts";

/** Past this, float32 no longer holds every whole number. */
const WHOLE_FLOATS = 2 ** 24;
/** A smaller step onto the next whole number is the noise of a sum, as in 0.99999999, and would not show in cents. */
const NOTICEABLE = 0.005;
/** With a plus sign, a number from here on is likelier a telephone's than a label or a change. */
const LEAST_PHONE = 1e6;
/** A column with more different words than this is not mended by listing them. */
export const MOST_WORDS = 8;
/** Only this many words of a column are made into strings, which is slow. */
export const MOST_LISTED = 10_000;
/** Errors show no more of a value. */
const KEPT_BYTES = 400;

/** Takes the rows of one table. */
export class Survey implements RowSink {
  line = 0;
  column = 0;
  short = NOT_SHORT;
  readonly isFull = false;
  /** Those of earlier tables too. */
  rows: number;
  readonly #input: string;
  readonly #numbers: NumberReader;
  readonly #files: CellFiles;
  /** The value at hand. */
  #bytes: Buffer = Buffer.alloc(0);
  #start = 0;
  #end = 0;
  #listLength = 0;

  constructor(table: Table, input: string, files: CellFiles, rows: number) {
    this.#input = input;
    this.#numbers = new NumberReader(table.decimal);
    this.#files = files;
    this.rows = rows;
  }

  openRow(): void {
    this.rows++;
  }

  openFeatureLists(): void {}

  closeRow(): void {}

  single(column: Column, kind: Kind, bytes: Buffer, start: number, end: number): void {
    column.rows++;
    column.hasSingles = true;
    const { last } = column;
    // A short number like the last one has nothing new to tell.
    const isAlike = this.short !== NOT_SHORT && last !== undefined && last.is === shortSort(this.short);
    if (isAlike && (column.hasNegative || bytes[start] !== MINUS)) last.count++;
    else this.item(column, kind, bytes, start, end);
  }

  openList(column: Column): void {
    if (column.part === "features") column.rows++;
    this.#listLength = 0;
  }

  closeList(column: Column): void {
    column.listLengths.add(this.#listLength);
  }

  openSteps(column: Column): void {
    column.rows++;
  }

  closeSteps(): void {}

  item(column: Column, kind: Kind, bytes: Buffer, start: number, end: number): void {
    this.#listLength++;
    if (bytes !== this.#bytes) this.#bytes = bytes;
    this.#start = start;
    this.#end = end;
    const sort = this.#sortOf(column, kind);
    if (column.last?.is === sort) column.last.count++;
    else column.last = this.#see(column, sort);
  }

  #sortOf(column: Column, kind: Kind): Sort {
    if (kind === "nested" || kind === "bytes") return kind;
    if (column.dtype === "string") {
      if (column.chosenBy === "--file")
        this.#files.find(this.#bytes.toString("utf8", this.#start, this.#end), this, column);
      // Its markers still tell whether --missing would spoil it.
      this.#wordSort(column);
      return "string";
    }
    if (kind === "boolean") return kind;
    const number = this.#numbers.read(this.#bytes, this.#start, this.#end, this.short);
    if (number === "notFinite" && !Number.isNaN(this.#numbers.value)) this.#see(column, "infinite");
    if (kind === "string") return this.#stringSort(column, number);
    if (number === undefined) return this.#wordSort(column);
    return this.#numberSort(column, number);
  }

  /** A string of JSON is a number only if a flag says so. */
  #stringSort(column: Column, number: NumberSort | undefined): Sort {
    if (number === undefined || this.#numbers.isGrouped) {
      column.hasWords = true;
      const sort = this.#wordSort(column);
      return sort === "gap" || (column.dtype && sort === "booleanWord") ? sort : "string";
    }
    // JSON has no other way to write these.
    if (!column.dtype) return number === "notFinite" ? "notFiniteString" : "string";
    return this.#numberSort(column, number);
  }

  #wordSort(column: Column): Sort {
    const sort = wordSort(this.#bytes, this.#start, this.#end);
    const list = sort === "gap" ? column.gaps : column.words;
    const isListed = sort === "gap" || (sort !== "blank" && sort !== "formatted" && ++column.wordCount <= MOST_LISTED);
    if (isListed && list.length <= MOST_WORDS) {
      const word = this.#text().trim();
      if (!list.includes(word)) column[sort === "gap" ? "gaps" : "words"] = list.concat(word);
    }
    return sort === "true" || sort === "false" ? "booleanWord" : sort;
  }

  #numberSort(column: Column, sort: NumberSort): Sort {
    if (sort === "notFinite") return sort;
    if (this.#numbers.value < 0) column.hasNegative = true;
    if (!this.#numbers.isShort) this.#noteTraits(column, sort);
    return sort;
  }

  #noteTraits(column: Column, sort: NumberSort): void {
    const numbers = this.#numbers;
    const { value } = numbers;
    const size = Math.abs(value);
    if (numbers.hasLeadingZero) this.#see(column, "leadingZero");
    if (numbers.hasPlus && !numbers.hasMark && !numbers.hasExponent) {
      this.#see(column, size < LEAST_PHONE ? "signed" : "phone");
    }
    if (numbers.isGrouped) this.#see(column, numbers.hasMark ? "groupedFraction" : "grouped");
    if (sort === "integer" && size <= WHOLE_FLOATS) return;
    if (numbers.survivesFloat32(this.#bytes)) {
      if (size > WHOLE_FLOATS && spoilsInFloat32(value)) this.#see(column, "inexact");
      return;
    }
    const float = Math.fround(size);
    // An exponent and a size past int64 mark a measurement, which no id or time is.
    const isLarge = size > WHOLE_FLOATS && !(numbers.hasExponent && size >= 2 ** 63);
    const isMoved =
      Math.trunc(float) !== Math.trunc(size) && Math.abs(float - size) >= NOTICEABLE && size < WHOLE_FLOATS;
    this.#see(column, !Number.isFinite(float) ? "overflow" : float === 0 || isLarge || isMoved ? "spoiled" : "rounded");
  }

  #see(column: Column, is: Sort | Trait): Sighting {
    let sighting = column.seen.find((each) => each.is === is);
    if (!sighting) {
      const { line, rows: row } = this;
      const [text, value] = [this.#text(), this.#numbers.value];
      sighting = { is, count: 0, text, value, line, column: this.column, name: column.name, input: this.#input, row };
      column.seen = column.seen.concat(sighting);
    }
    sighting.count++;
    return sighting;
  }

  #text(): string {
    return this.#bytes.toString("utf8", this.#start, Math.min(this.#end, this.#start + KEPT_BYTES));
  }
}
