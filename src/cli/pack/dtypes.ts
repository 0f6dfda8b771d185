// Between the passes: each column's dtype, or the doubts about it and the flags that settle them.

import { plural } from "../../inspect/wording.ts";
import { numberText, shortestFloat } from "../../reflect/numbers.ts";
import type { FeatureDType } from "../../tensor/feature-values.ts";
import { show } from "../../wire/errors.ts";
import { CommandError } from "../errors.ts";
import { shellWord } from "../output/text.ts";
import type { Column, Sighting } from "./columns.ts";
import { markIn } from "./numbers.ts";
import { spotText } from "./rows.ts";
import { MOST_LISTED, MOST_WORDS } from "./survey.ts";

/** A column with this many numbers for each word is one of numbers with mistakes, as is one with a lone word. */
const NUMBERS_PER_WORD = 9;
/** Of further doubts, an error gives only the names and the flags. */
const EXPLAINED_DOUBTS = 5;

/** Flags that get past a doubt, and what they do. */
type Way = [flags: string[], effect: string];

interface Doubt {
  at: Sighting;
  reason: string;
  /** The first spoils no value. */
  ways: Way[];
}

export interface Decision {
  /** Undefined if the column has no value at all. */
  dtype: FeatureDType | undefined;
  /** For a choice that may surprise. */
  reason?: string | undefined;
  warning?: string | undefined;
}

/** What a column's dtype depends on besides its own values. */
export interface Setting {
  columns: readonly Column[];
  rows: number;
  /** Whether the input is one CSV file, whose first and last rows flags can leave out. */
  isOneCsv: boolean;
  /** Whether --decimal is given, so that the other mark groups thousands. */
  hasDecimal: boolean;
}

/** The flag that settles a column's dtype, ready to paste. */
function dtypeFlag(name: string, dtype: FeatureDType): string {
  return `--dtype${name.startsWith("-") ? "=" : " "}${shellWord(`${name}=${dtype}`)}`;
}

function where({ line, text }: Sighting): string {
  return `line ${line} has ${show(text)}`;
}

function floatText({ value }: Sighting): string {
  const float = Math.fround(value);
  return numberText(Number.isSafeInteger(float) ? float : shortestFloat(float));
}

function asText({ name }: Column, effect = "keeps the column as text"): Way {
  return [[dtypeFlag(name, "string")], effect];
}

function doubt(at: Sighting, expected: string, ways: Way[], found = show(at.text)): Doubt {
  return { at, reason: `expected ${expected}, found ${found}`, ways };
}

/** Decides on the columns of one run. It keeps what it has worked out about all of them. */
class Judge {
  readonly #setting: Setting;
  /** The markers that are values in some column of text, as NA is among countries. */
  readonly #realGaps: Set<string>;
  readonly #hasFractions: boolean;
  /** The marks before fractions that were not read as such. */
  readonly #otherMarks: Set<string | undefined>;

  constructor(setting: Setting) {
    this.#setting = setting;
    const isText = (column: Column): boolean => column.dtype === "string" || (!column.dtype && !!this.#asText(column));
    this.#realGaps = new Set(setting.columns.filter(isText).flatMap(({ gaps }) => gaps));
    this.#hasFractions = setting.columns.some((column) => column.first("whole", "fraction"));
    this.#otherMarks = new Set(setting.columns.map((column) => markIn(column.first("formatted")?.text ?? "")?.mark));
  }

  decide(column: Column): Decision | Doubt {
    const nested = column.first("nested");
    if (nested && column.chosenBy !== "--dtype") {
      const found =
        nested.text === "null" ? "null in a list" : `a nested ${nested.text.startsWith("[") ? "list" : "object"}`;
      return doubt(nested, "a value or a flat list", [asText(column, "keeps its JSON as text")], found);
    }
    if (column.dtype === "string") return { dtype: "string" };
    if (column.seen.length === 0) return { dtype: column.dtype, reason: column.dtype ? undefined : "it has no values" };
    const text = column.dtype ? undefined : this.#asText(column);
    if (text) return text;
    const numbers = this.#numbers(column);
    const stray = this.#strays(column);
    if (!stray) return numbers;
    // With the strays gone, the numbers may still be in doubt.
    const further = "ways" in numbers ? numbers.ways[0][0] : [];
    const ways = stray.ways.map(([flags, effect]): Way => {
      return [flags[0].startsWith("--dtype") ? flags : [...new Set([...flags, ...further])], effect];
    });
    return { ...stray, ways };
  }

  /** Undefined unless the values make it a column of text. */
  #asText(column: Column): Decision | Doubt | undefined {
    const numbers = column.count("integer", "whole", "fraction", "huge", "formatted");
    if (column.first("string", "bytes")) return this.#jsonText(column);
    const id = column.first("leadingZero", "phone");
    if (id && (id.is === "leadingZero" || !column.hasNegative)) {
      return { dtype: "string", reason: `${where(id)}, which is kept as written` };
    }
    if (numbers === 0) {
      const isText = column.first("text", "gap") || !column.first("notFinite", "boolean", "booleanWord");
      return isText ? { dtype: "string" } : undefined;
    }
    const words = column.count("text", "booleanWord");
    if (numbers < NUMBERS_PER_WORD * words && (words > 1 || numbers === 1)) {
      return { dtype: "string", reason: where(column.first("text", "booleanWord") as Sighting) };
    }
    // No country has a negative code, or one with a fraction.
    const signed = column.first("signed");
    if (!signed || column.hasNegative || column.first("whole", "fraction")) return undefined;
    const warning = `${show(column.name)} is kept as text, since ${where(signed)}, which may be a code`;
    return { dtype: "string", warning: `${warning} (${dtypeFlag(column.name, "int64")} reads it as a number)` };
  }

