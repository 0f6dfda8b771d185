// The first pass: what each column holds, and so which dtype suits it.

import { entryFor } from "../../files/collections.ts";
import { Span } from "../../inspect/report.ts";
import type { FeatureDType } from "../../tensor/feature-values.ts";
import { show } from "../../wire/errors.ts";
import { shellWord } from "../output/text.ts";
import { booleanIn, int64Of, isId, isNotFinite, looksNumeric, numberIn } from "./numbers.ts";
import { badRow, type Field, type Table, type Value } from "./rows.ts";

/** A `gap` is a word for a missing value, and a `blank` has only spaces. */
type Sort = "integer" | "fraction" | "notFinite" | "huge" | "id" | "boolean" | "formatted" | "gap" | "blank" | "text";

const GAP = /^\s*(#?n\/?a|null|none|nil|\\N|[-–—?.]|#[a-z/\d]+[!?])\s*$/i;
/** A column with this many numbers for each word is one of numbers with mistakes, as is one with a lone word. */
const NUMBERS_PER_WORD = 9;

function sortOf(value: Value, decimal: Table["decimal"]): Sort {
  const { is, text } = value;
  if (is === "boolean") return is;
  // JSON has no other way to write these.
  if (is === "string") return /^(NaN|-?Infinity)$/.test(text) ? "gap" : "text";
  if (is === "bytes") return "text";
  const number = numberIn(value, decimal);
  if (number === undefined) {
    if (booleanIn(value) !== undefined) return "boolean";
    if (text.trim() === "") return "blank";
    return GAP.test(text) ? "gap" : looksNumeric(text) ? "formatted" : "text";
  }
  if (isId(number)) return "id";
  if (!/^-?\d+$/.test(number)) return isNotFinite(number) ? "notFinite" : "fraction";
  return int64Of(number) === undefined ? "huge" : "integer";
}

interface Sighting {
  field: Field;
  text: string;
  count: number;
}

export interface Inference {
  /** Undefined if the column has no value at all. */
  dtype: FeatureDType | undefined;
  /** For a choice that may surprise. */
  reason?: string | undefined;
}

/** The flag that settles a column's dtype, ready to paste. */
export function dtypeFlag(name: string, dtype: FeatureDType): string {
  return `--dtype${name.startsWith("-") ? "=" : " "}${shellWord(`${name}=${dtype}`)}`;
}

function where({ field, text }: Sighting): string {
  return `line ${field.line} has ${show(text)}`;
}

/** All that is kept of one column: counts, and the first value of each sort. */
export class Column {
  rows = 0;
  readonly lengths = new Span();
  readonly #seen = new Map<Sort, Sighting>();
  #isCsv = false;
  #hasWords = false;

  add(field: Field, decimal: Table["decimal"]): void {
    this.lengths.add(field.values.length);
    for (const value of field.values) {
      this.#isCsv = value.is === "cell";
      this.#hasWords ||= numberIn(value, decimal) === undefined;
      const sort = sortOf(value, decimal);
      const sighting = this.#seen.get(sort);
      if (sighting) sighting.count++;
      else this.#seen.set(sort, { field: { ...field, values: [] }, text: value.text, count: 1 });
    }
  }

  /** Throws if the values do not agree on a dtype. */
  infer(): Inference {
    if (this.#seen.size === 0) return { dtype: undefined, reason: "it has no values" };
    return (this.#isCsv ? this.#textOfCells() : this.#textOfJson()) ?? this.#numbers();
  }

  #numbers(): Inference {
    const [huge, boolean] = [this.#first("huge"), this.#first("boolean")];
    const fraction = this.#first("fraction", "notFinite", "gap");
    if (huge && !fraction) return { dtype: "string", reason: `${where(huge)}, which int64 cannot hold` };
    return { dtype: fraction ? "float32" : "int64", reason: boolean && "true and false become 1 and 0" };
  }

  #textOfJson(): Inference | undefined {
    const [text, other] = [this.#first("text"), this.#first("integer", "fraction", "notFinite", "huge", "boolean")];
    if (!other) return { dtype: "string", reason: this.#hasWords ? undefined : "numbers in quotes stay text" };
    if (!text) return undefined;
    const isTextFirst = this.#first("text", "integer", "fraction", "notFinite", "huge", "boolean") === text;
    const [first, second] = isTextFirst ? [text, other] : [other, text];
    const [expected, found] = isTextFirst ? ["a string", other.text] : ["a number", show(text.text)];
    const hint = `${dtypeFlag(text.field.name, "string")} keeps both as text`;
    throw badRow(second.field, `expected ${expected} as on line ${first.field.line}, found ${found} (${hint})`);
  }

  #textOfCells(): Inference | undefined {
    const id = this.#first("id");
    const numbers = this.#count("integer", "fraction", "huge", "formatted");
    if (id) return { dtype: "string", reason: `${where(id)}, which is kept as written` };
    const stray = this.#first("text", "formatted", "gap", ...(numbers > 0 ? ["boolean" as const] : []));
    if (!stray) return this.#seen.size === 1 && this.#first("blank") ? { dtype: "string" } : undefined;
    if (numbers === 0) return { dtype: "string" };
    const words = this.#count("text", "boolean");
    if (numbers < NUMBERS_PER_WORD * words && (words > 1 || numbers === 1)) {
      return { dtype: "string", reason: where(this.#first("text", "boolean") as Sighting) };
    }
    const hints = [`${dtypeFlag(stray.field.name, "string")} keeps the column as text`];
    if (!looksNumeric(stray.text)) hints.push(`--missing=${shellWord(stray.text.trim())} takes this for an empty cell`);
    else if (/^[^.,]*[.,]\d+\s*$/.test(stray.text)) hints.push("--decimal names the mark before a fraction");
    throw badRow(stray.field, `expected a plain number, found ${show(stray.text)} (${hints.join("; ")})`);
  }

  /** A map keeps the order in which the sorts were met. */
  #first(...sorts: Sort[]): Sighting | undefined {
    return [...this.#seen].find(([sort]) => sorts.includes(sort))?.[1];
  }

  #count(...sorts: Sort[]): number {
    return sorts.reduce((sum, sort) => sum + (this.#seen.get(sort)?.count ?? 0), 0);
  }
}

export interface Survey {
  rows: number;
  features: Map<string, Column>;
  /** Of SequenceExamples. */
  featureLists: Map<string, Column>;
}

export async function surveyOf(table: Table): Promise<Survey> {
  const features = new Map(table.names.map((name) => [name, new Column()]));
  const survey: Survey = { rows: 0, features, featureLists: new Map() };
  for await (const rows of table.rows()) {
    survey.rows += rows.length;
    for (const { fields, lists } of rows) {
      for (const field of fields) {
        const column = entryFor(features, field.name, () => new Column());
        column.rows++;
        column.add(field, table.decimal);
      }
      for (const [name, steps] of lists ?? []) {
        const column = entryFor(survey.featureLists, name, () => new Column());
        column.rows++;
        for (const step of steps) column.add(step, table.decimal);
      }
    }
  }
  return survey;
}
