import { refuseValue } from "../wire/errors.ts";

/** TensorFlow's names for its compressions. The empty string is none. */
export type Compression = "" | "GZIP" | "ZLIB" | "SNAPPY";
/** A compression as an option. Letter case does not matter. */
export type CompressionOption = Compression | "NONE" | Lowercase<Compression | "NONE">;

export function refuseOption(name: string, expected: string, found: unknown): never {
  refuseValue(`options.${name}`, expected, found);
}

/** Matches an option against its choices, in any letter case. */
export function chooseOption<Choice extends string>(name: string, choices: readonly Choice[], given: unknown): Choice {
  const choice = choices.find((each) => typeof given === "string" && each.toLowerCase() === given.toLowerCase());
  return choice ?? refuseOption(name, `one of ${choices.join(", ")}`, given);
}

export function compressionOption(
  given: unknown,
  choices: readonly Compression[] = ["GZIP", "ZLIB", "SNAPPY"],
): Compression {
  const choice = given === "" ? given : chooseOption("compression", ["NONE", ...choices], given);
  return choice === "NONE" ? "" : choice;
}

export function integerOption(name: string, given: unknown, least: number): number {
  const value = typeof given === "bigint" ? Number(given) : (given as number);
  return Number.isInteger(value) && value >= least ? value : refuseOption(name, `a whole number from ${least}`, given);
}