  #jsonText(column: Column): Decision | Doubt {
    const text = column.first("string", "bytes") as Sighting;
    const number = column.first("integer", "whole", "fraction", "huge", "boolean");
    const other = number ?? column.first("notFinite");
    if (!other)
      return {
        dtype: "string",
        reason: column.hasWords || text.is === "bytes" ? undefined : "numbers in quotes stay text",
      };
    // Python writes NaN for a string that is missing.
    const ways = [...(number ? [] : [this.#asMissing(column, [other.text])]), asText(column, "keeps both as text")];
    return column.first(text.is, other.is) === text
      ? doubt(other, `a string as on line ${text.line}`, ways, other.text)
      : doubt(text, `a number as on line ${other.line}`, ways);
  }

  #asMissing({ name }: Column, words: readonly string[], isMarker = false): Way {
    const flagOf = (word: string): string =>
      `--missing=${shellWord(isMarker && !this.#realGaps.has(word) ? word : `${name}=${word}`)}`;
    return [words.map(flagOf), `takes ${words.length > 1 ? "these" : "this"} for an empty cell`];
  }

  /** The doubt about values that are no numbers, in a column of numbers. */
  #strays(column: Column): Doubt | undefined {
    const { dtype, chosenBy, gaps, words } = column;
    const isBoolean = dtype !== undefined || !column.first("integer", "whole", "fraction", "huge");
    const at = column.first(
      "text",
      "gap",
      "formatted",
      "string",
      "bytes",
      "nested",
      isBoolean ? "text" : "booleanWord",
    );
    if (!at) return undefined;
    const ways = [asText(column)];
    const others = words.filter((word) => !(isBoolean && /^(true|false)$/i.test(word)));
    const formatted = column.first("formatted", "bytes", "nested");
    const areListed = Math.max(gaps.length, words.length) <= MOST_WORDS && column.wordCount <= MOST_LISTED;
    // In a list, --missing would move the later values up.
    if (!formatted && areListed && column.lengths?.max === 1 && gaps.length + others.length > 0) {
      const [flags, effect] = this.#asMissing(column, [...gaps, ...others]);
      const markers = this.#asMissing(column, gaps, true)[0];
      // A word may be a mistyped number, which --missing would lose.
      ways.splice(others.length > 0 ? 1 : 0, 0, [[...markers, ...flags.slice(gaps.length)], effect]);
    }
    const found = formatted && markIn(formatted.text.trim());
    if (found && !this.#hasFractions && !this.#setting.hasDecimal) {
      ways.push([[`--decimal ${found.mark}`], "reads it as a number with a fraction"]);
    }
    if (this.#setting.isOneCsv && at.count === 1 && at.row === 1) {
      ways.push([["--skip 1"], "leaves out a row of units"]);
      if (at.is === "text") ways.push([[`--header-line ${at.line}`], "takes this row for the header"]);
    } else if (this.#setting.isOneCsv && at.count === 1 && at.row === this.#setting.rows && at.is === "text") {
      ways.push([["--skip-footer 1"], "leaves this row out"]);
    }
    const expected = dtype ? `${dtype}${chosenBy === "--like" ? " as in --like" : ""}` : "a plain number";
    return doubt(at, expected, ways, at.is === "bytes" ? "bytes" : undefined);
  }

