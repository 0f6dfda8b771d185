// Each entry point has a table of its options. What is not in the table is refused, so no option is ever ignored.

import { refuseValue } from "../wire/errors.ts";
import { isPlainObject } from "../wire/kinds.ts";

/** Checks one option's value, and gives it in the form that inner code takes. */
export type Rule<T> = (given: unknown, name: string) => T;

type Table = Readonly<Record<string, Rule<unknown>>>;

/** The options of these tables, as far as they were given. */
export type Parsed<Tables extends readonly Table[]> = Tables extends readonly [
  infer First extends Table,
  ...infer Rest extends Table[],
]
  ? { [Name in keyof First]?: ReturnType<First[Name]> } & Parsed<Rest>
  : object;

/** Throws the `EncodeError` for an option that does not fit. */
export function refuseOption(name: string, expected: string, found: unknown): never {
  refuseValue(`options.${name}`, expected, found);
}

/**
 * Checks options against tables of rules. An option that is undefined or null counts as not given, and is left out of
 * the result. There may be several tables, since a spread at the top of a module would stay in every bundle.
 */
export function parseOptions<const Tables extends readonly Table[]>(
  options: unknown,
  ...tables: Tables
): Parsed<Tables> {
  const settings: Record<string, unknown> = {};
  if (options === undefined) return settings as Parsed<Tables>;
  if (!isPlainObject(options)) refuseValue("options", "an object of options", options);
  for (const table of tables) {
    for (const name in table) {
      const given = options[name];
      if (given !== undefined && given !== null) settings[name] = table[name](given, name);
    }
  }
  for (const name in options) {
    if (Object.hasOwn(settings, name) || (options[name] ?? undefined) === undefined) continue;
    refuseOption(name, `one of this call's options (${tables.flatMap(Object.keys).join(", ")})`, name);
  }
  return settings as Parsed<Tables>;
}

/** Refuses a key that would otherwise be ignored, such as a misspelt one. */
export function checkKeys(value: unknown, path: string, keys: readonly string[]): asserts value is object {
  const choices = (): string => `${keys.slice(0, -1).join(", ")} or ${keys.at(-1)}`;
  if (!isPlainObject(value)) refuseValue(path, `an object with ${choices()}`, value);
  const stray = Object.keys(value).find((key) => !keys.includes(key));
  if (stray !== undefined) refuseValue(path, choices(), stray);
}

/** The text `"false"` would count as true. */
export function flag(given: unknown, name: string): boolean {
  return typeof given === "boolean" ? given : refuseOption(name, "true or false", given);
}

export function text(given: unknown, name: string): string {
  return typeof given === "string" ? given : refuseOption(name, "a string", given);
}

/** An upper bound, which `Infinity` lifts. NaN or a text would lift it too, and silently. */
export function limit(given: unknown, name: string): number {
  const value = typeof given === "bigint" ? Number(given) : given;
  return typeof value === "number" && value >= 0 ? value : refuseOption(name, "a number from 0, or Infinity", given);
}

export function abortSignal(given: unknown, name: string): AbortSignal {
  if (typeof (given as AbortSignal).throwIfAborted === "function") return given as AbortSignal;
  return refuseOption(name, "an AbortSignal, such as controller.signal", given);
}

/** The platform's error would quote the header, which may be a credential. */
export function httpHeaders(given: unknown, name: string): Headers {
  try {
    return new Headers(given as HeadersInit);
  } catch {
    return refuseOption(name, "valid header names with their values", typeof given);
  }
}

/**
 * A count or a place.
 * @__NO_SIDE_EFFECTS__
 */
export function integer(least: number, most = Number.POSITIVE_INFINITY): Rule<number> {
  return (given, name) => {
    const value = typeof given === "bigint" ? Number(given) : (given as number);
    if (Number.isInteger(value) && value >= least && value <= most) return value;
    return refuseOption(name, `a whole number from ${least}${Number.isFinite(most) ? ` to ${most}` : ""}`, given);
  };
}

/**
 * One of some words, in any letter case.
 * @__NO_SIDE_EFFECTS__
 */
export function oneOf<const Choice extends string>(choices: readonly Choice[]): Rule<Choice> {
  return (given, name) =>
    choices.find((each) => typeof given === "string" && each.toLowerCase() === given.toLowerCase()) ??
    refuseOption(name, `one of ${choices.join(", ")}`, given);
}

/** @__NO_SIDE_EFFECTS__ */
export function callback<T>(): Rule<T> {
  return (given, name) => (typeof given === "function" ? (given as T) : refuseOption(name, "a function", given));
}

/**
 * For a value that the code which uses it checks.
 * @__NO_SIDE_EFFECTS__
 */
export function checkedOnUse<T>(): Rule<T> {
  return (given) => given as T;
}

/** The part of a dataset that one of several workers reads. */
export function workerShard(given: unknown, name: string): { index: number; count: number } {
  checkKeys(given, `options.${name}`, ["index", "count"]);
  const shard = given as Record<string, unknown>;
  const count = integer(1)(shard.count, `${name}.count`);
  return { index: integer(0, count - 1)(shard.index, `${name}.index`), count };
}
