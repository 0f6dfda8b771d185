// The columns of all inputs, with what the flags say of each and what the first pass saw in it.

import { entryFor } from "../../files/collections.ts";
import { FileError } from "../../files/file-error.ts";
import { type Range, Span } from "../../inspect/report.ts";
import { FeatureKey } from "../../tensor/example-writer.ts";
import type { FeatureDType } from "../../tensor/feature-values.ts";
import { mismatch, show } from "../../wire/errors.ts";
import { UsageError } from "../errors.ts";
import type { KnownDTypes, Part } from "./like.ts";
import { type NumberSort, trimmedEnd, trimmedStart } from "./numbers.ts";
import { changedInput, MOST_COLUMNS, type Spot, tooManyColumns } from "./rows.ts";

/** Who settled a dtype. Only `--dtype` is leave to change a value. */
export type Chooser = "values" | "--like" | "--dtype" | "--file";

/** What a value is. Each has one sort. */
export type Sort =
  | NumberSort
  // Cells that are no number.
  | "text"
  | "booleanWord"
  | "gap"
  | "blank"
  | "formatted"
  // JSON's own.
  | "boolean"
  | "string"
  | "notFiniteString"
  | "bytes"
  | "nested";

/** What else may hold for a number. */
export type Trait =
  // How it is written: `007`, `+1`, `+4930123`, `1,234` and `1,234.5`.
  | "leadingZero"
  | "signed"
  | "phone"
  | "grouped"
  | "groupedFraction"
  // What float32 does to it: drops last digits, changes it, changes it unless it was printed from one, cannot hold it.
  | "rounded"
  | "spoiled"
  | "inexact"
  | "overflow"
  // It is not finite, and yet no NaN.
  | "infinite";

/** The first value of a sort or with a trait, and how many there are. */
export interface Sighting extends Spot {
  is: Sort | Trait;
  /** The input's label. */
  input: string;
  /** Among the rows of all inputs, counted from 1. */
  row: number;
  text: string;
  /** What it reads as, if it is a number. */
  value: number;
  count: number;
}

/** What the flags say of columns, by name. */
export interface Choices {
  dtypes: ReadonlyMap<string, FeatureDType>;
  files: readonly string[];
  /** Each a text, or a column's name, an equals sign and a text. */
  missing: readonly string[];
  like: KnownDTypes | undefined;
}

/** Lists are replaced and not pushed to, since spare room in each would add up in a wide table. */
const NONE: readonly never[] = [];

export class Column {
  readonly name: string;
  readonly part: Part;
  readonly chosenBy: Chooser;
  /** Until the first pass has ended, only that which a flag chose. */
  dtype: FeatureDType | undefined;
  rows = 0;
  hasSingles = false;
  readonly listLengths = new Span();
  hasNegative = false;
  /** Whether any of JSON's strings is no number. */
  hasWords = false;
  /** In the order in which they were met. */
  seen: readonly Sighting[] = NONE;
  /** That of the last value's sort, which the next mostly has too. */
  last: Sighting | undefined;
  /** The first few different markers, and other words. */
  gaps: readonly string[] = NONE;
  words: readonly string[] = NONE;
  wordCount = 0;
  readonly #missing: readonly Buffer[];
  #key: FeatureKey | undefined;

  constructor(name: string, part: Part, { dtypes, files, missing, like }: Choices) {
    this.name = name;
    this.part = part;
    const isFile = files.includes(name);
    this.dtype = isFile ? "string" : (dtypes.get(name) ?? like?.dtypeOf(part, name));
    this.chosenBy = isFile ? "--file" : dtypes.has(name) ? "--dtype" : this.dtype ? "--like" : "values";
    const own = missing.flatMap((text) => (text.startsWith(`${name}=`) ? text.slice(name.length + 1) : []));
    this.#missing = missing.length > 0 ? [...missing, ...own].map((text) => Buffer.from(text)) : NONE;
  }

  /** The fewest and the most values that it has in one place. */
  get lengths(): Range | undefined {
    if (this.hasSingles) this.listLengths.add(1);
    return this.listLengths.range(Number);
  }

  /** For the second pass. */
  get key(): FeatureKey {
    this.#key ??= new FeatureKey(this.name, this.dtype);
    return this.#key;
  }

  /** After the second pass. In a wide table, the keys take the room that the report needs. */
  dropKey(): void {
    this.#key = undefined;
  }

  /** Whether --missing names this value. */
  isMissing(bytes: Buffer, from: number, to: number): boolean {
    if (this.#missing.length === 0) return false;
    const start = trimmedStart(bytes, from, to);
    const length = trimmedEnd(bytes, start, to) - start;
    return this.#missing.some((text) => text.length === length && text.every((byte, at) => byte === bytes[start + at]));
  }

  first(...sorts: (Sort | Trait)[]): Sighting | undefined {
    return this.seen.find(({ is }) => sorts.includes(is));
  }

  count(...sorts: (Sort | Trait)[]): number {
    return sorts.reduce((sum, sort) => sum + (this.first(sort)?.count ?? 0), 0);
  }
}

const LISTED_NAMES = 20;
const LONGEST_NAME = 10_000;

export class Columns {
  readonly choices: Choices;
  readonly #parts: Record<Part, Map<string, Column>> = { features: new Map(), featureLists: new Map() };
  #isClosed = false;

  constructor(choices: Choices) {
    this.choices = choices;
  }

  named(name: string, part: Part = "features"): Column {
    return entryFor(this.#parts[part], name, () => {
      if (this.#isClosed) throw changedInput();
      if (name.length > LONGEST_NAME)
        throw new FileError("TOO_LARGE", mismatch("a name of at most 10,000 characters", name));
      if (this.#parts[part].size === MOST_COLUMNS) throw tooManyColumns();
      return new Column(name, part, this.choices);
    });
  }

  all(): Column[] {
    return [...this.#parts.features.values(), ...this.#parts.featureLists.values()];
  }

  /** Ends the first pass. It refuses a flag that names no column. */
  close(): void {
    this.#isClosed = true;
    const names = new Set(this.all().map(({ name }) => name));
    for (const [flag, given] of Object.entries({ dtype: [...this.choices.dtypes.keys()], file: this.choices.files })) {
      const name = given.find((each) => !names.has(each));
      if (name === undefined) continue;
      const listed = [...names].slice(0, LISTED_NAMES).map(show);
      throw new UsageError(`--${flag} names ${show(name)}, which is none of the columns ${listed.join(", ")}`);
    }
  }
}