  #numbers(column: Column): Decision | Doubt {
    const { name, chosenBy } = column;
    const grouped = !this.#setting.hasDecimal && !column.first("groupedFraction") && column.first("grouped");
    if (grouped) return this.#groupedDoubt(column, grouped);
    const huge = column.first("huge");
    const fraction = column.first("whole", "fraction", "notFinite", "notFiniteString");
    if (!column.dtype && huge && !fraction)
      return { dtype: "string", reason: `${where(huge)}, which int64 cannot hold` };
    const dtype = column.dtype ?? (fraction ? "float32" : "int64");
    const id = chosenBy === "--like" && column.first("leadingZero", "phone");
    if (id) {
      const ways: Way[] = [asText(column, "keeps it"), [[dtypeFlag(name, dtype)], "allows that"]];
      return doubt(id, `a number that ${dtype} keeps`, ways, `${show(id.text)}, which would become ${id.value}`);
    }
    if (dtype === "float32") return this.#floats(column);
    const misfit = column.first("fraction", "huge", "notFinite");
    if (misfit) {
      const ways = [this.#asIntegers(column) ?? asText(column)];
      return doubt(misfit, `int64${chosenBy === "--like" ? " as in --like" : ""}`, ways);
    }
    return {
      dtype,
      reason: !column.dtype && column.first("boolean", "booleanWord") ? "true and false become 1 and 0" : undefined,
    };
  }

  #groupedDoubt(column: Column, at: Sighting): Doubt {
    const [groupMark, mark] = at.text.includes(",") ? [",", "."] : [".", ","];
    const ways = [asText(column)];
    if (!this.#otherMarks.has(groupMark)) ways.unshift([[`--decimal ${mark}`], `reads it as ${at.value}`]);
    if (!this.#hasFractions && markIn(at.text.trim()))
      ways.push([[`--decimal ${groupMark}`], "reads it as a fraction"]);
    return doubt(at, "a plain number", ways);
  }

  /** The way to int64, if that keeps every number. NaN then stands for an empty cell. */
  #asIntegers(column: Column): Way | undefined {
    const notFinite = column.first("notFinite", "notFiniteString");
    if (column.first("fraction", "huge", "infinite")) return undefined;
    const missing = notFinite ? this.#asMissing(column, [notFinite.text.trim()])[0] : [];
    return [[...missing, dtypeFlag(column.name, "int64")], "keeps whole numbers exactly"];
  }

  #floats(column: Column): Decision | Doubt {
    const { name, chosenBy } = column;
    const overflow = column.first("overflow");
    if (overflow) return doubt(overflow, "float32", [asText(column)]);
    if (chosenBy === "--dtype") return { dtype: "float32" };
    const asIntegers = this.#asIntegers(column);
    // The digits that `cat` prints for a large float are no id, though they look like one.
    const spoiled = chosenBy === "--like" ? column.first("spoiled") : column.first("spoiled", "inexact");
    const allow = dtypeFlag(name, "float32");
    if (spoiled) {
      const ways: Way[] = asIntegers ? [asIntegers] : [asText(column, "keeps it"), [[allow], "allows that"]];
      const found = `${show(spoiled.text)}, which would become ${floatText(spoiled)}`;
      return doubt(spoiled, "a number that float32 keeps", ways, found);
    }
    const [rounded, whole] = [column.first("rounded"), column.first("whole")];
    let warning: string | undefined;
    if (rounded) {
      const first = `${rounded.text.trim()} on line ${rounded.line} became ${floatText(rounded)}`;
      const hint = `${dtypeFlag(name, "string")} keeps every digit`;
      warning = `float32 rounded ${plural(rounded.count, "number")} of ${show(name)}: ${first} (${hint})`;
    } else if (whole && asIntegers && chosenBy === "values" && column.lengths?.max === 1) {
      const hint = `${asIntegers[0].join(" ")} makes them integers; ${allow} confirms it`;
      warning = `${show(name)} has only whole numbers, but is float32 since ${where(whole)} (${hint})`;
    }
    return { dtype: "float32", warning };
  }
}

function doubtText({ at, reason, ways }: Doubt): string {
  return `${spotText(at)}: ${reason} (${ways.map(([flags, effect]) => `${flags.join(" ")} ${effect}`).join("; ")})`;
}

function doubtsText(doubts: readonly Doubt[]): string {
  const texts = doubts.slice(0, EXPLAINED_DOUBTS).map((each, at) => {
    const { input } = each.at;
    return `${input === doubts[at - 1]?.at.input ? "" : `${input}: `}${doubtText(each)}`;
  });
  if (doubts.length === 1) return texts[0];
  const others = doubts.slice(EXPLAINED_DOUBTS).map(({ at }) => show(at.name));
  const flags = [...new Set(doubts.flatMap(({ ways }) => ways[0][0]))].join(" ");
  const all = [...texts, ...(others.length > 0 ? [`likewise ${others.join(", ")}`] : [])].join("; ");
  return `${all}. For all ${doubts.length} columns in doubt: ${flags}`;
}

/** Gives a decision for each column, or throws one error that lists every column in doubt. */
export function decideDTypes(setting: Setting): Decision[] {
  const judge = new Judge(setting);
  const outcomes = setting.columns.map((column) => judge.decide(column));
  const doubts = outcomes.filter((outcome) => "ways" in outcome);
  if (doubts.length > 0) throw new CommandError(doubtsText(doubts));
  return outcomes as Decision[];
}
