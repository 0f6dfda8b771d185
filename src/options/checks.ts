import { refuseValue } from "../wire/errors.ts";

export function refuseOption(name: string, expected: string, found: unknown): never {
  refuseValue(`options.${name}`, expected, found);
}

/** Matches an option against its choices, in any letter case. */
export function chooseOption<Choice extends string>(name: string, choices: readonly Choice[], given: unknown): Choice {
  const choice = choices.find((each) => typeof given === "string" && each.toLowerCase() === given.toLowerCase());
  return choice ?? refuseOption(name, `one of ${choices.join(", ")}`, given);
}

export function integerOption(name: string, given: unknown, least: number): number {
  const value = typeof given === "bigint" ? Number(given) : (given as number);
  return Number.isInteger(value) && value >= least ? value : refuseOption(name, `a whole number from ${least}`, given);
}
