import { refuseValue } from "../wire/errors.ts";
import { isPlainObject } from "../wire/kinds.ts";

/** Throws the `EncodeError` for an option that does not fit. */
export function refuseOption(name: string, expected: string, found: unknown): never {
  refuseValue(`options.${name}`, expected, found);
}

/** Refuses what stands where the options belong, such as a bare `"GZIP"` or a signal. */
export function checkOptions(options: unknown): void {
  if (options !== undefined && !isPlainObject(options)) refuseValue("options", "an object of options", options);
}

/** Matches an option against its choices, in any letter case. */
export function chooseOption<Choice extends string>(name: string, choices: readonly Choice[], given: unknown): Choice {
  const choice = choices.find((each) => typeof given === "string" && each.toLowerCase() === given.toLowerCase());
  return choice ?? refuseOption(name, `one of ${choices.join(", ")}`, given);
}

/** A count or a place. */
export function integerOption(name: string, given: unknown, least: number): number {
  const value = typeof given === "bigint" ? Number(given) : (given as number);
  return Number.isInteger(value) && value >= least ? value : refuseOption(name, `a whole number from ${least}`, given);
}

/** An upper bound, which `Infinity` lifts. NaN or a text would lift it too, and silently. */
export function limitOption(name: string, given: unknown): number {
  const value = typeof given === "bigint" ? Number(given) : given;
  return typeof value === "number" && value >= 0 ? value : refuseOption(name, "a number from 0, or Infinity", given);
}

const TYPE_NAMES = { boolean: "true or false", string: "a string", function: "a function" };

/** Checks that each named option is of this type, if it is given. The text `"false"` would count as true. */
export function checkOptionTypes<Options extends object>(
  options: Options | undefined,
  types: { [Name in keyof Options]?: "boolean" | "string" | "function" },
): void {
  checkOptions(options);
  for (const name in types) {
    const given = options?.[name] ?? undefined;
    const type = types[name];
    if (type && given !== undefined && typeof given !== type) refuseOption(name, TYPE_NAMES[type], given);
  }
}
